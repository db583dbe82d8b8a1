"""ATCP 51.12(2): new storage keeps 350 ft from a line between two owners, unless both parcels are listed."""

import pytest
from shapely import box

from tests.maps.support import CORNER, MIDDLE, feet, parcel, parcels, pit_at

OURS = parcel("0010", "ACME DAIRY", box(0, 0, 900, 1320))
EAST = box(900, 0, 2000, 1320)
LANDLORDS = parcel("0030", "Jo Kay", EAST, PSTLADRESS="E9 Elm Rd")


def rented(shape):
    return parcel("0070", "Jo Kay", shape, PSTLADRESS="E9 Elm Rd")


def outcome(review):
    return {f.outcome for f in review.findings if f.cite == "ATCP 51.12(2)" and f.outcome == "fails"}


@pytest.mark.parametrize("shape", [box(4000, 0, 5000, 900), box(2000, 0, 3000, 900), box(0, 1320, 2000, 2000)])
def test_a_rented_parcel_leaves_the_line_with_the_landlords_other_land(shape):
    review = pit_at(parcels=parcels(OURS, LANDLORDS, rented(shape), facility=["0010", "0070"]))
    assert (feet(review, "pit", "property_line"), outcome(review)) == (200, {"fails"})


def test_no_line_runs_between_listed_parcels():
    assert feet(pit_at(parcels=parcels(OURS, LANDLORDS, facility=["0010", "0030"])), "pit", "property_line") == 600


def test_no_line_runs_between_a_rented_parcel_and_its_owners_other_land():
    layer = parcels(OURS, LANDLORDS, rented(box(2000, 0, 3000, 1320)), facility=["0010", "0070"])
    assert feet(pit_at(box(2100, 600, 2200, 700), parcels=layer), "pit", "property_line") == 600


def test_listed_land_that_is_drawn_again_under_a_co_owner_gains_no_line():
    layer = parcels(OURS, parcel("0070", "ACME DAIRY", EAST), LANDLORDS, facility=["0010", "0070"])
    assert feet(pit_at(parcels=layer), "pit", "property_line") == 600


def pieces(owner, **keys):
    return pit_at(parcels=parcels(OURS, parcel("0010", owner, EAST), **keys))


@pytest.mark.parametrize(("owner", "is_asked"), [("", True), ("Withheld", True), ("ACME DAIRY", False)])
def test_a_piece_of_the_farms_parcel_with_no_owner(owner, is_asked):
    asked = {need.key for finding in pieces(owner).findings for need in finding.needs}
    assert ("site.parcels.overrides" in asked) is is_asked


@pytest.mark.parametrize(("way", "far"), [("same owner", 600), ("other owner", 200)])
def test_a_correction_says_whose_the_piece_is(way, far):
    place = [CORNER[0] + 1500, CORNER[1] + 600]
    layer = parcels(OURS, parcel("0010", "", EAST))
    layer["overrides"] = [{"feature": "0010", "treat_as": way, "reason": "The deed.", "at": place}]
    review = pit_at(parcels=layer)
    assert feet(review, "pit", "property_line") == far
    assert "site.parcels.overrides" not in {need.key for finding in review.findings for need in finding.needs}


def beside_its_own(owner, home, pit=MIDDLE, **keys):
    """The pit's parcel has `owner`. The company has the listed `home`, and the unlisted land 200 ft to the east."""
    company = [parcel(n, "ACME DAIRY LLC", it, PSTLADRESS="E1 Oak Rd") for n, it in (("0020", home), ("0030", EAST))]
    ours = parcel("0010", owner, box(0, 0, 900, 1320))
    return pit_at(pit, parcels=parcels(ours, *company, facility=["0010", "0020"], **keys))


def is_asked_whose(review):
    return "site.parcels.overrides" in {need.key for finding in review.findings for need in finding.needs}


NORTH, WEST = box(0, 1320, 2000, 2600), box(-900, 0, 0, 1320)


@pytest.mark.parametrize("home", [NORTH, WEST])
@pytest.mark.parametrize(("owner", "is_unclear"), [("", True), ("ACME DAIRY", True), ("Jo Kay", False)])
def test_a_blank_or_a_like_name_is_asked_about_and_does_not_fail(owner, is_unclear, home):
    review = beside_its_own(owner, home)
    assert (is_asked_whose(review), outcome(review)) == (is_unclear, set() if is_unclear else {"fails"})


@pytest.mark.parametrize("home", [NORTH, WEST])
@pytest.mark.parametrize(("way", "expected"), [("same owner", set()), ("other owner", {"fails"})])
def test_a_correction_settles_a_blank_name(way, expected, home):
    review = beside_its_own("", home, overrides=[{"feature": "0030", "treat_as": way, "reason": "The deed."}])
    assert (is_asked_whose(review), outcome(review)) == (False, expected)


@pytest.mark.parametrize(("east", "is_asked"), [(549, False), (551, True)])
def test_an_unclear_line_is_asked_about_only_within_the_setback(east, is_asked):
    assert is_asked_whose(beside_its_own("", NORTH, box(450, 600, east, 700))) is is_asked


def test_a_blank_name_elsewhere_does_not_divide_one_owners_parcels():
    assert not is_asked_whose(beside_its_own("", NORTH, box(1400, 1400, 1500, 1500)))
