"""Small tables for tests, with cards of their own.

    game = table([unit("scout", "activate: place 1 here")], seat(3, in_play="scout@ford"), ford=(2, 1))

Every set also has blank cards: 40 copies of the Unit `pebble` (3 power), 6 of the Leader `chief`, the
Locations `ford` (fee 2, 6 points) and `tower` (fee 1, 4 points), and 8 copies of `field` (fee 1, 1 point).
A row with one of those ids replaces the blank.
"""

from functools import cache, partial

from evenfall import Game
from evenfall.cards import parse_cards

HEADER = "id,type,copies,name_en,name_fa,cost,points,ability"
FACE_DOWN = "face down"


def row(card_type, card_id, ability="", cost="", points=0, copies=1, name_fa=""):
    return f'{card_id},{card_type},{copies},{card_id.title()},{name_fa},{cost},{points},"{ability}"'


unit = partial(row, "unit")
structure = partial(row, "structure")
spell = partial(row, "spell")
location = partial(row, "location")
leader = partial(row, "leader")

BLANKS = (
    unit("pebble", cost=3, copies=40, name_fa="سنگریزه"),
    leader("chief", copies=6, name_fa="کدخدا"),
    location("ford", cost=2, points=6, name_fa="گدار"),
    location("tower", cost=1, points=4, name_fa="برج"),
    location("field", cost=1, points=1, copies=8, name_fa="دشت"),
)


@cache
def cards(*rows):
    by_id = {line.split(",")[0]: line for line in (*BLANKS, *rows)}
    return parse_cards("\n".join([HEADER, *by_id.values()]))


def seat(power=0, hand="", in_play="", leader=None):
    """Cards are ids with spaces between. In play, `scout@ford` is stationed and `mill*` is exhausted."""
    played = []
    for word in in_play.split():
        card, _, at = word.rstrip("*").partition("@")
        played.append({"card": card, "exhausted": word.endswith("*")} | ({"at": at} if at else {}))
    return {"leader": leader, "power": power, "hand": hand.split(), "in_play": played}


def position(*seats, pile=None, discards="", turn=0, round=1, turns_left=None, **locations):
    """At least two seats. `ford` and `tower` are open and empty unless given tokens or `FACE_DOWN`.

    The draw pile, top first, is `pebble.21` to `pebble.40` unless given.
    """
    seats = [*seats, *[seat()] * (2 - len(seats))]
    empty = (0,) * len(seats)
    return {
        "turn": turn,
        "round": round,
        "turns_left": turns_left,
        "draw_pile": [f"pebble.{n}" for n in range(21, 41)] if pile is None else pile.split(),
        "discard_pile": discards.split(),
        "players": [
            player | {"leader": player["leader"] or (f"chief.{n}" if n > 1 else "chief")}
            for n, player in enumerate(seats, start=1)
        ],
        "locations": [
            {"card": card, "open": held != FACE_DOWN, "tokens": list(empty if held == FACE_DOWN else held)}
            for card, held in ({"ford": empty, "tower": empty} | locations).items()
        ],
    }


def table(rows, *seats, rules=None, seed=0, **layout):
    return Game.from_position(position(*seats, **layout), cards(*rows), rules, seed)


def play(game, *moves):
    for move in moves:
        game.play(move)
    return game


def legal(game):
    return [str(move) for move in game.legal_moves()]


def power(game, seat=0):
    return game.position()["players"][seat]["power"]


def reserve(game, seat=0):
    return game.view(None).players[seat].reserve


def hand(game, seat=0):
    return game.position()["players"][seat]["hand"]


def exhausted(game, seat=0):
    return [card["card"] for card in game.position()["players"][seat]["in_play"] if card["exhausted"]]


def tokens(game, location_id):
    return next(tuple(site["tokens"]) for site in game.position()["locations"] if site["card"] == location_id)


def opened(game):
    return [site["open"] for site in game.position()["locations"]]


def in_play(game, seat=0):
    return [card["card"] for card in game.position()["players"][seat]["in_play"]]


def pile(game):
    return game.position()["draw_pile"]


def totals(game):
    return [score.total for score in game.scores()]


def refused(game, move):
    """The refusal's rule, and the last part of its sentence's key."""
    refusal = game.why_not(move)
    return refusal.rule, refusal.reason.key.rpartition(".")[2]
