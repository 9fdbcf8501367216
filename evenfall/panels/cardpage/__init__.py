"""The card page: open a sheet, edit its cards, and take them to the table, the lab or the printer."""

from .page import CardPage

__all__ = ["CardPage"]
