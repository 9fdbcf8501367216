"""The end of a game: the score by source, and who held each location when."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup

from ..engine import View, controller, winners
from ..match import Seat
from ..table import Seen
from .cards import emblem
from .markup import render


class Reign(NamedTuple):
    """A run of turns in which a location stayed the same: `closed`, `empty`, `tied` or `held`."""

    state: str
    owner: int | None
    turns: int


def results_html(history: Sequence[Seen], seats: Sequence[Seat], lang: str, actions: str = "") -> Markup:
    turn_ends = [seen.view for seen in history if seen.event.kind == "ended"]
    final = turn_ends[-1]
    scores = final.scores()
    return render(
        "templates/results.html.j2",
        lang,
        view=final,
        seats=seats,
        scores=scores,
        ranking=sorted(range(len(seats)), key=lambda seat: -scores[seat].total),
        winners=winners(final),
        rounds=[(number, len(list(turns))) for number, turns in groupby(view.round for view in turn_ends)],
        history=[(card, _reigns(turn_ends, site)) for site, card in enumerate(final.locations) if card],
        emblem=emblem,
        actions=actions,
    )


def _reigns(turn_ends: Sequence[View], site: int) -> list[Reign]:
    def status(view: View) -> tuple[str, int | None]:
        owner = controller(view.tokens[site])
        if owner is not None:
            return "held", owner
        return "closed" if view.locations[site] is None else "tied" if any(
            view.tokens[site]
        ) else "empty", None

    return [Reign(state, owner, len(list(run))) for (state, owner), run in groupby(map(status, turn_ends))]
