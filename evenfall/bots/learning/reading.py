"""Writes a table as a row of the network's inputs, from what one seat knows."""

from functools import lru_cache
from typing import Final

from ...engine import Card, CardSet, Move, State, apply
from ...engine.ability import effects_in
from ...engine.legality import STEPS, price
from ...engine.lookup import counters_on, turn_number
from ...engine.reckoning import holder, score_parts, sides
from ...engine.sites import clock_of, room_left
from ...engine.state import ENDING, NO_MARKS, OVER, Player
from ...engine.steps import Step
from ...engine.verbs.targets import here_of, looked_at
from . import inputs as at
from .inputs import ONE
from .traits import unit_of

_TABLE_WIDTH: Final = len(at.TABLE_INPUTS)
_SITE_WIDTH: Final = len(at.SITE_INPUTS)
_PLACE: Final = at.PENDING["place"]
_REMOVE: Final = at.PENDING["remove"]
_MOVE: Final = at.PENDING["move"]
_HAND: Final = at.ZONES.index("hand")
_PLAYABLE: Final = at.ZONES.index("playable")
_IN_PLAY: Final = at.ZONES.index("in play")
_READY: Final = at.ZONES.index("ready")
_RIVALS: Final = at.ZONES.index("rivals")
_RESOLVING: Final = at.ZONES.index("resolving")
_MOST: Final = 8  # tokens, cards or picks; more are all alike
_NEVER: Final = 1000


class _Facts:
    def __init__(self, card: Card, number: int) -> None:
        self.number = number
        ability = card.ability
        self.is_once: bool = ability.once_a_game
        self.income: int = sum([each.amount for each in effects_in(ability.upkeep) if each.verb == "gain"])
        self.free_gain: int = sum([each.amount for each in effects_in(ability.activate)]) * ability.only_gains
        self.is_gain_fixed = not any(each.per for each in effects_in(ability.activate))


class Layout:
    """What every row has in common for one card set."""

    def __init__(self, cards: CardSet) -> None:
        numbers = {design.id: number for number, design in enumerate(cards.designs)}
        self.designs = len(numbers)
        self.unit = unit_of(cards)
        self.facts = {card.id: _Facts(card, numbers[card.design.id]) for card in cards}
        self.first_site = _TABLE_WIDTH + len(at.ZONES) * self.designs

    def width(self, state: State) -> int:
        return self.first_site + _SITE_WIDTH * len(state.locations)


layout_for = lru_cache(maxsize=16)(Layout)


