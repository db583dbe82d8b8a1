"""Putting a backup in an office's place. What was there is set aside, never deleted."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from barnsite.core.errors import refusal
from barnsite.office import folders
from barnsite.office.staff.safety import backups

_DATABASE = [folders.DATABASE + suffix for suffix in ("", "-wal", "-shm")]
_PARTS = (*_DATABASE, folders.FILES, folders.SECRET, folders.SAMPLE)


def restore(archive: Path, folder: Path, *, replace: bool = False) -> tuple[backups.BackupManifest, Path | None]:
    """Also gives the folder to which an earlier office was moved."""
    manifest = backups.check(archive, archive)
    with folders.held(folder):
        occupied = (folder / folders.DATABASE).exists() or folders.has_files(folder)
        if occupied and not replace:
            raise refusal(folder, "There is an office here already. Name a new folder, or add --replace.")
        with TemporaryDirectory(prefix=folders.PARTIAL, dir=folder) as scratch:
            unpacked = _unpack(archive, Path(scratch))
            aside = _set_aside(folder) if any((folder / part).exists() for part in _PARTS) else None
            for part in (folders.FILES, folders.DATABASE):  # in this order, a half-restored office refuses to start
                (unpacked / part).rename(folder / part)
    return manifest, aside


def _unpack(path: Path, scratch: Path) -> Path:
    (scratch / folders.FILES).mkdir()
    with backups.opened(path, path) as (archive, manifest):
        backups.require_room(scratch.parent, sum(archive.getinfo(name).file_size for name in manifest.sha256))
        for name in manifest.sha256:
            with Path(archive.extract(name, scratch)).open("r+b") as file:
                os.fsync(file.fileno())
    return scratch


def _set_aside(folder: Path) -> Path:
    (folder / folders.BACKUPS).mkdir(exist_ok=True)
    aside = Path(mkdtemp(prefix=backups.dated_name("replaced", "-"), dir=folder / folders.BACKUPS))
    for part in _PARTS:
        if (folder / part).exists():
            (folder / part).rename(aside / part)
    return aside
