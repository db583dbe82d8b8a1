"""A look inside a GeoPackage before GDAL opens it, since its views and virtual tables can open other sources."""

import re
import sqlite3
from contextlib import closing
from pathlib import Path
from urllib.parse import quote

from barnsite.files.layers.datasets import LayerError

_PLAIN = re.compile(r"""CREATE TABLE |CREATE VIRTUAL TABLE ("[^"]+"|'[^']+'|\w+) USING (rtree|fts\d)\s*\(""", re.I)


def tables_in(path: Path) -> list[str]:
    """The layers that are plain tables."""
    mode = "mode=ro" if path.with_name(f"{path.name}-wal").exists() else "immutable=1"
    address = f"file:///{quote(path.as_posix().removeprefix('/'), safe='/:')}?{mode}"
    try:
        with closing(sqlite3.connect(address, uri=True)) as database:
            schema = database.execute("SELECT type, lower(name), sql FROM sqlite_master").fetchall()
            if not all(_is_inert(*entry) for entry in schema):
                raise LayerError("This GeoPackage draws on other sources. Export the layer to a new one.", "file")
            layers = database.execute("SELECT table_name FROM gpkg_contents WHERE data_type = 'features'").fetchall()
    except sqlite3.Error:
        raise LayerError("This is not really a GeoPackage, or it is damaged. Export it again.", "file") from None
    tables = {name for kind, name, _ in schema if kind == "table"}
    return [str(name) for (name,) in layers if str(name).lower() in tables]


def _is_inert(kind: str, name: str, sql: str | None) -> bool:
    if kind == "view":
        return not name.startswith(("gpkg", "rtree"))
    return kind != "table" or bool(_PLAIN.match(sql or ""))
