"""The shape of the shipped card set. A small change to a number should break nothing here."""

import csv
import re
from collections import Counter
from importlib.resources import files
from xml.etree import ElementTree

import pytest

from evenfall import Game, Rules
from evenfall.bots import make_bot
from evenfall.playtest import simulate

PACKAGE = files("evenfall")
EMBLEMS = PACKAGE / "render" / "emblems"
ROWS = list(csv.DictReader((PACKAGE / "cards" / "evenfall.csv").read_text("utf-8-sig").splitlines()))
BOX = {"unit": 40, "structure": 30, "spell": 20, "location": 12, "leader": 6}
EMBLEM_NAMES = sorted({row["emblem"] for row in ROWS} | {*BOX, "evenfall"})

# Persian letters (so neither Arabic yeh nor Arabic kaf), ZWNJ, the ezafe's kasra and punctuation.
PERSIAN = re.compile(r"[آابپتثجچحخدذرزژسشصضطظعغفقکگلمنوهیءئؤأ\u200c\u0650 .!،؛؟«»]+")
STRAY_ZWNJ = re.compile(r"(^|[ \u200c])\u200c|\u200c( |$)")

# A learner meets each of these. There is no `draw +N`: docs/card-set.md says why.
LANGUAGE = [
    *("play:", "activate:", r"activate \(", "once a game", "upkeep:", "place:", "always:", "score:", "when "),
    *("react to place", "react to remove", r"react to \w+ \(", " or ", " if ", "for second", "room for"),
    *("unit cost", "structure cost", "spell cost", "place cost", "hand limit", "guard here"),
    *(rf"{verb} \d+(,|;|$)" for verb in ("gain", "draw", "place", "remove", r"\bmove")),
    *(rf"{verb} \d" for verb in ("ready", "recall", "steal", "look at", "closes at", "closes after")),
    *(r"place \d+ here", r"remove \d+ here"),
    *(f"per {thing}" for thing in ("unit", "structure", "location", "foothold", "stationed unit")),
]

each_design = pytest.mark.parametrize("row", ROWS, ids=lambda row: row["id"])


def clauses(row):
    """The effects of each clause of a card, by the clause's first word."""
    parts = [clause.split(":") for clause in row["ability"].split(";") if clause]
    return {head.split()[0]: [effect.strip() for effect in body.split(",")] for head, body in parts}


def test_the_set_fills_the_box():
    counts = Counter()
    for row in ROWS:
        counts[row["type"]] += int(row["copies"])
    assert counts == BOX
    assert len(ROWS) >= 55


@pytest.mark.parametrize("column", ["id", "name_en", "name_fa", "emblem", "flavour_en", "flavour_fa"])
def test_no_two_designs_share(column):
    assert len({row[column] for row in ROWS}) == len(ROWS)


@each_design
def test_name_and_flavour_fit_a_card_in_both_languages(row):
    assert re.fullmatch(r"[a-z]+(-[a-z]+)*", row["id"])
    for field, longest in (("name", 20), ("flavour", 69)):
        english, persian = row[f"{field}_en"], row[f"{field}_fa"]
        assert 0 < len(english) <= longest
        assert 0 < len(persian) <= longest
        assert english.isascii()
        assert PERSIAN.fullmatch(persian)
        assert not STRAY_ZWNJ.search(persian)


@each_design
def test_abilities_are_short(row):
    assert len(clauses(row)) <= (3 if row["type"] == "leader" else 2)
    assert all(len(effects) <= 2 for effects in clauses(row).values())


def test_every_location_and_spell_has_an_effect():
    assert [row["id"] for row in ROWS if row["type"] in ("location", "spell") and not clauses(row)] == []


def test_every_leader_has_an_income_and_a_way_to_score():
    for row in ROWS:
        if row["type"] == "leader":
            assert re.fullmatch(r"gain [1-9]\d*", clauses(row)["upkeep"][0]), row["id"]
            assert "score" in clauses(row), row["id"]


@pytest.mark.parametrize("pattern", LANGUAGE)
def test_the_set_uses_the_whole_ability_language(pattern):
    assert any(re.search(pattern, row["ability"]) for row in ROWS)


def test_most_locations_close_and_at_several_times():
    clocks = [re.search("closes [^;,]*", row["ability"]) for row in ROWS if row["type"] == "location"]
    assert clocks.count(None) <= 3 and len({clock[0] for clock in clocks if clock}) >= 4


def test_the_game_is_not_decided_by_the_last_turn():
    report = simulate(games=400, rules=Rules(pile_per_player=10), workers=1)
    assert abs(report["last_mover_edge"].value) < 0.12 and report["late_tokens"].value < 0.3
    assert report["winning_margin"].value < 0.35 * report["winner_score"].value
    assert report["contested_locations"].value > 0.5


def test_every_design_has_a_drawing_of_its_own():
    assert not {row["emblem"] for row in ROWS} & {*BOX, "evenfall"}
    assert len({(EMBLEMS / f"{name}.svg").read_bytes() for name in EMBLEM_NAMES}) == len(EMBLEM_NAMES)


@pytest.mark.parametrize("name", EMBLEM_NAMES)
def test_an_emblem_is_small_and_can_be_inlined_in_any_colour(name):
    svg = "{http://www.w3.org/2000/svg}"
    source = (EMBLEMS / f"{name}.svg").read_bytes()
    root = ElementTree.fromstring(source)
    assert len(source) <= 1000
    assert (root.tag, root.attrib) == (f"{svg}svg", {"viewBox": "0 0 64 64"})
    assert b"currentColor" in source
    for element in root.iterfind(".//*"):
        assert element.tag in (f"{svg}g", f"{svg}path")
        for key, value in element.attrib.items():
            if key in ("fill", "stroke"):
                assert value in ("currentColor", "none")
            else:
                assert key in ("d", "opacity", "transform", "fill-rule") or key.startswith("stroke-")


def test_every_design_gets_used_in_some_game():
    unused = {row["id"] for row in ROWS}
    for seed in range(500):
        game = Game(players=4, seed=seed, rules=Rules(pile_per_player=10))
        bot = make_bot("random", seed=seed)
        unused -= {player["leader"] for player in game.position()["players"]}
        while not game.is_over:
            move = bot.choose(game.view(game.to_move))
            verb, *targets = str(move).split()
            if verb in ("play", "place"):
                unused.discard(targets[0].partition(".")[0])
            game.play(move)
        if not unused:
            break
    assert unused == set()
