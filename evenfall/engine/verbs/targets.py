"""The kinds of target. A verb's moves and refusals follow from its kind, so its record need not list them."""

from collections.abc import Callable
from typing import Final

from ..ability import Effect
from ..cards import Card
from ..listening import report
from ..lookup import is_printed_as, owner_of, seats_from, site_of
from ..moves import Move, two_part_move
from ..reckoning import Viewpoint, is_protected
from ..state import NO_MARKS, State
from ..steps import Step

_AMOUNT: Final = ("amount",)


def here_of(state: State, step: Step) -> int | None:
    return state.progress.frame.here if step.is_scoped else site_of(state, step.source)


def viewpoint_of(state: State, step: Step) -> Viewpoint:
    return Viewpoint(state, state.actor, step.source, here_of(state, step), state.owner)


class Verb:
    """One verb: what it targets, when it cannot, what it does, and its rule.

    `nouns` are the nouns that may come with it. They tell it from other verbs of the same keyword, and the
    first is the one that is written out. `takes` is what else an effect may say of it: `amount`, `all`,
    `here`, `away` (from here) and `filter`; or `whole`, if it is always for all. These are its `traits`:

    cost       It may be a cost.
    frees      It can free a token of the player's own, so a location's `place` clause may not have it.
    harms      Protected cards are safe from it.
    one_sided  It is only for the player's own cards, or only for opponents'.
    steers     It only steers the move, and `you did` looks past it.
    unfolds    A pick puts more steps on the stack.
    """

    def __init__(
        self,
        name: str,
        target: str,
        rule: str,
        nouns: tuple[str, ...],
        takes: tuple[str, ...],
        traits: tuple[str, ...],
        word: str,
    ) -> None:
        self.name, self.target, self.rule, self.nouns, self.takes, self.traits = (
            name,
            target,
            rule,
            nouns,
            takes,
            traits,
        )
        self.word = word or name  # that its moves begin with
        self.whose = "own"
        self.steers = "steers" in traits
        self._moves: dict[str, Move] = {}

    def start(self, state: State, step: Step, amount: int) -> None:
        if not step.is_plain and not self.steers:
            wanted = 1 if step.is_forced or step.effect.up_to else amount
            state.remember(done=0, wanted=wanted, pick=None)
            if self.leaves_no_choice(step):
                self._pick_alone(state, step, amount)
                return
        state.step, state.left = step, amount

    def leaves_no_choice(self, step: Step) -> bool:
        return step.is_forced

    def _pick_alone(self, state: State, step: Step, amount: int) -> None:
        for picks in range(amount):
            options = self.options(state, step)
            if not options:
                if not picks:
                    report(state, "skipped", state.actor, step.source)
                return
            self.pick(state, step, options[0])

    def pick(self, state: State, step: Step, move: Move) -> None:
        if not step.is_plain and not self.steers:
            state.remember(done=state.progress.memory.done + 1, pick=move)
            if state.left and "unfolds" in self.traits:
                state.stack.append(step.followed_by(step.op, state.left))
                state.left = 0
        self.make(state, step, move)

    def stop(self, state: State, step: Step, event: str) -> None:
        """The player is done, or there is nothing left to pick."""
        state.left = 0
        if self.steers:
            state.remember(done=0)
        if event == "stopped" or not (step.effect.up_to and state.progress.memory.done):
            report(state, event, state.actor, step.source)

    def options(self, state: State, step: Step) -> list[Move]:
        return []

    def make(self, state: State, step: Step, move: Move) -> None:
        raise NotImplementedError

    def obstacle(self, state: State, step: Step, move: Move) -> str | None:
        """For a move whose words all name something on the table: a key under `refusal` in the catalogue."""
        return None

    def whose_of(self, effect: Effect) -> str:
        return effect.only.whose or ("any" if effect.only.which in ("this", "that") else self.whose)

    def zone(self, state: State, step: Step) -> tuple[Card, ...]:
        """The cards that a pick is among."""
        return ()

    def supply(self, state: State, step: Step) -> int:
        """How many times it could be done, for a verb that is a cost."""
        return len(self.options(state, step))

    def move_for(self, target: str) -> Move:
        move = self._moves.get(target)
        if move is None:
            move = self._moves[target] = Move(f"{self.word} {target}")
        return move


class Automatic(Verb):
    """No choice. `act` returns how much of the amount it did, or None if it only steers the move."""

    def __init__(
        self,
        name: str,
        act: Callable[[State, Step, int], int | None],
        rule: str = "card.resolve",
        nouns: tuple[str, ...] = ("",),
        takes: tuple[str, ...] = _AMOUNT,
        stock: Callable[[State, Step], int] | None = None,
    ) -> None:
        super().__init__(name, "", rule, nouns, takes, () if stock is None else ("cost",), "")
        self.act, self.stock = act, stock

    def start(self, state: State, step: Step, amount: int) -> None:
        done = self.act(state, step, amount)
        if not step.is_plain and done is not None:
            state.remember(done=done, wanted=1 if step.is_forced else amount)

    def supply(self, state: State, step: Step) -> int:
        return 0 if self.stock is None else self.stock(state, step)


