"""Invents the map layers of examples/dairy and examples/hillside: `python -m tools.example_layers`.

Every parcel, owner, road, water, field and home is made up. Places are in feet from each farm's southwest corner.
"""

import random
import shutil
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np
import shapely
from shapely import LineString, Point, Polygon, affinity, box

from tools.layer_files import Features, write_layer

EXAMPLES = Path(__file__).parent.parent / "examples"
COUNTY, STATE, DEGREES = "EPSG:8112", "EPSG:3071", "EPSG:4326"
FORTY = 1320
QUARTER = 2 * FORTY
SMALLEST_FIELD_SQFT = 60 * 43_560
LINES = range(-4 * FORTY, 6 * FORTY + 1, FORTY)
AREA = box(LINES[0], LINES[0], LINES[-1], LINES[-1])
SKEW_DEGREES = 0.7
SURNAMES = "AASEN BRANDVOLD CZERNY DAHLBY EKERN FJELSTAD GRONLIE HOVDE ISAKSEN JOSTAD KVAMME LUNDBY MOLSTAD NERBY"
GIVEN_NAMES = "ALMA BERT CORA DALE ELLA FINN GRETA HANS IDA JON KARI LARS MAE NILS OLGA PER RUTH SVEN"

Places = Sequence[tuple[float, float]]


@dataclass(frozen=True)
class Countryside:
    town: str
    corner: tuple[int, int]
    """Where the farm's southwest corner lies in the county's system."""
    farm: Mapping[str, Polygon]
    """The land under each spelling of the farm's owner."""
    farmhouse: tuple[float, float]
    roads: Mapping[tuple[str, str], LineString]
    """By name and type."""
    homes: Places
    streams: Mapping[str, LineString]
    lakes: Mapping[str, Polygon]
    wells: Mapping[str, tuple[float, float]]
    structures: Mapping[str, Polygon]

    def placed(self, features: Features) -> Features:
        def place(shape: shapely.Geometry) -> shapely.Geometry:
            return affinity.translate(affinity.rotate(shape, SKEW_DEGREES, origin=(0, 0)), *self.corner)

        return [(place(shape), values) for shape, values in features]

    def address(self, place: Point) -> str:
        public = {name: line for (name, kind), line in self.roads.items() if kind != "PRIVATE"}
        road = min(public, key=lambda name: public[name].distance(place))
        return f"E{4000 + round(public[road].project(place) / 13)} {road}"


def curve(*places: tuple[float, float]) -> LineString:
    """A line that rounds its corners."""
    points = np.array(places, dtype=float)
    for _ in range(4):
        cut = [mix for a, b in pairwise(points) for mix in (0.75 * a + 0.25 * b, 0.25 * a + 0.75 * b)]
        points = np.array([points[0], *cut, points[-1]])
    return LineString(points).simplify(0.5)


def meander(seed: int, *places: tuple[float, float]) -> LineString:
    dice, rough = random.Random(seed), LineString(places).segmentize(220)
    return curve(*((x + dice.uniform(-60, 60), y + dice.uniform(-60, 60)) for x, y in rough.coords))


def rectangle(west: float, south: float, width: float, height: float) -> Polygon:
    return box(west, south, west + width, south + height)


def people(dice: random.Random) -> Iterator[str]:
    while True:
        surnames = SURNAMES.split()
        dice.shuffle(surnames)
        yield from (f"{dice.choice(GIVEN_NAMES.split())} {surname}" for surname in surnames)


def parcels(land: Countryside) -> Features:
    """Forties, cut by the public roads and by a lot around each home, in the statewide schema."""
    dice = random.Random(land.corner[0])
    names = people(dice)
    forties = [
        LineString(ends)
        for at in LINES
        for ends in ([(at, LINES[0]), (at, LINES[-1])], [(LINES[0], at), (LINES[-1], at)])
    ]
    roads = [line for (_, kind), line in land.roads.items() if kind != "PRIVATE"]
    fields = shapely.get_parts(shapely.polygonize([shapely.union_all([*forties, *roads])]))
    homes = [(Point(place), next(names)) for place in land.homes]
    farmers = homes[::2]
    found = []
    for field in sorted(fields, key=lambda field: (-round(field.centroid.y), round(field.centroid.x))):
        for home, owner in homes:
            if field.contains(home):
                lot = field.intersection(home.buffer(190, cap_style="square"))
                found.append((lot, owner, home, "1"))
                field = field.difference(lot)
        inside = field.point_on_surface()
        ours = next((owner for owner, area in land.farm.items() if area.contains(inside)), None)
        home, owner = (Point(land.farmhouse), ours) if ours else min(farmers, key=lambda f: f[0].distance(inside))
        found.append((field, owner, home, "4,7" if field.contains(home) else "4"))
    return [_parcel(land, number, *parcel) for number, parcel in enumerate(found, 1) if parcel[0].area > 1]


