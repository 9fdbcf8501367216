"""The words of the ability language, in English and Persian, and how a text is cut into them.

A meaning with `+` is several words in one phrase. The verbs' words are in the catalogues' `verbs.toml`.
"""

import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from ... import i18n
from ...engine.verbs import VERBS
from ..spelling import Glossary, key

CLAUSES = Glossary({
    "play": "play|when played|on play|when you play this|بازی|بازی کردن|هنگام بازی|هنگام بازی کردن"
            "|هنگام بازی کردن این کارت",
    "activate": "activate|فعال‌سازی|فعال کردن",
    "upkeep": "upkeep|in your preparation|آماده‌سازی|فاز آماده‌سازی|در فاز آماده‌سازی|در فاز آماده‌سازی خود",
    "place": "place|گذاشتن|مهره‌گذاری",
    "react": "react to|react|react when|واکنش به|واکنش|واکنش وقتی",
    "when": "when|whenever|هر وقت|وقتی|هرگاه",
    "always": "always|مستمر|اثر مستمر|همیشه",
    "score": "score|at the end|امتیاز|امتیاز نهایی|پایان بازی|در پایان بازی",
    "cost": "extra cost|هزینه‌ی اضافه|هزینه‌ی اضافی",
})  # fmt: skip
ONCE = Glossary({
    "game": "once a game|once per game|یک بار در بازی|یک بار در هر بازی",
    "turn": "once a turn|once per turn|یک بار در نوبت|یک بار در هر نوبت",
})  # fmt: skip
JOINTS = Glossary({
    "then": "then|and then|سپس|و سپس",
    "and": "and|و",
    "or": "or|یا",
    "if": "if|while|اگر",
    "unless": "unless|مگر اینکه|مگر",
    "else": "else|otherwise|وگرنه|در غیر این صورت",
    "may": "may|می‌توانید|می‌تواند|اختیاری",
    "where": "where|who|with|که",
    "not": "not|do not|don't|نه",
    "someone": "an opponent has|any opponent has|حریفی دارای",
})  # fmt: skip
SCOPES = Glossary({
    "each_opponent": "each opponent|every opponent|هر حریف|همه‌ی حریفان",
    "each_player": "each player|every player|everyone|هر بازیکن|همه‌ی بازیکنان",
    "an_opponent": "an opponent|one opponent|یک حریف|حریفی",
    "that_player": "that player|its owner|آن بازیکن|صاحبش",
    "controller": "the controller|its controller|controller|کنترل‌کننده",
    "you": "you yourself|yourself|خودتان",
    "a_location": "at a location|on a location|from a location|در یک منطقه|روی یک منطقه|از یک منطقه",
    "another_location": "at another location|on another location|در منطقه‌ای دیگر|روی منطقه‌ای دیگر",
    "each_location": "at each location|at every location|on each location|on every location"
                     "|from each location|در هر منطقه|روی هر منطقه|از هر منطقه",
    "that_location": "at that location|on that location|در آن منطقه|روی آن منطقه",
    "this_turn": "this turn|در این نوبت",
    "next_turn": "until your next turn|تا نوبت بعدی شما|تا نوبت بعد",
})  # fmt: skip
NOUNS = Glossary({
    "unit": "unit|units|واحد|واحدها|واحدهای|واحدی|کارت واحد",
    "structure": "structure|structures|ساختار|ساختارها|ساختارهای|ساختاری|کارت ساختار",
    "spell": "spell|spells|طلسم|طلسم‌ها|طلسمی|کارت طلسم",
    "card": "card|cards|کارت|کارت‌ها|کارت‌های|کارتی",
    "location": "location|locations|location you control|locations you control|منطقه|مناطق|منطقه‌ای"
                "|منطقه‌ای که در کنترل شماست",
    "next location": "next location|next locations|next face-down location|منطقه‌ی بعدی",
    "foothold": "foothold|footholds|حضور|منطقه‌ای که در آن مهره دارید",
    "pair": "pair|pairs|جفت",
    "power": "power|powers|power token|power tokens|قدرت|مهره‌ی قدرت",
    "token": "token|tokens|مهره|مهره‌ها|مهره‌های|مهره‌ای",
    "point": "point|points|pt|pts|vp|امتیاز",
    "counter": "counter|counters|نشان|شمارنده",
    "hand": "card in hand|cards in hand|card in your hand|cards in your hand|hand|کارت در دست|کارت دست|دست",
    "reserve": "token in reserve|tokens in reserve|reserve|مهره در مخزن|مخزن",
    "lead": "lead|اختلاف",
    "placement": "paid placement|paid placements|مهره‌گذاری با هزینه",
    "round": "round|rounds|دور",
    "turn": "turn|turns|نوبت",
    "done": "one done|done|انجام‌شده",
    "its cost": "its cost|هزینه‌ی آن",
    "its points": "its points|امتیاز آن",
    "top discard": "top discard|top discards|top card of the discard pile|آخرین کارت دور ریخته‌شده",
    "looked": "looked at|of them|از آن‌ها",
    "random": "at random|random|تصادفی|به تصادف",
    "free": "for free|free|رایگان",
    "own+token": "of your tokens|مهره‌ی خود",
    "opposing+token": "opposing token|opposing tokens|مهره‌ی حریف",
    "own+card": "کارت خود را",
    "all+looked": "the rest|rest|the others|بقیه",
})  # fmt: skip
QUALIFIERS = Glossary({
    "own": "your|of your|of yours|own|خود|شما",
    "opposing": "opposing|enemy|an opponent's|rival|opponent|opponents|from opponents|from an opponent"
                "|حریف|حریفان"
                "|در برابر حریفان|از حریف",
    "any": "of any player|any|of every player|in all|in total|هر بازیکنی|هر کس|از هر رنگ|در مجموع",
    "this": "this|itself|این|این کارت",
    "that": "that|it|آن",
    "other": "other|another|دیگر|دیگری",
    "exhausted": "exhausted|در حالت خواب|خواب",
    "unexhausted": "unexhausted|در حالت آماده",
    "stationed": "stationed|مستقر",
    "costing": "costing|that costs|با هزینه‌ی|با هزینه",
    "worth": "worth|به ارزش",
    "or_less": "or less|or fewer|یا کمتر",
    "or_more": "or more|یا بیشتر",
    "here": "here|to here|اینجا|در اینجا|به اینجا|این منطقه|روی این منطقه|در این منطقه|به این منطقه",
    "here+away": "from here|از اینجا|از این منطقه",
    "there": "there|آنجا|در آنجا|به آنجا",
    "there+away": "from there|از آنجا",
    "in_play": "in play|در بازی",
    "discards": "in the discards|in the discard pile|from the discards|from the discard pile|دور ریخته‌شده",
    "played": "played this turn|بازی‌شده در این نوبت",
    "ever": "played|played this game|بازی‌شده",
})  # fmt: skip
LINKS = Glossary({
    "per": "per|for each|for every|به ازای هر|به ازای|برای هر",
    "all": "all|همه|همه‌ی|تمام",
    "up_to": "up to|تا",
    "max": "max|maximum|تا سقف|سقف",
    "together": "together|on one location|at one location|from one location|from one opponent|یک‌جا",
    "anywhere": "anywhere|on an open location|on open locations|هرجا|روی یک منطقه‌ی باز|روی مناطق باز",
    "each": "each|per player|for each player|برای هر بازیکن",
    "percent": "percent|درصد",
    "share": "of the pile|of the draw pile|از دسته|دسته|دسته‌ی کشیدن",
    "first": "for first|for first place|برای نفر اول",
    "second": "for second|for second place|برای نفر دوم",
    "third": "for third|for third place|برای نفر سوم",
    "fourth": "for fourth|for fourth place|برای نفر چهارم",
    "fifth": "for fifth|for fifth place|برای نفر پنجم",
    "sixth": "for sixth|for sixth place|برای نفر ششم",
})  # fmt: skip
PLACES = ("first", "second", "third", "fourth", "fifth", "sixth")
CONDITIONS = Glossary({
    "most": "most|بیشترین",
    "fewest": "fewest|least|کمترین",
    "at_least": "at least|دست‌کم|حداقل",
    "at_most": "at most|حداکثر",
    "exactly": "exactly|دقیقاً",
    "no": "no|هیچ|بدون",
    "more": "more|بیشتر",
    "fewer": "fewer|less|کمتر",
    "than": "than|نسبت به",
    "than+own": "than you|از شما",
    "control": "control|controls|کنترل|در کنترل شماست",
    "uncontrolled": "nobody controls|بی‌صاحب",
    "closed": "closed|بسته",
    "everywhere": "foothold everywhere|حضور در همه‌جا|حضور همه‌جا",
    "ended": "the end is triggered|end is triggered|end triggered|پایان بازی آغاز شده|پایان آغاز شده",
    "did": "you did|you do|they did|they do|did|انجام شد|انجام دادید",
    "your_turn": "your turn|it is your turn|نوبت شماست",
})  # fmt: skip
MODIFIERS = Glossary({
    "unit": "unit cost|units cost|هزینه‌ی واحد|هزینه‌ی واحدها",
    "structure": "structure cost|structures cost|هزینه‌ی ساختار|هزینه‌ی ساختارها",
    "spell": "spell cost|spells cost|هزینه‌ی طلسم|هزینه‌ی طلسم‌ها",
    "card": "card cost|cards cost|هزینه‌ی کارت|هزینه‌ی کارت‌ها",
    "location": "place cost|هزینه‌ی گذاشتن|هزینه‌ی منطقه|هزینه‌ی مناطق",
    "activation": "activate cost|activation cost|هزینه‌ی فعال‌سازی",
    "hand_limit": "hand limit|حداکثر دست|حداکثر اندازه‌ی دست",
    "draw": "draw|کشیدن",
    "guard": "guard|محافظت",
    "lock": "lock|قفل",
    "block": "cannot place|منع گذاشتن",
    "protect": "protect|مصونیت",
    "counts_as": "counts as|count as|برابر با",
    "ties": "wins ties|win ties|برد در تساوی",
    "room": "room for|room|ظرفیت",
    "closes": "closes|بسته شدن|بسته می‌شود",
    "stationed": "stationed|مستقر",
})  # fmt: skip
# For what someone does, the first two spellings in each script are for you and for another player.
EVENTS = Glossary({
    "play": "play|plays|cast|casts|بازی می‌کنید|بازی می‌کند|بازی کردید|بازی کرد|بازی|بازی کردن",
    "station": "station|stations|مستقر می‌کنید|مستقر می‌کند|استقرار",
    "activate": "activate|activates|فعال می‌کنید|فعال می‌کند|فعال‌سازی",
    "place": "place|places|is placed|مهره می‌گذارید|مهره می‌گذارد|می‌گذارید|می‌گذارد|گذاشتن"
             "|مهره‌گذاری",
    "remove": "remove|removes|حذف می‌کنید|حذف می‌کند|حذف|حذف کردن",
    "move": "move|moves|جابجا می‌کنید|جابجا می‌کند|جابجایی",
    "draw": "draw|draws|می‌کشید|می‌کشد|کشیدن",
    "discard": "discard|discards|دور می‌ریزید|دور می‌ریزد|دور ریختن",
    "destroy": "destroy|destroys|نابود می‌کنید|نابود می‌کند|نابود کردن",
    "sacrifice": "sacrifice|sacrifices|قربانی می‌کنید|قربانی می‌کند|قربانی کردن",
    "score": "gain points|gains points|امتیاز می‌گیرید|امتیاز می‌گیرد",
    "lose_token": "lose a token|loses a token|مهره از دست می‌دهید|مهره از دست می‌دهد",
    "gain_control": "gain control|gains control|take control|takes control|کنترل می‌گیرید|کنترل می‌گیرد"
                    "|گرفتن کنترل",
    "lose_control": "lose control|loses control|کنترل از دست می‌دهید|کنترل از دست می‌دهد|از دست دادن کنترل",
    "end_turn": "end your turn|ends their turn|turn ends|نوبت را پایان می‌دهید|نوبت را پایان می‌دهد|پایان نوبت",
    "leave": "leaves play|leave play|از بازی بیرون می‌رود",
    "destroyed": "is destroyed|destroyed|نابود می‌شود",
    "open": "opens|is opened|opened|is revealed|revealed|باز می‌شود",
    "close": "closes|بسته می‌شود",
    "round": "a round begins|دور آغاز می‌شود",
    "start": "the game begins|the game starts|بازی آغاز می‌شود",
    "end": "the end is triggered|پایان بازی آغاز می‌شود",
})  # fmt: skip
DOERS = Glossary({
    "you": "you|شما",
    "opponent": "an opponent|opponent|حریفی|یک حریف",
    "anyone": "anyone|a player|any player|کسی|بازیکنی",
})  # fmt: skip
# An amount is written in digits, but these are worth a message of their own.
NUMBER_WORDS = Glossary(
    {"1": "a|an|one|یک", "2": "two|دو", "3": "three|سه", "4": "four|چهار", "5": "five|پنج"}
)
_FILLERS = Glossary({"": "the|you|they|have|has|is|at|after|of|top|را|دارید|دارد|در|پس از"})


