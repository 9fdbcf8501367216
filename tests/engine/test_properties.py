"""What must hold in any game, tried on random cards and house rules.

Set EVENFALL_FUZZ to a number to run that many times as long.
"""

import copy
import json
import os
import pickle
import subprocess
import sys
from collections import Counter
from functools import cache
from itertools import pairwise
from pathlib import Path
from random import Random

import pytest

from evenfall import Game, InputError, load
from evenfall.engine import apply, view_of
from evenfall.engine.position import position_of
from evenfall.engine.rules import RULE_KINDS
from evenfall.engine.verbs import BY_WORD

from .chance import NESTED, decisions, finished, random_game

GAMES = 20 * int(os.environ.get("EVENFALL_FUZZ", 1))
SEEDS = [*range(GAMES // 2), *range(NESTED, NESTED + GAMES)]
each_game = pytest.mark.parametrize("seed", SEEDS)
SECRET = ("drew", "looked", "kept", "buried", "restacked", "peeked", "spied", "robbed")
SOME = [*range(20), *range(NESTED, NESTED + 40)]


@cache
def ended(seed):
    """A finished game, which must not be changed."""
    return finished(random_game(seed), seed)


@cache
def played(seed):
    """The same, and its position after each move."""
    game = random_game(seed)
    return game, [game.position() for _ in decisions(game, seed)]


def now_and_then(seed, times=12):
    """A game at about so many of its decisions."""
    rng, total = Random(seed), len(ended(seed).moves) + 1
    return (game for game in decisions(random_game(seed), seed) if rng.random() < times / total)


def deck_of(position):
    cards = position["draw_pile"] + position["discard_pile"]
    for player in position["players"]:
        cards += player["hand"] + [card["card"] for card in player["in_play"]]
    cards += position.get("waiting", [])
    return sorted([*cards, position["resolving"]] if "resolving" in position else cards)


def test_the_random_games_reach_every_kind_of_move():
    verbs = {move.verb for seed in SOME for move in ended(seed).moves}
    assert verbs == {*BY_WORD, "activate", "done", "end", "pass", "react"}


@each_game
def test_cards_and_tokens_are_conserved_at_every_move(seed):
    deck = deck_of(random_game(seed).position())
    assert len(set(deck)) == len(deck)
    for game in decisions(random_game(seed), seed):
        assert deck_of(game.position()) == deck
        view = game.view(None)
        for seat, player in enumerate(view.players):
            piles = [player.power, player.reserve, *[held[seat] for held in view.tokens]]
            assert min(piles) >= 0 and sum(piles) == game.rules.tokens
        assert not any(any(held) for card, held in zip(view.locations, view.tokens, strict=True) if not card)


@each_game
def test_a_game_ends_even_if_nobody_ends_a_turn_willingly(seed):
    game = finished(random_game(seed), seed, eagerness=1)
    assert game.is_over and game.winners() and None not in game.view(None).locations


@each_game
def test_undo_retraces_the_game_and_gives_the_same_future(seed):
    whole, positions = played(seed)
    game, rng = whole.copy(), Random(seed)
    events = game.events(0)
    while game.moves:
        for _ in range(min(len(game.moves), rng.randint(1, 70))):
            game.undo()
            assert game.position() == positions[len(game.moves)]
        if len(game.moves) > 1:
            game.play(whole.moves[len(game.moves)])
            assert game.events(0) == events[: len(game.events(0))]
            game.undo()
    for move in whole.moves:
        game.play(move)
    assert (game.position(), game.events(0)) == (positions[-1], events)


@each_game
def test_copies_and_saves_are_independent_and_have_the_same_future(seed, tmp_path):
    whole, positions = played(seed)
    for game in now_and_then(seed, 2):
        ply = len(game.moves)
        game.save(tmp_path / "game.json")
        twins = (
            game.copy(),
            copy.deepcopy(game),
            pickle.loads(pickle.dumps(game)),
            load(tmp_path / "game.json"),
        )
        for twin in twins:
            for move in whole.moves[ply:]:
                twin.play(move)
            assert (twin.position(), twin.cards, twin.rules) == (positions[-1], game.cards, game.rules)
        assert (game.position(), len(game.moves)) == (positions[ply], ply)


@each_game
def test_a_main_phase_position_comes_back_exactly_and_no_other_does(seed):
    whole, positions = played(seed)
    for game in now_and_then(seed):
        position = json.loads(json.dumps(game.position()))
        assert position == game.position()
        if "end" not in game.legal_moves():
            with pytest.raises(InputError):
                Game.from_position(position, game.cards, game.rules)
            continue
        twin = Game.from_position(position, game.cards, game.rules)
        assert (twin.position(), twin.legal_moves()) == (position, game.legal_moves())
        for move in whole.moves[len(game.moves) :]:
            twin.play(move)
        assert twin.position() == positions[-1]


def targets(verb, game, sites):
    if verb.target in ("hand", "in_play", "discards"):
        return [card.id for card in game.cards]
    seconds = {"location": [""], "token": range(game.players + 1), "route": sites}.get(verb.target)
    return [f"{site} {second}".strip() for site in sites for second in seconds] if seconds else range(60)


@each_game
def test_legal_moves_and_refusals_agree(seed):
    for game in now_and_then(seed, 8):
        legal = game.legal_moves()
        assert len(set(legal)) == len(legal) and bool(legal) != game.is_over
        sites = [site["card"] for site in game.position()["locations"]]
        tries = ["end", "pass"]
        tries += [
            f"{verb} {card.id}"
            for verb in ("play", "activate", "react", "discard", "ready")
            for card in game.cards
        ]
        tries += [f"{verb} {site}" for verb in ("place", "station", "recall") for site in sites]
        tries += [f"move {site} {other}" for site in sites for other in sites]
        tries += [f"remove {site} {seat}" for site in sites for seat in range(game.players + 1)]
        tries += [
            "done",
            *(f"{word} {target}" for word, verb in BY_WORD.items() for target in targets(verb, game, sites)),
        ]
        refusals = {move: game.why_not(move) for move in tries}
        assert {move for move in tries if refusals[move] is None} == set(legal)
        for refusal in {each.reason.key: each for each in refusals.values() if each}.values():
            assert refusal.rule in RULE_KINDS and refusal.reason.key != "refusal.unknown"
            assert refusal.message("en") != refusal.message("fa")


def tally(position):
    """A position as amounts of things in places, which events can be added to."""
    amounts = Counter({"pile": len(position["draw_pile"]), "round": position["round"]})
    marks = position.get("marks", {})
    amounts.update({("counters", card): n for card, n in marks.get("counters", {}).items()})
    amounts.update(("closed", card) for card in marks.get("closed", []))
    amounts.update(("discards", card) for card in position["discard_pile"])
    for seat, player in enumerate(position["players"]):
        amounts["power", seat] = player["power"]
        amounts["exhausted", seat, player["leader"]] = player["leader"] in marks.get("exhausted_leaders", [])
        amounts["points", seat] = sum(marks["points"][seat].values()) if "points" in marks else 0
        amounts.update(("hand", seat, card) for card in player["hand"])
        for card in player["in_play"]:
            amounts["in play", seat, card["card"]] = 1
            amounts["exhausted", seat, card["card"]] = card["exhausted"]
            amounts["at", card["card"], card.get("at")] = bool(card.get("at"))
    for site in position["locations"]:
        amounts["open", site["card"]] = site["open"]
        amounts.update({("tokens", site["card"], seat): n for seat, n in enumerate(site["tokens"])})
    return amounts


def add_event(amounts, event, pays_with_token, still_exhausted):
    kind, seat, n = event.kind, event.seat, event.amount
    card, site, origin = (each and each.id for each in (event.card, event.location, event.origin))
    if kind == "reshuffled":
        amounts.subtract([key for key in +amounts if key[0] == "discards"])
    elif kind == "readied_all":
        woken = [key for key in +amounts if key[:2] == ("exhausted", seat) and key[2] not in still_exhausted]
        assert len(woken) == n
        amounts.subtract(woken)
    other = event.other
    if kind in ("destroyed", "sacrificed", "returned", "seized", "relocated"):
        was_exhausted = amounts["exhausted", other, card]
        if kind != "seized":
            amounts.subtract([key for key in +amounts if key[:2] == ("at", card)])
        if kind != "relocated":
            amounts["in play", other, card] = amounts["exhausted", other, card] = 0
        if kind == "seized":
            amounts["exhausted", seat, card] = was_exhausted
    elif kind == "readied":
        amounts.subtract([key for key in +amounts if key[0] == "exhausted" and key[2] == card])
    elif kind == "froze":
        amounts["exhausted", other, card] = 1
    elif kind == "played":
        amounts["counters", card] = 0
    changes = {
        "lost": {("power", seat): -n},
        "stole": {("power", other): -1},
        "scored": {("points", seat): n},
        "forfeited": {("points", seat): -n},
        "charged": {("counters", card): n},
        "spent": {("counters", card): -n},
        "dropped": {("hand", seat, card): -1, ("discards", card): 1},
        "retrieved": {("hand", seat, card): 1, ("discards", card): -1},
        "kept": {"pile": -1, ("hand", seat, card): 1},
        "milled": {"pile": -1, ("discards", card): 1},
        "robbed": {("hand", other, card): -1, ("hand", seat, card): 1},
        "gave": {("hand", seat, card): -1, ("hand", other, card): 1},
        "withdrew": {("tokens", site, seat): -1},
        "shoved": {("tokens", origin, other): -1, ("tokens", site, other): 1},
        "closed": {("closed", site): 1},
        "exhausted": {("exhausted", other, card): 1},
        "destroyed": {("discards", card): 1},
        "sacrificed": {("discards", card): 1},
        "returned": {("hand", other, card): 1},
        "seized": {("in play", seat, card): 1},
        "relocated": {("at", card, site): 1},
        "round": {"round": 1},
        "opened": {("open", site): 1},
        "reshuffled": {"pile": n},
        "drew": {"pile": -1, ("hand", seat, card): 1},
        "played": {("hand", seat, card): -1, ("in play", seat, card): card and event.card.type != "spell"},
        "spell_done": {("discards", card): 1},
        "discarded": {("hand", seat, card): -1, ("discards", card): 1},
        "activated": {("exhausted", seat, card): 1},
        "reacted": {("exhausted", seat, card): 1},
        "paid": {("power", seat): -n},
        "gained": {("power", seat): n},
        "stationed": {("at", card, site): 1},
        "placed": {("tokens", site, seat): 1, ("power", seat): -pays_with_token},
        "removed": {("tokens", site, event.other): -1},
        "moved": {("tokens", origin, seat): -1, ("tokens", site, seat): 1},
        "recalled": {("tokens", site, seat): -1, ("power", seat): 1},
    }
    amounts.update(changes.get(kind, {}))


def on_the_table(amounts):
    """A card that has left play keeps its counters only until the move is over."""
    in_play = {key[2] for key in +amounts if key[0] == "in play"}
    gone = [
        key
        for key in amounts
        if key[0] == "counters" and key[1].startswith(("unit", "structure")) and key[1] not in in_play
    ]
    return Counter({key: n for key, n in amounts.items() if key not in gone})


@each_game
def test_events_account_for_every_change(seed):
    whole, positions = played(seed)
    moments = whole.copy().moments()
    amounts, controllers, fee_paid = tally(position_of(moments[0].state)), {}, False
    for before, moment in pairwise(moments):
        event = moment.event
        if moment.ply > before.ply:
            assert on_the_table(amounts) == on_the_table(tally(positions[before.ply]))
            was = positions[before.ply]
            fee_paid |= whole.moves[before.ply].verb == "place" and "choice" not in was
            for site in was["locations"]:
                leaders = [seat for seat, n in enumerate(site["tokens"]) if n == max(site["tokens"])]
                by_tokens = leaders[0] if len(leaders) == 1 else None
                assert controllers.get(site["card"]) == by_tokens or whole.cards.control_varies
        mover = moment.state.players[moment.state.turn]
        still_exhausted = [card.id for card in mover.in_play if mover.exhausted & card.bit]
        add_event(amounts, event, fee_paid and whole.rules.place_from == "power", still_exhausted)
        fee_paid &= event.kind != "placed"
        if event.kind == "control":
            assert controllers.get(event.location.id) == event.other != event.seat
            controllers[event.location.id] = event.seat
    assert on_the_table(amounts) == tally(positions[-1]) == tally(position_of(moments[-1].state))
    final = whole.view(None)
    assert [controllers.get(card.id) for card in final.locations] == [
        final.holder(n) for n in range(len(final.tokens))
    ]
    assert moments[-1].event.kind == "over"


def shown_to(game, seat):
    """The cards that the seat has seen since they were last shuffled, by its own events alone."""
    seen = set()
    for event, moment in zip(game.events(seat), game.moments(), strict=True):
        if event.kind in ("reshuffled", "shuffled"):
            seen -= set(moment.state.pile)
        seen |= {event.card, *moment.view(seat).hand}
    return seen


def with_other_secrets(game, seat, rng):
    """The same game but for all that is hidden from the seat. It does not use `View.sample`."""
    twin = game.copy()
    state = twin._state
    shown = shown_to(game, seat) | {*state.discards, *state.locations}

    def redealt(cards, supply):
        return [card if card in shown else supply.pop() for card in cards]

    unseen, spare = (
        [card for card in part if card not in shown] for part in (game.cards.deck, game.cards.locations)
    )
    rng.shuffle(unseen)
    rng.shuffle(spare)
    state.pile = redealt(state.pile, unseen)
    state.face_down = tuple(redealt(state.face_down, spare))
    for player in state.players[:seat] + state.players[seat + 1 :]:
        player.hand = tuple(redealt(rng.sample(player.hand, len(player.hand)), unseen))
        player.knows = rng.getrandbits(len(game.cards))
    state.shuffle_key, state.salt = rng.getrandbits(48), 5
    if state.actor != seat:
        state.legal = ()
    return twin


@each_game
def test_views_and_their_pickles_leak_nothing(seed):
    rng = Random(seed)
    for game in now_and_then(seed, 6):
        seat = rng.choice([game.to_move or 0, rng.randrange(game.players)])
        view, other = game.view(seat), with_other_secrets(game, seat, rng).view(seat)
        assert view == other and repr(view) == repr(other)
        assert pickle.dumps(view) == pickle.dumps(other)
        assert position_of(view.sample(1)) == position_of(other.sample(1))
        thawed = pickle.loads(pickle.dumps(view))
        assert thawed.legal_moves() == (game.legal_moves() if seat == game.to_move else [])
        assert position_of(thawed.sample(1)) == position_of(view.sample(1))


@each_game
def test_events_name_only_cards_that_the_seat_can_see(seed):
    game, public = ended(seed).copy(), set()
    for event, moment in zip(game.events(1), game.moments(), strict=True):
        view = moment.view(1)
        seen = {None, *view.hand, *view.discards, view.spell, *view.locations}
        seen.update(card for player in view.players for card in (player.leader, *player.in_play))
        seen.update(card for _, _, card in view.known)
        seen.update(view.progress.waiting, dict(view.progress.fallen))
        public |= seen - {*view.hand, *(card for _, _, card in view.known)}
        # A card may go on resolving after it has left the table.
        seen |= public if event.kind not in SECRET else set()
        assert {event.card, event.location, event.origin} <= seen


@each_game
def test_samples_fit_their_view_and_can_be_played_out(seed):
    rng = Random(seed)
    for game in now_and_then(seed):
        for seat in (game.to_move, rng.randrange(game.players), None):
            state = game.view(seat).sample(rng.randrange(99))
            assert view_of(state, seat) == game.view(seat)
            deck = deck_of(position_of(state))
            assert len(set(deck)) == len(deck) == len(deck_of(game.position()))
        before = game.position()
        while state.legal:
            apply(state, rng.choice(state.legal))
        assert state.to_move is None and game.position() == before


def test_samples_differ_by_seed():
    view = random_game(0).view(0)
    assert position_of(view.sample(1)) != position_of(view.sample(2))


@each_game
def test_the_order_of_the_rows_changes_nothing(seed):
    whole, positions = played(seed)
    game = finished(random_game(seed, reverse_rows=True), seed)
    assert (game.moves, game.position()) == (whole.moves, positions[-1])


@pytest.mark.parametrize("hash_seed", ["1", "2"])
def test_another_process_plays_the_same_games(hash_seed):
    script = (
        "import json; from tests.engine.chance import NESTED, finished, random_game;"
        "games = [finished(random_game(seed), seed) for seed in (0, 1, NESTED, NESTED + 1, NESTED + 2)];"
        "print(json.dumps([[game.moves, game.position()] for game in games]))"
    )
    output = subprocess.check_output(
        [sys.executable, "-c", script],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"PYTHONHASHSEED": hash_seed},
    )
    assert json.loads(output) == [
        [list(ended(seed).moves), played(seed)[1][-1]] for seed in (0, 1, NESTED, NESTED + 1, NESTED + 2)
    ]
