"""Offices on disk, and ways to look into them."""

import sqlite3
from contextlib import closing

from tests.support import ROOT

PASSWORD = "an invented passphrase"
STORED = sorted((ROOT / "tests/office/stored").glob("*.zip"), key=lambda path: [*map(int, path.stem.split("."))])
LATEST = STORED[-1]


def sql(folder, *statements):
    """Gives the last statement's rows."""
    with closing(sqlite3.connect(folder / "office.sqlite3", isolation_level=None)) as database:
        return [database.execute(statement).fetchall() for statement in statements][-1]


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != "office.lock")
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def stored_file(folder, name):
    return next(folder.glob(f"files/*/{name}"))
