"""The rules on one page."""

from ..i18n import catalogue


def summary_sections() -> list[str]:
    """Each has a `title` and a `text` under `summary` in the catalogues."""
    keys = (key.split(".") for key in catalogue("en"))
    return [key[1] for key in keys if key[0] == "summary" and key[-1] == "text"]
