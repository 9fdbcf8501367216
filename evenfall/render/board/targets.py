"""What a click on each thing would do. Nothing else on the board knows the kinds of move."""

from typing import NamedTuple

from ...engine import Card, Move
from ...engine.state import REACTION
from ...i18n import Phrase
from ..scene import Scene


class Target(NamedTuple):
    """A move that is not legal is still asked about, so that the click says why not."""

    move: str
    label: Phrase


def origin_of(move: Move) -> str:
    """What must be picked first, before there is anything to click for this move."""
    return move.target if move.verb == "move" else ""


class Targets:
    def __init__(self, scene: Scene) -> None:
        self._scene, self._verb = scene, scene.choosing
        origins = dict.fromkeys(filter(None, map(origin_of, scene.view.legal if self._verb else ())))
        self.origins = [scene.view.cards[card_id] for card_id in origins]
        self.origin = scene.origin if scene.origin in origins else next(iter(origins), "")

    def in_hand(self, card: Card) -> Move:
        return card.discard_move if self._verb == "discard" else card.play_move

    def in_play(self, copies: list[Card]) -> str | None:
        """For the viewer's copies of one design. None if they can only be read."""
        view, ability, is_readying = self._scene.view, copies[0].ability, self._verb == "ready"
        if view.seat is None or not (is_readying or ability.activate or ability.react):
            return None
        verb = "ready" if is_readying else "react" if view.phase == REACTION else "activate"
        # If no copy can be used, ask about the one whose refusal says most.
        me = view.players[view.seat]
        cards = sorted(copies, key=lambda card: me.is_exhausted(card) != is_readying)
        moves = [f"{verb} {card.id}" for card in cards]
        return next((move for move in moves if move in self._scene.legal), moves[0])

    def location(self, card: Card) -> Target:
        if self._verb == "move":
            label = "board.site.origin" if self.origin == card.id else "board.site.move"
            return Target(f"move {self.origin} {card.id}", Phrase(label))
        if self._verb in ("place", "station", "recall"):
            return Target(f"{self._verb} {card.id}", Phrase(f"board.site.{self._verb}"))
        return Target(card.place_move, Phrase("board.site.pay"))

    def tokens(self, location: Card, seat: int) -> str | None:
        return f"remove {location.id} {seat}" if self._verb == "remove" else None

    def buttons(self) -> list[Target]:
        """The bar's legal moves. A move's first word is its button's id."""
        labels = {"pass": "board.pass"} | (
            {} if "end_turn" in self._scene.hide else {"end": "board.end_turn"}
        )
        return [Target(move, Phrase(label)) for move, label in labels.items() if move in self._scene.legal]
