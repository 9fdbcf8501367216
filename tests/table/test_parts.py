"""How a page is put together, and the released way of subclassing one."""

from markupsafe import Markup

from evenfall import Game
from evenfall.errors import fault
from evenfall.match import plain_seats
from evenfall.panels.board_panel import BoardPanel
from evenfall.panels.browser import Visit
from evenfall.panels.panel import Panel
from evenfall.parts.part import Part
from evenfall.render import Scene

from .driving import offered, said


class Counter(Part):
    styles = ("counter/counter.css",)
    stored = ("counter",)
    n = doubled = 0

    def opened(self, visit):
        self.n = int(visit.kept.get("counter", 0))

    def update(self):
        self.doubled = 2 * self.n

    def do_add(self, click):
        self.n += int(click.arg)

    def html(self):
        return self.render("counter/counter.html.j2", n=self.doubled)


class Faulty(Part):
    def opened(self, visit):
        raise fault("site.broken")


class Page(Panel):
    def __init__(self):
        super().__init__()
        self.counter = Counter(self)
        self.put_together(Faulty(self), self.counter)

    def body(self):
        return self.counter.html()


def test_a_part_brings_its_state_handlers_templates_and_styles():
    page = Page()
    page.open_at(Visit(kept={"counter": "5"}))
    assert page.notice.kind == "fault" and "<output>10</output>" in page.html
    page.act("add", 2)
    assert "<output>14</output>" in page.html
    assert "counter" in page.settings["stored"] and ".counter" in page._css


def test_an_outer_part_takes_over_an_action():
    class Backwards(Page):
        def do_add(self, click):
            self.counter.n -= int(click.arg)

    page = Backwards()
    page.act("add", 2)
    assert page.counter.n == -2


def test_a_subclass_of_board_panel_works_as_released():
    class Solitaire(BoardPanel):
        game, asked = Game(2, seed=1), 0

        def scene(self):
            return Scene(self.game.view(self.game.to_move), plain_seats(2), self.lang)

        def play(self, move):
            self.game.play(move)

        def why_not(self, move):
            return self.game.why_not(move)

        def do_why(self, click):
            self.asked += 1
            super().do_why(click)

        def body(self):
            return self.board(Markup("<p>Mine</p>"))

    panel = Solitaire()
    panel.act("why", "pass")
    assert panel.asked == 1 and said(panel) == panel.game.why_not("pass").reason.say("en")
    assert "end" in offered(panel) and ".ef-board" in panel._css
    panel.act("move", "end")
    assert panel.game.moves == ("end",)
