"""Cards, things, conditions and triggers in words."""

from functools import reduce

from ..engine.ability import ANY, Condition, Filter, Some, Thing, Trigger
from ..engine.events import TRIGGERS
from ..i18n import Phrase
from .voice import YOU, Voice

_CARDS = ("unit", "structure", "card")


def joined(key: str, parts: list[Phrase]) -> Phrase:
    return reduce(lambda first, second: Phrase(key, first=first, second=second), parts)


def cards_phrase(
    only: Filter, whose: str, here: bool, voice: Voice, amount: Phrase | None, n: int | None, noun: str = ""
) -> Phrase:
    """`n` None is all of them. `whose` may be `implied`: the player's own, which only Persian says."""
    if only.which in ("this", "that"):
        return Phrase(f"cards.{only.which}", noun=Phrase(f"noun.{only.type or 'card'}", n=1))
    is_plural, noun = n is None or (whose == "own" and amount is not None), noun or only.type or "card"
    bound = "exactly" if only.least == only.most else "or_less" if only.least is None else "or_more"

    def slot(name: str, is_there: object) -> Phrase | None:
        return (
            voice.says(f"cards.{name}", n=only.most if only.least is None else only.least)
            if is_there
            else None
        )

    return Phrase(
        "cards.phrase",
        amount=amount and Phrase("cards.amount", amount=amount),
        noun=Phrase(f"noun.{noun}_all") if n is None else Phrase(f"noun.{noun}", n=2 if is_plural else n),
        link=slot("link", n is None and whose),
        own=slot(whose, whose in ("own", "owned", "implied")),
        opposing=slot("opposing", whose == "opposing"),
        any=slot("any", whose == "any"),
        others=slot("others", only.which),
        stationed=slot("stationed", only.status == "stationed"),
        status=slot(only.status, only.status in ("ready", "exhausted")),
        measure=slot(f"{only.measure}_{bound}", only.measure),
        where=slot("here", here),
    )


def thing_phrase(thing: Thing, voice: Voice = YOU, n: int = 1) -> Phrase:
    """What follows "for each", or with another `n` a number."""
    noun, only, here, where = Some(thing) if isinstance(thing, str) else thing
    if where is not None:
        return Phrase(f"thing.{noun}_where", n=n, where=where_phrase(where, noun == "location", voice))
    if noun in ("played", "discards"):
        return voice.says(f"thing.{noun}", cards=cards_phrase(only, "", False, voice, None, n))
    if noun in _CARDS and (only != ANY or here):
        cards = cards_phrase(only, only.whose or "implied", here and bool(only.whose), voice, None, n, noun)
        return voice.says(
            f"thing.cards{'_of_others' if only.whose else '_here' if here else ''}", cards=cards
        )
    if only.whose and noun != "token":
        return Phrase(f"thing.of_{only.whose}", things=Phrase(f"things.{noun}", n=n))
    return voice.says("_".join(filter(None, [f"thing.{noun}", only.whose, "here" * here])), n=n)


def where_phrase(condition: Condition, is_location: bool, voice: Voice) -> Phrase:
    """What follows "a location" or "an opponent"."""
    if not is_location:
        is_about_them = _has_subject(condition)
        inner = voice._replace(person="one" if is_about_them else "they")
        return Phrase(
            "where.who" if is_about_them else "where.for_whom", condition=condition_phrase(condition, inner)
        )
    if condition.kind == "control" or condition == Condition("opponent", parts=(Condition("control"),)):
        return voice.says(f"where.{condition.kind}{'_not' * condition.negated}")
    return Phrase("where.location", condition=condition_phrase(condition, voice._replace(place="where")))


def _has_subject(condition: Condition) -> bool:
    if condition.kind in ("all", "any"):
        return all(map(_has_subject, condition.parts))
    thing = condition.thing
    return condition.kind in ("control", "everywhere", "did") if thing is None else _is_had(thing)


def _is_had(thing: Thing) -> bool:
    """Whether a player has it, as opposed to there being so many."""
    noun, only, _, where = Some(thing) if isinstance(thing, str) else thing
    is_public = noun in ("counter", "discards", "opponent", "round", "done", "its cost", "its points")
    return not (is_public or only.whose or where)


