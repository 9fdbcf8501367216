"""How a value draws itself in a notebook, without importing what draws it.

A class's `_repr_html_` calls `html_of(self)`. The package's `__init__` attaches the drawer, from above.
"""

from collections.abc import Callable

from .errors import excerpt, fault, suggestion
from .i18n import LANGUAGES

_drawer: Callable[[object, str], str]
_lang = "en"


def attach(drawer: Callable[[object, str], str]) -> None:
    global _drawer
    _drawer = drawer


def display_in(lang: str) -> None:
    """From now on, games, reports and the like draw themselves in this language: "en" or "fa"."""
    global _lang
    if lang not in LANGUAGES:
        raise fault("site.no_language", lang=excerpt(lang), hint=suggestion(str(lang), LANGUAGES))
    _lang = lang


def html_of(value: object) -> str:
    return _drawer(value, _lang)


class Drawn:
    def _repr_html_(self) -> str:
        return html_of(self)
