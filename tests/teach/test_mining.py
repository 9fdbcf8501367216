from evenfall.teach import parse_exercise, prove
from evenfall.teach.mining import Puzzle, puzzle_at, spread

from ..engine.tables import FACE_DOWN, location, seat, spell, structure, table, unit

ROWS = [
    unit("statue", cost=4, points=5),
    unit("colossus", cost=4, points=11),
    structure("well", "activate: draw 1"),
    spell("gift", "play: gain 4", cost=2),
]


def mined(hand, in_play="", pile="pebble"):
    """Seat 1 leads by 10. The statue is tempting, but it takes the gift to win the ford."""
    return puzzle_at(table(ROWS, seat(4, hand, in_play), pile=pile, turns_left=0, ford=(0, 2), tower=(0, 9)))


def test_a_last_turn_that_the_obvious_line_loses_is_a_puzzle():
    puzzle = mined("statue gift")
    exercise = prove(parse_exercise(puzzle.content))
    assert puzzle.par == exercise.par == 5
    assert "5 points behind" in exercise.hints[0].en and "Gift" in exercise.hints[-1].en


def test_it_is_none_if_it_cannot_be_won_is_won_by_the_obvious_line_or_needs_a_lucky_draw():
    assert mined("statue") is None
    assert mined("colossus gift") is None
    assert mined("statue", "well", pile="gift") is None


def test_it_is_none_if_placing_for_as_long_as_one_can_pay_wins():
    """The first token gains nothing, the second ties and the third wins."""
    assert puzzle_at(table(ROWS, seat(6), pile="pebble", turns_left=0, ford=(0, 2), tower=FACE_DOWN)) is None


def at_closing(power, hand):
    rows = [location("camp", "always: closes at 100% of the pile", cost=2), *ROWS]
    game = table([*rows, spell("raid", "play: place 2", cost=3)], seat(power, hand), camp=(0, 1))
    return puzzle_at(game, game.cards["camp"])


def test_a_closing_location_that_only_a_detour_takes_is_a_puzzle():
    """One paid token leaves nothing for the gift, which pays for two."""
    puzzle = at_closing(2, "gift")
    exercise = prove(parse_exercise(puzzle.content))
    assert puzzle.is_closing and exercise.goal.control == ("camp",) and exercise.par == puzzle.par == 3
    assert "closes as this turn ends" in exercise.task.en and "1 token short" in exercise.hints[0].en
    assert at_closing(2, "statue") is None and at_closing(3, "raid") is None


def test_the_puzzles_that_are_kept_are_of_both_kinds_and_ranked():
    def kept(closings, endings):
        found = [Puzzle(n, 3, "", n < closings) for n in range(closings + endings)]
        return [puzzle.difficulty for puzzle in spread(found, 4)]

    assert kept(10, 10) == [0, 9, 10, 19] and kept(7, 1) == [0, 3, 6, 7] and kept(0, 7) == [0, 2, 4, 6]
