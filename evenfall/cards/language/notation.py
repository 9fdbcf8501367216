"""Writes costs and abilities the one way that reads back unchanged."""

from collections.abc import Callable

from ...engine.ability import (
    ALL,
    FREE,
    PLAIN_TRIGGERS,
    PRICE_MODIFIERS,
    Ability,
    Body,
    Choice,
    Condition,
    Cost,
    Effect,
    Filter,
    If,
    Lasts,
    Node,
    Prize,
    Scope,
    Some,
    Thing,
    Trigger,
)
from ...engine.events import TRIGGERS
from ...engine.verbs import VERBS
from ...i18n import digits
from ..spelling import Glossary, is_persian
from . import words

_PLAIN_TRIGGER_WORDS = Glossary({"spell": "spell|طلسم", "place": "place|گذاشتن", "remove": "remove|حذف"})
_COUNTED = ("card", "point", "counter", "token", "unit", "structure", "spell", "location", "turn", "round")

Leaves = Callable[[Effect, bool], str]


def _word(meaning: str, persian: bool, amount: int = 1) -> str:
    glossaries = (words.NOUNS, words.QUALIFIERS, words.LINKS, words.CONDITIONS, words.JOINTS, words.SCOPES)
    word = next(each.taught(meaning, persian) for each in glossaries if meaning in each.spellings)
    if amount != 1 and not persian and meaning in ("hand", "reserve"):
        return word.replace(" ", "s ", 1)
    return f"{word}s" if amount != 1 and not persian and meaning in _COUNTED else word


def _joined(*parts: object) -> str:
    return " ".join(str(part) for part in parts if part not in ("", None, False))


def cost_notation(cost: Cost, persian: bool = False) -> str:
    parts = [(cost.power, "power"), (cost.cards, "card")]
    return " + ".join(f"{amount} {_word(noun, persian, amount)}" for amount, noun in parts if amount)


def ability_notation(ability: Ability, persian: bool = False) -> str:
    def head(kind: str, *more: str, cost: Cost = FREE) -> str:
        extra = ability.extra_cost(kind) if kind != "play" else None
        costs = " + ".join(
            filter(None, [cost_notation(cost, persian), extra and effect_notation(extra, persian)])
        )
        return _joined(words.CLAUSES.taught(kind, persian), *more, costs and f"({costs})")

    trigger, once = ability.react_to or "spell", words.ONCE.taught
    reacts_to = (
        _PLAIN_TRIGGER_WORDS.taught(trigger, persian)
        if trigger in PLAIN_TRIGGERS
        else trigger_notation(ability.reaction or Trigger(""), persian)
    )
    extra = ability.extra_cost("play")
    clauses: list[tuple[str, Body, Leaves]] = [
        (head("cost"), (extra,) if extra else (), effect_notation),
        (head("play"), ability.play, effect_notation),
        (
            head("activate", once("game", persian) * ability.once_a_game, cost=ability.activate_cost),
            ability.activate,
            effect_notation,
        ),
        (head("upkeep"), ability.upkeep, effect_notation),
        (head("place"), ability.place, effect_notation),
        (head("react", reacts_to, cost=ability.react_cost), ability.react, effect_notation),
        *[
            (
                head(
                    "when", trigger_notation(when.trigger, persian), once("turn", persian) * when.once_a_turn
                ),
                when.body,
                effect_notation,
            )
            for when in ability.whens
        ],
        (head("always"), ability.lasting, modifier_notation),
        (head("score"), ability.scoring, score_notation),
    ]
    text = "; ".join(f"{start}: {_body(body, persian, leaves)}" for start, body, leaves in clauses if body)
    return _in_script(text, persian)


def body_notation(body: Body, persian: bool) -> str:
    return _in_script(_body(body, persian, effect_notation), persian)


def _in_script(text: str, persian: bool) -> str:
    return digits(text.replace(",", "،").replace(";", "؛"), "fa") if persian else text


def _body(body: Body, persian: bool, leaves: Leaves) -> str:
    return ", ".join(_node(node, persian, leaves) for node in body)


def _part(body: Body, persian: bool, leaves: Leaves) -> str:
    """In brackets, unless it is one leaf that nothing after it could be taken to belong to."""
    text, first = _body(body, persian, leaves), body[0]
    is_bare = (
        len(body) == 1 and isinstance(first, Effect) and not (isinstance(first.per, Some) and first.per.where)
    )
    return text if is_bare else f"({text})"


