"""What a learner has finished, as a short code that can be typed in at another address."""

import zlib
from collections.abc import Collection, Sequence

from ..errors import excerpt, fault
from ..i18n import fold
from ..schema import Format

PROGRESS = Format("evenfall-progress", str)
_ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz"  # Crockford's: no letters that pass for digits
_LOOK_ALIKES = str.maketrans("oil", "011", "- ")
_LONGEST = 200


def progress_code(done: Collection[str], numbered: Sequence[str]) -> str:
    """The format, one bit for each of `numbered`, and two characters that catch a slip of the hand."""
    bits = sum(1 << place for place, name in enumerate(numbered) if name in done)
    body = _ALPHABET[PROGRESS.version] + _spell(bits, max(1, -(-bits.bit_length() // 5)))
    code = (body + _checksum(body)).upper()
    return "-".join(code[start : start + 4] for start in range(0, len(code), 4))


def read_progress_code(typed: str, numbered: Sequence[str]) -> set[str]:
    code = fold(typed[: _LONGEST + 1]).translate(_LOOK_ALIKES)
    body = code[:-2]
    if len(typed) > _LONGEST or len(body) < 2 or set(code) - set(_ALPHABET) or code[-2:] != _checksum(body):
        raise fault("progress.bad_code", code=excerpt(typed.strip()))
    PROGRESS.refuse_newer(_ALPHABET.index(body[0]))
    bits = sum(_ALPHABET.index(letter) << 5 * place for place, letter in enumerate(body[1:]))
    return {name for place, name in enumerate(numbered) if bits >> place & 1}


def _checksum(body: str) -> str:
    return _spell(zlib.crc32(body.encode()), 2)


def _spell(number: int, length: int) -> str:
    return "".join(_ALPHABET[number >> 5 * place & 31] for place in range(length))
