"""What a click on each thing would do. It follows from the kind of target, so a verb needs nothing here."""

from collections.abc import Iterable
from typing import NamedTuple

from ...engine import Card, Move
from ...engine.lookup import owner_of, site_of
from ...engine.state import REACTION
from ...engine.verbs import BY_WORD
from ...i18n import Phrase
from ...text import move_phrase
from ..scene import Scene

_SITE_LABELS = ("place", "station", "recall")
_NUMBERED = ("option", "seat", "face_down")


class Target(NamedTuple):
    """A move that is not legal is still asked about, so that the click says why not."""

    move: str
    label: Phrase


class Pick(NamedTuple):
    """A card in the bar's strip. One in play has an `owner`, and perhaps a `station`."""

    target: Target
    card: Card
    owner: int | None = None
    station: Card | None = None


def origin_of(move: Move) -> str:
    """What must be picked first, before there is anything to click for this move."""
    return move.target if move.verb in BY_WORD and BY_WORD[move.verb].target == "route" else ""


class Targets:
    def __init__(self, scene: Scene) -> None:
        self._scene, self._view, self._word = scene, scene.view, scene.choosing
        self._kind = scene.view.target if self._word else ""
        self._picks = [move for move in scene.view.legal if move.verb == self._word]
        origins = dict.fromkeys(filter(None, map(origin_of, self._picks)))
        self.origins = [scene.view.cards[card_id] for card_id in origins]
        self.origin = scene.origin if scene.origin in origins else next(iter(origins), "")

    def in_hand(self, card: Card) -> Move:
        if self._kind == "hand":
            return Move(f"{self._word} {card.id}")
        is_reaction = self._view.phase == REACTION and card.is_spell and card.can_react
        return card.react_move if is_reaction else card.play_move

    def in_play(self, copies: list[Card]) -> str | None:
        """For the viewer's Leader, or their like copies of one design. None if they can only be read."""
        view, first = self._view, copies[0]
        if self._kind == "in_play" and first.type != "leader":
            return self._best(f"{self._word} {card.id}" for card in copies)
        if view.seat is None or not (first.can_activate or first.can_react):
            return None
        # If no copy can be used, ask about a ready one, whose refusal says most.
        cards = sorted(copies, key=view.players[view.seat].is_exhausted)
        return self._best(card.react_move if view.phase == REACTION else card.activate_move for card in cards)

    def location(self, card: Card) -> Target:
        if self._kind == "route":
            label = "board.site.origin" if self.origin == card.id else "board.site.move"
            return Target(f"{self._word} {self.origin} {card.id}", Phrase(label))
        if self._kind == "location":
            label = f"board.site.{self._word if self._word in _SITE_LABELS else 'choose'}"
            return Target(f"{self._word} {card.id}", Phrase(label))
        return Target(card.place_move, Phrase("board.site.pay"))

    def tokens(self, location: Card, seat: int) -> Target | None:
        return self._named(f"{self._word} {location.id} {seat}") if self._kind == "token" else None

    def options(self) -> list[Target]:
        """For the bar's row of buttons."""
        return [self._named(move) for move in self._picks] if self._kind in _NUMBERED else []

    def strip(self) -> list[Pick]:
        """For the bar's row of cards: the choices that the table does not show, or not one by one."""
        view = self._view
        if self._kind == "looked":
            return [Pick(self._named(f"{self._word} {n}"), card) for n, card in enumerate(view.looking, 1)]
        alike: dict[object, list[Move]] = {}
        for move in self._picks if self._kind in ("discards", "in_play") else ():
            alike.setdefault(self._likeness(view.cards[move.target]), []).append(move)
        picks = [self._pick(Move(self._best(moves))) for moves in alike.values()]
        is_on_tiles = len({(pick.card.design.id, pick.station) for pick in picks}) == len(picks)
        return [] if is_on_tiles and all(pick.owner == view.seat for pick in picks) else picks

    def buttons(self) -> list[Target]:
        """For the end of the bar. Each move is also its button's id."""
        ends = [Target("pass", Phrase("board.pass"))]
        ends += [] if "end_turn" in self._scene.hide else [Target("end", Phrase("board.end_turn"))]
        return [target for target in (*ends, self._named("done")) if target.move in self._scene.legal]

    def _likeness(self, card: Card) -> object:
        view, owner = self._view, owner_of(self._view, card)
        is_exhausted = owner is not None and view.players[owner].is_exhausted(card)
        is_spent = bool(view.marks.used & card.bit)
        return card.design.id, owner, site_of(view, card), is_exhausted, is_spent, view.counters(card)

    def _pick(self, move: Move) -> Pick:
        card = self._view.cards[move.target]
        owner, site = owner_of(self._view, card), site_of(self._view, card)
        return Pick(self._named(move), card, owner, None if site is None else self._view.locations[site])

    def _named(self, move: str) -> Target:
        return Target(move, move_phrase(Move(move), self._view.cards, self._scene.names, self._view))

    def _best(self, moves: Iterable[str]) -> str:
        """Of moves on like copies: the one that is pointed at, or else the first that is legal."""
        return max(moves, key=lambda move: (move in self._scene.point_at, move in self._scene.legal))
