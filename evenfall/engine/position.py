"""The table as plain JSON data, and back. `docs/formats.md` describes it."""

from collections.abc import Iterable
from typing import Any

from ..errors import excerpt, fault, whole_number
from .cards import Card, CardSet
from .dealing import check_seats
from .rules import Rules
from .state import MAIN, OVER, Player, State

FORMAT = 1
_IN_PLAY = ("unit", "structure")
_IN_DECK = (*_IN_PLAY, "spell")
_MOST_ROUNDS = 1_000_000

Position = dict[str, Any]


def position_of(state: State) -> Position:
    hidden = iter(state.face_down)
    row = [location or next(hidden) for location in state.locations]
    position: Position = {
        "format": FORMAT,
        "turn": state.turn,
        "round": state.round,
        "turns_left": state.turns_left,
        "phase": state.phase,
        "draw_pile": _ids(reversed(state.pile)),
        "discard_pile": _ids(state.discards),
        "players": [_player_data(player, row) for player in state.players],
        "locations": [
            {"card": card.id, "open": shown is not None, "tokens": list(tokens)}
            for card, shown, tokens in zip(row, state.locations, state.tokens, strict=True)
        ],
        "this_turn": {
            "readied": _ids(
                card for player in state.players for card in player.in_play if state.readied & card.bit
            ),
            "reshuffled": state.reshuffled,
            "placements": state.placements,
        },
        "shuffle_key": state.shuffle_key,
    }
    if state.step is not None:
        source = state.step.source
        position["choice"] = {"kind": state.step.op, "left": state.left, "card": source and source.id}
    if state.spell is not None:
        position["resolving"] = state.spell.id
    return position


def _ids(cards: Iterable[Card]) -> list[str]:
    return [card.id for card in cards]


def _player_data(player: Player, row: list[Card]) -> dict[str, Any]:
    in_play = []
    for card in player.in_play:
        entry: dict[str, Any] = {"card": card.id, "exhausted": bool(player.exhausted & card.bit)}
        if card.is_stationed:
            site = player.station_of(card)
            entry["at"] = None if site is None else row[site].id
        in_play.append(entry)
    return {"leader": player.leader.id, "power": player.power, "hand": _ids(player.hand), "in_play": in_play}


def state_from(position: object, cards: CardSet, rules: Rules, seed: int) -> State:
    """The main phase of such a table, or an `InputError` that says what is impossible about it."""
    table = _Field(position, "position")
    if table.get("format", FORMAT).number(1, 10**6) > FORMAT:
        raise fault("position.newer")
    phase = table.get("phase", MAIN).value
    if phase == OVER:
        raise fault("position.over")
    if phase != MAIN or table.get("choice", None).value or table.get("resolving", None).value:
        raise fault("position.mid_move")

    box = _Box(cards)
    seats = table["players"].items()
    state = State(cards, rules, [], box.take_all(table.get("draw_pile", []), _IN_DECK)[::-1])
    state.discards = tuple(box.take_all(table.get("discard_pile", []), _IN_DECK))
    _read_locations(state, table["locations"], box, check_seats(len(seats)))
    for seat in seats:
        state.players.append(_read_player(state, seat, box))
    state.turn = state.actor = table["turn"].number(0, len(seats) - 1)
    state.round = table["round"].number(1, _MOST_ROUNDS)
    turns_left = table.get("turns_left", None)
    if turns_left.value is not None:
        state.turns_left = turns_left.number(0, 2 * len(seats))
    elif not state.pile:
        raise fault("position.empty_pile")
    _read_this_turn(state, table.get("this_turn", {}))
    state.shuffle_key = table.get("shuffle_key", 0).number(0, 2**53)
    state.salt = seed
    return state


