"""The board, where another move makes a branch, with the moves ranked and what has just happened."""

from markupsafe import Markup

from ...errors import IllegalMove
from ...explore.odds import Chances
from ...parts.board import BoardPart
from ...parts.browser import Click
from ...parts.panel import Panel
from ...parts.part import Part
from ...render import Scene, emblem
from ...render.log import LOG_CSS
from ...text import event_phrase
from .place import Place
from .runs import Estimation

_LATEST_MOVES = 12


class TableTab(Part):
    styles = (LOG_CSS, "table_tab.css")

    def __init__(self, panel: Panel, place: Place) -> None:
        super().__init__(panel)
        self._place = place
        self._board = BoardPart(panel, self)
        self.parts = (self._board,)

    def scene(self) -> Scene:
        sight, move = self._place.sight, self._place.next_move
        return Scene(
            sight.view,
            self._place.seats,
            self.panel.lang,
            point_at=frozenset([move] if move in sight.view.legal else []),
            open_hands=dict(enumerate(sight.hands)),
        )

    def play(self, move: str) -> None:
        place = self._place
        place.go(place.tree.play(place.branch, move, place.ply, place.knows), place.ply + 1)
        try:
            view = place.sight.view
            if view.step and len(view.legal) == 1:
                self.play(view.legal[0])
        finally:
            place.changed()

    def why_not(self, move: str) -> IllegalMove | None:
        try:
            self._place.spot.legal(move)
        except IllegalMove as refusal:
            return refusal
        return None

    def back_out(self) -> None:
        place, branch = self._place, self._place.branch
        ply = next((at for at in range(place.ply, 0, -1) if not branch.at(at).state.step), 0)
        if place.ply == branch.end:
            place.tree.take_back(branch, ply)
        place.go(branch if branch in place.tree.branches else branch.owner(ply), ply)
        place.changed()

    def do_play_on(self, click: Click) -> None:
        place = self._place
        try:
            place.go(*place.tree.play_on(place.branch, place.ply, place.knows))
        finally:
            place.changed()

    def html(self, chances: Chances | None, ranking: Estimation | None) -> Markup:
        place, bar = self._place, None
        sight, names = place.sight, place.names
        aside = self.render("ranking.html.j2", run=ranking, sight=sight, seats=place.seats, words=place.words)
        if not sight.view.legal:
            winners = [names[seat] for seat in sight.winners] if sight.view.is_over else []
            mover, has_next = names[sight.view.actor], place.next_move is not None
            bar = self.render("bar.html.j2", winners=winners, mover=mover, has_next=has_next)
        events = [
            event.seen_by(place.knows) if isinstance(place.knows, int) else event
            for spot in place.branch.spots[: place.ply + 1][-_LATEST_MOVES:]
            for event in spot.events
        ]
        lines = [(event, event_phrase(event, names)) for event in events]
        return self._board.html(aside, bar) + self.render(
            "below.html.j2", sight=sight, seats=place.seats, chances=chances, events=lines, emblem=emblem
        )
