"""The words of costs, types and abilities, in English and Persian."""

from .spelling import Glossary

TYPES = Glossary({
    "unit": "unit|units|واحد|واحدها",
    "structure": "structure|structures|ساختار|ساختارها",
    "spell": "spell|spells|طلسم|طلسم‌ها",
    "location": "location|locations|منطقه|مناطق|منطقه‌ها",
    "leader": "leader|leaders|رهبر|رهبران|رهبرها",
})  # fmt: skip
CLAUSES = Glossary({
    "play": "play|when played|on play|بازی|بازی کردن|هنگام بازی|هنگام بازی کردن|هنگام بازی کردن این کارت",
    "activate": "activate|فعال‌سازی|فعال کردن",
    "upkeep": "upkeep|in your preparation|آماده‌سازی|فاز آماده‌سازی|در فاز آماده‌سازی|در فاز آماده‌سازی خود",
    "place": "place|گذاشتن|مهره‌گذاری",
    "react": "react|واکنش",
    "always": "always|مستمر|اثر مستمر|همیشه",
    "score": "score|at the end|امتیاز|امتیاز نهایی|پایان بازی|در پایان بازی",
})  # fmt: skip
TRIGGERS = Glossary({
    "spell": "spell|spells|a spell|طلسم",
    "place": "place|گذاشتن|مهره‌گذاری",
    "remove": "remove|حذف|حذف کردن",
})  # fmt: skip
VERBS = Glossary({
    "gain": "gain|گرفتن|بگیر|بگیرید",
    "draw": "draw|کشیدن|بکش|بکشید",
    "discard": "discard|دور ریختن|دور بریز|دور بریزید",
    "place": "place|گذاشتن|بگذار|بگذارید",
    "remove": "remove|حذف|حذف کردن|حذف کن|حذف کنید",
    "move": "move|جابجا کردن|جابجایی|جابجا|جابجا کن|جابجا کنید|جابه‌جا کردن|جابه‌جایی|جابه‌جا کنید",
    "recall": "recall|پس گرفتن|پس بگیر|پس بگیرید",
    "ready": "ready|آماده کردن|آماده|آماده کن|آماده کنید|به حالت آماده برگردانید",
})  # fmt: skip
THINGS = Glossary({
    "unit": "unit|units|واحد|کارت واحد|واحد خود|کارت واحد خود",
    "structure": "structure|structures|ساختار|کارت ساختار|ساختار خود|کارت ساختار خود",
    "location": "location|locations|location you control|منطقه|منطقه‌ای که در کنترل شماست",
    "foothold": "foothold|footholds|حضور|منطقه‌ای که در آن مهره دارید",
    "pair": "pair|pairs|جفت",
    "stationed unit": "stationed unit|stationed units|واحد مستقر|واحد مستقر خود",
})  # fmt: skip
# Keyed by the fields of `Lasting`.
MODIFIERS = Glossary({
    "unit": "unit cost|units cost|هزینه‌ی واحد|هزینه‌ی واحدها",
    "structure": "structure cost|structures cost|هزینه‌ی ساختار|هزینه‌ی ساختارها",
    "spell": "spell cost|spells cost|هزینه‌ی طلسم|هزینه‌ی طلسم‌ها",
    "location": "place cost|هزینه‌ی گذاشتن|هزینه‌ی منطقه|هزینه‌ی مناطق",
    "hand_limit": "hand limit|حداکثر دست|حداکثر اندازه‌ی دست",
    "draw": "draw|کشیدن",
    "guard": "guard here|محافظت اینجا|محافظت از اینجا|محافظت از این منطقه",
})  # fmt: skip
LINKS = Glossary({
    "here": "here|اینجا|در اینجا|از اینجا|این منطقه|روی این منطقه|از این منطقه",
    "per": "per|for each|به ازای هر|به ازای|برای هر",
})  # fmt: skip
NOUNS = Glossary({
    "power": "power|powers|power token|power tokens|قدرت|مهره‌ی قدرت",
    "card": "card|cards|کارت|کارت خود را",
    "token": "token|tokens|مهره",
    "own token": "of your tokens|مهره‌ی خود|مهره‌ی خود را",
    "opposing token": "opposing token|opposing tokens|مهره‌ی حریف|مهره‌ی حریف را",
    "open location": "on an open location|on open locations|روی یک منطقه‌ی باز|روی مناطق باز",
    "point": "point|points|pt|pts|vp|امتیاز",
})  # fmt: skip
# Not read, but worth a message of their own.
NUMBER_WORDS = Glossary({
    "1": "a|an|one|یک", "2": "two|دو", "3": "three|سه", "4": "four|چهار", "5": "five|پنج",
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
