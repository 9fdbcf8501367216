"""Forty cards as a designer wrote them, from the original rules alone. The docstrings are those words."""

from evenfall import Game
from evenfall.cards import prose_note, shipped_cards

from .tables import (
    FACE_DOWN,
    exhausted,
    hand,
    in_play,
    legal,
    pile,
    play,
    position,
    power,
    seat,
    tokens,
    totals,
)

CARDS = shipped_cards("example")
PILE = "garden garden.2 garden.3 garden.4 militia.3 militia.4"


def table(me=None, *rivals, pile=PILE, **layout):
    """On `quarry` and `battlefield`, worth 4 each, with Leaders who score nothing unless a test names one."""
    seats = [me or seat(), *(rivals or [seat()])]
    for player, plain in zip(seats, ("sorceress", "harmonist", "wanderer"), strict=False):
        player["leader"] = player["leader"] or plain
    empty = (0,) * len(seats)
    data = position(*seats, pile=pile, **{"quarry": empty, "battlefield": empty} | layout)
    return Game.from_position(data | {"locations": data["locations"][2:]}, CARDS)


def test_the_set_has_no_prose_and_seats_six():
    assert prose_note(CARDS) is None and Game(6, 0, CARDS).to_move == 0


def test_caravan_guard():
    """Exhaust: add one of your tokens to the Location where this Unit stands."""
    assert tokens(play(table(seat(in_play="caravan-guard@quarry")), "activate caravan-guard"), "quarry") == (
        1,
        0,
    )


def test_desert_scout():
    """Exhaust: look at the next face-down Location, then move this Unit to any Location."""
    game = table(seat(in_play="desert-scout@quarry"), oasis=FACE_DOWN, ruins=FACE_DOWN)
    play(game, "activate desert-scout", "choose 1", "station battlefield")
    assert [known.card.id for known in game.view(0).known] == ["oasis"]
    assert game.position()["players"][0]["in_play"][0]["at"] == "battlefield"


def test_assassin():
    """When played, destroy an enemy Unit that costs 2 or less."""
    game = play(
        table(seat(3, "assassin", "captain"), seat(in_play="pickpocket mine merchant")), "play assassin"
    )
    assert legal(game) == ["destroy merchant"] and in_play(play(game, "destroy merchant"), 1) == [
        "pickpocket",
        "mine",
    ]


def test_tax_collector():
    """Exhaust: gain 1 Power for each Location you control."""
    game = table(seat(in_play="tax-collector"), quarry=(1, 0), battlefield=(2, 1), oasis=(1, 1))
    assert power(play(game, "activate tax-collector")) == 2


def test_shield_bearer():
    """Your tokens at this Unit's Location cannot be removed or moved by opponents."""
    game = table(seat(2, "betrayal"), seat(in_play="shield-bearer@quarry"), quarry=(0, 1), battlefield=(0, 1))
    assert legal(play(game, "play betrayal")) == ["remove battlefield 1"]


def test_champion():
    """This Unit counts as 2 tokens when deciding who controls its Location."""
    assert [table(seat(in_play="champion@quarry"), quarry=(0, n)).view(0).holder(0) for n in (1, 2, 3)] == [
        0,
        None,
        1,
    ]


def test_pickpocket():
    """Exhaust: steal 1 Power from an opponent."""
    game = play(table(seat(in_play="pickpocket"), seat(2)), "activate pickpocket", "steal 1")
    assert (power(game), power(game, 1)) == (1, 1)


def test_martyr():
    """When this Unit is destroyed, place 2 tokens on its Location."""
    game = play(table(seat(3, "assassin"), seat(in_play="martyr@quarry")), "play assassin", "destroy martyr")
    assert tokens(game, "quarry") == (0, 2)


def test_sentinel():
    """When an opponent places a token at this Unit's Location, you may exhaust this to draw a card."""
    game = play(
        table(seat(4), seat(in_play="sentinel@quarry")), "place battlefield", "place quarry", "react sentinel"
    )
    assert (exhausted(game, 1), hand(game, 1)) == (["sentinel"], ["garden"])


def test_raider():
    """Pay 1, exhaust: remove an enemy token from this Unit's Location."""
    game = play(table(seat(1, in_play="raider@quarry"), quarry=(0, 1), battlefield=(0, 1)), "activate raider")
    assert (power(game), legal(game)) == (0, ["remove quarry 1"])


