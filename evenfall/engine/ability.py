"""What a card does, as a small tree. `evenfall.cards` makes these from a sheet's text."""

from collections.abc import Iterable, Iterator
from operator import add
from typing import NamedTuple, TypeAlias

TYPES = ("unit", "structure", "spell", "location", "leader")
ALL = 1_000_000  # as an amount

# A *plain* clause is a list of these verbs and things. The engine and the bots have quick paths for it.
PLAIN_VERBS = ("gain", "draw", "discard", "place", "remove", "move", "recall", "ready")
PLAIN_THINGS = ("unit", "structure", "location", "foothold", "pair", "stationed unit")

# Modifiers that hold at one location or another, those that end up in a `Lasting`, and those that close.
SITE_MODIFIERS = ("location", "guard", "lock", "block", "counts_as", "ties", "room", "room_each")
PRICE_MODIFIERS = ("unit", "structure", "spell", "card", "location", "activation", "hand_limit", "draw")
CLOCKS = ("closes_pile", "closes_turns", "closes_rounds", "closes")
LOCATION_SCOPES = ("a_location", "another_location", "each_location", "that_location")


class Cost(NamedTuple):
    power: int = 0
    cards: int = 0


FREE = Cost()


class Filter(NamedTuple):
    """Which cards, or whose tokens. An empty field allows any, but an empty `whose` is the usual one."""

    type: str = ""
    whose: str = ""  # own, opposing or any
    which: str = ""  # this, other or that
    status: str = ""  # ready, exhausted or stationed
    measure: str = ""  # cost or points, which must be from `least` to `most`
    least: int | None = None
    most: int | None = None


ANY = Filter()


class Some(NamedTuple):
    """A thing to count that is narrower than its noun, such as `opposing unit here`."""

    noun: str
    only: Filter = ANY
    here: bool = False
    where: "Condition | None" = None


Thing: TypeAlias = str | Some


class Condition(NamedTuple):
    """`parts` are for the kinds that combine others: `all`, `any` and `opponent`."""

    kind: str
    thing: Thing | None = None
    amount: int = 0
    than: Thing | None = None
    parts: "tuple[Condition, ...]" = ()
    negated: bool = False


class Effect(NamedTuple):
    """A leaf: a verb, or in a lasting clause a modifier. It has `amount` for each `every` of `per`."""

    verb: str
    amount: int
    here: bool = False
    per: Thing | None = None
    only: Filter = ANY
    up_to: bool = False
    together: bool = False  # every pick is the same as the first
    away: bool = False  # from here, not to here
    every: int = 1
    most: int | None = None


class Choice(NamedTuple):
    options: "tuple[Body, ...]"
    optional: bool = False


class If(NamedTuple):
    condition: Condition
    then: "Body"
    otherwise: "Body" = ()


class Scope(NamedTuple):
    """Its body is carried out by other players, or with another location as `here`."""

    kind: str
    body: "Body"
    where: Condition | None = None


class Lasts(NamedTuple):
    """Modifiers that hold for `this_turn`, or until the `next_turn`."""

    until: str
    body: "Body"


class Prize(NamedTuple):
    place: int
    points: int


Node: TypeAlias = Effect | Choice | If | Scope | Lasts | Prize
Body: TypeAlias = tuple[Node, ...]


class Trigger(NamedTuple):
    """`kind` is a key of `events.TRIGGERS`."""

    kind: str
    who: str = "you"  # or opponent, or anyone
    only: Filter = ANY
    here: bool = False


PLAIN_TRIGGERS = {
    "spell": Trigger("play", "opponent", Filter("spell")),
    "place": Trigger("place", "opponent"),
    "remove": Trigger("lose_token"),
}


class When(NamedTuple):
    trigger: Trigger
    body: Body
    once_a_turn: bool = False


class Lasting(NamedTuple):
    """Modifiers that hold whatever the table is like. The first four and the last are discounts."""

    unit: int = 0
    structure: int = 0
    spell: int = 0
    location: int = 0
    hand_limit: int = 0
    draw: int = 0
    guard: int = 0
    activation: int = 0

    def plus(self, other: "Lasting") -> "Lasting":
        return tuple.__new__(Lasting, map(add, self, other))


NOTHING_LASTING = Lasting()


class Scoring(NamedTuple):
    points: int
    per: str


