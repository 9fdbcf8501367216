"""How a game or a card draws itself as the value of a notebook cell."""

from ..engine import Design, View
from ..i18n import LANGUAGES
from ..match import plain_seats
from .board import BOARD_CSS, Scene, board_html
from .cards import card_face
from .markup import render, stylesheet


def view_html(view: View, lang: str = "en") -> str:
    scene = Scene(view, plain_seats(len(view.players)), lang, live=False, clickable=False)
    return render("templates/inline.html.j2", lang, css=stylesheet(BOARD_CSS), parts=[board_html(scene)])


def design_html(design: Design) -> str:
    faces = [card_face(design, lang, large=True) for lang in LANGUAGES]
    return render("templates/inline.html.j2", "en", css=stylesheet(), parts=faces)
