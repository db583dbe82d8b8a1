"""NOAA's design storm and monthly precipitation."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal

from pyproj import Geod

from barnsite.sources.client import Client, ServiceError, shown, unexpected_replies

_HEADER, _ROW, _YEARS = "by duration for ARI (years):", "24-hr:", "25"
_MOST_INCHES = 30
_MONTHS = range(1, 13)
_NORMAL = "MLY-PRCP-NORMAL"
_STATIONS = (
    *("USW00014837", "USW00014839", "USW00014897", "USW00014898", "USW00014920", "USW00014991", "USW00004803"),
    *("USW00094985", "USW00014913", "USW00014922", "USW00094822", "USW00094908", "USW00094929", "USC00478027"),
)
"""In and beside Wisconsin. The ids are model-recalled, so each station's name and place are taken from the reply."""
_METRES_A_MILE = 1609.344
_FARTHEST_MILES = 100


@dataclass(frozen=True, slots=True)
class Normals:
    inches: tuple[Decimal, ...]
    """Of precipitation, from January to December."""
    station: str
    miles: int
    """From the farm to the station."""


def design_storm_in(client: Client, service: str, longitude: float, latitude: float) -> Decimal:
    """The rain of the 25-year, 24-hour storm."""
    query = {"lat": f"{latitude:.4f}", "lon": f"{longitude:.4f}", "data": "depth", "units": "english", "series": "pds"}
    lines = client.content(service, query).decode(errors="replace").splitlines()
    if any("ErrorMsg" in line for line in lines):
        raise ServiceError("It has no estimate for this place.")
    with unexpected_replies():
        if "(inches)" not in lines[0]:
            raise ValueError("the table is not in inches")
        rows: dict[str, list[str]] = {}
        for name, *cells in (line.split(",") for line in lines):
            rows.setdefault(name, [cell.strip() for cell in cells])  # tables of the bounds may follow the estimates
        if not (inches := _inches(dict(zip(rows[_HEADER], rows[_ROW], strict=True))[_YEARS])):
            raise ValueError("a storm has rain")
        return inches


def normals(client: Client, service: str, longitude: float, latitude: float, station: str = "") -> Normals:
    """Those of the station that is named, or else of the nearest of the usual ones."""
    query = {"dataset": "normals-monthly-1991-2020", "stations": station or ",".join(_STATIONS), "dataTypes": _NORMAL}
    query |= {"includeStationName": "true", "includeStationLocation": "1", "format": "json"}
    with unexpected_replies():
        stations: dict[str, list[Mapping[str, str]]] = {}
        for row in client.json(service, query):
            if str(row.get(_NORMAL) or "").strip():
                stations.setdefault(row["STATION"], []).append(row)
        whole = [_of_station(rows, longitude, latitude) for rows in stations.values() if len(rows) == len(_MONTHS)]
    if not (near := [each for each in whole if each.miles <= _FARTHEST_MILES]):
        raise ServiceError(f"It has no monthly averages for any weather station within {_FARTHEST_MILES} miles.")
    return min(near, key=lambda each: each.miles)


def _of_station(rows: Sequence[Mapping[str, str]], longitude: float, latitude: float) -> Normals:
    by_month, first = {int(row["DATE"]): row[_NORMAL] for row in rows}, rows[0]
    _, _, metres = Geod(ellps="GRS80").inv(longitude, latitude, float(first["LONGITUDE"]), float(first["LATITUDE"]))
    inches = tuple(_inches(by_month[month]) for month in _MONTHS)
    return Normals(inches, shown(first["NAME"]), round(metres / _METRES_A_MILE))


def _inches(text: object) -> Decimal:
    inches = Decimal(str(text))
    if not 0 <= inches <= _MOST_INCHES:
        raise ValueError("no rain in Wisconsin comes to that")
    return round(inches, 2)
