"""A new game, from the form or from the page's address."""

import secrets
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, TypedDict, TypeVar

from ...bots import BOTS, Bots, Entrant, entrants
from ...cards import shipped_cards
from ...engine import CardSet, Rules
from ...engine.chance import derive
from ...engine.dealing import check_seats
from ...engine.rules import AS_WRITTEN, HOUSE_RULES, MOST_PLAYERS, SHORT_GAME_PILE
from ...errors import InputError, excerpt, fault, suggestion
from ...game import Game
from ...game.game import record_of
from ...i18n import clean, fold
from ...match import LONGEST_NAME, Match, Seat
from ...schema import check
from ..forms import LENGTHS, rule_texts, typed_number

PERSON, BY_LOT = "person", "lot"
USUAL_BOT = "greedy"
_T = TypeVar("_T")


class _Typed(TypedDict):
    colours: str
    fields: dict[str, str]


@dataclass
class NewGame:
    """The form as it has been filled in. Nothing is checked until `deal`, so nothing typed is lost."""

    seats: list[Seat] = field(default_factory=lambda: [Seat("", None, 0), Seat("", USUAL_BOT, 1)])
    starter: str = BY_LOT  # or a colour's number
    rules: dict[str, str] = field(default_factory=lambda: rule_texts(Rules(pile_per_player=SHORT_GAME_PILE)))
    seed: str = ""
    cards: CardSet | None = None

    @classmethod
    def like(cls, match: Match) -> "NewGame":
        seats = sorted(match.seats, key=lambda seat: seat.colour)
        return cls(seats, rules=rule_texts(match.game.rules), cards=match.game.cards)

    def typed(self) -> dict[str, Any]:
        """What `retype` needs to fill the form in again after a reload."""
        fields = {"starter": self.starter, "seed": self.seed} | self.rules
        for name, bot, colour in self.seats:
            fields |= {f"name-{colour}": name, f"kind-{colour}": bot or PERSON}
        return {"colours": ",".join(str(seat.colour) for seat in self.seats), "fields": fields}

    def retype(self, typed: object) -> None:
        with suppress(InputError):
            kept = check(typed, _Typed, "form")
            colours = _colours(kept["colours"], check_seats(kept["colours"].count(",") + 1))
            self.seats = [Seat("", None, colour) for colour in colours]
            self.read_form(kept["fields"])

    def read_address(self, address: dict[str, str]) -> None:
        """With `players`, an address is a whole deal: seat 0 starts, and the rules are as written."""
        self.seed = address.get("seed", "")
        if "players" in address:
            self.rules = rule_texts(AS_WRITTEN)
        self.rules |= {name: address[name] for name in HOUSE_RULES if name in address}
        names = [fold(name) for name in address.get("bots", "").split(",") if name.strip()] or [USUAL_BOT]
        for name in names:
            if name not in (*BOTS, PERSON):
                raise fault("input.unknown_bot", name=excerpt(name), hint=suggestion(name, [*BOTS, PERSON]))
        players = check_seats(typed_number(address.get("players", str(len(names) + 1))))
        kinds = _for_each_seat(names, players, PERSON)
        colours = _colours(address["colours"], players) if "colours" in address else range(players)
        self.seats = [
            Seat(address.get(f"name{index}", "")[:LONGEST_NAME], None if kind == PERSON else kind, colour)
            for index, (kind, colour) in enumerate(zip(kinds, colours, strict=True))
        ]
        if "players" in address:
            self.starter = str(colours[0])

    def read_form(self, fields: dict[str, str]) -> None:
        for index, seat in enumerate(self.seats):
            name = fields.get(f"name-{seat.colour}", seat.name)
            kind = fields.get(f"kind-{seat.colour}", seat.bot)
            self.seats[index] = Seat(name[:LONGEST_NAME], kind if kind in BOTS else None, seat.colour)
        length = self.length
        self.rules |= {name: fields[name] for name in HOUSE_RULES if name in fields}
        if fields.get("length", length) != length and fields["length"] in LENGTHS:
            self.rules["pile_per_player"] = LENGTHS[fields["length"]]
        self.starter = fields.get("starter", self.starter)
        self.seed = fields.get("seed", self.seed)

    @property
    def length(self) -> str | None:
        """`short`, `full`, or None for a pile of another size."""
        return next(
            (name for name, pile in LENGTHS.items() if pile == fold(self.rules["pile_per_player"])), None
        )

    def add_seat(self) -> None:
        free = sorted(set(range(MOST_PLAYERS)) - {seat.colour for seat in self.seats})
        self.seats += [Seat("", USUAL_BOT, colour) for colour in free[:1]]

    def remove_seat(self, colour: str) -> None:
        self.seats = [seat for seat in self.seats if str(seat.colour) != colour]

    def deal(self) -> Match:
        """The starting player takes seat 0, and the others keep their order."""
        seed: Any = typed_number(self.seed) if self.seed.strip() else secrets.randbits(48)
        game = Game(len(self.seats), seed, self.cards, Rules.from_mapping(self.rules))
        seats = [seat._replace(name=clean(seat.name)) for seat in self.seats]
        colours = [str(seat.colour) for seat in seats]
        first = colours.index(self.starter) if self.starter in colours else derive("lot", seed) % len(seats)
        return Match(game, seats[first:] + seats[:first])


