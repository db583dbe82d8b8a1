"""An entry of worksheet 2 that other facts belie is doubted, where the score turns on it.

At 800 ft, Chart 1 gives 615 at low density and 585 at high. With 80 for the plans, 195 of odor leaves exactly 500.
"""

import pytest

from tests.siting.test_odor import CITE, barn
from tests.support import farm, needs, outcome, steers, structure, worst

BASIN = {"length_ft": 400, "width_ft": 250, "depth_ft": 12, "side_slope": 2}
WASHING = {"id": "all", "animal": "beef_steer_or_cow", "to": "pit", "wastewater_cuft_per_day": 1}


def source(kind, id, area, odor, **facts):
    return barn(id=id, area=area, **odor) | {"kind": kind, **facts}


def pit(odor=None, area=100_000, **facts):
    return source("waste_storage", "pit", area, {"source": "storage_long_term"} | (odor or {}), **facts)


def review(*structures, odor=None, **given):
    scoring = {"direction": "N", "density": "low"} | (odor or {})
    return farm(structures=list(structures), odor=scoring, **{"herd": steers(1000), **given})


def doubts(*structures, **given):
    ids = (finding.doubt.id for finding in review(*structures, **given).findings if finding.doubt)
    return [each for each in ids if each.startswith(("odor", "wind", "density", "neighbors"))]


@pytest.mark.parametrize(
    ("nutrients", "is_doubted"),
    [
        ({}, False),
        ({"storage_days": 179}, True),
        ({"storage_days": 180}, False),
        ({"storage_days": 181}, False),
        ({"storage_days": 180, "storages": [{"id": "pit", "days": 179}]}, True),
        ({"storage_days": 90, "storages": [{"id": "pit", "days": 180}]}, False),
        ({"emptied_in": ["march", "june", "september", "december"]}, True),
        ({"storages": [{"id": "pit", "emptied_in": ["march", "july", "november"]}]}, True),
        ({"emptied_in": ["april", "october"]}, False),
    ],
)
@pytest.mark.parametrize("odor", [{}, {"source": None, "number": 13}])
def test_long_term_storage_holds_its_waste_for_six_months(odor, nutrients, is_doubted):
    assert doubts(pit(odor), nutrients=nutrients) == ["odor source of pit"] * is_doubted


@pytest.mark.parametrize(("volume", "is_doubted"), [(179_999, True), (180_000, False), (None, False)])
def test_and_is_large_enough_to(volume, is_doubted):
    group = WASHING | {"manure_cuft_per_day": "0.5", "wastewater_cuft_per_day": "0.5", "bedding_cuft_per_day": 0}
    found = doubts(pit(volume_cuft=volume and f"{volume} cu ft", open=False), nutrients={"groups": [group]})
    assert found == ["odor source of pit"] * is_doubted


@pytest.mark.parametrize(("area", "is_doubted"), [(97_499, False), (97_500, False), (97_501, True)])
def test_a_row_is_doubted_only_if_the_right_one_would_miss_the_standard(area, is_doubted):
    found = doubts(barn(area=area, source="broiler_litter"), herd={"layer": 100_000})
    assert found == ["odor source of it"] * is_doubted


@pytest.mark.parametrize(
    ("row", "herd", "is_doubted"),
    [
        ("turkey_duck_litter", {"layer": 100_000}, True),
        ("turkey_duck_litter", {"duck_wet_lot": 6000}, True),
        ("turkey_duck_litter", {"duck_dry_lot": 100_000}, False),
        ("broiler_litter", {"broiler": 200_000}, False),
        ("broiler_litter", {"layer": 100_000, "broiler": 10}, True),
        ("broiler_litter", {"layer": 100_000, "goat": 1}, True),
        ("pork_finishing_scrape", {"sow": 2500}, True),
        ("dairy_scrape", {"goat": 10_000}, False),
    ],
)
def test_a_barns_row_is_for_the_animals_of_the_herd(row, herd, is_doubted):
    assert doubts(barn(source=row), herd=herd) == ["odor source of it"] * is_doubted


@pytest.mark.parametrize(("paved", "is_doubted"), [(False, True), (True, False), (None, False)])
def test_a_paved_lot_is_paved(paved, is_doubted):
    lot = source("animal_lot", "lot", 400_000, {"source": "lot_paved"}, paved=paved)
    assert doubts(lot) == ["odor source of lot"] * is_doubted


def test_a_solid_stack_takes_no_liquid():
    stack, doubt = pit({"source": "storage_solid_stack"}, 200_000), ["odor source of pit"]
    assert doubts(stack, nutrients={"groups": [WASHING]}) == doubt
    assert doubts(stack, barn(source="beef_slatted", area=10_000)) == doubt
    assert doubts(stack | {"liquid_tight": True, "shape": BASIN | {"width_ft": 500}}) == doubt
    assert doubts(stack, barn(source="beef_bedded_pack", area=10_000)) == []
    assert doubts(stack, nutrients={"groups": [WASHING | {"wastewater_cuft_per_day": 0}]}) == []


@pytest.mark.parametrize(
    ("odor", "facts", "doubt"),
    [
        ({"practices": ["bottom_fill"], "multipliers": [0.3]}, {}, "odor multipliers of pit"),
        ({"practices": ["natural_crust"], "multipliers": [0.3]}, {}, None),
        ({"practices": None, "multipliers": [0.3]}, {}, None),
        ({"number": 7}, {}, "odor number of pit"),
        (
            {"source": None, "number": 1},
            {"liquid_tight": True, "shape": BASIN | {"width_ft": 500}},
            "odor source of pit",
        ),
        ({"practices": ["compost"]}, {}, "odor practices of pit"),
        ({"practices": ["impermeable_cover"]}, {"open": True}, "odor practices of pit"),
        ({"practices": ["impermeable_cover"]}, {"open": False}, None),
    ],
)
def test_a_figure_or_a_practice_is_held_against_the_chart(odor, facts, doubt):
    assert doubts(pit(odor, 200_000, **facts)) == ([doubt] if doubt else [])