def condition_phrase(condition: Condition, voice: Voice) -> Phrase:
    kind, thing, negated = condition.kind, condition.thing, "_not" * condition.negated
    if kind in ("all", "any"):
        parts = [condition_phrase(part, voice) for part in condition.parts]
        return joined(
            f"condition.{kind}",
            [
                bracketed(text) if part.kind in ("all", "any") else text
                for part, text in zip(condition.parts, parts, strict=True)
            ],
        )
    if kind == "opponent":
        return Phrase(f"condition.opponent{negated}", who=where_phrase(condition.parts[0], False, voice))
    if thing is None:
        key = "was_done" if kind == "did" and voice.follows_others else kind
        return voice.says(f"condition.{key}{negated}")
    n = condition.amount if kind in ("at_least", "at_most", "exactly") else 2
    is_none = (kind, n) == ("at_most", 0)
    size = "none" if is_none else kind + negated
    than = None if condition.than is None else _had(condition.than, voice, 2)
    if kind in ("most", "fewest", "more", "fewer") and than is None:
        rivals = "than.most" if voice.person == "you" else "than.others"
        than = Phrase(rivals + negated if kind in ("most", "fewest") else "than.more")
    if thing == "power" and kind in ("fewest", "fewer"):
        size = f"less{negated}"
    values = {
        "amount": Phrase(f"amount.{size}", n=n),
        "than": than and Phrase("than.phrase", than=than),
        "no": Phrase("condition.no") if is_none or (than and negated) else None,
    }
    noun, n = thing if isinstance(thing, str) else thing.noun, 2 if is_none else n
    if thing == "counter" and kind in ("most", "fewest"):
        return voice.says("has.things", things=voice.says("things.counters"), n=n, **values)
    if not _is_had(thing):
        if noun in ("round", "its cost", "its points", "done", "counter"):
            return voice.says(f"has.{noun}", n=n, **values)
        return voice.says("has.there_are", things=thing_phrase(thing, voice, n), n=n, **values)
    key = noun if noun in ("location", "foothold", "spell played", "played") else "things"
    return voice.says(f"has.{key}", things=_had(thing, voice, n), n=n, **values)


def _had(thing: Thing, voice: Voice, n: int) -> Phrase:
    """As it stands after "you have at least 2"."""
    noun, only, here, _ = Some(thing) if isinstance(thing, str) else thing
    if not _is_had(thing):
        return thing_phrase(thing, voice, n)
    if noun in (*_CARDS, "played"):
        cards = cards_phrase(only, "", here, voice, None, n, "" if noun == "played" else noun)
        return cards if here or noun == "played" else Phrase("things.in_play", cards=cards)
    return voice.says(f"things.{noun}{'_here' * here}", n=n)


def bracketed(text: Phrase) -> Phrase:
    return Phrase("clause.bracketed", text=text)


def trigger_phrase(trigger: Trigger) -> Phrase:
    kind, who, only, here = trigger
    voice = Voice("you" if who == "you" else "one")
    cards = cards_phrase(only, only.whose, False, voice, None, 1)
    if only == Filter(only.type):
        cards = Phrase(f"noun.{only.type or 'card'}_any")
    elif only.which != "this":
        is_vowel = only.whose == "opposing" or (only.which and only.whose != "own")
        one_of = cards_phrase(only, "own", False, YOU, Phrase("amount.one"), 1)
        cards = one_of if only.whose == "own" else Phrase("cards.an" if is_vowel else "cards.a", cards=cards)
    is_this = kind in ("open", "close", "gain_control", "lose_control")
    location = Phrase("voice.here.place" if here else "trigger.a_location") if is_this else None
    where = voice.says("cards.here") if here else None
    key = "lose_your_token" if (kind, who) == ("lose_token", "you") else kind
    return voice.says(
        f"trigger.{key}",
        who=Phrase(f"trigger.who.{who}") if TRIGGERS[kind][1] else None,
        cards=cards,
        location=location,
        where=where,
    )
