"""A county's screening, written as a table, a layer or a picture."""

from collections.abc import Iterator
from pathlib import Path

from barnsite.files.disk import replacing
from barnsite.reports.mail_merge import sheet_bytes
from barnsite.reports.screening.results import Screening
from barnsite.reports.workbook import SheetColumn, Tab, workbook_bytes

_WIDTHS = {"rank": 7, "parcel_ids": 44, "owner": 34}


def write_screening(path: Path, screening: Screening) -> None:
    ending = path.suffix.lower()
    if ending in (".png", ".svg"):
        from barnsite.reports.plan.as_map import write_picture
        from barnsite.reports.screening.as_map import screening_map

        write_picture(path, screening_map(screening))
        return
    with replacing(path) as scratch:
        if ending == ".csv":
            scratch.write_bytes(sheet_bytes(_holdings(screening), "csv"))
        elif ending == ".xlsx":
            scratch.write_bytes(workbook_bytes(_tabs(screening)))
        else:
            _write_layers(scratch, screening)


def _holdings(screening: Screening) -> Tab:
    columns = [SheetColumn(name, _WIDTHS.get(name, len(name) + 4)) for name in screening.columns]
    return Tab("Holdings", columns, screening.rows)


def _tabs(screening: Screening) -> Iterator[Tab]:
    yield _holdings(screening)
    yield Tab("About", [SheetColumn("How the holdings were screened", 120)], [[line] for line in screening.summary()])
    if broken := screening.site.broken_parcels:
        yield Tab("Skipped", [SheetColumn("parcel_id", 24), SheetColumn("why", 60)], broken)


def _write_layers(path: Path, screening: Screening) -> None:
    from barnsite.files.layers.writing import FeatureTable, write_layers

    rows = [dict(zip(screening.columns, row, strict=True)) for row in screening.rows]
    tables = [FeatureTable("holdings", screening.outlines, rows)]
    for position, name in enumerate(["buildable", "compared_buildable"][: len(screening.scenarios)]):
        roomy = [n for n, acres in enumerate(screening.acres[position]) if acres]
        shapes = [screening.holdings[n].buildable[position] for n in roomy]
        about = [
            {"rank": n + 1, "parcel_ids": rows[n]["parcel_ids"], "acres": screening.acres[position][n]} for n in roomy
        ]
        tables.append(FeatureTable(name, shapes, about, "#1B6B3A"))
    write_layers(path, tables if path.suffix.lower() == ".gpkg" else tables[:1], screening.site.system)
