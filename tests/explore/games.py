"""Small games with cards of their own."""

from evenfall import Game, Rules
from evenfall.bots import make_bot

from ..engine.tables import cards, leader, location, seat, spell, structure, table, unit

ROWS = (
    unit("pebble", cost=3, points=2, copies=6),
    unit("scout", "play: place 1 here", cost=2, points=1, copies=4),
    structure("mill", "activate: gain 1", cost=2, points=1, copies=4),
    structure("palace", cost=5, points=9, copies=2),
    spell("ember", "play: remove 1, draw 1", cost="1 card", copies=4),
    leader("chief", "upkeep: gain 3", copies=6),
    location("field", cost=2, points=3, copies=4),
)


def dealt(players=2, seed=1, moves=0, pile=3, bot="greedy"):
    game, player = (
        Game(players, seed, cards(*ROWS), Rules(pile_per_player=pile, starting_cards=2)),
        make_bot(bot, 1),
    )
    while len(game.moves) != moves and not game.is_over:
        game.play(player.choose(game.view(game.to_move)))
    return game


def finished(**options):
    return dealt(moves=None, **options)


def last_turn():
    """Two power buy the ford, which wins, or the tower, which does not."""
    rows = [unit("statue", points=5)]
    return table(rows, seat(2), seat(in_play="statue"), turns_left=0, pile="")


def twins(boxed=True):
    """Two games that seat 0 cannot tell apart."""
    dealt_out = {"ember", "mill", "scout", "palace", "ember.2", "mill.2", "scout.2", "palace.2"}
    rest = "".join(f" {card.id}" for card in cards(*ROWS).deck if not boxed and card.id not in dealt_out)
    secrets = (
        ("palace scout.2", "mill.2 ember.2 palace.2", "field"),
        ("ember.2 mill.2", "palace.2 scout.2 palace", "field.2"),
    )
    return [
        table(
            ROWS,
            seat(5, "ember mill scout"),
            seat(4, hand),
            pile=pile + rest,
            seed=seed,
            **{hidden: "face down"},
        )
        for seed, (hand, pile, hidden) in enumerate(secrets)
    ]
