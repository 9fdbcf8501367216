"""Drives the table without a browser."""

import html
import re

from evenfall.match import Match, Seat
from evenfall.panels import Table
from evenfall.panels.browser import Visit

from ..stores import Tab

ANA, BO = Seat("Ana", None, 0), Seat("Bo", None, 1)
BOT = Seat("", "greedy", 1)


def seated(game, *seats, lang="en"):
    table = Table(Match(game, list(seats or (ANA, BOT))), lang)
    table.open_at()
    return do(table, "skip")


def arrive(address=None, **visit):
    table = Table()
    table.open_at(Visit(address or {}, **visit))
    table.settle()
    return table


def do(table, action, arg="", **more):
    table.act(action, arg, **more)
    table.settle()
    assert not (table.notice and table.notice.kind == "error"), said(table)
    return table


def move(table, *moves):
    """Make moves that the page offers, skipping what follows each."""
    for notation in moves:
        assert notation in offered(table)
        do(do(table, "move", notation), "skip")
    return table


def offered(table):
    return re.findall(r'data-move="([^"]*)"', table.html)


def words(table):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", table.html)).split())


def said(table):
    return " ".join(line.say(table.lang) for line in table.notice.lines)


def stores(table, kept=None):
    """What the browser holds after the panel's requests, as `Visit` takes it."""
    tab = Tab(dict(kept or {}))
    for request in table.browser.requests:
        if request["do"] in ("keep", "shelve"):
            getattr(tab, f"_{request['do']}")(request)
    return {"kept": tab.kept, "tab": tab.tab}


def left_for_another_page(panel):
    """The text of the latest hand-off, if there is one."""
    texts = [text for key, text in stores(panel)["kept"].items() if key.startswith("handoff.")]
    return texts[-1] if texts else None
