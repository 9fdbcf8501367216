"""Damaged positions, saves and moves either work or are refused in words.

Set EVENFALL_FUZZ to a number to run that many times as long.
"""

import json
import os
from random import Random

from evenfall import Game, IllegalMove, InputError
from evenfall.game import saves
from evenfall.game.game import game_from, record_of

from .chance import decisions, finished, random_game

TRIES = 1000 * int(os.environ.get("EVENFALL_FUZZ", 1))
ODDITIES = [
    None, True, False, 0, 1, 2, -1, 7, 999, 10**30, 1.5, float("nan"), "", "main", "end", "۳", "\0", "{n}",
    "unit-1", "spell-1", "location-1", "leader-1", "play: gain 1", [], [[]], [0, 0], {}, {"card": None},
]  # fmt: skip


def slots(data):
    for key in data if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], dict | list):
            yield from slots(data[key])


def damaged(text, rng):
    data = json.loads(text)
    # A part first, so that the long lists do not take all of the damage.
    part = data[rng.choice(list(data))]
    places = list(slots(part if part and isinstance(part, dict | list) else data))
    (holder, key), (other, other_key) = rng.choice(places), rng.choice(places)
    if rng.random() < 0.2:
        del holder[key]
    else:
        holder[key] = json.loads(json.dumps(rng.choice([other[other_key], *rng.sample(ODDITIES, 2)])))
    return data


def survives(make, *arguments):
    try:
        game = make(*arguments)
    except InputError as error:
        assert error.message("en") and error.message("fa")
        return False
    finished(game, 0, eagerness=0.2)
    return True


def mid_game(seed):
    game = random_game(seed)
    main = [each.copy() for each in decisions(game, seed) if "end" in each.legal_moves()]
    return main[len(main) * 2 // 3]


def test_positions():
    rng, games = Random(1), [mid_game(seed) for seed in range(5)]
    outcomes = set()
    for _ in range(TRIES):
        game = rng.choice(games)
        position = damaged(json.dumps(game.position()), rng)
        outcomes.add(survives(Game.from_position, position, game.cards, game.rules))
    assert outcomes == {True, False}
    assert not any(survives(Game.from_position, oddity, game.cards) for oddity in ODDITIES)


def test_saves():
    rng, dealt = Random(2), mid_game(0)
    games = dealt, finished(Game.from_position(dealt.position(), dealt.cards, dealt.rules), 0)
    texts = [saves.encode(record_of(game)) for game in games]
    outcomes = set()
    for _ in range(TRIES // 4):
        content = bytearray(json.dumps(damaged(rng.choice(texts), rng)).encode())
        if rng.random() < 0.2:
            content[rng.randrange(len(content))] = rng.randrange(256)
        outcomes.add(survives(lambda raw: game_from(saves.decode(raw)), bytes(content)))
    assert outcomes == {True, False}


def test_move_notation():
    rng = Random(3)
    for seed in range(TRIES // 250):
        for game in decisions(random_game(seed), seed):
            before, legal = game.position(), game.legal_moves()
            for _ in range(4):
                words = rng.choice([*legal, "remove location-1 0", "move location-1 location-2"]).split()
                at = rng.randrange(len(words) + 1)
                words[at : at + rng.randrange(2)] = [str(rng.choice(ODDITIES))]
                if " ".join(" ".join(words).split()) not in legal:
                    try:
                        game.play(" ".join(words))
                    except IllegalMove as refusal:
                        assert refusal.message("en") and refusal.message("fa")
            assert game.position() == before
