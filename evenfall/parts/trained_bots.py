"""A visitor's trained bots. In any game, the newest that knows it stands for `learned`."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from markupsafe import Markup

from ..bots import LearnedBot
from ..cards.export import clean_table, csv_text
from ..engine import CardSet, Rules, State, View
from ..errors import InputError
from ..i18n import Phrase
from ..playtest.figures import count
from .browser import Visit
from .panel import Notice, Panel
from .part import Part
from .shelf import ShelfEntry, Slot

SHIPPED = LearnedBot()


class Variant(NamedTuple):
    """What a bot is trained on."""

    cards: CardSet
    players: int
    rules: Rules

    @classmethod
    def of(cls, table: State | View) -> "Variant":
        return cls(table.cards, len(table.players), table.rules)


class TrainedBots(Part):
    """A bot is large, so the browser is asked for one only when a game has its cards."""

    styles = ("trained_bots.css",)

    def __init__(self, panel: Panel) -> None:
        super().__init__(panel)
        self.slot = Slot(panel, "bot", page="playtest")
        self.parts = (self.slot,)
        self._read: dict[tuple[str, float], LearnedBot | None] = {}  # None if it is damaged
        self._asked: dict[tuple[str, float], Visit] = {}
        self._waiting: list[tuple[Variant, Callable[[LearnedBot], None]]] = []

    def bot_for(self, game: Variant) -> LearnedBot:
        """One that `fetch` has brought, or else the shipped one, which may not know the game."""
        found = self._own(game)
        return found[1] if found else SHIPPED

    def fetch(self, game: Variant) -> bool:
        """Whether `bot_for` has its answer. If not, the browser has been asked."""
        for entry in self._with_cards(game.cards):
            version = _version(entry)
            if version not in self._read and entry.text is not None:
                self._read_entry(entry)
            if (bot := self._read.get(version)) and _fits(bot, game):
                break
            if version not in self._read:
                if version not in self._asked:
                    self.panel.browser.requests.append({"do": "look", "id": entry.id})
                if self._asked.setdefault(version, self.panel.visit) is self.panel.visit:
                    return False
        return True

    def with_bot(self, game: Variant, then: Callable[[LearnedBot], None]) -> None:
        """Call `then` at once, or as soon as the browser has sent the bot."""
        if self.fetch(game):
            then(self.bot_for(game))
        else:
            self._waiting.append((game, then))

    def update(self) -> None:
        waiting, self._waiting = self._waiting, []
        for game, then in waiting:
            self.with_bot(game, then)

    def _with_cards(self, cards: CardSet) -> Iterator[ShelfEntry]:
        for entry in self.slot.entries:
            from ..bots.learning.brain import fingerprint  # NumPy is slow to import

            if fingerprint(cards) in entry.head.extra.get("cards", "").split():
                yield entry

    def _own(self, game: Variant) -> tuple[ShelfEntry, LearnedBot] | None:
        bots = ((entry, self._read.get(_version(entry))) for entry in self._with_cards(game.cards))
        return next(((entry, bot) for entry, bot in bots if bot and _fits(bot, game)), None)

    def _read_entry(self, entry: ShelfEntry) -> None:
        try:
            self._read[_version(entry)] = LearnedBot.from_text(entry.content())
        except InputError as error:
            self._read[_version(entry)] = None
            self.panel.notice = Notice([Phrase("trained.unusable", name=entry), *error.faults], "fault")

    def begin(self, game: Variant | None = None) -> None:
        """`keep` now makes a new entry, or carries on that of a bot which knows nothing but this game."""
        found = self._own(game) if game else None
        self.slot.start(found[0] if found and len(found[1].trained_on) == 1 else None)

    def keep(self, bot: LearnedBot, name: Phrase) -> None:
        cards = " ".join(sorted({each.fingerprint for each in bot.trained_on}))
        self.slot.put(bot.brain.dumps(), name, cards=cards)
        here = {_version(entry) for entry in self.slot.entries}
        self._read = {version: old for version, old in self._read.items() if version in here}
        self._read[_version(self.slot.entries[0])] = bot

    def note(self, game: Variant, role: str, act: str = "", arg: str = "") -> Markup:
        """Says if the visitor's bot has this role, or if none knows the game. `act` is the offer to train."""
        found = self._own(game)
        is_awaited = any(visit is self.panel.visit for visit in self._asked.values())
        whose = "own" if found else "shipped" if SHIPPED.knows(*game) else "not"
        if found and role == "judge" and not found[1].knows(*game):
            whose = "begun"
        if is_awaited or (whose == "shipped" and role != "pupil"):
            return Markup()
        games = count(sum(each.games for each in self.bot_for(game).trained_on))
        return self.render("trained_bots.html.j2", whose=whose, role=role, games=games, act=act, arg=arg)

    def go_and_train(self, game: Variant) -> None:
        rules = {name: str(value).lower() for name, value in game.rules.changes().items()}
        query = {"question": "train", "players": game.players, "pile_per_player": ""} | rules
        sheet = csv_text(clean_table(game.cards))
        self.panel.browser.hand_off("train", {"sheet": sheet}, self.panel.href("playtest", **query))


def _fits(bot: LearnedBot, game: Variant) -> bool:
    """One that has only begun on a game still beats one that has never met it."""
    return bot.knows(*game) or (bot.brain.has_met(*game) and not SHIPPED.knows(*game))


def _version(entry: ShelfEntry) -> tuple[str, float]:
    return entry.key, entry.head.time
