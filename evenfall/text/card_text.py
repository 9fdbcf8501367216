"""A card's text, generated from its ability."""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from ..engine.ability import (
    ALL,
    ANY,
    CLOCKS,
    FREE,
    LOCATION_SCOPES,
    PRICE_MODIFIERS,
    SITE_MODIFIERS,
    Ability,
    Body,
    Choice,
    Cost,
    Effect,
    If,
    Lasts,
    Node,
    Prize,
    Scope,
    Trigger,
    effects_in,
)
from ..engine.cards import Design
from ..engine.verbs import VERBS
from ..i18n import Phrase
from .things import (
    bracketed,
    cards_phrase,
    condition_phrase,
    joined,
    thing_phrase,
    trigger_phrase,
    where_phrase,
)
from .voice import YOU, Sentence, Voice

Leaves = Callable[[Effect, Voice], Phrase]


class Clause(NamedTuple):
    """`kind` is the clause's keyword, or `held` for a Location's modifiers that only its controller has."""

    kind: str
    when: Phrase
    what: Phrase

    def say(self, lang: str) -> str:
        return f"{self.when.say(lang)} {self.what.say(lang)}"


def cost_phrase(cost: Cost) -> Phrase:
    power, cards = Phrase("count.power", n=cost.power), Phrase("cost.cards", n=cost.cards)
    if cost.power and cost.cards:
        return Phrase("cost.both", power=power, cards=cards)
    return power if cost.power else cards if cost.cards else Phrase("cost.free")


def clauses(design: Design) -> list[Clause]:
    ability, is_location = design.ability, design.type == "location"
    extra, reaction = ability.extra_cost("play"), ability.reaction
    reacts = "clause.react_spell" if design.type == "spell" else "clause.react"
    held = tuple(node for node in ability.lasting if is_location and not _is_about_the_site(node))
    prizes = tuple(node for node in ability.scoring if not is_location or not _is_for_the_holder(node))
    parts: list[tuple[str, Phrase, Body, Leaves]] = [
        ("cost", Phrase("clause.cost"), (extra,) if extra else (), effect_phrase),
        ("play", Phrase("clause.play"), ability.play, effect_phrase),
        (
            "upkeep",
            Phrase("clause.upkeep_location" if is_location else "clause.upkeep"),
            ability.upkeep,
            effect_phrase,
        ),
        (
            "activate",
            _paid("clause.once" if ability.once_a_game else "clause.activate", ability, "activate"),
            ability.activate,
            effect_phrase,
        ),
        ("place", Phrase("clause.place"), ability.place, effect_phrase),
        (
            "react",
            _paid(reacts, ability, "react", trigger=reaction and trigger_phrase(reaction)),
            ability.react,
            effect_phrase,
        ),
        *[
            (
                "when",
                _when(trigger, once, body, is_location),
                body,
                effect_phrase,
            )
            for trigger, body, once in ability.whens
        ],
        (
            "always",
            Phrase("clause.always"),
            tuple(node for node in ability.lasting if node not in held),
            _of_site if is_location else _modifier,
        ),
        ("held", Phrase("clause.held"), held, _modifier),
        ("score", Phrase("clause.score"), prizes, _score),
        (
            "score",
            Phrase("clause.score_held"),
            tuple(node for node in ability.scoring if node not in prizes),
            _score,
        ),
    ]
    return [
        Clause(kind, when, Phrase("clause.sentence", text=body_phrase(body, leaves)))
        for kind, when, body, leaves in parts
        if body
    ]


def _is_about_the_site(node: Node) -> bool:
    return all(effect.verb in (*SITE_MODIFIERS, *CLOCKS) for effect in effects_in([node]))


def _is_for_the_holder(node: Node) -> bool:
    return not isinstance(node, Prize) and not (isinstance(node, Scope) and node.kind == "each_player")


def _paid(key: str, ability: Ability, clause: str, **values: Phrase | None) -> Phrase:
    cost, extra = (
        ability.activate_cost if clause == "activate" else ability.react_cost,
        ability.extra_cost(clause),
    )
    costs = [cost_phrase(cost)] * (cost != FREE) + ([effect_phrase(extra, YOU)] if extra else [])
    return (
        Phrase(f"{key}_paid", cost=joined("cost.also", costs), **values) if costs else Phrase(key, **values)
    )


def _when(trigger: Trigger, once: bool, body: Body, is_location: bool) -> Phrase:
    """A Location has no owner, so it says whom it means."""
    phrase = trigger_phrase(trigger)
    names_who = all(isinstance(node, Scope) and node.kind in ("each_player", "controller") for node in body)
    if is_location and trigger.who == "opponent":
        phrase = Phrase("clause.if_held", trigger=phrase)
    elif is_location and trigger.kind in ("open", "close", "round", "start", "end") and not names_who:
        phrase = Phrase("clause.in_your_turn", trigger=phrase)
    return Phrase("clause.when_once" if once else "clause.when", trigger=phrase)


