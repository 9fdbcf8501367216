"""Reads a leaf of an ability: one effect, one modifier or one way to score.

English puts the verb first and Persian puts it last, so the words of a leaf may come in any order.
"""

from typing import NamedTuple

from ...engine.ability import (
    ALL,
    ANY,
    PLAIN_THINGS,
    PRICE_MODIFIERS,
    Choice,
    Condition,
    Effect,
    Filter,
    Prize,
    Some,
    Thing,
)
from ...engine.verbs import VERBS
from ...engine.verbs.targets import Verb
from ...errors import excerpt, fault
from ..spelling import Glossary, plain
from .amounts import MOST_AMOUNT, number
from .notation import effect_notation, modifier_notation, score_notation
from .things import Leaf, read_thing, take_filter, thing_size
from .words import BODY, LASTING, LINKS, MODIFIERS, NOUNS, NUMBER_WORDS, PLACES, VERB_WORDS, Lexicon, Word

MOST_OPTIONS = 8
_CAPS = ("up_to", "at_most", "max")


class _Count(NamedTuple):
    per: Thing | None = None
    every: int = 1
    most: int | None = None


def check_words(leaf: Leaf, lexicon: Lexicon, starts: Glossary) -> None:
    """Refuses the first unknown word, with a suggestion. `starts` are the words that a leaf needs."""
    previous = ""
    for index, word in enumerate(leaf.words):
        if word.kind == "unknown" or (word.kind == "sign" and lexicon is BODY):
            has_start = any(other.kind in ("verb", "modifier") for other in leaf.words[:index])
            is_near_any = has_start or lexicon.all.nearest(word.text, cutoff=0.8)
            expected = NOUNS if previous == "per" else lexicon.all if is_near_any else starts
            if expected is lexicon.all and not expected.nearest(word.text, cutoff=0.7):
                raise fault("language.stray_word", word=excerpt(word.text), text=excerpt(leaf.text))
            if expected is lexicon.all and not index and starts.nearest(word.text, cutoff=0.7):
                expected = starts
            raise fault("language.unknown_word", word=excerpt(word.text), hint=expected.hint(word.text))
        previous = word.meaning


def _take_count(leaf: Leaf, where: Condition | None, here_may_be_the_verbs: bool = False) -> _Count:
    """`per 2 tokens here, max 3`."""
    words = leaf.words
    start = next((index for index, word in enumerate(words) if word.meaning == "per"), None)
    if start is None:
        if where is not None:
            raise fault("language.stray_where", text=excerpt(leaf.text))
        return _Count()
    every = [word for word in words[start + 1 : start + 2] if word.kind == "number"]
    first = start + 1 + len(every)
    named, rest = words[first : first + thing_size(words[first:])], words[:start]
    rest += words[first + len(named) :]
    # In `place 1 per unit here`, it is the token that goes here.
    is_placed = any(word.meaning in ("here", "there", "anywhere") for word in rest)
    ends_in_here = here_may_be_the_verbs and named[1:] and named[-1].meaning == "here"
    if ends_in_here and not (is_placed or every) and read_thing(named[:-1], leaf.text, where) in PLAIN_THINGS:
        rest.append(named.pop())
    most = None
    for index in range(1, len(rest) - 1):
        is_after_amount = any(word.kind == "number" for word in rest[:index])
        if is_after_amount and rest[index].meaning in _CAPS and rest[index + 1].kind == "number":
            most = number(rest.pop(index + 1).text)
            del rest[index]
            break
    leaf.words = rest
    return _Count(read_thing(named, leaf.text, where), number(every[0].text) if every else 1, most)


