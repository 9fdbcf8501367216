"""Reads TOML as teachers really save it: from Notepad, or pasted from a web page or a chat."""

import codecs
import re
import tomllib
from typing import Any

from ..errors import fault
from ..i18n import fold

MOST_KEY_PARTS = 16
_FENCE = re.compile(r"\A\s*+```\w*+|```\s*+\Z")
# A closing mark is optional, so that one pass is enough for any text.
_STRING_OR_COMMENT = re.compile(
    r"""('''.*?(?:'{3,5}|\Z)|\"\"\"(?:[^\\]|\\.)*?(?:"{3,5}|\\?\Z)|"(?:[^"\\\n]|\\.)*+"?|'[^'\n]*+'?|#[^\n]*+)""",
    re.DOTALL,
)
# Python's reader takes time and memory that grow with the square of a dotted key's length.
_LONG_KEY = re.compile(rf"(?:\.[ \t]*+[\w-]++[ \t]*+){{{MOST_KEY_PARTS}}}")


def text_of(content: bytes | str) -> str:
    if isinstance(content, bytes):
        is_utf16 = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        try:
            content = content.decode("utf-16" if is_utf16 else "utf-8")
        except UnicodeDecodeError:
            raise fault("exercise.encoding") from None
    return content.removeprefix("\ufeff")


def read_toml(content: bytes | str) -> dict[str, Any]:
    text = _FENCE.sub(lambda fence: "\n" * fence[0].count("\n"), text_of(content))
    pieces = _STRING_OR_COMMENT.split(text)
    pieces[::2] = [re.sub(r"[^\0-\x7f]", _as_typed_plainly, code) for code in pieces[::2]]
    if _LONG_KEY.search("string".join(pieces[::2])):
        raise fault("exercise.long_key", most=MOST_KEY_PARTS)
    text = "".join(pieces)
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        place = re.search(r"at line (\d+), column (\d+)", str(error))
        line = int(place[1]) if place else 0
        found = text.split("\n")[line - 1][int(place[2]) - 1 :][:1] if place else ""
        if not found.isascii():
            raise fault(
                "exercise.odd_character", line=line, found=found, code=f"U+{ord(found):04X}"
            ) from None
        raise fault("exercise.not_toml", n=line) from None


def _as_typed_plainly(character: re.Match[str]) -> str:
    """No-break spaces, direction marks, and Persian digits and commas."""
    return " " if character[0].isspace() else fold(character[0])
