"""Whether the file store holds what the records name, as it was stored."""

import re
from collections.abc import Iterator
from pathlib import Path

from barnsite.office import folders, store
from barnsite.office.staff.safety.database import reading

_STORED_NAME = re.compile(r'(?:^|")([0-9a-f]{32})/([^"]*)')
"""As a column's whole value, or as a string in a JSON document."""
_COLUMNS = """
    SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c
    WHERE t.type = 'table' AND (c.name = 'file' OR instr(t.sql, 'JSON_VALID("' || c.name || '")'))
"""


def problems(database: Path) -> Iterator[str]:
    """Of the open office's store, against the records in `database`."""
    named = _named_in(database)
    for digest in sorted(named):
        if not (store.folder().path / digest).is_dir():
            yield f"The file {folders.FILES}/{digest}/{named[digest]} is missing."
    for digest in store.damaged():
        yield f"The file {folders.FILES}/{digest}/{named.get(digest, '')} is no longer what was stored."


def _named_in(path: Path) -> dict[str, str]:
    named: dict[str, str] = {}
    with reading(path) as database:
        for table, column in database.execute(_COLUMNS).fetchall():
            for (value,) in database.execute(f'SELECT "{column}" FROM "{table}"'):
                named.update(_STORED_NAME.findall(str(value)))
    return named