def effect_phrase(effect: Effect, voice: Voice = YOU) -> Phrase:
    verb, is_all = VERBS[effect.verb], effect.amount == ALL
    amount = Phrase(
        "amount.all" if is_all else "amount.up_to" if effect.up_to else "amount.exact", n=effect.amount
    )
    key, cards = f"effect.{verb.name}", None
    if verb.target == "looked" and "filter" in verb.takes and effect.only == ANY:
        key += "_rest" if is_all else "_some"
    elif "filter" in verb.takes:
        whose = verb.whose_of(effect) if verb.target == "in_play" else ""
        is_implied = whose == "own" and verb.name in ("ready", "sacrifice") and not is_all
        whose = "implied" if is_implied else whose
        cards = cards_phrase(
            effect.only, whose, effect.here, voice, amount, None if is_all else effect.amount
        )
    elif "whole" not in verb.takes:
        key += "_all" * is_all + ("_away" if effect.away else "_here" * effect.here)
    phrase = voice.says(key, n=effect.amount, amount=amount, cards=cards)
    return _counted(
        Phrase(f"together.{verb.target}", effect=phrase) if effect.together else phrase, effect, voice
    )


def _modifier(effect: Effect, voice: Voice) -> Phrase:
    key = f"modifier.{effect.verb}"
    if effect.verb in PRICE_MODIFIERS:
        key += "_more" if effect.amount > 0 else "_less"
    if effect.verb in ("location", "guard", "lock", "block", "ties", "counts_as"):
        key += "_here" * effect.here
    if (
        key == "modifier.counts_as_here"
        and voice.person == "you"
        and voice.place == "here"
        and not effect.per
    ):
        key = "modifier.counts_as_this"
    cards = cards_phrase(effect.only, "owned", effect.here, voice, None, None)
    return _counted(voice.says(key, n=abs(effect.amount), cards=cards), effect, voice)


def _of_site(effect: Effect, voice: Voice) -> Phrase:
    """A Location speaks of everyone."""
    if (
        effect.verb in ("lock", "guard", "location")
        and voice.person == "you"
        and voice.place == "here"
        and not effect.per
    ):
        size = ("_more" if effect.amount > 0 else "_less") * (effect.verb == "location")
        return Phrase(f"modifier.site_{effect.verb}{size}", n=abs(effect.amount))
    return _modifier(effect, voice)


def _score(effect: Effect, voice: Voice) -> Phrase:
    return effect_phrase(
        effect._replace(verb="points" if effect.amount >= 0 else "forfeit", amount=abs(effect.amount)), voice
    )


def _counted(phrase: Phrase, effect: Effect, voice: Voice) -> Phrase:
    if effect.per is not None:
        key = "clause.per" if effect.every == 1 else "clause.per_every"
        phrase = Phrase(
            key, effect=phrase, n=effect.every, thing=thing_phrase(effect.per, voice, effect.every)
        )
    return phrase if effect.most is None else Phrase("clause.most", effect=phrase, n=effect.most)


def body_phrase(body: Body, leaves: Leaves = effect_phrase) -> Phrase:
    """What has parts of its own ends a sentence, so that it is clear where it stops."""
    text = _node(body[0], leaves, YOU, True)
    for before, node in pairwise(body):
        phrase = _node(node, leaves, Voice(follows_others=isinstance(before, Scope)), True)
        if isinstance(before, Effect | Prize) and isinstance(node, Effect | Prize):
            text = Phrase(
                "clause.then" if leaves is effect_phrase else "clause.also", first=text, second=phrase
            )
        elif leaves is effect_phrase and not isinstance(node, If):
            text = Phrase("clause.next", first=text, second=phrase)
        else:
            text = Phrase("clause.anew", first=text, second=Sentence(phrase))
    return text


def _inner(body: Body, leaves: Leaves, voice: Voice, is_last: bool, has_doer: bool = False) -> Phrase:
    """`has_doer` says that the words before have named who does it."""
    if len(body) == 2 and isinstance(body[0], Choice) and body[0].optional and _asks_if_done(body[1]):
        # "If they do" shows where the offer ends, so it needs no brackets.
        offer, outcome = (_node(node, leaves, voice, True, has_doer) for node in body)
        both = Phrase("clause.also", first=offer, second=outcome)
        return both if is_last else bracketed(both)
    parts = [
        _node(node, leaves, voice, is_last and index == len(body) - 1, has_doer)
        for index, node in enumerate(body)
    ]
    return joined("clause.and_then" if leaves is effect_phrase else "clause.and", parts)


