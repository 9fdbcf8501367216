"""The ids of the rules, and the house rules that change them."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, fields
from functools import wraps
from typing import Any, TypeVar

from ..errors import InputError, excerpt, suggestion, whole_number
from ..i18n import Phrase, fold

FEWEST_PLAYERS, MOST_PLAYERS = 2, 6
SHORT_GAME_PILE = 10

ORIGINAL, RULING = "original", "ruling"
RULE_KINDS = {
    "setup.box": ORIGINAL,
    "setup.players": RULING,
    "setup.locations": ORIGINAL,
    "setup.deal": ORIGINAL,
    "setup.pile": RULING,
    "setup.start": ORIGINAL,
    "turn.order": ORIGINAL,
    "turn.ready": ORIGINAL,
    "turn.draw": ORIGINAL,
    "turn.upkeep": RULING,
    "turn.main": ORIGINAL,
    "turn.hand-limit": ORIGINAL,
    "card.cost": ORIGINAL,
    "card.payment": RULING,
    "card.stays": ORIGINAL,
    "card.enters": RULING,
    "card.spell": ORIGINAL,
    "card.activate": ORIGINAL,
    "card.once": ORIGINAL,
    "card.ready-again": RULING,
    "card.continuous": ORIGINAL,
    "card.discount": RULING,
    "card.station": RULING,
    "card.resolve": RULING,
    "card.react": ORIGINAL,
    "card.react-timing": RULING,
    "card.choice": RULING,
    "card.condition": RULING,
    "card.others": RULING,
    "card.leaves": RULING,
    "card.comes-back": RULING,
    "card.look": RULING,
    "card.counters": RULING,
    "card.borrow": RULING,
    "card.for-a-while": RULING,
    "card.when": RULING,
    "card.react-spell": RULING,
    "card.leader": RULING,
    "location.order": ORIGINAL,
    "location.opens": RULING,
    "location.place": ORIGINAL,
    "location.when": RULING,
    "location.token": RULING,
    "location.shift": ORIGINAL,
    "location.by-effect": RULING,
    "location.control": ORIGINAL,
    "location.sides": RULING,
    "location.room": RULING,
    "location.closes": RULING,
    "end.trigger": ORIGINAL,
    "end.last-turns": RULING,
    "end.reshuffle": ORIGINAL,
    "end.reshuffle-when": RULING,
    "score.sum": ORIGINAL,
    "score.what-counts": RULING,
    "score.markers": RULING,
    "score.places": RULING,
    "score.tie": RULING,
    "table.secrets": RULING,
}

RANGES = {
    "starting_cards": (0, 999),
    "starting_power": (0, 999),
    "tokens": (1, 999),
    "extra_locations": (0, 99),
    "hand_limit": (0, 999),
    "draw": (1, 999),
    "income": (0, 999),
    "rounds_per_location": (0, 999),
    "placements_per_turn": (0, 999),
    "pile_per_player": (1, 9999),
}
MAY_BE_NONE = ("placements_per_turn", "pile_per_player")
TOKEN_SOURCES = ("reserve", "power")
_YES_NO = {
    "true": True,
    "yes": True,
    "on": True,
    "1": True,
    "false": False,
    "no": False,
    "off": False,
    "0": False,
}


_Class = TypeVar("_Class", bound=type)


class UnknownRule(InputError, TypeError):
    """A `TypeError` too, as any unknown keyword is."""


def _naming_unknown_rules(cls: _Class) -> _Class:
    """Wraps the dataclass's own `__init__`, so that help and completion still list the rules."""
    plain = vars(cls)["__init__"]

    @wraps(plain)
    def checked(self: object, /, *args: object, **values: object) -> None:
        _check_names(values)
        plain(self, *args, **values)

    cls.__init__ = checked  # type: ignore[misc]
    return cls


@_naming_unknown_rules
@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """House rules. The defaults are the game as written."""

    starting_cards: int = 5
    starting_power: int = 3
    tokens: int = 20
    extra_locations: int = 2
    hand_limit: int = 7
    draw: int = 1
    income: int = 0
    rounds_per_location: int = 1
    placements_per_turn: int | None = None
    place_from: str = "reserve"
    pile_per_player: int | None = None
    equal_turns: bool = False

    def __post_init__(self) -> None:
        faults: list[Phrase] = []
        for name, (least, most) in RANGES.items():
            value = getattr(self, name)
            try:
                if value is not None or name not in MAY_BE_NONE:
                    object.__setattr__(self, name, whole_number(value, _label(name), least, most))
            except InputError as error:
                faults += error.faults
        if self.place_from not in TOKEN_SOURCES:
            faults.append(_not_one_of("place_from", self.place_from, list(TOKEN_SOURCES)))
        if not isinstance(self.equal_turns, bool):
            faults.append(_not_one_of("equal_turns", self.equal_turns, ["true", "false"]))
        if not faults and self.starting_power > self.tokens:
            faults.append(Phrase("input.power_over_tokens", power=self.starting_power, tokens=self.tokens))
        if faults:
            raise InputError(*faults)

    @classmethod
    def from_mapping(cls, values: Mapping[str, Any]) -> "Rules":
        """Rules from a save, a form or an address, where any value may be text."""
        _check_names(values)
        return cls(**{name: _from_text(name, value) for name, value in values.items()})

    def changes(self, since: "Rules | None" = None) -> dict[str, Any]:
        """The house rules that differ from `since`, or from the game as written."""
        base = since or AS_WRITTEN
        return {name: value for name, value in asdict(self).items() if value != getattr(base, name)}


def rule_value(value: object) -> object:
    """A house rule's value, for a sentence."""
    if isinstance(value, bool | str):
        return Phrase(f"setup.option.{str(value).lower()}")
    return Phrase("setup.no_limit") if value is None else value


def _check_names(names: Iterable[str]) -> None:
    for name in names:
        if name not in HOUSE_RULES:
            hint = suggestion(name, HOUSE_RULES)
            raise UnknownRule(Phrase("input.unknown_rule", name=excerpt(name), hint=hint))


def _label(name: str) -> Phrase:
    return Phrase("input.house_rule", label=Phrase(f"house.{name}"), name=name)


def _not_one_of(name: str, value: object, words: list[str]) -> Phrase:
    return Phrase("input.one_of", what=_label(name), value=excerpt(value), words=words)


def _from_text(name: str, value: Any) -> Any:
    if not isinstance(value, str):
        return value
    text = fold(value)
    if name == "equal_turns":
        return _YES_NO.get(text, value)
    if name in MAY_BE_NONE and text in ("", "none", "null"):
        return None
    return int(text) if text.isdecimal() and len(text) < 10 else text


HOUSE_RULES = tuple(field.name for field in fields(Rules))
AS_WRITTEN = Rules()
