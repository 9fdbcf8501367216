"""New games, addresses, files, and games kept in the browser."""

import html
import json
import re
from urllib.parse import parse_qsl, urlsplit

import pytest

from evenfall import Game, InputError, Rules
from evenfall.engine.rules import SHORT_GAME_PILE
from evenfall.match import Match
from evenfall.panels import Table
from evenfall.panels.browser import Upload, Visit
from evenfall.panels.play.new_game import address_of
from evenfall.playtest import simulate

from ..engine.tables import table
from ..stores import Tab
from .driving import ANA, BOT, arrive, do, move, offered, said, seated, stores, words

DEAL = {"players": "2", "seed": "7"}


def played_once(panel):
    return move(panel, offered(do(panel, "skip"))[-1])


def test_the_form_starts_a_short_game_against_greedy():
    match = do(arrive(), "start").match
    assert match.game.rules == Rules(pile_per_player=10)
    assert sorted(seat.bot or "" for seat in match.seats) == ["", "greedy"]


def test_the_form_takes_seats_a_starter_house_rules_and_a_seed():
    fields = {"name-0": "Ana", "name-2": " سارا ", "kind-2": "person", "starter": "2", "length": "full"}
    fields |= {"hand_limit": "۶", "equal_turns": "true", "seed": "۱۲"}
    match = do(do(arrive(), "add_seat"), "start", fields=fields).match
    assert [(seat.name, seat.colour) for seat in match.seats] == [("سارا", 2), ("Ana", 0), ("", 1)]
    assert match.game.position() == Game(3, 12, rules=Rules(hand_limit=6, equal_turns=True)).position()
    assert match.game.rules == Rules(hand_limit=6, equal_turns=True)


def test_the_lot_can_fall_on_anyone():
    starters = {do(arrive(), "start", fields={"seed": str(seed)}).match.seats[0].colour for seed in range(8)}
    assert starters == {0, 1}


def test_a_bad_house_rule_is_named_and_the_form_keeps_what_was_typed():
    panel = do(arrive(), "start", fields={"name-0": "Ana", "draw": "0"})
    assert "“Cards drawn each turn” (draw) must be a whole number from 1" in said(panel)
    assert 'value="Ana"' in panel.html


def test_an_address_deals_at_once():
    match = arrive({"players": "3", "seed": "7", "bots": "random,person", "hand_limit": "5"}).match
    assert [seat.bot for seat in match.seats] == [None, "random", None]
    assert match.game.position() == Game(3, 7).position()
    assert match.game.rules == Rules(hand_limit=5)


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        ({"players": "9"}, "from 2 to 6, not “9”"),
        ({"players": "2", "seed": "abc"}, "not “abc”"),
        ({"players": "2", "bots": "gredy"}, "Did you mean “greedy”?"),
        ({"players": "4", "bots": "random,random"}, "2 bots for 4 seats"),
        ({"players": "2", "tokens": "9" * 30}, "(tokens) must be a whole number"),
        ({"players": "6", "extra_locations": "50"}, "need 56 Locations"),
        ({"players": "2", "colours": "1,1"}, "2 different numbers from 0 to 5"),
        ({"handoff": "game"}, "this browser does not have"),
    ],
)
def test_a_bad_address_says_why_and_offers_the_form(address, cause):
    panel = arrive(address)
    assert cause in said(panel)
    assert 'id="new-game"' in panel.html


def test_the_link_at_the_end_deals_the_same_game():
    panel = arrive({"players": "2", "pile_per_player": "1", "bots": "random"})
    start = panel.match.game.moments()[0].view(0)
    while "data-game-over" not in do(panel, "skip").html:
        played_once(panel)
    link = html.unescape(re.search(r'href="([^"]*players=[^"]*)"', panel.html)[1])
    again = arrive(dict(parse_qsl(urlsplit(link).query))).match
    assert again.game.moments()[0].view(0) == start
    assert again.seats == panel.match.seats


@pytest.mark.parametrize("starter", ["0", "1"])
def test_the_link_keeps_every_seat_whoever_started(starter):
    match = do(arrive(), "start", fields={"starter": starter, "name-0": "Ana, سارا"}).match
    again = arrive({name: str(value) for name, value in address_of(match).items()}).match
    assert [seat.bot for seat in again.seats] == ([None, "greedy"] if starter == "0" else ["greedy", None])
    assert (again.seats, again.game.position()) == (match.seats, match.game.position())


@pytest.mark.parametrize(
    ("visit", "lang"),
    [
        (Visit(browser_language="fa-IR"), "fa"),
        (Visit(browser_language="de"), "en"),
        (Visit(kept={"lang": "en"}, browser_language="fa"), "en"),
        (Visit({"lang": "fa"}, kept={"lang": "en"}), "fa"),
    ],
)
def test_the_address_then_the_last_choice_then_the_browser_picks_the_language(visit, lang):
    assert visit.lang == lang


def test_a_reload_restores_the_game_and_another_link_does_not():
    first = played_once(arrive(DEAL))
    assert arrive(DEAL | {"lang": "fa"}, **stores(first)).match.game.moves == first.match.game.moves != ()
    assert arrive(DEAL | {"seed": "8"}, **stores(first)).match.game.moves == ()


def test_two_tabs_keep_both_games_and_a_new_tab_can_carry_either_on():
    first = played_once(arrive(DEAL))
    kept = stores(first)["kept"]
    kept = stores(played_once(arrive({"players": "3"}, kept=kept)), kept)["kept"]
    assert len(kept) == 2
    (key,) = stores(first)["kept"]
    assert do(arrive(kept=kept), "resume", key).match.game.moves == first.match.game.moves


