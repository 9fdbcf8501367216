"""Cuts an ability into clauses, and reads each one's head."""

import re
from functools import lru_cache
from typing import NamedTuple

from ...engine.ability import (
    ALL,
    PLAIN_THINGS,
    SITE_MODIFIERS,
    Ability,
    Body,
    Choice,
    Cost,
    Effect,
    If,
    Lasting,
    Lasts,
    Node,
    Scope,
    Scoring,
    Trigger,
    When,
)
from ...engine.verbs import VERBS
from ...errors import InputError, excerpt, fault
from ...i18n import Phrase
from ..spelling import is_persian, plain
from .amounts import COST_JOINER, MOST_AMOUNT, is_blank, parse_cost
from .leaves import read_effect
from .limits import faults_of
from .notation import effect_notation
from .things import Leaf
from .tree import EFFECTS, MODIFIERS, SCORES, read_body
from .triggers import read_trigger
from .words import BODY, LASTING, ONCE
from .words import CLAUSES as CLAUSE_WORDS

# Which types of card may have each clause.
CLAUSES = {
    "play": ("unit", "structure", "spell"),
    "activate": ("unit", "structure", "leader"),
    "upkeep": ("unit", "structure", "leader", "location"),
    "place": ("location",),
    "react": ("unit", "structure", "spell", "leader"),
    "when": ("unit", "structure", "leader", "location"),
    "always": ("unit", "structure", "leader", "location"),
    "score": ("unit", "structure", "leader", "location"),
    "cost": ("unit", "structure", "spell", "location"),
}
_REPEATABLE = ("when", "always", "score")
_HEAD = re.compile(r"(?P<words>[^()]+?) ?(?:\((?P<cost>[^()]*)\))?")
_BULLETS_AND_QUOTES = " -*•·.\"“”„«»'‘’"


class _Head(NamedTuple):
    kind: str
    trigger: str
    cost: str | None
    once: str


@lru_cache(maxsize=1024)
def parse_ability(text: str, card_type: str | None) -> Ability:
    """With `card_type` None, only the wording is checked."""
    ability, seen = Ability(), set[str]()
    faults: list[Phrase] = []
    for clause in _clause_texts(text):
        try:
            head, body = _split(clause)
            if head.kind in seen and head.kind not in _REPEATABLE:
                faults.append(
                    Phrase("language.clause_twice", clause=CLAUSE_WORDS.taught(head.kind, is_persian(text)))
                )
            seen.add(head.kind)
            faults += _head_faults(head, card_type, is_persian(clause.partition(":")[0]))
            ability = _with_clause(ability, head, body, card_type)
        except InputError as error:
            faults += error.faults
    ability = _in_usual_form(ability, card_type)
    if card_type in ("unit", "structure"):
        ability = ability._replace(extra_costs=tuple(map(_not_with_itself, ability.extra_costs)))
    if max(ability.always) > MOST_AMOUNT:
        faults.append(Phrase("language.out_of_range", text=max(ability.always), least=1, most=MOST_AMOUNT))
    faults += faults_of(ability, card_type, is_persian(text))
    if faults:
        raise InputError(*faults)
    return ability


def clause_kind(text: str) -> str | None:
    """The kind of clause that the text starts like, if any."""
    try:
        head = (
            _head(plain(text[:200]).strip(_BULLETS_AND_QUOTES).partition(":")[0])
            if ":" in plain(text[:200])
            else None
        )
        if head and head.trigger and head.kind != "react":
            read_trigger(head.trigger if head.kind == "when" else "", False, None)
    except InputError:
        return None
    return head.kind if head else None


def last_clause(text: str) -> str | None:
    return next(filter(None, map(clause_kind, reversed(_clause_texts(text)))), None)


def is_part_of_ability(text: str) -> bool:
    """A lone word such as "shuffle" is not taken for one, as it could as well be a note."""
    start = re.split("[;,]", plain(text[:100]))[0].strip(_BULLETS_AND_QUOTES + "()")
    for leaves, lexicon in ((EFFECTS, BODY), (MODIFIERS, LASTING)):
        words = lexicon.words(start)
        kinds = {word.kind for word in words}
        has_amount = "number" in kinds or any(word.meaning == "here" for word in words)
        # A parse that fails looks for a suggestion, which is slow.
        if "unknown" not in kinds and kinds & {"verb", "modifier"} and has_amount:
            try:
                return bool(read_body(start, leaves, None))
            except InputError:
                continue
    return clause_kind(text) is not None


