"""Each refusal: its rule, and its numbers in both languages."""

import re

import pytest

from evenfall import IllegalMove, Rules
from evenfall.engine.rules import RULE_KINDS
from evenfall.i18n import catalogue, digits

from .tables import FACE_DOWN, location, play, seat, spell, structure, table, unit

ROWS = [
    unit("giant", cost=9),
    structure("market", "always: unit cost -2"),
    spell("rite", cost="3 cards"),
    spell("feast", cost="7 cards"),
    spell("trade", cost="1 card"),
    structure("mill", "activate: gain 1", copies=3),
    structure("forge", "activate (8 power): gain 1"),
    structure("altar", "activate (6 cards): gain 1"),
    structure("bell", "activate: ready 2"),
    unit("thief", "activate: remove 1"),
    unit("wolf", "activate: remove 1 here"),
    unit("carter", "activate: move 1"),
    unit("horn", "activate: recall 1"),
    unit("dog", "always: guard here", copies=2),
    unit("owl", "react to spell: gain 1", copies=3),
    unit("cat", "react to place: gain 1"),
    unit("crow", "react to spell (5 power): gain 1"),
    location("peak", cost=7),
    location("shrine", cost="5 cards"),
    location("moor"),
]
MINE = "market mill* mill.2 mill.3* forge altar bell thief wolf@ford carter horn owl"
THEIRS = "dog@peak owl.2 owl.3* cat crow pebble.9"
SPELL = ["play trade", "discard pebble"]
ONLY_ONE = {"rules": Rules(placements_per_turn=1)}
ON_TOP = {"rules": Rules(place_from="power")}

# The key, the moves of which the last is refused, the rule, the numbers, and changes to the table.
CASES = [
    ("power", ["play giant"], "card.cost", [7, 2], {}),
    ("power", ["activate forge"], "card.activate", [8, 2], {}),
    ("power", ["place peak"], "location.place", [7, 2], {}),
    ("power", [*SPELL, "react crow"], "card.react-timing", [5, 1], {}),
    ("cards", ["activate altar"], "card.activate", [6, 3], {}),
    ("cards", ["place shrine"], "location.place", [5, 3], {}),
    ("other_cards", ["play feast"], "card.cost", [7, 1], {"hand": "feast pebble"}),
    ("pays_for_itself", ["play rite"], "card.payment", [3, 2], {"hand": "rite giant pebble"}),
    ("not_with_itself", ["play trade", "discard trade"], "card.payment", [], {}),
    ("exhausted", ["activate mill"], "card.once", [], {}),
    ("exhausted", [*SPELL, "react owl.3"], "card.once", [], {}),
    ("no_activation", ["activate market"], "card.activate", [], {}),
    ("only_reacts", ["activate owl"], "card.react-timing", [], {}),
    ("no_reaction", [*SPELL, "react pebble.9"], "card.react-timing", [], {}),
    ("not_triggered", [*SPELL, "react cat"], "card.react-timing", [], {}),
    ("placements", ["place moor", "pass", "place moor"], "location.when", [1, 1], ONLY_ONE),
    ("token_from_power", ["place ford"], "location.token", [3, 2], ON_TOP),
    ("token_from_power", ["place peak"], "location.token", [8, 2], ON_TOP),
    ("no_token", ["place moor"], "location.token", [1], {"ford": (18, 1)}),
    ("own_token", ["activate thief", "remove ford 0"], "location.shift", [], {}),
    ("no_such_token", ["activate thief", "remove moor 1"], "location.shift", [], {}),
    ("no_such_seat", ["activate thief", "remove ford -1"], "location.shift", [], {}),
    ("no_own_token", ["activate carter", "move tower ford"], "location.shift", [], {}),
    ("no_own_token", ["activate horn", "recall tower"], "location.shift", [], {}),
    ("same_location", ["activate carter", "move ford ford"], "location.shift", [], {}),
    ("not_here", ["activate wolf", "remove tower 1"], "card.station", [], {}),
    ("guarded", ["activate thief", "remove peak 1"], "card.continuous", [], {}),
    ("readies_itself", ["activate bell", "ready bell"], "card.ready-again", [], {}),
    ("already_ready", ["activate bell", "ready mill.2"], "card.resolve", [], {}),
    ("readied_once", ["activate bell", "ready mill"], "card.ready-again", [], {"readied": ["mill"]}),
    ("not_in_hand", ["play mill"], "card.cost", [], {}),
    ("not_in_play", ["activate owl.2"], "card.activate", [], {}),
    ("not_open", ["place field"], "location.opens", [], {}),
    ("not_open", ["activate carter", "move ford field"], "location.opens", [], {}),
    ("not_open", ["play dog.2", "station field"], "card.station", [], {"hand": "dog.2"}),
    ("react_or_pass", [*SPELL, "play giant"], "turn.order", [], {}),
    ("react_or_pass", [*SPELL, "end"], "card.react-timing", [], {}),
    ("choose_first", ["activate bell", "end"], "card.resolve", [2], {}),
    ("choose_first", ["end", "end"], "turn.hand-limit", [2], {"rules": Rules(hand_limit=1)}),
    ("over", ["end", "end"], "end.last-turns", [], {"turns_left": 0}),
    ("unknown", ["dance"], "turn.main", [], {}),
    ("unknown", ["end now"], "turn.main", [], {}),
    ("unasked.react", ["react owl"], "card.react-timing", [], {}),
    ("unasked.pass", ["pass"], "card.react-timing", [], {}),
    ("unasked.discard", ["discard giant"], "turn.hand-limit", [7], {}),
    ("unasked.station", ["station ford"], "card.station", [], {}),
    ("unasked.ready", ["ready mill"], "turn.ready", [], {}),
    ("unasked.remove", ["remove ford 1"], "location.shift", [], {}),
    ("unasked.move", ["move ford tower"], "location.shift", [], {}),
    ("unasked.recall", ["recall ford"], "location.shift", [], {}),
]  # fmt: skip


