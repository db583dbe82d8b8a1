"""NRCS's soil survey: each soil's depth to bedrock and to water, and its slope."""

from decimal import Decimal

import shapely

from barnsite.geo.systems import LONGITUDE_LATITUDE, Bounds, reproject_bounds
from barnsite.sources import limits
from barnsite.sources.arcgis import SYSTEM, ServedFeature, on_the_map
from barnsite.sources.client import Client, ServiceError, shown, unexpected_replies

COLUMNS = ("name", "bedrock_ft", "water_table_ft", "slope_pct")
"""An empty depth means that the survey found none within about 6 ft."""
_CENTIMETRES_PER_FOOT = Decimal("30.48")
_BEYOND_ANY_SOIL = 10_000
_QUERY = """
SELECT a.muname, a.brockdepmin, a.wtdepannmin, a.slopegraddcp, p.mupolygongeo.STAsText() AS outline
FROM mupolygon AS p JOIN muaggatt AS a ON a.mukey = p.mukey
WHERE p.mukey IN (SELECT mukey FROM SDA_Get_Mukey_from_intersection_with_WktWgs84('{box}'))
AND p.mupolygongeo.STIntersects(geometry::STGeomFromText('{box}', 4326)) = 1
"""


def soils(client: Client, service: str, box: Bounds) -> list[ServedFeature]:
    degrees = shapely.to_wkt(shapely.box(*reproject_bounds(box, SYSTEM, LONGITUDE_LATITUDE)), rounding_precision=6)
    with unexpected_replies():
        query = {"query": _QUERY.format(box=degrees), "format": "JSON+COLUMNNAME"}
        table = client.post_json(service, query, limits.FEATURES_BYTES)
        header, *rows = table.get("Table") or [()]
        if not rows:
            raise ServiceError("It has no soils mapped here.")
        return [_record(dict(zip(header, row, strict=True))) for row in rows]


def _record(row: dict[str, str | None]) -> ServedFeature:
    slope = "" if row["slopegraddcp"] is None else f"{_measure(row['slopegraddcp']):.0f}"
    cells = (shown(row["muname"]), _feet(row["brockdepmin"]), _feet(row["wtdepannmin"]), slope)
    outline = on_the_map(shapely.from_wkt(_plain(str(row["outline"]))), LONGITUDE_LATITUDE)
    return ServedFeature(outline, dict(zip(COLUMNS, cells, strict=True)))


def _feet(centimetres: str | None) -> str:
    return "" if centimetres is None else f"{_measure(centimetres) / _CENTIMETRES_PER_FOOT:.2f}"


def _measure(text: str) -> Decimal:
    if not 0 <= (amount := Decimal(text)) < _BEYOND_ANY_SOIL:
        raise ValueError("no soil has that depth or slope")
    return abs(amount)


def _plain(outline: str) -> str:
    """Other kinds of shape can nest deep enough to crash their parser."""
    if not outline.startswith(("POLYGON", "MULTIPOLYGON")):
        raise ValueError("a soil is an area")
    return outline
