"""What one seat may know, built by listing what is visible."""

from typing import Final, NamedTuple, SupportsIndex

from ..drawing import html_of
from . import lookup, reckoning, scoring, sites
from .ability import Lasting
from .cards import Card, CardSet
from .chance import derive, shuffled
from .legality import STEPS, price
from .marks import Known, Marks, Progress
from .moves import Move
from .rules import Rules
from .state import IDLE, NO_MARKS, NO_POINTS, OVER, Player, State
from .steps import Step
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
    points: tuple[int, ...] = NO_POINTS
    spells: int = 0
    fees: tuple[tuple[Card, int], ...] = ()

    def is_exhausted(self, card: Card) -> bool:
        return bool(self.exhausted & card.bit)

    def price(self, card: Card) -> int:
        """The power that this player pays for a card or as a location's fee."""
        return price(self.lasting, card, self.fees)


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
    marks: Marks = NO_MARKS
    progress: Progress = IDLE
    known: tuple[Known, ...] = ()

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

    @property
    def target(self) -> str:
        """The kind of thing that the pending choice picks, or nothing. `docs/python.md` lists them."""
        return "" if self.step is None else STEPS[self.step.op].target

    @property
    def looking(self) -> tuple[Card, ...]:
        """The cards that this seat is looking at now, from the top of the pile down."""
        depth = self.progress.memory.looking if self.seat == self.actor else 0
        return tuple([card for zone, place, card in self.known if zone == "pile" and place < depth])

    def sides(self, site: int) -> tuple[int, ...]:
        return reckoning.sides(self, site)

    def holder(self, site: int) -> int | None:
        return reckoning.holder(self, site)

    def to_lead(self, site: int, seat: int) -> int:
        return reckoning.to_lead(self, site, seat)

    def is_closed(self, site: int) -> bool:
        return lookup.is_closed(self, site)

    def clock(self, site: int) -> sites.Clock | None:
        return sites.clock_of(self, site)

    def room(self, site: int, seat: int | None = None) -> int | None:
        return sites.room_left(self, site, seat)

    def counters(self, card: Card) -> int:
        return lookup.counters_on(self, card)

    def sample(self, seed: SupportsIndex = 0) -> State:
        """A full state that fits this view, with the hidden cards dealt by `seed`."""
        return _sample(self, derive("sample", seed))

    def _repr_html_(self) -> str:
        return html_of(self)

    def __repr__(self) -> str:
        return f"<View of seat {self.seat}: round {self.round}, {self.phase} phase, hand {list(self.hand)}>"


def any_table(view: View) -> State:
    """As `View.sample`, but unshuffled. It is quicker, for a caller that reads no hidden card."""
    return _sample(view, None)


def _in_order(cards: list[Card], key: int | None) -> list[Card]:
    return cards if key is None else shuffled(cards, key)


def _sample(view: View, key: int | None) -> State:
    seen = {*view.hand, *view.discards, view.spell, *view.locations, *view.progress.waiting}
    seen.update([known.card for known in view.known])
    for shown in view.players:
        seen.update(shown.in_play)
    unseen = _in_order([card for card in view.cards.deck if card not in seen], key)
    needed = _card_to_choose(view, unseen)

    players = []
    for seat, shown in enumerate(view.players):
        hand = list(view.hand) if seat == view.seat else _known_in(view, "hand", seat)
        if needed and seat == view.actor and view.target == "hand" and len(hand) < shown.hand_size:
            hand.append(needed.pop())
        hand += [(unseen or needed).pop() for _ in range(shown.hand_size - len(hand))]
        player = Player(
            shown.leader,
            shown.power,
            shown.reserve,
            tuple(hand),
            shown.in_play,
            shown.exhausted,
            shown.stations,
            shown.lasting,
        )
        player.points, player.spells, player.fees = shown.points, shown.spells, shown.fees
        player.is_repriced = True
        players.append(player)
    state = State(view.cards, view.rules, players, _pile(view, unseen, needed))
    spare = iter(_in_order([card for card in view.cards.locations if card not in seen], key))
    hidden = [site for site, location in enumerate(view.locations) if location is None]
    state.face_down = tuple([(_known_in(view, "site", site) or [next(spare)])[0] for site in hidden])
    state.shuffle_key = key or 0
    state.tokens = list(view.tokens)
    state.stack = list(view.stack)
    state.discards, state.locations, state.marks = view.discards, view.locations, view.marks
    state.round, state.turn, state.turns_left = view.round, view.turn, view.turns_left
    state.readied, state.reshuffled, state.placements = view.readied, view.reshuffled, view.placements
    state.phase, state.actor, state.step, state.left = view.phase, view.actor, view.step, view.left
    state.spell, state.triggers, state.progress = view.spell, view.triggers, view.progress
    if view.seat is not None and view.known:
        players[view.seat].knows = sum([known.card.bit for known in view.known])
    if view.target == "looked":
        players[view.actor].knows |= sum(
            [card.bit for card in state.pile[::-1][: view.progress.memory.looking]]
        )
    advance(state)
    return state


