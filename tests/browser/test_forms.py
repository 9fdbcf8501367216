"""Choices that need more than the table, tapped on a phone."""

from ..engine.tables import leader, location, seat, spell, structure, table, unit
from .harness import PHONE
from .test_fit import SMALL_TARGETS
from .test_play import load, moves_made

ROWS = [
    leader("witch", "activate once a game: ready all; upkeep: gain 3"),
    location("bridge", "always: room for 5; score: 3 for second", cost=1, points=9),
    location("fair", "always: closes after 3 rounds", cost=1, points=7),
    structure("granary", "activate: add 2 counters, gain 3 points, this turn (unit cost -1)"),
    structure("tower-top", "activate: look at 3, keep 1"),
    spell("dagger", "play: destroy 1 unit, steal up to 2"),
    unit("champion", "always: counts as 2", copies=2),
    unit("raider", "activate (1 power): remove 1 here"),
]
MOVES = (
    "activate granary", "activate tower-top", "keep 2", "play dagger", "destroy champion", "steal 1", "done",
    "activate witch",
)  # fmt: skip


def test_cards_to_look_at_a_rivals_card_a_seat_and_a_leader(visitor, tmp_path):
    mine = seat(5, "dagger pebble", "granary tower-top champion.2@fair", "witch")
    theirs = seat(4, "pebble.2", "champion@bridge raider@fair")
    game = table(ROWS, mine, theirs, bridge=(1, 1), fair=(0, 1), pile="pebble.3 pebble.4 pebble.5 pebble.6")
    guest = load(visitor(size=PHONE, locale="fa-IR"), tmp_path / "game.json", game)
    for move in MOVES:
        assert not guest.overflows() and guest.page.evaluate(SMALL_TARGETS) == []
        guest.click(f'[data-move="{move}"]')
    assert moves_made(guest) == MOVES
