"""Whose hand a shared screen shows."""

import html
import json
import random
import re

import pytest

from evenfall import Game, Rules
from evenfall.match import Match, Seat

from ..engine.tables import cards, seat, table, unit
from .driving import ANA, BO, arrive, do, move, seated, stores, words

SECRETS = [unit(name, cost=9) for name in ("alpha", "beta", "gamma")]
CONTROL = re.compile(r'data-(?:move="([^"]*)"|(?:act|timer)="(\w+)"(?: data-arg="([^"]*)")?)')
# These leave the table, or hand the whole game over on request.
LEAVING = ("save", "what_if", "edit_table", "new_game")


def hands_on(panel):
    return {name for name in ("alpha", "beta", "gamma") if name in panel.html.lower()}


def three(*seats, **layout):
    game = table(SECRETS, seat(hand="alpha"), seat(hand="beta"), seat(hand="gamma"), **layout)
    return Match(game, list(seats or (ANA, BO, Seat("Cy", None, 2))))


def test_undo_on_the_curtain_leads_to_the_other_players_curtain():
    match = three()
    panel = move(do(seated(match.game, *match.seats), "lift_curtain"), "end")
    do(do(panel, "undo"), "rewind", 0)
    assert "Pass the screen to Ana" in words(panel) and not hands_on(panel)
    assert hands_on(do(panel, "lift_curtain")) == {"alpha"}


def test_a_hand_and_its_open_card_are_put_away_while_a_bot_thinks(monkeypatch):
    match = three(ANA, Seat("", "greedy", 1), BO._replace(colour=2))
    panel = do(do(seated(match.game, *match.seats), "lift_curtain"), "read", "alpha")
    stamp = re.search(r'data-stamp="(\d+)"', panel.html)[1]
    monkeypatch.setattr(panel.jobs, "start", lambda *job: None)
    panel.match.game.play("end")
    assert "Nahid is deciding" in words(do(panel, "skip")) and not hands_on(panel)
    assert 'id="what-if"' not in panel.html and do(panel, "what_if").notice.kind == "fault"
    # A click that was already on its way.
    panel._receive(None, {"id": "1", "act": "read", "arg": "alpha", "stamp": stamp}, [])
    assert not hands_on(panel)


@pytest.mark.parametrize("moves_after", [0, 1])
def test_a_note_opens_with_its_writers_view_and_again_after_a_reload(moves_after):
    match = three()
    match.game.play("end")
    moment = len(match.game.moments()) - 1
    match.notes.append({"moment": moment, "seat": 2, "text": "Too slow"})
    for _ in range(moves_after):
        match.game.play("end")
    visit = {"handed": json.dumps({"format": 1, "save": match.to_save(), "moment": moment})}
    panel = arrive({"handoff": "game"}, **visit)
    for page in (panel, arrive({"handoff": "game"}, **visit, **stores(panel))):
        assert "Too slow" in words(page) and hands_on(page) == {"gamma"} and "data-move" not in page.html
    assert "Pass the screen" in words(do(panel, "skip")) and not hands_on(panel)


@pytest.mark.parametrize("seed", range(2))
def test_random_clicks_never_show_a_hand_whose_owner_has_not_asked(seed, monkeypatch):
    monkeypatch.setattr("evenfall.bots.search.SearchBot.choose", lambda bot, view: view.legal[0])
    abilities = [
        "play: place 1",
        "react to place: draw 1",
        "play: draw 1",
        "play: discard 1",
        "upkeep: discard 1",
    ]
    own = cards(unit("pebble", copies=0), *(unit(f"u{n}x", abilities[n % 5], cost=n % 2) for n in range(90)))
    game, choose = Game(3, seed, own, Rules(income=2)), random.Random(seed).choice
    panel = seated(game, ANA, Seat("", "random" if seed % 2 else None, 1), BO._replace(colour=2))
    asked, lifts, public = None, 0, set()
    # Bots think for as long as it takes to pick a poll, so that other clicks fall in between.
    collect = panel.jobs.collect
    monkeypatch.setattr(panel.jobs, "collect", lambda: action == "poll" and collect(None))
    for _ in range(500):
        controls = {}
        for notation, action, arg in CONTROL.findall(html.unescape(panel.html)):
            controls.setdefault(action or "move", []).append(notation or arg)
        action = choose(["move"] * 5 * ("move" in controls) + [one for one in controls if one not in LEAVING])
        if action == "lift_curtain":
            asked, lifts = game.to_move, lifts + 1
        panel.act(action, choose(controls[action]), {"moment": "0", "text": "x"})
        assert not (panel.notice and panel.notice.kind == "error")
        if game.is_over:
            break
        table = game.view(None)
        if asked != table.to_move and (asked != table.turn or table.to_move in panel.match.people):
            asked = None
        # An undo puts a card that everyone has seen back into a hand.
        public |= {card.id for card in (*table.discards, *(c for p in table.players for c in p.in_play))}
        hidden = {card.id for other in range(3) if other != asked for card in game.view(other).hand}
        assert not (hidden - public) & set(re.findall(r"u\d+x", panel.html.lower())), action
    assert lifts > 3
