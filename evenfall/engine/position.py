"""The table as plain JSON data, and back. `docs/formats.md` describes it."""

from typing import Any, NotRequired, TypedDict

from ..errors import excerpt, fault, whole_number
from ..schema import Format, plain
from .cards import Card, CardSet
from .dealing import check_seats
from .position_marks import IN_DECK, IN_PLAY, Box, MarksShape, ids_of, marks_data, read_marks
from .rules import Rules
from .state import MAIN, OVER, Player, State

_MOST_ROUNDS = 1_000_000

Position = dict[str, Any]


class _Played(TypedDict):
    card: str
    exhausted: NotRequired[bool]
    at: NotRequired[str | None]


class _Seat(TypedDict):
    leader: str
    power: int
    hand: NotRequired[list[str]]
    in_play: NotRequired[list[_Played]]


class _Site(TypedDict):
    card: str
    open: bool
    tokens: NotRequired[list[int]]


class _ThisTurn(TypedDict, total=False):
    readied: list[str]
    reshuffled: bool
    placements: int


class _Table(TypedDict):
    turn: int
    round: int
    players: list[_Seat]
    locations: list[_Site]
    turns_left: NotRequired[int | None]
    phase: NotRequired[str]
    draw_pile: NotRequired[list[str]]
    discard_pile: NotRequired[list[str]]
    this_turn: NotRequired[_ThisTurn]
    shuffle_key: NotRequired[int]
    choice: NotRequired[Any]
    resolving: NotRequired[Any]
    marks: NotRequired[MarksShape]


# Version 2 adds `marks`. A table without any is still written as version 1.
POSITION = Format("evenfall-position", _Table, version=2, has_kind=False, upgrades={1: dict})


def position_of(state: State) -> Position:
    hidden = iter(state.face_down)
    row = [location or next(hidden) for location in state.locations]
    position: Position = {
        "format": 1,
        "turn": state.turn,
        "round": state.round,
        "turns_left": state.turns_left,
        "phase": state.phase,
        "draw_pile": ids_of(reversed(state.pile)),
        "discard_pile": ids_of(state.discards),
        "players": [_player_data(player, row) for player in state.players],
        "locations": [
            {"card": card.id, "open": shown is not None, "tokens": list(tokens)}
            for card, shown, tokens in zip(row, state.locations, state.tokens, strict=True)
        ],
        "this_turn": {
            "readied": ids_of(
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
    if state.progress.waiting:
        position["waiting"] = ids_of(state.progress.waiting)
    if marks := marks_data(state):
        position |= {"format": POSITION.version, "marks": marks}
    return position


def _player_data(player: Player, row: list[Card]) -> dict[str, Any]:
    in_play = []
    for card in player.in_play:
        entry: dict[str, Any] = {"card": card.id, "exhausted": bool(player.exhausted & card.bit)}
        if card.is_stationed:
            site = player.station_of(card)
            entry["at"] = None if site is None else row[site].id
        in_play.append(entry)
    return {
        "leader": player.leader.id,
        "power": player.power,
        "hand": ids_of(player.hand),
        "in_play": in_play,
    }


def state_from(position: object, cards: CardSet, rules: Rules, seed: int) -> State:
    """The main phase of such a table, or an `InputError` that says what is impossible about it."""
    data = plain(position)
    table = POSITION.read({"format": 1} | data if isinstance(data, dict) else data)
    phase = table.get("phase", MAIN)
    if phase == OVER:
        raise fault("position.over")
    if phase != MAIN or table.get("choice") or table.get("resolving"):
        raise fault("position.mid_move")

    box, seats = Box(cards), check_seats(len(table["players"]))
    state = State(cards, rules, [], box.take_all(table.get("draw_pile", []), "draw_pile", IN_DECK)[::-1])
    state.discards = tuple(box.take_all(table.get("discard_pile", []), "discard_pile", IN_DECK))
    _read_locations(state, table["locations"], box, seats)
    for seat in table["players"]:
        state.players.append(_read_player(state, seat, box))
    state.turn = state.actor = whole_number(table["turn"], "turn", 0, seats - 1)
    state.round = whole_number(table["round"], "round", 1, _MOST_ROUNDS)
    if (turns_left := table.get("turns_left")) is not None:
        state.turns_left = whole_number(turns_left, "turns_left", 0, 2 * seats)
    elif not state.pile:
        raise fault("position.empty_pile")
    _read_this_turn(state, table.get("this_turn", {}))
    read_marks(state, table.get("marks", {}))
    state.shuffle_key = whole_number(table.get("shuffle_key", 0), "shuffle_key", 0, 2**53)
    state.salt = seed
    return state


def _read_locations(state: State, row: list[_Site], box: Box, seats: int) -> None:
    if not row:
        raise fault("position.no_locations")
    for site, entry in enumerate(row):
        card = box.take(entry["card"], f"locations[{site}].card", ("location",))
        counts = entry.get("tokens", [0] * seats)
        if len(counts) != seats:
            raise fault("position.token_list", card=card.id, players=seats)
        tokens = tuple(
            whole_number(n, f"locations[{site}].tokens[{seat}]", 0, state.rules.tokens)
            for seat, n in enumerate(counts)
        )
        if not entry["open"]:
            if any(tokens):
                raise fault("position.tokens_face_down", card=card.id)
            state.face_down += (card,)
        state.locations += (card if entry["open"] else None,)
        state.tokens.append(tokens)


def _read_player(state: State, entry: _Seat, box: Box) -> Player:
    seat, owned = len(state.players), state.rules.tokens
    path = f"players[{seat}]"
    power = whole_number(entry["power"], f"{path}.power", 0, owned)
    used = power + sum(tokens[seat] for tokens in state.tokens)
    if used > owned:
        raise fault("position.too_many_tokens", seat=seat, used=used, owned=owned)
    hand = tuple(box.take_all(entry.get("hand", []), f"{path}.hand", IN_DECK))
    player = Player.seated(
        box.take(entry["leader"], f"{path}.leader", ("leader",)), power, owned - used, hand
    )
    sites = {location.id: site for site, location in enumerate(state.locations) if location}
    for index, played in enumerate(entry.get("in_play", [])):
        card = box.take(played["card"], f"{path}.in_play[{index}].card", IN_PLAY)
        player.put_in_play(card)
        if played.get("exhausted"):
            player.exhausted |= card.bit
        # An explicit null is a Unit that was played while no location was open.
        if card.is_stationed and "at" not in played:
            raise fault("schema.missing", path=f"{path}.in_play[{index}].at")
        if (at := played.get("at")) is not None:
            if not card.is_stationed:
                raise fault("position.not_stationed", card=card.id)
            if at not in sites:
                raise fault("position.bad_station", card=card.id, at=excerpt(at))
            player.stations += ((card, sites[at]),)
    return player


def _read_this_turn(state: State, used: _ThisTurn) -> None:
    state.reshuffled = used.get("reshuffled", False)
    state.placements = whole_number(used.get("placements", 0), "this_turn.placements", 0, 10**6)
    for card in Box(state.cards).take_all(used.get("readied", []), "this_turn.readied", IN_PLAY):
        # `position_of` lists only cards in play, so a save would forget the mark on any other.
        if any(card in player.in_play for player in state.players):
            state.readied |= card.bit
