"""Inputs just past each stated limit, and inputs of any size below them."""

import json
import math
import shutil
import zipfile
from collections.abc import Callable, Iterable
from datetime import date, timedelta
from pathlib import Path

import xlsxwriter

from barnsite.core import limits
from barnsite.core.limits import MEGABYTE
from barnsite.costshare import limits as costshare_limits
from barnsite.files.documents import archive
from barnsite.files.layers import limits as map_limits
from barnsite.files.yaml.reading import read_yaml
from bench._measure import EXAMPLES

Command = list[object]
APPLICATION = "format: barnsite-application/1\ncounty: Vernon\n"
_PLACE = (-90.85, 43.65)


def document(folder: Path, content: str | dict[str, object]) -> Command:
    (path := folder / "case.yaml").write_text(content if isinstance(content, str) else json.dumps(content), "utf-8")
    return ["check", path]


def table(folder: Path, text: str, key: str = "herd") -> Command:
    (folder / "table.csv").write_text(text)
    return document(folder, f"{APPLICATION}{key}: table.csv")


def zipped(path: Path, members: Iterable[tuple[str, Iterable[bytes]]]) -> Path:
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as packed:
        for name, blocks in members:
            with packed.open(name, "w") as member:
                for block in blocks:
                    member.write(block)
    return path


