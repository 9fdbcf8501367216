"""What games, cards, trees, chances and reports look like as the value of a notebook's cell."""

from functools import singledispatch
from pathlib import Path
from typing import Any

from markupsafe import Markup

from ..engine import Card, CardSet, Design, View
from ..engine.ability import TYPES
from ..explore import Branch, Tree
from ..explore.odds import Chances, Ranking, TwoLines
from ..explore.reviews import GameReview
from ..explore.spot import REFEREE, Spot
from ..explore.words import branch_label, move_phrase
from ..game import Game
from ..i18n import LANGUAGES
from ..match import Match, plain_seats
from ..parts.review import chart
from ..playtest import Report, Training
from ..render import Scene, board_html, card_face, emblem, render, stylesheet
from ..render.board import BOARD_CSS
from ..render.lab import LAB_CSS, report_html, training_html
from ..render.markup import styles
from ..text import clauses, cost_phrase

_HERE, _REVIEW = Path(__file__).parent, Path(chart.__file__).parent


@singledispatch
def html_of(value: object, lang: str) -> str:
    raise NotImplementedError(type(value))


def _framed(lang: str, body: Markup, *css: str, needs_font: bool = False) -> str:
    """The font is 150 KB in every output, so only Persian carries it."""
    sheet = (stylesheet if needs_font or lang == "fa" else styles)(*css, str(_HERE / "displays.css"))
    return str(render(str(_HERE / "frame.html.j2"), lang, css=sheet, body=body))


def _drawn(name: str, lang: str, *css: str, **values: Any) -> str:
    return _framed(lang, render(str(_HERE / f"{name}.html.j2"), lang, **values), *css)


@html_of.register
def _view(view: View, lang: str) -> str:
    seats = plain_seats(len(view.players))
    board = board_html(Scene(view, seats, lang, live=False, clickable=False))
    return _framed(lang, board, BOARD_CSS)


@html_of.register
def _table(table: Game | Spot, lang: str) -> str:
    return _view(table.view(table.to_move), lang)


@html_of.register
def _branch(branch: Branch, lang: str) -> str:
    return _table(branch.at(), lang)


@html_of.register
def _card(card: Card | Design, lang: str) -> str:
    design = card.design if isinstance(card, Card) else card
    faces = Markup().join(card_face(design, each, large=True) for each in LANGUAGES)
    return _framed(lang, faces, needs_font=True)


@html_of.register
def _cards(cards: CardSet, lang: str) -> str:
    designs = sorted(cards.designs, key=lambda design: TYPES.index(design.type))
    words = {"clauses": clauses, "cost_phrase": cost_phrase, "emblem": emblem}
    return _drawn("cards", lang, cards=cards, designs=designs, **words)


@html_of.register
def _tree(tree: Tree, lang: str) -> str:
    seats = tree.match.seats
    names = [seat.label for seat in seats]
    return _drawn("tree", lang, tree=tree, seats=seats, label=lambda b: branch_label(b, REFEREE, names))


@html_of.register
def _odds(odds: Chances | Ranking | TwoLines, lang: str) -> str:
    view = (odds.first if isinstance(odds, TwoLines) else odds).spot.view(None)
    seats = plain_seats(len(view.players))
    names = [seat.label for seat in seats]
    name = "chances" if isinstance(odds, Chances) else "ranking" if isinstance(odds, Ranking) else "two_lines"
    return _drawn(
        name, lang, odds=odds, view=view, seats=seats, words=lambda m: move_phrase(m, view.cards, names)
    )


@html_of.register
def _review(review: GameReview, lang: str) -> str:
    values = chart.chart_values(Match.of(review.game), review)
    body = render(
        str(_REVIEW / "review.html.j2"), lang, is_running=False, note="", is_outdated=False, **values
    )
    return _framed(lang, body, str(_REVIEW / "review.css"))


@html_of.register
def _report(report: Report, lang: str) -> str:
    return _drawn("report", lang, LAB_CSS, report=report, body=report_html(report, lang, downloads=False))


@html_of.register
def _training(training: Training, lang: str) -> str:
    return _framed(lang, training_html(training, lang), LAB_CSS)
