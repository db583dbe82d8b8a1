"""An invented county of forty-acre parcels, with roads, streams and wells, and an application that names its layers."""

import math
from pathlib import Path

import numpy as np
import shapely

from tools.layer_files import write_layer

SYSTEM = "EPSG:8112"
FORTY_FT = 1320
_MIDDLE = np.array([740_000, 160_000])
APPLICATION = """\
format: barnsite-application/1
county: Vernon
filed_on: 2026-03-02
ordinance: none
facility: {kind: new, wpdes: none}
herd: {dairy_cow: 500}
site:
  parcels: {file: parcels.gpkg}
  roads: {file: roads.gpkg, right_of_way_ft: 66}
  private_wells: {file: wells.gpkg, complete: true}
  community_wells: none
  navigable_lakes: none
  navigable_streams: {file: streams.gpkg, complete: true}
structures:
  - {id: pit, kind: waste_storage, status: new, construction: earthen_lined, runoff_diverted: false}
  - {id: barn, kind: housing, status: new}
"""


def write_county(folder: Path, parcels: int, fine_streams: int = 0) -> Path:
    """With a well for every two parcels. The pit's runoff is not diverted, so that the streams count too.

    `fine_streams` puts so many finely drawn streams in the place of the usual ones.
    """
    random, side = np.random.default_rng(51), math.ceil(math.sqrt(parcels))
    corners = np.stack(np.meshgrid(range(side + 1), range(side + 1), indexing="ij"), axis=-1) * float(FORTY_FT)
    corners += _MIDDLE - side * FORTY_FT / 2 + random.uniform(-12, 12, corners.shape)
    low, high = corners[0, 0], corners[-1, -1]
    wells = shapely.points(random.uniform(low, high, (parcels // 2, 2)))
    square_miles = np.prod(high - low) / 5280**2
    reaches = (fine_streams, 300, 20) if fine_streams else (round(square_miles / 4), 52, 200)
    layers = {
        "parcels": _parcels(corners, random)[:parcels],
        "roads": [(road, {"NAME": f"Road {n}"}) for n, road in enumerate(_roads(corners))],
        "streams": [(stream, {"NAME": f"Creek {n}"}) for n, stream in enumerate(_streams(low, high, random, *reaches))],
        "wells": [(well, {"NAME": f"Well {n}"}) for n, well in enumerate(wells)],
    }
    for name, features in layers.items():
        write_layer(folder / f"{name}.gpkg", features, SYSTEM)
    (folder / "farm.yaml").write_text(APPLICATION)
    return folder / "farm.yaml"


def _parcels(corners: np.ndarray, random: np.random.Generator) -> list:
    """Two in three go to the owner of the parcel to the west or the south, so that a holding is about 120 acres."""
    side, owners, features = len(corners) - 1, {}, []
    for x, y in np.ndindex(side, side):
        beside = [(x - 1, y), (x, y - 1), None][random.integers(3)]
        owners[x, y] = owners.get(beside, len(features))
        ring = [corners[x, y], corners[x + 1, y], corners[x + 1, y + 1], corners[x, y + 1]]
        features.append(
            (shapely.Polygon(ring), {"PARCELID": f"{len(features):012}", "OWNERNME1": f"OWNER {owners[x, y]}"})
        )
    return features


def _roads(corners: np.ndarray) -> list:
    """On every section line, cut at each crossing."""
    lines = (line for grid in (corners, corners.transpose(1, 0, 2)) for line in grid[::4])
    return [shapely.LineString(line[start : start + 5]) for line in lines for start in range(0, len(line) - 1, 4)]


def _streams(low: np.ndarray, high: np.ndarray, random: np.random.Generator, count: int, steps: int, feet: int) -> list:
    """Winding reaches, each of so many steps of so many feet."""
    headings = random.uniform(0, 2 * math.pi, (count, 1)) + random.normal(0, 0.3, (count, steps)).cumsum(axis=1)
    moves = feet * np.stack([np.cos(headings), np.sin(headings)], axis=-1)
    return list(shapely.linestrings(random.uniform(low, high, (count, 1, 2)) + moves.cumsum(axis=1)))
