"""Screening an invented county, against a geopandas script that does the same."""

import csv
import json
import subprocess
import time
from datetime import date
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from barnsite.files.documents.loading import load
from barnsite.files.layers.site import read_county
from barnsite.planner.scenarios import scenario, structure_named
from barnsite.planner.screening import screen
from bench._county import write_county
from bench._measure import BARNSITE, once, side_by_side, target

PEER = Path(__file__).with_name("_geopandas_screen.py")
ROUNDS = 11
_SIZEABLE_ACRES = 5
"""Below this, the hundredth of an acre that barnsite prints is too coarse to compare."""


def acres_in(path: Path) -> dict[str, float]:
    with path.open(encoding="utf-8-sig") as file:
        return {row["parcel_ids"]: float(row["buildable_acres"]) for row in csv.DictReader(file)}


def command(farm: Path) -> list[object]:
    return [*BARNSITE, "screen", farm, "--out", farm.with_name("ours.csv")]


def against_geopandas(farm: Path, peers: Path) -> tuple[list[bool], float]:
    loaded = load(farm)
    site = read_county(loaded.document, loaded.folder)
    setbacks = scenario(loaded.document, structure_named(loaded.document, "pit"), date.today()).setbacks
    by_target = {setback.target: float(setback.feet) for setback in setbacks}
    feet = {
        "lines": by_target["property_line"],
        "roads": by_target["road"] + site.layers["road"].margins[0],
        "streams": by_target["navigable_stream"],
        "wells": by_target["private_well"],
    }
    peer = [peers, PEER, farm.parent, farm.with_name("theirs.csv"), json.dumps(feet)]
    times = []
    for _ in range(ROUNDS):
        start = time.perf_counter()
        screen(site, [setbacks], float(loaded.document.site.parcels.sliver_ft))
        times.append((time.perf_counter() - start, float(subprocess.check_output(peer))))
    our_work, their_work = map(median, zip(*times, strict=True))
    print(f"  computation: barnsite {our_work:.3f} s, geopandas {their_work:.3f} s")
    our_cost, their_cost = side_by_side({"barnsite": command(farm), "geopandas": peer}, ROUNDS).values()
    ours, theirs = (acres_in(farm.with_name(name)) for name in ("ours.csv", "theirs.csv"))
    assert ours.keys() == theirs.keys(), "both find the same holdings"
    worst = max(abs(ours[ids] / acres - 1) for ids, acres in theirs.items() if acres >= _SIZEABLE_ACRES)
    return [
        target("computation, times faster", their_work / our_work, at_least=3),
        target("whole process, times faster", their_cost.seconds / our_cost.seconds, at_least=2),
        target("all acres, % apart", 100 * abs(sum(ours.values()) / sum(theirs.values()) - 1), at_most=0.5),
        target(f"worst holding of {_SIZEABLE_ACRES} acres or more, % apart", 100 * worst, at_most=0.5),
    ], our_cost.seconds


def run(peers: Path) -> bool:
    with TemporaryDirectory() as scratch:
        results, seconds = against_geopandas(write_county(Path(scratch, "small"), 10_000), peers)
        large = once(command(write_county(Path(scratch, "large"), 100_000)))
    results += [
        target("100,000 parcels, times as long as 10,000", large.seconds / seconds, at_most=12),
        target("100,000 parcels, peak memory, MB", large.megabytes, at_most=1000),
    ]
    return all(results)
