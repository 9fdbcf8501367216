"""The table at one ply of a line of play, and what can be guessed from it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from ..drawing import Drawn
from ..engine import END, Card, Event, Move, State, View, apply, start, view_of
from ..engine.chance import derive, shuffled
from ..engine.position import Position, position_of
from ..engine.refusals import explain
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
        # A card that reaches the discards may be shuffled, and then its place is known no more.
        told = self.told - {event.card.id for event in events if event.card and event.kind != "drew"}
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
        unseen = shuffled(self.unseen(knower), key)
        deck = [card for card in unseen if card.type != "location"]
        state.pile = list(self._refill(state.pile, iter(deck)))
        from_the_end = reversed(deck)
        for seat, player in enumerate(state.players):
            if knower not in (seat, HANDS):
                # The order of a hand is a secret too.
                hand = sorted(player.hand, key=lambda card: card.id if card.id in self.told else "")
                player.hand = self._refill(hand, from_the_end)
        state.face_down = self._refill(list(state.face_down), (c for c in unseen if c.type == "location"))
        state.shuffle_key, state.salt = key, 0
        start(state)
        return state

    def unseen(self, knower: Knower) -> list[Card]:
        """The cards and locations that are in nobody's sight, or in a hand that the knower cannot see."""
        view = self.view(None)
        seen = {*view.discards, view.spell, *view.locations}
        for seat, player in enumerate(self.state.players):
            seen.update(player.in_play, player.hand if knower in (seat, HANDS, REFEREE) else ())
        cards = (*view.cards.deck, *view.cards.locations)
        return [card for card in cards if card not in seen and card.id not in self.told]

    def known_hand(self, seat: int, knower: Knower) -> tuple[Card, ...]:
        hand = self.state.players[seat].hand
        if knower in (seat, HANDS, REFEREE):
            return hand
        return tuple(sorted((card for card in hand if card.id in self.told), key=lambda card: card.id))

    def known_draw(self, knower: Knower) -> Card | None:
        top = self.state.pile[-1] if self.state.pile else None
        return top if top and (knower == REFEREE or top.id in self.told) else None

    def known_locations(self, knower: Knower) -> list[Card | None]:
        """The whole row, with None for a face-down location that is not known."""
        hidden = (c if knower == REFEREE or c.id in self.told else None for c in self.state.face_down)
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

    def _refill(self, cards: list[Card], supply: Iterator[Card]) -> tuple[Card, ...]:
        return tuple([card if card.id in self.told else next(supply) for card in cards])

    def __repr__(self) -> str:
        status = "over" if self.to_move is None else f"seat {self.to_move} to move"
        return f"<Moment: round {self.state.round}, {status}>"


def spots_of(game: Game) -> list[Spot]:
    """The game before its first move, and after each."""
    state = game.moments()[0].state.copy()
    start(state)
    spots = [Spot(state)]
    for move in game.moves:
        spots.append(spots[-1].after(move))
    return spots
