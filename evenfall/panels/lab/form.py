"""The lab's form, as it has been filled in. Nothing is checked until a run, so nothing typed is lost."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from ...cards import shipped_cards
from ...engine import CardSet, Rules, deal
from ...engine.dealing import check_seats
from ...engine.rules import FEWEST_PLAYERS, HOUSE_RULES, RANGES, SHORT_GAME_PILE
from ...errors import InputError, excerpt, fault, suggestion, whole_number
from ...i18n import Phrase, fold
from ...playtest import Report, compare, comparison, impact, simulate, simulation, sweep, sweeps, worth
from ..forms import LENGTHS, rule_texts, typed_number

QUESTIONS = ("simulate", "compare", "sweep", "impact", "people")
# A page shares its machine with other visitors. Python and the command line take far more.
MOST_GAMES = 200_000
_MODULES = {"simulate": simulation, "compare": comparison, "sweep": sweeps, "impact": worth}


class Sheet(NamedTuple):
    name: str | Phrase
    cards: CardSet
    warnings: Sequence[Phrase] = ()


class Form:
    def __init__(self) -> None:
        self.question = "simulate"
        self.sheets: dict[str, Sheet] = {}  # `before` and `after`
        self.values = {
            **{"players": "4", "length": "short", "bot": "greedy", "rival": "", "seed": "0"},
            **{"subject": "", "field": "cost", "from": "1", "to": "5"},
            **{f"games-{name}": str(module.DEFAULT_GAMES) for name, module in _MODULES.items()},
            **rule_texts(Rules(pile_per_player=SHORT_GAME_PILE)),
            **{f"variant-{name}": "" for name in HOUSE_RULES},
        }

    def ask(self, question: str) -> None:
        if question not in QUESTIONS:
            raise fault("lab.fault.question", name=excerpt(question), hint=suggestion(question, QUESTIONS))
        self.question = question

    def read(self, fields: dict[str, str]) -> None:
        values, length = self.values, self.values["length"]
        values |= {name: text for name, text in fields.items() if name in values}
        if values["length"] != length and values["length"] in LENGTHS:
            values["pile_per_player"] = LENGTHS[values["length"]]
        piles = {pile: name for name, pile in LENGTHS.items()}
        values["length"] = piles.get(fold(values["pile_per_player"]), "custom")

    def read_address(self, address: dict[str, str]) -> None:
        self.ask(address.get("question", self.question))
        self.read(address | ({f"games-{self.question}": address["games"]} if "games" in address else {}))

    @property
    def cards(self) -> CardSet:
        return self.sheets["before"].cards if "before" in self.sheets else shipped_cards()

    @property
    def subject(self) -> str:
        """What a sweep changes: a house rule, or a card's id and a dot."""
        designs = sorted(self.cards.designs, key=lambda design: design.type != "unit")
        subjects = [f"{design.id}." for design in designs] + list(RANGES)
        return self.values["subject"] if self.values["subject"] in subjects else subjects[0]

    def fit_table(self) -> None:
        """Seat fewer players if a sheet is too small for this many."""
        rules, players = self._rules(), check_seats(typed_number(self.values["players"]))
        for seats in range(players, FEWEST_PLAYERS - 1, -1):
            with suppress(InputError):
                for sheet in self.sheets.values():
                    deal(seats, 0, sheet.cards, rules)
                self.values["players"] = str(seats)
                return

    def _rules(self) -> Rules:
        return Rules.from_mapping({name: self.values[name] for name in HOUSE_RULES})

    def study(self) -> Callable[..., Report]:
        """The question with all its settings, waiting only to be told how to run."""
        values = self.values
        players = check_seats(typed_number(values["players"]))
        games = whole_number(
            typed_number(values[f"games-{self.question}"]), Phrase("lab.input.games"), 1, MOST_GAMES
        )
        pair = (values["bot"], values["rival"] or values["bot"])
        options: dict[str, Any] = {
            "players": players,
            "games": games,
            "bots": [pair[seat % 2] for seat in range(players)],
            "seed": typed_number(values["seed"] or "0"),
            "cards": self.cards,
            "rules": self._rules(),
        }
        if self.question == "compare":
            return partial(compare, **options, **self._variant())
        if self.question == "sweep":
            ends = (
                whole_number(typed_number(values[end]), Phrase(f"lab.page.{end}"), -9999, 9999)
                for end in ("from", "to")
            )
            first, last = sorted(ends)
            number = self.subject + values["field"] * self.subject.endswith(".")
            return partial(sweep, number, _spread(first, last), **options)
        return partial(impact, **options) if self.question == "impact" else partial(simulate, **options)

    def _variant(self) -> dict[str, Any]:
        rules = {name: text for name in HOUSE_RULES if (text := self.values[f"variant-{name}"].strip())}
        if not rules and "after" not in self.sheets:
            raise fault("lab.fault.no_change")
        return {
            "variant_rules": rules,
            "variant_cards": self.sheets["after"].cards if "after" in self.sheets else None,
        }


def _spread(first: int, last: int) -> list[int]:
    """Every value between the two, or nine evenly spaced if there are more."""
    return sorted({first + round((last - first) * step / 8) for step in range(9)})
