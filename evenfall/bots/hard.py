"""The strongest bot."""

from ..engine import Move, View
from ..engine.chance import derive
from .learned import LearnedBot, trained_from
from .search import HARD, SearchBot


class HardBot(SearchBot):
    """Searches on top of `judge`. With cards that are new to the judge, it plays as `search` does."""

    def __init__(self, seed: int | None = None, budget: int = HARD, judge: LearnedBot | None = None) -> None:
        super().__init__(seed, budget)
        self.judge = trained_from(judge)

    def choose(self, view: View) -> Move:
        if len(view.legal) < 2 or not self.judge.knows(view.cards, len(view.players), view.rules):
            return super().choose(view)
        from .learning.looking_ahead import LookAhead

        return LookAhead(self.judge.brain, view, derive(self.seed, view.round, view.turn)).best(self.budget)
