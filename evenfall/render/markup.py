"""Templates and stylesheets. Both are named by a whole path, or by their path below this folder."""

from base64 import b64encode
from functools import cache, partial
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemBytecodeCache, FunctionLoader, StrictUndefined
from markupsafe import Markup

from ..i18n import Phrase, digits, direction, say

FOLDER = Path(__file__).parent
FONT = FOLDER / "static" / "Vazirmatn.woff2"
_ALWAYS = ("static/base.css", "static/cards.css")


def render(template: str, lang: str, /, **values: Any) -> Markup:
    """A template has `lang`, `dir`, `t(key, **values)`, `icon(name)`, and the filters `n` and `say`."""
    return Markup(_environment(lang).get_template(template).render(values))


class _Environment(Environment):
    @cache  # noqa: B019  (there is one for each language, for good)
    def join_path(self, template: str, parent: str) -> str:
        """What a template includes is looked for beside it first."""
        beside = (FOLDER / parent).parent / template
        return str(beside) if beside.is_file() else template


def _read(path: str) -> str:
    return (FOLDER / path).read_text(encoding="utf-8")


@cache
def _environment(lang: str) -> Environment:
    environment = _Environment(
        loader=FunctionLoader(_read),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals.update(lang=lang, dir=direction(lang), t=partial(say, lang), icon=icon)
    environment.filters.update(n=partial(digits, lang=lang), say=partial(_say, lang=lang))
    return environment


def keep_compiled_templates(lang: str) -> None:
    """In the temporary folder, for other processes too. Compiling is most of a page's first drawing."""
    # One for each language, since compiling already works out what is constant, such as a digit.
    _environment(lang).bytecode_cache = FileSystemBytecodeCache(pattern=f"__evenfall_{lang}_%s.cache")


def _say(text: str | Phrase, lang: str) -> str:
    return text if isinstance(text, str) else text.say(lang)


@cache
def icon(name: str) -> Markup:
    return render("templates/icon.svg.j2", "en", name=name)


@cache
def styles(*paths: str) -> str:
    """The shared styles, then those named."""
    return "\n".join(map(_read, (*_ALWAYS, *paths)))


@cache
def stylesheet(*paths: str) -> str:
    """The styles with the font inside them, for HTML that must stand alone."""
    font = b64encode(FONT.read_bytes()).decode()
    return styles(*paths, "static/font.css").replace(FONT.name, f"data:font/woff2;base64,{font}")
