"""A write that fails leaves the old file whole, and nothing beside it."""

import errno
import os

import pytest

from evenfall import InputError
from evenfall.files import write_bytes


@pytest.mark.parametrize(
    ("failure", "raised"),
    [
        (OSError(errno.ENOSPC, "No space left on device"), InputError),
        (KeyboardInterrupt(), KeyboardInterrupt),
    ],
)
def test_a_full_disk_or_an_interrupt_leaves_the_old_file(failure, raised, tmp_path, monkeypatch):
    path = tmp_path / "game.json"
    path.write_bytes(b"old")

    def fail(descriptor):
        raise failure

    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(raised, match="No space left" if raised is InputError else None):
        write_bytes(path, b"new")
    assert [(file.name, file.read_bytes()) for file in tmp_path.iterdir()] == [("game.json", b"old")]


def test_a_link_is_written_through_and_the_mode_is_kept(tmp_path):
    path, link = tmp_path / "game.json", tmp_path / "link.json"
    path.write_bytes(b"old")
    path.chmod(0o600)
    link.symlink_to(path)
    write_bytes(link, b"new")
    assert (link.is_symlink(), path.read_bytes(), path.stat().st_mode & 0o777) == (True, b"new", 0o600)
