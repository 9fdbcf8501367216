"""The table fits a laptop's window, and a phone's fingers."""

from evenfall import Game
from evenfall.bots import make_bot
from evenfall.match import Match, Seat

from ..engine.tables import seat, table
from .harness import LAPTOP, PHONE

SMALL_TARGETS = """[...document.querySelectorAll('.ef :is(button, select, summary, input):not(.ef-unseen)')]
  .filter(one => one.checkVisibility() && Math.min(one.offsetWidth, one.offsetHeight) < 44)
  .map(one => one.outerHTML)"""


def saved(game, path):
    seats = [Seat("", "greedy" if colour else None, colour) for colour in range(game.players)]
    path.write_text(Match(game, seats).to_save(), encoding="utf-8")
    return path


def late_game(players):
    """Seat 0's last decision of a main phase in a full game, when the table is at its fullest."""
    game, bot = Game(players, 3), make_bot("greedy", 1)
    while not game.is_over:
        view = game.view(game.to_move)
        if view.seat == 0 and "end" in view.legal and len(view.hand) > 4:
            found = game.copy()
        game.play(bot.choose(view))
    return found


def test_the_locations_the_hand_and_the_bar_are_in_view_together(visitor, tmp_path):
    saves = [saved(late_game(players), tmp_path / f"{players}.json") for players in (2, 3, 6)]
    guest = visitor()
    for name, lang in (("play", "fa"), ("what-if", "en")):
        page = guest.open(name, lang=lang).page
        page.set_viewport_size(LAPTOP)
        for save in saves:
            guest.upload("[data-upload=load]", save).page.evaluate("scrollTo(0, 0)")
            sites, hand, bar = (page.locator(part).bounding_box() for part in ("#sites", "#hand", "#bar"))
            assert sites["y"] > 0 and hand["y"] + hand["height"] <= bar["y"] + 6, (name, save.name)
            assert bar["y"] + bar["height"] <= LAPTOP["height"] and not guest.overflows()
            assert page.eval_on_selector("#sites", "row => row.scrollWidth <= row.clientWidth")
        page.set_viewport_size(PHONE)
        assert page.evaluate(SMALL_TARGETS) == []
    guest.click("#tab-edit")
    assert page.evaluate(SMALL_TARGETS) == []


def test_the_lines_above_a_rooms_table_do_not_push_the_hand_under_the_bar(visitor):
    guest = visitor().open("play", players=2, bots="person,greedy", seed=3, together=1)
    guest.page.wait_for_selector("#end")
    assert guest.count("#naming") == guest.count("#seed-chosen") == 1
    hand, bar = (guest.page.locator(part).bounding_box() for part in ("#hand", "#bar"))
    assert hand["y"] + hand["height"] <= bar["y"] + 6 and bar["y"] + bar["height"] <= LAPTOP["height"]


def test_a_name_of_two_thousand_letters_does_not_widen_the_what_if_page(visitor, tmp_path):
    long = "x" * 1990
    rows = [f"spy,unit,1,{long},,0,0,", f"pit,location,1,{long}y,,1,0,"]
    game = table(rows, seat(5, hand="spy"), seat(), pit=(1, 0))
    guest = visitor().open("what-if").upload("[data-upload=load]", saved(game, tmp_path / "long.json"))
    guest.page.wait_for_selector("#ranking li")
    guest.page.dispatch_event("#hand [data-move]", "click")
    for size in (LAPTOP, PHONE):
        guest.page.set_viewport_size(size)
        for tab in ("table", "edit", "compare", "control"):
            assert not guest.click(f"#tab-{tab}").overflows(), tab