def _asks_if_done(node: Node) -> bool:
    return isinstance(node, If) and node.condition.kind == "did"


def _node(node: Node, leaves: Leaves, voice: Voice, is_last: bool, has_doer: bool = False) -> Phrase:
    if isinstance(node, Prize):
        return Phrase(f"prize.{node.place}", points=Phrase("count.points", n=node.points))
    if isinstance(node, Effect):
        return (
            leaves(node, voice)
            if has_doer or leaves in (_modifier, _of_site)
            else voice.says("clause.doer", text=leaves(node, voice))
        )
    if isinstance(node, Choice):
        phrase = _choice(node, voice, has_doer)
    elif isinstance(node, If):
        then = _inner(node.then, leaves, voice, not node.otherwise)
        phrase = Phrase("clause.if", condition=condition_phrase(node.condition, voice), then=then)
        if node.otherwise:
            phrase = Phrase("clause.else", first=phrase, second=_inner(node.otherwise, leaves, voice, True))
    elif isinstance(node, Lasts):
        phrase = voice.says(f"scope.{node.until}", body=_inner(node.body, _modifier, voice, True))
    else:
        phrase = _scope(node, leaves, voice)
    return phrase if is_last else bracketed(phrase)


def _choice(choice: Choice, voice: Voice, has_doer: bool) -> Phrase:
    options, doer = choice.options, {"doer": None, "subject": None} if has_doer else {}
    if choice.optional:
        bare = voice._replace(person="you" if voice.person == "you" else "they")
        if len(options) > 1:
            (most,) = options[-1]
            assert isinstance(most, Effect)
            return voice.says("clause.doer", text=effect_phrase(most._replace(up_to=True), voice), **doer)
        if not _is_direct(options[0]):
            return voice.says("clause.may_do", text=_inner(options[0], effect_phrase, bare, True), **doer)
        return voice.says("clause.may", text=_inner(options[0], effect_phrase, bare, True, True), **doer)
    if _is_short(choice):
        return voice.says(
            "clause.doer",
            text=joined(
                "clause.or", [_inner(option, effect_phrase, voice, True, True) for option in options]
            ),
            **doer,
        )
    texts = [
        _inner(option, effect_phrase, voice, option is options[-1] and options.count(option) == 1)
        for option in options
    ]
    return voice.says("clause.choose", options=joined("clause.or_else", texts))


def _is_short(choice: Choice) -> bool:
    leaves = [node for option in choice.options for node in option]
    return len(leaves) == 2 and all(
        isinstance(node, Effect) and not node.per and not node.together for node in leaves
    )


def _is_direct(body: Body) -> bool:
    """Whether it can follow its doer at once, as in "each opponent discards 1 card"."""
    *first, last = body
    ends_well = isinstance(last, Choice) and (len(last.options) > 1 if last.optional else _is_short(last))
    return all(isinstance(node, Effect) for node in first) and (isinstance(last, Effect) or ends_well)


def _scope(scope: Scope, leaves: Leaves, voice: Voice) -> Phrase:
    is_location = scope.kind in LOCATION_SCOPES
    where = scope.where and Phrase("where.spaced", where=where_phrase(scope.where, is_location, voice))
    if (
        scope.kind == "that_location"
        and not where
        and all(isinstance(node, Effect) and node.here for node in scope.body)
    ):
        return _inner(scope.body, leaves, voice._replace(place="same"), True)
    if is_location:
        return voice.says(
            f"scope.{scope.kind}",
            where=where,
            body=_inner(scope.body, leaves, voice._replace(place="there"), True),
        )
    if scope.kind == "you":
        return Phrase(
            "scope.you", where=where, body=_inner(scope.body, leaves, voice._replace(person="you"), True)
        )
    who = voice.says(f"scope.who.{scope.kind}", where=where)
    first = scope.body[0]
    if (
        len(scope.body) == 1
        and isinstance(first, Choice)
        and not first.optional
        and not _is_short(first)
        and all(isinstance(node, Effect) for option in first.options for node in option)
    ):
        options = [
            _inner(option, leaves, voice._replace(person="they"), True, True) for option in first.options
        ]
        return Phrase("scope.chooses", who=who, options=joined("clause.or_else", options))
    is_may = (
        len(scope.body) == 1
        and isinstance(scope.body[0], Choice)
        and scope.body[0].optional
        and _is_direct(scope.body[0].options[0])
    )
    if leaves not in (_modifier, _of_site) and (is_may or _is_direct(scope.body)):
        return Phrase(
            "scope.direct", who=who, body=_inner(scope.body, leaves, voice._replace(person="one"), True, True)
        )
    return Phrase("scope.for", who=who, body=_inner(scope.body, leaves, voice._replace(person="they"), True))