def crowded(hand="giant trade pebble", their_hand="pebble.2", readied=(), **changes):
    row = {"ford": (1, 1), "tower": (0, 1), "peak": (0, 1), "shrine": (0, 0), "moor": (0, 0)}
    layout = row | {"field": FACE_DOWN} | changes
    game = table(ROWS, seat(2, hand, MINE), seat(1, their_hand, THEIRS), **layout)
    return game.from_position(game.position() | {"this_turn": {"readied": readied}}, game.cards, game.rules)


@pytest.mark.parametrize(("key", "moves", "rule", "numbers", "changes"), CASES)
def test_a_refusal_names_its_rule_and_numbers_and_changes_nothing(key, moves, rule, numbers, changes):
    game = play(crowded(**changes), *moves[:-1])
    before = game.position(), game.moves, game.legal_moves()
    with pytest.raises(IllegalMove) as caught:
        game.play(moves[-1])
    refusal = caught.value
    assert (refusal.reason.key, refusal.rule) == (f"refusal.{key}", rule)
    assert rule in RULE_KINDS and rule in str(refusal)
    assert (game.position(), game.moves, game.legal_moves()) == before
    for lang in ("en", "fa"):
        said = re.findall(r"\d+", refusal.message(lang))
        assert said[: len(numbers)] == [digits(number, lang) for number in numbers]
    assert re.search("[ا-ی]", refusal.message("fa"))


FORMS = [
    *ROWS,
    unit("post", "always: stationed"),
    unit("ape", "activate: use 1"),
    structure("wall", "always: protect other structures"),
    structure("pact", "activate (sacrifice 1 unit costing 9): gain 1"),
    structure("once", "activate once a game: ready this"),
    spell("no", "react to spell: cancel", copies=2),
    location("peak", "always: room for 1"),
    location("shrine", "always: guard here"),
]
# The key, the effect of a Spell that is played, the moves that follow, and the rule.
OF_FORMS = [
    ("unasked.effect", "gain 1", "destroy mill", "card.leaves"),
    ("extra_cost", "gain 1", "activate pact", "card.payment"),
    ("used_up", "gain 1", "activate once; activate once", "card.leader"),
    ("no_room", "place 1", "place peak", "location.room"),
    ("blocked", "at a location (this turn (cannot place here))", "target ford; place ford", "location.room"),
    ("locked", "recall 1", "recall shrine", "location.room"),
    (
        "sheltered",
        "an opponent (at a location (this turn (guard here))), remove 1",
        "opponent 1; target ford; remove ford 1",
        "location.room",
    ),
    ("closed", "close a location", "close ford; place ford", "location.closes"),
    ("stuck", "close a location, move 1 unit of any player", "close ford; relocate post", "location.closes"),
    ("stands_there", "move 1 unit", "relocate post; station ford", "card.station"),
    ("not_stationed", "move 1 unit", "relocate ape", "card.station"),
    ("nowhere_to_go", "close a location, move 1 opposing token", "close tower; shove ford 1", "card.others"),
    ("elsewhere", "at a location (remove 1 here)", "target ford; remove peak 1", "card.resolve"),
    ("unfit", "sacrifice 1 unit", "sacrifice mill", "card.leaves"),
    ("unfit_player", "an opponent where at least 1 power (draw 1)", "opponent 2", "card.others"),
    ("not_among", "gain 1 or draw 1", "choose 3", "card.choice"),
    ("not_an_opponent", "steal 1", "steal 0", "card.others"),
    ("no_power", "steal 1", "steal 2", "card.others"),
    ("empty_hand", "look at hand", "spy 2", "card.look"),
    ("not_opposing_card", "destroy 1", "destroy mill", "card.leaves"),
    ("not_any_card", "destroy 1 of any player", "destroy giant", "card.leaves"),
    ("protected", "destroy 1", "destroy mill.2", "card.leaves"),
    ("already_exhausted", "exhaust 2", "exhaust wall; exhaust wall", "card.leaves"),
    ("already_frozen", "freeze 2", "freeze wall; freeze wall", "card.leaves"),
    ("not_in_discards", "retrieve 1", "retrieve mill", "card.comes-back"),
    (
        "returned_once",
        "retrieve 1, discard 1, retrieve 1",
        "retrieve rite; discard rite; retrieve rite",
        "card.comes-back",
    ),
    ("not_lent", "use 1", "use ape", "card.borrow"),
    ("not_own_token", "move 1 opposing token", "shove ford 0", "card.others"),
    ("not_together", "place 2 together", "place ford; place tower", "card.resolve"),
    ("must_go_on", "place 1", "done", "card.resolve"),
    ("too_early", "gain 1", "react owl", "card.react-spell"),
    ("too_late", "gain 1", "pass; react no", "card.react-spell"),
]


