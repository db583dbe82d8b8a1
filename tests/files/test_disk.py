import errno
import os

import pytest

from barnsite.core.errors import InputError
from barnsite.files.disk import write_bytes


def test_a_file_is_on_the_disk_before_it_takes_its_name(tmp_path, monkeypatch):
    target, synced = tmp_path / "farm.yaml", []
    target.write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", lambda descriptor: synced.append((os.fstat(descriptor), target.read_bytes())))
    write_bytes(target, b"newer")
    (file, before), *folders = synced
    assert (file.st_size, before) == (5, b"old")
    if os.name == "posix":
        assert [(folder.st_ino, after) for folder, after in folders] == [(tmp_path.stat().st_ino, b"newer")]


def test_a_sync_that_fails_leaves_the_file_as_it_was(tmp_path, monkeypatch):
    def fail(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    target = tmp_path / "farm.yaml"
    target.write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(InputError, match="No space left"):
        write_bytes(target, b"newer")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"old"]
