"""The guide of the first game, who explains each thing as it comes up."""

from collections.abc import Callable

from markupsafe import Markup

from ...bots import make_bot
from ...engine import Move
from ...i18n import Phrase
from ...parts.browser import Click
from ...parts.exercise import staging
from ...parts.panel import Dialog, Panel
from ...parts.part import Part
from ...parts.table import TablePart
from ...render import emblem
from ...teach import coach

_TIPS_AT_ONCE = 2


class Guide(Part):
    """`given` are the topics that the learner has read. `changed` is called when there are more."""

    styles = ("guide.css",)

    def __init__(self, panel: Panel, table: TablePart, changed: Callable[[], None]) -> None:
        super().__init__(panel)
        self._table, self._changed = table, changed
        self.given: list[str] = []
        self.tips: list[coach.Tip] = []
        self.suggested: Move | None = None
        self._tips_ply = 0

    def update(self) -> None:
        table, snapshot = self._table, self._table.snapshot
        if self.tips and snapshot.ply > self._tips_ply:
            self._take_as_read()
        is_waiting = table.playback.cursor is None and not snapshot.moves_itself
        self.tips, self._tips_ply = (
            self.due()[: _TIPS_AT_ONCE if snapshot.ply else 1] if is_waiting else [],
            snapshot.ply,
        )
        if not table.point_at:
            self.suggested = None

    def due(self) -> list[coach.Tip]:
        snapshot = self._table.snapshot
        own_moves = (
            seen.ply for seen in snapshot.history if coach.begins_a_move(seen.event, snapshot.view.seat)
        )
        since = max(own_moves, default=0)
        news = [seen.event for seen in snapshot.history if seen.ply >= since]
        return coach.new_tips(snapshot.view, news, self.given)

    def _take_as_read(self) -> None:
        self.given += [tip.id for tip in self.tips]
        self._changed()

    def do_got_it(self, click: Click) -> None:
        self._take_as_read()

    def do_suggest(self, click: Click) -> None:
        if self._table.can_move:
            self.suggested = make_bot("greedy", 0).choose(self._table.snapshot.view)
            self._table.point_at = staging.move_marks(self.suggested)

    def do_tips(self, click: Click) -> None:
        tips = [*(coach.tip_for(topic, self._table.snapshot.view) for topic in self.given), *self.tips]
        self.panel.dialog = Dialog(Phrase("first_game.tips"), lambda: self.render("tips.html.j2", tips=tips))

    def html(self, table: Markup) -> Markup:
        snapshot, can_move = self._table.snapshot, self._table.can_move
        move = self.suggested if can_move else None
        return self.render(
            "guide.html.j2",
            table=table,
            tips=self.tips,
            suggestion=move and staging.move_phrase(move, snapshot.view, snapshot.seats),
            can_suggest=can_move,
            is_untouched=not snapshot.ply,
            emblem=emblem,
        )
