"""Puts the PDF and the deck images together."""

import io
from collections.abc import Collection, Iterable
from typing import Any, NamedTuple
from zipfile import ZipFile, ZipInfo

from ...engine import Design, Rules
from ...engine.ability import TYPES
from ...engine.rules import FEWEST_PLAYERS, MOST_PLAYERS
from ...errors import excerpt, fault, suggestion
from ...i18n import LANGUAGES, Phrase, say
from ...text import summary_sections
from .aids import aids
from .faces import Face, Words, face_of
from .look import look
from .track import pile_track
from .typesetter import Document, missing_glyphs

PARTS = ("cards", "board", "tokens", "rules")
PAPERS = ("a4", "letter")
TRACK = 120
# Tabletop Simulator takes the last slot of its 10 × 7 grid for the hidden face.
CARDS_IN_A_GRID = 69
# The typesetter's memory grows with both, and these keep it under 2 GB.
MOST_CARDS, MOST_TEXT = 3000, 500_000

_STAND_IN = "□"
_LABELS = (
    "track",
    "track_about",
    "location",
    "room",
    "tokens",
    "cut",
    "starts",
    "ending",
    "key_power",
    "key_cards",
    "key_points",
    "aids",
    "aids_about",
    "closed",
    "used",
    "pile",
    "pile_track",
    "pile_markers",
    "players_column",
    "full_game",
    "short_game",
)


class Printed(NamedTuple):
    content: bytes
    warnings: list[Phrase]


def print_and_play(
    designs: Iterable[Design],
    lang: str = "en",
    *,
    parts: Collection[str] = PARTS,
    paper: str = "a4",
    backs: bool = False,
    low_ink: bool = False,
    whole: Iterable[Design] | None = None,
) -> Printed:
    """A PDF. With `backs`, it is for printing on both sides, flipped on the long edge.

    If `designs` are only some of a set, `whole` is all of it, for the board and the markers.
    """
    for part in parts:
        _check_choice(part, PARTS)
    _check_choice(paper, PAPERS)
    designs = [design for design in designs if design.copies]
    deck = _Deck(designs if "cards" in parts else (), lang)
    if not deck.order and not set(parts) - {"cards"}:
        raise fault("print.nothing")
    options = {"parts": list(parts), "paper": paper, "backs": backs, "low_ink": low_ink}
    table = _table(designs if whole is None else list(whole), lang)
    document = Document("print", deck.data(deck.order) | table | options)
    return Printed(document.pdf(), deck.warnings + deck.small_print(document))


def deck_images(designs: Iterable[Design], lang: str = "en") -> Printed:
    """A zip of PNG grids and backs for the draw pile, the Locations and the Leaders, with instructions."""
    deck = _Deck(designs, lang)
    if not deck.order:
        raise fault("print.nothing")
    files: dict[str, bytes] = {}
    lines, warnings = [say(lang, "print.tabletop.how"), ""], list(deck.warnings)
    for back in dict.fromkeys(face.back for face in deck.faces):
        pile = [index for index in deck.order if deck.faces[index].back == back]
        for number, start in enumerate(range(0, len(pile), CARDS_IN_A_GRID), start=1):
            grid = pile[start : start + CARDS_IN_A_GRID]
            document = Document("tabletop", deck.data(grid) | {"low_ink": False})
            face_name, back_name = f"{back}-{number}.png", f"{back}-back.png"
            files[face_name], files[back_name] = document.pictures(ppi=72)
            lines.append(say(lang, "print.tabletop.deck", face=face_name, back=back_name, n=len(grid)))
            warnings += deck.small_print(document)
    files["README.txt"] = "\n".join([*lines, ""]).encode("utf-8-sig")
    file = io.BytesIO()
    with ZipFile(file, "w") as archive:
        for name, content in files.items():
            archive.writestr(ZipInfo(name), content)
    return Printed(file.getvalue(), warnings)


class _Deck:
    """`order` has the index of a face for each card."""

    def __init__(self, designs: Iterable[Design], lang: str) -> None:
        _check_choice(lang, LANGUAGES)
        self._lang = lang
        self._designs = sorted((d for d in designs if d.copies), key=lambda design: TYPES.index(design.type))
        self.order = [index for index, design in enumerate(self._designs) for _ in range(design.copies)]
        self.faces = [face_of(design, lang) for design in self._designs]
        if len(self.order) > MOST_CARDS or sum(map(_length, self.faces)) > MOST_TEXT:
            raise fault("print.too_much", cards=MOST_CARDS, characters=MOST_TEXT)
        self.warnings: list[Phrase] = []
        missing = missing_glyphs({character for face in self.faces for character in _own_text(face)})
        for index, face in enumerate(self.faces):
            if lacking := sorted(missing.intersection(_own_text(face))):
                self.faces[index] = _with_stand_ins(face, lacking)
                named = [f"{character} U+{ord(character):04X}" for character in lacking[:20]]
                self.warnings.append(Phrase("print.missing_glyph", card=self._name(index), characters=named))

    def data(self, order: list[int]) -> dict[str, Any]:
        keys = ("site.name", "card.prose_note", "type.location", "type.leader")
        return {
            "lang": self._lang,
            "look": look(),
            "say": {key: say(self._lang, key) for key in keys},
            "faces": {index: self.faces[index]._asdict() for index in dict.fromkeys(order)},
            "order": order,
        }

    def small_print(self, document: Document) -> list[Phrase]:
        indexes = sorted(set(map(int, document.reported("small-print"))))
        return [Phrase("print.small_print", card=self._name(index)) for index in indexes]

    def _name(self, index: int) -> str:
        return excerpt(self._designs[index].name(self._lang))


def _own_text(face: Face) -> str:
    return face.name.text + face.prose.text + face.flavour.text


def _length(face: Face) -> int:
    return len(_own_text(face)) + sum(len(part) for clause in face.clauses for part in clause)


def _with_stand_ins(face: Face, lacking: list[str]) -> Face:
    def mended(words: Words) -> Words:
        return words._replace(text=words.text.translate(dict.fromkeys(map(ord, lacking), _STAND_IN)))

    return face._replace(name=mended(face.name), prose=mended(face.prose), flavour=mended(face.flavour))


def _table(designs: list[Design], lang: str) -> dict[str, Any]:
    """The board, the tokens and the page of rules."""
    rules = Rules()
    # The fewest players who use each place on the board.
    players = [place - rules.extra_locations for place in range(1, MOST_PLAYERS + rules.extra_locations + 1)]
    sections = [f"summary.{name}" for name in summary_sections()]
    return {
        "labels": {name: say(lang, f"print.label.{name}") for name in _LABELS},
        "places": [say(lang, "print.label.players", n=n) if n > FEWEST_PLAYERS else "" for n in players],
        "aids": aids(designs, lang, len(players)),
        "pile": pile_track(designs, lang),
        "track": TRACK,
        "tokens": rules.tokens,
        "title": say(lang, "summary.title"),
        "summary": [(say(lang, f"{key}.title"), say(lang, f"{key}.text")) for key in sections],
    }


def _check_choice(word: str, choices: tuple[str, ...]) -> None:
    if word not in choices:
        raise fault("print.unknown_choice", word=excerpt(word), hint=suggestion(str(word), choices))