def _read_locations(state: State, row: "_Field", box: "_Box", seats: int) -> None:
    if not row.items():
        raise fault("position.no_locations")
    for entry in row.items():
        card = box.take(entry["card"], ("location",))
        counts = entry.get("tokens", [0] * seats).items()
        if len(counts) != seats:
            raise fault("position.token_list", card=card.id, players=seats)
        tokens = tuple(count.number(0, state.rules.tokens) for count in counts)
        is_open = entry["open"].flag()
        if not is_open:
            if any(tokens):
                raise fault("position.tokens_face_down", card=card.id)
            state.face_down += (card,)
        state.locations += (card if is_open else None,)
        state.tokens.append(tokens)


def _read_player(state: State, entry: "_Field", box: "_Box") -> Player:
    seat, owned = len(state.players), state.rules.tokens
    power = entry["power"].number(0, owned)
    used = power + sum(tokens[seat] for tokens in state.tokens)
    if used > owned:
        raise fault("position.too_many_tokens", seat=seat, used=used, owned=owned)
    hand = tuple(box.take_all(entry.get("hand", []), _IN_DECK))
    player = Player.seated(box.take(entry["leader"], ("leader",)), power, owned - used, hand)
    sites = {location.id: site for site, location in enumerate(state.locations) if location}
    for played in entry.get("in_play", []).items():
        card = box.take(played["card"], _IN_PLAY)
        player.put_in_play(card)
        if played.get("exhausted", False).flag():
            player.exhausted |= card.bit
        # An explicit null is a Unit that was played while no location was open.
        at = (played["at"] if card.is_stationed else played.get("at", None)).value
        if at is not None:
            if not card.is_stationed:
                raise fault("position.not_stationed", card=card.id)
            if not isinstance(at, str) or at not in sites:
                raise fault("position.bad_station", card=card.id, at=excerpt(at))
            player.stations += ((card, sites[at]),)
    return player


def _read_this_turn(state: State, used: "_Field") -> None:
    state.reshuffled = used.get("reshuffled", False).flag()
    state.placements = used.get("placements", 0).number(0, 10**6)
    for card in _Box(state.cards).take_all(used.get("readied", []), _IN_PLAY):
        # `position_of` lists only cards in play, so a save would forget the mark on any other.
        if any(card in player.in_play for player in state.players):
            state.readied |= card.bit


class _Field:
    """A JSON value that knows its path, so that a fault can name it."""

    def __init__(self, value: Any, path: str) -> None:
        self.value = value
        self.path = path

    def __getitem__(self, key: str) -> "_Field":
        field = self.get(key, None)
        if key not in self.value:
            raise fault("position.missing", path=field.path)
        return field

    def get(self, key: str, default: object) -> "_Field":
        self._expect(dict, "object")
        return _Field(self.value.get(key, default), f"{self.path}.{key}")

    def items(self) -> list["_Field"]:
        self._expect((list, tuple), "list")
        return [_Field(item, f"{self.path}[{index}]") for index, item in enumerate(self.value)]

    def number(self, least: int, most: int) -> int:
        return whole_number(self.value, self.path, least, most)

    def flag(self) -> bool:
        self._expect(bool, "flag")
        return bool(self.value)

    def _expect(self, kind: type | tuple[type, ...], name: str) -> None:
        if not isinstance(self.value, kind):
            raise fault(f"position.not_{name}", path=self.path, value=excerpt(self.value))


class _Box:
    """Hands each card of the set out once."""

    def __init__(self, cards: CardSet) -> None:
        self._cards = cards.by_id
        self._taken: dict[Card, str] = {}

    def take(self, field: _Field, types: tuple[str, ...]) -> Card:
        card = self._cards.get(field.value) if isinstance(field.value, str) else None
        if card is None:
            raise fault("position.unknown_card", path=field.path, card=excerpt(field.value))
        if card.type not in types:
            raise fault("position.wrong_type", path=field.path, card=card.id, type=card.type)
        if card in self._taken:
            raise fault("position.card_twice", card=card.id, first=self._taken[card], second=field.path)
        self._taken[card] = field.path
        return card

    def take_all(self, field: _Field, types: tuple[str, ...]) -> list[Card]:
        return [self.take(item, types) for item in field.items()]
