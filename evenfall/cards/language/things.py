"""Reads the phrases that name cards, count things and test conditions."""

from collections.abc import Iterable

from ...engine.ability import ANY, Condition, Filter, Some, Thing
from ...errors import InputError, excerpt, fault
from ..spelling import is_persian
from .amounts import MOST_AMOUNT, number
from .words import CONDITIONS, NOUNS, QUALIFIERS, Word

CARD_TYPES = ("unit", "structure", "spell")
# What can be counted, each with the parts of a filter that it takes.
_OF_CARDS = ("whose", "which", "status", "measure", "here")
THINGS = {
    "unit": _OF_CARDS, "structure": _OF_CARDS, "card": _OF_CARDS, "stationed unit": (), "pair": ("whose",),
    "location": ("whose", "where"), "foothold": ("whose",), "token": ("whose", "here"), "lead": ("here",),
    "power": ("whose",), "reserve": ("whose",), "hand": ("whose",), "point": ("whose",), "counter": (),
    "spell played": ("whose",), "played": ("type", "measure"), "placement": (),
    "discards": ("type", "measure"), "opponent": ("where",), "round": (), "done": (),
    "its cost": (), "its points": (),
}  # fmt: skip
LOOKING_BACK = ("done", "its cost", "its points")
_FIELDS = {
    "type": CARD_TYPES,
    "whose": ("own", "opposing", "any"),
    "which": ("this", "other", "that"),
    "status": ("exhausted", "unexhausted", "stationed"),
}
_BARE_CONDITIONS = ("control", "uncontrolled", "closed", "everywhere", "ended", "did", "your_turn")


class Leaf:
    """The words of one leaf. Whoever understands some takes them, and none may be left over."""

    def __init__(self, words: Iterable[Word], text: str) -> None:
        self.words, self.text = [word for word in words if word.kind != "filler"], text
        self.is_persian = is_persian(text)

    def has(self, meaning: str) -> bool:
        return any(meaning in word.meanings and word.kind != "verb" for word in self.words)

    def take(self, *meanings: str) -> list[str]:
        """Those of the meanings that it has, as often as it has them."""
        found, rest = [], []
        for word in self.words:
            taken = (
                []
                if word.kind in ("verb", "modifier")
                else [each for each in word.meanings if each in meanings]
            )
            found += taken
            if left := tuple(each for each in word.meanings if each not in taken):
                rest.append(word._replace(meanings=left))
        self.words = rest
        return found

    def take_kind(self, kind: str) -> list[Word]:
        found = [word for word in self.words if word.kind == kind]
        self.words = [word for word in self.words if word.kind != kind]
        return found

    def unreadable(self, example: str) -> InputError:
        return fault("language.bad_effect", text=excerpt(self.text), example=example)


def take_filter(leaf: Leaf) -> Filter | None:
    """None if it contradicts itself."""
    found = {field: set(leaf.take(*meanings)) for field, meanings in _FIELDS.items()}
    if any(len(meanings) > 1 for meanings in found.values()):
        return None
    kind, whose, which, status = (next(iter(meanings), "") for meanings in found.values())
    only = Filter(kind, whose, which, "ready" if status == "unexhausted" else status)
    for index, word in enumerate(leaf.words):
        if word.meaning in ("costing", "worth"):
            size = _measure_size(leaf.words[index:])
            measure = Leaf(leaf.words[index : index + size], leaf.text)
            del leaf.words[index : index + size]
            amounts = [number(each.text, least=0) for each in measure.take_kind("number")]
            if len(amounts) != 1:
                return None
            if strictly := measure.take("fewer", "more"):
                amounts[0] += 1 if strictly == ["more"] else -1
                measure.words.append(
                    Word("qualifier", ("or_more" if strictly == ["more"] else "or_less",), "")
                )
            if amounts[0] < 0:
                return None
            least = None if measure.take("or_less", "at_most", "up_to") else amounts[0]
            most = None if least is not None and measure.take("or_more", "at_least") else amounts[0]
            return only._replace(
                measure="cost" if word.meaning == "costing" else "points", least=least, most=most
            )
    return only


def _measure_size(words: list[Word]) -> int:
    """How many words there are in `costing at most 2` or `worth 2 points or less`."""
    size = 1
    for wanted in (
        ("at_most", "at_least", "up_to", "exactly", "fewer", "more"),
        ("than",),
        ("number",),
        ("power", "point"),
        ("or_less", "or_more"),
    ):
        size += any(word.meaning in wanted or word.kind in wanted for word in words[size : size + 1])
    return size


def thing_size(words: list[Word]) -> int:
    """How many of the first words name one thing: a noun, with the qualifiers on both sides of it."""
    size, has_noun = 0, False
    while size < len(words):
        word = words[size]
        if word.meaning in ("costing", "worth"):
            size += _measure_size(words[size:])
        elif word.kind == "qualifier" or (not has_noun and (word.kind == "noun" or word.meaning == "ready")):
            size, has_noun = size + 1, has_noun or word.kind == "noun"
        else:
            break
    return size


