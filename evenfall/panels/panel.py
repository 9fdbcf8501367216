"""The released import path of `Panel`."""

from ..parts.panel import PAGES, Dialog, Notice, Panel

__all__ = ["PAGES", "Dialog", "Notice", "Panel"]