def _for_each_seat(named: list[_T], players: int, person: _T) -> list[_T]:
    """From one for all the rivals of a person in seat 0, one for each of them, or one for every seat."""
    rivals = players - 1
    if len(named) not in (1, rivals, players):
        raise fault("setup.bot_count", named=len(named), seats=players)
    return named if len(named) == players else [person, *(named * rivals)[:rivals]]


def seats_for(bots: Bots, players: int | None) -> tuple[list[Seat], dict[str, Entrant]]:
    """The seats, and the user's own bots by name. A save holds no code, so it has the usual bot for those."""
    several = bots.replace(" ", "").split(",") if isinstance(bots, str) else bots
    named: list[Any] = [*several] if isinstance(several, Iterable) else [several]
    found = iter(entrants([bot for bot in named if bot != PERSON]))
    given = [None if bot == PERSON else next(found) for bot in named]
    seats, own = [], {}
    for colour, bot in enumerate(_for_each_seat(given, check_seats(players or len(given) + 1), None)):
        if bot and bot.is_own:
            own[bot.name[:LONGEST_NAME]] = bot
            seats.append(Seat(bot.name[:LONGEST_NAME], USUAL_BOT, colour))
        else:
            seats.append(Seat("", bot.name if bot else None, colour))
    return seats, own


def _colours(text: str, players: int) -> list[int]:
    colours = [typed_number(colour) for colour in text.split(",")]
    if not len(colours) == len(set(colours) & set(range(MOST_PLAYERS))) == players:
        raise fault("setup.colours", value=excerpt(text), n=players, most=MOST_PLAYERS - 1)
    return colours


def address_of(match: Match, starting_cards: CardSet | None = None) -> dict[str, object] | None:
    """The address that deals this game again, if it takes only a seed and the server's usual cards."""
    start = record_of(match.game).start
    if "position" in start or match.game.cards != (starting_cards or shipped_cards()):
        return None
    bots = [seat.bot or PERSON for seat in match.seats]
    if bots[0] == PERSON:
        del bots[0]
    rules = {name: str(value).lower() for name, value in match.game.rules.changes().items()}
    address = {"players": len(match.seats), "seed": start["seed"], "bots": ",".join(bots)} | rules
    if any(seat.colour != index for index, seat in enumerate(match.seats)):
        address["colours"] = ",".join(str(seat.colour) for seat in match.seats)
    return address | {f"name{index}": seat.name for index, seat in enumerate(match.seats) if seat.name}
