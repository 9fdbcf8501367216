"""What of an exercise's table is shown, and what is said about it."""

from collections.abc import Sequence

from markupsafe import Markup

from ... import text
from ...engine import Move, View
from ...engine.moves import DONE
from ...i18n import Phrase
from ...match import Seat
from ...render import card_face
from ...teach import Attempt, Exercise
from ...teach.exercise import PARTS
from ...teach.proof import seat_names

# The format's names for the parts of the table, where the board's differ.
_BOARD_NAMES = {"power": "tokens", "play-area": "in_play", "opponents": "rivals", "score": "scores"}
# An opponent's preparation would bury what matters.
_ROUTINE = ("drew", "upkeep", "gained", "readied_all", "ended", "paid", "reserve_empty", "nothing_to_draw")

Exhibit = tuple[Seat | None, Phrase, list[Markup]]


def seats_of(exercise: Exercise, lang: str) -> list[Seat]:
    """The learner always has the first colour."""
    names = seat_names(exercise)
    return [
        Seat(name.say(lang), None, (seat - exercise.seat) % len(names)) for seat, name in enumerate(names)
    ]


def hidden_parts(exercise: Exercise) -> frozenset[str]:
    hidden = {_BOARD_NAMES.get(part, part) for part in PARTS if part not in exercise.show}
    if exercise.goal is None:
        hidden.add("in_play")  # they are exhibits instead, which can be read in full
    elif exercise.goal.turns == 1 and not exercise.goal.at_end:
        hidden.add("end_turn")  # it could only lose
    return frozenset(hidden)


def pointed_at(exercise: Exercise) -> frozenset[str]:
    return frozenset(_BOARD_NAMES.get(name, name) for name in exercise.point)


def exhibits(exercise: Exercise, view: View, lang: str) -> list[Exhibit]:
    """The cards that must be read: a question's, and an opponent's that are pointed at or being cast."""
    shown: list[Exhibit] = []
    for index, seat in enumerate(seats_of(exercise, lang)):
        cards = view.players[index].in_play if exercise.question and "play-area" in exercise.show else ()
        if not cards and index != exercise.seat:
            cards = tuple(card for card in view.players[index].in_play if card.id in exercise.point)
        if cards:
            caption = Phrase("lesson.yours" if index == exercise.seat else "lesson.theirs", name=seat.name)
            shown.append((seat, caption, [card_face(card.design, lang) for card in cards]))
    if view.spell and view.turn != exercise.seat:
        shown.append((None, Phrase("lesson.casting"), [card_face(view.spell.design, lang)]))
    if exercise.question and exercise.question.ask == "price":
        design = view.cards[exercise.question.card].design
        shown.append((None, Phrase("lesson.asked_about"), [card_face(design, lang)]))
    return shown


def story(attempt: Attempt) -> list[Phrase]:
    """What has happened since the learner's latest move began."""
    seat, names = attempt.exercise.seat, seat_names(attempt.exercise)
    return [
        text.event_phrase(event, names, seat)
        for event in attempt.events(attempt.last_decision)
        if event.kind not in ("main", "spell_done") and (event.seat == seat or event.kind not in _ROUTINE)
    ]


def deadline(attempt: Attempt) -> Phrase:
    goal = attempt.exercise.goal
    assert goal is not None
    if goal.win:
        return Phrase("lesson.deadline.game")
    if not goal.at_end:
        return Phrase("lesson.deadline.within", n=attempt.turns_to_come().count(attempt.exercise.seat))
    return Phrase("lesson.deadline.after", n=len(attempt.turns_to_come()))


def move_phrase(move: Move, view: View, seats: Sequence[Seat]) -> Phrase:
    """A move as advice: “Play Qanat.”"""
    words = text.move_phrase(move, view.cards, [seat.label for seat in seats], view)
    return Phrase(
        "lesson.advice_button" if view.target == "option" or move == DONE else "lesson.advice", move=words
    )


def move_marks(move: Move) -> frozenset[str]:
    """What to point at so that a move can be found. A token's move may need its origin chosen first."""
    return frozenset({move, move.target} if move.verb == "move" else {move})
