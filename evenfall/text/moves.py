"""A move in words."""

from collections.abc import Sequence
from typing import cast

from ..engine import CardSet, Move, View
from ..engine.ability import Choice
from ..engine.verbs import BY_WORD
from ..i18n import Phrase
from .card_text import body_phrase
from .voice import Sentence


def move_phrase(
    move: Move, cards: CardSet, names: Sequence[str | Phrase], view: View | None = None
) -> Phrase:
    """With the view in which it is legal, an option is spelt out, and a card being looked at is named."""
    target = BY_WORD[move.verb].target if move.verb in BY_WORD else ""
    step = view.step if view else None
    if target == "option" and step and step.op == "choose":
        return Sentence(body_phrase(cast(Choice, step.data).options[int(move.target) - 1]))
    if move == "done" and step and step.op == "choose":
        return Phrase("move.decline")
    number = int(move.target) if target in ("option", "seat", "looked", "face_down") else 0
    card: object = None if number else cards.by_id.get(move.target)
    if target == "looked":
        card = (
            Phrase("move.named", card=view.looking[number - 1])
            if view and view.looking
            else Phrase("move.looked", n=number)
        )
    second = (
        names[int(move.extra)]
        if target == "token"
        else names[number]
        if target == "seat"
        else cards.by_id.get(move.extra)
    )
    return Phrase(f"move.{move.verb}", card=card, second=second, n=number)
