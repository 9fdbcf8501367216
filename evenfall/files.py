"""Reading and writing users' files, with faults put into words."""

import os
from pathlib import Path

from .errors import fault

MOST_BYTES = 8_000_000

FilePath = str | os.PathLike[str]


def read_bytes(path: FilePath) -> bytes:
    try:
        with Path(path).open("rb") as file:
            content = file.read(MOST_BYTES + 1)
    except FileNotFoundError:
        raise fault("file.missing", path=str(path)) from None
    except (OSError, ValueError) as error:
        raise fault("file.unreadable", path=str(path), cause=_cause(error)) from None
    if len(content) > MOST_BYTES:
        raise fault("file.too_big", path=str(path), most=MOST_BYTES // 1_000_000)
    return content


def write_bytes(path: FilePath, content: bytes) -> None:
    """Write beside the file and then swap, so that a failure leaves the old one whole."""
    target = Path(os.path.realpath(path))
    draft = target.parent / f".evenfall-{os.urandom(6).hex()}.part"
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise fault("file.unwritable", path=str(path), cause=_cause(error)) from None
    finally:
        if draft.exists():
            draft.unlink()


def _cause(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error)