def split_cost(text: str) -> tuple[Cost, Effect | None]:
    """A cost in power and cards, and the one other thing that it may ask, such as a sacrifice."""
    parts, extras = [], []
    for part in COST_JOINER.split(plain(text)):
        words = BODY.words(part)
        verbs = {name for word in words if word.kind == "verb" for name in word.meanings}
        if "discard" in verbs and not any(word.meaning == "this" for word in words):
            verbs = set()
        if any("cost" in VERBS[name].traits for name in verbs) and (
            "pay" not in verbs or words[-1].meaning == "counter"
        ):
            extras.append(_extra_cost(Leaf(words, part.strip())))
        else:
            parts.append(re.sub("^ ?pay ", "", part))
    if len(extras) > 1:
        raise fault("language.one_extra_cost", text=excerpt(text))
    is_changed = extras or "pay " in plain(text)
    return parse_cost("+".join(parts) if is_changed else text), extras[0] if extras else None


def _extra_cost(leaf: Leaf) -> Effect:
    text, effect = leaf.text, read_effect(leaf)
    if not isinstance(effect, Effect) or "cost" not in VERBS[effect.verb].traits:
        raise fault("language.bad_cost", text=excerpt(text))
    only = effect.only
    if (
        effect.per
        or effect.up_to
        or effect.together
        or effect.amount == ALL
        or only.whose not in ("", "own")
        or only.which == "that"
    ):
        raise fault("language.bad_cost", text=excerpt(text))
    if effect.verb == "exhaust":
        if only.which == "this":
            raise fault("language.exhausts_anyway")
        return effect._replace(only=only._replace(whose="own", which="other"))
    return effect


def _clause_texts(text: str) -> list[str]:
    """A semicolon ends a clause. So does a line break or a full stop, if another clause follows."""
    texts: list[str] = []
    for line in [] if is_blank(text) else text.splitlines():
        line = plain(line).lstrip(_BULLETS_AND_QUOTES)
        is_open = texts and (texts[-1].endswith((",", ":")) or texts[-1].count("(") > texts[-1].count(")"))
        runs_on = is_open and ":" not in line.partition(";")[0]
        texts += re.split(r";|\. (?=[^.:;]*:)", f"{texts.pop()} {line}".strip() if runs_on else line)
    return [part for text in texts if (part := text.strip(_BULLETS_AND_QUOTES.replace("-", "")))]


def _split(clause: str) -> tuple[_Head, str]:
    head, colon, body = clause.partition(":")
    if not colon or not _HEAD.fullmatch(head.strip()) or not body.strip(_BULLETS_AND_QUOTES + ","):
        raise fault("language.bad_clause", text=excerpt(clause))
    if ":" in body:
        raise fault("language.two_colons", text=excerpt(clause))
    return _head(head), body


def _head(text: str) -> _Head:
    once = ""
    for meaning, spellings in ONCE.spellings.items():
        text, found = re.subn(
            rf"(?:[,+] ?)?(?:{'|'.join(map(plain, spellings)).replace(' ', ' ?')})(?: ?[,+])?", "", text
        )
        once = meaning if found else once
    match = _HEAD.fullmatch(text.replace("()", "").strip() if once else text.strip())
    if not match:
        raise fault("language.bad_clause", text=excerpt(text))
    words = match["words"].split()
    for size in range(min(len(words), 8), 0, -1):
        kind = CLAUSE_WORDS.get(" ".join(words[:size]))
        if kind and (size == len(words) or kind in ("react", "when") or words[size] in ("to", "به")):
            trigger = re.sub("^(?:to|به) ", "", " ".join(words[size:]))
            return _Head(kind, trigger.strip(_BULLETS_AND_QUOTES), match["cost"], once)
    word = re.split(" (?:to|به) ", match["words"])[0]
    word = word if CLAUSE_WORDS.nearest(word) or not words else words[0]
    raise fault("language.unknown_word", word=excerpt(word), hint=CLAUSE_WORDS.hint(word))


def _head_faults(head: _Head, card_type: str | None, persian: bool) -> list[Phrase]:
    clause, faults = CLAUSE_WORDS.taught(head.kind, persian), []
    if card_type is not None and card_type not in CLAUSES[head.kind]:
        this, types = Phrase(f"type.{card_type}"), [Phrase(f"type.{name}") for name in CLAUSES[head.kind]]
        faults.append(Phrase("language.clause_not_for_type", clause=clause, type=this, types=types))
    if bool(head.trigger) != (head.kind in ("react", "when")):
        faults.append(Phrase("language.trigger"))
    if head.cost is not None and head.kind not in ("activate", "react"):
        faults.append(Phrase("language.clause_has_no_cost", clause=clause))
    if head.once and (head.kind, head.once) not in (
        ("activate", "game"),
        ("activate", "turn"),
        ("when", "turn"),
    ):
        faults.append(Phrase("language.once"))
    return faults


