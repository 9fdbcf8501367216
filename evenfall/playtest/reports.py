"""What every report has: plain sentences, sections of figures, and how to get it again."""

import csv
import io
import shlex
from collections.abc import Iterator, Mapping
from functools import cached_property
from hashlib import blake2b
from typing import TYPE_CHECKING, Any, ClassVar

from ..bots import BOTS
from ..bots.own import BotFile
from ..cards import prose_note, shipped_cards
from ..cards.delimited import FORMULA
from ..cards.export import clean_table, csv_text
from ..drawing import Drawn
from ..engine import CardSet, Design, Rules
from ..engine.rules import rule_value
from ..i18n import Phrase, say
from ..schema import Format
from .figures import Figure, Section, bot_label, count
from .findings import advice_on
from .running import Run
from .setups import DEFAULT_PACE, Setup

if TYPE_CHECKING:
    import pandas

FIGURES = Format("evenfall-report", dict[str, Any])
_FIELDS = ("value", "low", "high", "verdict", "margin", "games_needed", "before", "after")
# In these sections a figure's own name does not say what it measures.
_GROUPS = ("seat", "leader", "bot", "used", "worth", "time_by_round")


class Report(Drawn, Mapping[str, Figure]):
    """The figures by name: `report["rounds"]`, or with its section, `report["seat.0"]`."""

    # Two runs are two reports, whatever their figures.
    __eq__, __hash__ = object.__eq__, object.__hash__

    csv_columns: ClassVar[tuple[str, ...]] = ("section", "name", "label", *_FIELDS)
    question: ClassVar[str]

    def __init__(self, setup: Setup, run: Run) -> None:
        self.setup = setup
        self.tally = run.tally
        self.games = run.tally.games
        self.games_asked = run.asked
        self.seconds = run.seconds
        self.failure = run.failure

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

    def name_of(self, section: Section, figure: Figure) -> str:
        return f"{section.key}.{figure.name}" if section.key in _GROUPS else figure.name

    @cached_property
    def _named(self) -> dict[str, tuple[Section, Figure]]:
        return {self.name_of(s, figure): (s, figure) for s in self.sections for figure in s.figures}

    def __getitem__(self, name: str) -> Figure:
        if name in self._named:
            return self._named[name][1]
        for section, figure in self._named.values():
            if name in (figure.name, f"{section.key}.{figure.name}"):
                return figure
        raise KeyError(name)

    def __iter__(self) -> Iterator[str]:
        return iter(self._named)

    def __len__(self) -> int:
        return len(self._named)

    def __bool__(self) -> bool:
        return True

    def to_frame(self, lang: str = "en") -> "pandas.DataFrame":
        """A row for each figure, indexed by its name. Columns that no figure fills are left out."""
        import pandas

        rows = [
            [section.key, without_isolates(figure.title(lang)), *(getattr(figure, f) for f in _FIELDS)]
            for section, figure in self._named.values()
        ]
        frame = pandas.DataFrame(rows, pandas.Index(list(self), name="name"), ["section", "label", *_FIELDS])
        return frame.dropna(axis="columns", how="all") if rows else frame

    def prose_cards(self) -> list[Design]:
        designs = [design for setup in self.setups().values() for design in setup.designs]
        return list({d.id: d for d in designs if d.copies and d.text("en")}.values())

    def warnings(self) -> list[Phrase]:
        """What the reader must know before trusting any figure."""
        warnings = []
        if self.failure:
            games = {"games": count(self.games), "asked": count(self.games_asked)}
            warnings.append(Phrase("lab.warn.workers_lost", cause=self.failure, **games))
        elif not self.complete:
            warnings.append(
                Phrase("lab.warn.stopped", games=count(self.games), asked=count(self.games_asked))
            )
        if prose := prose_note(CardSet(self.prose_cards())):
            warnings.append(prose)
        if set(self.setup.bots) == {"random"}:
            warnings.append(Phrase("lab.warn.random"))
        if self.setup.has_untrained_bot():
            warnings.append(Phrase("trained.not.player"))
        return warnings

    def summary(self) -> Phrase:
        setup = self.setup
        return Phrase(
            "lab.summary",
            games=count(self.games),
            cards=card_set_name(setup),
            players=setup.players,
            bots=[bot_label(bot) for bot in dict.fromkeys(setup.bots)],
            rules=rules_in_words(setup.rules),
            seed=setup.seed,
        )

    def method(self) -> list[Phrase]:
        return [Phrase(f"lab.method.{self.question}"), Phrase("lab.method.bots")]

    def command(self) -> str | None:
        """The command that gives these figures again, beside the sheets in `setups`.

        There is none for a bot that was made in Python or trained on a page.
        """
        setup, bots = self.setup, []
        for name in setup.bots if len(set(setup.bots)) > 1 else setup.bots[:1]:
            own = setup.entrant(name).own
            if name not in BOTS and not isinstance(own, BotFile):
                return None
            bots.append(own.notation if isinstance(own, BotFile) else name)
        words = ["evenfall", self.question, "--players", str(setup.players), "--games", str(self.games)]
        words += ["--bots", ",".join(bots), f"--seed={setup.seed}", "--cards", "cards.csv"]
        words += ["--seconds-per-decision", f"{setup.pace:g}"] * (setup.pace != DEFAULT_PACE)
        return shlex.join(words + rule_options("--rule", setup.rules, Rules()))

    def data(self) -> dict[str, Any]:
        """What `--json` prints."""
        setup = self.setup
        return FIGURES.wrap(
            {
                "question": self.question,
                "games": self.games,
                "games_asked": self.games_asked,
                "complete": self.complete,
                "seconds": round(self.seconds, 4),
                "players": setup.players,
                "seated": list(setup.bots),
                "seed": setup.seed,
                "rules": setup.rules.changes(),
                "seconds_per_decision": setup.pace,
                "card_set": without_isolates(card_set_name(setup).say("en")),
                "shipped_cards": setup.designs == shipped_cards().designs,
                "prose_cards": [design.id for design in self.prose_cards()],
                "warnings": [warning.say("en") for warning in self.warnings()],
                "findings": [finding.say("en") for finding in self.findings],
                "advice": [advice and advice.say("en") for advice in map(advice_on, self.findings)],
            }
        )

    def csv(self, lang: str = "en") -> str:
        """Every figure, one to a row, and then what was run. Shares are fractions of 1."""
        out = io.StringIO()
        writer = csv.DictWriter(out, self.csv_columns)
        writer.writeheader()
        writer.writerows({key: _inert(cell) for key, cell in row.items()} for row in self.csv_rows(lang))
        return out.getvalue()

    def csv_rows(self, lang: str) -> list[dict[str, object]]:
        rows = [
            {"section": section.key, "label": figure.title(lang), **figure.data()}
            for section in self.sections
            for figure in section.figures
        ]
        words = [("run", "question", say(lang, f"lab.question.{self.question}"))]
        words += [("run", "summary", self.summary().say(lang))]
        words += [("run", "warning", warning.say(lang)) for warning in self.warnings()]
        words += [("run", "command", command) for command in [self.command()] if command]
        words += [("prose_cards", design.id, design.name(lang)) for design in self.prose_cards()]
        return rows + [dict(zip(self.csv_columns, row, strict=False)) for row in words]

    def text(self, lang: str = "en") -> str:
        lines = [say(lang, f"lab.question.{self.question}"), self.summary().say(lang), ""]
        lines += [f"! {warning.say(lang)}" for warning in self.warnings()]
        for finding in self.findings:
            advice = advice_on(finding)
            lines += [f"• {finding.say(lang)}", *([f"  {advice.say(lang)}"] if advice else [])]
        for section in self.sections:
            lines += ["", self.heading(section).say(lang), *_aligned(section.figures, lang)]
        return "\n".join([*lines, "", *(note.say(lang) for note in self.method())])

    def __str__(self) -> str:
        return self.text()

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.games} games, {self.setup.players} players>"


def card_set_name(setup: Setup) -> Phrase:
    """With a mark that changes with any edit, since one file's name stands for many versions."""
    if setup.designs == shipped_cards().designs and not setup.cards_name:
        return Phrase("lab.cards.shipped")
    mark = blake2b(sheet_of(setup).encode(), digest_size=2).hexdigest()
    key = "lab.cards.named" if setup.cards_name else "lab.cards.unnamed"
    return Phrase(key, name=setup.cards_name, n=sum(bool(d.copies) for d in setup.designs), mark=mark)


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
    if not isinstance(cell, str):
        return cell
    text = without_isolates(cell)
    return f"'{text}" if FORMULA.match(text) else text


def without_isolates(text: str) -> str:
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
