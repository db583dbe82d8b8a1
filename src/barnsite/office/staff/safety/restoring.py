"""Putting a backup in an office's place. What was there is set aside, never deleted."""

import sqlite3
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from barnsite.core.errors import InputError, refusal
from barnsite.files.disk import sync_file, sync_folders
from barnsite.office import folders
from barnsite.office.staff.safety import backups, catalog, database, opening

_RECORDS = (*(folders.DATABASE + suffix for suffix in ("", "-wal", "-shm")), folders.FILES)
_IN_USE = "This cannot be moved: {}. Close any other program that has the office's files open, then try again."


def restore(archive: Path, folder: Path, *, replace: bool = False) -> tuple[backups.BackupManifest, Path | None]:
    """Also gives the folder to which an earlier office was moved."""
    manifest = backups.check(archive, archive)
    with folders.held(folder):
        occupied = (folder / folders.DATABASE).exists() or folders.has_files(folder)
        if occupied and not replace:
            raise refusal(folder, "There is an office here already. Name a new folder, or add --replace.")
        return manifest, _put_in_place(archive, folder, (*_RECORDS, folders.SECRET, folders.SAMPLE))


def restore_running(archive: Path, folder: Path) -> Path | None:
    """For a checked archive, and the process that serves the office, at a standstill. Gives what was there before."""
    undo = backups.own_name(folder, catalog.BEFORE_RESTORING)
    try:
        backups.write(folder, undo)
    except (InputError, sqlite3.DatabaseError):
        if not any(
            database.problems(folder / folders.DATABASE)
        ):  # a damaged office cannot be backed up, only set aside
            raise
    aside = _put_in_place(archive, folder, _RECORDS)
    opening.bring_up(folder)
    return undo if undo.exists() else aside


def _put_in_place(archive: Path, folder: Path, replaced: Sequence[str]) -> Path | None:
    with TemporaryDirectory(prefix=folders.PARTIAL, dir=folder) as scratch:
        unpacked = _unpack(archive, Path(scratch))
        present = [part for part in replaced if (folder / part).exists()]
        aside = _new_folder_aside(folder) if present else None
        moves = [(folder / part, aside / part) for part in present if aside]
        # In this order, a half-restored office refuses to start.
        _move_all([*moves, *((unpacked / part, folder / part) for part in (folders.FILES, folders.DATABASE))])
    sync_folders(folder)
    return aside


def _unpack(path: Path, scratch: Path) -> Path:
    (scratch / folders.FILES).mkdir()
    with backups.opened(path, path) as (archive, manifest):
        backups.require_room(scratch.parent, sum(archive.getinfo(name).file_size for name in manifest.sha256))
        for name in manifest.sha256:
            sync_file(Path(archive.extract(name, scratch)))
    return scratch


def _new_folder_aside(folder: Path) -> Path:
    (folder / folders.BACKUPS).mkdir(exist_ok=True)
    return Path(mkdtemp(prefix=backups.dated_name("replaced", "-"), dir=folder / folders.BACKUPS))


def _move_all(moves: Sequence[tuple[Path, Path]]) -> None:
    """All of them or none. Windows moves nothing that a program has open."""
    for done, (source, target) in enumerate(moves):
        try:
            source.rename(target)
        except OSError as error:
            for origin, moved in reversed(moves[:done]):
                moved.rename(origin)
            raise refusal(source, _IN_USE.format(str(error.strerror).rstrip("."))) from None