def _verb_keywords() -> dict[str, str]:
    folder = Path(i18n.__file__).parent
    tables = [
        tomllib.loads((folder / lang / "verbs.toml").read_text("utf-8"))["keyword"] for lang in i18n.LANGUAGES
    ]
    return {name: "|".join(table[name] for table in tables) for name in VERBS}


VERB_WORDS = Glossary(_verb_keywords())

_PIECE = re.compile(r"[-+]?[0-9]+(?:\.[0-9]+)?|[^\W0-9]+|[^\s*•·.\"“”„«»'‘’]")
_LONGEST_PHRASE = 7


class Word(NamedTuple):
    """`kind` is `number`, `sign`, `unknown` or a glossary's name. A verb's meanings are its candidates."""

    kind: str
    meanings: tuple[str, ...]
    text: str

    @property
    def meaning(self) -> str:
        return self.meanings[0]


class Lexicon:
    """Where two glossaries share a spelling, the earlier one has it."""

    def __init__(self, **glossaries: Glossary) -> None:
        self._words: dict[str, tuple[str, tuple[str, ...]]] = {}
        for kind, glossary in reversed(glossaries.items()):
            self._words |= {
                spelling: (kind, meanings) for spelling, meanings in _meanings(kind, glossary).items()
            }
        self.all = Glossary({
            f"{kind}:{meaning}": "|".join(words)
            for kind, glossary in glossaries.items() if kind != "filler"
            for meaning, words in glossary.spellings.items()
        })  # fmt: skip

    def words(self, text: str) -> list[Word]:
        """Each number and longest known phrase of a plain text."""
        pieces, words, start = _PIECE.findall(text), [], 0
        while start < len(pieces):
            first, size = pieces[start], 1
            kind = "number" if first[-1] in "0123456789" else "sign" if first in "+-%٪,()" else "unknown"
            word = Word(kind, (first,), first)
            for end in range(start + 1, min(start + _LONGEST_PHRASE, len(pieces)) + 1):
                if not pieces[end - 1].isalpha() and (pieces[end - 1] != "-" or end == start + 1):
                    break
                if pieces[end - 1] != "-" and (entry := self._words.get(key("".join(pieces[start:end])))):
                    word, size = Word(*entry, " ".join(pieces[start:end])), end - start
            words.append(word)
            start += size
        return words


