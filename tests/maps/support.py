"""Invented sites, drawn in feet from a farm's southwest corner. The farm is one forty, 1,320 ft square."""

import pytest
from shapely import LineString, affinity, box

from barnsite.core.errors import InputError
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
