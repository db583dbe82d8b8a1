"""Finding backups, and telling what one holds before it is restored."""

import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from barnsite.core.errors import InputError
from barnsite.office import folders
from barnsite.office.staff.safety import backups, database

UPLOADED = "uploaded"
BEFORE_RESTORING = "before-restoring"
_OCCASIONS = {UPLOADED: "Uploaded", BEFORE_RESTORING: "Before a restore", "before-": "Before an upgrade"}
"""By how the name of a backup in the office's own folder starts."""
_TABLES = ("cases_case", "contracts_contract", "staff_account", "staff_change")


@dataclass(frozen=True, slots=True)
class FoundBackup:
    file: Path
    made_at: datetime
    size: int

    @property
    def occasion(self) -> str:
        return next((words for start, words in _OCCASIONS.items() if self.file.name.startswith(start)), "")


@dataclass(frozen=True, slots=True)
class RecordCounts:
    cases: int
    contracts: int
    accounts: int
    changes: int


def found_in(*places: Path) -> list[FoundBackup]:
    """Newest first."""
    return sorted((found for place in places for found in _found(place)), key=lambda each: each.made_at, reverse=True)


def _found(place: Path) -> Iterator[FoundBackup]:
    with suppress(OSError):
        for file in place.glob("[!.]*.zip"):
            with suppress(InputError, OSError), backups.opened(file, file) as (_, manifest):
                yield FoundBackup(file, manifest.made_at, file.stat().st_size)


def preview(archive: Path) -> tuple[backups.BackupManifest, RecordCounts]:
    """It reads the database alone, so only `backups.check` tells whether the whole archive is sound."""
    with backups.opened(archive, archive) as (members, manifest), TemporaryDirectory() as scratch:
        return manifest, _counted(backups.extract_database(members, Path(scratch), archive))


def present(folder: Path) -> RecordCounts | None:
    """None if the office is too damaged to tell."""
    with suppress(sqlite3.DatabaseError):
        return _counted(folder / folders.DATABASE)
    return None


def _counted(path: Path) -> RecordCounts:
    with database.reading(path) as connection:
        return RecordCounts(*(connection.execute(f"SELECT count(*) FROM {table}").fetchone()[0] for table in _TABLES))
