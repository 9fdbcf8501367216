"""What the form's drop-down lists offer, in the reader's language."""

from typing import Any

from ...bots import BOTS
from ...engine import Design
from ...engine.ability import TYPES
from ...engine.rules import FEWEST_PLAYERS, HOUSE_RULES, MAY_BE_NONE, MOST_PLAYERS, RANGES, TOKEN_SOURCES
from ...i18n import digits, say
from ...playtest.figures import bot_label
from ...playtest.sweeps import CARD_NUMBERS
from ...playtest.tuning.numbers import COLUMNS
from ...playtest.tuning.targets import NAMES
from ..forms import LENGTHS

_BOTS = ("greedy", "learned", "builder", "conqueror", "random", "search")


def options_for(values: dict[str, str], designs: list[Design], lang: str) -> dict[str, Any]:
    def worded(prefix: str, names: Any) -> list[tuple[str, str]]:
        return [(name, say(lang, f"{prefix}.{name}")) for name in names]

    designs = sorted(designs, key=lambda design: design.name(lang))
    subjects = [
        (say(lang, f"type.{kind}"), [(f"{d.id}.", d.name(lang)) for d in designs if d.type == kind])
        for kind in TYPES
    ]
    bots = dict.fromkeys((*_BOTS, values["bot"], values["rival"]))
    return {
        "rule_names": HOUSE_RULES,
        "may_be_none": MAY_BE_NONE,
        "players": [(n, digits(n, lang)) for n in range(FEWEST_PLAYERS, MOST_PLAYERS + 1)],
        "lengths": worded("lab.length", dict.fromkeys((*LENGTHS, values["length"]))),
        "bots": [(name, bot_label(name).say(lang)) for name in bots if name in BOTS],
        "choices": {
            "place_from": worded("setup.option", TOKEN_SOURCES),
            "equal_turns": worded("setup.option", ("false", "true")),
        },
        "subjects": [*subjects, (say(lang, "lab.page.house_rules"), worded("house", RANGES))],
        "cards": [
            (group, [(value[:-1], name) for value, name in cards]) for group, cards in subjects if cards
        ],
        "targets": [
            (name, say(lang, f"tune.page.{'length' if name == 'minutes' else name}")) for name in NAMES
        ],
        "columns": worded("tune.page", COLUMNS),
        "types": worded("type", TYPES),
        "fields": worded("lab.field", CARD_NUMBERS),
    }
