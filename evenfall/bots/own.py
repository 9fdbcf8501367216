"""Users' own bots: an object with `choose(view)`, a class that makes one, or either of them in a file."""

import copy
import inspect
import sys
import traceback
from functools import lru_cache
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from ..engine import Move, View
from ..engine.refusals import explain
from ..errors import BotError, excerpt, fault, suggestion
from ..files import read_bytes
from ..i18n import Phrase


class BotFile(NamedTuple):
    """`file.py:Name`. It holds the file's text, so that a worker on another machine needs no copy."""

    notation: str
    path: Path
    name: str
    source: bytes

    @classmethod
    def read(cls, notation: str) -> "BotFile":
        """Only the command line may call this: nothing that a page is sent ever names code."""
        path, colon, name = notation.rpartition(":")
        if not (colon and path.endswith(".py") and name.isidentifier()):
            raise fault("own_bot.notation", text=excerpt(notation))
        return cls(notation, Path(path).absolute(), name, read_bytes(path))

    def load(self) -> object:
        names = vars(_module(self.path, self.source))
        if self.name not in names:
            bots = [name for name, value in names.items() if hasattr(value, "choose")]
            hint = suggestion(self.name, bots) if bots else None
            raise fault("own_bot.not_in_file", path=self.path.name, name=self.name, hint=hint)
        return names[self.name]


@lru_cache(maxsize=16)
def _module(path: Path, source: bytes) -> ModuleType:
    module = ModuleType(f"evenfall_bot_{path.stem}_{abs(hash(path))}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    sys.path.append(str(path.parent))  # like a script, it may import the files beside it
    try:
        exec(compile(source, path, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        raise fault("own_bot.bad_file", path=path.name, error=_described(error)) from error
    return module


class OwnBot:
    """Plays as a fresh copy of the user's bot, and lets only legal moves through."""

    def __init__(self, bot: object, name: str, seed: int | None) -> None:
        self.name = name
        bot = bot.load() if isinstance(bot, BotFile) else bot
        try:
            self._bot = _fresh(bot, seed)
        except Exception as error:
            raise fault("own_bot.not_made", name=name, error=_described(error)) from error
        if not callable(getattr(self._bot, "choose", None)):
            raise fault("own_bot.not_a_bot", value=name if isinstance(bot, type) else excerpt(bot))

    def choose(self, view: View) -> Move:
        try:
            answer = self._bot.choose(view)
        except (Exception, SystemExit) as error:
            raise BotError(Phrase("own_bot.raised", name=self.name, error=_described(error))) from error
        notation = " ".join(answer.split()) if isinstance(answer, str) else f"<{excerpt(answer)}>"
        for move in view.legal:
            if move == notation:
                return move
        reason = explain(view.sample(), notation).reason
        raise BotError(Phrase("own_bot.illegal", name=self.name, move=excerpt(answer), reason=reason))


def name_of(bot: object) -> str:
    if isinstance(bot, BotFile):
        return bot.name
    maker = getattr(bot, "func", bot)  # of a `functools.partial`
    names = (getattr(bot, "name", None), getattr(maker, "__name__", None), type(bot).__name__)
    return excerpt(next(name for name in names if name and isinstance(name, str)))


def _fresh(bot: Any, seed: int | None) -> Any:
    """No game may depend on the ones before it, or the figures would depend on who played which."""
    if callable(bot) and (isinstance(bot, type) or not hasattr(bot, "choose")):
        return bot(seed=seed) if _takes_seed(bot) else bot()
    try:
        return copy.deepcopy(bot)
    except TypeError:  # it holds a file or a lock, and so can only play as itself
        return bot


def _takes_seed(maker: Any) -> bool:
    try:
        return "seed" in inspect.signature(maker).parameters
    except ValueError:  # a compiled class may not tell
        return False


def _described(error: BaseException) -> str:
    """With the last place in the user's own code."""
    package = str(Path(__file__).parents[1])
    frames = [f for f in traceback.extract_tb(error.__traceback__) if not f.filename.startswith(package)]
    place = f" ({Path(frames[-1].filename).name}:{frames[-1].lineno}, {frames[-1].name})" if frames else ""
    return f"{type(error).__name__}: {str(error)[:300]}{place}"