class OnCard(Verb):
    """`zone` is `hand`, `in_play` or `discards`. The move is `WORD CARD`."""

    def __init__(
        self,
        name: str,
        zone: str,
        act: Callable[[State, Step, Card], None],
        cannot: Callable[[State, Step, Card], str | None] | None = None,
        rule: str = "card.resolve",
        nouns: tuple[str, ...] = ("", "card"),
        takes: tuple[str, ...] = ("amount", "all", "filter"),
        traits: tuple[str, ...] = (),
        word: str = "",
        whose: str = "own",
    ) -> None:
        super().__init__(
            name, zone, rule, nouns, (*takes, "here") if zone == "in_play" else takes, traits, word
        )
        self.act, self.cannot, self.whose = act, cannot, whose

    def zone(self, state: State, step: Step) -> tuple[Card, ...]:
        player = state.players[state.actor]
        if self.target != "in_play":
            return player.hand if self.target == "hand" else state.discards
        whose = self.whose_of(step.effect)
        if whose == "own":
            return player.in_play
        seats = seats_from(state, state.actor)[whose == "opposing" :]
        return tuple([card for seat in seats for card in state.players[seat].in_play])

    def options(self, state: State, step: Step) -> list[Move]:
        cards = self.zone(state, step)
        if step.is_plain and self.word == "discard":
            return [card.discard_move for card in cards]
        return [self.move_for(card.id) for card in cards if self._why_not(state, step, card) is None]

    def make(self, state: State, step: Step, move: Move) -> None:
        card = state.cards.by_id[move.target]
        if not step.is_plain:
            state.remember(that_card=card)
            if self.target == "in_play":
                state.remember(that_seat=owner_of(state, card), there=site_of(state, card))
        self.act(state, step, card)

    def obstacle(self, state: State, step: Step, move: Move) -> str | None:
        return self._why_not(state, step, state.cards.by_id[move.target])

    def _why_not(self, state: State, step: Step, card: Card) -> str | None:
        if not step.is_plain:
            if not viewpoint_of(state, step).fits(card, step.effect.only, step.effect.here):
                return "unfit"
            owner = owner_of(state, card) if "harms" in self.traits else None
            if owner is not None and owner != state.owner and is_protected(state, card, owner):
                return "protected"
        return None if self.cannot is None else self.cannot(state, step, card)


class OnLooked(Verb):
    """A card being looked at. The move is `WORD N`, counting from the top, so that it tells nothing."""

    def __init__(
        self, name: str, act: Callable[[State, Card], None], nouns: tuple[str, ...], takes: tuple[str, ...]
    ) -> None:
        super().__init__(name, "looked", "card.look", nouns, takes, (), "")
        self.act = act

    def start(self, state: State, step: Step, amount: int) -> None:
        player = state.players[state.actor]
        for card in looked_at(state):
            if not player.knows & card.bit:
                player.knows |= card.bit
                report(state, "looked", state.actor, card)
        super().start(state, step, max(1, state.progress.memory.looking) if step.is_forced else amount)

    def leaves_no_choice(self, step: Step) -> bool:
        return step.is_forced and "all" in self.takes

    def options(self, state: State, step: Step) -> list[Move]:
        cards = enumerate(looked_at(state), 1)
        return [self.move_for(str(number)) for number, card in cards if is_printed_as(card, step.effect.only)]

    def make(self, state: State, step: Step, move: Move) -> None:
        self.act(state, looked_at(state)[int(move.target) - 1])

    def obstacle(self, state: State, step: Step, move: Move) -> str | None:
        return "not_among"


def looked_at(state: State) -> list[Card]:
    return state.pile[::-1][: state.progress.memory.looking]


class OnLocation(Verb):
    """A face-up location. The move is `WORD LOCATION`."""

    def __init__(
        self,
        name: str,
        act: Callable[[State, Step, int], None],
        cannot: Callable[[State, Step, int], str | None],
        rule: str = "card.resolve",
        nouns: tuple[str, ...] = ("",),
        takes: tuple[str, ...] = ("amount", "here"),
        traits: tuple[str, ...] = (),
        word: str = "",
    ) -> None:
        super().__init__(name, "location", rule, nouns, takes, traits, word)
        self.act, self.cannot = act, cannot

    def leaves_no_choice(self, step: Step) -> bool:
        return step.is_forced or (step.effect.here and not step.effect.up_to and "here" in self.takes)

    def options(self, state: State, step: Step) -> list[Move]:
        return [
            self.move_for(location.id)
            for site, location in enumerate(state.locations)
            if location is not None and self._why_not(state, step, site) is None
        ]

    def make(self, state: State, step: Step, move: Move) -> None:
        site = state.site_of(move.target)
        self.act(state, step, site)
        if not step.is_plain:
            state.remember(there=site)

    def obstacle(self, state: State, step: Step, move: Move) -> str | None:
        return self._why_not(state, step, state.site_of(move.target))

    def supply(self, state: State, step: Step) -> int:
        return sum(
            [state.tokens[state.site_of(move.target)][state.actor] for move in self.options(state, step)]
        )

    def _why_not(self, state: State, step: Step, site: int) -> str | None:
        if step.effect.here and "here" in self.takes and site != here_of(state, step):
            return _elsewhere(step)
        return self.cannot(state, step, site)


