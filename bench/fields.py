"""A review with 500 fields and their layers, and the same review without them."""

import json
import multiprocessing
import os
import random
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from bench._measure import BARNSITE, once, target
from bench.maps import CENTRE, SYSTEM, write_farm

FIELDS, PARCELS, ROUNDS = 500, 100_000, 9
FORTY_FT, FORTIES_EACH_WAY = 1320, 24
"""The fields lie within six miles of the farm, and take about a fifth of that land."""


def write_farms(folder: Path) -> tuple[Path, Path]:
    """Both have the county's parcels, wells, streams and lakes. One has fields, wetlands and steep slopes too."""
    import shapely

    from tools.layer_files import write_layer

    dice, reach = random.Random(590), FORTY_FT * FORTIES_EACH_WAY

    def anywhere() -> shapely.Point:
        return shapely.Point(*(middle + dice.uniform(-reach, reach) for middle in CENTRE))

    def patches(count: int, most_ft: float) -> list[shapely.Geometry]:
        return [anywhere().buffer(dice.uniform(most_ft / 4, most_ft), quad_segs=10) for _ in range(count)]

    def stream() -> shapely.LineString:
        start = anywhere()
        return shapely.LineString([(start.x + step * 100, start.y + dice.uniform(-60, 60)) for step in range(50)])

    def field(east: int, north: int) -> shapely.Geometry:
        x, y = CENTRE[0] + east * FORTY_FT + 10, CENTRE[1] + north * FORTY_FT + 10
        return shapely.box(x, y, x + dice.uniform(900, 1700), y + dice.uniform(900, 1300)).segmentize(150)

    def saved(name: str, shapes: list[shapely.Geometry]) -> dict[str, object]:
        features = [(shape, {"name": f"{name} {n}"}) for n, shape in enumerate(shapes, 1)]
        return {"file": write_layer(folder / f"{name}.gpkg", features, SYSTEM, "EPSG:3071").name}

    without = write_farm(folder, PARCELS)
    application, whole = json.loads(without.read_text("utf-8")), {"complete": True}
    application["site"] |= {
        "private_wells": saved("wells", [anywhere() for _ in range(1500)]) | whole,
        "community_wells": "none",
        "navigable_streams": saved("streams", [stream() for _ in range(150)]) | whole,
        "navigable_lakes": saved("lakes", patches(20, 800)) | whole,
    }
    without.write_text(json.dumps(application), "utf-8")
    forties = range(-FORTIES_EACH_WAY, FORTIES_EACH_WAY)
    places = dice.sample([(east, north) for east in forties for north in forties], FIELDS)
    application["site"] |= {
        "fields": saved("fields", [field(*place) for place in places]),
        "wetlands": saved("wetlands", patches(600, 300)) | whole,
        "conduits": "none",
        "restrictions": [saved("slopes", patches(1000, 400)) | {"winter_only": True}],
    }
    (folder / "fields.yaml").write_text(json.dumps(application), "utf-8")
    return without, folder / "fields.yaml"


def _cost(farm: Path) -> tuple[float, float]:
    """Processor seconds, which other work on the machine does not lengthen, and megabytes. Windows tells neither."""
    before = os.times()
    cost = once([*BARNSITE, "check", farm])
    after = os.times()
    seconds = after.children_user + after.children_system - before.children_user - before.children_system
    return seconds or cost.seconds, cost.megabytes or 0


def run(peers: Path) -> bool:
    with TemporaryDirectory() as scratch:
        # Written by another process, since a child's peak memory starts from its parent's.
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as writer:
            farms = writer.submit(write_farms, Path(scratch)).result()
        rounds = [[_cost(farm) for farm in farms] for _ in range(ROUNDS + 1)][1:]
    without, with_fields = (median(costs[n][0] for costs in rounds) for n in (0, 1))
    print(f"  without fields: {without:.3f} s\n  with {FIELDS} fields: {with_fields:.3f} s")
    ratio = target(f"times as long with {FIELDS} fields", with_fields / without, at_most=2)
    return target(f"MB with {FIELDS} fields", max(costs[1][1] for costs in rounds) or None, at_most=300) and ratio
