"""The bot that learned by self-play: it tries each move, and takes the one whose table it judges best."""

from functools import cache
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from ..engine import CardSet, Move, Rules, View
from ..engine.view import any_table
from ..errors import excerpt, fault
from ..files import FilePath, read_bytes, write_bytes
from .table import nothing_to_choose

if TYPE_CHECKING:
    from .learning.brain import Brain
    from .learning.file import Schooling

SHIPPED_FILE = Path(__file__).with_name("learned.json")


class LearnedBot:
    """It leaves nothing to chance, so `seed` changes nothing. Without a `brain` it has the shipped one."""

    def __init__(self, seed: int | None = None, brain: "Brain | None" = None, name: str = "trained") -> None:
        self._brain, self.name = brain, name

    @classmethod
    def load(cls, path: FilePath) -> "LearnedBot":
        return cls.from_text(read_bytes(path))

    @classmethod
    def from_text(cls, content: bytes | str) -> "LearnedBot":
        from .learning import brain, file  # NumPy is slow to import

        return cls(brain=brain.Brain(*file.loads(content)))

    def save(self, path: FilePath) -> None:
        write_bytes(path, self.brain.dumps().encode())

    @property
    def brain(self) -> "Brain":
        return self._brain or _shipped_brain()

    @property
    def trained_on(self) -> "list[Schooling]":
        return self.brain.trained_on

    def knows(self, cards: CardSet, players: int = 2, rules: Rules | None = None) -> bool:
        """Whether it was trained enough on these very cards, with so many players and these house rules."""
        if not isinstance(cards, CardSet):
            raise fault("train.fault.not_cards", value=excerpt(cards))
        return self.brain.knows(cards, players, rules or Rules())

    def choose(self, view: View) -> Move:
        if not view.legal:
            raise nothing_to_choose(view)
        brain = self.brain
        moves = brain.options(view)
        if len(moves) == 1:
            return moves[0]
        leads = brain.leads_after(any_table(view), moves)
        return moves[leads.index(max(leads))]

    def rate(self, view: View) -> dict[Move, float]:
        """Each legal move, best first, with the points by which it expects to end ahead of the mean rival."""
        chosen, unit = self.choose(view), self.brain.ready_for(view.cards)[1].unit
        leads = dict(zip(view.legal, self.brain.leads_after(any_table(view), view.legal), strict=True))
        leads[chosen] = max(leads.values())  # free power is taken first, whatever else is on offer
        return {
            move: leads[move] * unit
            for move in sorted(leads, key=lambda move: (move != chosen, -leads[move]))
        }

    def __deepcopy__(self, memo: object) -> "LearnedBot":
        """Play changes nothing in it, so every game can have this one."""
        return self

    def __repr__(self) -> str:
        sets = dict.fromkeys(each.cards for each in self.trained_on)
        return f"<LearnedBot: {sum(each.games for each in self.trained_on)} games with {', '.join(sets)}>"


def trained_from(bot: object) -> LearnedBot:
    """Checks a caller's choice: a trained bot, its file, or None for `learned`."""
    if isinstance(bot, str | PathLike):
        return LearnedBot() if bot == "learned" else LearnedBot.load(bot)
    if not isinstance(bot, LearnedBot | None):
        raise fault("train.fault.not_trained", value=excerpt(bot))
    return bot or LearnedBot()


@cache
def _shipped_brain() -> "Brain":
    return LearnedBot.load(SHIPPED_FILE).brain