def test_a_damaged_stored_game_is_recovered_up_to_the_damage_and_left_as_it_was():
    first = played_once(arrive(DEAL))
    held = stores(first)
    ((key, stored),) = held["kept"].items()
    head, _, save = stored.partition("\n")
    save = json.loads(save)
    held["kept"][key] = head + "\n" + json.dumps(save | {"moves": [*save["moves"], "play nonsense", "end"]})
    panel = arrive(DEAL, **held)
    assert "recovered" in said(panel)
    assert panel.match.game.moves == first.match.game.moves
    assert stores(panel, held["kept"])["kept"][key] == held["kept"][key]


def test_untouched_deals_are_not_listed_and_no_game_is_pushed_out():
    tab = Tab()
    for seed in range(8):
        tab.open(Table(), players=2, seed=seed, bots="random,person")
        tab.open(Table(), players=2, seed=seed)
        tab.do("skip")
        tab.do("move", "end")
    listed = tab.another().open(Table())
    assert len(listed.kept.slot.entries) == listed.html.count("<time") == 8


def test_a_half_filled_form_survives_a_reload():
    tab = Tab()
    tab.open(Table())
    tab.do("add_seat")
    before = tab.do(
        "edit", fields={"name-2": "سارا", "kind-2": "person", "draw": "x", "seed": "5"}
    ).setup.form
    assert tab.open(Table()).setup.form == before and len(before.seats) == 3


def test_the_table_names_its_cards():
    assert "Cards: Evenfall's own set" in words(arrive(DEAL))
    assert "saved with this game" in words(seated(table([])))


def test_a_table_takes_the_users_own_bots():
    class Idler:
        def choose(self, view):
            return "end" if "end" in view.legal else view.legal[0]

    game = Game(3, 1)
    panel = move(do(do(Table(game, bots=[Idler, "person"]), "lift_curtain"), "skip"), "end")
    assert game.moves == ("end", "end") and "Pass the screen to Player 3" in words(panel)
    assert Match.from_save(panel.match.to_save()).seats[1] == ("Idler", "greedy", 1)
    with pytest.raises(InputError, match="4 bots for 3 seats"):
        Table(game, bots=["random"] * 4)


def test_a_saved_file_loads_and_a_bad_one_leaves_the_game_alone():
    first = move(seated(table([])), "end")
    saved = do(first, "save").browser.buffers[-1]
    panel = do(arrive(), "load", files=[Upload("game.json", saved)])
    assert (panel.match.game.position(), panel.match.seats) == (first.match.game.position(), [ANA, BOT])
    assert "not valid JSON" in said(do(panel, "load", files=[Upload("cut.json", saved[:200])]))
    assert panel.match.game.moves == first.match.game.moves


def test_another_page_can_hand_over_a_game_at_a_moment():
    game = table([], turns_left=0)
    game.play("end")
    handed = json.dumps({"format": 1, "save": Match(game, [ANA, BOT]).to_save(), "moment": 0})
    panel = arrive({"handoff": "game"}, handed=handed)
    assert panel.scene().event.kind == "set_up"
    assert "earlier moment" in words(panel)


def test_a_game_too_long_to_show_is_refused_and_leaves_the_table_alone(monkeypatch):
    long = table([])
    long.play("end")
    panel = arrive(DEAL)
    before = panel.match
    monkeypatch.setattr("evenfall.game.chronicle.MOST_EVENTS", 0)
    do(panel, "load", files=[Upload("long.json", Match.of(long).to_save().encode())])
    assert "too many to show" in said(panel) and panel.match is before


def test_the_form_tells_the_likely_minutes_of_what_it_would_deal(monkeypatch):
    def minutes(**fields):
        found = re.search(r"(About|More than) (\d+) minutes", words(do(panel, "edit", fields=fields)))
        return found and (found[1], int(found[2]))

    monkeypatch.setattr("evenfall.panels.play.duration._MOST_SECONDS", 60)
    panel = arrive()
    (_, with_a_bot), (_, short) = minutes(), minutes(**{"kind-1": "person"})
    lab = simulate(2, 40, rules=Rules(pile_per_player=SHORT_GAME_PILE), workers=1)
    assert with_a_bot < short == pytest.approx(lab["minutes"].value, abs=5)
    assert minutes(length="full")[1] > short and minutes(income="many") is None
    monkeypatch.setattr("evenfall.panels.play.duration._MOST_SECONDS", -1)
    assert minutes(income="7")[0] == "More than"


@pytest.mark.parametrize(
    ("damage", "named"),
    [
        ({"notes": [{"moment": "soon", "text": ""}]}, "table.notes[0].moment"),
        ({"seats": [{"name": "Ana"}]}, "table.seats[0].colour"),
        ({"seats": [{"name": "", "colour": 0}, {"name": "", "colour": 6}]}, "seats"),
        ({"seats": [{"name": "", "colour": n, "bot": "wizard"} for n in (0, 1)]}, "seats"),
        ({"seconds": [None]}, "table.seconds[0]"),
    ],
)
def test_a_save_with_a_damaged_table_names_the_part(damage, named):
    with pytest.raises(InputError, match=re.escape(named)):
        Match.from_save(json.dumps(json.loads(Match.of(Game(2, 1)).to_save()) | {"table": damage}))
