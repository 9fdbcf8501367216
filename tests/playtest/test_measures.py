"""The lab's quick counts agree with a game's own events, and its lottery is fair, whatever the cards do."""

import json
from statistics import mean

import pytest

from evenfall import Game, InputError, Rules
from evenfall.cli import main
from evenfall.match import Match
from evenfall.panels.playtest import Lab
from evenfall.playtest import compare, impact, intervals, review, simulate
from evenfall.render.lab import report_html

from .sets import HEADER, LEADERS, LOCATIONS, MIXED, TWINS, cards, quickly

LIVELY = (
    HEADER
    + "chief,leader,3,,,0,upkeep: gain 4\n"
    + """gate,location,2,,1,4,always: closes at 60% of the pile
well,location,2,,1,3,"upkeep: place 1 here, gain 1 point"
pit,location,2,,1,3,"place: draw 1"
seer,unit,6,,1,1,"play: look at 3, keep 1"
digger,unit,5,,1,1,play: retrieve 1
raider,spell,5,,1,0,"play: destroy 1, remove 1"
giant,unit,4,,1,1,always: counts as 2
rider,spell,6,,1,0,"play: draw 2, place 1, move 1"
bard,structure,6,,1,0,activate: gain 2 points
"""
)
GLUTTON = "glutton,leader,1,,,0,upkeep: gain 9; always: draw +4; score: 50 per unit\nchief,leader,1,,,0,\n"
PLAIN = "".join(f"twin-{n},unit,8,,1,1,\n" for n in range(4))


@pytest.fixture(scope="module")
def report():
    return simulate(players=3, games=25, records=True, **quickly(LIVELY, rules=Rules(pile_per_player=7)))


@pytest.fixture(scope="module")
def stories(report):
    stories = [report.game(number).moments() for number in range(report.games)]
    kinds = {moment.event.kind for story in stories for moment in story}
    assert {"looked", "kept", "retrieved", "destroyed", "scored", "closed", "moved"} <= kinds
    return stories


def holders(story):
    held = {}
    for event, _, _ in story:
        if event.kind == "control":
            held[event.location] = event.seat
    return [held.get(location) for location in story[-1].state.locations]


def test_late_tokens_are_those_placed_after_the_trigger(report, stories):
    late = []
    for story in stories:
        kinds = [moment.event.kind for moment in story]
        late += [place > kinds.index("end_triggered") for place, kind in enumerate(kinds) if kind == "placed"]
    assert 0 < report["late_tokens"].value == pytest.approx(mean(late))


def test_a_location_is_contested_if_two_players_ever_had_a_token_there(report, stories):
    contested = [
        len({seat for moment in story for seat in range(3) if moment.state.tokens[site][seat]}) > 1
        for story in stories
        for site in range(5)
    ]
    assert 1 > report["contested_locations"].value == pytest.approx(mean(contested))


def test_control_and_scores_are_the_engines(report, stories):
    ends = [(story[-1].view(None), holders(story)) for story in stories]
    tied = [
        any(row) and owner is None
        for view, held in ends
        for row, owner in zip(view.tokens, held, strict=True)
    ]
    assert report["tied_locations"].value == pytest.approx(mean(tied))
    assert list(report.records.locations) == [held.count(seat) for _, held in ends for seat in range(3)]
    assert report["score_cards"].value == pytest.approx(
        mean(s.cards for view, _ in ends for s in view.scores())
    )
    last = report.rounds[-1]
    assert last.controlled == pytest.approx(mean(5 - held.count(None) for _, held in ends))
    assert last.open == pytest.approx(mean(5 - sum(map(view.is_closed, range(5))) for view, _ in ends))
    assert (last.ending, last.over) == (1, 1)


def test_the_board_is_followed_round_by_round(report, stories):
    for row in report.rounds:
        tables = [
            next(
                (
                    m.state
                    for m in story
                    if m.event[:2] == ("ended", 2) and m.state.round == row.round and m.state.turns_left != 0
                ),
                story[-1].state,
            )
            for story in stories
        ]
        assert row.tokens == pytest.approx(mean(sum(map(sum, table.tokens)) for table in tables))
    assert list(report.by_round.tokens) == [row.tokens for row in report.rounds]
    assert report_html(report, "fa").count("<polyline") == 4


def test_the_last_movers_edge_is_the_sum_of_its_parts(report):
    parts = report["last_move_worth"].value + report["extra_draw_worth"].value
    assert parts == pytest.approx(report["last_mover_edge"].value)


