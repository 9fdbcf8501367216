"""The bot that learned by self-play: it tries each move, and takes the one whose table it judges best."""

from typing import TYPE_CHECKING

from ..engine import CardSet, Move, Rules, View
from ..engine.view import any_table
from ..files import FilePath, read_bytes, write_bytes
from .table import nothing_to_choose

if TYPE_CHECKING:
    from .learning.brain import Brain
    from .learning.file import Schooling


class LearnedBot:
    """It leaves nothing to chance, so `seed` changes nothing. Without a `brain` it has the shipped one."""

    def __init__(self, seed: int | None = None, brain: "Brain | None" = None, name: str = "trained") -> None:
        self._brain, self.name = brain, name

    @classmethod
    def load(cls, path: FilePath) -> "LearnedBot":
        return cls.from_text(read_bytes(path))

    @classmethod
    def from_text(cls, content: bytes | str) -> "LearnedBot":
        from .learning import brain, file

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
        """Whether it was trained on these very cards, for so many players, under these house rules."""
        return self.brain.knows(cards, players, rules or Rules())

    def choose(self, view: View) -> Move:
        if len(view.legal) == 1:
            return view.legal[0]
        leads = self._leads(view)
        return view.legal[leads.index(max(leads))]

    def rate(self, view: View) -> dict[Move, float]:
        """Each legal move, best first, with the points by which it expects to end ahead of the mean rival."""
        unit = self.brain.ready_for(view.cards)[1].unit
        rated = zip(view.legal, self._leads(view), strict=True)
        return {move: lead * unit for move, lead in sorted(rated, key=lambda pair: -pair[1])}

    def _leads(self, view: View) -> list[float]:
        if not view.legal:
            raise nothing_to_choose(view)
        return self.brain.leads_after(any_table(view), view.legal)

    def __deepcopy__(self, memo: object) -> "LearnedBot":
        """Play changes nothing in it, so every game can have this one."""
        return self

    def __repr__(self) -> str:
        sets = dict.fromkeys(each.cards for each in self.trained_on)
        return f"<LearnedBot: {sum(each.games for each in self.trained_on)} games with {', '.join(sets)}>"


def _shipped_brain() -> "Brain":
    from .learning.brain import shipped_brain  # NumPy is slow to import

    return shipped_brain()
