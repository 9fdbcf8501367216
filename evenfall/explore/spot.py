"""The table at one ply of a line of play, and what can be guessed from it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from ..drawing import Drawn
from ..engine import END, Card, Event, Move, State, View, apply, start, view_of
from ..engine.chance import derive, shuffled
from ..engine.position import Position, position_of
from ..engine.refusals import explain
from ..engine.verbs.targets import looked_at
from ..errors import excerpt, fault, whole_number
from ..game import Game
from ..i18n import Phrase

# Whose knowledge: a seat's, the referee's, or that of someone who sees every hand but not what is to come.
Knower = int | str
REFEREE, HANDS = "referee", "hands"

# Saved trees are replayed on this deal, so it must never change.
_GUESS = "guess"


@dataclass(frozen=True, eq=False)
class Spot(Drawn):
    """`move` and `events` led here. `told` are hidden cards whose place is known, as an edit put them there.

    `clock` counts turns, and the moves begun in this one. `guessed_for` is the seat for which the hidden
    cards were last dealt afresh.
    """

    state: State
    move: Move | None = None
    events: tuple[Event, ...] = ()
    told: frozenset[str] = frozenset()
    guessed_for: int | None = None
    clock: tuple[int, int] = (0, 0)

    @property
    def to_move(self) -> int | None:
        return self.state.to_move

    @property
    def is_main_decision(self) -> bool:
        return END in self.state.legal

    def view(self, seat: int | None) -> View:
        return view_of(self.state, seat)

    def position(self) -> Position:
        return position_of(self.state)

    def legal(self, move: object) -> Move:
        notation = " ".join(move.split()) if isinstance(move, str) else f"<{excerpt(move)}>"
        if notation not in self.state.legal:
            raise explain(self.state, notation)
        return Move(notation)

    def after(self, move: object) -> "Spot":
        legal, state = self.legal(move), self.state.copy()
        events: list[Event] = []
        state.observer = events.append
        apply(state, legal)
        state.observer = None
        turns, moves = self.clock
        is_new_turn = any(event.kind in ("turn", "over") for event in events)
        clock = (turns + 1, 0) if is_new_turn else (turns, moves + self.is_main_decision)
        told = self.told - {card.id for event in events for card in _lost_track_of(event, state)}
        return Spot(state, legal, tuple(events), told, self.guessed_for, clock)

    def guessed(self, seat: int) -> "Spot":
        """With all that the seat cannot see dealt afresh, so that playing on gives no secret away."""
        return replace(self, state=self.deal(seat, _GUESS), guessed_for=seat)

    def deal(self, knower: Knower, seed: object) -> State:
        """A table that fits what is known. The same seed deals like tables as alike as it can."""
        state = self.state.copy()
        if knower == REFEREE:
            return state
        key = derive("future", seed)
        unseen, placed = shuffled(self.unseen(knower), key), self.placed(knower)
        deck = [card for card in unseen if card.type != "location"]
        state.pile = list(_refill(state.pile, iter(deck), placed))
        from_the_end = reversed(deck)
        for seat, player in enumerate(state.players):
            if knower not in (seat, HANDS):
                # The order of a hand is a secret too.
                hand = sorted(player.hand, key=lambda card: card.id if card.id in placed else "")
                player.hand = _refill(hand, from_the_end, placed)
                # What they had seen is dealt afresh too. Only what they are looking at now stays in view.
                player.knows = sum(card.bit for card in looked_at(state)) if seat == state.actor else 0
        state.face_down = _refill(state.face_down, (c for c in unseen if c.type == "location"), placed)
        state.shuffle_key, state.salt = key, 0
        start(state)
        return state

    def placed(self, knower: Knower) -> frozenset[str]:
        """The hidden cards whose place is known: an edit put them there, or the knower has seen them."""
        state = self.state
        mask = state.marks.shown
        for seat, player in enumerate(state.players):
            mask |= player.knows if knower in (seat, HANDS, REFEREE) else 0
        if not mask:
            return self.told
        hidden = (*state.pile, *state.face_down, *(card for player in state.players for card in player.hand))
        return self.told | {card.id for card in hidden if mask & card.bit}

    def unseen(self, knower: Knower) -> list[Card]:
        """The cards and locations that are in nobody's sight, or in a hand that the knower cannot see."""
        view, placed = self.view(None), self.placed(knower)
        seen = {*view.discards, view.spell, *view.locations, *view.progress.waiting}
        for seat, player in enumerate(self.state.players):
            seen.update(player.in_play, player.hand if knower in (seat, HANDS, REFEREE) else ())
        cards = (*view.cards.deck, *view.cards.locations)
        return [card for card in cards if card not in seen and card.id not in placed]

    def known_hand(self, seat: int, knower: Knower) -> tuple[Card, ...]:
        hand = self.state.players[seat].hand
        if knower in (seat, HANDS, REFEREE):
            return hand
        placed = self.placed(knower)
        return tuple(sorted((card for card in hand if card.id in placed), key=lambda card: card.id))

    def known_draw(self, knower: Knower) -> Card | None:
        top = self.state.pile[-1] if self.state.pile else None
        return top if top and (knower == REFEREE or top.id in self.placed(knower)) else None

    def known_locations(self, knower: Knower) -> list[Card | None]:
        """The whole row, with None for a face-down location that is not known."""
        placed = self.placed(knower)
        hidden = (c if knower == REFEREE or c.id in placed else None for c in self.state.face_down)
        return [location or next(hidden) for location in self.state.locations]

    def knower(self, knows: object) -> Knower:
        """Checks a caller's choice. None is the player to move."""
        if knows is None:
            return REFEREE if self.to_move is None else self.to_move
        if isinstance(knows, str):
            if knows != REFEREE:
                raise fault("whatif.fault.knows", value=excerpt(knows))
            return REFEREE
        return whole_number(knows, Phrase("input.seat"), 0, len(self.state.players) - 1)

    def __repr__(self) -> str:
        status = "over" if self.to_move is None else f"seat {self.to_move} to move"
        return f"<Moment: round {self.state.round}, {status}>"


def _refill(cards: Iterable[Card], supply: Iterator[Card], placed: frozenset[str]) -> tuple[Card, ...]:
    return tuple([card if card.id in placed else next(supply) for card in cards])


def _lost_track_of(event: Event, state: State) -> Iterable[Card]:
    """The cards whose place is known no more. Which they are never depends on a secret."""
    if event.kind == "shuffled":
        return state.pile
    if event.kind == "robbed" and event.card and event.other is not None:
        return (event.card, *state.players[event.other].hand)
    # A card that reaches the discards may be shuffled.
    return [event.card] if event.card and event.kind not in ("drew", "spied", "peeked") else []


def spots_of(game: Game) -> list[Spot]:
    """The game before its first move, and after each."""
    state = game.moments()[0].state.copy()
    start(state)
    spots = [Spot(state)]
    for move in game.moves:
        spots.append(spots[-1].after(move))
    return spots
