"""A good move and the reason for it, from nothing but the player's view."""

from collections.abc import Iterator
from typing import NamedTuple

from ..bots import GreedyBot, HardBot, LearnedBot
from ..bots.search import HARD
from ..engine import DONE, PASS, Event, Move, View, apply, view_of
from ..engine.ability import FREE, effects_in
from ..errors import checked_seed
from ..i18n import Phrase
from .futures import widest_hand

_USUAL_HAND = 12
_MOST_CHOICES = 200  # inside one move
_GUESSES = 3


class Hint(NamedTuple):
    move: Move
    reason: Phrase


def hint(view: View, seed: int = 0, judge: LearnedBot | None = None) -> Hint:
    """The move of `hard`. `reason.say(lang)` is a sentence."""
    # Every simulated move weighs every card in a hand, so huge hands get fewer of them.
    width = max(_USUAL_HAND, widest_hand(view, view.pile_size))
    budget = HARD if width == _USUAL_HAND else HARD * _USUAL_HAND // (2 * width)
    move = HardBot(checked_seed(seed), max(1, budget), judge).choose(view)
    # Playouts take free points a turn later, so the search sees no harm in a wait that would only puzzle.
    if move.verb == "end" and _scores_for_free(view, obvious := GreedyBot().choose(view)):
        move = obvious
    return Hint(move, reason_for(view, move))


def _scores_for_free(view: View, move: Move) -> bool:
    if move.verb != "play":
        return False
    design = view.cards[move.target].design
    return design.cost == FREE and design.type != "spell" and design.points > 0


def reason_for(view: View, move: Move) -> Phrase:
    me = view.players[view.actor]
    if move.verb == "end":
        if len(view.legal) == 1:
            return Phrase("hint.because.nothing_left")
        if GreedyBot().choose(view) != move:
            return Phrase("hint.because.wait")
        return Phrase("hint.because.done" if view.is_last_turn else "hint.because.save", n=me.power)
    if len(view.legal) == 1:
        return Phrase("hint.because.only")
    if move == DONE:
        return Phrase("hint.because.enough")
    if move.verb in ("pass", "discard", "ready"):
        return Phrase(f"hint.because.{move.verb}")
    # What depends on a guess at the hidden cards is no reason.
    first, *others = (list(_merits(view, move, *_resolved(view, move, guess))) for guess in range(_GUESSES))
    sure = (merit for merit in first if all(repr(merit) in map(repr, other) for other in others))
    return next(sure, Phrase("hint.because.best"))


def _resolved(view: View, move: Move, guess: int) -> tuple[View, list[Event]]:
    """The table once the move's choices have been made, if nobody reacts, and what happened on the way."""
    state, bot = view.sample(guess), GreedyBot()
    events: list[Event] = []
    state.observer = events.append
    apply(state, move)
    for _ in range(_MOST_CHOICES):
        if state.turn != view.turn or (state.step is None and not state.progress.held):
            break
        apply(state, PASS if state.step is None else bot.choose(view_of(state, state.actor)))
    return view_of(state, view.actor), events


def _merits(view: View, move: Move, after: View, events: list[Event]) -> Iterator[Phrase]:
    """What speaks for the move, the weightiest first."""
    seat, kinds = view.actor, {event.kind for event in events if event.seat == view.actor}
    me, then = view.players[seat], after.players[seat]
    rivals = [rival for rival in range(len(view.players)) if rival != seat]
    sites = [(site, location) for site, location in enumerate(view.locations) if location]
    sites.sort(key=lambda pair: -pair[1].points)
    for site, location in sites:
        if after.holder(site) == seat != view.holder(site):
            yield Phrase("hint.because.takes", card=location, n=location.points)
    for site, location in sites:
        if view.holder(site) not in (seat, None, after.holder(site)):
            yield Phrase("hint.because.denies", card=location, n=location.points)
    if any(event.kind == "cancelled" for event in events):
        yield Phrase("hint.because.cancels")
    for rival in rivals:
        for card in view.players[rival].in_play:
            if card not in after.players[rival].in_play:
                yield Phrase("hint.because.removes", card=card)
    if move.verb == "play" and not view.is_last_turn:
        card = view.cards[move.target]
        upkeep = effects_in(card.ability.upkeep)
        if card.ability.only_gains or any(effect.verb == "gain" for effect in upkeep):
            yield Phrase("hint.because.income")
        if card.is_lasting:
            yield Phrase("hint.because.lasting")
    gains = [new.total - old.total for old, new in zip(view.scores(), after.scores(), strict=True)]
    if gains[seat] > 0:
        yield Phrase("hint.because.points", n=gains[seat])
    if (loss := -min(gains[rival] for rival in rivals)) > 0:
        yield Phrase("hint.because.costs_points", n=loss)
    for site, location in sites:
        if view.is_closed(site) or after.is_closed(site):
            continue
        if 0 < after.to_lead(site, seat) < view.to_lead(site, seat):
            yield Phrase("hint.because.closer", card=location, n=after.to_lead(site, seat))
        if after.holder(site) == seat and _lead(after, site, seat) > _lead(view, site, seat):
            yield Phrase("hint.because.holds", card=location)
    if then.power > me.power:
        yield Phrase("hint.because.power", n=then.power - me.power)
    if set(after.hand) - set(view.hand):
        yield Phrase("hint.because.cards")
    for old, new in ((view.players[rival], after.players[rival]) for rival in rivals):
        if new.power < old.power or new.hand_size < old.hand_size:
            yield Phrase("hint.because.weakens")
    if "readied" in kinds:
        yield Phrase("hint.because.readies")
    if kinds & {"looked", "peeked", "spied"}:
        yield Phrase("hint.because.shows")
    if any(boon.seat == seat and boon not in view.marks.boons for boon in after.marks.boons):
        yield Phrase("hint.because.boon")
    for card in (then.leader, *then.in_play):
        if after.counters(card) > view.counters(card):
            yield Phrase("hint.because.counters", card=card)


def _lead(view: View, site: int, seat: int) -> int:
    sides = view.sides(site)
    return sides[seat] - max(sides[:seat] + sides[seat + 1 :])
