"""A report as part of a page, or as a file that needs nothing else."""

from base64 import b64encode

from markupsafe import Markup

from ...errors import InputError
from ...playtest import Figure, Report, Simulation, Training
from ...playtest.figures import Amount, Section, count
from ...playtest.measures import SHARE
from ...playtest.reports import sheet_of, verdict_in_words
from ..markup import render, stylesheet
from . import charts
from .scales import Scale, reach_of

LAB_CSS = "lab/lab.css"
# The figures of these sections measure different things, so they share no axis.
_MIXED = ("length", "score", "race", "board", "stalls", "time", "before", "after")


def report_html(report: Report, lang: str = "en", live: bool = False, downloads: bool = True) -> Markup:
    """With `live`, games open at the table; otherwise they and the sheets are there as `downloads`."""
    return render(
        "lab/report.html.j2",
        lang,
        report=report,
        live=live,
        has_games=isinstance(report, Simulation),
        downloads=downloads and not live,
        charts=charts,
        scale_for=_scale_for,
        margin_scale=_margin_scale,
        verdict=verdict_in_words,
        Amount=Amount,
        count=count,
        sheets={name: sheet_of(setup) for name, setup in report.setups().items()},
        data_address=_data_address,
        save_of=_save_of,
    )


def report_page(report: Report, lang: str = "en") -> str:
    body = report_html(report, lang)
    return str(render("lab/page.html.j2", lang, report=report, body=body, css=stylesheet(LAB_CSS)))


def training_html(training: Training, lang: str = "en", is_running: bool = False) -> Markup:
    values = {"training": training, "is_running": is_running, "charts": charts}
    return render("lab/training.html.j2", lang, fair=Amount(1 / training.setup.players, SHARE), **values)


def _scale_for(section: Section) -> Scale | None:
    if section.key in _MIXED:
        return None
    ends = [1, 5] if section.key == "ratings" else []
    return Scale.around(reach_of(section.figures, section.reference) + ends, 6, 94)


def _margin_scale(figure: Figure) -> Scale:
    """Four margins each way, so that every figure's margin is drawn as wide."""
    margin = figure.margin or 1
    return Scale(-4 * margin, 4 * margin, margin, 6, 94)


def _save_of(report: Simulation, number: int) -> str | None:
    """None for a game that is too long to be saved, or whose bots are not at hand."""
    try:
        return report.match(number).to_save()
    except InputError:
        return None


def _data_address(text: str, mime: str) -> str:
    content = text.encode("utf-8-sig" if mime == "text/csv" else "utf-8")
    return f"data:{mime};base64,{b64encode(content).decode()}"