class OnPair(Verb):
    """A location and a number. A `token` is `WORD LOCATION SEAT`, and a `route` is `WORD FROM TO`."""

    def __init__(
        self,
        name: str,
        target: str,
        act: Callable[[State, Step, int, int], None],
        cannot: Callable[[State, Step, int, int], str | None],
        rule: str = "card.resolve",
        nouns: tuple[str, ...] = ("",),
        takes: tuple[str, ...] = ("amount", "here"),
        traits: tuple[str, ...] = (),
    ) -> None:
        super().__init__(name, target, rule, nouns, takes, traits, "")
        self.act, self.cannot, self.is_route = act, cannot, target == "route"
        self.whose = "own" if self.is_route else "opposing"

    def options(self, state: State, step: Step) -> list[Move]:
        moves, locations = [], state.locations
        # With no marks and no limits, a plain move of a token can go to any other location.
        is_free = step.is_plain and state.marks is NO_MARKS and not state.cards.limits_tokens
        for site, location in enumerate(locations):
            tokens = state.tokens[site]
            if location is not None and not self.is_route:
                for seat, held in enumerate(tokens):
                    if held and seat != state.actor and self.cannot(state, step, site, seat) is None:
                        moves.append(two_part_move(self.word, location.id, seat))
            elif location is not None and tokens[state.actor]:
                for second, other in enumerate(locations):
                    if other is None or second == site:
                        continue
                    if is_free or self.cannot(state, step, site, second) is None:
                        moves.append(two_part_move(self.word, location.id, other.id))
        return moves

    def make(self, state: State, step: Step, move: Move) -> None:
        site, second = state.site_of(move.target), self._second(state, move)
        if not step.is_plain:
            state.remember(there=second) if self.is_route else state.remember(there=site, that_seat=second)
        self.act(state, step, site, second)

    def obstacle(self, state: State, step: Step, move: Move) -> str | None:
        return self.cannot(state, step, state.site_of(move.target), self._second(state, move))

    def _second(self, state: State, move: Move) -> int:
        return state.site_of(move.extra) if self.is_route else int(move.extra)


def why_not_here(state: State, step: Step, site: int) -> str | None:
    return _elsewhere(step) if step.effect.here and site != here_of(state, step) else None


def _elsewhere(step: Step) -> str:
    return (
        "not_here" if step.source is not None and step.source.is_unit and not step.is_scoped else "elsewhere"
    )


class OnNumber(Verb):
    """An opponent's `seat`, an `option` from 1, or a `face_down` place from 1. The move is `WORD N`."""

    def __init__(
        self,
        name: str,
        target: str,
        act: Callable[[State, Step, int], None],
        cannot: Callable[[State, Step, int], str | None] | None = None,
        rule: str = "card.others",
        nouns: tuple[str, ...] = ("",),
        takes: tuple[str, ...] = _AMOUNT,
        traits: tuple[str, ...] = (),
        word: str = "",
    ) -> None:
        super().__init__(name, target, rule, nouns, takes, traits, word)
        self.act, self.cannot = act, cannot
        self.whose = "opposing"

    def numbers(self, state: State, step: Step) -> list[int]:
        if self.target == "seat":
            return [seat for seat in range(len(state.players)) if seat != state.actor]
        if self.target == "option":
            return list(range(1, len(step.bodies) + 1))
        return [place for place, location in enumerate(state.locations, 1) if location is None]

    def options(self, state: State, step: Step) -> list[Move]:
        return [
            self.move_for(str(number))
            for number in self.numbers(state, step)
            if self.cannot is None or self.cannot(state, step, number) is None
        ]

    def make(self, state: State, step: Step, move: Move) -> None:
        if self.target == "seat":
            state.remember(that_seat=int(move.target))
        self.act(state, step, int(move.target))

    def obstacle(self, state: State, step: Step, move: Move) -> str | None:
        if move.target not in map(str, self.numbers(state, step)):
            return "not_an_opponent" if self.target == "seat" else "not_among"
        return None if self.cannot is None else self.cannot(state, step, int(move.target))
