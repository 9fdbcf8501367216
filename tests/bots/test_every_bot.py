import os
import pickle
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from evenfall import Game, InputError, Rules
from evenfall.bots import BOTS, GreedyBot, SearchBot, make_bot
from evenfall.cards import parse_cards
from evenfall.engine.ability import PLAIN_THINGS, PLAIN_TRIGGERS, PLAIN_VERBS

from ..engine.chance import NESTED, random_game
from ..engine.tables import seat
from ..engine.test_forms import cast
from .tables import CARDS, SHEET, SHORT, played, table


@pytest.mark.parametrize("name", BOTS)
def test_a_bot_with_nothing_to_choose_says_why(name):
    with pytest.raises(InputError, match="seat 0") as refusal:
        make_bot(name, 1).choose(table().view(1))
    assert "ربات" in refusal.value.message("fa")
    with pytest.raises(InputError, match="game is over"):
        make_bot(name, 1).choose(played(["random", "random"], 1).view(0))


@pytest.mark.parametrize("name", BOTS)
def test_a_used_bot_pickles_small_and_plays_on_alike(name):
    view = table(["poet", "shrine", "mill"], 5, turns_left=1).view(0)
    bot = make_bot(name, 3)
    bot.choose(view)
    stored = pickle.dumps(bot)
    assert len(stored) < 5000
    twin = pickle.loads(stored)
    assert [twin.choose(view) for _ in range(3)] == [bot.choose(view) for _ in range(3)]


def test_fresh_bots_and_an_equal_card_set_play_the_same_game():
    moves = played(["greedy"] * 3, 5, Rules()).moves
    game = Game(3, 5, parse_cards(SHEET))
    while not game.is_over:
        game.play(make_bot("greedy").choose(game.view(game.to_move)))
    assert game.moves == moves


def test_a_seed_gives_the_same_game_in_any_process():
    game = "played(['normal', 'easy'], 2, Rules(pile_per_player=2))"
    code = f"from tests.bots.tables import Rules, played; print({game}.moves)"
    here = played(["normal", "easy"], 2, Rules(pile_per_player=2)).moves
    there = subprocess.run(
        [sys.executable, "-c", code],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"PYTHONHASHSEED": "7"},
        capture_output=True,
        text=True,
        check=True,
    )
    assert there.stdout.strip() == str(here)


def wild_cards(random):
    def effects(verbs=PLAIN_VERBS, here=False):
        def effect(verb):
            place = " here" if here and verb in ("place", "remove") else ""
            per = f" per {random.choice(PLAIN_THINGS)}" if random.random() < 0.2 else ""
            return f"{verb} {random.choice([0, 1, 1, 2, 3, 999])}{place}{per}"

        return ", ".join(effect(verb) for verb in random.sample(verbs, 2))

    def cost():
        return f"{random.choice([0, 1, 2, 4])} power + {random.choice([0, 0, 1, 2])} cards"

    rows = ["id,type,copies,name_en,cost,points,ability"]
    for n in range(8):
        clauses = [
            f"play: {effects(here=n % 2)}",
            f"activate ({cost()}): {effects(here=n % 2)}",
            f"react to {random.choice(list(PLAIN_TRIGGERS))} ({cost()}): {effects(here=n % 2)}",
            f"upkeep: {effects()}",
            "always: guard here, place cost -9, hand limit +1",
        ]
        on_place = effects([verb for verb in PLAIN_VERBS if verb != "recall"])
        rows += [
            f'u{n},unit,3,U{n},{cost()},{n},"{"; ".join(random.sample(clauses, 2))}"',
            f's{n},spell,2,S{n},{cost()},0,"play: {effects()}"',
            f'p{n},location,1,P{n},{cost()},{n},"place: {on_place}"',
            f"l{n},leader,1,L{n},,0,upkeep: gain 3; score: 2 per {random.choice(PLAIN_THINGS)}",
        ]
    return parse_cards("\n".join(rows))


HOUSE_RULES = [
    Rules(),
    Rules(hand_limit=0, tokens=3),
    Rules(place_from="power", placements_per_turn=1),
    Rules(equal_turns=True, draw=3, rounds_per_location=0, income=999, tokens=60),
]


@pytest.mark.parametrize("seed", range(11))
def test_bots_finish_games_with_wild_cards_and_house_rules(seed):
    game = Game(2 + seed % 5, seed, wild_cards(Random(seed)), HOUSE_RULES[seed % 4])
    bots = [GreedyBot(), make_bot("gentle", seed), SearchBot(seed, budget=100), make_bot("conqueror")]
    while not game.is_over:
        game.play(bots[game.to_move % 4].choose(game.view(game.to_move)))
    assert game.winners()


def test_the_levels_are_names_of_their_own():
    view = Game(2, 1, CARDS, SHORT).view(0)
    assert make_bot("normal", 1).budget < make_bot("hard", 1).budget == make_bot("search", 1).budget
    assert make_bot("easy", 1).choose(view) in view.legal


@pytest.mark.parametrize("seed", range(NESTED, NESTED + 8))
def test_bots_play_every_form_legally(seed):
    game = random_game(seed)
    bots = [make_bot("greedy"), make_bot("gentle", seed), SearchBot(seed, 300)]
    while not game.is_over and len(game.moves) < 150:
        game.play(bots[game.to_move % 3].choose(game.view(game.to_move)))
    assert game.moves


def test_greedy_tries_what_it_has_no_price_for():
    def first_choice(effect, *rivals, **layout):
        game = cast(effect, rivals=rivals, **layout)
        return make_bot("greedy").choose(game.view(0))

    assert first_choice("lose 2 points or gain 2 points") == "choose 2"
    assert first_choice("may (lose 3 points)") == "done"
    assert first_choice("destroy 1", seat(in_play="post@ford mill")) == "destroy mill"
    assert first_choice("score a location", ford=(0, 1), tower=(1, 0)) == "score tower"
    swap = "at a location (remove 1 here, place 1 here)"
    assert first_choice(swap, ford=(0, 4), tower=(1, 1)) == "target tower"
    assert first_choice(swap, ford=(1, 1), tower=(0, 4)) == "target ford"
