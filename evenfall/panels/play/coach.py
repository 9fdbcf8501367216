"""The coach at the table: a hint, the review of a finished game, and the ways into the what-if page."""

from markupsafe import Markup

from ...bots import LearnedBot
from ...errors import fault
from ...explore import hint
from ...explore.hints import Hint
from ...i18n import Phrase
from ...parts.browser import Click
from ...parts.panel import Notice, Panel
from ...parts.part import Part
from ...parts.review import ReviewPart
from ...parts.table import TablePart
from ...parts.trained_bots import TrainedBots, Variant
from ...text import move_phrase


class Coach(Part):
    def __init__(self, panel: Panel, table: TablePart, trained: TrainedBots) -> None:
        super().__init__(panel)
        self._table, self._trained = table, trained
        self.review = ReviewPart(panel, trained, self._open_turning_point, table.changed)
        self.parts = (self.review,)
        self._advised: object = False

    def _position(self) -> object:
        return self._table.is_seated and (self._table.referee, self._table.snapshot.fingerprint)

    def update(self) -> None:
        """Advice is about one game as it stood, and goes when that changes."""
        if self._advised != self._position():
            self._advised = self._position()
            self.panel.jobs.drop("hint")
            is_over = self._table.is_seated and self._table.snapshot.view.is_over
            self.review.turn_to(self._table.referee.reveal() if is_over else None)

    @property
    def _may_explore(self) -> bool:
        """The what-if page opens on someone's hand, so it must be known whose."""
        table = self._table
        is_between_people = table.curtain.is_shared and table.curtain.seat is None
        return table.referee.may_reveal and (table.snapshot.view.is_over or not is_between_people)

    def buttons(self, place: str) -> Markup:
        """Those for the `tools`, the `menu` or the `end`."""
        table = self._table
        return self.render(
            "coach.html.j2",
            place=place,
            can_hint=table.can_move,
            is_thinking=bool(self.panel.jobs.get("hint")),
            may_reveal=self._may_explore,
            is_over=table.snapshot.view.is_over,
        )

    def do_hint(self, click: Click) -> None:
        if self._table.board.check_live():
            self._trained.with_bot(Variant.of(self._table.snapshot.view), self._think)

    def _think(self, judge: LearnedBot) -> None:
        if self._table.can_move:
            view = self._table.snapshot.view
            self.panel.jobs.start("hint", lambda job: hint(view, judge=judge), self._show_hint)

    def _show_hint(self, advice: Hint) -> None:
        if self._advised == self._position():
            self._table.point_at = frozenset([advice.move])
            self._table.board.bring_into_reach(advice.move)
            scene = self._table.scene()
            move = move_phrase(advice.move, scene.view.cards, scene.names, scene.view)
            self.panel.notice = Notice([Phrase("hint.advice", move=move, reason=advice.reason)])

    def do_what_if(self, click: Click) -> None:
        playback = self._table.playback
        self._hand_over(moment=None if playback.playing else playback.cursor)

    def do_edit_table(self, click: Click) -> None:
        if "end" not in self._table.snapshot.view.legal:
            raise fault("whatif.fault.not_main")
        self._hand_over(edit=True)

    def _open_turning_point(self, ply: int, move: str) -> None:
        self._hand_over(turning_point={"at": ply, "move": move})

    def _hand_over(self, **more: object) -> None:
        if not self._may_explore:
            raise fault("table.secret")
        table = self._table
        game = {"save": table.referee.reveal().to_save(), "moment": None, "seat": table.curtain.seat}
        self.panel.browser.hand_off("game", game | more, self.panel.href("what-if"))
