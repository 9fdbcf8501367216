"""Everything that changes during a game, secrets included."""

from collections.abc import Callable
from typing import Any, Final

from .ability import Lasting
from .cards import Card, CardSet
from .events import Event
from .marks import Marks, Memory, Progress
from .moves import Move
from .rules import Rules
from .steps import Step

PREPARATION: Final = "preparation"
MAIN: Final = "main"
REACTION: Final = "reaction"
ENDING: Final = "ending"
OVER: Final = "over"

NO_MARKS: Final = Marks()
IDLE: Final = Progress()
NO_POINTS: Final[tuple[int, ...]] = (0,) * 3

_IN_MARKS: Final = {name: index for index, name in enumerate(Marks._fields)}
_IN_PROGRESS: Final = {name: index for index, name in enumerate(Progress._fields)}
_IN_MEMORY: Final = {name: index for index, name in enumerate(Memory._fields)}
_new: Final[Any] = tuple.__new__


def _changed(kind: type, places: dict[str, int], record: tuple[object, ...], changes: dict[str, Any]) -> Any:
    """As a named tuple's `_replace`, which takes five times as long."""
    values = list(record)
    for name, value in changes.items():
        values[places[name]] = value
    return _new(kind, values)


class Player:
    """Fields are replaced, never changed in place, so copies and views can share them."""

    __slots__ = (
        "exhausted", "fees", "hand", "in_play", "is_repriced", "knows", "lasting", "leader", "points",
        "power", "reserve", "spells", "stations",
    )  # fmt: skip

    def __init__(
        self,
        leader: Card,
        power: int,
        reserve: int,
        hand: tuple[Card, ...],
        in_play: tuple[Card, ...],
        exhausted: int,
        stations: tuple[tuple[Card, int], ...],
        lasting: Lasting,
    ) -> None:
        self.leader = leader
        self.power = power
        self.reserve = reserve
        self.hand = hand
        self.in_play = in_play
        self.exhausted = exhausted  # a mask of `Card.bit`
        self.stations = stations  # each stationed Unit, with its location's place in the row
        self.lasting = lasting
        self.points = NO_POINTS  # gained in play: from cards, from locations and from the Leader
        self.spells = 0  # played in the game, if any card counts them
        self.fees: tuple[tuple[Card, int], ...] = ()  # what modifiers add to each location's fee
        self.is_repriced = False  # whether `lasting` and `fees` may hold what depends on the table
        self.knows = 0  # a mask of the hidden cards that they have seen where they now are

    @classmethod
    def seated(cls, leader: Card, power: int, reserve: int, hand: tuple[Card, ...]) -> "Player":
        return cls(leader, power, reserve, hand, (), 0, (), leader.ability.always)

    def copy(self) -> "Player":
        twin = Player(
            self.leader, self.power, self.reserve, self.hand,
            self.in_play, self.exhausted, self.stations, self.lasting,
        )  # fmt: skip
        twin.points, twin.spells, twin.fees, twin.knows = self.points, self.spells, self.fees, self.knows
        twin.is_repriced = self.is_repriced
        return twin

    def __getnewargs__(self) -> tuple[object, ...]:
        """A compiled class is unpickled through its constructor."""
        return self.leader, 0, 0, (), (), 0, (), self.lasting

    @property
    def hand_size(self) -> int:
        return len(self.hand)

    def take_from_hand(self, card: Card) -> None:
        hand, index = self.hand, 0
        while hand[index] is not card:
            index += 1
        self.hand = hand[:index] + hand[index + 1 :]

    def put_in_play(self, card: Card) -> None:
        self.in_play += (card,)
        if card.is_lasting:
            self.lasting = self.lasting.plus(card.ability.always)

    def take_from_play(self, card: Card) -> None:
        self.in_play = tuple([other for other in self.in_play if other is not card])
        self.stations = tuple([station for station in self.stations if station[0] is not card])
        self.exhausted &= ~card.bit
        self.lasting = self.printed_lasting()

    def printed_lasting(self) -> Lasting:
        lasting = self.leader.ability.always
        for card in self.in_play:
            if card.is_lasting:
                lasting = lasting.plus(card.ability.always)
        return lasting

    def station_of(self, unit: Card | None) -> int | None:
        for card, site in self.stations:
            if card is unit:
                return site
        return None


