"""Invented sites, drawn in feet from a farm's southwest corner. The farm is one forty, 1,320 ft square."""

import pytest
from shapely import LineString, Point, affinity, box

from barnsite.core.errors import InputError
from barnsite.geo.systems import LONGITUDE_LATITUDE, reproject
from tests.support import FARM, merged, review_of
from tools.layer_files import as_geojson

VERNON = "EPSG:8112"
CORNER = (740_000, 160_000)
FORTY = 1320


def forty(east=0, north=0):
    return box(east * FORTY, north * FORTY, (east + 1) * FORTY, (north + 1) * FORTY)


def parcel(number, owner, shape, **more):
    return shape, {"PARCELID": number, "OWNERNME1": owner, **more}


def named(**shapes):
    return [(shape, {"id": name.replace("_", " ")}) for name, shape in shapes.items()]


def placed(features, corner=CORNER):
    return [(affinity.translate(shape, *corner), values) for shape, values in features]


def layer(features, **keys):
    return {"geojson": as_geojson(placed(features), VERNON, VERNON), **keys}


HOME = parcel("0010", "ACME DAIRY", forty())
AROUND = [
    parcel("0020", "J. Olson", forty(north=1)),
    parcel("0030", "K. Berg", forty(east=1)),
    parcel("0040", "L. Moe", forty(north=-1)),
    parcel("0050", "M. Dahl", forty(east=-1)),
]
SOUTH_ROAD = (LineString([(-3000, 0), (4000, 0)]), {"ROAD_TYPE": "TOWN", "STREET": "Elm Rd"})
MIDDLE = box(600, 600, 700, 700)

BARN = {"id": "barn", "kind": "housing", "status": "new"}
PIT = {"id": "pit", "kind": "waste_storage", "status": "new", "construction": "concrete", "liquid_tight": True}


def parcels(*features, **keys):
    return layer(features or [HOME, *AROUND], **{"facility": ["0010"], **keys})


def application(structures, drawn, given=None, /, **layers):
    site = {"structures": layer(named(**drawn)), "parcels": parcels(), **layers}
    return merged(FARM, {"structures": structures, "site": site, **(given or {})})


def site_review(structures, drawn, given=None, /, **layers):
    return review_of(application(structures, drawn, given, **layers))


def barn_at(footprint=MIDDLE, facts=None, **layers):
    return site_review([BARN | (facts or {})], {"barn": footprint}, **layers)


def pit_at(footprint=MIDDLE, facts=None, **layers):
    return site_review([PIT | (facts or {})], {"pit": footprint}, **layers)


def feet(review, structure, target):
    return float(review.figures["distances_ft"][structure][target])


def notes(review):
    return " ".join(note.message for note in review.notes)


def refusal(review, *arguments, **keys):
    with pytest.raises(InputError) as caught:
        review(*arguments, **keys)
    return str(caught.value)


def outcomes(review):
    return [(f.cite, f.subject, f.outcome, f.provisional, f.needs) for f in review.findings]


def dxf(path, *entities, blocks=(), tables=()):
    def section(name, members):
        return [(0, "SECTION"), (2, name), *(pair for member in members for pair in member), (0, "ENDSEC")]

    head = [*section("HEADER", []), *(section("TABLES", tables) if tables else ())]
    codes = [*head, *section("BLOCKS", blocks), *section("ENTITIES", entities), (0, "EOF")]
    path.write_text("".join(f"{code:>3}\n{value}\n" for code, value in codes), newline="\r\n")
    return path


def at(x, y, code=10):
    """A place on the farm, as DXF writes it."""
    return [(code, CORNER[0] + x), (code + 10, CORNER[1] + y)]


def polyline(cad_layer, shape):
    is_closed = shape.geom_type == "Polygon"
    corners = shape.exterior.coords[:-1] if is_closed else shape.coords
    pairs = (pair for corner in corners for pair in at(*corner))
    return [(0, "LWPOLYLINE"), (8, cad_layer), (90, len(corners)), (70, int(is_closed)), *pairs]


def text(cad_layer, words, x, y):
    return [(0, "TEXT"), (8, cad_layer), *at(x, y), (40, 5), (1, words)]


def dimension(cad_layer, x, y):
    return [
        (0, "DIMENSION"),
        (8, cad_layer),
        *at(x, y + 30),
        *at(x + 20, y + 30, 11),
        *at(x, y, 13),
        *at(x + 40, y, 14),
    ]


def in_degrees(x, y):
    """The longitude and latitude of a place on the farm."""
    return reproject(Point(CORNER[0] + x, CORNER[1] + y), VERNON, LONGITUDE_LATITUDE).coords[0]


def account_of(review, key):
    (account,) = [account for account in review.accounts if account.key == f"site.{key}"]
    return account
