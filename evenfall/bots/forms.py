"""Which of a card's forms have a price. Greedy tries the rest on a copy of the table, which is slow."""

from typing import Final

from ..engine import Card, Effect
from ..engine.ability import ALL, PLAIN_THINGS, Body, Choice, If, Scoring, is_plain, says_here

_PRICED_VERBS: Final = ("points", "steal", "look", "keep")  # beside the plain ones


def is_simple(body: Body) -> bool:
    """A list of effects that each have a price."""
    return all(
        is_plain((node,))
        or (
            isinstance(node, Effect)
            and node.verb in _PRICED_VERBS
            and node.amount != ALL
            and node == Effect(node.verb, node.amount)
        )
        for node in body
    )


def fork_of(body: Body) -> Choice | If | None:
    """The body's only part, if that leads to one of some simple lists."""
    node = body[0] if len(body) == 1 else None
    if isinstance(node, Choice) and not node.optional and all(map(is_simple, node.options)):
        return node
    if isinstance(node, If) and not says_here([node.condition]) and is_simple(node.then + node.otherwise):
        return node
    return None


def has_price(body: Body) -> bool:
    return is_simple(body) or fork_of(body) is not None


def aim_of(card: Card) -> Scoring | None:
    """For a card whose only score is for having the most, or enough, of a plain thing: those points."""
    node = card.ability.scores[0] if len(card.ability.scoring) == len(card.ability.scores) == 1 else None
    if isinstance(node, If) and not node.otherwise and len(node.then) == 1:
        condition, points = node.condition, node.then[0]
        is_more = condition.kind in ("most", "at_least") and not condition.negated
        if is_more and condition.thing in PLAIN_THINGS and isinstance(points, Effect) and not points.per:
            return Scoring(points.amount, str(condition.thing))
    return None


def is_tried(card: Card, verb: str, body: Body) -> bool:
    """For a move with this card, whose effects are `body`."""
    changes_score = (card.has_scores and aim_of(card) is None) or "counts_as" in card.modifiers
    return not has_price(body) or bool(card.extra_costs) or (verb == "play" and changes_score)


def is_ever_tried(card: Card) -> bool:
    ability = card.ability
    return (
        is_tried(card, "place" if card.type == "location" else "play", ability.play + ability.place)
        or not (has_price(ability.activate) and has_price(ability.react))
        or (card.is_spell and card.can_react)
    )