def test_captain():
    """Exhaust: ready another of your Units."""
    assert legal(play(table(seat(in_play="captain mine* pickpocket*")), "activate captain")) == [
        "ready pickpocket"
    ]


def test_mimic():
    """Exhaust: use the ability of another Unit at this Location."""
    game = table(seat(in_play="mimic@quarry raider@battlefield"), seat(in_play="caravan-guard@quarry"))
    assert legal(play(game, "activate mimic")) == ["use caravan-guard"]
    assert tokens(play(game, "use caravan-guard"), "quarry") == (1, 0)


def test_mine():
    """Exhaust: gain 1 Power."""
    assert power(play(table(seat(in_play="mine")), "activate mine")) == 1


def test_library():
    """Draw one extra card at the start of your turn; your hand limit is 9."""
    held = "mine mine.2 mine.3 mine.4 merchant merchant.2 merchant.3"
    game = play(table(seat(0, held, "library"), turn=1), "end", "end")
    assert (len(hand(game)), game.to_move) == (9, 1)


def test_barracks():
    """Your Units cost 1 less."""
    assert power(play(table(seat(2, "captain", "barracks")), "play captain")) == 1


def test_granary():
    """Exhaust: put 1 Power from the supply on this card, or take all Power from it. Each is worth 1."""
    game = table(seat(in_play="granary"))
    play(game, *["activate granary", "choose 1", "end", "end"] * 2)
    assert (game.scores()[0].cards, power(game)) == (1 + 2, 6)
    assert (play(game, "activate granary", "choose 2").scores()[0].cards, power(game)) == (1, 8)


def test_bazaar():
    """Exhaust, discard a card: choose one - gain 2 Power, or draw 2 cards."""
    game = play(table(seat(0, "mine", "bazaar")), "activate bazaar", "discard mine")
    assert power(play(game.copy(), "choose 1")) == 2 == len(hand(play(game, "choose 2")))


def test_fire_temple():
    """Whenever you play a Spell, gain 1 Power."""
    assert power(play(table(seat(0, "plague plague.2", "fire-temple")), "play plague", "play plague.2")) == 2


def test_altar():
    """Exhaust, sacrifice one of your Units: score 3 points."""
    assert "activate altar" not in legal(table(seat(in_play="altar mine")))
    game = play(table(seat(in_play="altar captain")), "activate altar", "sacrifice captain")
    assert (in_play(game), totals(game)[0]) == (["altar"], 2 + 3)


def test_observatory():
    """Exhaust: look at the top 3 cards of the deck, keep one and discard the others."""
    game = play(
        table(seat(in_play="observatory"), pile="mine plague recall altar"), "activate observatory", "keep 2"
    )
    assert (hand(game), game.position()["discard_pile"], pile(game)) == (
        ["plague"],
        ["mine", "recall"],
        ["altar"],
    )


def test_monument():
    """At the end of the game, worth 1 point for every Structure you own."""
    assert table(seat(in_play="monument monument.2 captain")).scores()[0].cards == 2 * 2 + 2


def test_sandstorm():
    """Choose a Location: every player removes 2 of their tokens from it."""
    game = play(
        table(seat(1, "sandstorm"), seat(), seat(), quarry=(3, 1, 4)), "play sandstorm", "target quarry"
    )
    assert tokens(game, "quarry") == (1, 0, 2)


def test_forced_march():
    """Move up to 3 of your tokens from one Location to another."""
    game = play(
        table(seat(1, "forced-march"), quarry=(4, 0), oasis=(1, 0)), "play forced-march", "move quarry oasis"
    )
    assert legal(game) == ["move quarry oasis", "done"]
    assert tokens(play(game, "move quarry oasis", "move quarry oasis"), "oasis") == (4, 0) and "end" in legal(
        game
    )


def test_betrayal():
    """Replace one enemy token at a Location with one of yours."""
    assert tokens(
        play(table(seat(2, "betrayal"), quarry=(0, 2)), "play betrayal", "remove quarry 1"), "quarry"
    ) == (1, 1)
    assert play(table(seat(2, "betrayal")), "play betrayal").view(0).tokens == ((0, 0), (0, 0))


