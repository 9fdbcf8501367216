"""Who a card's words are about, and where. The catalogues' `voice` tables fill the grammar in."""

from typing import Any, NamedTuple

from ..i18n import Phrase

# A sentence of `verbs.toml` or `abilities.toml` may use any of these, in either language.
PERSON_SLOTS = ("s", "y", "have", "do", "subject", "doer", "you", "your", "owner", "whom", "rival", "yours")
PLACE_SLOTS = ("here", "place")


class Voice(NamedTuple):
    """`person` is `you`, `they`, or `one` after "each opponent". `place` is a table under `voice` too."""

    person: str = "you"
    place: str = "here"
    follows_others: bool = False  # the step before may have been another player's

    def says(self, key: str, /, **values: Any) -> Phrase:
        slots = {slot: Phrase(f"voice.{self.person}.{slot}") for slot in PERSON_SLOTS}
        slots |= {slot: Phrase(f"voice.{self.place}.{slot}") for slot in PLACE_SLOTS}
        return Phrase(key, **slots | values)


YOU = Voice()


class Sentence(Phrase):
    """A phrase that begins with a capital letter."""

    __slots__ = ()

    def __init__(self, text: Phrase) -> None:
        super().__init__("clause.as_is", text=text)

    def say(self, lang: str) -> str:
        text = super().say(lang)
        return text[:1].upper() + text[1:]
