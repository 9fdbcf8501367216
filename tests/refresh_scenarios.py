"""Finds the what-if scenarios anew, with the shipped set: `python -m tests.refresh_scenarios [NAME...]`.

Each function gives a tree if the moment is as the scenario's words in `whatif.toml` say, or else None.
"""

import sys
from pathlib import Path

from evenfall import Game, Rules, explore
from evenfall.bots import make_bot
from evenfall.engine import END
from evenfall.engine.foresight import closes_now
from evenfall.engine.lookup import open_sites
from evenfall.engine.rules import SHORT_GAME_PILE
from evenfall.explore import scenarios
from evenfall.explore.tree import Bookmark
from evenfall.match import Match, Seat
from evenfall.teach.mining import puzzle_at, tightened


def tree_of(game, *moves):
    tree = explore.Tree(Match(game, [Seat("", None, 0), Seat("", "greedy", 1)]))
    tree.bookmark = Bookmark(tree.root, tree.root.end, 0)
    for move in moves:
        tree.play(tree.root, move, knows=0)
    return tree


def in_play(view):
    return [site for site in open_sites(view) if not view.is_closed(site)]


def if_it_matters(tree):
    """The last two branches differ clearly, and neither is a foregone conclusion."""
    lines = explore.compare(*tree.branches[-2:], knows=0, futures=100)
    chances = [line.wins[0].value for line in (lines.first, lines.second)]
    is_open = all(0.15 < chance < 0.85 for chance in chances)
    return tree if is_open and lines.gains[0].is_clear and abs(lines.gains[0].value) > 0.12 else None


def build_or_claim(game, view):
    me = view.players[0]
    incomes = [card for card in view.hand if card.play_move in view.legal and card.ability.only_gains]
    empty = [
        view.locations[site] for site in in_play(view) if view.clock(site) and not any(view.tokens[site])
    ]
    for card in incomes if view.round == 2 else ():
        for location in empty:
            is_either = location.place_move in view.legal and not location.card_cost
            if is_either and me.price(card) + me.price(location) > me.power + 1:
                return tree_of(game, card.play_move, location.place_move)
    return None


def worth_half(game, view):
    # The first release's what-if notebook edits Persepolis in this scenario.
    if view.round < 3 or "persepolis" not in [card.id for card in view.locations if card]:
        return None
    site = max(open_sites(view), key=lambda site: view.locations[site].points)
    richest = view.locations[site]
    if site not in in_play(view) or view.holder(site) != 1:
        return None
    tree = tree_of(game)
    tree.edit(tree.root, cards={richest.id: {"points": richest.points // 2}})
    return if_it_matters(tree)


def next_draw(game, view):
    close = [site for site in in_play(view) if any(view.tokens[site]) and view.to_lead(site, 1) in (1, 2)]
    pile = game.position()["draw_pile"]
    quiet = [name for name in pile if game.cards[name].points and not game.cards[name].ability.effects]
    loud = [
        name
        for name in pile
        if {"remove", "place"} & {step.verb for step in game.cards[name].ability.effects}
    ]
    if not (close and quiet and loud) or view.round < 3 or view.turns_left is not None:
        return None
    tree = tree_of(game)
    for top in (quiet[0], loud[0]):
        position = game.position() | {"draw_pile": [top, *(name for name in pile if name != top)]}
        tree.edit(tree.root, position=position, told=[top])
    return if_it_matters(tree)


def draw_to_close(game, view):
    for site in in_play(view):
        clock = view.clock(site)
        if view.holder(site) == 0 and clock and clock.pile and not closes_now(view, site):
            for move in view.legal:
                after = game.copy()
                after.play(move)
                if move != END and END in after.legal_moves() and closes_now(after.view(0), site):
                    return if_it_matters(tree_of(game, END, move))
    return None


def last_turn(game, view):
    mine, theirs = view.scores()
    if view.turns_left != 0 or not in_play(view) or not 5 <= theirs.total - mine.total <= 15:
        return None
    tight = tightened(game)
    return tree_of(tight) if tight and puzzle_at(tight) else None


def find(fits):
    """The first moment that fits, at the start of one of seat 0's turns."""
    for seed in range(5000):
        game = Game(2, seed, rules=Rules(pile_per_player=SHORT_GAME_PILE))
        bot, asked = make_bot("greedy", 0), 0
        while not game.is_over:
            view = game.view(game.to_move)
            if view.seat == 0 and END in view.legal and view.round > asked:
                asked = view.round
                if len(view.legal) > 3 and (tree := fits(game, view)):
                    return tree
            game.play(bot.choose(view))
    sys.exit(f"No game has a moment for {fits.__name__}.")


if __name__ == "__main__":
    for name in sys.argv[1:] or scenarios.SCENARIOS:
        path = Path(scenarios.__file__).with_name(f"{name}.json")
        find(globals()[name.replace("-", "_")]).save(path)
        print(path)
