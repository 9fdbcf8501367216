"""The engine proves the shipped course, so a change to a rule that breaks a lesson fails here by name."""

import json
import re

import networkx
import pytest

from evenfall.engine import END, PASS, apply
from evenfall.engine.foresight import closes_now
from evenfall.engine.rules import RULE_KINDS
from evenfall.i18n import LANGUAGES, direction, say
from evenfall.teach import Attempt, find_exercise, prove
from evenfall.teach.attempt import LOST, OPEN, SOLVED
from evenfall.teach.coach import kind_deal
from evenfall.teach.course import FIRST_GAME, TUTORIALS, exercise_files, shipped_course
from evenfall.teach.mining import needs_hidden_card, obvious_deficit
from evenfall.teach.solver import Solver

from ..refresh_puzzles import TABLES, line_of
from .lines import losing_line, winning_line
from .namesakes import PRACTICE_NAMES, SCENARIO_FILES, cards_in, false_namesakes

COURSE = shipped_course()
PUZZLES = [name for names in COURSE.puzzles.values() for name in names]
RETIRED = list(COURSE.retired)
EXERCISES = [name for chapter in COURSE.chapters for name in chapter.everything if name != FIRST_GAME]
GOALS = [name for name in exercise_files() if "\n[goal]" in exercise_files()[name].read_text("utf-8")]
PERSIAN = re.compile("[آ-ی]")


def notebook(chapter, lang):
    return json.loads((TUTORIALS / lang / f"{chapter.id}.ipynb").read_text(encoding="utf-8"))


def sources(chapter, lang, kind):
    return ["".join(cell["source"]) for cell in notebook(chapter, lang)["cells"] if cell["cell_type"] == kind]


def forced_within(exercise, state, moves):
    """A plain search with no memory, as a check on the solver. Only for goals inside the learner's turn."""
    if state.to_move is None or state.turn != exercise.seat:
        return False
    is_choice = state.step is not None or state.phase != "main"
    if not is_choice and not any(check.gap for check in exercise.goal.checks(state, exercise.seat)):
        return True
    if not is_choice and not moves:
        return False

    def after(move):
        twin = state.copy()
        apply(twin, move)
        return forced_within(exercise, twin, moves - (not is_choice))

    return (any if state.actor == exercise.seat else all)(map(after, state.legal))


@pytest.mark.parametrize("name", GOALS)
def test_a_goal_is_reached_at_par_and_not_under_it_nor_by_doing_nothing(name):
    exercise = find_exercise(name)
    attempt = Attempt(exercise)
    winning_line(attempt)
    assert attempt.status == SOLVED and attempt.moves_made == exercise.par
    if exercise.goal.turns == 1 and not exercise.goal.at_end:
        reached = [forced_within(exercise, exercise.state(), exercise.par + more) for more in (-1, 0)]
        assert reached == [False, True]

    attempt.restart()
    while attempt.status == OPEN:
        legal = attempt.view.legal
        attempt.play(legal[-1] if legal[-1] in (END, PASS) else legal[0])
    assert attempt.status == LOST


@pytest.mark.parametrize("name", sorted(set(exercise_files()) - set(GOALS)))
def test_the_rules_give_a_questions_answer(name):
    assert prove(find_exercise(name)).question.answer is not None


@pytest.mark.parametrize(
    "name",
    [
        *(name for chapter in COURSE.chapters[14:] for name in chapter.exercises if name in GOALS),
        *(name for chapter in COURSE.chapters for name in chapter.added),
    ],
)
def test_an_exercise_on_a_cards_finer_points_can_be_got_wrong(name):
    assert losing_line(Attempt(find_exercise(name)))


@pytest.mark.parametrize("name", PUZZLES)
def test_a_puzzles_obvious_line_loses_and_it_needs_no_hidden_card(name):
    exercise = find_exercise(name)
    solver = Solver(exercise)
    deficit = obvious_deficit(solver)
    assert deficit >= 0 and not needs_hidden_card(solver)
    if exercise.goal.win:
        assert exercise.position["turns_left"] == 0
        assert exercise.hints[0].en == say("en", "puzzle.obvious", n=deficit)
    else:
        view, (location,) = exercise.game().view(None), exercise.goal.control
        assert closes_now(view, view.locations.index(view.cards[location]))
        assert exercise.hints[0].en == say("en", "puzzle.short", n=deficit + 1)


