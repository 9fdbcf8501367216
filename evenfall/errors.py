"""The errors that Evenfall raises. All can speak either language."""

from collections.abc import Iterable
from difflib import get_close_matches
from numbers import Integral
from typing import Any

from .i18n import Phrase


class InputError(ValueError):
    """A sheet, position, save or setting that cannot be used, with every fault found."""

    def __init__(self, *faults: Phrase) -> None:
        super().__init__(*faults)
        self.faults = faults

    def message(self, lang: str = "en") -> str:
        return "\n".join(fault.say(lang) for fault in self.faults)

    def __str__(self) -> str:
        return self.message()


class BotError(InputError):
    """A user's bot raised, or answered with an illegal move. `game` is the `Game` just before, if known."""

    game: Any = None

    def in_game(self, where: Phrase, game: Any) -> "BotError":
        self.args = self.faults = (*self.faults, where)
        self.game = game
        return self


class IllegalMove(ValueError):
    """A refused move. `rule` is the id of the rule that explains the refusal best."""

    def __init__(self, rule: str, reason: Phrase) -> None:
        super().__init__(rule, reason)
        self.rule = rule
        self.reason = reason

    def message(self, lang: str = "en") -> str:
        return self.reason.say(lang)

    def __str__(self) -> str:
        return f"{self.message()} [{self.rule}]"


def fault(key: str, /, **values: object) -> InputError:
    return InputError(Phrase(key, **values))


def excerpt(value: object) -> str:
    """Enough of a bad value to recognise it by."""
    try:
        text = value if isinstance(value, str) else repr(value)
    except (ValueError, RecursionError):  # thousands of digits, or of levels
        return "…"
    return text if len(text) <= 60 else text[:59] + "…"


def suggestion(word: str, known: Iterable[str]) -> Phrase:
    """Offer the nearest known word, or else list them."""
    words = list(known)
    close = get_close_matches(excerpt(word), words, n=1)
    return Phrase("input.did_you_mean", word=close[0]) if close else Phrase("input.choose_from", words=words)


def whole_number(value: object, what: str | Phrase, least: int, most: int) -> int:
    """Takes any kind of integer, NumPy's too, but not True or False."""
    if isinstance(value, bool) or not isinstance(value, Integral) or not least <= int(value) <= most:
        raise fault("input.whole_number", what=what, least=least, most=most, value=excerpt(value))
    return int(value)


def checked_seed(seed: object) -> int:
    try:
        return whole_number(seed, "seed", -(2**128), 2**128)
    except InputError:
        raise fault("input.seed", value=excerpt(seed)) from None
