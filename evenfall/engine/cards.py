"""Designs, the cards made from them, and card sets. Nothing here changes during a game."""

from collections.abc import Iterable, Iterator
from typing import Final, NamedTuple

from ..drawing import html_of
from .ability import (
    CLOCKS,
    FREE,
    NOTHING_LASTING,
    PRICE_MODIFIERS,
    SITE_MODIFIERS,
    Ability,
    Body,
    Cost,
    Effect,
    Lasting,
    Lasts,
    Trigger,
    effects_in,
    is_plain,
    nouns_in,
)
from .events import TRIGGERS
from .moves import Move
from .steps import Step, steps_of

# Lets a scan of the table pass over the cards that have no modifier of a kind.
MODIFIER_BITS: Final = {
    kind: 1 << bit
    for bit, kind in enumerate(
        dict.fromkeys((*PRICE_MODIFIERS, *SITE_MODIFIERS, *CLOCKS, "protect", "stationed"))
    )
}

_LIMITS: Final = ("room", "room_each", "block", "lock", "guard")  # on tokens that come and go


class Design(NamedTuple):
    """One row of a card sheet."""

    id: str
    type: str
    name_en: str
    name_fa: str
    copies: int = 1
    cost: Cost = FREE
    points: int = 0
    ability: Ability = Ability()
    emblem: str = ""
    flavour_en: str = ""
    flavour_fa: str = ""
    text_en: str = ""
    text_fa: str = ""

    def name(self, lang: str) -> str:
        return self.name_fa if lang == "fa" else self.name_en

    def flavour(self, lang: str) -> str:
        return self.flavour_fa if lang == "fa" else self.flavour_en

    def text(self, lang: str) -> str:
        """What the card does beyond its ability, in prose that the engine does not run."""
        return (self.text_fa or self.text_en) if lang == "fa" else (self.text_en or self.text_fa)

    @property
    def is_plain(self) -> bool:
        """Whether it has only plain clauses, on the types that have always had them."""
        ability = self.ability
        if ability.modifiers or ability.scores or ability.whens or ability.extra_costs or ability.once_a_game:
            return False
        is_used = bool(ability.activate or ability.react)
        is_usual = (
            not is_used
            if self.type == "leader"
            else not ability.score and not (is_used and self.type == "spell")
        )
        return is_usual and not isinstance(ability.react_to, Trigger) and all(map(is_plain, ability.bodies))

    def _repr_html_(self) -> str:
        return html_of(self)


def modifiers_by_kind(body: Body) -> dict[str, Body]:
    kinds = [{effect.verb for effect in effects_in([node])} for node in body]
    return {
        kind: tuple([node for node, has in zip(body, kinds, strict=True) if kind in has])
        for kind in sorted(set[str]().union(*kinds))
    }


def _is_fixed(modifiers: Body) -> bool:
    """Whether they are the same on every table."""
    return all(isinstance(node, Effect) and node.per is None for node in modifiers)


class Card:
    """One physical card, with its moves and steps worked out once so that play parses nothing.

    Each `*_steps` is in reverse order, ready to go on the state's stack.
    """

    def __init__(self, design: Design, copy: int, number: int) -> None:
        ability = design.ability
        self.design = design
        self.id = design.id if copy == 1 else f"{design.id}.{copy}"
        self.id_bytes = self.id.encode()
        self.bit = 1 << number
        self.type = design.type
        self.power_cost, self.card_cost = design.cost
        self.points = design.points
        self.ability = ability
        self.is_unit = design.type == "unit"
        self.is_spell = design.type == "spell"
        self.activate_power, self.activate_cards = ability.activate_cost
        self.react_power, self.react_cards = ability.react_cost
        self.can_activate = bool(ability.activate)
        self.can_react = bool(ability.react)
        self.only_reacts = self.is_spell and self.can_react and not ability.play
        self.cancels = any(effect.verb == "cancel" for effect in effects_in(ability.react))
        # A plain reaction waits for a name in `state.triggers`, and any other for an event.
        is_plain_reaction = isinstance(ability.react_to, str) and is_plain(ability.react)
        self.react_to = str(ability.react_to) if is_plain_reaction else None
        self.has_upkeep = bool(ability.upkeep)
        self.is_guard = bool(ability.always.guard)
        self.is_stationed = self.is_unit and ability.says_here
        self.is_lasting = ability.always != NOTHING_LASTING
        self.discount_slot = Lasting._fields.index(design.type) if design.type != "leader" else 0
        self.modifiers = modifiers_by_kind(ability.modifiers)
        self.modifier_bits = sum([MODIFIER_BITS[kind] for kind in self.modifiers])
        self.has_clock = any(kind in self.modifiers for kind in CLOCKS)
        self.fixed_clocks = {
            kind: [effect.amount for effect in effects_in(self.modifiers.get(kind, ()))]
            for kind in CLOCKS
            if _is_fixed(self.modifiers.get(kind, ()))
        }
        self.limits_tokens = any(kind in self.modifiers for kind in _LIMITS)
        self.has_scores = bool(ability.scores) or (ability.score is not None and design.type != "leader")
        self.scoring = ability.scoring
        self.extra_costs = {clause: steps_of((cost,), self)[0] for clause, cost in ability.extra_costs}
        self.is_restricted = bool(self.extra_costs) or ability.once_a_game

        self.play_move = Move(f"play {self.id}")
        self.activate_move = Move(f"activate {self.id}")
        self.react_move = Move(f"react {self.id}")
        self.discard_move = Move(f"discard {self.id}")
        self.ready_move = Move(f"ready {self.id}")
        self.place_move = Move(f"place {self.id}")
        self.station_move = Move(f"station {self.id}")
        self.recall_move = Move(f"recall {self.id}")

        finish = self._step("finish_spell", self.is_spell)
        self.cost_steps = self._paying("play", self.card_cost)
        self.play_steps = finish + steps_of(ability.play, self) + self._step("station", self.is_stationed)
        self.activate_steps = steps_of(ability.activate, self) + self._paying("activate", self.activate_cards)
        self.react_steps = steps_of(ability.react, self) + self._paying("react", self.react_cards)
        if self.is_spell and self.can_react:
            self.react_steps = finish + self.react_steps + self.cost_steps
        self.place_steps = steps_of(ability.place, self) + self._step("place_paid", True) + self.cost_steps
        self.upkeep_steps = steps_of(ability.upkeep, self) + self._step("upkeep", self.has_upkeep)
        self.when_steps = tuple([steps_of(when.body, self) for when in ability.whens])

    def _step(self, op: str, is_needed: bool) -> tuple[Step, ...]:
        return (Step(op, 1, self),) if is_needed else ()

    def _paying(self, clause: str, cards: int) -> tuple[Step, ...]:
        extra = (self.extra_costs[clause],) if clause in self.extra_costs else ()
        return (*extra, Step("pay_cards", cards, self)) if cards else extra

    def name(self, lang: str) -> str:
        return self.design.name(lang)

    def __getnewargs__(self) -> tuple[Design, int, int]:
        return self.design, 1, 0

    def __repr__(self) -> str:
        return f"<Card {self.id}>"

    def _repr_html_(self) -> str:
        return html_of(self)


