"""Designs, the cards made from them, and card sets. Nothing here changes during a game."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from .ability import FREE, NOTHING_LASTING, Ability, Cost, Effect, Lasting
from .moves import Move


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

    def _repr_html_(self) -> str:
        from evenfall.render.inline import design_html

        return design_html(self)


class Step:
    """One part of a move that is still to resolve."""

    __slots__ = ("amount", "op", "per", "source")

    def __init__(self, op: str, amount: int, source: "Card | None", per: str | None = None) -> None:
        self.op, self.amount, self.source, self.per = op, amount, source, per

    def __getnewargs__(self) -> tuple[str, int, None]:
        """A compiled class is unpickled through its constructor."""
        return self.op, self.amount, None

    def __repr__(self) -> str:
        return f"<Step {self.op} {self.amount} of {self.source}>"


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
        self.activate_power, self.activate_cards = ability.activate_cost
        self.react_power, self.react_cards = ability.react_cost
        self.react_to = ability.react_to
        self.can_activate = bool(ability.activate)
        self.has_upkeep = bool(ability.upkeep)
        self.is_guard = bool(ability.always.guard)
        self.is_stationed = ability.says_here
        self.is_lasting = ability.always != NOTHING_LASTING
        self.discount_slot = Lasting._fields.index(design.type) if design.type != "leader" else 0

        self.play_move = Move(f"play {self.id}")
        self.activate_move = Move(f"activate {self.id}")
        self.react_move = Move(f"react {self.id}")
        self.discard_move = Move(f"discard {self.id}")
        self.ready_move = Move(f"ready {self.id}")
        self.place_move = Move(f"place {self.id}")
        self.station_move = Move(f"station {self.id}")
        self.recall_move = Move(f"recall {self.id}")

        self.play_steps = self._steps(
            design.cost,
            ability.play,
            first="station" if self.is_stationed else None,
            last="finish_spell" if design.type == "spell" else None,
        )
        self.activate_steps = self._steps(ability.activate_cost, ability.activate)
        self.react_steps = self._steps(ability.react_cost, ability.react)
        self.place_steps = self._steps(design.cost, ability.place, first="place_paid")
        self.upkeep_steps = self._steps(FREE, ability.upkeep, first="upkeep") if ability.upkeep else ()

    def _steps(
        self, cost: Cost, effects: tuple[Effect, ...], first: str | None = None, last: str | None = None
    ) -> tuple[Step, ...]:
        steps = [Step("pay_cards", cost.cards, self)] if cost.cards else []
        if first:
            steps.append(Step(first, 1, self))
        for verb, amount, here, per in effects:
            steps.append(Step(f"{verb}_here" if here else verb, amount, self, per))
        if last:
            steps.append(Step(last, 1, self))
        return tuple(reversed(steps))

    def name(self, lang: str) -> str:
        return self.design.name(lang)

    def __getnewargs__(self) -> tuple[Design, int, int]:
        return self.design, 1, 0

    def __repr__(self) -> str:
        return f"<Card {self.id}>"

    def _repr_html_(self) -> str:
        return self.design._repr_html_()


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
