import io
import re
import struct
import zipfile
import zlib

import pytest

from evenfall import Game, InputError, Rules
from evenfall.cards import parse_cards, shipped_cards
from evenfall.cli import main
from evenfall.render import card_face
from evenfall.render.printing import changes_since, deck_images, print_and_play
from evenfall.render.printing.aids import aids
from evenfall.render.printing.faces import face_of
from evenfall.render.printing.look import look
from evenfall.render.printing.track import pile_track

from ..cards.sheets import CARDS, HEADER, ROWS, changed, text
from ..engine.tables import cards, location, spell

MM = 72 / 25.4
A4, LETTER = (210, 297), (216, 279)


def page_sizes(pdf):
    boxes = re.findall(rb"/MediaBox ?\[0 0 ([\d.]+) ([\d.]+)\]", pdf)
    return [(round(float(width) / MM), round(float(height) / MM)) for width, height in boxes]


def streams(pdf):
    packed = re.findall(rb"/FlateDecode[^>]*>>\s*stream\r?\n(.*?)endstream", pdf, re.DOTALL)
    return [zlib.decompressobj().decompress(stream).decode("latin-1") for stream in packed]


def card_columns(pdf):
    """For each page, how far from the left each 63 × 88 mm rectangle is drawn."""
    rectangle = r"([\d.]+) [\d.]+ cm(?:(?! cm).)*?0 0 m\s178\.58\d* 0 l\s178\.58\d* 249\.44"
    found = [re.findall(rectangle, stream, re.DOTALL) for stream in streams(pdf)]
    return [[round(float(x) / MM, 1) for x in page] for page in found if page]


def said(printed):
    return [warning.say("en") for warning in printed.warnings]


def one_card(column, value):
    return parse_cards(text([["id", "type", column], ["a", "unit", value]])).designs


@pytest.mark.parametrize(("lang", "paper", "size"), [("en", "a4", A4), ("fa", "letter", LETTER)])
@pytest.mark.parametrize("low_ink", [False, True])
def test_cards_then_the_board_the_tokens_and_one_page_of_rules(lang, paper, size, low_ink):
    printed = print_and_play(CARDS.designs, lang, paper=paper, low_ink=low_ink)
    assert page_sizes(printed.content) == [size, size, size[::-1], size[::-1], size, size]
    assert [len(page) for page in card_columns(printed.content)] == [9, 2]
    assert (b"/Shading" in printed.content) != low_ink
    assert printed.warnings == []


@pytest.mark.parametrize(("lang", "fronts"), [("en", [10.5, 73.5]), ("fa", [136.5, 73.5])])
def test_backs_lie_behind_their_fronts(lang, fronts):
    pdf = print_and_play([CARDS["kiln"].design], lang, parts=["cards", "tokens", "rules"], backs=True).content
    assert card_columns(pdf) == [fronts, [210 - 63 - x for x in fronts]]
    assert len(page_sizes(pdf)) == 5


@pytest.mark.parametrize("lang", ["en", "fa"])
def test_the_shipped_set_prints_legibly_with_every_glyph(lang):
    assert said(print_and_play(shipped_cards().designs, lang, parts=["cards"])) == []


