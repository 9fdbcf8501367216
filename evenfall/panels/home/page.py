"""The first page: what the game is, and the ways in."""

from markupsafe import Markup

from ...cards import shipped_cards
from ...parts.panel import PAGES, Panel
from ...render import card_face, emblem

# The worked notebooks, in `notebooks/en/` and `notebooks/fa/`, each with its emblem.
WORKED = {
    "1-control": "location",
    "2-what-if": "astrologer",
    "3-design-a-card": "weaver",
    "4-write-a-bot": "hoopoe",
    "5-mend-a-set": "architect",
}


class Home(Panel):
    page = "home"
    styles = ("home.css",)

    def body(self) -> Markup:
        designs = sorted(shipped_cards().designs, key=lambda design: -design.cost.power)
        showpieces = [next(d for d in designs if d.type == kind) for kind in ("structure", "unit", "spell")]
        faces = [card_face(design, self.lang) for design in showpieces]
        return self.render("home.html.j2", faces=faces, pages=PAGES[1:], worked=WORKED, emblem=emblem)
