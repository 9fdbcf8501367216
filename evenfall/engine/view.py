"""What one seat may know, built by listing what is visible."""

from typing import Final, NamedTuple, SupportsIndex

from . import scoring
from .ability import Lasting
from .cards import Card, CardSet, Step
from .chance import derive, shuffled
from .legality import price
from .moves import Move
from .rules import Rules
from .state import OVER, Player, State
from .turns import advance


class PlayerView(NamedTuple):
    """What everyone sees of a player."""

    leader: Card
    power: int
    reserve: int
    hand_size: int
    in_play: tuple[Card, ...]
    exhausted: int
    stations: tuple[tuple[Card, int], ...]
    lasting: Lasting

    def is_exhausted(self, card: Card) -> bool:
        return bool(self.exhausted & card.bit)

    def price(self, card: Card) -> int:
        """The power that this player pays for a card or as a location's fee."""
        return price(self.lasting, card)


class View(NamedTuple):
    """Fields mean what they do in `State`. With `seat` None it is an onlooker's view."""

    seat: int | None
    hand: tuple[Card, ...]
    legal: tuple[Move, ...]
    cards: CardSet
    rules: Rules
    players: tuple[PlayerView, ...]
    pile_size: int
    discards: tuple[Card, ...]
    locations: tuple[Card | None, ...]
    tokens: tuple[tuple[int, ...], ...]
    round: int
    turn: int
    turns_left: int | None
    readied: int
    reshuffled: bool
    placements: int
    phase: str
    actor: int
    stack: tuple[Step, ...]
    step: Step | None
    left: int
    spell: Card | None
    triggers: tuple[tuple[str, int | None], ...]

    @property
    def is_over(self) -> bool:
        return self.phase == OVER

    @property
    def to_move(self) -> int | None:
        return None if self.phase == OVER else self.actor

    @property
    def is_last_turn(self) -> bool:
        """Whether the player whose turn it is will have no other."""
        return self.turns_left is not None and self.turns_left < len(self.players)

    def placing_power(self, seat: int, location: Card) -> int:
        """The power that one paid placement takes from a seat: the fee, and under a house rule the token."""
        return self.players[seat].price(location) + (self.rules.place_from == "power")

    def placements_left(self, seat: int) -> int | None:
        """How many more paid placements a seat may make in this turn, or in its next. None is any number."""
        most = self.rules.placements_per_turn
        return most - self.placements if most is not None and seat == self.turn else most

    def legal_moves(self) -> list[Move]:
        return list(self.legal)

    def scores(self) -> list[scoring.Score]:
        return scoring.scores(self)

    def sample(self, seed: SupportsIndex = 0) -> State:
        """A full state that fits this view, with the hidden cards dealt by `seed`."""
        key = derive("sample", seed)
        seen = {*self.hand, *self.discards, self.spell, *self.locations}
        for player in self.players:
            seen.update(player.in_play)
        unseen = shuffled([card for card in self.cards.deck if card not in seen], key)

        players = []
        for seat, (leader, power, reserve, size, in_play, exhausted, stations, lasting) in enumerate(
            self.players
        ):
            hand = self.hand if seat == self.seat else tuple([unseen.pop() for _ in range(size)])
            players.append(Player(leader, power, reserve, hand, in_play, exhausted, stations, lasting))
        state = State(self.cards, self.rules, players, unseen[: self.pile_size])
        spare = shuffled([card for card in self.cards.locations if card not in seen], key)
        state.face_down = tuple(spare[: self.locations.count(None)])
        state.shuffle_key = key
        state.tokens = list(self.tokens)
        state.stack = list(self.stack)
        for name in _SAME_IN_STATE:
            setattr(state, name, getattr(self, name))
        advance(state)
        return state

    def __repr__(self) -> str:
        return f"<View of seat {self.seat}: round {self.round}, {self.phase} phase, hand {list(self.hand)}>"


_SAME_IN_STATE = (
    "discards", "locations", "round", "turn", "turns_left", "readied", "reshuffled",
    "placements", "phase", "actor", "step", "left", "spell", "triggers",
)  # fmt: skip

# Bots get a view for every decision, and this skips the named tuples' slower constructors.
_new: Final = tuple.__new__


def view_of(state: State, seat: SupportsIndex | None) -> View:
    return _view_of(state, seat if seat is None or isinstance(seat, int) else seat.__index__())


def _view_of(state: State, seat: int | None) -> View:
    players = [
        _new(PlayerView, (
            p.leader, p.power, p.reserve, len(p.hand), p.in_play, p.exhausted, p.stations, p.lasting,
        ))
        for p in state.players
    ]  # fmt: skip
    return _new(View, (
        seat, () if seat is None else state.players[seat].hand, state.legal if seat == state.actor else (),
        state.cards, state.rules, tuple(players), len(state.pile), state.discards, state.locations,
        tuple(state.tokens), state.round, state.turn, state.turns_left, state.readied, state.reshuffled,
        state.placements, state.phase, state.actor, tuple(state.stack), state.step, state.left, state.spell,
        state.triggers,
    ))  # fmt: skip
