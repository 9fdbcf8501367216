"""The table in a room, where other people move too, and have a say in an undo."""

from ...table.rooms import RoomReferee
from ..browser import Click
from ..table import TablePart


class RoomTable(TablePart):
    referee: RoomReferee

    def update(self) -> None:
        if not self.is_seated:
            return
        before, was_following = self.snapshot, self.playback.playing
        super().update()
        now = self.snapshot
        if now.fingerprint != before.fingerprint:
            self.panel.outdate_moves()
        if was_following and now.follows_on and now.ply > before.ply and not before.moves_itself:
            # A person has moved. That is shown at once, however much of the bots' turns was still to come.
            self.playback.go_to(len(before.history), playing=True)
        if now.moves_itself and not self.panel.jobs.get("bots"):
            self.run_bots()  # perhaps in place of a page that has fallen silent
        elif now.moves_itself:
            self.referee.drives()

    def run_bots(self) -> None:
        if self.snapshot.moves_itself and self.referee.drives():
            super().run_bots()

    def offer_undo(self, whole_move: bool) -> None:
        undo = self.referee.undo_offer(whole_move)
        if undo is None:
            self.panel.tell("room.undo.nothing" if self.referee.is_in_play else "room.undo.over")
        elif undo.reveals and len(self.snapshot.people) > 1:
            self.panel.ask("room.undo", act="rewind", arg=undo.ply)
        else:
            super().offer_undo(whole_move)

    def do_allow_undo(self, click: Click) -> None:
        self.referee.answer_undo(int(click.arg), agrees=True)

    def do_refuse_undo(self, click: Click) -> None:
        self.referee.answer_undo(int(click.arg), agrees=False)

    def do_answer(self, click: Click) -> None:
        self.feedback.do_answering(click)
        self.panel.tell("room.thanks")
