"""What an exercise asks for, and how far a table is from it."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from ..engine import Card, State, controller, scores, tokens_to_lead
from ..engine.state import OVER
from ..errors import fault
from ..i18n import Phrase
from .fields import Fields

MOST_TURNS = 13
_NUMBERS = ("power", "hand", "score", "lead")
_CARDS = ("in_play", "holding")
_LOCATIONS = ("control", "deny")
_CONDITIONS = (*_NUMBERS, *_CARDS, *_LOCATIONS, "win")


class Check(NamedTuple):
    """One condition of a goal. It is met when `gap` is 0. `remedy` is the move that would narrow the gap."""

    gap: int
    wanted: Phrase
    found: Phrase
    remedy: str | None = None


class Goal(NamedTuple):
    """All its conditions must hold at once, within `turns` turns, counting everyone's and the present one."""

    power: int = 0
    hand: int = 0
    score: int = 0
    lead: int = 0
    in_play: tuple[str, ...] = ()
    holding: tuple[str, ...] = ()
    control: tuple[str, ...] = ()
    deny: tuple[str, ...] = ()
    win: bool = False
    turns: int = 1
    at_end: bool = False

    def checks(self, state: State, seat: int) -> list[Check]:
        player = state.players[seat]
        return [
            *_cards("in_play", self.in_play, player.in_play, state, player.hand),
            *_cards("holding", self.holding, player.hand, state, player.hand),
            *_at_least("power", self.power, player.power),
            *_at_least("hand", self.hand, len(player.hand)),
            *(_control(state, seat, state.cards[location]) for location in self.control),
            *(_deny(state, seat, state.cards[location]) for location in self.deny),
            *self._points(state, seat),
        ]

    def _points(self, state: State, seat: int) -> Iterator[Check]:
        if not (self.score or self.lead or self.win):
            return
        totals = [score.total for score in scores(state)]
        mine = totals.pop(seat)
        ahead = mine - max(totals)
        standing = Phrase("goal.found.standing", mine=mine, theirs=max(totals))
        yield from _at_least("score", self.score, mine)
        if self.lead:
            yield Check(max(0, self.lead - ahead), Phrase("goal.wanted.lead", n=self.lead), standing)
        if self.win:
            yield Check(max(int(state.phase != OVER), 1 - ahead), Phrase("goal.wanted.win"), standing)


def read_goal(value: object, start: State) -> Goal:
    table = Fields(value, "goal", Goal._fields)
    deck = sorted({card.design.id for card in start.cards.deck})
    row = [card.id for card in (*start.locations, *start.face_down) if card]
    win = table.flag("win")
    turns_to_end = 1 + (start.turns_left or 0)
    goal = Goal(
        win=win,
        turns=table.number("turns", 1, MOST_TURNS) if "turns" in table else turns_to_end if win else 1,
        at_end=win or table.flag("at_end"),
    )._replace(
        **{key: table.number(key, 1, 99_999) for key in _NUMBERS if key in table},  # type: ignore[arg-type]
        **{key: table.words(key, deck) for key in _CARDS},  # type: ignore[arg-type]
        **{key: table.words(key, row) for key in _LOCATIONS},  # type: ignore[arg-type]
    )
    if not any(getattr(goal, key) for key in _CONDITIONS):
        raise fault("exercise.empty_goal", words=list(_CONDITIONS))
    return goal


def _at_least(key: str, need: int, have: int) -> Iterator[Check]:
    if need:
        wanted, found = Phrase(f"goal.wanted.{key}", n=need), Phrase(f"goal.found.{key}", n=have)
        yield Check(max(0, need - have), wanted, found)


def _cards(
    key: str, designs: tuple[str, ...], held: tuple[Card, ...], state: State, hand: tuple[Card, ...]
) -> Iterator[Check]:
    for design, need in Counter(designs).items():
        have, card = len(_copies(design, held)), state.cards[design]
        playable = _copies(design, hand) if key == "in_play" else []
        is_gone = not have and not playable and _copies(design, state.discards)
        yield Check(
            max(0, need - have),
            Phrase(f"goal.wanted.{key}", card=card, n=need),
            Phrase(f"goal.found.{'discarded' if is_gone else key}", card=card, n=have),
            playable[0].play_move if playable else None,
        )


def _copies(design: str, cards: tuple[Card, ...]) -> list[Card]:
    return [card for card in cards if card.design.id == design]


def _control(state: State, seat: int, location: Card) -> Check:
    tokens = _tokens_on(state, location)
    wanted = Phrase("goal.wanted.control", card=location)
    return Check(tokens_to_lead(tokens, seat), wanted, _count(tokens, seat, location), location.place_move)


def _deny(state: State, seat: int, location: Card) -> Check:
    tokens = _tokens_on(state, location)
    gap = 0 if controller(tokens) in (None, seat) else max(tokens) - sorted(tokens)[-2]
    wanted = Phrase("goal.wanted.deny", card=location)
    return Check(gap, wanted, _count(tokens, seat, location), location.place_move)


def _tokens_on(state: State, location: Card) -> tuple[int, ...]:
    is_open = location in state.locations
    return state.tokens[state.locations.index(location)] if is_open else (0,) * len(state.players)


def _count(tokens: tuple[int, ...], seat: int, location: Card) -> Phrase:
    rival = max(tokens[:seat] + tokens[seat + 1 :])
    return Phrase("goal.found.tokens", card=location, mine=tokens[seat], theirs=rival)
