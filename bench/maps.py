"""A mapped review against a county of 100,000 parcels, and against only the 200 nearest to the farm."""

import json
import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from bench._measure import BARNSITE, EXAMPLES, side_by_side, target

SIZES = (200, 100_000)
SYSTEM, CENTRE, SIDE_FT = "EPSG:8112", (740_000, 160_000), 660


def write_farm(folder: Path, parcels: int) -> Path:
    """An application, with its ten-acre parcels of 17 vertices each, four to an owner, in the statewide system."""
    import shapely

    from tools.layer_files import write_layer

    def square(east: float, north: float, side: float) -> shapely.Polygon:
        x, y = CENTRE[0] + east * SIDE_FT, CENTRE[1] + north * SIDE_FT
        return shapely.box(x, y, x + side * SIDE_FT, y + side * SIDE_FT).segmentize(SIDE_FT / 4)

    def columns(east: int, north: int) -> dict[str, str]:
        number, owner = f"{east + 500:06d}{north + 500:06d}", f"OWNER {east // 2} AT {north // 2}".replace("-", "M")
        return {"PARCELID": number, "STATEID": f"123{number}", "OWNERNME1": owner, "PSTLADRESS": f"{owner} RD"}

    grid = sorted(((x, y) for x in range(-180, 180) for y in range(-180, 180)), key=lambda at: abs(complex(*at)))
    county = [(square(*at, 1), columns(*at)) for at in sorted(grid[:parcels])]
    write_layer(folder / "parcels.gpkg", county, SYSTEM, "EPSG:3071")
    write_layer(
        folder / "plan.zip", [(square(0.3, 0.3, 0.3), {"id": "barn"}), (square(1, 1, 0.4), {"id": "pit"})], SYSTEM
    )
    application = {
        "format": "barnsite-application/1",
        "county": "Vernon",
        "ordinance": str(EXAMPLES / "dairy" / "town.yaml"),
        "herd": {"dairy_cow": 500},
        "site": {"structures": "plan.zip", "parcels": {"file": "parcels.gpkg", "facility": "000500000500"}},
        "structures": [
            {"id": "barn", "kind": "housing", "status": "new"},
            {"id": "pit", "kind": "waste_storage", "status": "new"},
        ],
    }
    (folder / "farm.yaml").write_text(json.dumps(application), "utf-8")
    return folder / "farm.yaml"


def run(peers: Path) -> bool:
    with TemporaryDirectory() as scratch:
        # Written by another process, since a child's peak memory starts from its parent's.
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as writer:
            farms = list(writer.map(write_farm, [Path(scratch, str(size)) for size in SIZES], SIZES))
        commands = {f"{size:,} parcels": [*BARNSITE, "check", farm] for size, farm in zip(SIZES, farms, strict=True)}
        commands["the dairy example"] = [*BARNSITE, "check", EXAMPLES / "dairy" / "farm.yaml"]
        small, large, _ = side_by_side(commands, rounds=7).values()
    ratio = target("times as long with 100,000 parcels", large.seconds / small.seconds, at_most=1.5)
    return target("MB with 100,000 parcels", large.megabytes, at_most=300) and ratio
