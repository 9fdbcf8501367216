"""The lab's form, as it has been filled in. Nothing is checked until a run, so nothing typed is lost."""

from contextlib import suppress
from typing import Any

from markupsafe import Markup

from ...bots import LearnedBot, checked_name
from ...cards import shipped_cards
from ...cards.draft import key_of
from ...engine import CardSet, Rules, deal
from ...engine.ability import TYPES
from ...engine.dealing import check_seats
from ...engine.rules import FEWEST_PLAYERS, HOUSE_RULES, RANGES, SHORT_GAME_PILE
from ...errors import InputError, excerpt, fault, suggestion, whole_number
from ...i18n import Phrase, fold
from ...parts.browser import Click
from ...parts.current_set import CurrentSet
from ...parts.panel import Panel
from ...parts.part import Part
from ...parts.trained_bots import SHIPPED, TrainedBots, Variant
from ...playtest import Report, compare, comparison, impact, simulate, simulation, sweep, sweeps, tune, worth
from ...playtest.running import checked_minutes
from ...playtest.setups import DEFAULT_PACE
from ...playtest.training import DEFAULT_MINUTES, Training, train
from ...playtest.tuning import study, targets
from ...playtest.tuning.numbers import COLUMNS
from ...schema import check
from ...stepwise import Steps
from ..forms import LENGTHS, rule_texts, typed_number
from .options import options_for

QUESTIONS = ("simulate", "compare", "sweep", "impact", "price", "tune", "train", "people")
# A page shares its machine with other visitors. Python and the command line take far more.
MOST_GAMES, MOST_MINUTES = 200_000, 60
_SAME = "same"
_MODULES = {"simulate": simulation, "compare": comparison, "sweep": sweeps, "impact": worth}


