"""What an application may and may not say, at the edges."""

from datetime import date, timedelta

import pytest

from barnsite.core import limits
from tests.case.cases import application, refusal
from tests.support import farm, structure, worst


def sheds(count):
    return {"structures": [structure("housing", id=f"shed {number}") for number in range(count)]}


def single_days(count):
    days = (date(2000, 1, 1) + timedelta(offset) for offset in range(count))
    return {"herd": None, "census": [{"from": day, "to": day} for day in days]}


@pytest.mark.parametrize(
    ("key", "given", "most"), [("structures", sheds, limits.STRUCTURES), ("census", single_days, limits.CENSUS_PERIODS)]
)
def test_a_list_may_reach_its_limit_and_not_pass_it(key, given, most):
    assert len(getattr(application(**given(most)), key)) == most
    assert "more than the limit" in refusal(**given(most + 1))


def test_a_single_ordinance_needs_no_name():
    assert farm(ordinance={"name": None}).figures["approval_required"] is True
    assert "each needs a name" in refusal(ordinance=[{"name": "Town"}, {"kind": "zoning"}])


def test_storage_beside_a_misspelt_one_is_offered_the_others():
    pits = [structure("waste_storage", id="old pit"), structure("waste_storage", id="new", beside={"id": "old pti"})]
    assert "Did you mean old pit?" in refusal(structures=pits)


@pytest.mark.parametrize(
    "odor",
    [lambda typed: {"multipliers": [typed]}, lambda typed: {"other_practices": [{"id": "ozone", "multiplier": typed}]}],
    ids=["from the chart", "from DATCP"],
)
def test_a_multiplier_is_above_0_and_at_most_1(odor):
    for typed in (0.01, 1):
        assert application(structures=[structure("housing", odor=odor(typed))]).structures
    for typed in (0, 1.01):
        assert "above 0 and at most 1" in refusal(structures=[structure("housing", odor=odor(typed))])


@pytest.mark.parametrize(("id_", "name"), [("pit", "the pit"), ("ab", "ab"), ("Barn", "Barn"), ("barn 2", "barn 2")])
def test_only_a_common_noun_takes_an_article(id_, name):
    finding = worst(farm(structures=[structure("housing", id=id_, distances_ft={"road": "none"})]), "ATCP 51.12(5)")
    assert f"how far {name} is" in finding.message


WELL = {"type": "Point", "coordinates": [-90.85, 43.65]}
OWN_CRS = {"crs": {"type": "name", "properties": {"name": "EPSG:3071"}}}


@pytest.mark.parametrize(
    ("layer", "geojson", "crs"),
    [
        ({"file": WELL, "crs": 4326}, WELL, "EPSG:4326"),
        (WELL | {"crs": 4326}, WELL, "EPSG:4326"),
        (WELL | OWN_CRS, WELL | OWN_CRS, None),
    ],
)
def test_geojson_may_stand_for_a_file_or_among_a_layers_keys(layer, geojson, crs):
    wells = application(site={"structures": "plan.dxf", "private_wells": layer}).site.private_wells
    assert (wells.file, wells.geojson, wells.crs) == (None, geojson, crs)


def test_a_census_may_have_as_many_groups_as_the_limit_and_no_more():
    def flocks(count):
        census = [{"from": "2025-01-01", "to": "2025-12-31", "group": f"flock {number}"} for number in range(count)]
        return {"herd": None, "census": census}

    assert len(application(**flocks(limits.CENSUS_GROUPS)).census) == limits.CENSUS_GROUPS
    assert "limit" in refusal(**flocks(limits.CENSUS_GROUPS + 1))