def read_thing(words: list[Word], text: str, where: Condition | None = None) -> Thing:
    leaf = Leaf(
        [
            word._replace(kind="qualifier", meanings=("unexhausted",)) if word.meaning == "ready" else word
            for word in words
        ],
        text,
    )
    only, here = take_filter(leaf), bool(leaf.take("here", "there"))
    places = leaf.take("in_play", "discards", "played", "ever")
    nouns = [word.meaning for word in leaf.take_kind("noun")]
    if only is None or leaf.words or len(places) > 1 or len(nouns) + bool(only.type) > 1:
        raise _uncountable(text)
    place, noun = "".join(places), "".join(nouns)
    if place in ("discards", "played") and noun in ("", "card"):
        noun = place
    elif only.type == "spell" and place in ("", "ever"):
        noun, only = "spell played", only._replace(type="")
    elif place not in ("", "in_play") or (place and noun not in ("", "card")):
        raise _uncountable(text)
    elif only.type:
        noun, only = only.type, only._replace(type="")
    elif not noun and only.whose == "opposing":
        noun, only = "opponent", only._replace(whose="")
    elif noun == "card" and not place and not here and only._replace(whose="") == ANY:
        raise fault("language.which_cards", text=excerpt(text))
    only = only._replace(whose="") if only.whose == "own" or (where and noun == "location") else only
    if (noun, only, here) == ("unit", Filter(status="stationed"), False):
        noun, only = "stationed unit", ANY
    some = Some(noun, only, here or noun == "lead", where)
    used = [field for field in ("type", "whose", "which", "status", "measure") if getattr(only, field)]
    used += ["here"] * some.here + ["where"] * (where is not None)
    if noun not in THINGS or not set(used) <= set(THINGS[noun]) or only.which in ("this", "that"):
        raise _uncountable(text)
    return some if used else noun


def _uncountable(text: str) -> InputError:
    persian = is_persian(text)
    things = [NOUNS.taught(noun, persian) for noun in THINGS if noun in NOUNS.spellings and noun != "card"]
    return fault("language.per", text=excerpt(text), words=things)


def read_condition(leaf: Leaf, where: Condition | None) -> Condition:
    def unreadable() -> InputError:
        most, least = (CONDITIONS.taught(kind, leaf.is_persian) for kind in ("most", "at_least"))
        unit, here = (
            NOUNS.spellings["unit"][2 if leaf.is_persian else 1],
            QUALIFIERS.taught("here", leaf.is_persian),
        )
        examples = [
            f"{most} {unit}",
            f"{least} 3 {unit}",
            f"{CONDITIONS.taught('control', leaf.is_persian)} {here}",
        ]
        return fault("language.bad_condition", text=excerpt(leaf.text), examples=examples)

    leaf.take_kind("article")
    if bare := leaf.take(*_BARE_CONDITIONS):
        by_rival = bare == ["control"] and leaf.take("opposing")
        leaf.take("here", "there", "that", "this", "location")
        if len(bare) > 1 or leaf.words or where:
            raise unreadable()
        return Condition("opponent", parts=(Condition("control"),)) if by_rival else Condition(bare[0])
    than = _take_than(leaf)
    words = leaf.words
    measure = next((at for at, word in enumerate(words) if word.meaning in ("costing", "worth")), len(words))
    kept = words[measure : measure + _measure_size(words[measure:])]
    rest = Leaf(words[:measure] + words[measure + len(kept) :], leaf.text)
    kinds = rest.take(
        "most", "fewest", "at_least", "at_most", "exactly", "no", "more", "fewer", "or_more", "or_less"
    )
    amounts = [number(word.text, 0, MOST_AMOUNT - 1) for word in rest.take_kind("number")]
    kind = {"or_more": "at_least", "or_less": "at_most", "": "at_least"}.get("".join(kinds), "".join(kinds))
    takes_amount = kind in ("at_least", "at_most", "exactly")
    if len(kinds) > 1 or len(amounts) > takes_amount or (kinds and takes_amount and not amounts):
        raise unreadable()
    if not rest.words or any(
        word.kind not in ("noun", "qualifier") and word.meaning != "ready" for word in rest.words
    ):
        raise unreadable()
    if (than is not None) != (kind in ("more", "fewer")):
        raise unreadable()
    thing = read_thing(rest.words + kept, leaf.text, where)
    if kind in ("most", "fewest") and thing in ("round", *LOOKING_BACK):
        raise unreadable()
    if kind == "no":
        return Condition("at_most", thing, 0)
    return Condition(kind, thing, amounts[0] if amounts else int(takes_amount), than or None)


def _take_than(leaf: Leaf) -> Thing | None:
    """What a count is compared with. `than you` is the empty text."""
    for index, word in enumerate(leaf.words):
        if word.meanings == ("than", "own"):
            del leaf.words[index]
            return ""
        if word.meaning == "than":
            leaf.words, other = leaf.words[:index], leaf.words[index + 1 :]
            return read_thing(other, leaf.text)
    return None


def negated(condition: Condition) -> Condition:
    """In the simplest form, so that it can be put into words."""
    if condition.kind in ("all", "any"):
        return Condition(
            "any" if condition.kind == "all" else "all", parts=tuple(map(negated, condition.parts))
        )
    if condition.kind == "at_most":
        return condition._replace(kind="at_least", amount=condition.amount + 1)
    if condition.kind == "at_least" and condition.amount:
        return condition._replace(kind="at_most", amount=condition.amount - 1)
    return condition._replace(negated=not condition.negated)