def _events_for(triggers: Iterable[Trigger | None]) -> frozenset[str]:
    return frozenset([kind for trigger in triggers if trigger for kind in TRIGGERS[trigger.kind][0]])


class CardSet:
    """Every card of a sheet, in order of id. `cards["scout.2"]` is one card."""

    def __init__(self, designs: Iterable[Design]) -> None:
        self.designs = tuple(sorted(designs, key=lambda design: design.id))
        copies = [(design, copy) for design in self.designs for copy in range(1, design.copies + 1)]
        cards = [Card(design, copy, number) for number, (design, copy) in enumerate(copies)]
        self.by_id = {card.id: card for card in cards}
        self.leaders = tuple(card for card in cards if card.type == "leader")
        self.locations = tuple(card for card in cards if card.type == "location")
        self.deck = tuple(card for card in cards if card.type not in ("leader", "location"))

        # Which forms the set uses, so that a game looks for no others.
        abilities = [design.ability for design in self.designs if design.copies]
        parts = [part for ability in abilities for part in ability.parts]
        lasting = [part.body for part in parts if isinstance(part, Lasts)]
        lasting += [card.ability.modifiers for card in cards if card.type != "location"]
        self.modified_by_players = frozenset([effect.verb for body in lasting for effect in effects_in(body)])
        self.is_plain = all(design.is_plain for design in self.designs)
        self.modified = self.modified_by_players.union(*[card.modifiers for card in self.locations])
        self.varying_prices = tuple([kind for kind in PRICE_MODIFIERS if kind in self.modified])
        self.prices_vary = bool(self.varying_prices)
        self.control_varies = not self.modified.isdisjoint(("counts_as", "ties"))
        self.limits_tokens = not self.modified.isdisjoint(_LIMITS)
        self.players_limit_tokens = not self.modified_by_players.isdisjoint(_LIMITS)
        self.locations_vary = not all(_is_fixed(card.ability.modifiers) for card in self.locations)
        self.has_scores = any(card.has_scores for card in cards)
        self.counts_plays = not nouns_in(parts).isdisjoint(("spell played", "played"))
        self.can_cancel = any(card.cancels for card in cards)
        self.reacting_spells = tuple([card for card in self.deck if card.is_spell and card.can_react])
        reactions = [card.ability.reaction for card in cards if card.react_to is None]
        self.reacted_to = _events_for(reactions)
        self.answered = _events_for([when.trigger for ability in abilities for when in ability.whens])
        self.heard = self.reacted_to | self.answered
        self.listens = bool(self.heard)
        self.hears_control = "control" in self.heard

    def __getitem__(self, card_id: str) -> Card:
        return self.by_id[card_id]

    def __contains__(self, card: object) -> bool:
        return (card.id if isinstance(card, Card) else card) in self.by_id

    def __iter__(self) -> Iterator[Card]:
        return iter(self.by_id.values())

    def __len__(self) -> int:
        return len(self.by_id)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, CardSet) and self.designs == other.designs

    def __hash__(self) -> int:
        # Bots look their tables up by card set for every game, and hashing the designs is slow.
        return len(self.by_id)

    def __getnewargs__(self) -> tuple[tuple[Design, ...]]:
        return ((),)

    def __repr__(self) -> str:
        return f"<CardSet: {len(self)} cards of {len(self.designs)} designs>"

    def _repr_html_(self) -> str:
        return html_of(self)
