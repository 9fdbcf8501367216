"""Compiles an ability's tree into steps, once, so that play parses nothing."""

from itertools import pairwise
from typing import TYPE_CHECKING, Final

from .ability import ALL, ANY, LOCATION_SCOPES, Body, Choice, Effect, If, Lasts, Node, Scope, is_plain

if TYPE_CHECKING:
    from .cards import Card

_NO_EFFECT: Final = Effect("", 1)


class Step:
    """One part of a move that is still to resolve. `op` names its record in `verbs.STEPS`.

    `data` is the node of a step with `bodies`. `is_scoped` says that `here` is a chosen location.
    """

    __slots__ = (
        "amount", "bodies", "buys", "data", "effect", "is_forced", "is_plain", "is_scoped", "op", "per",
        "source",
    )  # fmt: skip

    def __init__(self, op: str, amount: int, source: "Card | None", effect: Effect = _NO_EFFECT) -> None:
        self.op, self.amount, self.source, self.effect = op, amount, source, effect
        self.per: object = effect.per
        self.is_forced = amount == ALL or effect.only.which in ("this", "that")
        self.is_plain = True
        self.is_scoped = False
        self.buys = 0  # the steps after it in its list, up to a condition, which a failed `pay` skips
        self.data: object = None
        self.bodies: tuple[tuple[Step, ...], ...] = ()

    def followed_by(self, op: str, amount: int) -> "Step":
        """A step that carries this one on."""
        effect = self.effect._replace(per=None)
        step = Step(
            op, amount, self.source, effect if op == self.op else effect._replace(only=ANY, up_to=False)
        )
        step.is_plain, step.is_scoped = False, self.is_scoped
        return step

    def __getnewargs__(self) -> tuple[str, int, None]:
        """A compiled class is unpickled through its constructor."""
        return self.op, self.amount, None

    def __repr__(self) -> str:
        return f"<Step {self.op} {self.amount} of {self.source}>"


def steps_of(body: Body, source: "Card") -> tuple[Step, ...]:
    """In reverse order, ready to go on the state's stack."""
    return _steps(body, source, is_plain(body), False)


def _steps(body: Body, source: "Card", plain: bool, scoped: bool) -> tuple[Step, ...]:
    steps = [_step(node, source, plain, scoped) for node in reversed(body)]
    for later, step in pairwise(steps):
        step.buys = 0 if later.op == "if" else later.buys + 1
    return tuple(steps)


def _step(node: Node, source: "Card", plain: bool, scoped: bool) -> Step:
    bodies: tuple[Body, ...] = ()
    moves_here = False
    if isinstance(node, Effect):
        step = Step(f"{node.verb}_here" if node.here else node.verb, node.amount, source, node)
    elif isinstance(node, Choice):
        step, bodies = Step("choose", 1, source, _NO_EFFECT._replace(up_to=node.optional)), node.options
    elif isinstance(node, If):
        step, bodies = Step("if", 1, source), (node.then, node.otherwise)
    elif isinstance(node, Scope):
        step, bodies, moves_here = Step(node.kind, 1, source), (node.body,), node.kind in LOCATION_SCOPES
    else:
        assert isinstance(node, Lasts)
        step = Step("lasts", 1, source)
    step.data, step.is_plain, step.is_scoped = node, plain, scoped
    step.bodies = tuple([_steps(body, source, plain, scoped or moves_here) for body in bodies])
    return step
