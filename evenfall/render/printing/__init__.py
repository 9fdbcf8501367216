"""Print-and-play: a PDF of the game, and deck images for Tabletop Simulator."""

from .changes import Changes, changes_since
from .documents import PAPERS, PARTS, Printed, deck_images, print_and_play

__all__ = ["PAPERS", "PARTS", "Changes", "Printed", "changes_since", "deck_images", "print_and_play"]
