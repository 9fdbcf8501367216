"""Warnings: what is legal in a sheet, but probably not meant."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from ..engine import CardSet, Design, Rules, deal
from ..engine.ability import FREE, Ability, effects_in
from ..engine.rules import FEWEST_PLAYERS, MOST_PLAYERS
from ..errors import InputError, excerpt
from ..i18n import LANGUAGES, Phrase
from .checking import MOST_FAULTS, Checked, SheetFinding, check
from .entries import Row, Sheet
from .language import is_part_of_ability

# A question mark that ends a Latin sentence is no loss; one in a Persian word, or two together, are.
_LOST_LETTERS = re.compile(r"\ufffd|\?\?|^\?|\?\w|[\u0600-\u06ff]\?")
_PROSE = [f"{column}_{lang}" for column in ("name", "text", "flavour") for lang in LANGUAGES]


def warnings(sheet: Sheet, checked: Checked) -> list[SheetFinding]:
    found = [SheetFinding(warning) for warning in sheet.warnings]
    faulty = {fault.entry for fault in checked.faults}
    for index, (entry, design) in enumerate(zip(sheet.entries, checked.designs, strict=False)):
        doubts = doubts_about(design, entry.cells) if index not in faulty else []
        found += [SheetFinding(entry.place.about(column, doubt), index, column) for column, doubt in doubts]
    if not checked.faults:
        found[:0] = [SheetFinding(doubt) for doubt in _about_set(checked.cards())]
    return found[:MOST_FAULTS]


def cards_and_warnings(sheet: Sheet) -> tuple[CardSet, list[Phrase]]:
    """For whoever plays with a sheet. Prose is left out, since reports name it themselves."""
    checked = check(sheet)
    cards = checked.cards()
    messages = [found.message for found in warnings(sheet, checked)]
    return cards, [message for message in messages if message.key != "sheet.warning.prose"]


def doubts_about(design: Design, cells: Row) -> list[tuple[str, Phrase]]:
    """Each with the column that it concerns."""
    return [*_about_play(design), *_about_text(design, cells)]


def prose_note(cards: CardSet) -> Phrase | None:
    """Names the cards that do more than the engine runs, for any report on games with them."""
    designs = [design for design in cards.designs if design.copies and design.text("en")]
    return Phrase("sheet.warning.prose", cards=designs) if designs else None


def _about_set(cards: CardSet) -> Iterator[Phrase]:
    for players in range(FEWEST_PLAYERS, MOST_PLAYERS + 1):
        try:
            deal(players, 0, cards, Rules())
        except InputError as error:
            key = "sheet.warning.small_set" if players > FEWEST_PLAYERS else "sheet.warning.no_game"
            yield from (Phrase(key, most=players - 1, reason=reason) for reason in error.faults)
            break
    if all(design.cost == FREE for design in cards.designs):
        yield Phrase("sheet.warning.all_free")
    if note := prose_note(cards):
        yield note


def _about_play(design: Design) -> Iterator[tuple[str, Phrase]]:
    rules, ability = Rules(), design.ability
    is_leader, is_spell = design.type == "leader", design.type == "spell"
    in_hand = rules.hand_limit + rules.draw
    costs = (
        ("cost", design.cost, in_hand if design.type == "location" else in_hand - 1),
        ("ability", ability.activate_cost, in_hand),
        ("ability", ability.react_cost, rules.hand_limit),
    )
    for column, cost, most_cards in costs:
        if cost.power > rules.tokens:
            yield column, Phrase("sheet.warning.power", card=design, need=cost.power, most=rules.tokens)
        if cost.cards > most_cards:
            yield column, Phrase("sheet.warning.cards", card=design, need=cost.cards, most=most_cards)
    if is_leader and not any(
        effect.verb == "gain" and effect.amount for effect in effects_in(ability.upkeep)
    ):
        yield "ability", Phrase("sheet.warning.no_income", card=design)
    if is_leader and design.cost != FREE:
        yield "cost", Phrase("sheet.warning.leader_cost", card=design)
    if (is_leader or is_spell) and design.points:
        yield "points", Phrase("sheet.warning.points", card=design)
    if not is_leader and ability == Ability() and not design.text("en") and (is_spell or not design.points):
        yield "ability", Phrase("sheet.warning.idle", card=design)
    if not design.copies:
        yield "copies", Phrase("sheet.warning.no_copies", card=design)


def _about_text(design: Design, cells: Row) -> Iterator[tuple[str, Phrase]]:
    if design.emblem and design.emblem not in _drawings():
        yield "emblem", Phrase("sheet.warning.emblem", emblem=excerpt(design.emblem))
    for column in filter(cells.get, _PROSE):
        text = getattr(design, column)
        if _LOST_LETTERS.search(text) or _is_misread_utf8(text):
            yield column, Phrase("sheet.warning.lost_letters", text=excerpt(text))
        elif column.startswith("flavour") and is_part_of_ability(text):
            yield column, Phrase("sheet.warning.ability_as_flavour", text=excerpt(text))


@cache
def _drawings() -> frozenset[str]:
    return frozenset(path.stem for path in (Path(__file__).parents[1] / "render" / "emblems").glob("*.svg"))


def _is_misread_utf8(text: str) -> bool:
    """Whether some program opened UTF-8 as an old code page, and saved what it saw."""
    for encoding in ("cp1252", "cp1256"):
        seen = text.replace("ی", "ي").encode(encoding, "ignore")
        if re.search(rb"(?:[\xd8-\xdb][\x80-\xbf]){2}", seen):
            return True
    return False
