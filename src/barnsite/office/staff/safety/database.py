"""Looking at an office's database without changing a byte of it."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from enum import Enum, auto
from pathlib import Path

from django.db.migrations.loader import MigrationLoader

from barnsite import __version__
from barnsite.core.errors import refusal
from barnsite.office import folders

APPLICATION_ID = int.from_bytes(b"barn")
_MAJOR, _MINOR, _PATCH = map(int, re.findall(r"\d+", __version__)[:3])
VERSION_NUMBER = (_MAJOR * 1000 + _MINOR) * 1000 + _PATCH
"""Of the last version that opened a database, kept as its `user_version`."""
_KNOWN_TABLE = "cases_revision"
"""It tells an office that SQLite's own tools have dumped or recovered, which drops the application id."""
_NEWER = "A newer version of barnsite made this, and {} cannot open it. It was left untouched. Upgrade barnsite."
_FOREIGN = "This is not the database of a barnsite office. It was left untouched."


class Age(Enum):
    EMPTY = auto()
    OLDER = auto()
    CURRENT = auto()


def reading(path: Path, *, at_rest: bool = False) -> closing[sqlite3.Connection]:
    """A connection that can write nothing, and so never folds the write-ahead log into the file."""
    address = re.sub("^file://(?!/)", "file:////", path.resolve().as_uri())  # SQLite's way to name a Windows share
    return closing(sqlite3.connect(f"{address}?mode=ro&immutable={at_rest:d}", uri=True, timeout=30))


def age_of(path: Path, name: object = None) -> Age:
    """Refuses a database that is foreign, or newer than this version. Messages call it `name`."""
    if not path.exists():
        return Age.EMPTY
    try:
        with reading(path, at_rest=not Path(f"{path}-wal").exists()) as database:  # so that it leaves no new file
            tables = {table for (table,) in database.execute("SELECT name FROM sqlite_master")}
            owner, version = database.execute("SELECT * FROM pragma_application_id, pragma_user_version").fetchone()
            query = "SELECT app, name FROM django_migrations"
            applied = set(database.execute(query)) if "django_migrations" in tables else set()
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_NOTADB:
            raise refusal(name or path, f"{_FOREIGN} If it once was, restore a backup.") from None
        raise
    if (tables or owner) and owner != APPLICATION_ID and _KNOWN_TABLE not in tables:
        raise refusal(name or path, _FOREIGN)
    known = set(MigrationLoader(None).disk_migrations)
    if version > VERSION_NUMBER or applied - known:
        raise refusal(name or path, _NEWER.format(__version__))
    if not applied:
        return Age.EMPTY
    return Age.CURRENT if (version, applied) == (VERSION_NUMBER, known) else Age.OLDER


def of_office(folder: Path) -> Path:
    """The database of an office that exists, and that this version can open."""
    if age_of(folder / folders.DATABASE) is Age.EMPTY:
        raise refusal(folder, "There is no office in this folder. Name its folder with --data.")
    return folder / folders.DATABASE


def snapshot(path: Path, copy: Path) -> None:
    """Copy the database as it is at one moment, while others write to it."""
    with reading(path) as source, closing(sqlite3.connect(copy)) as target:
        source.backup(target)
        target.execute("PRAGMA journal_mode=DELETE")


def problems(path: Path) -> Iterator[str]:
    with reading(path) as database:
        try:
            faults = [fault for (fault,) in database.execute("PRAGMA integrity_check(10)") if fault != "ok"]
            orphaned = {table for table, *_ in database.execute("PRAGMA foreign_key_check")}
        except sqlite3.DatabaseError as error:
            faults, orphaned = [str(error)], set()
    yield from (f"The database is damaged: {fault}." for fault in faults)
    yield from (f"The table {table} has rows that belong to a record which is gone." for table in sorted(orphaned))
