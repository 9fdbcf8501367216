"""Seeded random card sets, house rules and games."""

from functools import cache
from random import Random

from evenfall import Game, Rules
from evenfall.cards import parse_cards
from evenfall.engine.ability import PLAIN_THINGS, PLAIN_TRIGGERS, PLAIN_VERBS

from .nested import nested_ability
from .tables import HEADER, row

MODIFIERS = ("unit cost -", "structure cost -", "spell cost -", "place cost -", "hand limit +", "draw +")
CLAUSES = {
    "unit": ("play", "activate", "upkeep", "react", "always"),
    "structure": ("play", "activate", "upkeep", "react", "always"),
    "spell": ("play",),
    "location": ("place", "upkeep"),
    "leader": ("upkeep", "always", "score"),
}
DESIGNS = {"unit": 8, "structure": 5, "spell": 5, "location": 8, "leader": 6}
MOST_MOVES = 20_000
NESTED = 1000  # from this seed up, abilities have every form of the language


def random_cost(rng):
    return f"{rng.choice([0, 0, 1, 1, 2, 3])} power + {rng.choice([0, 0, 0, 0, 1, 2])} cards"


def random_effect(rng, card_type, clause):
    verb = rng.choice([verb for verb in (*PLAIN_VERBS, "gain") if (verb, clause) != ("recall", "place")])
    here = " here" if card_type == "unit" and verb in ("place", "remove") and rng.random() < 0.5 else ""
    per = f" per {rng.choice(PLAIN_THINGS)}" if rng.random() < 0.15 else ""
    return f"{verb} {rng.choice([0, 1, 1, 1, 2, 3])}{here}{per}"


def random_clause(rng, card_type, clause):
    if clause == "score":
        return f"score: {rng.randrange(4)} per {rng.choice(PLAIN_THINGS)}"
    if clause == "always":
        guard = ", guard here" if card_type == "unit" and rng.random() < 0.5 else ""
        return f"always: {rng.choice(MODIFIERS)}{rng.randint(1, 2)}{guard}"
    head = f"react to {rng.choice(list(PLAIN_TRIGGERS))}" if clause == "react" else clause
    cost = f" ({random_cost(rng)})" if clause in ("activate", "react") else ""
    effects = [random_effect(rng, card_type, clause) for _ in range(rng.randint(1, 3))]
    return f"{head}{cost}: {', '.join(effects)}"


def random_rows(rng, nested=False):
    rows = []
    for card_type, designs in DESIGNS.items():
        for number in range(designs):
            clauses = [
                random_clause(rng, card_type, kind) for kind in CLAUSES[card_type] if rng.random() < 0.55
            ]
            copies = 1 if card_type in ("location", "leader") else rng.randint(2, 3)
            ability, points = "; ".join(clauses), rng.randint(-1, 5)
            if nested and rng.random() < 0.8:
                ability = nested_ability(rng, card_type)
            rows.append(row(card_type, f"{card_type}-{number}", ability, random_cost(rng), points, copies))
    return rows


def random_rules(rng):
    return Rules(
        starting_cards=rng.choice([0, 3, 5, 5]),
        starting_power=rng.randint(0, 4),
        tokens=rng.choice([4, 8, 20]),
        extra_locations=rng.randint(0, 2),
        hand_limit=rng.choice([0, 3, 7, 7]),
        draw=rng.choice([1, 1, 2]),
        income=rng.randint(0, 3),
        rounds_per_location=rng.choice([0, 1, 1, 3]),
        placements_per_turn=rng.choice([None, None, 0, 2]),
        place_from=rng.choice(["reserve", "reserve", "power"]),
        pile_per_player=rng.choice([None, 1, 5]),
        equal_turns=rng.random() < 0.3,
    )


@cache
def _rows_and_rules(seed):
    rng = Random(seed)
    return random_rows(rng, seed >= NESTED), random_rules(rng)


@cache
def _cards(seed, reverse_rows):
    rows = _rows_and_rules(seed)[0]
    return parse_cards("\n".join([HEADER, *(rows[::-1] if reverse_rows else rows)]))


def random_game(seed, reverse_rows=False):
    return Game(2 + seed % 5, seed, _cards(seed, reverse_rows), _rows_and_rules(seed)[1])


def decisions(game, seed, eagerness=0.8):
    """Plays a game out at random, and yields it at every decision and at its end.

    `eagerness` is how often `end` and `pass` are left aside when there is anything else to do.
    """
    rng = Random(seed)
    for _ in range(MOST_MOVES):
        yield game
        if game.is_over:
            return
        moves = game.legal_moves()
        if rng.random() < eagerness:
            moves = [move for move in moves if move not in ("end", "pass")] or moves
        game.play(moves[int(rng.random() * len(moves))])
    raise AssertionError("the game does not end")


def finished(game, seed, eagerness=0.8):
    return list(decisions(game, seed, eagerness))[-1]
