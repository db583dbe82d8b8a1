"""ATCP 51.12(2)(b) and (c) lift the state's 350 ft, and not a local setback, which sub. (1)(a) allows up to 100 ft."""

import pytest

from tests.support import farm, outcome, structure


def pit(status, feet, **facts):
    known = {"open": True, "volume_cuft": 1000, "distances_ft": {"property_line": feet, "road": 900}}
    return structure("waste_storage", status, id=status, **known, **facts)


def under(local_ft, *structures, effective_on="2009-01-01"):
    ordinance = {"setbacks": {"waste_storage_ft": local_ft, "effective_on": effective_on}}
    return outcome(farm(ordinance=ordinance, structures=list(structures)), "ATCP 51.12(1)", structures[-1]["id"])


@pytest.mark.parametrize(
    ("local_ft", "feet", "expected"),
    [
        (350, 99, "needs_decision"),
        (350, 100, "not_applicable"),
        (350, 101, "not_applicable"),
        (80, 79, "needs_decision"),
        (80, 80, "not_applicable"),
        ("none", 99, "fails"),
    ],
)
def test_a_new_pit_beside_an_old_one(local_ft, feet, expected):
    new = pit("new", feet, beside={"id": "existing", "distance_ft": 30, "same_parcel": True})
    assert under(local_ft, pit("existing", 60, built_on="2001"), new) == expected


@pytest.mark.parametrize(
    ("effective_on", "expected"),
    [("1995-01-01", "needs_decision"), ("2009-01-01", "not_applicable"), (None, "needs_facts")],
)
def test_an_old_pit_may_stay_if_it_was_there_before_the_local_setback(effective_on, expected):
    assert under(350, pit("existing", 60, built_on="2001"), effective_on=effective_on) == expected