def _node(node: Node, persian: bool, leaves: Leaves) -> str:
    if isinstance(node, Choice):
        text = f" {_word('or', persian)} ".join(_part(option, persian, leaves) for option in node.options)
        if node.optional and len(node.options) > 1:
            (last,) = node.options[-1]
            assert isinstance(last, Effect)
            return leaves(last._replace(up_to=True), persian)
        return f"{_word('may', persian)} {text}" if node.optional else text
    if isinstance(node, If):
        otherwise = node.otherwise and f"{_word('else', persian)} {_part(node.otherwise, persian, leaves)}"
        return _joined(
            _part(node.then, persian, leaves),
            _word("if", persian),
            _condition(node.condition, persian),
            otherwise or "",
        )
    if isinstance(node, Scope):
        return _joined(
            _word(node.kind, persian), _where(node.where, persian), f"({_body(node.body, persian, leaves)})"
        )
    if isinstance(node, Lasts):
        return f"{_word(node.until, persian)} ({_body(node.body, persian, modifier_notation)})"
    return score_notation(node, persian) if isinstance(node, Prize) else leaves(node, persian)


def effect_notation(effect: Effect, persian: bool) -> str:
    verb, only = VERBS[effect.verb], effect.only
    noun, is_one = verb.nouns[0], only.which in ("this", "that")
    amount = (
        ""
        if is_one or "amount" not in verb.takes
        else _word("all", persian)
        if effect.amount == ALL
        else str(effect.amount)
    )
    if noun == "hand":
        noun = "دست" if persian else "hand"
    elif noun.endswith(" token"):
        noun = _word(noun.replace(" ", "+"), persian)
    elif noun:
        noun = (
            ""
            if (noun == "card" and (only.type or only.which)) or (noun == "location" and effect.here)
            else _word(noun, persian, effect.amount)
        )
    if verb.target == "looked" and effect.amount == ALL and amount and only == Filter():
        amount, noun = _word("all+looked", persian), ""
    counts_here = isinstance(effect.per, Some) and effect.per.here and effect.verb in ("place", "remove")
    place = ("here+away" if effect.away else "here") if effect.here else "anywhere" if counts_here else ""
    return _joined(
        words.VERB_WORDS.taught(effect.verb, persian),
        effect.up_to and _word("up_to", persian),
        amount,
        _cards(only, only.type, persian, effect.amount),
        noun,
        place and _word(place, persian),
        effect.together and _word("together", persian),
        _count(effect, persian),
    )


def modifier_notation(effect: Effect, persian: bool) -> str:
    kind, amount = effect.verb, effect.amount
    start = words.MODIFIERS.taught(
        kind if kind in words.MODIFIERS.spellings else kind.partition("_")[0], persian
    )
    if kind == "closes_pile":
        size = f"{'در' if persian else 'at'} {amount}% {_word('share', persian)}"
    elif kind.startswith("closes_"):
        size = f"{'پس از' if persian else 'after'} {amount} {_word(kind[7:-1], persian, amount)}"
    elif kind in ("room", "room_each", "counts_as"):
        size = _joined(str(amount), kind == "room_each" and _word("each", persian))
    else:
        size = f"{amount:+}" if kind in PRICE_MODIFIERS else ""
    here = effect.here and kind != "counts_as" and _word("here", persian)
    return _joined(
        start, size, _cards(effect.only, effect.only.type, persian, 2), here, _count(effect, persian)
    )


def score_notation(node: Effect | Prize, persian: bool) -> str:
    if isinstance(node, Prize):
        return f"{node.points} {_word(words.PLACES[node.place - 1], persian)}"
    return _joined(str(node.amount), _count(node, persian))


def _count(effect: Effect, persian: bool) -> str:
    if effect.per is None:
        return ""
    return _joined(
        _word("per", persian),
        effect.every > 1 and str(effect.every),
        _thing(effect.per, persian, effect.every),
        effect.most is not None and f"{_word('max', persian)} {effect.most}",
        _where_of(effect.per, persian),
    )