def blanks(size: int) -> list[bytes]:
    return [b" " * MEGABYTE] * (size // MEGABYTE + 1)


def empty_files(count: int) -> Iterable[tuple[str, list[bytes]]]:
    return ((str(number), []) for number in range(count))


def workbook(folder: Path, rows: Iterable[bytes], text: str = "sow") -> Command:
    """Its sheet holds these rows of XML, and its one shared text is `text`."""
    with xlsxwriter.Workbook(blank := folder / "blank.xlsx") as book:
        book.add_worksheet().write("A1", text)
    with zipfile.ZipFile(blank) as parts:
        members = {name: [parts.read(name)] for name in parts.namelist()}
    members["xl/worksheets/sheet1.xml"] = [b"<worksheet><sheetData>", *rows, b"</sheetData></worksheet>"]
    zipped(folder / "herd.xlsx", members.items())
    return document(folder, APPLICATION + "herd: herd.xlsx")


def layer(folder: Path, name: str, content: str | Iterable[tuple[str, Iterable[bytes]]] | int) -> Command:
    """A drawing of text, of a zip file's members, or of so many bytes."""
    if isinstance(content, str):
        (folder / name).write_text(content)
    elif isinstance(content, int):
        with (folder / name).open("wb") as file:
            file.truncate(content)
    else:
        zipped(folder / name, content)
    site = f"site: {{structures: {{file: {name}, crs: 4326}}}}"
    return document(folder, f"{APPLICATION}structures: [{{id: barn, kind: housing}}]\n{site}")


def ring(vertices: int, centre: tuple[float, ...] = _PLACE, radius: float = 0.0003) -> list[list[float]]:
    turns = (2 * math.pi * (step % vertices) / vertices for step in range(vertices + 1))
    return [[centre[0] + radius * math.cos(turn), centre[1] + radius * math.sin(turn)] for turn in turns]


def polygon(outline: list[list[float]], **properties: str) -> dict[str, object]:
    return {"type": "Feature", "properties": properties, "geometry": {"type": "Polygon", "coordinates": [outline]}}


def parcel(folder: Path, vertices: int) -> Command:
    (folder / "land.geojson").write_text(json.dumps(polygon(ring(vertices, radius=0.005), PARCELID="1", OWNER="A")))
    return document(folder, APPLICATION + "site: {parcels: {file: land.geojson, facility: 1}}")


def geopackage(folder: Path, features: int, vertices: int) -> Command:
    """So many streams beside a barn."""
    import numpy as np
    import pyogrio
    import shapely

    shapes = np.array([shapely.LineString(ring(vertices - 1)).wkb] * features, object)
    pyogrio.raw.write(folder / "water.gpkg", shapes, [], [], geometry_type="LineString", crs="EPSG:4326")
    site = {"structures": {"geojson": polygon(ring(4), id="barn")}, "navigable_streams": "water.gpkg"}
    barn = {"id": "barn", "kind": "housing"}
    return document(folder, {"format": "barnsite-application/1", "county": "Vernon", "structures": barn, "site": site})


def county(folder: Path, vertices: int) -> Command:
    """A county to screen, whose parcels have so many vertices in all."""
    import numpy as np
    import pyogrio
    import shapely

    shapes = np.array([shapely.Polygon(ring(999)).wkb] * (vertices // 1_000), object)
    numbers = [np.arange(len(shapes)).astype(str).astype(object)]
    pyogrio.raw.write(folder / "land.gpkg", shapes, numbers, ["PARCELID"], geometry_type="Polygon", crs="EPSG:4326")
    barn = "structures: [{id: barn, kind: housing, status: new}]\nherd: {sow: 3000}\nordinance: none\n"
    _, farm = document(folder, APPLICATION + barn + "site: {parcels: land.gpkg}")
    return ["screen", farm, "--out", folder / "holdings.csv"]


def structures(folder: Path, count: int) -> Command:
    shutil.copytree(EXAMPLES / "dairy", folder, dirs_exist_ok=True)
    farm = read_yaml(folder / "typed.yaml").data
    models = [structure for structure in farm["structures"] if not isinstance(structure.get("beside"), dict)]
    return document(folder, farm | {"structures": [models[n % len(models)] | {"id": f"s{n}"} for n in range(count)]})


def census(folder: Path, periods: int, groups: int = 1) -> Command:
    starts = (date(2010, 1, 1) + timedelta(n) for n in range(periods))
    rows = (f"{day},{day + timedelta(groups - 1)},{n % groups},{500 + n % 997}\n" for n, day in enumerate(starts))
    return table(folder, "from,to,group,sow\n" + "".join(rows), "census")


def events(folder: Path, count: int) -> Command:
    contract = read_yaml(EXAMPLES / "county" / "contracts" / "2026-014.yaml").data
    payment = next(event for event in contract["events"] if event["type"] == "payment") | {"amount_usd": 1}
    return document(folder, contract | {"events": [payment | {"id": f"check {n}"} for n in range(count)]})


def contracts(folder: Path, count: int) -> Command:
    (path := folder / "county.csv").write_text("contract,signed\n" + "".join(f"{n},2026-03-02\n" for n in range(count)))
    return ["ledger", path]


def _typed_census(periods: int) -> str:
    return APPLICATION + "census:\n" + "- {from: 2025-01-01, to: 2025-01-01, herd: {sow: 5}}\n" * periods


def _nested_blocks() -> str:
    insert = "0\nINSERT\n2\nB{}\n".format
    blocks = "".join(f"0\nBLOCK\n2\nB{n}\n{insert(n + 1) * 10}0\nENDBLK\n" for n in range(12))
    return f"0\nSECTION\n2\nBLOCKS\n{blocks}0\nENDSEC\n0\nSECTION\n2\nENTITIES\n{insert(0)}0\nENDSEC\n0\nEOF\n"


def _points(count: int) -> str:
    point = json.dumps({"type": "Feature", "geometry": {"type": "Point", "coordinates": _PLACE}})
    return f'{{"type": "FeatureCollection", "features": [{",".join([point] * count)}]}}'


_ALIASES = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(12))
_ROW = b"<row>" + b"<c><v>1</v></c>" * 1_000 + b"</row>"
_TEXT_ROW = b"<row>" + b'<c t="s"><v>0</v></c>' * 1_000 + b"</row>"
_FAR_APART = b'<row r="1"><c r="A1"><v>1</v></c></row><row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'

PAST_A_LIMIT: dict[str, Callable[[Path], Command]] = {
    "YAML, bytes": lambda at: document(at, "#" * (limits.DOCUMENT_BYTES + 1)),
    "YAML, depth": lambda at: document(at, "[" * (limits.DOCUMENT_BYTES - 1)),
    "YAML, values": lambda at: document(at, "".join(f"k{n}: 1\n" for n in range(limits.DOCUMENT_VALUES))),
    "YAML, aliases": lambda at: document(at, _ALIASES),
    "one text": lambda at: document(at, f"{APPLICATION}name: {'1 ' * 900_000}"),
    "one number": lambda at: document(at, f"{APPLICATION}herd: {{sow: {'9' * limits.TEXT_LENGTH}}}"),
    "structures": lambda at: structures(at, limits.STRUCTURES + 1),
    "structures, each misspelled": lambda at: document(at, APPLICATION + "structures:\n" + "- {knd: a}\n" * 40_000),
    "census periods, typed": lambda at: document(at, _typed_census(limits.CENSUS_PERIODS * 3)),
    "census periods, CSV": lambda at: census(at, limits.CENSUS_PERIODS * 10),
    "census groups": lambda at: census(at, limits.CENSUS_PERIODS, limits.CENSUS_GROUPS + 1),
    "events": lambda at: events(at, costshare_limits.EVENTS * 5),
    "contracts": lambda at: contracts(at, costshare_limits.CONTRACTS + 1),
    "CSV, bytes": lambda at: table(at, "x" * (limits.TABLE_BYTES + 1)),
    "CSV, rows": lambda at: table(at, "x\n" * (limits.TABLE_BYTES // 2)),
    "CSV, cells": lambda at: table(at, ("x," * 99 + "x\n") * (limits.TABLE_BYTES // 200)),
    "CSV, columns": lambda at: table(at, "x," * (limits.TABLE_CELLS - 2)),
    "workbook, unpacked": lambda at: workbook(at, blanks(limits.TABLE_UNPACKED_BYTES)),
    "workbook, cells": lambda at: workbook(at, [_ROW] * (limits.TABLE_CELLS // 1_000 + 1)),
    "workbook, two cells far apart": lambda at: workbook(at, [_FAR_APART]),
    "workbook, one text in many cells": lambda at: workbook(at, [_TEXT_ROW] * 200, "x" * 30_000),
    "archive, files": lambda at: ["check", zipped(at / "farm.zip", empty_files(archive.MEMBERS * 15))],
    "archive, unpacked": lambda at: ["check", zipped(at / "farm.zip", [("a", blanks(200 * MEGABYTE))])],
    "layer, bytes": lambda at: layer(at, "plan.gpkg", map_limits.FILE_BYTES + 1),
    "layer, bytes of text": lambda at: layer(at, "plan.geojson", map_limits.TEXT_BYTES + 1),
    "layer, unpacked": lambda at: layer(at, "plan.zip", [("a.gpkg", blanks(map_limits.UNPACKED_BYTES))]),
    "layer, zipped files": lambda at: layer(at, "plan.zip", empty_files(map_limits.ARCHIVE_MEMBERS * 15)),
    "GeoJSON, vertices": lambda at: layer(at, "plan.geojson", "[" + "[-90.1,43.1]," * map_limits.TEXT_VERTICES),
    "GeoJSON, features": lambda at: layer(at, "plan.geojson", _points(map_limits.FEATURES + 1)),
    "KML, vertices": lambda at: layer(at, "plan.kml", "<kml>" + "-90.1,43.1 " * (map_limits.TEXT_VERTICES + 1)),
    "KML, tags": lambda at: layer(at, "plan.kml", "<kml>" + "<a>" * map_limits.XML_TAGS),
    "KML, features": lambda at: layer(at, "plan.kml", "<kml>" + "<Placemark/>" * (map_limits.FEATURES + 1) + "</kml>"),
    "DXF, blocks": lambda at: layer(at, "plan.dxf", _nested_blocks()),
    "GeoPackage, features": lambda at: geopackage(at, map_limits.FEATURES + 1, 4),
    "GeoPackage, vertices": lambda at: geopackage(at, map_limits.VERTICES // 1_000 + 1, 1_000),
    "a county, twice the vertices": lambda at: county(at, 2 * map_limits.COUNTY_VERTICES),
    "vertices in a structure": lambda at: layer(
        at, "plan.geojson", json.dumps(polygon(ring(map_limits.STRUCTURE_VERTICES), id="barn"))
    ),
    "vertices in the parcels": lambda at: parcel(at, map_limits.HOLDING_VERTICES),
}

GROWING: dict[str, tuple[Callable[[Path, int], Command], int]] = {
    "structures": (structures, limits.STRUCTURES),
    "census periods": (census, limits.CENSUS_PERIODS),
    "census periods that overlap": (lambda at, size: census(at, size, limits.CENSUS_GROUPS), limits.CENSUS_PERIODS),
    "events": (events, costshare_limits.EVENTS),
    "rows of a herd": (lambda at, size: table(at, "animal,head\n" + "milking cows,1\n" * size), 50_000),
    "vertices in a structure": (
        lambda at, size: layer(at, "plan.geojson", json.dumps(polygon(ring(size - 1), id="barn"))),
        map_limits.STRUCTURE_VERTICES,
    ),
    "vertices in the parcels": (lambda at, size: parcel(at, size - 1), map_limits.HOLDING_VERTICES),
    "streams of 1,000 vertices": (lambda at, size: geopackage(at, size, 1_000), 1_000),
}
"""What makes an input of some size, and the largest that is timed."""
