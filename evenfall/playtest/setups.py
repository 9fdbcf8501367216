"""What is played: the table, cards, rules, bots and seed that reproduce a run."""

from collections.abc import Mapping
from functools import lru_cache
from numbers import Real
from typing import Any, NamedTuple

from ..bots import Bot, Bots, Entrant, LearnedBot, entrants
from ..engine import CardSet, Design, Rules
from ..engine.chance import derive
from ..engine.rules import FEWEST_PLAYERS
from ..errors import excerpt, fault
from ..game import Game
from ..i18n import clean

DEFAULT_BOT = "greedy"
# The seconds that a person takes for a decision. It is an assumption, until saves of people say better.
DEFAULT_PACE = 8.0


class Setup(NamedTuple):
    """Plain data, so that a worker needs none of the user's files."""

    players: int
    designs: tuple[Design, ...]
    rules: Rules
    bots: tuple[str, ...]
    seed: int
    cards_name: str = ""
    own_bots: tuple[Entrant, ...] = ()
    pace: float = DEFAULT_PACE

    @property
    def cards(self) -> CardSet:
        return _card_set(self.designs)

    def entrant(self, name: str) -> Entrant:
        return next((bot for bot in self.own_bots if bot.name == name), None) or Entrant(name)

    def has_untrained_bot(self) -> bool:
        bots = [LearnedBot() if name == "learned" else self.entrant(name).own for name in set(self.bots)]
        learned = [bot for bot in bots if isinstance(bot, LearnedBot)]
        return not all(bot.knows(self.cards, self.players, self.rules) for bot in learned)

    def against_greedy(self, bot: Bot) -> "Setup":
        """The bot has seat 0 of game 0, seat 1 of game 1, and so on."""
        bots = ("challenger", *["greedy"] * (self.players - 1))
        return self._replace(bots=bots, own_bots=(Entrant(bots[0], bot),))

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
        game = _trial_deal(self.players, self.seed, cards, self.rules if rules is None else rules)
        return self._replace(designs=game.cards.designs, rules=game.rules, seed=int(self.seed))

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
    players: int | None,
    cards: CardSet | None,
    rules: Rules | None,
    bots: Bots,
    seed: int,
    cards_name: str = "",
    pace: float = DEFAULT_PACE,
) -> Setup:
    if isinstance(pace, bool) or not isinstance(pace, Real) or not 0.1 <= float(pace) <= 3600:
        raise fault("lab.fault.pace", value=excerpt(pace))
    found = entrants(bots)
    game = _trial_deal(max(FEWEST_PLAYERS, len(found)) if players is None else players, seed, cards, rules)
    if len(found) not in (1, game.players):
        raise fault("lab.fault.bot_count", players=game.players, bots=len(found))
    seats = tuple(bot.name for bot in found) * (game.players // len(found))
    own = tuple(bot for bot in found if bot.is_own)
    return Setup(
        game.players,
        game.cards.designs,
        game.rules,
        seats,
        int(seed),
        short_name(cards_name),
        own,
        round(float(pace), 1),
    )


def short_name(name: object) -> str:
    return excerpt(clean(str(name or "")))


def _trial_deal(players: int, seed: int, cards: CardSet | None, rules: Rules | None) -> Game:
    """Refuses whatever a game would, before any worker starts."""
    if seed is None:
        raise fault("input.seed", value="None")
    return Game(players, seed, cards, rules)


@lru_cache(maxsize=32)
def _card_set(designs: tuple[Design, ...]) -> CardSet:
    return CardSet(designs)
