"""Takes the README's pictures in Chromium: `python -m tests.refresh_pictures`."""

from pathlib import Path

from evenfall.engine.foresight import closes_now
from evenfall.i18n import LANGUAGES

from .browser.harness import Visitor, chromium, served
from .refresh_scenarios import find, tree_of

IMAGES = Path(__file__).parents[1] / "docs" / "images"


def lively(game, view):
    """Each player holds a location, one has closed, and a contested one is about to."""
    sites = range(len(view.locations))
    if not all(view.locations) or len(view.hand) < 4 or not {0, 1} <= set(map(view.holder, sites)):
        return None
    is_tense = any(closes_now(view, site) and all(view.tokens[site]) for site in sites)
    return tree_of(game) if is_tense and any(map(view.is_closed, sites)) else None


if __name__ == "__main__":
    save = {
        "name": "game.json",
        "mimeType": "application/json",
        "buffer": find(lively).match.to_save().encode(),
    }
    with served() as url, chromium() as browser:
        for lang in LANGUAGES:
            visitor = Visitor(browser, url).open("play", lang=lang).upload("input[type=file]", save)
            visitor.page.wait_for_selector("[data-move=end]")
            visitor.page.screenshot(path=IMAGES / f"table-{lang}.png", animations="disabled")
            visitor.close()