@pytest.mark.parametrize(("area", "is_doubted"), [(92_343, True), (92_344, False), (92_345, False)])
def test_a_basin_is_scored_on_its_surface(area, is_doubted):
    """At 3 ft down it is 388 ft by 238."""
    found = doubts(barn(area=175_000), pit({"area_sqft": area}, shape=BASIN))
    assert found == ["odor area of pit"] * is_doubted


@pytest.mark.parametrize(
    ("direction", "wind", "is_doubted"), [("N", 1.3, True), ("W", 1.3, False), (None, 1.3, False), ("N", 1, False)]
)
def test_a_wind_multiplier_is_that_of_the_direction(direction, wind, is_doubted):
    found = doubts(barn(area=550_000), odor={"direction": direction, "wind_multiplier": wind})
    assert found == ["wind multiplier"] * is_doubted


def test_small_gaps_add_up():
    one, other = (barn(id=id, area=250_000, number="3.7") for id in "ab")
    assert doubts(one, other) == ["odor number of a", "odor number of b"]


def test_a_spreadsheets_score_is_not_borne_out_by_a_belied_entry():
    assert doubts(pit(), nutrients={"storage_days": 90}, odor={"spreadsheet_score": 565}) == ["odor source of pit"]


@pytest.mark.parametrize(("area", "is_doubted"), [(594_999, False), (595_000, False), (595_001, True)])
def test_a_stated_score_is_held_against_the_kindest_direction(area, is_doubted):
    """To the west, 800 ft counts as 1,040, for which Chart 1 gives 658."""
    found = doubts(barn(area=area), odor={"direction": None, "density": None, "spreadsheet_score": 500})
    assert found == ["odor score"] * is_doubted


@pytest.mark.parametrize(
    ("feet", "area", "is_doubted"), [(800, None, True), (None, 4000, True), (2000, 4000, True), (2000, None, False)]
)
def test_and_against_the_most_that_a_structure_without_a_source_could_help(feet, area, is_doubted):
    lot = structure("animal_lot", id="lot", area_sqft=area, distances_ft={"neighbor": feet})
    assert doubts(barn(area=550_000), lot, odor={"spreadsheet_score": 520}) == ["odor score"] * is_doubted


@pytest.mark.parametrize(
    ("whole", "second", "ids"),
    [
        ("high", "low", ["density of neighbors of a"]),
        ("high", "high", []),
        ("low", "low", []),
        (None, "low", []),
        ("low", "high", ["density of neighbors"]),
    ],
)
def test_a_facility_and_its_clusters_have_the_same_neighbors(whole, second, ids):
    apart = 700 if (whole, second) == ("low", "high") else 800
    clusters = [
        {"id": id, "structures": [id], "separation_ft": apart, "direction": "N", "density": density}
        for id, density in (("a", "low"), ("b", second))
    ]
    barns = barn(id="a", area=450_000), barn(id="b", area=10_000)
    assert doubts(*barns, odor={"density": whole, "clusters": clusters}) == ids


@pytest.mark.parametrize(("homes", "is_doubted"), [(5, False), (6, True), (7, True)])
def test_named_neighbors_make_the_density_high(homes, is_doubted):
    named = {f"home {n}": 800 + n for n in range(homes)}
    assert doubts(barn(named, area=450_000)) == ["density of neighbors"] * is_doubted


NEWER = {"neighbors": [{"id": "Olson", "since_earlier_approval": True}]}
BETWEEN = barn({"Olson": 100, "Berg": 800}, area=450_000)


@pytest.mark.parametrize(
    ("facility", "expected"),
    [
        ({"approved_au": 600}, "meets"),
        ({"approved_au": "none"}, "fails"),
        ({"approved_au": 0}, "fails"),
        ({"approved_au": "none", "by_authority": [{"authority": "Town", "approved_au": 600}]}, "meets"),
        ({}, "needs_facts"),
    ],
)
def test_a_newer_neighbor_is_left_out_only_after_an_approval(facility, expected):
    found = review(BETWEEN, odor=NEWER, facility={"kind": "expanded"} | facility)
    assert outcome(found, CITE) == expected
    assert needs(worst(found, CITE)) == (set() if facility else {"facility.approved_au"})
    assert any('"Olson"' in note.message for note in found.notes)


def test_the_approval_is_not_asked_for_if_the_score_passes_with_that_neighbor():
    small = BETWEEN | {"area_sqft": 100_000}
    assert outcome(review(small, odor=NEWER, facility={"kind": "expanded"}), CITE) == "meets"


@pytest.mark.parametrize(("approved", "ids"), [("none", ["neighbors in the odor score"]), (600, [])])
def test_a_spreadsheet_may_not_pass_over_a_neighbor_who_counts(approved, ids):
    facility = {"kind": "expanded", "approved_au": approved}
    assert doubts(BETWEEN | {"odor": None}, odor=NEWER | {"spreadsheet_score": 515}, facility=facility) == ids


def test_each_neighbor_that_is_left_out_is_named_with_the_reason():
    notes = review(BETWEEN, odor={"neighbors": [{"id": "Olson", "owned_by_operator": True}]}).notes
    assert 'The neighbor "Olson" is left out of the odor standard. The operator owns it.' in [n.message for n in notes]