@pytest.mark.parametrize("lang", ["en", "fa"])
def test_the_example_set_prints_legibly_with_a_page_of_markers(lang):
    designs = [design._replace(copies=1) for design in shipped_cards("example").designs]
    printed = print_and_play(designs, lang, parts=["cards", "tokens"])
    assert said(printed) == [] and len(page_sizes(printed.content)) == -(-len(designs) // 9) + 2


def test_a_card_is_tagged_with_its_room_its_clock_and_its_counters():
    example = shipped_cards("example")
    tags = [
        face_of(example[name].design, "en").tags for name in ("narrow-bridge", "fair", "granary", "oasis")
    ]
    assert tags == [("Room for 5",), ("Closes after 3 rounds",), ("Holds counters",), ()]


def test_a_location_that_says_here_is_not_called_a_unit():
    design = cards(location("ford", "score: 1 per unit here"))["ford"].design
    assert face_of(design, "en").label == "Location" and "stationed" not in card_face(design, "en")


def test_each_location_that_closes_gets_its_clock_however_many_there_are():
    designs = cards(
        location("a", "always: closes after 23 turns", copies=3),
        location("b", "always: closes after 24 rounds"),
        location("c", "always: closes at 25% of the pile"),
        location("d", "always: closes if at least 5 tokens here"),
    ).designs
    found = aids(designs, "en", 8)
    assert [clock["boxes"] for clock in found["clocks"]] == [23, 23, 23, 0] and found["closed"] == 6
    assert "At 24 marks" in found["clocks"][3]["how"]
    assert len(page_sizes(print_and_play(designs, "fa", parts=["tokens"], paper="letter").content)) == 2
    assert aids(cards(spell("seal", "play: close a location")).designs, "en", 8)["closed"] == 8


def closing_set(deck, *shares):
    return parse_cards(
        text([
            ["id", "type", "copies", "ability"],
            ["pebble", "unit", deck, ""],
            ["chief", "leader", 6, ""],
            *[[f"at-{share}", "location", 8, f"always: closes at {share}% of the pile"] for share in shares],
        ])
    )  # fmt: skip


@pytest.mark.parametrize("is_short", [False, True])
def test_the_piles_track_starts_and_closes_where_the_engine_does(is_short):
    shares, checked = (65, 33), 0
    sheet = closing_set(57, *shares)
    track = pile_track(sheet.designs, "en")
    assert [players for players, _, _ in track["starts"]] == [2, 3, 4, 5, 6]
    for players, full, short in track["starts"]:
        game = Game(players, 1, sheet, Rules(pile_per_player=10 if is_short else None))
        marker = short if is_short else full
        for site in range(3):
            view = game.view(None)
            assert view.pile_size == marker - 1
            share = view.locations[site].design.id.removeprefix("at-")
            assert dict(track["rows"])[f"{share}%"][marker] == view.clock(site).pile
            for _ in range(players):
                game.play("end")
                while "end" not in game.legal_moves():
                    game.play(game.legal_moves()[0])
            marker, checked = marker - players, checked + 1
    assert checked == 15


@pytest.mark.parametrize("lang", ["en", "fa"])
@pytest.mark.parametrize(("deck", "shares", "sheets"), [(11, 1, 1), (90, 6, 1), (300, 4, 3), (40, 30, 2)])
def test_the_track_takes_as_many_sheets_as_it_needs_and_none_runs_over(lang, deck, shares, sheets):
    designs = closing_set(deck, *range(1, shares + 1)).designs
    pdf = print_and_play([], lang, parts=["board"], backs=True, whole=designs).content
    assert len(page_sizes(pdf)) == 2 * (2 + sheets) - 1
    assert ("has no row" in pile_track(designs, "en")["steps"][-1]) == (shares == 30)


def test_a_missing_glyph_is_reported():
    (warning,) = said(print_and_play(one_card("name_en", "Гагу é 椿 می‌رود"), parts=["cards"]))
    assert warning.endswith("which show as □: 椿 U+693F.")


def test_long_text_shrinks_and_says_when_it_is_too_small_to_read():
    assert said(print_and_play(one_card("text_en", "Some words. " * 40), parts=["cards"])) == []
    printed = print_and_play(one_card("text_en", "Some words. " * 160), parts=["cards"])
    assert "hard to read" in said(printed)[0] and len(page_sizes(printed.content)) == 1


def test_a_name_is_never_markup():
    pdf = print_and_play(one_card("name_en", '#panic() $x$ <b> "]'), parts=["cards"]).content
    printed_characters = "".join(stream for stream in streams(pdf) if "beginbfchar" in stream)
    assert all(f"> <{ord(character):04X}>" in printed_characters for character in '#$<>"]')


def test_each_player_has_a_colour_and_a_shape_from_the_screen():
    players = look()["players"]
    assert len({player["colour"] for player in players}) == len({player["shape"] for player in players}) == 6


@pytest.mark.parametrize(
    ("column", "value", "added", "removed"),
    [
        ("cost", 1, [("rider", 4)], [("rider", 4)]),
        ("copies", 6, [("rider", 2)], []),
        ("copies", 1, [], [("rider", 3)]),
        ("id", "horseman", [], []),
        ("name_fa", "سوار", [], []),
    ],
)
def test_only_what_prints_differently_is_a_change(column, value, added, removed):
    changes = changes_since(CARDS, parse_cards(text(changed(2, column, value))), "en")
    assert [[(design.id, design.copies) for design in designs] for designs in changes] == [added, removed]


def test_deck_images():
    cards = parse_cards(text([HEADER, [*ROWS[0][:2], 70, *ROWS[0][3:]], ROWS[4]]))
    with zipfile.ZipFile(io.BytesIO(deck_images(cards.designs).content)) as archive:
        pictures = [name for name in archive.namelist() if name.endswith(".png")]
        sizes = {name: struct.unpack(">II", archive.read(name)[16:24]) for name in pictures}
        numbers = re.findall(r"Face: (\S+) .* Number: (\d+)", archive.read("README.txt").decode())
    assert numbers == [("deck-1.png", "69"), ("deck-2.png", "1"), ("leader-1.png", "1")]
    width, height = sizes["deck-back.png"]
    assert {sizes[name] for name, _ in numbers} == {(10 * width, 7 * height)}
    assert 4000 < 10 * width <= 4096 and 7 * height <= 4096 and "leader-back.png" in sizes


@pytest.mark.parametrize("options", [{"parts": ["bord"]}, {"parts": []}, {"paper": "a5"}, {"lang": "de"}])
def test_bad_choices(options):
    with pytest.raises(InputError):
        print_and_play(CARDS.designs, **options)


def test_the_command(tmp_path, capsys):
    old, new, pdf = (tmp_path / name for name in ("old.csv", "new.csv", "out.pdf"))
    old.write_text(text(), encoding="utf-8")
    new.write_text(text(changed(3, "name_fa", "کوره 椿")), encoding="utf-8")

    assert main(["print", str(old), "--since", str(old), "-o", str(pdf)]) == 0
    assert "No card is new or changed" in capsys.readouterr().out and not pdf.exists()
    assert main(["print", str(new), "--since", str(old), "--lang", "fa", "-o", str(pdf)]) == 0
    assert "U+693F" in capsys.readouterr().err
    assert [len(page) for page in card_columns(pdf.read_bytes())] == [2]
    assert main(["print", str(new), "-o", str(old)]) == 2
    assert "must end in .pdf" in capsys.readouterr().err and old.read_text(encoding="utf-8") == text()


@pytest.mark.parametrize("make", [print_and_play, deck_images])
@pytest.mark.parametrize(("designs", "change"), [(4, {"copies": 1000}), (300, {"text_en": "word " * 399})])
def test_more_than_fits_in_memory_is_refused(make, designs, change):
    with pytest.raises(InputError, match="at most 3000 cards"):
        make([CARDS.designs[0]._replace(**change)] * designs)
