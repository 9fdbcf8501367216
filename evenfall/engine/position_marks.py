"""The `marks` of a position: what only some cards leave on a table. An empty part is not written."""

from collections.abc import Iterable
from typing import Any, NotRequired, TypedDict

from ..errors import excerpt, fault, whole_number
from .ability import TYPES, Lasts
from .cards import Card, CardSet
from .changes import MOST_COUNTERS, set_counters
from .lookup import open_sites, turn_number
from .marks import Boon, Opening
from .scoring import Score
from .state import State

IN_PLAY = ("unit", "structure")
IN_DECK = (*IN_PLAY, "spell")
MOST_POINTS = 10**9


class _Points(TypedDict, total=False):
    cards: int
    locations: int
    leader: int


class _Opening(TypedDict):
    pile: int
    turns_ago: NotRequired[int]


class _Boon(TypedDict):
    seat: int
    card: str
    written_on: str
    part: int
    at: str | None


class MarksShape(TypedDict, total=False):
    points: list[_Points]
    spells: list[int]
    knows: list[list[str]]
    shown: list[str]
    exhausted_leaders: list[str]
    counters: dict[str, int]
    used: list[str]
    frozen: list[str]
    closed: list[str]
    openings: dict[str, _Opening]
    boons: list[_Boon]
    returned: list[str]
    answered: list[tuple[str, int]]
    played: list[tuple[int, str]]


class Box:
    """Hands each card of the set out once."""

    def __init__(self, cards: CardSet) -> None:
        self._cards = cards.by_id
        self._taken: dict[Card, str] = {}

    def find(self, card_id: str, path: str, types: tuple[str, ...] = TYPES) -> Card:
        card = self._cards.get(card_id)
        if card is None:
            raise fault("position.unknown_card", path=path, card=excerpt(card_id))
        if card.type not in types:
            raise fault("position.wrong_type", path=path, card=card.id, type=card.type)
        return card

    def take(self, card_id: str, path: str, types: tuple[str, ...]) -> Card:
        card = self.find(card_id, path, types)
        if card in self._taken:
            raise fault("position.card_twice", card=card.id, first=self._taken[card], second=path)
        self._taken[card] = path
        return card

    def take_all(self, card_ids: list[str], path: str, types: tuple[str, ...]) -> list[Card]:
        return [self.take(card_id, f"{path}[{index}]", types) for index, card_id in enumerate(card_ids)]


def ids_of(cards: Iterable[Card]) -> list[str]:
    return [card.id for card in cards]


def _lasting_parts(card: Card) -> list[Lasts]:
    return [part for part in card.ability.parts if isinstance(part, Lasts)]


def marks_data(state: State) -> dict[str, Any]:
    marks, players = state.marks, state.players
    in_hands = [card for player in players for card in player.hand]
    hidden = [*reversed(state.pile), *state.face_down, *in_hands]

    def masked(mask: int, cards: Iterable[Card]) -> list[str]:
        return sorted(card.id for card in cards if mask & card.bit) if mask else []

    knows = [
        masked(player.knows & ~marks.shown, set(hidden) - set(player.hand)) if player.knows else []
        for player in players
    ]
    data: dict[str, Any] = {
        "points": any(any(player.points) for player in players)
        and [Score(*player.points)._asdict() for player in players],
        "spells": any(player.spells for player in players) and [player.spells for player in players],
        "knows": any(knows) and knows,
        "shown": masked(marks.shown, in_hands),
        "exhausted_leaders": [player.leader.id for player in players if player.exhausted & player.leader.bit],
        "counters": {card.id: counters for card, counters in marks.counters},
        "used": masked(marks.used, state.cards),
        "frozen": masked(marks.frozen, state.cards),
        "closed": [card.id for site, card in enumerate(state.locations) if card and marks.closed >> site & 1],
        "openings": {
            card.id: {"pile": pile, "turns_ago": turn_number(state) - turn}
            for card, pile, turn in marks.openings
        },
        "boons": [_boon_data(state, boon) for boon in marks.boons],
        "returned": masked(marks.returned, state.cards),
        "answered": [[card.id, clause] for card, clause in marks.answered],
        "played": [[seat, card.id] for seat, card in marks.played],
    }
    return {name: part for name, part in data.items() if part}