def test_recall():
    """Take a card from the discard pile into your hand."""
    assert hand(play(table(seat(0, "recall"), discards="mine altar"), "play recall", "retrieve mine")) == [
        "mine"
    ]


def test_counterspell():
    """Play on an opponent's turn when they play a Spell: cancel it."""
    game = play(table(seat(0, "plague"), seat(1, "counterspell mine")), "play plague", "react counterspell")
    assert (hand(game, 1), game.to_move, "end" in legal(game)) == (["mine"], 0, True)


def test_early_census():
    """Score one Location right now: whoever controls it gains its points."""
    game = play(table(seat(3, "early-census"), quarry=(0, 1)), "play early-census", "score quarry")
    assert game.view(0).players[1].points == (0, 4, 0)


def test_underdogs_prayer():
    """Draw 1 card. If you have the fewest points, draw 3 instead."""
    drawn = [
        hand(play(table(seat(0, "underdogs-prayer"), quarry=(0, n)), "play underdogs-prayer")) for n in (0, 9)
    ]
    # The Spell itself has just given its player a point, through the Sorceress.
    assert [len(cards) for cards in drawn] == [1, 3]


def test_plague():
    """Each opponent discards a card of their choice."""
    game = play(
        table(seat(0, "plague"), seat(0, "mine altar"), seat(0, "recall")), "play plague", "discard altar"
    )
    assert (hand(game, 1), game.to_move, legal(game)) == (["mine"], 2, ["discard recall"])


def test_oasis():
    """At the start of your turn, if you control this, gain 1 Power."""
    assert [power(play(table(oasis=(0, n)), "end"), 1) for n in (0, 1)] == [3, 4]


def test_mountain_pass():
    """Placing a token here costs 1 more."""
    game = table(seat(5), **{"mountain-pass": (0, 0)})
    assert (power(play(game.copy(), "place quarry")), power(play(game, "place mountain-pass"))) == (3, 2)


def test_royal_court():
    """Scores 6 for first place, 3 for second and 1 for third."""
    game = table(seat(), seat(), seat(), **{"royal-court": (1, 3, 2)})
    assert [score.locations for score in game.scores()] == [1, 6, 3]


def test_narrow_bridge():
    """No more than 5 tokens in total may be here."""
    game = play(table(seat(9), **{"narrow-bridge": (1, 3)}), "place narrow-bridge")
    assert "place narrow-bridge" not in legal(game) and "place quarry" in legal(game)


def test_sanctuary():
    """Tokens here cannot be removed or moved."""
    game = play(
        table(seat(3, "betrayal forced-march"), sanctuary=(1, 1)), "play betrayal", "play forced-march"
    )
    assert tokens(game, "sanctuary") == (1, 1) and "end" in legal(game)


def test_ruins():
    """When this is revealed, every player draws a card. Whenever you play a Unit here, draw a card."""
    game = play(table(seat(0, "martyr"), turn=1, ruins=FACE_DOWN), "end")
    assert [len(hand(game, n)) for n in (0, 1)] == [3, 1]
    assert len(hand(play(game, "play martyr", "station ruins"))) == 3


def test_the_conqueror():
    """End: 2 points for each Location you control."""
    assert table(seat(leader="conqueror"), quarry=(1, 0), battlefield=(1, 0)).scores()[0].leader == 4


def test_the_wanderer():
    """End: 6 points if you have at least one token on every Location."""
    assert [
        table(seat(leader="wanderer"), quarry=(1, 5), battlefield=(n, 0)).scores()[0].leader for n in (0, 1)
    ] == [0, 6]


def test_the_architect():
    """End: 5 points if you have more Structures than every other player."""
    games = [
        table(seat(in_play=mine, leader="architect"), seat(in_play="altar"))
        for mine in ("mine", "mine mine.2")
    ]
    assert [game.scores()[0].leader for game in games] == [0, 5]


def test_the_sorceress():
    """End: 1 point for each Spell you cast during the game. Once per game, ready all your cards."""
    game = play(table(seat(0, "plague", "mine* captain*")), "play plague", "activate sorceress")
    assert (game.scores()[0].leader, exhausted(game)) == (1, [])
    assert "activate sorceress" not in legal(play(game, "end", "end"))


def test_the_harmonist():
    """End: 3 points for each pair of a Unit and a Structure you have in play."""
    assert table(seat(), seat(in_play="mine altar captain")).scores()[1].leader == 3
