"""Drives the what-if page without a browser."""

from evenfall.match import Match
from evenfall.panels.browser import Visit
from evenfall.panels.whatif import WhatIf

from ..table.driving import ANA, BOT, do


def arrive(address=None, **visit):
    page = WhatIf(futures=12)
    page.open_at(Visit(address or {}, **visit))
    page.settle()
    return page


def exploring(game, tab="table", futures=12):
    return do(WhatIf(Match(game, [ANA, BOT]), "en", futures), "tab", tab)


def edit(page, *changes):
    for change in changes:
        do(page, "edit", change)
    return page