class Ability(NamedTuple):
    """`always` and `score` hold the plain part of their clauses, and `modifiers` and `scores` the rest."""

    play: Body = ()
    activate: Body = ()
    activate_cost: Cost = FREE
    upkeep: Body = ()
    place: Body = ()
    react: Body = ()
    react_to: str | Trigger | None = None
    react_cost: Cost = FREE
    always: Lasting = NOTHING_LASTING
    score: Scoring | None = None
    modifiers: Body = ()
    scores: Body = ()
    whens: tuple[When, ...] = ()
    extra_costs: tuple[tuple[str, Effect], ...] = ()  # each with its clause
    once_a_game: bool = False

    @property
    def bodies(self) -> tuple[Body, ...]:
        """All that can go on the stack."""
        timed = (self.play, self.activate, self.upkeep, self.place, self.react)
        return (*timed, *(when.body for when in self.whens), tuple(cost for _, cost in self.extra_costs))

    @property
    def effects(self) -> tuple[Effect, ...]:
        return tuple(effect for body in self.bodies for effect in effects_in(body))

    @property
    def lasting(self) -> Body:
        """`always` and `modifiers` together. A discount is a negative amount here."""
        plain = self.always._asdict().items()
        signs = dict.fromkeys(("hand_limit", "draw", "guard"), 1)
        return (
            *(Effect(name, n * signs.get(name, -1), name == "guard") for name, n in plain if n),
            *self.modifiers,
        )

    @property
    def scoring(self) -> Body:
        return (
            (Effect("points", self.score.points, per=self.score.per), *self.scores)
            if self.score
            else self.scores
        )

    @property
    def reaction(self) -> Trigger | None:
        return PLAIN_TRIGGERS[self.react_to] if isinstance(self.react_to, str) else self.react_to

    @property
    def parts(self) -> Iterator[object]:
        """Every node, condition and counted thing."""
        return parts_of(node for body in (*self.bodies, self.modifiers, self.scores) for node in body)

    @property
    def says_here(self) -> bool:
        """Whether it speaks of the card's own location, as opposed to one that the player chooses."""
        triggers = [self.reaction, *(when.trigger for when in self.whens)]
        return (
            bool(self.always.guard)
            or any(trigger and trigger.here for trigger in triggers)
            or any(map(says_here, (*self.bodies, self.modifiers, self.scores)))
        )

    @property
    def only_gains(self) -> bool:
        """Activating is free, gives only power, and gives up no chance to react."""
        gains = all(isinstance(node, Effect) and node.verb == "gain" for node in self.activate)
        is_free = self.activate_cost == FREE and not self.extra_costs and not self.once_a_game
        return bool(self.activate) and gains and is_free and not self.react

    def extra_cost(self, clause: str) -> Effect | None:
        return dict(self.extra_costs).get(clause)


def children_of(part: object) -> list[object]:
    """The nodes, conditions and things directly inside one of them."""
    inside: list[object] = []
    if isinstance(part, Effect):
        inside = [part.per]
    elif isinstance(part, Choice):
        inside = [node for option in part.options for node in option]
    elif isinstance(part, If):
        inside = [part.condition, *part.then, *part.otherwise]
    elif isinstance(part, Scope):
        inside = [part.where, *part.body]
    elif isinstance(part, Lasts):
        inside = [*part.body]
    elif isinstance(part, Condition):
        inside = [part.thing, part.than, *part.parts]
    elif isinstance(part, Some):
        inside = [part.where]
    return [child for child in inside if child is not None]


def parts_of(parts: Iterable[object]) -> Iterator[object]:
    for part in parts:
        yield part
        yield from parts_of(children_of(part))


def effects_in(body: Iterable[object]) -> Iterator[Effect]:
    """The leaves of a body, but not the modifiers that it makes last."""
    for node in body:
        if isinstance(node, Effect):
            yield node
        elif not isinstance(node, Lasts):
            yield from effects_in(children_of(node))


def nouns_in(body: Iterable[object]) -> set[str]:
    things = (part for part in parts_of(body) if isinstance(part, str | Some))
    return {thing if isinstance(thing, str) else thing.noun for thing in things}


def says_here(parts: Iterable[object]) -> bool:
    for part in parts:
        if isinstance(part, Scope) and part.kind in LOCATION_SCOPES:
            found = part.kind == "another_location"
        elif isinstance(part, Some) and part.noun == "location":
            found = False
        else:
            found = _is_about_here(part) or says_here(children_of(part))
        if found:
            return True
    return False


def _is_about_here(part: object) -> bool:
    if isinstance(part, Effect):
        return part.here or part.verb == "stationed" or (part.verb, part.only.which) == ("relocate", "this")
    if isinstance(part, Condition):
        return part.kind in ("control", "uncontrolled", "closed")
    return part.here if isinstance(part, Some) else isinstance(part, Scope) and part.kind == "controller"


def is_plain(body: Body) -> bool:
    return all(
        isinstance(node, Effect)
        and node == Effect(node.verb, node.amount, node.here, node.per)
        and node.verb in (("place", "remove") if node.here else PLAIN_VERBS)
        and node.amount != ALL
        and (node.per is None or node.per in PLAIN_THINGS)
        for node in body
    )
