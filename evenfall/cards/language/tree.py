"""Reads what follows a clause's colon into a tree, by `grammar.lark`."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from itertools import accumulate
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from ...engine.ability import LOCATION_SCOPES, Body, Choice, Condition, Effect, If, Lasts, Node, Scope
from ...engine.verbs import VERBS
from ...errors import InputError, excerpt, fault
from ...i18n import Phrase
from ..spelling import is_persian
from .leaves import MOST_OPTIONS, check_words, read_effect, read_modifier, read_score
from .notation import body_notation
from .things import Leaf, negated, read_condition
from .words import BODY, CONDITIONS, LASTING, Word

if TYPE_CHECKING:
    from lark import Lark

MOST_DEPTH, MOST_LOOPS = 6, 3
EFFECTS, MODIFIERS, SCORES = "effects", "modifiers", "scores"

_TOKENS = {
    ",": "_THEN", "then": "_THEN", "and": "_THEN", "or": "_OR", "if": "IF", "unless": "IF", "else": "_ELSE",
    "may": "MAY", "where": "_WHERE", "not": "NOT", "someone": "SOMEONE", "(": "_OPEN", ")": "_CLOSE",
}  # fmt: skip
_BEFORE_A_CONDITION = ("IF", "_WHERE", "_BOTH", "_EITHER", "NOT", "SOMEONE")
_GAIN, _DRAW, _MOST = Effect("gain", 2), Effect("draw", 1), Condition("most", "unit")
# What to show when a joint is misplaced.
_EXAMPLES: dict[str, Node] = {
    "_OR": Choice(((_GAIN,), (_DRAW,))),
    "IF": If(_MOST, (_GAIN,), (_DRAW,)),
    "_ELSE": If(_MOST, (_GAIN,), (_DRAW,)),
    "NOT": If(negated(Condition("control")), (_GAIN,)),
    "SOMEONE": If(Condition("opponent", parts=(_MOST,)), (_GAIN,)),
    "_WHERE": Scope("each_opponent", (_DRAW,), _MOST),
    "SCOPE": Scope("each_opponent", (_DRAW,)),
}
_ANY_EXAMPLE = Choice(((Effect("discard", 1), _GAIN),), optional=True)

_Read = TypeVar("_Read")
_StandIn = TypeVar("_StandIn")
Run = tuple[str, list[Word]]  # a token's type, and its words


class _Rule(NamedTuple):
    """A node of the parser's tree. A token among its children is an index into the runs."""

    data: str
    children: list[Any]


def read_body(text: str, leaves: str, card_type: str | None) -> Body:
    """`leaves` is what the tree ends in. Raises the faults of every leaf together."""
    runs = _runs(list(_with_or_apart(BODY.words(text))))
    builder = _Builder(runs, card_type)
    if all(kind in ("LEAF", "_THEN") for kind, _ in runs):
        # A plain list needs no parser, and most sheets can do without loading it.
        body = tuple(
            node
            for index in range(0, len(runs), 2)
            for node in builder.item(_Rule("leaf", [index, None]), leaves)
        )
    else:
        body = builder.body(_parse(runs, text), leaves)
    if builder.faults:
        raise InputError(*builder.faults)
    return body


def _with_or_apart(words: list[Word]) -> Iterator[Word]:
    """In `most units or more power than you`, "or more" is two words."""
    for index, word in enumerate(words):
        starts_anew = (
            index
            and words[index - 1].kind != "number"
            and any(each.kind in ("noun", "qualifier") for each in words[index + 1 : index + 2])
        )
        if word.meaning in ("or_more", "or_less") and starts_anew:
            yield from (BODY.words(piece)[0] for piece in word.text.split())
        else:
            yield word


def _runs(words: list[Word]) -> list[Run]:
    runs: list[Run] = []
    for word in words:
        kind = (
            "SCOPE"
            if word.kind == "scope"
            else _TOKENS.get(word.meaning, "LEAF")
            if word.kind in ("joint", "sign")
            else "LEAF"
        )
        last = runs[-1][0] if runs else "_OPEN"
        if kind == "LEAF" == last:
            runs[-1][1].append(word)
            # A Persian condition ends in its verb, and needs no comma after it.
            if (
                word.text in ("دارید", "دارد")
                and len(runs) > 1
                and runs[-2][0] == "IF"
                and (len(runs) == 2 or runs[-3][0] in ("_THEN", "_OPEN", "_ELSE"))
            ):
                runs.append(("_THEN", [word._replace(text=",")]))
        elif word.kind == "filler":
            continue
        elif kind in ("_ELSE", "_OR", "_CLOSE") and last == "_THEN":
            runs[-1] = (kind, [word])
        elif kind != "_THEN" or last not in ("_THEN", "_OPEN", "_ELSE"):
            runs.append((kind, [word]))
    if runs and runs[-1][0] == "_THEN":
        runs.pop()
    return _with_conditions(runs)