class Form(Part):
    """Every question is asked of the current set. A comparison sets it `against` an earlier one."""

    def __init__(self, panel: Panel, current: CurrentSet, bots: TrainedBots) -> None:
        super().__init__(panel)
        self._current, self._bots = current, bots
        self.handed: CardSet | None = None  # those of a game that another page offered to train on
        self.question = "simulate"
        self.values = {
            **{"players": "4", "length": "short", "bot": "greedy", "rival": "", "seed": "0", "against": ""},
            **{"subject": "", "field": "cost", "from": "1", "to": "5", "pace": f"{DEFAULT_PACE:g}"},
            **{f"games-{name}": str(module.DEFAULT_GAMES) for name, module in _MODULES.items()},
            **{
                "card": "",
                "minutes-price": f"{study.CARD_MINUTES:g}",
                "minutes-tune": f"{study.SET_MINUTES:g}",
                "minutes-train": f"{DEFAULT_MINUTES:g}",
            },
            **{f"target-{name}": f"{100 * limit:g}" for name, limit in targets.DEFAULTS.items()},
            **{f"target-{name}": "" for name in targets.LENGTHS},
            "locks": "",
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
        own = {f"{name}-{self.question}": address[name] for name in ("games", "minutes") if name in address}
        self.read(address | own)

    def place(self) -> dict[str, Any]:
        return {"question": self.question, "values": self.values}

    def restore(self, place: dict[str, Any]) -> None:
        self.ask(str(place.get("question")))
        kept = check(place.get("values"), dict[str, str])
        self.values |= {name: text for name, text in kept.items() if name in self.values}

    def update(self) -> None:
        if self.handed == self._current.draft.cards:
            self.handed = None
        if self.needs_bot:
            with suppress(InputError):  # a run says what is wrong
                self._bots.fetch(self.variant())

    @property
    def needs_bot(self) -> bool:
        is_seated = "learned" in (self.values["bot"], self.values["rival"])
        return self.question == "train" or (is_seated and self.question != "people")

    def variant(self) -> Variant:
        """One bot plays both sides of a comparison: that of the current set and the unchanged rules."""
        cards = self.handed if self.handed and self.question == "train" else self._current.cards
        return Variant(cards, check_seats(typed_number(self.values["players"])), self._rules())

    def _bot_note(self) -> Markup:
        with suppress(InputError):
            if self.question == "train":
                return self._bots.note(self.variant(), "pupil")
            if self.needs_bot:
                return self._bots.note(self.variant(), "player", "question", "train")
        return Markup()

    def html(self, saves: Markup, is_running: bool) -> Markup:
        current, lang = self._current, self.panel.lang
        earlier = current.earlier_sets() if self.question == "compare" else {}
        names = {key: name for key, (name, _) in earlier.items()} | {_SAME: Phrase("lab.page.same_cards")}
        return self.render(
            "form.html.j2",
            form=self,
            current=current,
            questions=QUESTIONS,
            earlier=[(key, name.say(lang)) for key, name in names.items()],
            saves=saves,
            bot_note="" if is_running else self._bot_note(),
            is_running=is_running,
            **options_for(self.values, current.draft.designs, lang),
        )

    def do_edit(self, click: Click) -> None:
        # A list is sent whether or not it was touched, and the default may yet change.
        self.read(
            {name: text for name, text in click.fields.items() if name != "against" or text != self.against}
        )

    def do_current_cards(self, click: Click) -> None:
        self.do_edit(click)
        self.handed = None

    def do_lock(self, click: Click) -> None:
        self.do_edit(click)
        self.values["locks"] = " ".join(sorted({*self.locks} ^ {click.arg}))

    def do_upload_before(self, click: Click) -> None:
        self.do_edit(click)
        if self.question == "compare":
            self.values["against"] = self._current.compare_with(click.files[0]) or "previous"
        else:
            self._current.open_file(click.files[0])

    def do_upload_after(self, click: Click) -> None:
        """The set that it replaces is the one to compare with, unless an earlier file has been chosen."""
        self.do_edit(click)
        chosen = self._current.draft.previous if self.values["against"] == "previous" else None
        self._current.open_file(click.files[0], chosen)
        self.values["against"] = "previous" if chosen else next(iter(self._current.earlier_sets()), "")

    @property
    def against(self) -> str:
        earlier = self._current.earlier_sets()
        choices = (self.values["against"], "opened")
        return next((choice for choice in choices if choice in (*earlier, _SAME)), _SAME)

    @property
    def subject(self) -> str:
        """What a sweep changes: a house rule, or a card's id and a dot."""
        designs = sorted(self._current.draft.designs, key=lambda design: (design.type != "unit", design.id))
        subjects = [f"{design.id}." for design in designs] + list(RANGES)
        return self.values["subject"] if self.values["subject"] in subjects else subjects[0]

    @property
    def card(self) -> str:
        """The card to price. At first it is the one that was last added or edited."""
        draft = self._current.draft
        ids = {key_of(entry): design.id for entry, design in zip(draft.entries, draft.designs, strict=True)}
        edited = [ids[edit.row] for edit in reversed(draft.standing) if edit.row in ids]
        return self.values["card"] if self.values["card"] in ids.values() else [*edited, *ids.values(), ""][0]

    @property
    def locks(self) -> list[str]:
        """Those of another set's cards are kept, but do not count."""
        known = {*TYPES, *COLUMNS, *(design.id for design in self._current.draft.designs)}
        return [lock for lock in self.values["locks"].split() if lock in known]

    def _earlier(self) -> tuple[Phrase, CardSet]:
        same = self._current.name, self._current.cards
        return self._current.earlier_sets().get(self.against, same) if self.question == "compare" else same

    def fit_table(self) -> None:
        """Seat fewer players if a sheet is too small for this many."""
        rules, players = self._rules(), check_seats(typed_number(self.values["players"]))
        for seats in range(players, FEWEST_PLAYERS - 1, -1):
            with suppress(InputError):
                for cards in (self._current.cards, self._earlier()[1]):
                    deal(seats, 0, cards, rules)
                self.values["players"] = str(seats)
                return

    def _rules(self) -> Rules:
        return Rules.from_mapping({name: self.values[name] for name in HOUSE_RULES})

    def training(self, start: LearnedBot, **where: Any) -> Steps[Training]:
        values, (cards, players, rules) = self.values, self.variant()
        minutes = checked_minutes(_typed_amount(values["minutes-train"]), MOST_MINUTES)
        name = self.handed_name if self.handed else self._current.name
        options = {"start": start, "cards_name": name.say(self.panel.lang), **where}
        return train.steps(
            minutes, None, players, typed_number(values["seed"] or "0"), cards, rules, **options
        )

    @property
    def handed_name(self) -> Phrase:
        is_shipped = self.handed and self.handed.designs == shipped_cards().designs
        return Phrase("cardset.ours.shipped" if is_shipped else "trained.handed", n=len(self.handed or ()))

    def study(self, learned: LearnedBot = SHIPPED, **where: Any) -> Steps[Report]:
        values, (name, cards) = self.values, self._earlier()
        players = check_seats(typed_number(values["players"]))
        pair = [
            learned if bot == "learned" and learned is not SHIPPED else checked_name(bot)
            for bot in (values["bot"], values["rival"] or values["bot"])
        ]
        options: dict[str, Any] = {
            "players": players,
            "bots": [pair[seat % 2] for seat in range(players)],
            "seed": typed_number(values["seed"] or "0"),
            "cards": cards,
            "cards_name": name.say(self.panel.lang),
            "rules": self._rules(),
            **where,
        }
        if self.question not in ("impact", "price"):
            options["seconds_per_decision"] = _typed_amount(
                values["pace"] if values["pace"].strip() else f"{DEFAULT_PACE}"
            )
        if self.question in ("price", "tune"):
            return tune.steps(**options, **self._tuning())
        games = typed_number(values[f"games-{self.question}"])
        options["games"] = whole_number(games, Phrase("lab.input.games"), 1, MOST_GAMES)
        if self.question == "compare":
            return compare.steps(**options, **self._variant())
        if self.question == "sweep":
            ends = (
                whole_number(typed_number(values[end]), Phrase(f"lab.page.{end}"), -9999, 9999)
                for end in ("from", "to")
            )
            first, last = sorted(ends)
            number = self.subject + values["field"] * self.subject.endswith(".")
            return sweep.steps(number, _spread(first, last), **options)
        return impact.steps(**options) if self.question == "impact" else simulate.steps(**options)

    def _tuning(self) -> dict[str, Any]:
        values = self.values
        minutes = checked_minutes(_typed_amount(values[f"minutes-{self.question}"]), MOST_MINUTES)
        if self.question == "price":
            return {"minutes": minutes, "card": self.card, "lock": [*{*self.locks} & {*COLUMNS}]}
        limits = {name: targets.typed_limit(name, values[f"target-{name}"]) for name in targets.NAMES}
        return {"minutes": minutes, "targets": limits, "lock": self.locks}

    def _variant(self) -> dict[str, Any]:
        rules = {name: text for name in HOUSE_RULES if (text := self.values[f"variant-{name}"].strip())}
        if self.against != _SAME:
            name = self._current.name.say(self.panel.lang)
            return {"variant_rules": rules, "variant_cards": self._current.cards, "variant_name": name}
        if not rules:
            raise fault("lab.fault.no_change")
        return {"variant_rules": rules}


def _typed_amount(text: str) -> float | str:
    """The text itself if it is no number, to be refused by name."""
    try:
        return float(text.replace("٫", ".").replace(",", ".").strip())
    except ValueError:
        return text


def _spread(first: int, last: int) -> list[int]:
    """Every value between the two, or nine evenly spaced if there are more."""
    return sorted({first + round((last - first) * step / 8) for step in range(9)})