def _known_in(view: View, zone: str, place: int) -> list[Card]:
    return [known.card for known in view.known if known.zone == zone and known.place == place]


def _card_to_choose(view: View, unseen: list[Card]) -> list[Card]:
    """A rival who is choosing among hidden cards must have one that fits. This takes it from `unseen`."""
    step = view.step
    if (
        step is not None
        and not step.is_plain
        and view.seat != view.actor
        and view.target in ("hand", "looked")
    ):
        for card in unseen:
            if lookup.is_printed_as(card, step.effect.only) and not (step.op == "cast" and card.only_reacts):
                unseen.remove(card)
                return [card]
    return []


def _pile(view: View, unseen: list[Card], on_top: list[Card]) -> list[Card]:
    known = [each for each in view.known if each.zone == "pile"]
    size = view.pile_size - len(known)
    on_top = on_top[:size]
    pile = unseen[: size - len(on_top)] + on_top
    for each in known:
        pile.insert(len(pile) - each.place, each.card)
    return pile


def _known_to(state: State, seat: int | None, mask: int) -> tuple[Known, ...]:
    known = [Known("pile", depth, card) for depth, card in enumerate(reversed(state.pile)) if mask & card.bit]
    for other, player in enumerate(state.players):
        # In order of id, since the order of a hand is a secret too.
        held = sorted([card.id for card in player.hand if mask & card.bit and other != seat])
        known += [Known("hand", other, state.cards.by_id[card_id]) for card_id in held]
    hidden = [site for site, location in enumerate(state.locations) if location is None]
    known += [
        Known("site", site, card)
        for site, card in zip(hidden, state.face_down, strict=True)
        if mask & card.bit
    ]
    return tuple(known)


# Bots get a view for every decision, and this skips the named tuples' slower constructors.
_new: Final = tuple.__new__


def view_of(state: State, seat: SupportsIndex | None) -> View:
    return _view_of(state, seat if seat is None or isinstance(seat, int) else seat.__index__())


def _view_of(state: State, seat: int | None) -> View:
    players = [
        _new(PlayerView, (
            p.leader, p.power, p.reserve, len(p.hand), p.in_play, p.exhausted, p.stations, p.lasting,
            p.points, p.spells, p.fees,
        ))
        for p in state.players
    ]  # fmt: skip
    known = state.marks.shown if seat is None else state.marks.shown | state.players[seat].knows
    return _new(View, (
        seat, () if seat is None else state.players[seat].hand, state.legal if seat == state.actor else (),
        state.cards, state.rules, tuple(players), len(state.pile), state.discards, state.locations,
        tuple(state.tokens), state.round, state.turn, state.turns_left, state.readied, state.reshuffled,
        state.placements, state.phase, state.actor, tuple(state.stack), state.step, state.left, state.spell,
        state.triggers, state.marks, state.progress, _known_to(state, seat, known) if known else (),
    ))  # fmt: skip
