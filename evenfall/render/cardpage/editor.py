"""The form for one card, its live picture and the help."""

from markupsafe import Markup

from ...cards import shipped_cards
from ...cards.entries import Entry
from ...cards.keywords import card_type
from ...engine import Design
from ...engine.ability import TYPES
from ...i18n import LANGUAGES, Phrase
from ..cards import card_face, emblem_names
from ..markup import render
from .help import examples


def editor_html(
    lang: str,
    entry: Entry,
    design: Design,
    faults: list[tuple[str, Phrase]],
    doubts: list[tuple[str, Phrase]],
    *,
    focus: str,
    is_new: bool,
    has_activation_cost: bool,
) -> Markup:
    drawn = [ours for ours in shipped_cards().designs if ours.emblem in emblem_names()]
    return render(
        "cardpage/editor.html.j2",
        lang,
        entry=entry,
        design=design,
        faces=[card_face(design, shown, large=True) for shown in sorted(LANGUAGES, key=lang.__ne__)],
        faults=faults,
        doubts=doubts,
        focus=focus or f"name_{lang}",
        is_new=is_new,
        has_activation_cost=has_activation_cost,
        types=TYPES,
        chosen_type=card_type(entry.cells.get("type", "")),
        emblems={ours.emblem: ours.name(lang) for ours in sorted(drawn, key=lambda ours: ours.name(lang))},
        examples=[
            (number, example) for number, example in enumerate(examples()) if design.type in example.types
        ],
    )