class Reader:
    """Reads one table, or those that follow it by a move. A card that the move turns up stays unknown."""

    def __init__(self, layout: Layout, state: State, seat: int) -> None:
        self.layout, self.seat, self.state = layout, seat, state
        self.width = layout.width(state)
        rules = state.rules
        self._draw: int = rules.draw
        self._income: int = rules.income
        self._limit: int = rules.hand_limit
        self._equal_turns: bool = rules.equal_turns
        self._token_cost = int(rules.place_from == "power")
        self._placements: int = _MOST if rules.placements_per_turn is None else rules.placements_per_turn
        self._unseen = set(state.pile)
        if not state.cards.is_plain:
            for other, player in enumerate(state.players):
                self._unseen.update(player.hand if other != seat else ())
            self._unseen.difference_update(looked_at(state) if state.actor == seat else ())
        self._piles = [-1] * len(state.locations)
        self._turns = [_NEVER] * len(state.locations)
        if state.marks.openings:
            for site in range(len(state.locations)):
                if (clock := clock_of(state, site)) is not None:
                    self._piles[site] = -1 if clock.pile is None else clock.pile
                    self._turns[site] = _NEVER if clock.turns is None else clock.turns - 1

        # Of the table being written.
        self._row, self._start = bytearray(), 0
        self._incomes = [0] * len(state.players)
        self._coming = [0] * len(state.locations)
        self._power = self._hand = self._places = self._removes = self._here = 0

    def after(self, moves: tuple[Move, ...], rows: bytearray, leads: list[float]) -> list[State]:
        """Tries each move, and adds its table's row and lead."""
        tables = []
        for move in moves:
            state = self.state.copy()
            apply(state, move)
            leads.append(self.write(state, rows))
            tables.append(state)
        return tables

    def write(self, state: State, rows: bytearray) -> float:
        """Adds a row. Returns the lead over the mean rival in points that no open location can change."""
        self._row, self._start = rows, len(rows)
        rows.extend(bytes(self.width))
        seat, seats = self.seat, len(state.players)
        points = [cards + locations + leader for cards, locations, leader in score_parts(state)]
        if state.phase != OVER:
            to_come = self._turns_to_come(state)
            self._write_standing(points)
            self._write_move(state)
            self._write_players(state)
            self._write_time(state, to_come)
            for site, location in enumerate(self.state.locations):
                if location is not None and not (
                    state.marks is not NO_MARKS and state.marks.closed >> site & 1
                ):
                    owner = holder(state, site)
                    if owner is not None:
                        points[owner] -= location.points
                    self._write_site(state, site, location, -1 if owner is None else owner, to_come)
        return (points[seat] * seats - sum(points)) / (seats - 1) / self.layout.unit

    def _put(self, place: int, value: int) -> None:
        if value > 0:
            self._row[self._start + place] = value if value < 255 else 255

    def _add(self, place: int, value: int) -> None:
        self._put(place, self._row[self._start + place] + value)

    def _case(self, first: int, cases: int, value: int) -> None:
        self._row[self._start + first + (0 if value < 0 else value if value < cases else cases - 1)] = ONE

    def _count(self, zone: int, facts: _Facts, weight: int) -> None:
        self._add(_TABLE_WIDTH + zone * self.layout.designs + facts.number, weight)

    def _turns_to_come(self, state: State) -> int:
        """After this one, if no card draws."""
        if state.turns_left is not None:
            return state.turns_left
        seats = len(state.players)
        turns = (len(state.pile) + self._draw - 1) // self._draw + seats
        return turns + (-1 - state.turn - turns) % seats if self._equal_turns else turns

    def _write_standing(self, points: list[int]) -> None:
        best = -_NEVER
        for seat, total in enumerate(points):
            if seat != self.seat and total > best:
                best = total
        lead = int(ONE / 4 * (points[self.seat] - best) / self.layout.unit)
        self._put(at.AHEAD if lead > 0 else at.BEHIND, min(abs(lead), 2 * ONE))

    def _write_time(self, state: State, to_come: int) -> None:
        seats, pile = len(state.players), len(state.pile)
        wait = (self.seat - state.turn) % seats
        turns = (to_come - wait) // seats + 1
        self._put(at.PLAYING, ONE)
        self._put(at.SEATS, ONE - ONE // (seats - 1))
        self._put(at.MY_TURN, ONE * (not wait and state.phase != ENDING))
        self._put(at.ANSWERED, ONE * (not wait and state.actor != self.seat))
        self._put(at.WAIT, ONE * wait // (seats - 1))
        self._put(at.EQUAL_TURNS, ONE * self._equal_turns)
        self._put(at.TURNS, 3 * ONE * turns // (turns + 12))
        self._case(at.TURNS_IS, 5, turns - (not wait))
        if turns < 5:
            self._case(at.AFTER_ME_IS, 3, (to_come - wait) % seats)
        if state.turns_left is None:
            self._put(at.PILE, 3 * ONE * pile // (pile + 30))
            self._case(at.PILE_IS, 7, pile - 1)
        else:
            self._put(at.ENDED, ONE)
        self._put(at.FACE_DOWN, ONE // 4 * min(_MOST, len(self.state.face_down)))

    def _write_move(self, state: State) -> None:
        """What is left of the seat's own move. What is sure to come is counted as done."""
        me = state.players[self.seat]
        self._power, self._hand, self._places, self._removes, self._here = me.power, len(me.hand), 0, 0, -1
        for site in range(len(self._coming)):
            self._coming[site] = 0
        step = state.step
        if step is None or state.actor != self.seat:
            return
        self._put(at.IN_A_MOVE, ONE)
        if step.source is not None:
            self._count(_RESOLVING, self.layout.facts[step.source.id], ONE)
            here = here_of(state, step)
            self._here = -1 if here is None else here
        self._write_step(state, step, state.left)
        for later in state.stack:
            self._write_step(state, later, later.amount)

    def _write_step(self, state: State, step: Step, amount: int) -> None:
        op, amount = step.op, min(amount, _MOST)
        if step.bodies:
            for body in step.bodies:
                for inner in body:
                    self._write_step(state, inner, (inner.amount + 1) // len(step.bodies))
            return
        if op == "place_paid" or (op == "place_here" and self._here >= 0):
            self._coming[state.site_of_card(step.source) if op == "place_paid" else self._here] += amount
            return
        place = at.PENDING.get(STEPS[op].name, -1)
        if place >= 0:
            self._add(place, ONE // 2 * amount)
        if place in (_PLACE, _MOVE):
            self._places += amount
        elif place == _REMOVE:
            self._removes += amount
        elif op == "pay_cards" or op == "discard" or op == "hand_limit":
            self._hand -= amount
        elif op == "gain":
            self._power += amount

    def _write_players(self, state: State) -> None:
        rivals, facts = len(state.players) - 1, self.layout.facts
        power = hands = off_the_board = incomes = exhausted = 0
        for seat, player in enumerate(state.players):
            is_me = seat == self.seat
            zone, weight = (_IN_PLAY, ONE) if is_me else (_RIVALS, ONE // rivals)
            leader = facts[player.leader.id]
            self._count(zone, leader, weight)
            if leader.is_once:
                self._write_unspent(state, seat, player.leader)
            income = self._income + leader.income + leader.free_gain
            for card in player.in_play:
                known = facts[card.id]
                self._count(zone, known, weight // 2)
                if known.is_once:
                    self._write_unspent(state, seat, card)
                income += known.income + known.free_gain
                if card.can_react and not is_me and player.exhausted & card.bit:
                    exhausted += 1
            self._incomes[seat] = income
            if not is_me:
                power += player.power
                off_the_board += player.power + player.reserve
                hands += len(player.hand)
                incomes += income
        self._put(at.RIVAL_POWER, 2 * power // rivals)
        self._put(at.RIVAL_OFF_THE_BOARD, min(2 * ONE, off_the_board // rivals))
        self._put(at.RIVAL_HAND, 4 * hands // rivals)
        self._put(at.RIVAL_INCOME, 2 * incomes // rivals)
        self._put(at.RIVAL_EXHAUSTED, ONE // 2 * exhausted // rivals)
        self._write_me(state, state.players[self.seat])

    def _write_unspent(self, state: State, seat: int, card: Card) -> None:
        """What works once a game is worth keeping, so it counts as ready between turns too."""
        if state.marks.used & card.bit:
            return
        if seat != self.seat:
            self._add(at.RIVAL_UNSPENT, ONE // (len(state.players) - 1))
            return
        self._add(at.UNSPENT, ONE)
        if state.turn != seat or state.phase == ENDING:
            self._count(_READY, self.layout.facts[card.id], ONE // 2)

    def _write_me(self, state: State, me: Player) -> None:
        facts, is_my_turn = self.layout.facts, state.turn == self.seat and state.phase != ENDING
        if is_my_turn:
            free_gain = self._write_ready(state, me, me.leader)
            for card in me.in_play:
                free_gain += self._write_ready(state, me, card)
            self._put(at.FREE_GAIN, 4 * free_gain)
            self._power += free_gain
            self._case(at.POWER_IS, 7, self._power if self._power < 5 else self._power // 3 + 4)
        unseen = cost = best_buy = 0
        is_reshuffled = state.reshuffled and not self.state.reshuffled
        for card in me.hand:
            if card in self._unseen or (is_reshuffled and card not in self.state.players[self.seat].hand):
                unseen += 1
                continue
            known = facts[card.id]
            self._count(_HAND, known, ONE // 2)
            if (
                is_my_turn
                and card.card_cost < self._hand
                and (power := price(me.lasting, card)) <= self._power
            ):
                self._count(_PLAYABLE, known, ONE // 2)
                cost += power
                best_buy += card.points
        if cost > self._power:
            best_buy = best_buy * self._power // cost
        income, off_the_board = self._incomes[self.seat], me.power + me.reserve
        self._put(at.BEST_BUY, int(ONE * best_buy / self.layout.unit))
        self._put(at.PLAYABLE_COST, min(2 * ONE, 2 * cost))
        self._put(at.UNSEEN, ONE // 2 * min(_MOST, unseen))
        self._put(at.HAND, 4 * min(2 * _MOST, self._hand))
        self._case(at.HAND_IS, 4, self._hand)
        self._put(at.OVER_LIMIT, ONE // 2 * min(_MOST, self._hand + 1 - self._limit - me.lasting.hand_limit))
        self._put(at.POWER, 2 * min(40, me.power))
        self._put(at.INCOME, 2 * min(40, income))
        self._put(at.SHORTAGE, 4 * min(_MOST, income - me.reserve))
        self._put(at.OFF_THE_BOARD, min(2 * ONE, off_the_board))
        self._put(at.FEW_TOKENS, 4 * (_MOST - off_the_board))
        if state.marks is not NO_MARKS and (state.marks.counters or state.marks.boons):
            counters = sum([counters_on(state, card) for card in (me.leader, *me.in_play)])
            self._put(at.COUNTERS, 4 * min(2 * _MOST, counters))
            self._put(
                at.BOONS, ONE * min(3, len([1 for boon in state.marks.boons if boon.seat == self.seat]))
            )

    def _write_ready(self, state: State, me: Player, card: Card) -> int:
        """Returns the power that the card gives for nothing."""
        if not card.can_activate or (me.exhausted and me.exhausted & card.bit):
            return 0
        if card.is_restricted and state.marks.used & card.bit:
            return 0
        known = self.layout.facts[card.id]
        if not known.free_gain:
            self._count(_READY, known, ONE // 2)
        return known.free_gain

    def _reach(self, player: Player, location: Card, power: int, hand: int, room: int) -> int:
        """How many fees so much power and so many cards would pay."""
        fee = price(player.lasting, location, player.fees) + self._token_cost
        reach = min(room, min(power, player.power + player.reserve) // fee if fee else player.reserve)
        return max(0, min(reach, hand // location.card_cost) if location.card_cost else reach)

    def _closes_in(self, state: State, site: int, to_come: int) -> int:
        if self._turns[site] != _NEVER:
            to_come = min(to_come, self._turns[site] + turn_number(self.state) - turn_number(state))
        if self._piles[site] >= 0:
            cards = len(state.pile) - self._piles[site] if state.turns_left is None else 0
            to_come = min(to_come, (cards + self._draw - 1) // self._draw)
        return max(0, to_come)

    def _write_site(self, state: State, site: int, location: Card, owner: int, to_come: int) -> None:
        seat, seats, row = self.seat, len(state.players), sides(state, site)
        me, first = state.players[seat], self.layout.first_site + site * _SITE_WIDTH
        closes_in, left = self._closes_in(state, site, to_come), room_left(state, site, seat)
        room = _MOST if left is None else min(_MOST, left - self._coming[site])
        mine = row[seat] + self._coming[site]
        best = present = ahead = units = guards = 0
        threat = -_MOST
        for rival, player in enumerate(state.players):
            if rival != seat:
                tokens, wait = row[rival], (rival - state.turn) % seats
                best, present, ahead = max(best, tokens), present + (tokens > 0), ahead + (tokens >= mine)
                if wait <= closes_in:
                    power = player.power + (self._incomes[rival] if wait else 0)
                    hand = len(player.hand) + (wait > 0)
                    tokens += self._reach(player, location, power, hand, min(room, self._placements))
                threat = max(threat, tokens - mine)
                for unit, station in player.stations:
                    if station == site:
                        units, guards = units + 1, guards + unit.is_guard
        lead, wait = mine - best, (seat - state.turn) % seats
        turns = (closes_in - wait) // seats + 1
        number = self.layout.facts[location.id].number + 1
        self._put(first + at.DESIGN, number % 256)
        self._put(first + at.DESIGN + 1, number // 256)
        self._put(first + at.STAKE, int(ONE * location.points / self.layout.unit + 0.5))
        self._put(first + at.OPEN, ONE)
        self._case(first + at.LEAD_IS, 9, lead + 4)
        self._put(first + at.MINE, 4 * min(_MOST, mine))
        self._put(first + at.FOOTHOLD, ONE * (mine > 0))
        self._put(first + at.RIVALS_HERE, ONE * present // (seats - 1))
        self._put(first + at.RIVALS_AHEAD, ONE * ahead // (seats - 1))
        self._put(first + at.RIVAL_HOLDS, ONE * (owner >= 0 and owner != seat and lead <= 0) // (seats - 1))
        self._case(first + at.THREAT_IS, 7, threat + 2)
        self._put(first + at.SITE_TURNS, 3 * ONE * turns // (turns + 12))
        self._case(first + at.SITE_TURNS_IS, 4, turns - (not wait))
        if 0 < turns < 4:
            self._case(first + at.SITE_AFTER_ME_IS, 3, (closes_in - wait) % seats)
        if closes_in < to_come:
            self._case(first + at.CLOSES_IN_IS, 5, closes_in)
        if left is not None:
            self._case(first + at.ROOM_IS, 4, room)
        if turns > (not wait):
            power = me.power + self._incomes[seat]
            self._put(first + at.REACH_LATER, 4 * self._reach(me, location, power, self._hand + 1, room))
        if self._places or self._removes:
            lead += min(room, self._places) + (0 if guards else min(best, self._removes))
            self._case(first + at.LEAD_PENDING_IS, 5, lead + 1)
        if not wait and state.phase != ENDING:
            allowed = min(room, self._placements - state.placements if self._placements < _MOST else _MOST)
            reach = self._reach(me, location, self._power, self._hand, allowed)
            self._case(first + at.LEAD_NOW_IS, 5, lead + reach + 1)
            if lead <= 0 < lead + reach:
                self._put(first + at.NEED, 2 * (1 - lead) * (location.power_cost + 2 * location.card_cost))
        self._put(first + at.RIVAL_UNITS, ONE // 2 * units // (seats - 1))
        self._put(first + at.RIVAL_GUARD, ONE * (guards > 0))
        self._put(first + at.RESOLVING_HERE, ONE * (site == self._here))
        for unit, station in me.stations:
            if station == site:
                self._add(first + (at.MY_GUARD if unit.is_guard else at.MY_UNITS), ONE // 2)