def _with_clause(ability: Ability, head: _Head, text: str, card_type: str | None) -> Ability:
    kind = head.kind
    if kind == "cost":
        return with_extra_cost(ability, "play", _extra_cost(Leaf(BODY.words(text), text.strip())))
    body = read_body(text, {"always": MODIFIERS, "score": SCORES}.get(kind, EFFECTS), card_type)
    body = _placed(body, card_type, kind == "always")
    has_trigger = head.trigger and kind in ("react", "when")
    trigger = read_trigger(head.trigger, kind == "react", card_type) if has_trigger else None
    if kind in ("activate", "react"):
        cost, extra = split_cost(head.cost or "")
        ability = with_extra_cost(ability, kind, extra)
        if kind == "react":
            return ability._replace(react=body, react_to=trigger, react_cost=cost)
        return ability._replace(activate=body, activate_cost=cost, once_a_game=head.once == "game")
    if kind == "when":
        whens = [When(trigger, body, bool(head.once))] if isinstance(trigger, Trigger) else []
        return ability._replace(whens=(*ability.whens, *whens))
    field = {"always": "modifiers", "score": "scores"}.get(kind, kind)
    return ability._replace(**{field: (*getattr(ability, field), *body)})  # type: ignore[arg-type]


def with_extra_cost(ability: Ability, clause: str, cost: Effect | None) -> Ability:
    if cost is None or ability.extra_cost(clause) == cost:
        return ability
    if ability.extra_cost(clause):
        raise fault("language.one_extra_cost", text=excerpt(effect_notation(cost, False)))
    return ability._replace(
        extra_costs=tuple(sorted([*ability.extra_costs, (clause, cost)], key=lambda pair: pair[0]))
    )


def _placed(body: Body, card_type: str | None, is_lasting: bool, is_boon: bool = False) -> Body:
    """Gives `here` to the modifiers that can only mean it."""

    def placed(node: Node) -> Node:
        if isinstance(node, Effect):
            is_a_locations = (
                card_type == "location"
                and not is_boon
                and node.verb in SITE_MODIFIERS
                and "room" not in node.verb
            )
            counts_here = node.verb == "counts_as" and (is_boon or card_type not in ("structure", "leader"))
            return node._replace(here=True) if is_lasting and (is_a_locations or counts_here) else node
        if isinstance(node, If):
            return node._replace(
                then=tuple(map(placed, node.then)), otherwise=tuple(map(placed, node.otherwise))
            )
        if isinstance(node, Choice):
            return node._replace(options=tuple(tuple(map(placed, option)) for option in node.options))
        if isinstance(node, Lasts):
            return node._replace(body=_placed(node.body, card_type, True, True))
        return node._replace(body=tuple(map(placed, node.body))) if isinstance(node, Scope) else node

    return tuple(map(placed, body))


def _in_usual_form(ability: Ability, card_type: str | None) -> Ability:
    """Moves the plain modifiers into `always`, and the first plain way to score into `score`."""
    always, modifiers, scores = ability.always._asdict(), [], list(ability.scores)
    for node in ability.modifiers:
        field, amount = _plain_modifier(node) if card_type != "location" else ("", 0)
        if amount > 0:
            always[field] = 1 if field == "guard" else always[field] + amount
        else:
            modifiers.append(node)
    score = None
    for node in scores:
        if (
            isinstance(node, Effect)
            and node.per in PLAIN_THINGS
            and node == Effect("points", abs(node.amount), per=node.per)
        ):
            scores.remove(node)
            score = Scoring(node.amount, str(node.per))
            break
    return ability._replace(
        always=Lasting(**always), modifiers=tuple(modifiers), score=score, scores=tuple(scores)
    )


def _not_with_itself(paid: tuple[str, Effect]) -> tuple[str, Effect]:
    clause, cost = paid
    is_of_cards = clause == "play" and VERBS[cost.verb].target == "in_play" and not cost.only.which
    return clause, cost._replace(only=cost.only._replace(which="other")) if is_of_cards else cost


def _plain_modifier(node: Node) -> tuple[str, int]:
    if not isinstance(node, Effect) or node != Effect(node.verb, node.amount, node.verb == "guard"):
        return "", 0
    is_discount = node.verb in ("unit", "structure", "spell", "location")
    is_plain = is_discount or node.verb in ("hand_limit", "draw", "guard")
    return node.verb, (-node.amount if is_discount else node.amount) * is_plain
