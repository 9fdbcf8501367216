"""A card's face and emblem."""

from functools import cache, lru_cache

from markupsafe import Markup

from ..engine import Cost, Design
from ..text import clauses, cost_phrase
from .markup import FOLDER, render


@cache
def emblem_names() -> frozenset[str]:
    return frozenset(path.stem for path in (FOLDER / "emblems").glob("*.svg"))


def emblem(subject: Design | str) -> Markup:
    """A design's emblem or else its type's, or the emblem of that name."""
    if isinstance(subject, str):
        return _emblem(subject)
    return _emblem(subject.emblem if subject.emblem in emblem_names() else subject.type)


@cache
def _emblem(name: str) -> Markup:
    svg = (FOLDER / "emblems" / f"{name}.svg").read_text(encoding="utf-8").strip()
    return Markup(
        svg.replace('xmlns="http://www.w3.org/2000/svg"', 'class="ef-emblem" aria-hidden="true"', 1)
    )


def type_key(design: Design) -> str:
    """The catalogue's key for the line at the foot of a card. A Location may say “here” too."""
    return (
        "card.stationed_unit" if design.type == "unit" and design.ability.says_here else f"type.{design.type}"
    )


@lru_cache(maxsize=4096)
def card_face(design: Design, lang: str, large: bool = False, power: int | None = None) -> Markup:
    """`power` is the price after a player's discounts. A large face has the flavour text too."""
    cost = design.cost if power is None else Cost(power, design.cost.cards)
    return render(
        "templates/card.html.j2",
        lang,
        design=design,
        emblem=emblem(design),
        clauses=clauses(design),
        cost=cost,
        cost_words=cost_phrase(cost),
        large=large,
        type_key=type_key(design),
    )
