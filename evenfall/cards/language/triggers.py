"""Reads what a `when` or `react` clause waits for."""

from ...engine.ability import ANY, PLAIN_TRIGGERS, Filter, Trigger
from ...engine.events import TRIGGERS
from ...errors import excerpt, fault
from .leaves import check_words
from .notation import trigger_notation
from .things import Leaf, take_filter
from .words import EVENTS, HEAD

_WITH_CARDS = ("play", "station", "activate", "discard", "destroy", "sacrifice", "leave", "destroyed")
_NOWHERE = ("activate", "draw", "discard", "score", "end_turn", "round", "start", "end")
_SUFFERED = ("lose_token", "lose_control", "gain_control")
# A reaction answers what a move did.
_NOT_MOVES = ("end_turn", "round", "start")


def read_trigger(text: str, is_reaction: bool, card_type: str | None) -> Trigger | str:
    leaf = Leaf(HEAD.words(text), text)
    check_words(leaf, HEAD, HEAD.all)
    leaf.take_kind("article")
    kinds, doers = ([word.meaning for word in leaf.take_kind(kind)] for kind in ("event", "doer"))
    only, here = take_filter(leaf), bool(leaf.take("here"))
    nouns = set(leaf.take("token", "card", "location"))
    leaf.take("away")
    kind = kinds[0] if kinds else "play" if only and only.type else ""
    if (
        not kind
        or len(kinds) > 1
        or len(doers) > 1
        or leaf.words
        or only is None
        or (is_reaction and kind in _NOT_MOVES)
    ):
        raise _unreadable(leaf, is_reaction)
    doers = doers or ["anyone"] * ("is placed" in text)
    who = doers[0] if doers else "opponent" if is_reaction and kind not in _SUFFERED else "you"
    trigger = _usual_form(Trigger(kind, who, only, here), nouns, is_reaction, card_type)
    only = trigger.only
    if (
        (only != ANY and trigger.kind not in _WITH_CARDS)
        or only.status
        or only.which == "that"
        or (trigger.here and kind in _NOWHERE)
    ):
        raise _unreadable(leaf, is_reaction)
    if is_reaction and trigger.who == "you" and TRIGGERS[trigger.kind][1] == "seat" and kind not in _SUFFERED:
        raise fault("language.own_reaction", text=excerpt(text))
    plain = [name for name, same in PLAIN_TRIGGERS.items() if same == trigger]
    return plain[0] if plain and is_reaction else trigger


def _usual_form(trigger: Trigger, nouns: set[str], is_reaction: bool, card_type: str | None) -> Trigger:
    kind, who, only, here = trigger
    if kind == "remove" and who == "opponent" and (is_reaction or only.whose == "own"):
        return Trigger("lose_token", "you", only._replace(whose=""), here)
    if kind in ("open", "close"):
        is_this = here or only.which == "this" or "location" not in nouns
        return Trigger(kind, "anyone", only._replace(which=""), is_this)
    if kind in ("leave", "destroyed"):
        is_this = only == ANY and "card" not in nouns and card_type != "location"
        only = Filter(which="this") if is_this or only.which == "this" else only
        return Trigger(kind, "anyone", only._replace(whose="") if only.whose == "any" else only, here)
    if not TRIGGERS[kind][1]:
        return Trigger(kind, "anyone", only, here)
    here |= card_type == "location" and kind.endswith("_control") and "location" not in nouns
    if only.which == "this" and "location" in nouns:
        only, here = only._replace(which=""), True
    # A card does not hear its own play, and only a destroyed card can be anyone's.
    only = only._replace(
        which="" if only.which == "other" else only.which,
        whose=only.whose if kind == "destroy" and only.whose != "any" else "",
    )
    return Trigger("station" if kind == "play" and here else kind, who, only, here)


def _unreadable(leaf: Leaf, is_reaction: bool) -> Exception:
    who = "opponent" if is_reaction else "you"
    examples = [
        trigger_notation(Trigger(kind, who, Filter("spell" if kind == "play" else "")), leaf.is_persian)
        for kind in ("play", "place")
    ]
    events = [
        EVENTS.taught(kind, leaf.is_persian) for kind in TRIGGERS if not is_reaction or kind not in _NOT_MOVES
    ]
    return fault("language.bad_trigger", text=excerpt(leaf.text), examples=examples, words=events)
