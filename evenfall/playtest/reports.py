"""What every report has: plain sentences, sections of figures, and how to get it again."""

import csv
import io
import shlex
from functools import cached_property
from typing import Any, ClassVar

from ..cards import prose_note, shipped_cards
from ..cards.delimited import FORMULA
from ..cards.export import clean_table, csv_text
from ..engine import CardSet, Design, Rules
from ..engine.rules import rule_value
from ..i18n import Phrase, say
from .figures import Figure, Section, bot_label, count
from .running import Run
from .setups import Setup

FORMAT = 1
_COLUMNS = ("name", "label", "value", "low", "high", "verdict", "margin", "games_needed", "before", "after")


class Report:
    """`report["rounds"]` is one figure; `report["seat.0"]` names its section too."""

    question: ClassVar[str]

    def __init__(self, setup: Setup, run: Run) -> None:
        self.setup = setup
        self.tally = run.tally
        self.games = run.tally.games
        self.games_asked = run.asked
        self.seconds = run.seconds

    @property
    def complete(self) -> bool:
        return self.games == self.games_asked

    @cached_property
    def sections(self) -> list[Section]:
        raise NotImplementedError

    @cached_property
    def findings(self) -> list[Phrase]:
        """The plain sentences that the report opens with."""
        raise NotImplementedError

    def setups(self) -> dict[str, Setup]:
        """Each version of the game that was played, by the name of its sheet in `command`."""
        return {"cards.csv": self.setup}

    def section(self, key: str) -> list[Figure]:
        return [figure for section in self.sections if section.key == key for figure in section.figures]

    def heading(self, section: Section) -> Phrase:
        return Phrase(f"lab.section.{section.key}")

    def __getitem__(self, name: str) -> Figure:
        for section in self.sections:
            for figure in section.figures:
                if name in (figure.name, f"{section.key}.{figure.name}"):
                    return figure
        raise KeyError(name)

    def prose_cards(self) -> list[Design]:
        designs = [design for setup in self.setups().values() for design in setup.designs]
        return list({d.id: d for d in designs if d.copies and d.text("en")}.values())

    def warnings(self) -> list[Phrase]:
        """What the reader must know before trusting any figure."""
        warnings = []
        if not self.complete:
            warnings.append(
                Phrase("lab.warn.stopped", games=count(self.games), asked=count(self.games_asked))
            )
        if prose := prose_note(CardSet(self.prose_cards())):
            warnings.append(prose)
        if set(self.setup.bots) == {"random"}:
            warnings.append(Phrase("lab.warn.random"))
        return warnings

    def summary(self) -> Phrase:
        setup = self.setup
        return Phrase(
            "lab.summary",
            games=count(self.games),
            players=setup.players,
            bots=[bot_label(bot) for bot in dict.fromkeys(setup.bots)],
            rules=rules_in_words(setup.rules),
            seed=setup.seed,
        )

    def method(self) -> list[Phrase]:
        return [Phrase(f"lab.method.{self.question}"), Phrase("lab.method.bots")]

    def command(self) -> str | None:
        """The command that gives this report again, beside the sheets in `setups`."""
        setup = self.setup
        words = ["evenfall", self.question, "--players", str(setup.players), "--games", str(self.games_asked)]
        bots = setup.bots if len(set(setup.bots)) > 1 else setup.bots[:1]
        words += ["--bots", ",".join(bots), f"--seed={setup.seed}", "--cards", "cards.csv"]
        return shlex.join(words + rule_options("--rule", setup.rules, Rules()))

    def data(self) -> dict[str, Any]:
        """What `--json` prints."""
        setup = self.setup
        return {
            "format": FORMAT,
            "question": self.question,
            "games": self.games,
            "complete": self.complete,
            "seconds": round(self.seconds, 4),
            "players": setup.players,
            "seated": list(setup.bots),
            "seed": setup.seed,
            "rules": setup.rules.changes(),
            "shipped_cards": setup.designs == shipped_cards().designs,
            "prose_cards": [design.id for design in self.prose_cards()],
            "findings": [finding.say("en") for finding in self.findings],
        }

    def csv(self, lang: str = "en") -> str:
        """Every figure, one to a row. Shares are fractions of 1."""
        out = io.StringIO()
        writer = csv.DictWriter(out, ("section", *_COLUMNS))
        writer.writeheader()
        writer.writerows(
            dict(zip(writer.fieldnames, map(_inert, row), strict=False)) for row in self.csv_rows(lang)
        )
        return out.getvalue()

    def csv_rows(self, lang: str) -> list[list[object]]:
        rows: list[list[object]] = []
        for section in self.sections:
            for figure in section.figures:
                fields = figure.data() | {"label": _without_isolates(figure.title(lang))}
                rows.append([section.key, *(fields.get(column) for column in _COLUMNS)])
        return rows + [["prose_cards", design.id, design.name(lang)] for design in self.prose_cards()]

    def text(self, lang: str = "en") -> str:
        lines = [say(lang, f"lab.question.{self.question}"), self.summary().say(lang), ""]
        lines += [f"! {warning.say(lang)}" for warning in self.warnings()]
        lines += [f"• {finding.say(lang)}" for finding in self.findings]
        for section in self.sections:
            lines += ["", self.heading(section).say(lang), *_aligned(section.figures, lang)]
        return "\n".join([*lines, "", *(note.say(lang) for note in self.method())])

    def __str__(self) -> str:
        return self.text()

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.games} games, {self.setup.players} players>"


def rules_in_words(rules: Rules, base: Rules | None = None) -> Phrase:
    changes = [
        Phrase("lab.rule", label=Phrase(f"house.{name}"), value=rule_value(value))
        for name, value in rules.changes(base).items()
    ]
    return Phrase("lab.as_is", text=changes) if changes else Phrase("lab.as_written")


def rule_options(option: str, rules: Rules, base: Rules) -> list[str]:
    changes = rules.changes(base).items()
    return [word for name, value in changes for word in (option, f"{name}={str(value).lower()}")]


def sheet_of(setup: Setup) -> str:
    return csv_text(clean_table(setup.cards))


def verdict_in_words(figure: Figure, lang: str) -> str:
    if figure.games_needed:
        return say(lang, "lab.verdict.needs", games=count(figure.games_needed))
    return say(lang, f"lab.verdict.{figure.verdict}") if figure.verdict else ""


def _inert(cell: object) -> object:
    """Keeps a spreadsheet from taking a user's text for a formula."""
    return f"'{cell}" if isinstance(cell, str) and FORMULA.match(cell) else cell


def _without_isolates(text: str) -> str:
    return text.replace("\u2068", "").replace("\u2069", "")


def _aligned(figures: list[Figure], lang: str) -> list[str]:
    rows = [
        (f.title(lang), f.amount(f.value).name(lang), f"({f.interval(lang)})", verdict_in_words(f, lang))
        for f in figures
    ]
    title, value, interval, _ = (max(map(len, column)) for column in zip(*rows, strict=True))
    return [
        f"  {row[0]:<{title}}  {row[1]:>{value}}  {row[2]:<{interval}}  {row[3]}".rstrip() for row in rows
    ]
