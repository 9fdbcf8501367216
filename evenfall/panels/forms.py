"""What the table's form and the lab's read alike."""

from dataclasses import asdict
from typing import Any

from ..engine.rules import SHORT_GAME_PILE, Rules
from ..i18n import fold

# Each length of game, with its `pile_per_player` as a field holds it.
LENGTHS = {"short": str(SHORT_GAME_PILE), "full": ""}


def rule_texts(rules: Rules) -> dict[str, str]:
    return {name: "" if value is None else str(value).lower() for name, value in asdict(rules).items()}


def typed_number(text: str) -> Any:
    """The text itself if it is no number, to be refused by name."""
    folded = fold(text.replace("٬", "")).replace(",", "")
    return int(folded) if folded.removeprefix("-").isdecimal() and len(folded) < 40 else text
