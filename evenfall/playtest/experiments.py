"""What workers are sent. Each experiment plays some numbered games in steps, and then gives their tally."""

from collections.abc import Generator, Sequence
from typing import TypeVar

from ..engine import CardSet, Move, State, deal
from ..errors import BotError
from ..game import Game
from ..i18n import Phrase
from ..stepwise import Steps
from .measures import Tallier, Usage, readings_of
from .player_rows import Measures, player_rows
from .playing import Playthrough, choosers_for
from .setups import Setup
from .tally import Key, Readings, Tally, paired, summed
from .trials import HeadStart, draw_readings, pair_rows

# The study of pairs keeps a row for each player, so it looks at no more games than this.
MOST_PAIR_GAMES = 27_000
HEAD_START_EVERY = 3
_MOVES_A_STEP, _SECONDS_A_STEP = 1000, 0.02

_Result = TypeVar("_Result")
_Playing = Generator[None, None, _Result]


def play(
    setup: Setup, cards: CardSet, number: int, notes_cards: bool = False, head_start: HeadStart | None = None
) -> _Playing[Playthrough]:
    choosers = bots = choosers_for(setup, number)
    if head_start:

        def favoured(state: State) -> Move:
            head_start.before_move(state)
            return bots[state.actor](state)

        choosers = [favoured] * len(bots)
    played = Playthrough(deal(setup.players, setup.deal_seed(number), cards, setup.rules), notes_cards)
    # Random moves are so quick that looking at the clock would slow them.
    seconds = 0 if set(setup.bots) == {"random"} else _SECONDS_A_STEP
    try:
        while played.advance(choosers, _MOVES_A_STEP, seconds):
            yield None
    except BotError as error:
        seed = str(setup.deal_seed(number))
        where = Phrase("own_bot.in_game", move=len(played.moves) + 1, number=number, seed=seed)
        # A head start is no legal move, so that game cannot be replayed.
        error.in_game(where, None if head_start else as_game(setup, number, played.moves))
        raise
    yield None
    return played


def as_game(setup: Setup, number: int, moves: Sequence[Move]) -> Game:
    game = Game(setup.players, setup.deal_seed(number), setup.cards, setup.rules)
    for move in moves:
        game.play(move)
    return game


def replayed(setup: Setup, number: int) -> Steps[Game]:
    """One game of a run again, as a `Game` that can be saved and stepped through."""
    played = yield from play(setup, setup.cards, number)
    yield as_game(setup, number, played.moves)


def simulation(setup: Setup, measures: Measures | None, numbers: range) -> Steps[Tally]:
    """With `measures`, even none, the tally has a row for each player."""
    cards, tallier = setup.cards, Tallier(setup.pace)
    rows: list[tuple[object, ...]] = []
    for number in numbers:
        played = yield from play(setup, cards, number)
        bots = setup.seated(number)
        tallier.add(number, played, bots)
        if measures is not None:
            game = as_game(setup, number, played.moves) if measures else None
            rows += player_rows(number, played, bots, measures, game)
    yield tallier.tally()._replace(players=tuple(rows))


def comparison(before: Setup, after: Setup, numbers: range) -> Steps[Tally]:
    edited = {design.id for design in after.edited_since(before) if design.type != "leader"}
    old = yield from _measured(before, numbers, edited)
    new = yield from _measured(after, numbers, edited)
    yield Tally(len(numbers), summed(map(paired, old, new)), {})


def _measured(setup: Setup, numbers: range, watched: set[str]) -> _Playing[list[Readings]]:
    """Each game's figures, with the worth and the use of the watched designs."""
    cards = setup.cards
    games: list[Readings] = []
    for number in numbers:
        played = yield from play(setup, cards, number, notes_cards=bool(watched))
        readings: dict[Key, tuple[int, ...]] = {**readings_of(played, setup.seated(number), setup.pace)}
        if watched:
            usage = Usage()
            usage.add(played)
            own = {**draw_readings(played), **{key: sums.totals for key, sums in usage.sums().items()}}
            readings |= {key: reading for key, reading in own.items() if key[1] in watched}
        games.append(readings)
    return games


def impact(setup: Setup, numbers: range) -> Steps[Tally]:
    cards, places = setup.cards, {design.id: place for place, design in enumerate(setup.designs)}
    readings, rows, usage = [], [], Usage()
    for number in numbers:
        if is_head_start(setup, number):
            lot = HeadStart(setup.deal_seed(number))
            readings.append(lot.readings((yield from play(setup, cards, number, head_start=lot))))
            continue
        played = yield from play(setup, cards, number, notes_cards=True)
        readings.append(draw_readings(played))
        usage.add(played)
        if number < MOST_PAIR_GAMES:
            rows.append(pair_rows(played, places, [setup.bots.index(bot) for bot in setup.seated(number)]))
    yield Tally(len(numbers), summed(readings) | usage.sums(), {}, (b"".join(rows),) if rows else ())


def is_head_start(setup: Setup, number: int) -> bool:
    """Whole rotations of the bots go to one kind of trial, so that neither kind favours a seating."""
    return number // setup.players % HEAD_START_EVERY == HEAD_START_EVERY - 1


def sweep(setups: Sequence[Setup], numbers: range) -> Steps[Tally]:
    """Every setup plays each deal. A key's group starts with the setup's place; the ends are paired too."""
    sums, ends = {}, []
    for place, setup in enumerate(setups):
        cards, usage = setup.cards, Usage()
        measured: list[Readings] = []
        worths = []
        for number in numbers:
            played = yield from play(setup, cards, number, notes_cards=True)
            measured.append(readings_of(played, setup.seated(number), setup.pace))
            worths.append(draw_readings(played))
            usage.add(played)
        own = summed(measured + worths) | usage.sums()
        sums.update({(f"{place} {group}", name): value for (group, name), value in own.items()})
        ends.append(measured)
    yield Tally(len(numbers), sums | summed(map(paired, ends[0], ends[-1])), {})
