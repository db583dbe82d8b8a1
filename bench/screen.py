"""Screening an invented county, against a geopandas script that does the same."""

import csv
import json
import time
from datetime import date
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from barnsite.files.documents.loading import load
from barnsite.files.layers.site import read_county
from barnsite.planner.scenarios import scenario, structure_named
from barnsite.planner.screening import Screener
from bench._county import write_county
from bench._measure import BARNSITE, once, side_by_side, target

PEER = Path(__file__).with_name("_geopandas_screen.py")
ROUNDS, PARCELS = 5, 50_000
_SIZEABLE_ACRES = 5
"""Below this, the hundredth of an acre that barnsite prints is too coarse to compare."""


def acres_in(path: Path) -> dict[str, float]:
    with path.open(encoding="utf-8-sig") as file:
        return {row["parcel_ids"]: float(row["buildable_acres"]) for row in csv.DictReader(file)}


def command(farm: Path) -> list[object]:
    return [*BARNSITE, "screen", farm, "--structure", "pit", "--out", farm.with_name("ours.csv")]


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
    our_cost, their_cost = side_by_side({"barnsite": command(farm), "geopandas": peer}, ROUNDS).values()
    screener, again = Screener(site, float(loaded.document.site.parcels.sliver_ft)), []
    for_a_barn = scenario(loaded.document, structure_named(loaded.document, "barn"), date.today()).setbacks
    for _ in range(ROUNDS):
        screener.screen([for_a_barn])
        start = time.perf_counter()
        screener.screen([setbacks])
        again.append(time.perf_counter() - start)
    print(f"  the same county again, for the pit after a barn: {median(again):.3f} s")
    ours, theirs = (acres_in(farm.with_name(name)) for name in ("ours.csv", "theirs.csv"))
    assert ours.keys() == theirs.keys(), "both find the same holdings"
    worst = max(abs(ours[ids] / acres - 1) for ids, acres in theirs.items() if acres >= _SIZEABLE_ACRES)
    return [
        target("whole process, times faster", their_cost.seconds / our_cost.seconds, at_least=6),
        target("the same county again, times faster", their_cost.seconds / median(again), at_least=10),
        target("all acres, % apart", 100 * abs(sum(ours.values()) / sum(theirs.values()) - 1), at_most=0.5),
        target(f"worst holding of {_SIZEABLE_ACRES} acres or more, % apart", 100 * worst, at_most=0.5),
    ], our_cost.seconds


def with_more_streams(scratch: Path) -> bool:
    farms = {f"{count:,} streams": write_county(scratch / str(count), PARCELS, count) for count in (200, 2_000)}
    few, many = side_by_side({name: command(farm) for name, farm in farms.items()}, ROUNDS).values()
    return target("ten times the streams, times as long", many.seconds / few.seconds, at_most=2)


def run(peers: Path) -> bool:
    with TemporaryDirectory() as name:
        scratch = Path(name)
        results, seconds = against_geopandas(write_county(scratch / "usual", PARCELS), peers)
        results.append(with_more_streams(scratch))
        large = once(command(write_county(scratch / "large", 2 * PARCELS)))
    results += [
        target("twice the parcels, times as long", large.seconds / seconds, at_most=2.4),
        target("twice the parcels, peak memory, MB", large.megabytes, at_most=1000),
    ]
    return all(results)
