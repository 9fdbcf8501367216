"""Trains a bot, shows its learning curve, and keeps it."""

import time

from markupsafe import Markup

from ...bots import LearnedBot
from ...engine import Rules
from ...errors import InputError, excerpt, fault
from ...i18n import Phrase
from ...parts.browser import Click
from ...parts.panel import Panel
from ...parts.part import Part
from ...parts.shelf import ShelfEntry
from ...parts.trained_bots import TrainedBots, Variant
from ...playtest import Training
from ...playtest.figures import count
from ...playtest.reports import rules_in_words
from ...render.lab import training_html
from ...stepwise import Steps
from .form import Form

_JOB = "train"
_KEEP_EVERY_SECONDS = 20


class Trainer(Part):
    def __init__(self, panel: Panel, form: Form, bots: TrainedBots) -> None:
        super().__init__(panel)
        self._form, self._bots = form, bots
        self.training: Training | None = None
        self._kept_at = 0.0

    @property
    def is_running(self) -> bool:
        return self.panel.jobs.get(_JOB) is not None

    def start(self, game: Variant, steps: Steps[Training]) -> None:
        self._bots.begin(game)
        self.training, self._kept_at = None, time.monotonic()
        self.panel.jobs.start(_JOB, steps, self._arrived)
        self.panel.browser.scroll_to("training-progress")

    def update(self) -> None:
        """The bot is kept on the way, so that a reload loses little."""
        if (job := self.panel.jobs.get(_JOB)) and job.progress:
            self.training = job.progress
            if time.monotonic() - self._kept_at >= _KEEP_EVERY_SECONDS:
                self._keep(job.progress.bot)

    def _arrived(self, training: Training | None) -> None:
        if training is None:
            raise fault("lab.fault.no_games")
        self.training = training
        self._keep(training.bot)
        if self._form.question != "train":
            self.panel.tell("trained.kept")

    def _keep(self, bot: LearnedBot) -> None:
        self._bots.keep(bot, _name_of(bot))
        self._kept_at = time.monotonic()

    def do_stop_training(self, click: Click) -> None:
        self.panel.jobs.stop(_JOB)

    def do_upload_bot(self, click: Click) -> None:
        if self.is_running:
            raise fault("lab.fault.busy")
        name, content = click.files[0]
        try:
            bot = LearnedBot.from_text(content)
            if not bot.trained_on:
                raise fault("trained.knows_nothing")
            label = _name_of(bot)
        except InputError as error:
            raise InputError(Phrase("trained.not_opened", name=excerpt(name)), *error.faults) from None
        self._bots.begin()
        self._bots.keep(bot, label)
        self.panel.tell("trained.kept")

    def do_download_bot(self, click: Click) -> None:
        self._bots.slot.fetch(click.arg, self._download)

    def _download(self, entry: ShelfEntry) -> None:
        self.panel.browser.download("evenfall-bot.json", entry.content().encode(), "application/json")

    def html(self) -> Markup:
        """Under another question, only the progress."""
        training, is_running = self.training, self.is_running
        return self.render(
            "trainer.html.j2",
            is_asked=self._form.question == "train",
            is_running=is_running,
            training=training,
            count=count,
            body=training and training_html(training, self.panel.lang, is_running),
            kept=self._bots.slot.entries,
        )


def _name_of(bot: LearnedBot) -> Phrase:
    first = bot.trained_on[0]
    return Phrase(
        "trained.name",
        cards=[*dict.fromkeys(excerpt(each.cards) for each in bot.trained_on[:20] if each.cards)][:3]
        or Phrase("work.unnamed"),
        players=sorted({each.players for each in bot.trained_on}),
        rules=rules_in_words(Rules.from_mapping(first.rules)),
        games=count(sum(each.games for each in bot.trained_on)),
    )
