"""A plan as the JSON that `barnsite plan --format json` prints."""

from dataclasses import asdict
from typing import TYPE_CHECKING

from barnsite import __version__
from barnsite.planner.fixes.proof import Fix
from barnsite.planner.herd import HerdLimits
from barnsite.planner.plan import Plan
from barnsite.reports.json_values import jsonable
from barnsite.reports.review.as_json import finding_as_json

if TYPE_CHECKING:
    from barnsite.planner.places import Place


FORMAT = "barnsite-plan/1"


def plan_as_json(plan: Plan, file: str) -> dict[str, object]:
    review, places = plan.proposal.review, {place.structure.id: place for place in plan.places}
    standing = [structure.id for structure in plan.proposal.farm.structures if structure.status != "closing"]
    return {
        "format": FORMAT,
        "file": file,
        "version": __version__,
        "as_of": review.as_of.isoformat(),
        "verdict": review.verdict.value,
        "assumptions": [asdict(assumption) for assumption in review.assumptions],
        "buildable_acres": {id_: jsonable(places[id_].area.acres) if id_ in places else None for id_ in standing},
        "buildable": {id_: _place_as_json(place) for id_, place in places.items()},
        "fixes": [fix_as_json(fix) for fix in plan.remedies.fixes],
        "unfixed": [
            {"finding": finding_as_json(each.finding), "why": each.why, "needs": [need.key for need in each.needs]}
            for each in plan.remedies.unfixed
        ],
        "herd": plan.herd and _herd_as_json(plan.herd),
    }


def _place_as_json(place: "Place") -> object:
    excluded = [
        {
            "target": zone.setback.target,
            "cite": zone.setback.cite,
            "setback_ft": zone.setback.feet,
            "acres": zone.acres,
            "provisional": zone.setback.provisional,
        }
        for zone in place.area.zones
    ]
    return {
        "fits": place.fits,
        "fits_as_drawn": place.fits_as_drawn if place.drawn else None,
        "provisional": place.area.provisional,
        "excluded": jsonable(excluded),
        "layers_not_supplied": list(place.area.unchecked),
        "caveats": list(place.area.caveats),
    }


def fix_as_json(fix: Fix) -> dict[str, object]:
    return {
        "kind": fix.kind,
        "subject": fix.subject,
        "message": fix.words,
        "provisional": fix.provisional,
        "figures": jsonable(fix.figures),
        "price_usd": jsonable(fix.price),
        "mends": [{"cite": f.cite, "subject": f.subject, "authority": f.authority} for f in fix.mends],
        "caveats": list(fix.caveats),
        "recalled": [basis.id for basis in fix.recalled],
    }


def _herd_as_json(herd: HerdLimits) -> dict[str, object]:
    return {
        "animal": herd.animal,
        "head": herd.head,
        "largest": herd.largest,
        "phosphorus_balanced": herd.balanced,
        "beyond": herd.beyond or None,
        "provisional": herd.provisional,
        "thresholds": [
            {"head": each.head, "message": each.words, "cite": each.cite, "provisional": each.provisional}
            for each in herd.thresholds
        ],
        "caveats": list(herd.caveats),
    }
