"""Farms whose waste can be worked out in one's head."""

from tests.support import FARM, merged, structure

CHECKLIST = {"all_answered": True, "planner_qualified": True, "planner_is_operator": False, "signed_by_both": True}


def tank(id="pit", volume=100_000, **facts):
    return structure("waste_storage", id=id, **{"open": False, "volume_cuft": volume and f"{volume} cu ft", **facts})


def pond(id="pit", **facts):
    """10,000 sq ft at the top, with 90,000 cu ft usable."""
    shape = {"length_ft": 100, "width_ft": 100, "depth_ft": 10, "side_slope": 0}
    facts = {"open": True, "shape": shape, "storm": {"outside_runoff_cuft": 0}, **facts}
    return structure("waste_storage", id=id, **facts)


def group(id="cows", **facts):
    """The whole herd, at 2 cu ft a day each."""
    daily = {"manure_cuft_per_day": 2, "wastewater_cuft_per_day": 0, "bedding_cuft_per_day": 0}
    return {"id": id, "animal": "dairy_cow", "to": "pit", **daily, **facts}


def dairy(*structures, cows=500, **nutrients):
    """With one group and 100 days, 100,000 cu ft must be stored."""
    nutrients = {"storage_days": 100, "groups": [group()], "checklist": CHECKLIST, **nutrients}
    return merged(
        FARM, {"herd": {"dairy_cow": cows}, "structures": list(structures or [tank()]), "nutrients": nutrients}
    )


def doubts(review):
    return {finding.doubt.id: finding for finding in review.findings if finding.doubt}


def notes(review, cite=None):
    return " ".join(note.message for note in review.notes if cite in (None, note.cite))


def working(review, id, subject=None):
    return next(each for each in review.workings if each.id == id and subject in (None, each.subject))