def _cards(only: Filter, noun: str, persian: bool, amount: int = 1) -> str:
    """A noun with its filter's words, which come before it in English and after it in Persian."""
    status = "unexhausted" if only.status == "ready" else only.status
    adjectives = [
        _word(each, persian) for each in (only.whose != "any" and only.whose, only.which, status) if each
    ]
    name, measure = noun and _word(noun, persian, amount), ""
    if only.measure:
        bound = (
            "" if only.least == only.most else _word("or_less" if only.least is None else "or_more", persian)
        )
        size = only.most if only.least is None else only.least
        measure = _joined(_word("costing" if only.measure == "cost" else "worth", persian), str(size), bound)
    before = [_word(only.which, persian)] if only.which in ("this", "that") else []
    adjectives = [word for word in adjectives if word not in before]
    ordered = [*before, name, *reversed(adjectives)] if persian else [*before, *adjectives, name]
    return _joined(*ordered, only.whose == "any" and _word("any", persian), measure)


def _thing(thing: Thing, persian: bool, amount: int = 1) -> str:
    noun, only, here, _ = Some(thing) if isinstance(thing, str) else thing
    place = {"card": "in_play", "spell played": "ever", "played": "played", "discards": "discards"}.get(noun)
    if noun == "opponent":
        return "حریف" if persian else "opponent"
    if noun == "stationed unit":
        noun, only = "unit", Filter(status="stationed")
    elif place:
        noun = "spell" if place == "ever" else only.type or "card"
    return _joined(
        _cards(only, noun, persian, amount), place and _word(place, persian), here and _word("here", persian)
    )


def _where_of(thing: Thing | None, persian: bool) -> str:
    return _where(thing.where, persian) if isinstance(thing, Some) else ""


def _where(condition: Condition | None, persian: bool) -> str:
    return "" if condition is None else f"{_word('where', persian)} {_condition(condition, persian, True)}"


def _condition(condition: Condition, persian: bool, is_inner: bool = False) -> str:
    kind, thing = condition.kind, condition.thing
    if condition.negated:
        return f"{_word('not', persian)} {_condition(condition._replace(negated=False), persian, True)}"
    if kind in ("all", "any"):
        joint = f" {_word('and' if kind == 'all' else 'or', persian)} "
        text = joint.join(_condition(part, persian, True) for part in condition.parts)
        return f"({text})" if is_inner else text
    if kind == "opponent":
        return f"{_word('someone', persian)} {_condition(condition.parts[0], persian, True)}"
    if thing is None:
        return _joined(
            _word(kind, persian), kind in ("control", "uncontrolled", "closed") and _word("here", persian)
        )
    amount = condition.amount if kind in ("at_least", "at_most", "exactly") else None
    start = (
        _word("no", persian)
        if (kind, amount) == ("at_most", 0)
        else _joined(_word(kind, persian), None if amount is None else str(amount))
    )
    than = ""
    if kind in ("more", "fewer"):
        than = (
            _word("than+own", persian)
            if condition.than is None
            else f"{_word('than', persian)} {_thing(condition.than, persian, 2)}"
        )
    where = _where_of(thing, persian)
    text = _joined(start, _thing(thing, persian, 1 if amount == 1 else 2), than, where)
    return f"({text})" if where and is_inner else text


def trigger_notation(trigger: Trigger, persian: bool) -> str:
    kind, who, only, here = trigger
    spellings = [word for word in words.EVENTS.spellings[kind] if is_persian(word) == persian]
    place = here and _word("here", persian)
    if kind in ("open", "close"):
        return _joined(
            _word("this", persian) if here else _joined(not persian and "a", _word("location", persian)),
            spellings[0],
        )
    if not TRIGGERS[kind][1]:
        noun = "" if only.which == "this" or kind not in ("leave", "destroyed") else only.type or "card"
        return _joined(_cards(only, noun, persian), place, spellings[0])
    place = place or (
        kind.endswith("_control") and _joined(not persian and "of a", _word("location", persian))
    )
    doer, verb = words.DOERS.taught(who, persian), spellings[who != "you"]
    cards = _cards(only, only.type or ("card" if only != Filter() else ""), persian)
    if persian:
        return _joined(doer, cards, place, verb)
    return _joined(doer, verb, cards and not only.whose and not only.which and "a", cards, place)
