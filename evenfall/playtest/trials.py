"""The lotteries that measure what a card causes. `docs/playtest.md` explains them.

A card that nobody has seen is equally likely to be any unseen card, whoever is winning. So each draw of
one is a lottery. A design is credited with its drawer's result, and at every such draw it is debited with
the drawer's result times its chance of being drawn. On average the two cancel, unless drawing it changes
the result. A card that is looked at, or comes back from the discards, is chosen and not drawn by lot, so
that counts for nothing. Leaders are dealt by lot too. Nobody draws a location, so there the lottery is
a free token on it.
"""

from array import array
from collections import defaultdict
from collections.abc import Iterator, Sequence
from random import Random

from ..engine import END, Card, State, start, totals
from ..engine.chance import derive
from ..engine.sites import why_not_come
from .measures import WIN, win_shares
from .playing import Playthrough
from .tally import Key, Readings

# Readings are whole numbers, so fractions of a win are counted in these parts.
FINE = 10_000
EARLY_CARDS = 10
# A row of the study of pairs: seat, bot, lead over the rivals, Leader, and the early cards (-1 for none).
ROW_LENGTH = 4 + EARLY_CARDS


def first_sightings(played: Playthrough) -> dict[Card, int | None]:
    """In order, with the seat that was dealt or drew each card. None if it was first looked at."""
    seen: dict[Card, int | None] = {card: seat for seat, hand in enumerate(played.hands) for card in hand}
    for event in played.sightings:
        if event.card:
            seen.setdefault(event.card, event.seat if event.kind == "drew" else None)
    return seen


def draw_readings(played: Playthrough) -> Readings:
    return _by_design(_draw_results(played))


def _draw_results(played: Playthrough) -> Iterator[tuple[Card, float, int]]:
    state, seen = played.state, first_sightings(played)
    deck, luck = state.cards.deck, _luck(totals(state))
    debit = 0.0
    for place, (card, seat) in enumerate(seen.items()):
        result = 0 if seat is None else luck[seat]
        debit += result / (len(deck) - place)
        yield card, result - debit, seat is not None
    yield from ((card, -debit, 0) for card in deck if card not in seen)
    yield from ((player.leader, luck[seat], 1) for seat, player in enumerate(state.players))


def pair_rows(played: Playthrough, places: dict[str, int], bots: Sequence[int]) -> bytes:
    """`places` numbers the designs, and `bots` is a number for each seat's bot."""
    rows, final, seen = array("q"), totals(played.state), first_sightings(played)
    for seat, player in enumerate(played.state.players):
        early = [places[card.design.id] for card, drawer in seen.items() if drawer == seat]
        lead = final[seat] * len(final) - sum(final)
        rows.extend([seat, bots[seat], lead, places[player.leader.design.id]])
        rows.extend((early + [-1] * EARLY_CARDS)[:EARLY_CARDS])
    return rows.tobytes()


class HeadStart:
    """Gives each location, as it opens, one token of a seat drawn by lot, if the location can take it."""

    def __init__(self, seed: int) -> None:
        self._random = Random(derive("head start", seed)).random
        self._favoured: list[tuple[Card, int]] = []

    def before_move(self, state: State) -> None:
        while (site := len(self._favoured)) < len(state.locations) and END in state.legal:
            location = state.locations[site]
            if location is None:
                break
            seat = int(self._random() * len(state.players))
            self._favoured.append((location, seat))
            if state.players[seat].reserve and not why_not_come(state, site, seat):
                state.players[seat].reserve -= 1
                row = state.tokens[site]
                state.tokens[site] = (*row[:seat], row[seat] + 1, *row[seat + 1 :])
                start(state)  # lists the legal moves afresh

    def readings(self, played: Playthrough) -> Readings:
        luck = _luck(totals(played.state))
        return _by_design((location, luck[seat], 1) for location, seat in self._favoured)


def _luck(final: Sequence[int]) -> list[float]:
    """Each seat's share of the win, less a fair share."""
    return [win / WIN - 1 / len(final) for win in win_shares(final)]


def _by_design(results: Iterator[tuple[Card, float, int]]) -> dict[Key, tuple[int, int]]:
    readings: dict[Key, tuple[int, int]] = defaultdict(lambda: (0, 0))
    for card, result, times in results:
        key = ("worth", card.design.id)
        total, count = readings[key]
        readings[key] = (total + round(result * FINE), count + times * FINE)
    return readings
