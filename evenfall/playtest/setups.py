"""What is played: the table, cards, rules, bots and seed that reproduce a run."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from ..bots import make_bot
from ..engine import CardSet, Design, Rules
from ..engine.chance import derive
from ..engine.rules import FEWEST_PLAYERS
from ..errors import fault
from ..game import Game

DEFAULT_BOT = "greedy"


class Setup(NamedTuple):
    """Plain data, so that a worker needs none of the user's files."""

    players: int
    designs: tuple[Design, ...]
    rules: Rules
    bots: tuple[str, ...]
    seed: int

    @property
    def cards(self) -> CardSet:
        return _card_set(self.designs)

    def deal_seed(self, number: int) -> int:
        return derive("playtest", self.seed, number)

    def seated(self, number: int) -> tuple[str, ...]:
        """The bots move one seat on with each game."""
        shift = number % self.players
        return self.bots[-shift:] + self.bots[:-shift] if shift else self.bots

    def varied(self, cards: CardSet | None = None, rules: Rules | Mapping[str, Any] | None = None) -> "Setup":
        """A mapping of rules changes only the ones that it names."""
        if isinstance(rules, Mapping):
            rules = Rules.from_mapping({**self.rules.changes(), **rules})
        cards = self.cards if cards is None else cards
        return make_setup(self.players, cards, self.rules if rules is None else rules, self.bots, self.seed)

    def edited_since(self, earlier: "Setup") -> list[Design]:
        """The designs that both setups have, and that play differently."""
        old = {design.id: mechanics_of(design) for design in earlier.designs if design.copies}
        return [d for d in self.designs if d.copies and d.id in old and old[d.id] != mechanics_of(d)]

    def mechanics(self) -> tuple[object, ...]:
        """All that bears on play: setups that agree here play the very same games."""
        cards = tuple(mechanics_of(design) for design in self.designs if design.copies)
        return self.players, cards, self.rules, self.bots, self.seed


def mechanics_of(design: Design) -> tuple[object, ...]:
    return design.id, design.type, design.copies, design.cost, design.points, design.ability


def make_setup(
    players: int | None, cards: CardSet | None, rules: Rules | None, bots: str | Sequence[str], seed: int
) -> Setup:
    names = [name.strip() for name in bots.split(",")] if isinstance(bots, str) else list(map(str, bots))
    # A trial deal refuses whatever a game would, before any worker starts.
    game = Game(max(FEWEST_PLAYERS, len(names)) if players is None else players, seed, cards, rules)
    if seed is None:
        raise fault("input.seed", value="None")
    if len(names) not in (1, game.players):
        raise fault("lab.fault.bot_count", players=game.players, bots=len(names))
    for name in names:
        make_bot(name, 0)
    seats = tuple(names * (game.players // len(names)))
    return Setup(game.players, game.cards.designs, game.rules, seats, int(seed))


@lru_cache(maxsize=32)
def _card_set(designs: tuple[Design, ...]) -> CardSet:
    return CardSet(designs)