def _parcel(land: Countryside, number: int, shape: Polygon, owner: str, home: Point, use: str) -> tuple:
    parcel_id = f"099{400 + number:05d}0000"
    return shape, {
        "STATEID": f"123{parcel_id}",
        "PARCELID": parcel_id,
        "OWNERNME1": owner,
        "OWNERNME2": None,
        "PSTLADRESS": f"{land.address(home)}, {land.town}, WI 54699",
        "SITEADRESS": land.address(home) if shape.contains(home) else None,
        "PLACENAME": f"TOWN OF {land.town}",
        "PROPCLASS": use,
        "GISACRES": round(shape.area / 43_560, 2),
        "CONAME": "VERNON",
    }


def cropland(land: Countryside) -> Features:
    """Each farmer's land in every quarter section, clear of roads, homes and the farmstead. Small pieces are left."""
    farmland: dict[tuple[str, int, int], list[Polygon]] = {}
    for shape, values in parcels(land):
        if values["PROPCLASS"] != "1":
            inside, owner = shape.point_on_surface(), values["OWNERNME1"]
            farmland.setdefault(
                ("" if owner in land.farm else owner, -(inside.y // QUARTER), inside.x // QUARTER), []
            ).append(shape)
    farmstead = shapely.union_all([*land.structures.values(), Point(land.farmhouse)]).envelope.buffer(200, 1)
    uncropped = shapely.union_all([farmstead, *(road.buffer(40, 1) for road in land.roads.values())])
    pieces = (
        piece
        for _, shapes in sorted(farmland.items(), key=lambda entry: entry[0][1:])
        for piece in shapely.get_parts(shapely.union_all(shapes).buffer(-15, join_style="mitre").difference(uncropped))
    )
    fields = [piece.simplify(5) for piece in pieces if piece.area > SMALLEST_FIELD_SQFT]
    return [(field, {"FIELD": f"F{number}"}) for number, field in enumerate(fields, 1)]


def write(land: Countryside, folder: Path, drawing: str) -> None:
    def save(name: str, features: Features, system: str, layer: str = "") -> None:
        write_layer(folder / name, land.placed(features), COUNTY, system, layer)

    shutil.rmtree(folder, ignore_errors=True)
    homes = [Point(place) for place in (land.farmhouse, *land.homes)]
    wells = {f"{land.address(home)} well": Point(home.x + 45, home.y - 30) for home in homes}
    wells |= {name: Point(place) for name, place in land.wells.items()}
    save("parcels.gpkg", parcels(land), STATE)
    save(
        "roads.zip", [(line, {"STREET": name, "ROAD_TYPE": kind}) for (name, kind), line in land.roads.items()], COUNTY
    )
    save("homes.geojson", [(home, {"ADDRESS": land.address(home), "SITE_TYPE": "HOUSE"}) for home in homes], DEGREES)
    save("wells.kml", [(place, {"Name": name}) for name, place in wells.items()], DEGREES)
    save("water.gpkg", [(line, {"RIVER_SYS_NAME": name}) for name, line in land.streams.items()], STATE, "streams")
    save("water.gpkg", [(lake, {"WATERBODY_NAME": name}) for name, lake in land.lakes.items()], STATE, "lakes")
    save(
        drawing,
        [(shape, {"id": id_}) for id_, shape in land.structures.items()],
        COUNTY if ".dxf" in drawing else DEGREES,
    )


DAIRY = Countryside(
    town="MAPLE RIDGE",
    corner=(742_000, 161_000),
    farm={
        "MAPLE RIDGE DAIRY LLC": box(0, 0, 2640, 1320),
        "MAPLE RIDGE DAIRY, L.L.C.": box(1320, 1320, 2640, 2640),
        "ERIK & ANNA TOLLEFSRUD": box(0, 1320, 1320, 2640),
    },
    farmhouse=(1480, 170),
    roads={
        ("MAPLE RIDGE RD", "TOWN"): LineString(
            [(-5280, 0), *curve((2640, 0), (3300, 0), (3900, 900), (4300, 2400), (5800, 3200), (7920, 3300)).coords]
        ),
        ("COUNTY RD QQ", "COUNTY"): curve((-2640, -5280), (-2640, 600), (-2500, 2200), (-1500, 3900), (-1700, 7920)),
        ("SUGARBUSH LN", "TOWN"): curve((2640, 0), (2640, -1200), (2100, -2400), (2900, -3900), (2700, -5280)),
        ("FARM DRIVE", "PRIVATE"): curve((1330, 0), (1330, 500), (1310, 1000)),
    },
    homes=[
        *[(-1230, -170), (2830, -170), (-2850, 1500), (-2430, -1100), (2180, -1750), (3920, 1640), (-3700, 190)],
        *[(-1480, 3450), (4700, 2420), (2560, -3500), (-2860, -3200), (6500, 3480), (-1850, 5600), (-1400, 6900)],
    ],
    streams={
        "Sugarbush Creek": meander(
            1, (-5280, 4700), (-1300, 2900), (900, 2300), (2500, 1900), (4700, 500), (7920, -900)
        ),
        "Field ditch": curve((1720, 620), (1900, 1000), (1850, 1500), (2050, 2000)),
    },
    lakes={"Mill Pond": affinity.scale(Point(5150, 330).buffer(200, quad_segs=6), 1.7, 1)},
    wells={"Parlor well": (1230, 400)},
    structures={
        "OLD BARN": rectangle(560, 165, 420, 150),
        "PARLOR": rectangle(1020, 195, 160, 90),
        "NEW BARN": rectangle(560, 455, 560, 150),
        "OLD PIT": rectangle(290, 680, 160, 240),
        "NEW PIT": rectangle(560, 925, 360, 240),
        "HEIFER LOT": rectangle(1400, 430, 220, 160),
        "FEED PAD": rectangle(240, 310, 220, 297),
    },
)

HILLSIDE = Countryside(
    town="SPRING COULEE",
    corner=(768_000, 143_000),
    farm={"HILLSIDE FARM LLC": box(0, 0, 2640, 1320)},
    farmhouse=(1640, 720),
    roads={
        ("HILLSIDE RD", "TOWN"): curve(
            (1300, -5280), (1400, -1600), (2100, -200), (1750, 900), (2300, 2100), (2000, 4300), (2700, 7920)
        ),
        ("COUNTY RD ZZ", "COUNTY"): LineString([(-5280, -2640), (7920, -2640)]),
        ("SPRING COULEE RD", "TOWN"): curve((-5280, 3500), (-2400, 2600), (200, 3100), (2190, 2900)),
    },
    homes=[
        (2290, 1750),
        (1530, -900),
        (-900, 2980),
        (700, -2470),
        (3500, -2830),
        (2330, 4700),
        (-3400, 2700),
        (-3000, -2830),
    ],
    streams={
        "Spring Coulee Creek": meander(2, (-5280, 2000), (-1500, 1100), (-400, -500), (300, -1900), (-200, -5280))
    },
    lakes={"Beaver Pond": affinity.scale(Point(-2900, 1450).buffer(150, quad_segs=6), 1.8, 1)},
    wells={},
    structures={
        "old barn": rectangle(1180, 640, 300, 110),
        "new barn": rectangle(1460, 330, 360, 120),
        "pit": rectangle(760, 880, 300, 200),
    },
)

if __name__ == "__main__":
    write(DAIRY, EXAMPLES / "dairy" / "layers", "site-plan.dxf")
    write_layer(EXAMPLES / "dairy" / "layers" / "fields.geojson", DAIRY.placed(cropland(DAIRY)), COUNTY, DEGREES, "")
    write(HILLSIDE, EXAMPLES / "hillside" / "layers", "structures.geojson")
