"""A good move and the reason for it, from nothing but the player's view."""

from collections.abc import Iterator
from typing import NamedTuple

from ..bots import GreedyBot, make_bot
from ..engine import Move, View, apply, controller, tokens_to_lead, view_of
from ..engine.ability import FREE, effects_in
from ..i18n import Phrase


class Hint(NamedTuple):
    move: Move
    reason: Phrase


def hint(view: View, seed: int = 0) -> Hint:
    """The search bot's move. `reason.say(lang)` is a sentence."""
    move = make_bot("search", seed).choose(view)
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
    if move.verb in ("pass", "discard", "ready"):
        return Phrase(f"hint.because.{move.verb}")
    return next(_merits(view, move, _resolved(view, move)), Phrase("hint.because.best"))


def _resolved(view: View, move: Move) -> View:
    """The table once the move's own choices have been made."""
    state, bot = view.sample(), GreedyBot()
    apply(state, move)
    while state.step is not None and state.actor == view.actor:
        apply(state, bot.choose(view_of(state, state.actor)))
    return view_of(state, view.actor)


def _merits(view: View, move: Move, after: View) -> Iterator[Phrase]:
    """What speaks for the move, the weightiest first."""
    seat, card = view.actor, view.cards[move.target]
    me, then = view.players[seat], after.players[seat]
    sites = [
        (location, old, new)
        for location, old, new in zip(view.locations, view.tokens, after.tokens, strict=True)
        if location and old != new
    ]
    sites.sort(key=lambda site: -site[0].points)
    for location, old, new in sites:
        if controller(new) == seat != controller(old):
            yield Phrase("hint.because.takes", card=location, n=location.points)
    for location, old, new in sites:
        if controller(old) not in (seat, None, controller(new)):
            yield Phrase("hint.because.denies", card=location, n=location.points)
    if move.verb == "play" and not view.is_last_turn:
        if card.ability.only_gains or any(
            effect.verb == "gain" for effect in effects_in(card.ability.upkeep)
        ):
            yield Phrase("hint.because.income")
        if card.is_lasting:
            yield Phrase("hint.because.lasting")
    if (points := after.scores()[seat].total - view.scores()[seat].total) > 0:
        yield Phrase("hint.because.points", n=points)
    for location, old, new in sites:
        if tokens_to_lead(new, seat) < tokens_to_lead(old, seat):
            yield Phrase("hint.because.closer", card=location, n=tokens_to_lead(new, seat))
        if controller(new) == seat and 2 * new[seat] - sum(new) > 2 * old[seat] - sum(old):
            yield Phrase("hint.because.holds", card=location)
    if then.power > me.power:
        yield Phrase("hint.because.power", n=then.power - me.power)
    if set(after.hand) - set(view.hand):
        yield Phrase("hint.because.cards")
    if then.exhausted.bit_count() < me.exhausted.bit_count() + (move.verb == "activate"):
        yield Phrase("hint.because.readies")
