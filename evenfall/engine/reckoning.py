"""What is worked out from a table without changing it: counts, conditions, modifiers, control and points.

They are in one module because each can ask for any other.
"""

from functools import cache
from typing import TYPE_CHECKING, Final

from .ability import (
    ALL,
    PLAIN_THINGS,
    SITE_MODIFIERS,
    Body,
    Condition,
    Effect,
    Filter,
    If,
    Prize,
    Scope,
    Some,
    Thing,
)
from .cards import MODIFIER_BITS, Card, modifiers_by_kind
from .lookup import (
    controller,
    counters_on,
    is_closed,
    is_printed_as,
    open_sites,
    owner_of,
    seats_from,
    site_of,
    tokens_to_lead,
)

if TYPE_CHECKING:
    from .state import State
    from .view import View

MOST_AMOUNT: Final = 9999  # however much there is to count

_some: Final = cache(Some)


class Viewpoint:
    """A table as one card reads it for `seat`. `you` is the card's owner, who may have another seat act."""

    __slots__ = ("here", "is_scoring", "seat", "source", "table", "you")

    def __init__(
        self,
        table: "State | View",
        seat: int,
        source: Card | None,
        here: int | None,
        you: int,
        is_scoring: bool = False,
    ) -> None:
        self.table, self.seat, self.source, self.here, self.you = table, seat, source, here, you
        self.is_scoring = is_scoring

    def of(self, seat: int) -> "Viewpoint":
        return Viewpoint(self.table, seat, self.source, self.here, self.you, self.is_scoring)

    def at(self, site: int) -> "Viewpoint":
        return Viewpoint(self.table, self.seat, self.source, site, self.you, self.is_scoring)

    def rivals(self) -> list["Viewpoint"]:
        return [self.of(seat) for seat in seats_from(self.table, self.seat)[1:]]

    def _rivals_who(self, condition: Condition | None) -> int:
        """Here `than you` means than this seat."""
        mine = Viewpoint(self.table, self.seat, self.source, self.here, self.seat, self.is_scoring)
        return len([rival for rival in mine.rivals() if rival.holds(condition)])

    def amount(self, effect: Effect) -> int:
        if effect.amount == ALL:
            return MOST_AMOUNT
        if effect.per is None:
            return effect.amount
        size = abs(effect.amount) * (max(0, self.count(effect.per)) // effect.every)
        size = min(size, MOST_AMOUNT if effect.most is None else effect.most)
        return -size if effect.amount < 0 else size

    def count(self, thing: Thing) -> int:
        if isinstance(thing, str) and thing in PLAIN_THINGS:
            return count(self.table, self.seat, thing)
        some = _some(thing) if isinstance(thing, str) else thing
        table, noun, whose = self.table, some.noun, some.only.whose
        if noun == "location" and some.where is not None:
            return len([site for site in open_sites(table) if self.at(site).holds(some.where)])
        if noun == "opponent":
            return self._rivals_who(some.where)
        if noun == "discards":
            return len([card for card in table.discards if is_printed_as(card, some.only)])
        if some.here and self.here is None:
            return 0
        seats = seats_from(table, self.seat)
        counted = seats if whose == "any" else seats[1:] if whose == "opposing" else seats[:1]
        return sum([self._count_of(seat, some) for seat in counted])

    def _count_of(self, seat: int, some: Some) -> int:
        table, noun, here = self.table, some.noun, self.here
        player, memory = table.players[seat], table.progress.memory
        if noun == "card" or noun == "unit" or noun == "structure":
            cards = [card for card in player.in_play if noun == "card" or card.type == noun]
            return len([card for card in cards if self.fits(card, some.only, some.here, seat)])
        if noun == "token":
            return (
                table.tokens[here][seat]
                if some.here and here is not None
                else sum([row[seat] for row in table.tokens])
            )
        if noun == "lead":
            row = () if here is None else sides(table, here)
            return max(0, row[seat] - max(row[:seat] + row[seat + 1 :])) if row else 0
        if noun == "power":
            return player.power
        if noun == "reserve":
            return player.reserve
        if noun == "hand":
            return player.hand_size
        if noun == "point":
            return sum(score_parts(table, not self.is_scoring)[seat])
        if noun == "counter":
            return counters_on(table, self.source)
        if noun == "spell played":
            return player.spells
        if noun == "played":
            return len(
                [1 for by, card in table.marks.played if by == seat and is_printed_as(card, some.only)]
            )
        if noun == "placement":
            return table.placements if seat == table.turn else 0
        if noun == "round":
            return table.round
        if noun == "done":
            return memory.done
        if noun == "its cost" or noun == "its points":
            card = memory.that_card
            return 0 if card is None else card.power_cost if noun == "its cost" else card.points
        return count(table, seat, noun)

    def fits(self, card: Card, only: Filter, here: bool = False, owner: int | None = None) -> bool:
        """`owner` is for a card that has just left play."""
        table = self.table
        if not is_printed_as(card, only) or (
            here and (self.here is None or site_of(table, card) != self.here)
        ):
            return False
        which, whose, status = only.which, only.whose, only.status
        if which == "that" and card is not table.progress.memory.that_card:
            return False
        if (which == "this" or which == "other") and (card is self.source) != (which == "this"):
            return False
        if whose not in ("own", "opposing") and not status:
            return True
        owner = owner_of(table, card) if owner is None else owner
        if (
            owner is None
            or (whose == "own" and owner != self.seat)
            or (whose == "opposing" and owner == self.seat)
        ):
            return False
        if status == "stationed":
            return site_of(table, card) is not None
        return not status or bool(table.players[owner].exhausted & card.bit) == (status == "exhausted")

    def holds(self, condition: Condition | None) -> bool:
        return condition is None or self._is_so(condition) != condition.negated

    def _is_so(self, condition: Condition) -> bool:
        table, kind, here, thing = self.table, condition.kind, self.here, condition.thing
        if thing is not None:
            return self._compares(condition, thing)
        if kind == "all" or kind == "any":
            found = [self.holds(part) for part in condition.parts]
            return all(found) if kind == "all" else any(found)
        if kind == "opponent":
            return self._rivals_who(condition.parts[0]) > 0
        if kind == "control" or kind == "uncontrolled":
            return here is not None and holder(table, here) == (self.seat if kind == "control" else None)
        if kind == "closed":
            return here is not None and is_closed(table, here)
        if kind == "everywhere":
            sites = open_sites(table)
            return bool(sites) and all(table.tokens[site][self.seat] > 0 for site in sites)
        if kind == "did":
            return table.progress.memory.done >= max(1, table.progress.memory.wanted)
        if kind == "your_turn":
            return table.turn == self.seat
        assert kind == "ended", kind
        return table.turns_left is not None

    def _compares(self, condition: Condition, thing: Thing) -> bool:
        kind = condition.kind
        if kind == "most" or kind == "fewest":
            sign, mine = 1 if kind == "most" else -1, self._to_compare(thing)
            for seat in range(len(self.table.players)):
                if seat != self.seat and sign * self.of(seat)._to_compare(thing) >= sign * mine:
                    return False
            return True
        have = self.count(thing)
        if kind == "more" or kind == "fewer":
            other = self.of(self.you).count(thing) if condition.than is None else self.count(condition.than)
            return have > other if kind == "more" else have < other
        if kind == "exactly":
            return have == condition.amount
        return have >= condition.amount if kind == "at_least" else have <= condition.amount

    def _to_compare(self, thing: Thing) -> int:
        """Between players, counters are those on all of their cards."""
        if thing != "counter":
            return self.count(thing)
        player = self.table.players[self.seat]
        return sum([counters_on(self.table, card) for card in [player.leader, *player.in_play]])

    def within(self, scope: Scope) -> list["Viewpoint"]:
        """The seats or locations that a scope goes through, or is chosen among."""
        table, kind, memory = self.table, scope.kind, self.table.progress.memory
        found: list[Viewpoint]
        if kind == "each_opponent" or kind == "an_opponent":
            found = self.rivals()
        elif kind == "each_player":
            found = [self, *self.rivals()]
        elif kind == "you":
            found = [self.of(self.you)]
        elif kind == "that_player" or kind == "controller":
            seat = (
                memory.that_seat
                if kind == "that_player"
                else None
                if self.here is None
                else holder(table, self.here)
            )
            found = [] if seat is None else [self.of(seat)]
        elif kind == "that_location":
            found = [] if memory.there is None else [self.at(memory.there)]
        else:
            found = [
                self.at(site) for site in open_sites(table) if kind != "another_location" or site != self.here
            ]
        return [each for each in found if each.holds(scope.where)]

    def leaves(self, body: Body) -> list[tuple[Effect, "Viewpoint"]]:
        """The effects of a lasting or scoring clause that apply now, each with whom and where it is for."""
        found: list[tuple[Effect, Viewpoint]] = []
        for node in body:
            if isinstance(node, Effect):
                found.append((node, self))
            elif isinstance(node, If):
                found += self.leaves(node.then if self.holds(node.condition) else node.otherwise)
            elif isinstance(node, Scope):
                for each in self.within(node):
                    found += each.leaves(node.body)
        return found


def count(table: "State | View", seat: int, thing: str) -> int:
    """How many of one of `ability.PLAIN_THINGS` a seat has."""
    found = 0
    if thing == "location" or thing == "foothold":
        if thing == "location" and table.cards.control_varies:
            return holders(table).count(seat)
        for tokens in table.tokens:
            if tokens[seat] and (thing == "foothold" or controller(tokens) == seat):
                found += 1
        return found
    player = table.players[seat]
    if thing == "stationed unit":
        return len(player.stations)
    for card in player.in_play:
        if card.is_unit:
            found += 1
    structures = len(player.in_play) - found
    if thing == "pair":
        return min(found, structures)
    assert thing == "unit" or thing == "structure", thing
    return found if thing == "unit" else structures


def modifiers(table: "State | View", kind: str, site: int | None = None) -> list[tuple[Effect, Viewpoint]]:
    """All of one kind that are in force. The kinds that are about a location are asked of a site."""
    found: list[tuple[Effect, Viewpoint]] = []
    if kind not in table.cards.modified:
        return found
    bit, players = MODIFIER_BITS[kind], table.players
    for seat in range(len(players) if kind in table.cards.modified_by_players else 0):
        player = players[seat]
        for card in player.in_play:
            if card.modifier_bits & bit:
                here = site_of(table, card) if card.is_stationed else site
                _add_leaves(found, Viewpoint(table, seat, card, here, seat), card.modifiers[kind], kind, site)
        if player.leader.modifier_bits & bit:
            _add_leaves(
                found,
                Viewpoint(table, seat, player.leader, site, seat),
                player.leader.modifiers[kind],
                kind,
                site,
            )
    for boon in table.marks.boons:
        body = modifiers_by_kind(boon.lasts.body).get(kind, ())
        _add_leaves(found, Viewpoint(table, boon.seat, boon.card, boon.here, boon.seat), body, kind, site)
    for place, location in enumerate(table.locations):
        if location is not None and location.modifier_bits & bit and (site is None or site == place):
            # What is about the location holds for everyone, and the rest for its controller.
            owner = -1 if kind in SITE_MODIFIERS else holder(table, place)
            for seat in range(len(players)):
                if owner == -1 or seat == owner:
                    _add_leaves(
                        found,
                        Viewpoint(table, seat, location, place, seat),
                        location.modifiers[kind],
                        kind,
                        None,
                    )
    return found


def _add_leaves(
    found: list[tuple[Effect, Viewpoint]], viewpoint: Viewpoint, body: Body, kind: str, site: int | None
) -> None:
    for effect, each in viewpoint.leaves(body):
        if effect.verb == kind and (site is None or not effect.here or each.here == site):
            found.append((effect, each))


def modifier_totals(table: "State | View", kind: str, site: int | None = None) -> list[int]:
    """By seat."""
    found = [0] * len(table.players)
    for effect, viewpoint in modifiers(table, kind, site):
        found[viewpoint.seat] += viewpoint.amount(effect)
    return found


def is_protected(table: "State | View", card: Card, owner: int) -> bool:
    for effect, viewpoint in modifiers(table, "protect"):
        if viewpoint.seat == owner and viewpoint.fits(card, effect.only, effect.here):
            return True
    return False


def sides(table: "State | View", site: int) -> tuple[int, ...]:
    """What counts for control at a site, by seat: tokens, and cards that count as tokens."""
    tokens = table.tokens[site]
    if not table.cards.control_varies or table.locations[site] is None:
        return tokens
    for effect, viewpoint in modifiers(table, "counts_as", site):
        seat = viewpoint.seat
        tokens = (*tokens[:seat], tokens[seat] + viewpoint.amount(effect), *tokens[seat + 1 :])
    return tokens


def holder(table: "State | View", site: int) -> int | None:
    """The seat that controls a site."""
    if not table.cards.control_varies:
        return controller(table.tokens[site])
    row = sides(table, site)
    owner = controller(row)
    if owner is None and "ties" in table.cards.modified and (most := max(row)):
        return controller(
            tuple(
                [
                    int(row[seat] == most and wins > 0)
                    for seat, wins in enumerate(modifier_totals(table, "ties", site))
                ]
            )
        )
    return owner


def holders(table: "State | View") -> list[int | None]:
    return [holder(table, site) for site in range(len(table.locations))]


def to_lead(table: "State | View", site: int, seat: int) -> int:
    """How many more tokens would give a seat control of a site; 0 if it has it."""
    row = sides(table, site)
    need, ties = tokens_to_lead(row, seat), modifier_totals(table, "ties", site)
    most = max(row[:seat] + row[seat + 1 :])
    wins_tie = (
        most
        and ties[seat]
        and not any(ties[rival] and row[rival] == most for rival in seats_from(table, seat)[1:])
    )
    return need - 1 if need and wins_tie else need


def _add_scores(points: list[int], viewpoint: Viewpoint, body: Body) -> None:
    for effect, each in viewpoint.leaves(body):
        points[each.seat] += each.amount(effect)


def location_points(table: "State | View", site: int, with_clauses: bool = True) -> list[int]:
    """What a site would give each seat if it were scored now."""
    location, tokens, owner = table.locations[site], table.tokens[site], holder(table, site)
    points = [0] * len(tokens)
    if location is None:
        return points
    if owner is not None:
        points[owner] = location.points
    if with_clauses and location.has_scores:
        for node in location.scoring:
            if isinstance(node, Prize):
                ranked = sorted(tokens, reverse=True)
                held = ranked[node.place - 1] if node.place <= len(ranked) else 0
                if held and tokens.count(held) == 1:
                    points[tokens.index(held)] += node.points
            elif owner is not None or (isinstance(node, Scope) and node.kind == "each_player"):
                _add_scores(points, Viewpoint(table, owner or 0, location, site, owner or 0, True), (node,))
    return points


def score_parts(table: "State | View", with_clauses: bool = True) -> list[tuple[int, int, int]]:
    """Each seat's points from cards, locations and the Leader, with or without `score` clauses."""
    seats, has_scores = len(table.players), with_clauses and table.cards.has_scores
    cards, locations, leaders = [0] * seats, [0] * seats, [0] * seats
    for site, location in enumerate(table.locations):
        if location is not None and location.has_scores:
            for seat, points in enumerate(location_points(table, site, with_clauses)):
                locations[seat] += points
        elif location is not None and (owner := holder(table, site)) is not None:
            locations[owner] += location.points
    for seat in range(seats):
        player = table.players[seat]
        gained, printed = player.points, 0
        for card in player.in_play:
            printed += card.points
            if has_scores and card.has_scores:
                _add_scores(
                    cards, Viewpoint(table, seat, card, site_of(table, card), seat, True), card.scoring
                )
        cards[seat] += printed + gained[0]
        locations[seat] += gained[1]
        leaders[seat] += gained[2]
        ability = player.leader.ability
        if with_clauses and ability.score is not None:
            leaders[seat] += ability.score.points * count(table, seat, ability.score.per)
        if has_scores:
            _add_scores(leaders, Viewpoint(table, seat, player.leader, None, seat, True), ability.scores)
    return [(cards[seat], locations[seat], leaders[seat]) for seat in range(seats)]
