"""The changes that the table editor makes. What each does to the visible table never depends on a secret."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from ..cards.language import cost_notation
from ..engine import Card, Cost, Rules
from ..engine.chance import shuffled
from ..engine.position import POSITION
from ..errors import InputError, fault
from ..i18n import Phrase
from .card_changes import changed_cards
from .spot import Knower, Spot
from .tree import edited

# The others only shape the deal, which is past.
LIVE_RULES = (
    "tokens", "hand_limit", "draw", "income", "rounds_per_location", "placements_per_turn", "place_from",
    "equal_turns",
)  # fmt: skip
# Before a card's id, in place of a design: that very card, from the discard pile.
DISCARDED = "discarded:"


class TableDraft:
    """One change to a table, made with someone's knowledge. `result` has the engine check it."""

    def __init__(self, spot: Spot, knower: Knower, names: Sequence[str | Phrase]) -> None:
        self._spot, self._knower, self._names = spot, knower, names
        self._cards = spot.state.cards
        self._table = spot.position()
        self._players: list[dict[str, Any]] = self._table["players"]
        self._pile: list[str] = self._table["draw_pile"]
        self._discards: list[str] = self._table["discard_pile"]
        self._rules = spot.state.rules
        self._changes: dict[str, dict[str, Any]] = {}
        self._told, self._placed = set(spot.told), set(spot.placed(knower))
        self._marks: dict[str, Any] = self._table.setdefault("marks", {})
        self._table["format"] = POSITION.version

    def result(self) -> Spot:
        try:
            return edited(self._spot, self._table, self._rules, self._changes, self._told)
        except InputError as error:
            raise InputError(*map(self._in_players_words, error.faults)) from None

    # Locations

    def tokens(self, site: int, seat: int, change: int) -> None:
        tokens = self._table["locations"][site]["tokens"]
        tokens[seat] = max(0, tokens[seat] + change)

    def close(self, site: int) -> None:
        entry = self._table["locations"][site]
        entry["open"] = False
        self._told.add(entry["card"])

    def turn_up(self, site: int) -> None:
        entry = self._table["locations"][site]
        entry["open"] = True
        self._told.discard(entry["card"])

    def open_as(self, site: int, design: str) -> None:
        """Open a face-down location, as one that is not on show."""
        row = self._table["locations"]
        card = self._free_copy(design, [entry["card"] for entry in row if not entry["open"]], self._placed)
        self._forget(row[site]["card"])
        for entry in row:
            if entry["card"] == card:
                entry["card"] = row[site]["card"]
        row[site]["card"] = card
        self.turn_up(site)

    # Players

    def power(self, seat: int, change: int) -> None:
        self._players[seat]["power"] = max(0, self._players[seat]["power"] + change)

    def award(self, seat: int, change: int) -> None:
        """Points as a card would give them, or take them away."""
        points = self._marks.setdefault("points", [{} for _ in self._players])[seat]
        points["cards"] = points.get("cards", 0) + change

    def leader(self, seat: int, card: str) -> None:
        for player in self._players:
            if player["leader"] == card:
                player["leader"] = self._players[seat]["leader"]
        self._players[seat]["leader"] = card

    def to_hand(self, seat: int, design: str) -> None:
        card = self._take(self._deck_copy(design))
        self._players[seat]["hand"].append(card)
        if isinstance(self._knower, int) and seat != self._knower:
            self._told.add(card)

    def to_play(self, seat: int, design: str) -> None:
        self._put_in_play(seat, self._take(self._deck_copy(design)))

    def lay_down(self, seat: int, card: str) -> None:
        self._lift(card)
        self._put_in_play(seat, card)

    def pick_up(self, seat: int, card: str) -> None:
        self._lift(card)
        self._players[seat]["hand"].append(card)
        self._told.add(card)

    def discard(self, card: str) -> None:
        self._lift(card)
        self._discards.append(card)

    def discard_unseen(self, seat: int) -> None:
        hand = shuffled(self._spot.state.players[seat].hand, self._spot.state.shuffle_key)
        if hand:
            self.discard(hand[0].id)

    def draw(self, seat: int) -> None:
        if not self._pile:
            raise fault("log.nothing_to_draw")
        self._players[seat]["hand"].append(self._pile.pop(0))

    def exhaust(self, card: str) -> None:
        entry = self._in_play(card)
        entry["exhausted"] = not entry["exhausted"]

    def station(self, card: str, location: str) -> None:
        self._in_play(card)["at"] = location or None

    # The rest of the table

    def next_draw(self, design: str) -> None:
        """It changes places with the top card, so that the game stays as long."""
        card = self._deck_copy(design)
        if card in self._discards or not self._pile:
            self._pile.insert(0, self._take(card))
        else:
            self._forget(self._pile[0])
            if place := self._hiding_place(card):
                place[place.index(card)] = self._pile[0]
            self._pile[0] = card
        self._told.add(card)

    def turn(self, seat: int) -> None:
        if seat != self._table["turn"]:
            self._table |= {"turn": seat, "this_turn": {}}
            self._marks |= {"returned": [], "answered": [], "played": []}

    def turns_left(self, turns: int) -> None:
        """Below 0, the end has not been triggered."""
        self._table["turns_left"] = None if turns < 0 else turns

    def rules(self, values: dict[str, str]) -> None:
        wanted = {name: values[name] for name in LIVE_RULES if name in values}
        self._rules = Rules.from_mapping(asdict(self._rules) | wanted)

    def points(self, card: str, change: int) -> None:
        design = self._cards[card].design
        self._changes[design.id] = {"points": design.points + change}

    def cost(self, card: str, power: int, cards: int) -> None:
        design = self._cards[card].design
        cost = Cost(max(0, design.cost.power + power), max(0, design.cost.cards + cards))
        self._changes[design.id] = {"cost": cost_notation(cost)}

    def ability(self, card: str, text: str) -> None:
        design = self._cards[card].design
        self._changes[design.id] = {"ability": text}
        copies = {
            one.id: one for one in changed_cards(self._cards, self._changes) if one.design.id == design.id
        }
        for entry in (entry for player in self._players for entry in player["in_play"]):
            if entry["card"] in copies and copies[entry["card"]].is_stationed:
                entry.setdefault("at", self._first_open())
            elif entry["card"] in copies:
                entry.pop("at", None)
        self._marks["boons"] = [
            boon for boon in self._marks.get("boons", []) if boon["written_on"] not in copies
        ]

    # Finding and moving cards

    def _forget(self, card: str) -> None:
        """It is going to a hidden place, which would be given away if anyone could follow it there."""
        self._told.discard(card)
        for known in (self._marks.get("shown", []), *self._marks.get("knows", [])):
            known[:] = [other for other in known if other != card]

    def _first_open(self) -> str | None:
        return next((site["card"] for site in self._table["locations"] if site["open"]), None)

    def _free_copy(self, design: str, places: list[str], known: set[str]) -> str:
        """An unseen copy, chosen by its id alone. Failing that, one that is known to be in those places."""
        spare = [card for card in self._spot.unseen(self._knower) if card.design.id == design]
        spare += [card for card in self._cards if card.design.id == design and card.id in known & {*places}]
        if not spare:
            raise fault("whatif.impossible.no_copy", card=self._cards[design])
        return spare[0].id

    def _deck_copy(self, design: str) -> str:
        if design.startswith(DISCARDED):
            card = self._cards[design.removeprefix(DISCARDED)]
            if card.id not in self._discards:
                raise fault("whatif.impossible.not_discarded", card=card)
            return card.id
        return self._free_copy(design, [*self._pile, *self._discards], self._placed | set(self._discards))

    def _take(self, card: str) -> str:
        """Takes a card from wherever it lies, and fills its place so that nobody can tell where that was."""
        self._told.discard(card)
        if card in self._discards:
            self._discards.remove(card)
            return card
        place, boxed = self._hiding_place(card), self._boxed()
        if not boxed and not self._pile:
            raise fault("whatif.impossible.no_copy", card=self._cards[card])
        if place is self._pile and not boxed:
            place.remove(card)
        elif place:
            filler = boxed[0].id if boxed else self._pile.pop()
            place[place.index(card)] = filler
            self._forget(filler)
        return card

    def _boxed(self) -> list[Card]:
        """The cards that were left out of the game."""
        used = {*self._pile, *self._discards}
        for player in self._players:
            used.update(player["hand"], [entry["card"] for entry in player["in_play"]])
        return shuffled(
            [card for card in self._cards.deck if card.id not in used], self._table["shuffle_key"]
        )

    def _hiding_place(self, card: str) -> list[str] | None:
        places = (self._pile, *(player["hand"] for player in self._players))
        return next((place for place in places if card in place), None)

    def _lift(self, card: str) -> None:
        self._told.discard(card)
        for player in self._players:
            player["hand"] = [held for held in player["hand"] if held != card]
            player["in_play"] = [entry for entry in player["in_play"] if entry["card"] != card]

    def _put_in_play(self, seat: int, card: str) -> None:
        entry: dict[str, Any] = {"card": card}
        if self._cards[card].is_stationed:
            entry["at"] = self._first_open()
        self._players[seat]["in_play"].append(entry)

    def _in_play(self, card: str) -> dict[str, Any]:
        entries = (entry for player in self._players for entry in player["in_play"])
        return next((entry for entry in entries if entry["card"] == card), {"exhausted": False})

    def _in_players_words(self, problem: Phrase) -> Phrase:
        """The engine speaks of seats, ids and paths, for those who write positions by hand."""
        values, owned = problem.values, self._rules.tokens
        if problem.key == "position.too_many_tokens":
            return Phrase("whatif.impossible.tokens", name=self._names[values["seat"]], n=owned)
        if problem.key == "input.whole_number" and str(values["what"]).startswith(
            ("position.", "players[", "locations[")
        ):
            return Phrase("whatif.impossible.most_tokens", n=owned)
        if problem.key == "position.tokens_face_down":
            return Phrase("whatif.impossible.tokens_face_down", card=self._cards[values["card"]])
        if problem.key == "position.bad_station":
            return Phrase("whatif.impossible.station", card=self._cards[values["card"]])
        return Phrase("whatif.impossible.empty_pile") if problem.key == "position.empty_pile" else problem
