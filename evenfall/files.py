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
    except (OSError, ValueError, TypeError) as error:
        raise fault("file.unreadable", path=str(path), cause=_cause(error)) from None
    if len(content) > MOST_BYTES:
        raise fault("file.too_big", path=str(path), most=MOST_BYTES // 1_000_000)
    return content


def write_bytes(path: FilePath, content: bytes) -> None:
    """Write beside the file and then swap, so that a failure leaves the old one whole."""
    try:
        _replace(Path(os.path.realpath(path)), content)
    except (OSError, ValueError, TypeError) as error:
        raise fault("file.unwritable", path=str(path), cause=_cause(error)) from None


def check_writable(path: FilePath) -> None:
    """Before long work, refuses what `write_bytes` is sure to refuse after it."""
    import tempfile

    try:
        target = Path(os.path.realpath(path))
        if target.is_dir():
            raise fault("file.is_folder", path=str(path))
        if target.is_file() or not target.exists():
            tempfile.TemporaryFile(dir=target.parent).close()
    except OSError as error:
        raise fault("file.unwritable", path=str(path), cause=_cause(error)) from None


def _replace(target: Path, content: bytes) -> None:
    if target.exists() and not target.is_file():
        # A pipe or a device must be written to, not swapped for a file.
        target.write_bytes(content)
        return
    draft = target.parent / f".evenfall-{os.urandom(6).hex()}.part"
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
    finally:
        if draft.exists():
            draft.unlink()


def _cause(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error)