def test_an_edge_that_comes_from_drawing_is_not_laid_on_the_last_move():
    sheet = (
        HEADER + GLUTTON.replace("draw +4", "draw +3") + LOCATIONS + PLAIN + "sage,unit,8,,1,1,play: draw 1\n"
    )
    report = simulate(games=200, **quickly(sheet, rules=None))
    assert report["extra_draw_worth"].low > 0.2 and abs(report["last_move_worth"].value) < 0.1
    assert "higher costs for the cards that draw" in report.text()


def test_an_edge_that_comes_from_the_last_word_is_not_laid_on_drawing():
    class Hoarder:
        """Waits for its last turn, and then takes every location by one token."""

        def choose(self, view):
            for card, tokens in zip(view.locations, view.tokens, strict=True):
                wanted = card and view.is_last_turn and tokens[view.seat] <= tokens[1 - view.seat]
                if wanted and card.place_move in view.legal:
                    return card.place_move
            return view.legal[-1]

    sheet = HEADER + LEADERS + LOCATIONS.replace(",2,4,", ",1,4,") + PLAIN
    report = simulate(games=30, **quickly(sheet, bots=Hoarder))
    assert (report["last_move_worth"].value, report["extra_draw_worth"].value) == (0.5, 0)
    assert report["late_tokens"].value == 1
    for cause in (
        "nobody can answer the last tokens",
        "how often this seat has the last move",
        "what to beat",
    ):
        assert cause in report.text()
    assert cards(sheet, "gate,location,1,,1,4,always: closes at 40% of the pile\n"), (
        "the advice is an ability"
    )


def test_choosing_a_card_is_not_drawing_it():
    """The sure winner looks at many cards, and keeps `twin-0` when it can. That card is no better."""

    class Collector:
        def choose(self, view):
            return next((move for move in view.legal if "twin-0" in move), view.legal[0])

    picky = 'picky,leader,1,,,0,"upkeep: look at 4, keep 1, retrieve 1, gain 9 points"\nchief,leader,1,,,0,\n'
    report = impact(
        games=450,
        **quickly(HEADER + picky + LOCATIONS + PLAIN, bots=Collector, rules=Rules(pile_per_player=9)),
    )
    assert report["picky"].value > 0.4
    for name in (f"twin-{n}" for n in range(4)):
        estimate = intervals.ratio(report.tally.sums["worth", name])
        assert abs(estimate.value) < 3 * estimate.error < 0.06


def test_points_gained_in_play_make_a_card_strong():
    report = impact(games=300, **quickly(TWINS + "gift,spell,2,,0,0,play: gain 30 points\n", bots="greedy"))
    assert (report.cards[0].name, report.cards[0].verdict) == ("gift", "strong")


def test_no_head_start_is_given_where_no_token_can_come():
    class Watcher:
        def choose(self, view):
            for card, tokens in zip(view.locations, view.tokens, strict=True):
                assert not (card and card.design.id == "moat" and any(tokens))
            return view.legal[-1]

    assert impact(games=12, **quickly(HEADER + LEADERS + PLAIN + BARRED, bots=Watcher)).complete


BARRED = "moat,location,4,,1,4,always: cannot place here\n"


def test_minutes_follow_the_stated_pace():
    report = simulate(games=5, seconds_per_decision=4.5, **quickly())
    assert report["minutes"].value == pytest.approx(report["decisions"].value * 4.5 / 60)
    assert "at 4.5 s a decision" in report.text() and "--seconds-per-decision 4.5" in report.command()
    assert compare(games=40, variant_rules={"draw": 3}, **quickly())["minutes"].verdict == "changed"
    for pace in (0, "8", float("nan")):
        with pytest.raises(InputError, match="seconds for a decision"):
            simulate(seconds_per_decision=pace, **quickly())


def test_the_pace_is_fitted_from_peoples_saves(tmp_path, capsys):
    match = Match.of(Game(2, 1, cards(MIXED)))
    for move in ("end", "end"):
        match.game.play(move)
    path = tmp_path / "game.json"
    command = f"simulate --games 2 --workers 1 --bots random --json --pace-from {path}".split()
    path.write_text(match.to_save(), encoding="utf-8")
    assert main(command) == 2 and "no thinking times" in capsys.readouterr().err
    match.seconds = [10, 30]
    path.write_text(match.to_save(), encoding="utf-8")
    assert review([path])["seconds_per_decision"].value == 20
    assert main(command) == 0 and json.loads(capsys.readouterr().out)["seconds_per_decision"] == 20


def test_the_page_takes_a_pace_in_persian_digits():
    page = Lab(workers=1)
    page.act("run", fields={"players": "2", "bot": "random", "games-simulate": "2", "pace": "۴٫۵"})
    page.settle()
    assert "at 4.5 s a decision" in page.html
