"""Runs typst. Users' text reaches it only as JSON data, so it is never markup."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import typst

from ..markup import FOLDER

_HERE = Path(__file__).parent


class Document:
    def __init__(self, template: str, data: dict[str, Any]) -> None:
        # With no system fonts, a set prints the same on every computer.
        self._compiler = typst.Compiler(
            _HERE / "typst" / f"{template}.typ",
            root=FOLDER,
            font_paths=[_HERE / "fonts"],
            ignore_system_fonts=True,
            sys_inputs={"data": json.dumps(data, ensure_ascii=False)},
        )

    def pdf(self) -> bytes:
        content = self._compiler.compile(format="pdf", pdf_tags=False)
        assert isinstance(content, bytes)
        return content

    def pictures(self, ppi: float) -> list[bytes]:
        pages = self._compiler.compile(format="png", ppi=ppi)
        assert pages is not None
        return [pages] if isinstance(pages, bytes) else pages

    def reported(self, label: str) -> list[Any]:
        """The values that the template left under a label."""
        return list(json.loads(self._compiler.query(f"<{label}>", field="value")))


def missing_glyphs(characters: Iterable[str]) -> set[str]:
    """Those that no font has. Typst itself would say nothing."""
    return set(Document("glyphs", {"characters": sorted(characters)}).reported("missing"))
