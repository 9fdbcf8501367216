"""The control map: who holds each location, by what margin, what it would take, and how that changed."""

from collections.abc import Sequence
from itertools import groupby, zip_longest
from typing import NamedTuple

from markupsafe import Markup

from ...engine import Card, View
from ...engine.reckoning import location_points
from ...explore.control import swings_of
from ...match import Seat
from ...table import Snapshot
from ...text import cost_phrase
from ..board.remarks import about_site
from ..cards import emblem
from ..markup import render

CONTROL_CSS = "control/control.css"
_MOST_ROUND_LABELS = 10


class Turn(NamedTuple):
    """The table as a turn ended, or as it now stands, after `ply` moves."""

    ply: int
    view: View


class Standing(NamedTuple):
    """`state` is `face_down`, `empty`, `tied` or `held`. The nearest rival has `matched` of the top count."""

    state: str
    owner: int | None
    lead: int
    matched: int
    is_closed: bool = False


class Stretch(NamedTuple):
    """Turns in which a location's standing stayed the same. The first ended at `ply`."""

    standing: Standing
    turns: int
    ply: int
    round: int


class Row(NamedTuple):
    """`reigns` are the runs of stretches under one holder, or under none for one reason."""

    card: Card
    site: int
    now: Standing
    reigns: list[list[Stretch]]


def control_map_html(
    turns: Sequence[Turn], seats: Sequence[Seat], lang: str, now: Turn | None = None, can_seek: bool = False
) -> Markup:
    """`now` is by default the last turn. With `can_seek`, a click on the past is `seek` with a ply."""
    now = now or turns[-1]
    view, last = now.view, turns[-1].view
    rows = [
        Row(card, site, _standing(view, site), _reigns(turns, site))
        for site, (shown, later, tokens) in enumerate(
            zip_longest(view.locations, last.locations, view.tokens)
        )
        if (card := shown or later) and tokens
    ]
    rounds = [list(run) for _, run in groupby(turns, key=lambda turn: turn.view.round)]
    passed = min(len(turns), 1 + sum(turn.ply < now.ply for turn in turns))
    return render(
        "control/control.html.j2",
        lang,
        view=view,
        seats=seats,
        rows=rows,
        face_down=len(view.locations) - len(rows),
        rounds=rounds,
        label_every=(len(rounds) - 1) // _MOST_ROUND_LABELS + 1,
        passed=passed / len(turns),
        tallest=max(
            [
                2,
                *(
                    one.standing.lead + one.standing.matched
                    for row in rows
                    for reign in row.reigns
                    for one in reign
                ),
            ]
        ),
        held=[sum(location_points(view, row.site)[seat] for row in rows) for seat in range(len(seats))],
        unheld=sum(row.card.points for row in rows if row.now.state in ("tied", "empty")),
        swings={} if view.is_over else {(swing.location, swing.seat): swing for swing in swings_of(view)},
        can_seek=can_seek,
        about_site=about_site,
        cost_phrase=cost_phrase,
        emblem=emblem,
    )


def _standing(view: View, site: int) -> Standing:
    if site >= len(view.locations) or view.locations[site] is None:
        return Standing("face_down", None, 0, 0)
    (*_, second, most), owner = sorted(view.sides(site)), view.holder(site)
    state = "held" if owner is not None else "tied" if most else "empty"
    return Standing(state, owner, most - second, second, view.is_closed(site))


def _reigns(turns: Sequence[Turn], site: int) -> list[list[Stretch]]:
    stretches = []
    for standing, run in groupby(turns, key=lambda turn: _standing(turn.view, site)):
        first, *rest = run
        stretches.append(Stretch(standing, 1 + len(rest), first.ply, first.view.round))
    return [list(run) for _, run in groupby(stretches, key=lambda stretch: stretch.standing[:2])]


def turns_of(snapshot: Snapshot) -> list[Turn]:
    ended = [Turn(seen.ply, seen.view) for seen in snapshot.history if seen.event.kind == "ended"]
    return [*(ended[:-1] if snapshot.view.is_over else ended), Turn(snapshot.ply, snapshot.view)]
