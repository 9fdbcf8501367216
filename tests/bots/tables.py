"""Cards and tables for the bots' tests."""

from pathlib import Path

from evenfall import Game, Rules
from evenfall.bots import make_bot
from evenfall.cards import parse_cards

SHEET = Path(__file__).with_name("other_cards.csv").read_text()
CARDS = parse_cards(SHEET)
SHORT = Rules(pile_per_player=10)


def table(hand=(), power=0, in_play=(), sites=None, turns_left=None, rivals=((),), rules=None, cards=CARDS):
    """Seat 0's main phase. `sites` gives each location's tokens, and `rivals` their cards in play."""

    def player(leader, power, hand, in_play):
        played = [{"card": card} if isinstance(card, str) else card for card in in_play]
        return {"leader": leader, "power": power, "hand": list(hand), "in_play": played}

    players = [player("banker", power, hand, in_play)]
    players += [player(leader, 2, (), area) for leader, area in zip(["mason", "chief"], rivals, strict=False)]
    used = {*hand, *[card["card"] for seat in players for card in seat["in_play"]]}
    position = {
        "turn": 0,
        "round": 3,
        "turns_left": turns_left,
        "draw_pile": [card.id for card in cards.deck if card.id not in used][:24],
        "discard_pile": [],
        "players": players,
        "locations": [
            {"card": card, "open": tokens is not None, "tokens": list(tokens or [0] * len(players))}
            for card, tokens in (sites or {"peak": (0, 9)}).items()
        ],
    }
    return Game.from_position(position, cards, rules)


def choice(name, game, seed=1):
    return make_bot(name, seed).choose(game.view(game.to_move))


def take_turn(name, game):
    """The moves that a bot makes for seat 0, up to `end`."""
    first = len(game.moves)
    while game.moves[first:][-1:] != ("end",):
        game.play(choice(name, game))
    return list(game.moves[first:])


def played(names, seed, rules=SHORT, cards=CARDS):
    game = Game(len(names), seed, cards, rules)
    bots = [make_bot(name, seed + seat) for seat, name in enumerate(names)]
    while not game.is_over:
        game.play(bots[game.to_move].choose(game.view(game.to_move)))
    return game


def duels(challenger, opponent, deals):
    """Each deal from both seats, as (game, the challenger's seat)."""
    for seed in range(deals):
        yield played([challenger, opponent], seed), 0
        yield played([opponent, challenger], seed), 1


def win_rate(challenger, opponent, deals):
    wins = [
        (seat in game.winners()) / len(game.winners()) for game, seat in duels(challenger, opponent, deals)
    ]
    return sum(wins) / len(wins)
