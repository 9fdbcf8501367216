"""What can be read but is not allowed: forms that do not suit the card, or would never end."""

from collections.abc import Iterator

from ...engine.ability import (
    CLOCKS,
    SITE_MODIFIERS,
    Ability,
    Body,
    Condition,
    Effect,
    If,
    Lasts,
    Prize,
    Scope,
    effects_in,
    nouns_in,
    parts_of,
)
from ...engine.verbs import VERBS
from ...i18n import Phrase
from .notation import effect_notation, modifier_notation, score_notation
from .things import LOOKING_BACK

_ONLY_ON = {"stationed": ("unit",), **dict.fromkeys(("room", "room_each", *CLOCKS), ("location",))}
_ON_THE_TABLE = ("unit", "structure", "location", "leader")


def faults_of(ability: Ability, card_type: str | None, persian: bool) -> Iterator[Phrase]:
    """With `card_type` None, only what holds for every type."""
    for key, text in dict.fromkeys([*_in_any_card(ability, card_type == "location", persian)]):
        yield Phrase(f"language.{key}", text=text)
    if card_type is None:
        return
    # A Leader's or a Structure's modifier of locations is asked of each in turn, which is then `here`.
    placed = tuple(node for node in ability.modifiers if not _is_for_every_site(node))
    if card_type not in ("unit", "location") and ability._replace(modifiers=placed).says_here:
        yield Phrase("language.here_only_unit")
    for text, types in dict.fromkeys(_bound_to_types(ability, persian)):
        if card_type not in types:
            named = [Phrase(f"type.{name}") for name in types]
            yield Phrase("language.not_for_type", text=text, type=Phrase(f"type.{card_type}"), types=named)


def _is_for_every_site(node: object) -> bool:
    return all(effect.verb in SITE_MODIFIERS and not effect.here for effect in effects_in([node]))


def _in_any_card(ability: Ability, is_location: bool, persian: bool) -> Iterator[tuple[str, str]]:
    extra = ability.extra_cost("play")
    fee = [extra] if extra and is_location else []
    if extra and not is_location and (extra.only.which == "this" or extra.here or extra.verb == "spend"):
        yield "not_yet_in_play", effect_notation(extra, persian)
    for clause in ("play", "activate", "upkeep"):
        body = getattr(ability, clause)
        if body and not ability.extra_cost(clause) and _looks_back(body[0]):
            yield "nothing_first", ""
    for effect in _freeing((*ability.place, *fee)):
        yield "endless_recall", effect_notation(effect, persian)
    reaction = ability.reaction
    is_to_a_spell = reaction is not None and (reaction.kind, reaction.only.type) == ("play", "spell")
    for body in ability.bodies:
        has_looked = False
        for effect in effects_in(body):
            has_looked |= effect.verb in ("look", "dig")
            if VERBS[effect.verb].target == "looked" and not has_looked:
                yield "look_first", effect_notation(effect, persian)
            if effect.verb == "cancel" and not (body is ability.react and is_to_a_spell):
                yield "cancel_only", ""
    lasting = [part.body for part in ability.parts if isinstance(part, Lasts)]
    for node in [node for body in (ability.modifiers, ability.scores, *lasting) for node in body]:
        kinds = {part.kind for part in parts_of([node]) if isinstance(part, Condition | Scope)}
        nouns = nouns_in([node])
        if nouns & set(LOOKING_BACK) or kinds & {"did", "that_location"}:
            yield "nothing_before", ""
        decides_control = any(effect.verb in ("counts_as", "ties") for effect in effects_in([node]))
        if decides_control and (nouns & {"location", "point", "lead"} or kinds & {"control", "uncontrolled"}):
            yield "circular", ""
    for effect in (effect for body in lasting for effect in effects_in(body) if effect.verb in _ONLY_ON):
        yield "cannot_last", modifier_notation(effect, persian)
    if any(isinstance(part, Prize) and part not in ability.scores for part in parts_of(ability.scores)):
        yield "nested_prize", ""


def _looks_back(node: object) -> bool:
    """Whether the very first thing that it does needs an earlier step."""
    if isinstance(node, Scope):
        return node.kind in ("that_player", "that_location")
    if isinstance(node, If):
        return node.condition.kind == "did"
    return isinstance(node, Effect) and (node.only.which == "that" or node.per in LOOKING_BACK)


def _freeing(body: Body) -> list[Effect]:
    """The effects that could give the payer's token back, so that it could be placed for ever."""
    by_others = [
        part.body for part in parts_of(body) if isinstance(part, Scope) and "location" not in part.kind
    ]
    removals = [effect for inner in by_others for effect in effects_in(inner) if effect.verb == "remove"]
    return [effect for effect in effects_in(body) if "frees" in VERBS[effect.verb].traits] + removals


def _bound_to_types(ability: Ability, persian: bool) -> Iterator[tuple[str, tuple[str, ...]]]:
    for effect in ability.effects:
        if effect.only.which == "this":
            yield (
                effect_notation(effect, persian),
                ("unit",) if effect.verb == "relocate" else ("unit", "structure"),
            )
        elif "counter" in VERBS[effect.verb].nouns:
            yield effect_notation(effect, persian), _ON_THE_TABLE
    for effect in effects_in(ability.modifiers):
        if effect.verb in _ONLY_ON:
            yield modifier_notation(effect, persian), _ONLY_ON[effect.verb]
        elif effect.verb == "counts_as" and effect in ability.modifiers and not effect.per:
            yield modifier_notation(effect, persian), ("unit",)
    for node in ability.scores:
        if isinstance(node, Prize):
            yield score_notation(node, persian), ("location",)
