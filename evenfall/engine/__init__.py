"""The rules of Evenfall. Only this package knows them."""

from .ability import Ability, Cost, Effect
from .actions import apply
from .cards import Card, CardSet, Design
from .dealing import deal, start
from .events import Event
from .lookup import controller, tokens_to_lead
from .moves import DONE, END, PASS, Move
from .rules import Rules
from .scoring import Score, scores, totals, winners
from .state import State
from .view import PlayerView, View, view_of

__all__ = [
    "DONE", "END", "PASS", "Ability", "Card", "CardSet", "Cost", "Design", "Effect", "Event", "Move",
    "PlayerView", "Rules", "Score", "State", "View", "apply", "controller", "deal", "scores", "start",
    "tokens_to_lead", "totals", "view_of", "winners",
]  # fmt: skip
