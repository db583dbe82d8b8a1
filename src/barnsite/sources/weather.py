"""NOAA's design storm and monthly precipitation."""

from decimal import Decimal

from barnsite.sources.client import Client, ServiceError, unexpected_replies

_HEADER, _ROW, _YEARS = "by duration for ARI (years):", "24-hr:", "25"
_MOST_INCHES = 30
_MONTHS = range(1, 13)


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
        return _inches(dict(zip(rows[_HEADER], rows[_ROW], strict=True))[_YEARS])


def monthly_precipitation_in(client: Client, service: str, station: str) -> list[Decimal]:
    """A weather station's normal precipitation, from January to December."""
    query = {"dataset": "normals-monthly-1991-2020", "stations": station, "dataTypes": "MLY-PRCP-NORMAL"}
    with unexpected_replies():
        by_month = {
            int(row["DATE"]): row["MLY-PRCP-NORMAL"] for row in client.json(service, query | {"format": "json"})
        }
        if not by_month:
            raise ServiceError("It has no normals for this station.")
        return [_inches(by_month[month]) for month in _MONTHS]


def _inches(text: object) -> Decimal:
    inches = Decimal(str(text))
    if not 0 <= inches <= _MOST_INCHES:
        raise ValueError("no rain in Wisconsin comes to that")
    return inches
