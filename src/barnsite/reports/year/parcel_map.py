"""A contract's parcels among their neighbors."""

from decimal import Decimal

from barnsite.core.parsers import SQFT_PER_ACRE
from barnsite.core.words import listed, number
from barnsite.geo.parcels import Parcel
from barnsite.geo.site import Site
from barnsite.geo.systems import bounds_of, grown
from barnsite.reports.maps.farm import surroundings
from barnsite.reports.maps.model import Map, MapLayer, Style

_MARGIN_FT = 500


def parcel_map(site: Site) -> Map:
    assert site.holding, "it has parcels"
    own = site.holding.facility
    shapes, numbers = [parcel.shape for parcel in own], [parcel.id for parcel in own]
    others, same_owner, *features = surroundings(site, private_wells=False)
    layers = [
        others,
        MapLayer("The same owner's land", same_owner.style, same_owner.shapes),
        MapLayer("The project's parcels", Style("#F4B860", "#7A4A00", 1.2, opacity=0.55), shapes, numbers),
        *features,
    ]
    alt = f"Map of {listed(dict.fromkeys(numbers))}, with the neighboring parcels, roads and waters."
    return Map(alt, grown(bounds_of(shapes), _MARGIN_FT), layers, width=640, height=430)


def parcel_rows(site: Site) -> list[tuple[Parcel, str]]:
    """Each of the project's parcels with its acres, as it is drawn."""
    own = site.holding.facility if site.holding else ()
    return [(parcel, number(Decimal(parcel.shape.area / SQFT_PER_ACRE), 1)) for parcel in own]
