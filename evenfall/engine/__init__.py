"""The rules of Evenfall. Only this package knows them."""

from .ability import Ability, Cost, Effect
from .actions import apply
from .cards import Card, CardSet, Design
from .dealing import deal, start
from .events import Event
from .moves import END, PASS, Move
from .rules import Rules
from .scoring import Score, controller, scores, tokens_to_lead, totals, winners
from .state import State
from .view import PlayerView, View, view_of

__all__ = [
    "END", "PASS", "Ability", "Card", "CardSet", "Cost", "Design", "Effect", "Event", "Move", "PlayerView",
    "Rules", "Score", "State", "View", "apply", "controller", "deal", "scores", "start", "tokens_to_lead",
    "totals", "view_of", "winners",
]  # fmt: skip