@pytest.mark.parametrize(("key", "effect", "moves", "rule"), OF_FORMS, ids=[case[0] for case in OF_FORMS])
def test_refusals_of_the_other_forms(key, effect, moves, rule):
    reacts = key.startswith("too_")
    theirs = seat(1, "no" if reacts else "pebble", "wall mill.2 dog@tower" + " owl" * reacts)
    layout = {
        "ford": (1, 1, 0),
        "peak": (0, 1, 0),
        "shrine": (1, 0, 0),
        "discards": "rite feast" + " no no.2" * (not reacts),
    }
    if key == "nowhere_to_go":
        layout |= {"shrine": FACE_DOWN}
    game = table(
        [*FORMS, spell("x", f"play: {effect}")],
        seat(5, "x", "mill post@ford ape pact once"),
        theirs,
        seat(),
        **layout,
    )
    *before, move = moves.split("; ")
    refusal = play(game, "play x", *before).why_not(move)
    assert (refusal.reason.key, refusal.rule) == (f"refusal.{key}", rule)
    assert re.search("[ا-ی]", refusal.message("fa")) and not re.search(
        "«»|  ", refusal.message("fa") + refusal.message("en")
    )


def test_every_refusal_has_a_case():
    keys = {key.removeprefix("refusal.") for key in catalogue("en") if key.startswith("refusal.")}
    assert keys - {case[0] for case in (*CASES, *OF_FORMS)} == {"nothing_to_undo"}


def test_there_is_nothing_to_undo_at_the_start():
    with pytest.raises(IllegalMove, match="none to take back") as caught:
        crowded().undo()
    assert caught.value.rule in RULE_KINDS


def test_the_wording():
    refusal = table([], seat(1, "pebble")).why_not("play pebble")
    assert refusal.message("en") == "You need 3 power and have 1."
    assert refusal.message("fa") == "۳ مهره‌ی قدرت لازم دارید، اما فقط ۱ قدرت دارید."
    assert "هیچ" in table([], seat(0, "pebble")).why_not("play pebble").message("fa")
    assert "to 1 card as" in table([], rules=Rules(hand_limit=1)).why_not("discard pebble").message()


@pytest.mark.parametrize(
    "before",
    [[], ["play trade"], ["activate bell"], ["activate thief"], ["activate carter"], ["activate horn"]],
)
def test_a_refusal_is_the_same_wherever_a_hidden_card_is(before):
    game = play(crowded(their_hand="rite", pile="feast pebble.3"), *before)
    hidden = ["rite", "feast", "pebble.30", "field", "field.2"]
    forms = ["play {}", "activate {}", "place {}", "discard {}", "ready {}", "react {}", "station {}"]
    for form in [*forms, "recall {}", "remove {} 1", "move ford {}", "move {} ford"]:
        refusals = [game.why_not(form.format(card)) for card in hidden]
        assert len({(each.rule, each.message("en"), each.message("fa")) for each in refusals}) == 1


@pytest.mark.parametrize(
    "move",
    [None, 3, b"end", ["end"], {}, "", " ", "END", "x" * 10**5, 10**5000],
    ids=lambda move: type(move).__name__,
)
def test_anything_else_is_an_illegal_move(move):
    with pytest.raises(IllegalMove) as caught:
        crowded().play(move)
    assert len(caught.value.message("fa")) < 200


def test_spacing_in_notation_does_not_matter():
    assert play(crowded(), " activate \t mill.2\n").moves == ("activate mill.2",)