def _with_conditions(runs: list[Run]) -> list[Run]:
    """Tells a condition's words from an effect's, and so what each `and` and `or` joins."""
    marked: list[Run] = []
    for index, (kind, words) in enumerate(runs):
        before = next((each for each, _ in reversed(marked) if each not in ("_OPEN", "_CLOSE")), "")
        follows = next((each for each, _ in reversed(marked) if each != "_OPEN"), "") in _BEFORE_A_CONDITION
        if kind == "LEAF" and follows:
            kind = "PHRASE"
        elif kind == "SCOPE" and follows and words[0].meaning == "an_opponent":
            kind = "SOMEONE"
        elif (
            words[0].meaning in ("and", "or")
            and before == "PHRASE"
            and _starts_a_condition(runs[index + 1 :])
        ):
            kind = "_BOTH" if words[0].meaning == "and" else "_EITHER"
        marked.append((kind, words))
    return marked


def _starts_a_condition(runs: list[Run]) -> bool:
    kind, words = next((run for run in runs if run[0] != "_OPEN"), ("", []))
    is_effect = any(
        word.meaning == "per" or (word.kind == "verb" and word.meaning != "ready") for word in words
    )
    return kind in ("NOT", "SOMEONE") or (not is_effect and any(word.kind == "condition" for word in words))


@cache
def _parser() -> "Lark":
    from lark import Lark, Token
    from lark.lexer import Lexer

    class Runs(Lexer):
        def __init__(self, _: object) -> None:
            pass

        def lex(self, runs: list[Run]) -> Iterator[Token]:  # type: ignore[override]
            return (Token(kind, index) for index, (kind, _) in enumerate(runs))

    grammar = Path(__file__).with_name("grammar.lark").read_text("utf-8")
    return Lark(
        grammar,
        parser="lalr",
        lexer=Runs,
        start="body",
        tree_class=_Rule,
    )


def _parse(runs: list[Run], text: str) -> Any:
    from lark import UnexpectedToken

    kinds = [kind for kind, _ in runs]
    if kinds.count("_OPEN") != kinds.count("_CLOSE"):
        key = "language.unclosed" if kinds.count("_OPEN") > kinds.count("_CLOSE") else "language.unopened"
        raise fault(key, text=excerpt(text.strip()))
    if max(accumulate((kind == "_OPEN") - (kind == "_CLOSE") for kind in kinds)) > 2 * MOST_DEPTH:
        raise fault("language.too_deep", most=MOST_DEPTH)
    try:
        return _parser().parse(runs)
    except UnexpectedToken as error:
        at = len(runs) if error.token.type == "$END" else int(error.token.value)
        for kind, words in runs:
            if kind in ("LEAF", "PHRASE") and not any(word.kind == "sign" for word in words):
                check_words(Leaf(words, _text(words)), BODY, BODY.all)
        nearest = next((kind for kind in reversed(kinds[: at + 1]) if kind in _EXAMPLES), "")
        example = body_notation((_EXAMPLES.get(nearest, _ANY_EXAMPLE),), is_persian(text))
        before = _text([word for _, words in runs[max(0, at - 3) : at] for word in words]).lstrip(", ")
        key = (
            "language.cut_short"
            if at == len(runs)
            else "language.misplaced"
            if at
            else "language.misplaced_first"
        )
        raise fault(
            key, word=excerpt(_text(runs[min(at, len(runs) - 1)][1])), before=excerpt(before), example=example
        ) from None


def _text(words: list[Word]) -> str:
    return re.sub(r" (?=[,)])|(?<=\() ", "", " ".join(word.text for word in words))