def read_effect(leaf: Leaf, where: Condition | None = None) -> Effect | Choice:
    check_words(leaf, BODY, VERB_WORDS)
    names = [name for word in leaf.words if word.kind == "verb" for name in word.meanings]
    count = _take_count(leaf, where, "place" in names or "remove" in names)
    verbs = leaf.take_kind("verb")
    if len(verbs) == 2 and verbs[1].meaning == "ready":
        leaf.words.append(Word("qualifier", ("unexhausted",), verbs.pop().text))
    candidates = [VERBS[name] for name in verbs[0].meanings] if verbs else [VERBS["draw"]]
    articles = leaf.take_kind("article")
    has_amount = any(word.kind == "number" for word in leaf.words) or leaf.has("location") or leaf.has("hand")
    if articles and "amount" in candidates[0].takes and not has_amount:
        raise fault(
            "language.number_in_words",
            word=articles[0].text,
            amount=int(NUMBER_WORDS.get(articles[0].text) or 1),
        )
    readings = [
        reading for verb in candidates if (reading := _as_verb(Leaf(leaf.words, leaf.text), verb, count))
    ]
    if len(verbs) != 1 or not readings:
        verb = candidates[0]
        raise leaf.unreadable(
            effect_notation(Effect(verb.name, ALL if "whole" in verb.takes else 1), leaf.is_persian)
        )
    # Of equal readings, that verb wins for which this is the taught word.
    taught = [
        name for name in verbs[0].meanings if plain(VERB_WORDS.taught(name, leaf.is_persian)) == verbs[0].text
    ]
    effect = min(readings, key=lambda reading: (reading[0], reading[1].verb not in taught))[1]
    if effect.up_to and not VERBS[effect.verb].target:
        if effect.per or not 0 < effect.amount <= MOST_OPTIONS:
            raise fault("language.up_to", text=excerpt(leaf.text), most=MOST_OPTIONS)
        amounts = range(1, effect.amount + 1)
        return Choice(
            tuple((effect._replace(amount=amount, up_to=False),) for amount in amounts), optional=True
        )
    return effect


def _as_verb(leaf: Leaf, verb: Verb, count: _Count) -> tuple[int, Effect] | None:
    """The effect, if the words suit this verb, after a rank that is lower the better they do."""
    takes, only = verb.takes, take_filter(leaf)
    if only is None:
        return None
    is_all, up_to = bool(leaf.take("all")), bool(leaf.take(*_CAPS))
    together, anywhere = bool(leaf.take("together")), bool(leaf.take("anywhere"))
    heres, away = leaf.take("here", "there"), bool(leaf.take("away")) and "away" in takes
    nouns = {meaning for word in leaf.take_kind("noun") for meaning in word.meanings} | set(
        leaf.take("discards")
    )
    leaf.take("in_play")
    only, nouns = _whose_in_nouns(verb, only, nouns)
    amounts = [number(word.text, least=0) for word in leaf.take_kind("number")]
    if is_all and verb.name == "move" and not count.per and not amounts:
        is_all, amounts, count = False, [1], _Count(Some("token", here=True) if away else "token")
    is_one = only.which in ("this", "that")
    if (
        not amounts
        and not is_all
        and (is_one or "amount" not in takes or nouns & {"location", "next location", "top discard"})
    ):
        amounts = [1]
    can_repeat = verb.target in ("location", "token", "route", "seat") and "unfolds" not in verb.traits
    if (
        leaf.words
        or not nouns <= set(verb.nouns)
        or len(amounts) + is_all != 1
        or (is_all and (count.per or up_to or is_one or not {"all", "whole"} & set(takes)))
        or ((is_one or "amount" not in takes) and (amounts not in ([], [1]) or count.per or up_to))
        or len(heres) + anywhere > ("here" in takes)
        or (together and (is_all or not can_repeat))
        or not _suits(verb, only)
    ):
        return None
    amount = ALL if is_all or "whole" in takes else amounts[0]
    rank = 1 if not verb.nouns[0] else 0 if verb.nouns[0] in nouns else 2
    return rank, Effect(verb.name, amount, bool(heres), count.per, only, up_to, together, away, *count[1:])


def _whose_in_nouns(verb: Verb, only: Filter, nouns: set[str]) -> tuple[Filter, set[str]]:
    """Whose tokens they are tells verbs apart. Whose cards they are is dropped if it is the usual."""
    if "token" in nouns and only.whose in ("own", "opposing"):
        return only._replace(whose=""), nouns - {"token"} | {f"{only.whose} token"}
    if only.which == "this" and "counter" in nouns:
        only = only._replace(which="")
    if only._replace(whose="") != ANY:
        nouns = nouns | {"card"}
    is_usual = only.whose == verb.whose and only.which != "that"
    return only._replace(whose="") if is_usual or only.which == "this" else only, nouns


