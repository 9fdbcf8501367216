"""The network's inputs by name, and their places in a row of bytes.

A row has the table's inputs, then a count of each design for each of `ZONES`, and then each site's inputs.
A trained bot's file names its inputs, so new ones may be added, but a name must keep its meaning.
"""

from typing import Final

from ...engine.verbs import STEPS

TABLE_INPUTS: Final[list[str]] = []
SITE_INPUTS: Final[list[str]] = []
ZONES: Final = ("hand", "playable", "in play", "ready", "rivals", "resolving")
ONE: Final = 16  # the byte that stands for 1


def _add(inputs: list[str], name: str, cases: int = 0) -> int:
    """With `cases` there is an input for each value from 0, and the last is for all higher ones too."""
    start = len(inputs)
    inputs.extend([f"{name} = {case}" for case in range(cases)] if cases else [name])
    return start


PLAYING: Final = _add(TABLE_INPUTS, "playing")
SEATS: Final = _add(TABLE_INPUTS, "seats beyond two")
MY_TURN: Final = _add(TABLE_INPUTS, "my turn")
IN_A_MOVE: Final = _add(TABLE_INPUTS, "in a move")
ANSWERED: Final = _add(TABLE_INPUTS, "a rival may answer")
WAIT: Final = _add(TABLE_INPUTS, "turns until mine")
ENDED: Final = _add(TABLE_INPUTS, "end triggered")
PILE: Final = _add(TABLE_INPUTS, "pile")
PILE_IS: Final = _add(TABLE_INPUTS, "pile", 7)
TURNS: Final = _add(TABLE_INPUTS, "my turns")
TURNS_IS: Final = _add(TABLE_INPUTS, "my turns", 5)
AFTER_ME_IS: Final = _add(TABLE_INPUTS, "turns after my last", 3)
FACE_DOWN: Final = _add(TABLE_INPUTS, "face down")
EQUAL_TURNS: Final = _add(TABLE_INPUTS, "equal turns")
AHEAD: Final = _add(TABLE_INPUTS, "ahead of the best")
BEHIND: Final = _add(TABLE_INPUTS, "behind the best")
POWER: Final = _add(TABLE_INPUTS, "power")
POWER_IS: Final = _add(TABLE_INPUTS, "power this turn", 7)
FREE_GAIN: Final = _add(TABLE_INPUTS, "free gain")
SHORTAGE: Final = _add(TABLE_INPUTS, "income beyond the reserve")
OFF_THE_BOARD: Final = _add(TABLE_INPUTS, "tokens off the board")
FEW_TOKENS: Final = _add(TABLE_INPUTS, "few tokens")
INCOME: Final = _add(TABLE_INPUTS, "income")
HAND: Final = _add(TABLE_INPUTS, "hand")
HAND_IS: Final = _add(TABLE_INPUTS, "hand", 4)
UNSEEN: Final = _add(TABLE_INPUTS, "unseen cards in hand")
OVER_LIMIT: Final = _add(TABLE_INPUTS, "over the hand limit")
BEST_BUY: Final = _add(TABLE_INPUTS, "points to buy")
PLAYABLE_COST: Final = _add(TABLE_INPUTS, "cost of all playable")
COUNTERS: Final = _add(TABLE_INPUTS, "counters")
BOONS: Final = _add(TABLE_INPUTS, "boons")
RIVAL_POWER: Final = _add(TABLE_INPUTS, "rivals' power")
RIVAL_OFF_THE_BOARD: Final = _add(TABLE_INPUTS, "rivals' tokens off the board")
RIVAL_INCOME: Final = _add(TABLE_INPUTS, "rivals' income")
RIVAL_HAND: Final = _add(TABLE_INPUTS, "rivals' hands")
RIVAL_EXHAUSTED: Final = _add(TABLE_INPUTS, "rivals' exhausted reactions")
UNSPENT: Final = _add(TABLE_INPUTS, "unspent once a game")
RIVAL_UNSPENT: Final = _add(TABLE_INPUTS, "rivals' unspent once a game")
PENDING: Final[dict[str, int]] = {
    name: _add(TABLE_INPUTS, f"pending {name}")
    for name in sorted({verb.name for verb in STEPS.values() if verb.target or "amount" in verb.takes})
}

# The first two are no inputs: they say which design it is, as one more than its number.
DESIGN: Final = _add(SITE_INPUTS, "design", 2)
STAKE: Final = _add(SITE_INPUTS, "stake")
OPEN: Final = _add(SITE_INPUTS, "open")
LEAD_IS: Final = _add(SITE_INPUTS, "lead + 4", 9)
MINE: Final = _add(SITE_INPUTS, "my tokens")
FOOTHOLD: Final = _add(SITE_INPUTS, "foothold")
RIVALS_HERE: Final = _add(SITE_INPUTS, "rivals' footholds")
RIVAL_HOLDS: Final = _add(SITE_INPUTS, "a rival holds it")
RIVALS_AHEAD: Final = _add(SITE_INPUTS, "rivals level or ahead")
LEAD_PENDING_IS: Final = _add(SITE_INPUTS, "lead after this move + 1", 5)
LEAD_NOW_IS: Final = _add(SITE_INPUTS, "lead within reach + 1", 5)
NEED: Final = _add(SITE_INPUTS, "power to take it")
REACH_LATER: Final = _add(SITE_INPUTS, "my reach later")
THREAT_IS: Final = _add(SITE_INPUTS, "threat + 2", 7)
SITE_TURNS: Final = _add(SITE_INPUTS, "my turns")
SITE_TURNS_IS: Final = _add(SITE_INPUTS, "my turns", 4)
SITE_AFTER_ME_IS: Final = _add(SITE_INPUTS, "turns after my last", 3)
CLOSES_IN_IS: Final = _add(SITE_INPUTS, "turns until it closes", 5)
ROOM_IS: Final = _add(SITE_INPUTS, "room", 4)
MY_UNITS: Final = _add(SITE_INPUTS, "my units")
MY_GUARD: Final = _add(SITE_INPUTS, "my guard")
RIVAL_UNITS: Final = _add(SITE_INPUTS, "rivals' units")
RIVAL_GUARD: Final = _add(SITE_INPUTS, "rivals' guard")
RESOLVING_HERE: Final = _add(SITE_INPUTS, "resolving here")
