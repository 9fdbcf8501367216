"""Bots that can be beaten. Their moves have a point, but are often not the best."""

from random import Random

from ..engine import Move, View
from ..engine.ability import effects_in
from .greedy import GreedyBot
from .styles import NEWCOMER


class CasualBot:
    """Judges like a newcomer, and with probability `slips` makes any move that seems worth making."""

    def __init__(self, seed: int | None = None, slips: float = 0.3) -> None:
        self.slips = slips
        self._random = Random(seed)
        self._greedy = GreedyBot(style=NEWCOMER)

    def choose(self, view: View) -> Move:
        rated = self._rate(view)
        worthwhile = [move for move, rating in rated.items() if rating > 0]
        if worthwhile and self._random.random() < self.slips:
            return worthwhile[int(self._random.random() * len(worthwhile))]
        return next(iter(rated))

    def _rate(self, view: View) -> dict[Move, float]:
        return self._greedy.rate(view)


class GentleBot(CasualBot):
    """Removes no token if it can help it. When it must, it spares the learner, and does the least harm."""

    def __init__(self, seed: int | None = None, learner: int = 0) -> None:
        super().__init__(seed, slips=0.5)
        self.learner = learner

    def _rate(self, view: View) -> dict[Move, float]:
        rated = super()._rate(view)
        if view.legal[0].verb == "remove":
            return {
                min(
                    rated, key=lambda move: (bool(move.extra), move.extra == str(self.learner), rated[move])
                ): 0.0
            }
        return {move: rating for move, rating in rated.items() if not _leads_to_removal(view, move)} or rated


def _leads_to_removal(view: View, move: Move) -> bool:
    if move.verb not in ("play", "activate", "react", "place", "station", "move"):
        return False
    ability = view.cards[move.extra or move.target].ability
    body = ability.upkeep
    if move.verb == "play":
        body += ability.play
    elif move.verb == "activate":
        body = ability.activate
    elif move.verb == "react":
        body = ability.react
    elif move.verb == "place" and view.step is None:
        body += ability.place
    return any(effect.verb == "remove" for effect in effects_in(body))