class State:
    """A *site* is a location's place in the row. Unfinished moves are plain data on `stack`."""

    __slots__ = (
        "actor", "cards", "discards", "face_down", "left", "legal", "locations", "marks", "observed",
        "observer", "phase", "pile", "placements", "players", "progress", "readied", "reshuffled", "round",
        "rules", "salt", "shuffle_key", "spell", "stack", "step", "tokens", "triggers", "turn",
        "turns_left",
    )  # fmt: skip

    def __init__(self, cards: CardSet, rules: Rules, players: list[Player], pile: list[Card]) -> None:
        self.cards = cards
        self.rules = rules
        self.players = players
        self.pile = pile  # the top card is last
        self.discards: tuple[Card, ...] = ()
        self.locations: tuple[Card | None, ...] = ()  # None while face down
        self.face_down: tuple[Card, ...] = ()
        self.tokens: list[tuple[int, ...]] = []  # by site, then by seat
        self.round = 0
        self.turn = 0
        self.turns_left: int | None = None
        # A reshuffle's seed comes from these two. A position keeps the key; its reader adds the salt.
        self.shuffle_key = 0
        self.salt = 0
        self.marks: Marks = NO_MARKS

        # Used up in this turn.
        self.readied = 0
        self.reshuffled = False
        self.placements = 0

        # The move in progress.
        self.phase = MAIN
        self.actor = 0
        self.stack: list[Step] = []
        self.step: Step | None = None
        self.left = 0
        self.spell: Card | None = None
        self.triggers: tuple[tuple[str, int | None], ...] = ()  # (trigger, the only seat it concerns)
        self.progress: Progress = IDLE
        self.legal: tuple[Move, ...] = ()

        # An event is built only for an observer, or for a card that waits for its kind.
        self.observer: Callable[[Event], None] | None = None
        self.observed: frozenset[str] | None = None  # the kinds that the observer wants; None is all

    def copy(self) -> "State":
        twin = State(self.cards, self.rules, [player.copy() for player in self.players], self.pile[:])
        twin.discards = self.discards
        twin.locations = self.locations
        twin.face_down = self.face_down
        twin.tokens = self.tokens[:]
        twin.round = self.round
        twin.turn = self.turn
        twin.turns_left = self.turns_left
        twin.shuffle_key = self.shuffle_key
        twin.salt = self.salt
        twin.readied = self.readied
        twin.reshuffled = self.reshuffled
        twin.placements = self.placements
        twin.phase = self.phase
        twin.actor = self.actor
        twin.stack = self.stack[:]
        twin.step = self.step
        twin.left = self.left
        twin.spell = self.spell
        twin.triggers = self.triggers
        twin.marks = self.marks
        twin.progress = self.progress
        twin.legal = self.legal
        return twin

    def __getnewargs__(self) -> tuple[object, ...]:
        return self.cards, self.rules, [], []

    @property
    def to_move(self) -> int | None:
        return None if self.phase == OVER else self.actor

    @property
    def owner(self) -> int:
        """The seat whose card is resolving. It may have another seat act."""
        owner = self.progress.frame.owner
        return self.actor if owner is None else owner

    def is_observing(self, kind: str) -> bool:
        return self.observer is not None and (self.observed is None or kind in self.observed)

    @property
    def watches_control(self) -> bool:
        """Whether to look at control after every step: a card waits for it, or cards count for it."""
        return self.cards.hears_control or (self.cards.control_varies and self.is_observing("control"))

    def mark(self, **changes: Any) -> None:
        self.marks = _changed(Marks, _IN_MARKS, self.marks, changes)

    def note(self, **changes: Any) -> None:
        self.progress = _changed(Progress, _IN_PROGRESS, self.progress, changes)

    def remember(self, **changes: Any) -> None:
        memory = _changed(Memory, _IN_MEMORY, self.progress.memory, changes)
        self.progress = _changed(Progress, _IN_PROGRESS, self.progress, {"memory": memory})

    def site_of(self, location_id: str) -> int:
        return self.site_of_card(self.cards.by_id[location_id])

    def site_of_card(self, location: Card | None) -> int:
        site = 0
        while self.locations[site] is not location:
            site += 1
        return site
