"""One object of each kind that version 0.1.0 hands to a program, with the members that its manual lists."""

from functools import cache

from evenfall import Game, InputError, Rules, explore, playtest, teach
from evenfall.bots import make_bot
from evenfall.cards import parse_cards
from evenfall.match import Match
from evenfall.panels import Home
from evenfall.panels.learn import Chapter

CARDS = parse_cards("""id,type,copies,name_en,name_fa,cost,points,ability
scout,unit,20,Scout,دیده‌بان,2 power,1,activate (1 power): place 1 here
ford,location,4,The Ford,گدار,2 power,6,place: draw 1
warden,leader,2,The Warden,نگهبان,,0,upkeep: gain 2; score: 3 per location
""")
RULES = Rules(pile_per_player=1)
STUDY = {"games": 4, "bots": "random", "cards": CARDS, "rules": RULES, "workers": 1}
REPORT = "games complete seconds text csv data command"
SIMULATION = f"{REPORT} extremes game never_played"


def dealt():
    return Game(2, 1, CARDS, RULES)


def finished():
    game, bot = dealt(), make_bot("greedy", 1)
    while not game.is_over:
        game.play(bot.choose(game.view(game.to_move)))
    return game


def choosing():
    game = dealt()
    game.play(game.legal_moves()[0])
    return game.view(0)


SAMPLES = {
    "game": (
        dealt,
        "from_position players cards rules moves to_move is_over legal_moves play why_not undo copy view "
        "events moments scores winners position save",
    ),
    "move": (lambda: dealt().legal_moves()[0], "verb target extra"),
    "score": (lambda: dealt().scores()[0], "cards locations leader total"),
    "moment": (lambda: dealt().moments()[0], "event ply view"),
    "event": (lambda: dealt().events()[0], "kind seat card location amount other origin reveals"),
    "view": (
        choosing,
        "seat hand legal_moves to_move is_over scores cards rules players locations tokens pile_size "
        "discards round turn turns_left phase step left spell sample",
    ),
    "player": (
        lambda: choosing().players[0],
        "leader power reserve hand_size in_play stations is_exhausted price",
    ),
    "step": (lambda: choosing().step, "op source"),
    "state": (lambda: choosing().sample(), "legal to_move copy"),
    "cards": (lambda: CARDS, "designs"),
    "card": (lambda: CARDS["scout.2"], "id name design"),
    "design": (lambda: CARDS.designs[0], "id type name copies cost points ability"),
    "refusal": (lambda: dealt().why_not("pass"), "rule message"),
    "error": (InputError, "faults message"),
    "bot": (lambda: make_bot("greedy"), "choose"),
    "tree": (lambda: explore.Tree(dealt()), "root branches graph play play_on edit delete save game"),
    "branch": (lambda: sample("tree").root, "id name note parent fork end moves at"),
    "spot": (lambda: sample("branch").at(0), "to_move view position"),
    "chances": (lambda: explore.chances(dealt(), futures=2), "wins points locations futures"),
    "estimate": (lambda: sample("chances").wins[0], "value low high is_clear"),
    "ranking": (lambda: explore.rank_moves(dealt(), futures=2), "moves too_close"),
    "ranked": (lambda: sample("ranking").moves[0], "move chance behind is_close"),
    "two_lines": (lambda: explore.compare(dealt(), dealt(), futures=2), "first second gains"),
    "hint": (lambda: explore.hint(finished_but_one()), "move reason"),
    "phrase": (lambda: sample("hint").reason, "say"),
    "review": (lambda: explore.review(finished(), effort=0.01), "points accounts turning_points"),
    "account": (lambda: sample("review").accounts[0], "deal luck own_play rivals_play"),
    "simulation": (lambda: playtest.simulate(**STUDY), SIMULATION),
    "comparison": (lambda: playtest.compare(**STUDY, variant_rules={"draw": 2}), f"{REPORT} metrics"),
    "sweep": (lambda: playtest.sweep("draw", [1, 2], **STUDY), REPORT),
    "impact": (lambda: playtest.impact(**STUDY), f"{REPORT} cards graph"),
    "people": (
        lambda: playtest.review([("one.json", Match.of(finished()).to_save().encode())]),
        f"{SIMULATION} notes answers",
    ),
    "figure": (
        lambda: sample("simulation")["rounds"],
        "name value low high verdict margin games_needed before after",
    ),
    "exercise": (lambda: teach.find_exercise("overtake"), "game par"),
    "attempt": (
        lambda: teach.Attempt(sample("exercise")),
        "play take_back restart right_move status moves_made",
    ),
    "chapter": (lambda: Chapter("01-box", "en"), "exercise fork links first_game"),
    "panel": (Home, "act settle html notice summary render tell confirm dialog jobs browser"),
    "jobs": (lambda: sample("panel").jobs, "start"),
    "browser": (lambda: sample("panel").browser, "keep hand_off"),
}


def finished_but_one():
    game = finished()
    game.undo()
    return game.view(game.to_move)


@cache
def sample(name):
    return SAMPLES[name][0]()
