"""Given a view, choose a move."""

import os
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import NamedTuple, Protocol, TypeAlias

from ..engine import Move, View
from ..errors import checked_seed, excerpt, fault, suggestion
from ..files import FilePath
from .casual import CasualBot, GentleBot
from .greedy import GreedyBot
from .hard import HardBot
from .learned import LearnedBot
from .own import BotFile, OwnBot, name_of
from .random_bot import RandomBot
from .search import NORMAL, SearchBot
from .styles import BUILDER, CONQUEROR

__all__ = ["BOTS", "Bot", "GentleBot", "GreedyBot", "HardBot", "LearnedBot", "SearchBot", "make_bot"]


class Bot(Protocol):
    def choose(self, view: View) -> Move: ...


BOTS: dict[str, Callable[[int | None], Bot]] = {
    "random": RandomBot,
    "greedy": GreedyBot,
    "builder": partial(GreedyBot, style=BUILDER),
    "conqueror": partial(GreedyBot, style=CONQUEROR),
    "learned": LearnedBot,
    "search": SearchBot,
    "gentle": GentleBot,
    "easy": CasualBot,
    "normal": partial(SearchBot, budget=NORMAL),
    "hard": HardBot,
}


# A bot's name, a trained bot's file, or a user's own: an object, or a class that makes one.
# A string never names code.
AnyBot: TypeAlias = FilePath | Bot | Callable[..., Bot] | BotFile
Bots: TypeAlias = AnyBot | Iterable[AnyBot]


def make_bot(name: FilePath, seed: int | None = None) -> Bot:
    """By name, or from a trained bot's file. The same name, seed and views give the same moves."""
    return _trained(name) or _ours(str(name), seed)


def checked_name(name: str) -> str:
    """For a name that comes from a page or a stored report, which must never be taken for a file's."""
    if name not in BOTS:
        raise fault("input.unknown_bot", name=excerpt(name), hint=suggestion(name, BOTS))
    return name


def _ours(name: str, seed: int | None) -> Bot:
    return BOTS[checked_name(name)](None if seed is None else checked_seed(seed))


def _trained(bot: object) -> LearnedBot | None:
    if isinstance(bot, str):
        looks_like_a_file = bool(Path(bot).suffix) or os.path.isfile(bot)  # noqa: PTH113  (never raises)
        if bot in BOTS or ".py:" in bot or not looks_like_a_file:
            return None
    elif not isinstance(bot, os.PathLike):
        return None
    trained = LearnedBot.load(bot)
    trained.name = Path(bot).stem
    return trained


class Entrant(NamedTuple):
    """One kind of player. `own` is the user's object, class or file; ours go by their name alone."""

    name: str
    own: object = None

    @property
    def is_own(self) -> bool:
        return self.own is not None

    def make(self, seed: int | None) -> Bot:
        return OwnBot(self.own, self.name, seed) if self.is_own else _ours(self.name, seed)


def entrants(bots: Bots) -> list[Entrant]:
    """From one bot, several, or names with commas. Each is tried, and unlike bots get unlike names."""
    if isinstance(bots, str):
        bots = [name.strip() for name in bots.split(",")]
    is_one = isinstance(bots, BotFile) or hasattr(bots, "choose")
    found: list[Entrant] = []
    read: dict[object, LearnedBot | None] = {}
    for bot in bots if isinstance(bots, Iterable) and not is_one else [bots]:
        if isinstance(bot, str | os.PathLike):
            bot = read.get(bot) or read.setdefault(bot, _trained(bot)) or bot
        found.append(Entrant(bot) if isinstance(bot, str) else _own_entrant(bot, found))
        found[-1].make(0)
    return found


def _own_entrant(bot: object, others: list[Entrant]) -> Entrant:
    if bot is None:
        raise fault("own_bot.not_a_bot", value="None")
    for other in others:
        if other.own is bot or (isinstance(bot, BotFile) and bot == other.own):
            return other
    taken, name = {*BOTS, "person", *(other.name for other in others)}, name_of(bot)
    names = (name, *(f"{name}-{number}" for number in range(2, len(taken) + 2)))
    return Entrant(next(name for name in names if name not in taken), bot)


def seated(bots: Bots, players: int) -> list[Entrant]:
    """One for each seat, from that many or from one."""
    found = entrants(bots)
    if len(found) not in (1, players):
        raise fault("lab.fault.bot_count", players=players, bots=len(found))
    return found * (players // len(found))