def _boon_data(state: State, boon: Boon) -> dict[str, Any]:
    # A card that uses another's ability does not have the words itself.
    written_on = next(card for card in (boon.card, *state.cards) if boon.lasts in _lasting_parts(card))
    at = None if boon.here is None else state.locations[boon.here]
    part = _lasting_parts(written_on).index(boon.lasts)
    return {
        "seat": boon.seat,
        "card": boon.card.id,
        "written_on": written_on.id,
        "part": part,
        "at": at and at.id,
    }


def read_marks(state: State, data: MarksShape) -> None:
    """A mark on a card that cannot bear it where it now is, such as a counter on a discard, is dropped."""
    find, last_seat = Box(state.cards).find, len(state.players) - 1

    def mask(card_ids: list[str], name: str) -> int:
        return sum({find(card_id, f"marks.{name}").bit for card_id in card_ids})

    for name, by_seat in (
        ("points", data.get("points")),
        ("spells", data.get("spells")),
        ("knows", data.get("knows")),
    ):
        if by_seat and len(by_seat) != len(state.players):
            raise fault("position.seat_list", path=f"marks.{name}", players=len(state.players))
    for player, points in zip(state.players, data.get("points", []), strict=False):
        parts = [points.get(source, 0) for source in Score._fields]
        player.points = tuple(whole_number(part, "marks.points", -MOST_POINTS, MOST_POINTS) for part in parts)
    for player, spells in zip(state.players, data.get("spells", []), strict=False):
        player.spells = whole_number(spells, "marks.spells", 0, 10**9)
    for player, known in zip(state.players, data.get("knows", []), strict=False):
        player.knows = mask(known, "knows")
    for player in state.players:
        player.exhausted |= player.leader.bit & mask(data.get("exhausted_leaders", []), "exhausted_leaders")
    on_table = {
        *state.locations,
        *(card for player in state.players for card in (player.leader, *player.in_play)),
    }
    for card_id, counters in data.get("counters", {}).items():
        if (card := find(card_id, "marks.counters")) in on_table:
            set_counters(state, card, whole_number(counters, "marks.counters", 0, MOST_COUNTERS))

    closed = mask(data.get("closed", []), "closed")
    in_hands = sum(card.bit for player in state.players for card in player.hand)
    marks = state.marks._replace(
        closed=sum(1 << site for site, card in enumerate(state.locations) if card and closed & card.bit),
        openings=_openings(state, data.get("openings", {})),
        boons=tuple(_boon(state, boon) for boon in data.get("boons", [])),
        used=mask(data.get("used", []), "used"),
        frozen=mask(data.get("frozen", []), "frozen") & sum(card.bit for card in on_table if card),
        shown=mask(data.get("shown", []), "shown") & in_hands,
        returned=mask(data.get("returned", []), "returned"),
        answered=tuple(
            (find(card_id, "marks.answered"), clause) for card_id, clause in data.get("answered", [])
        ),
        played=tuple(
            (whole_number(seat, "marks.played", 0, last_seat), find(card_id, "marks.played", IN_DECK))
            for seat, card_id in data.get("played", [])
        ),
    )
    if marks != state.marks:
        state.marks = marks


def _openings(state: State, given: dict[str, _Opening]) -> tuple[Opening, ...]:
    """A clock that the position does not give starts now."""
    openings = []
    for location in (state.locations[site] for site in open_sites(state)):
        if location and location.has_clock:
            entry = given.get(location.id, {"pile": len(state.pile)})
            pile, ago = (
                whole_number(n, "marks.openings", 0, 10**9)
                for n in (entry["pile"], entry.get("turns_ago", 0))
            )
            openings.append(Opening(location, pile, turn_number(state) - ago))
    return tuple(openings)


def _boon(state: State, entry: _Boon) -> Boon:
    find = Box(state.cards).find
    parts = _lasting_parts(find(entry["written_on"], "marks.boons"))
    at = None if entry["at"] is None else find(entry["at"], "marks.boons", ("location",))
    if not 0 <= entry["part"] < len(parts) or (at and at not in state.locations):
        raise fault("position.bad_boon", card=entry["written_on"])
    seat = whole_number(entry["seat"], "marks.boons", 0, len(state.players) - 1)
    here = None if at is None else state.site_of_card(at)
    return Boon(seat, find(entry["card"], "marks.boons"), parts[entry["part"]], here)
