"""How much ground to fetch: around a farm's whole holding, or a whole county. The parcels tell, so they come first."""

from datetime import date

import shapely

from barnsite.geo.parcels import Parcel, by_owner
from barnsite.geo.site import Site
from barnsite.geo.systems import Bounds, Shape, bounds_of, grown, reproject
from barnsite.law.in_force import Law
from barnsite.review.measure.reach import margin_ft
from barnsite.siting.documents.application import Application
from barnsite.sources.arcgis import METRES_PER_FOOT, SYSTEM, Headway, ServedFeature, sql_text, within
from barnsite.sources.client import Client, ServiceError
from barnsite.sources.directory import Service
from barnsite.sources.fetching import Area, map_layer
from barnsite.sources.locating import Candidate, NotFoundError

_FEET_PER_MILE = 5_280
_SLIVER_M = 2
_USUAL_HOLDING_M = 1_000
"""Asked for at once beyond the margin, so that most farms need only one request for parcels."""
_ROUNDS = 4


def around_farm(
    client: Client, parcels: Service, farm: Candidate, today: date, headway: Headway | None = None
) -> tuple[Area, list[ServedFeature]]:
    """A structure may stand on any adjoining land of the same owner, so the margin is counted from all of that."""
    margin, land = _margin_m(today), farm.shape
    for _ in range(_ROUNDS):
        asked = grown(land.bounds, margin + _USUAL_HOLDING_M)
        records = _parcels(client, parcels, asked, headway)
        land = _holding(records, farm)
        if shapely.box(*asked).covers(shapely.box(*grown(land.bounds, margin))):
            return Area(land, margin, address=farm.address), records
    return Area(land, margin, address=farm.address), _parcels(client, parcels, grown(land.bounds, margin), headway)


def area_of(site: Site, today: date) -> Area | None:
    """Around a farm that is mapped already, and around its fields. None until its land is known."""
    if not site.holding:
        return None
    fields = [field.shape for field in site.cropland.fields] if site.cropland else []
    land, *afield = (reproject(shape, site.system, SYSTEM) for shape in (site.holding.shape, *fields))
    return Area(land, _margin_m(today), fields=tuple(afield), address=site.holding.facility[0].site_address)


def whole_county(
    client: Client, parcels: Service, county: str, today: date, headway: Headway | None = None
) -> tuple[Area, list[ServedFeature]]:
    spellings = ", ".join(map(sql_text, dict.fromkeys([county.upper(), county.upper().replace(".", ""), county])))
    try:
        records = map_layer(
            client, parcels, lambda layer: [{"where": f"{layer.require('CONAME')} IN ({spellings})"}], headway
        )
    except ServiceError as error:
        raise NotFoundError(f"The parcel service did not send the county's parcels. {error}") from None
    if not (shapes := [record.shape for record in records if not record.shape.is_empty]):
        raise NotFoundError(f"The parcel service has no parcels in {county} County.")
    return county_area(bounds_of(shapes), today), records


def county_area(parcels: Bounds, today: date) -> Area:
    return Area(shapely.box(*parcels), _margin_m(today), is_county=True)


def _parcels(client: Client, service: Service, box: Bounds, headway: Headway | None) -> list[ServedFeature]:
    try:
        return map_layer(client, service, lambda _: [within(box)], headway)
    except ServiceError as error:
        raise NotFoundError(f"The parcel service did not send the parcels around the farm. {error}") from None


def _margin_m(today: date) -> float:
    """As far as a review reads the map, and as far as anybody lives who may appeal."""
    law = Law("siting", today)
    appeal_ft = float(law.number("appeal_distance").amount * _FEET_PER_MILE)
    return max(margin_ft(Application(), law), appeal_ft) * METRES_PER_FOOT


def _holding(records: list[ServedFeature], farm: Candidate) -> Shape:
    """Where owners are withheld, `by_owner` joins nothing."""
    parcels = [
        Parcel(record.cells.get("PARCELID", ""), shapely.make_valid(record.shape), _owners(record))
        for record in records
        if not record.shape.is_empty
    ]
    groups = by_owner(parcels, _SLIVER_M) if parcels else []
    own = (
        group for group in groups if any(p.id == farm.number and p.shape.intersects(farm.shape.envelope) for p in group)
    )
    return shapely.union_all([shapely.make_valid(farm.shape), *(parcel.shape for group in own for parcel in group)])


def _owners(record: ServedFeature) -> tuple[str, ...]:
    return tuple(filter(None, (record.cells.get(column) for column in ("OWNERNME1", "OWNERNME2"))))