def _suits(verb: Verb, only: Filter) -> bool:
    if "filter" not in verb.takes:
        return only == ANY
    if verb.target != "in_play":
        return not (
            only.whose or only.status or only.which == "this" or (only.which and verb.target == "looked")
        )
    return only.type != "spell" and not ("one_sided" in verb.traits and only.whose)


def read_modifier(leaf: Leaf, where: Condition | None, card_type: str | None) -> Effect:
    # `stationed` is a modifier by itself, and otherwise a word for cards.
    if len(leaf.words) > 1:
        leaf.words = [
            word._replace(kind="qualifier") if word.meaning == "stationed" else word for word in leaf.words
        ]
    check_words(leaf, LASTING, MODIFIERS)
    count, kinds = _take_count(leaf, where), leaf.take_kind("modifier")
    kind = kinds[0].meaning if kinds else "unit"
    heres, only = leaf.take("here", "there"), take_filter(leaf)
    leaf.take("away", "card", "token", "power")
    # In right-to-left text, a sign that is to show on the left is typed after its number.
    signs, numbers = leaf.take("+", "-"), [word.text for word in leaf.take_kind("number")]
    signs += [text[0] for text in numbers if text[0] in "+-"]
    amount = (
        number(numbers[0].lstrip("+-"), int(not leaf.has("%") and not leaf.has("٪")))
        * (-1 if "-" in signs else 1)
        if numbers
        else 1
    )
    example = modifier_notation(
        _EXAMPLES.get(kind, Effect(kind, -1 if kind in PRICE_MODIFIERS else 1)), leaf.is_persian
    )
    if kind == "closes" and numbers:
        units = leaf.take("turn", "round") or ["pile"] * len(leaf.take("%", "٪", "percent"))
        kind = {"pile": "closes_pile", "turn": "closes_turns", "round": "closes_rounds"}.get(
            "".join(units), ""
        )
        leaf.take("share")
    elif kind == "room" and leaf.take("each"):
        kind = "room_each"
    elif kind == "guard" and only is not None:
        kind, only = (
            "lock" if card_type == "location" and not only.whose else kind,
            ANY if only == Filter(whose="opposing") else only,
        )
    elif kind == "protect" and only is not None and only.whose == "own":
        only = only._replace(whose="")
    takes_amount = kind in PRICE_MODIFIERS or kind.startswith(("room", "closes_", "counts"))
    if (
        len(kinds) != 1
        or not kind
        or leaf.words
        or only is None
        or only.whose
        or (only != ANY and (kind != "protect" or only.which == "that"))
        or len(numbers) != takes_amount
        or len(signs) != (kind in PRICE_MODIFIERS)
        or (count.per and not takes_amount)
        or (kind == "draw" and amount < 0)
        or len(heres) > (kind not in PRICE_MODIFIERS or kind == "location")
    ):
        raise leaf.unreadable(example)
    if kind == "closes_pile":
        amount = number(numbers[0], 0, 100)
    here = bool(heres) and not kind.startswith(("room", "closes", "stationed"))
    return Effect(kind, amount, here, count.per, only, every=count.every, most=count.most)


_EXAMPLES = {
    "hand_limit": Effect("hand_limit", 1),
    "draw": Effect("draw", 1),
    "room": Effect("room", 5),
    "counts_as": Effect("counts_as", 2),
    "closes": Effect("closes_pile", 50),
}


def read_score(leaf: Leaf, where: Condition | None, is_conditional: bool) -> Effect | Prize:
    check_words(leaf, BODY, LINKS)
    count, places = _take_count(leaf, where), leaf.take(*PLACES)
    verbs, has_noun = {name for word in leaf.take_kind("verb") for name in word.meanings}, leaf.take("point")
    amounts = [number(word.text, -MOST_AMOUNT) for word in leaf.take_kind("number")]
    is_about_points = not verbs or (bool(verbs & {"points", "forfeit"}) and (has_noun or "score" in verbs))
    has_reason = len(places) + bool(count.per) == 1 or (is_conditional and not places)
    if leaf.words or len(amounts) != 1 or not is_about_points or not has_reason:
        raise leaf.unreadable(score_notation(Effect("points", 2, per="unit"), leaf.is_persian))
    amount = -abs(amounts[0]) if "forfeit" in verbs else amounts[0]
    if places:
        return Prize(PLACES.index(places[0]) + 1, amount)
    return Effect("points", amount, per=count.per, every=count.every, most=count.most)
