from evenfall.teach import parse_exercise, prove
from evenfall.teach.mining import puzzle_at

from ..engine.tables import FACE_DOWN, seat, spell, structure, table, unit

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