class _Builder:
    """Turns the parser's tree into an ability's."""

    def __init__(self, runs: list[Run], card_type: str | None) -> None:
        self.faults: list[Phrase] = []
        self._runs, self._card_type = runs, card_type
        self._around: list[str] = []  # the rules and scopes that the node being built is in
        self._places: set[str] = set()  # `here` and `there`, if the item has said them outside a scope

    def body(self, tree: _Rule, leaves: str) -> Body:
        items = tree.children if tree.data == "body" else [tree]
        return tuple(node for item in items for node in self.item(item, leaves))

    def item(self, tree: _Rule, leaves: str) -> Body:
        outer, self._places = self._places, set()
        body = self.body(tree, leaves) if tree.data == "body" else (self._node(tree, leaves),)
        places, self._places = self._places, outer
        if places == {"here", "there"}:
            self.faults.append(Phrase("language.here_and_there"))
        return (Scope("that_location", body),) if "there" in places else body

    def _inside(self, tree: _Rule | None, leaves: str, around: str) -> Body:
        self._around.append(around)
        if len(self._around) > MOST_DEPTH:
            raise fault("language.too_deep", most=MOST_DEPTH)
        if sum(each.startswith("each_") for each in self._around) > MOST_LOOPS:
            raise fault("language.too_many_loops", most=MOST_LOOPS)
        body = () if tree is None else self.body(tree, leaves)
        self._around.pop()
        return body

    def _node(self, tree: _Rule, leaves: str) -> Node:
        rule, parts = tree
        if rule == "leaf":
            return self._leaf(parts[0], parts[1], leaves)
        if rule in ("if_after", "if_before"):
            then, word, condition, otherwise = (
                parts if rule == "if_after" else (parts[2], *parts[:2], parts[3])
            )
            test = self._condition(condition)
            test = negated(test) if self._meaning(word) == "unless" else test
            return If(test, self._inside(then, leaves, "if"), self._inside(otherwise, leaves, "if"))
        if rule in ("scope_before", "scope_after"):
            word, where, inside = parts if rule == "scope_before" else (*parts[1:], parts[0])
            return self._scope(self._meaning(word), where, inside, leaves, rule == "scope_after")
        if leaves != EFFECTS:
            raise fault("language.no_choice_here")
        options = parts[1:] if rule == "may" else parts
        if len(options) > MOST_OPTIONS:
            raise fault("language.too_many_options", most=MOST_OPTIONS)
        return Choice(tuple(self._inside(option, leaves, rule) for option in options), rule == "may")

    def _scope(self, kind: str, where: Any, inside: Any, leaves: str, is_after: bool) -> Node:
        if leaves != EFFECTS and kind not in (
            "each_opponent",
            "each_player",
            *["each_location"] * (leaves == SCORES),
        ):
            raise fault("language.no_choice_here")
        if kind in ("this_turn", "next_turn"):
            if where is not None:
                raise fault("language.stray_where", text=_text(self._runs[0][1]))
            return Lasts(kind, self._inside(inside, MODIFIERS, kind))
        self._around.append(kind)
        condition = None if where is None else self._condition(where)
        self._around.pop()
        body = self._inside(inside, leaves, kind)
        # `place 1 at each location`
        effect, is_placed = body[0], is_after and kind in LOCATION_SCOPES and leaves == EFFECTS
        if is_placed and isinstance(effect, Effect) and "here" in VERBS[effect.verb].takes:
            is_from = self._runs[int(inside.children[0]) + 1][1][0].text.startswith(("from", "از"))
            body = (effect._replace(here=True, away=is_from and "away" in VERBS[effect.verb].takes),)
        return Scope(kind, body, condition)

    def _leaf(self, token: Any, where: Any, leaves: str) -> Node:
        leaf, condition = self._words(token), self._where(where)
        if leaves == MODIFIERS:
            modifier = Leaf(LASTING.words(leaf.text), leaf.text)
            lasting_type = None if {"this_turn", "next_turn"} & set(self._around) else self._card_type
            return self._attempt(lambda: read_modifier(modifier, condition, lasting_type), Effect("draw", 1))
        if leaves == SCORES:
            return self._attempt(lambda: read_score(leaf, condition, bool(self._around)), _GAIN)
        return self._attempt(lambda: read_effect(leaf, condition), _GAIN)

    def _where(self, tree: _Rule | None) -> Condition | None:
        self._around.append("each_location")
        condition = None if tree is None else self._condition(tree)
        self._around.pop()
        return condition

    def _condition(self, tree: _Rule, depth: int = 0) -> Condition:
        rule, parts = tree
        if depth + len(self._around) > MOST_DEPTH + MOST_LOOPS:
            raise fault("language.too_deep", most=MOST_DEPTH)
        if rule == "phrase":
            if parts[1] is not None and "each_location" in self._around[-1:]:
                raise fault("language.too_many_loops", most=MOST_LOOPS)
            leaf, where = self._words(parts[0]), self._where(parts[1])
            return self._attempt(lambda: _checked_condition(leaf, where), _MOST)
        if rule in ("all", "any"):
            return Condition(rule, parts=tuple(self._condition(part, depth + 1) for part in parts))
        inner = self._condition(parts[1], depth + 1 + MOST_LOOPS * (rule == "someone"))
        return negated(inner) if rule == "negated" else Condition("opponent", parts=(inner,))

    def _meaning(self, token: Any) -> str:
        return self._runs[int(token)][1][0].meaning

    def _words(self, token: Any) -> Leaf:
        words = self._runs[int(token)][1]
        if not set(self._around) & set(LOCATION_SCOPES):
            self._places |= {word.meaning for word in words if word.meaning in ("here", "there")}
        return Leaf(words, _text(words))

    def _attempt(self, read: Callable[[], _Read], stand_in: _StandIn) -> _Read | _StandIn:
        """So that one fault does not hide the next."""
        try:
            return read()
        except InputError as error:
            self.faults += error.faults
            return stand_in


def _checked_condition(leaf: Leaf, where: Condition | None) -> Condition:
    check_words(leaf, BODY, CONDITIONS)
    return read_condition(leaf, where)