def _meanings(kind: str, glossary: Glossary) -> Mapping[str, tuple[str, ...]]:
    if kind != "verb":
        return {spelling: tuple(meaning.split("+")) for spelling, meaning in glossary.meanings.items()}
    candidates: dict[str, dict[str, None]] = {}
    for verb, words in glossary.spellings.items():
        for word in words:
            first, _, rest = word.partition(" ")
            # `each opponent discards 1`, «هر حریف ۱ کارت دور بریزد»
            present = re.sub(r"\bب?(\w+)ید$", r"می‌\1ید", word)
            forms = (
                [f"{first}s {rest}"]
                if word.isascii()
                else [present, *(re.sub("ید$", "د", each) for each in (word, present))]
            )
            for form in (word, *forms):
                candidates.setdefault(key(form), {})[verb] = None
    return {spelling: tuple(verbs) for spelling, verbs in candidates.items()}


_SHARED = {"noun": NOUNS, "qualifier": QUALIFIERS, "article": NUMBER_WORDS, "filler": _FILLERS}
_IN_BODIES = {
    "joint": JOINTS,
    "scope": SCOPES,
    "verb": VERB_WORDS,
    "link": LINKS,
    "condition": CONDITIONS,
    **_SHARED,
}
BODY = Lexicon(**_IN_BODIES)
LASTING = Lexicon(modifier=MODIFIERS, **_SHARED, link=LINKS, condition=CONDITIONS)
HEAD = Lexicon(event=EVENTS, doer=DOERS, **_SHARED, condition=CONDITIONS)
