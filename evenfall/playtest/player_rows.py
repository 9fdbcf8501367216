"""A row for each player of each game, for the user's own analysis."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from ..engine import scores
from ..engine.reckoning import holders
from ..errors import excerpt, fault
from ..game import Game
from .measures import WIN, win_shares
from .playing import Playthrough

if TYPE_CHECKING:
    import pandas

# The user's own columns: each is a function of the finished game and a seat.
Measures = Mapping[str, Callable[[Game, int], object]]
COLUMNS = (
    "game", "seat", "bot", "leader", "total", "won", "score_cards", "score_locations", "score_leader",
    "moved_last", "rounds", "tokens", "locations", "cards_in_play",
)  # fmt: skip


def checked(measures: object) -> Measures:
    if not isinstance(measures, Mapping) or not all(map(callable, measures.values())):
        raise fault("lab.fault.measures", value=excerpt(measures))
    for name in measures.keys() & set(COLUMNS):
        raise fault("lab.fault.measure_name", name=name)
    return dict(measures)


def player_rows(
    number: int, played: Playthrough, bots: Sequence[str], measures: Measures, game: Game | None
) -> Iterator[tuple[Any, ...]]:
    state = played.state
    final = scores(state)
    wins = win_shares([score.total for score in final])
    for seat, (player, score) in enumerate(zip(state.players, final, strict=True)):
        yield (
            number, seat, bots[seat], player.leader.design.id, score.total, wins[seat] / WIN, *score,
            seat == state.turn, state.round, sum(tokens[seat] for tokens in state.tokens),
            holders(state).count(seat), len(player.in_play),
            *(measure(game.copy(), seat) for measure in measures.values() if game),
        )  # fmt: skip


def frame_of(rows: Sequence[tuple[Any, ...]], measures: Sequence[str] = ()) -> "pandas.DataFrame":
    import pandas

    return pandas.DataFrame(list(rows), columns=[*COLUMNS, *measures])
