"""The words for types of card, and for an empty cell, in English and Persian."""

from .spelling import Glossary

TYPES = Glossary({
    "unit": "unit|units|واحد|واحدها",
    "structure": "structure|structures|ساختار|ساختارها",
    "spell": "spell|spells|طلسم|طلسم‌ها",
    "location": "location|locations|منطقه|مناطق|منطقه‌ها",
    "leader": "leader|leaders|رهبر|رهبران|رهبرها",
})  # fmt: skip
NOTHING = Glossary({"nothing": "none|free|هیچ|ندارد|رایگان"})

_CARD_WORDS = Glossary({"card": "card|cards|کارت|کارت‌های"})


def card_type(text: str) -> str | None:
    """The type that a cell names, with or without the word for a card before or after it."""
    words = text.split()
    if len(words) > 1 and _CARD_WORDS.get(words[-1]):
        words.pop()
    whole = "".join(words)
    rests = (whole[cut:] for cut in range(min(10, len(whole))) if not cut or _CARD_WORDS.get(whole[:cut]))
    return next(filter(None, map(TYPES.get, rests)), None)