def test_a_puzzles_id_always_names_the_same_table():
    """Progress names a puzzle by its id. A new table needs a new id: see `refresh_puzzles`."""
    assert list(map(line_of, RETIRED + PUZZLES)) == TABLES.read_text(encoding="utf-8").splitlines()


def test_the_path_teaches_closing():
    path = [name for chapter in COURSE.chapters if chapter.on_path for name in chapter.exercises]
    assert any("location.closes" in find_exercise(name).teaches for name in path if name != FIRST_GAME)
    assert len(path) == 20


@pytest.mark.parametrize("seed", range(3))
def test_the_guided_game_begins_with_a_card_to_play_and_a_location_that_closes(seed):
    view = kind_deal(seed).view(0)
    assert view.clock(0).pile and any(card.play_move in view.legal for card in view.hand)


def test_a_card_with_a_shipped_name_is_the_shipped_card():
    found = {
        path.name: false_namesakes(cards_in(path)) for path in [*exercise_files().values(), *SCENARIO_FILES]
    }
    assert [name for name in found if found[name]] == [], "Run: python -m tests.teach.namesakes"
    names = [row[column] for row in PRACTICE_NAMES.values() for column in ("name_en", "name_fa")]
    assert len(set(names)) == len(names)


@pytest.mark.parametrize("name", exercise_files())
def test_an_exercise_has_hints_and_speaks_both_languages(name):
    exercise = find_exercise(name)
    assert exercise.hints and (exercise.teaches or name in PUZZLES + RETIRED)
    for text in filter(None, [exercise.title, exercise.task, exercise.moral, *exercise.hints]):
        assert not PERSIAN.search(text.en), text
        assert PERSIAN.search(text.fa) and not re.search("[A-Za-z0-9يك]", text.fa), text


def test_every_rule_is_taught():
    taught = {rule for name in EXERCISES for rule in find_exercise(name).teaches}
    assert taught.union(*(chapter.teaches for chapter in COURSE.chapters)) == set(RULE_KINDS)


def test_every_file_is_in_the_course_once_and_has_a_place_in_the_progress_code():
    assert len(COURSE.chapters) >= 10 and len(EXERCISES) >= 40 and len(PUZZLES) >= 12
    assert sorted(EXERCISES + PUZZLES + RETIRED) == sorted(exercise_files())
    assert sorted(COURSE.numbered) == sorted([*exercise_files(), FIRST_GAME])
    for lang in LANGUAGES:
        files = sorted(path.stem for path in (TUTORIALS / lang).glob("*.ipynb"))
        assert files == [chapter.id for chapter in COURSE.chapters]


def test_a_chapter_needs_only_earlier_ones_and_the_path_needs_only_itself():
    path = [chapter for chapter in COURSE.chapters if chapter.on_path]
    assert all(need < chapter for need, chapter in COURSE.graph().edges)
    assert networkx.ancestors(COURSE.graph(), path[-1].id) == {chapter.id for chapter in path[:-1]}
    assert sum(chapter.minutes for chapter in path) == 20


@pytest.mark.parametrize("chapter", COURSE.chapters, ids=lambda chapter: chapter.id)
def test_both_languages_have_the_same_chapter(chapter):
    def outline(lang):
        cells = notebook(chapter, lang)["cells"]
        return [re.findall(r"^#+ |^chapter\..*", "".join(cell["source"]), re.MULTILINE) for cell in cells]

    assert outline("en") == outline("fa")
    for lang in LANGUAGES:
        code, prose = sources(chapter, lang, "code"), sources(chapter, lang, "markdown")
        assert f'Chapter("{chapter.id}", "{lang}")' in code[0] and code[-1] == "chapter.links()"
        calls = [re.sub(r'chapter\.(exercise\(")?|"?\(?\)', "", cell) for cell in code[1:-1]]
        fork = ["fork"] if chapter.extras else []
        assert [call.replace("_", "-") for call in calls] == [*chapter.exercises, *fork, *chapter.extras]
        assert f"# {chapter.title.say(lang)}\n" in prose[1]
        assert all(f'lang="{lang}" dir="{direction(lang)}"' in cell for cell in prose)
        assert notebook(chapter, lang)["metadata"]["lang"] == lang
