"""What an exercise asks for, and how far a table is from it."""

from collections import Counter
from collections.abc import Iterator
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct
from msgspec.structs import replace

from ..engine import Card, State, scores
from ..engine.lookup import site_of
from ..engine.reckoning import holder, sides, to_lead
from ..engine.state import OVER
from ..errors import fault
from ..i18n import Phrase
from .fields import Several, Words, check_among

MOST_TURNS = 13
_CONDITIONS = ("power", "hand", "score", "lead", "in_play", "holding", "control", "deny", "win")
_Amount = Annotated[int, Meta(ge=1, le=99_999)]


class Check(NamedTuple):
    """One condition of a goal. It is met when `gap` is 0. `remedy` is the move that would narrow the gap."""

    gap: int
    wanted: Phrase
    found: Phrase
    remedy: str | None = None


class Goal(Struct, frozen=True, forbid_unknown_fields=True):
    """All its conditions must hold at once, within `turns` turns, counting everyone's and the present one."""

    power: _Amount = 0
    hand: _Amount = 0
    score: _Amount = 0
    lead: _Amount = 0
    in_play: Several[Words] = ()
    holding: Several[Words] = ()
    control: Several[Words] = ()
    deny: Several[Words] = ()
    win: bool = False
    turns: Annotated[int, Meta(ge=1, le=MOST_TURNS)] = 0  # until `goal_at` has filled it in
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


def goal_at(goal: Goal, start: State) -> Goal:
    """The goal checked against its table, with what it leaves unsaid filled in."""
    deck = sorted({card.design.id for card in start.cards.deck})
    row = [card.id for card in (*start.locations, *start.face_down) if card]
    for key, known in (("in_play", deck), ("holding", deck), ("control", row), ("deny", row)):
        check_among(f"goal.{key}", getattr(goal, key), known)
    if not any(getattr(goal, key) for key in _CONDITIONS):
        raise fault("exercise.empty_goal", words=list(_CONDITIONS))
    turns = 1 + (start.turns_left or 0) if goal.win else 1
    return replace(goal, turns=goal.turns or turns, at_end=goal.win or goal.at_end)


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
    site = site_of(state, location)
    gap = 1 if site is None else to_lead(state, site, seat)
    wanted = Phrase("goal.wanted.control", card=location)
    return Check(gap, wanted, _count(state, seat, location), location.place_move)


def _deny(state: State, seat: int, location: Card) -> Check:
    site, gap = site_of(state, location), 0
    if site is not None and holder(state, site) not in (None, seat):
        second, first = sorted(sides(state, site))[-2:]
        gap = max(1, first - second)
    wanted = Phrase("goal.wanted.deny", card=location)
    return Check(gap, wanted, _count(state, seat, location), location.place_move)


def _count(state: State, seat: int, location: Card) -> Phrase:
    site = site_of(state, location)
    row = (0,) * len(state.players) if site is None else sides(state, site)
    rival = max(row[:seat] + row[seat + 1 :])
    if site is not None and row != state.tokens[site]:
        return Phrase("goal.found.sides", card=location, mine=row[seat], theirs=rival)
    return Phrase("goal.found.tokens", card=location, n=row[seat], theirs=Phrase("goal.found.rival", n=rival))
