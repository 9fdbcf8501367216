"""Random abilities in every form of the language, as text. They are made from the engine's own tables."""

from evenfall import InputError
from evenfall.cards.language import CLAUSES, parse_ability
from evenfall.cards.language.examples import examples
from evenfall.cards.language.notation import effect_notation, trigger_notation
from evenfall.cards.language.words import SCOPES
from evenfall.engine.ability import ALL, Effect, Filter, Trigger
from evenfall.engine.events import TRIGGERS
from evenfall.engine.verbs import VERBS


def written(part, after):
    return [
        each.written(False).partition(after)[2] if after else each.written(False)
        for each in examples()
        if each.part == part
    ]


THINGS, MODIFIERS = written("count", " per "), written("modifier", "")
CONDITIONS = [*written("condition", " if "), "you did", "you did", "more power than you"]
EXTRA_COSTS = ["sacrifice 1", "sacrifice this", "exhaust 1 unit", "return 1", "spend 1 counter", "withdraw 1"]


def sometimes(rng, chance, *options):
    return rng.choice(options) if rng.random() < chance else type(options[0])()


def random_filter(rng):
    only = Filter(
        sometimes(rng, 0.4, "unit", "structure", "spell"),
        sometimes(rng, 0.2, "own", "opposing", "any"),
        sometimes(rng, 0.2, "this", "other", "that"),
        sometimes(rng, 0.1, "ready", "exhausted", "stationed"),
    )
    bounds = rng.choice([(None, 2), (1, None), (1, 1)])
    return (
        only._replace(measure=rng.choice(["cost", "points"]), least=bounds[0], most=bounds[1])
        if rng.random() < 0.15
        else only
    )


def is_readable(text, card_type=None):
    try:
        return bool(parse_ability(text, card_type))
    except InputError:
        return False


def effect(rng):
    verb = rng.choice(
        [verb for verb in (*VERBS.values(), VERBS["gain"], VERBS["place"]) if verb.name != "cancel"]
    )
    while True:
        here = "here" in verb.takes and rng.random() < 0.25
        made = Effect(
            verb.name,
            ALL
            if "whole" in verb.takes or ("all" in verb.takes and rng.random() < 0.15)
            else rng.choice([1, 1, 2, 3]),
            here,
            only=random_filter(rng) if "filter" in verb.takes else Filter(),
            up_to=rng.random() < 0.15,
            together=rng.random() < 0.1,
            away=here and "away" in verb.takes and rng.random() < 0.5,
        )
        text = effect_notation(made, False) + sometimes(rng, 0.12, f" per {rng.choice(THINGS)}")
        text = f"(look at {rng.randint(1, 3)}, {text})" if verb.target == "looked" else text
        if is_readable(f"play: gain 1, {text}"):
            return text


def condition(rng):
    text = rng.choice(CONDITIONS)
    return rng.choice([text, text, text, f"not ({text})", f"(({text}) or ({rng.choice(CONDITIONS)}))"])


def body(rng, depth=2):
    def part():
        return f"({body(rng, depth - 1)})"

    def item():
        form = (
            rng.choice(["or", "may", "if", "else", "scope", "scope"]) if depth and rng.random() < 0.4 else ""
        )
        scope = rng.choice(list(SCOPES.spellings))
        if form == "scope" and scope.endswith("_turn"):
            return f"{SCOPES.taught(scope, False)} ({rng.choice(MODIFIERS)})"
        return {
            "": lambda: effect(rng),
            "or": lambda: " or ".join(part() for _ in range(rng.randint(2, 3))),
            "may": lambda: f"may {part()}",
            "if": lambda: f"{part()} if {condition(rng)}",
            "else": lambda: f"{part()} if {condition(rng)} else {part()}",
            "scope": lambda: (
                f"{SCOPES.taught(scope, False)}{sometimes(rng, 0.2, f' where {condition(rng)}')} {part()}"
            ),
        }[form]()

    return ", ".join(item() for _ in range(rng.choice([1, 1, 2, 3][: depth + 2])))


def trigger(rng):
    who, only = (
        rng.choice(["you", "opponent", "anyone"]),
        random_filter(rng) if rng.random() < 0.3 else Filter(),
    )
    return trigger_notation(Trigger(rng.choice(list(TRIGGERS)), who, only, rng.random() < 0.2), False)


def clause(rng, kind):
    extra = sometimes(rng, 0.2, " + 1 card") + sometimes(rng, 0.2, f" + {rng.choice(EXTRA_COSTS)}")
    cost = f" ({rng.randint(0, 2)} power{extra})"
    if kind == "always":
        return f"always: ({rng.choice(MODIFIERS)}){sometimes(rng, 0.15, f' if {condition(rng)}')}"
    if kind == "score":
        ways = [
            f"{rng.randint(-1, 2)} per {rng.choice(THINGS)}",
            f"3 if {condition(rng)}",
            "3 for second, 1 for third",
        ]
        return f"score: {rng.choice([*ways, f'each player ({ways[0]})'])}"
    if kind == "react" and rng.random() < 0.25:
        return f"react to spell{cost}: cancel{sometimes(rng, 0.3, ', draw 1')}"
    heads = {
        "activate": f"activate{sometimes(rng, 0.2, ' once a game')}{cost}",
        "react": f"react to {rng.choice(['spell', 'place', 'remove', trigger(rng)])}{cost}",
        "when": f"when {trigger(rng)}{sometimes(rng, 0.3, ' once a turn')}",
    }
    return (
        f"extra cost: {rng.choice(EXTRA_COSTS)}"
        if kind == "cost"
        else f"{heads.get(kind, kind)}: {body(rng)}"
    )


def nested_ability(rng, card_type):
    """Each clause is drawn again until the card's type allows it."""
    clauses = []
    for kind, types in CLAUSES.items():
        if card_type in types and rng.random() < (
            0.1 if kind == "cost" else 0.8 if card_type == "spell" else 0.4
        ):
            while not is_readable(text := clause(rng, kind), card_type) or len(text) > 300:
                pass
            clauses.append(text)
    return "; ".join(clauses)
