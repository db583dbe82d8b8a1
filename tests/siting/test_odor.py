from decimal import Decimal

import pytest
from shapely import Point

from tests.maps.support import MIDDLE, layer, named, site_review
from tests.siting.readings import turns_on
from tests.support import farm, highlights, needs, outcome, steers, structure, under, worst

CITE = "ATCP 51.14"


def barn(neighbor=800, id="it", area=100_000, **odor):
    source = {"source": "dairy_scrape", "practices": "none"} | odor
    return structure("housing", id=id, area_sqft=area, distances_ft={"neighbor": neighbor}, odor=source)


def sheet(*structures, plans=None, herd=None, facility=None, **odor):
    given = {"plans": plans or {}, "herd": herd or steers(1000), "facility": facility or {}}
    return farm(structures=list(structures), odor={"direction": "N", "density": "low"} | odor, **given)


def score(*structures, **given):
    return sheet(*structures, **given).figures["odor_score"]


@pytest.mark.parametrize(
    ("typed", "accepted", "cite", "expected"),
    [
        (500, None, "(1)", "meets"),
        (499.9, None, "(4)", "needs_decision"),
        (470, None, "(4)", "needs_decision"),
        (470, True, "(4)", "meets"),
        (499, False, "(1)", "fails"),
        (469.9, True, "(1)", "fails"),
        (-20, None, "(1)", "fails"),
    ],
)
def test_the_standard_and_the_band(typed, accepted, cite, expected):
    [finding] = under(sheet(barn(), spreadsheet_score=typed, approved_below_standard=accepted), CITE)
    assert (finding.cite, finding.outcome, finding.provisional) == (CITE + cite, expected, False)


@pytest.mark.parametrize(
    ("kind", "units", "cite", "provisional"),
    [
        ("new", 499.9, "(2)(a)", True),
        ("new", 500, "(1)", False),
        ("expanded", 999.9, "(2)(b)", False),
        ("expanded", 1000, "(1)", False),
    ],
)
def test_exemptions_by_size(kind, units, cite, provisional):
    [finding] = under(sheet(barn(), herd=steers(units), facility={"kind": kind}, spreadsheet_score=300), CITE)
    assert (finding.cite, finding.provisional) == (CITE + cite, provisional)


@pytest.mark.parametrize(
    ("feet", "expected"), [(2499, "fails"), (2500, "exempt"), ("none", "exempt"), (None, "needs_facts")]
)
def test_the_exemption_by_distance_needs_every_structure(feet, expected):
    parlor = structure("milking_parlor", id="parlor", distances_ft={"neighbor": feet})
    pile = structure("manure_pile", id="pile", distances_ft={"neighbor": 10})
    assert outcome(sheet(barn(3000), parlor, pile, spreadsheet_score=300), CITE) == expected


def test_a_firm_exemption_or_pass_is_preferred_to_a_recalled_exemption():
    assert worst(sheet(barn(3000), herd=steers(100)), CITE).cite == "ATCP 51.14(2)(c)"
    assert worst(sheet(barn(), herd=steers(100), spreadsheet_score=600), CITE).settled


def test_with_nothing_to_score_the_spreadsheet_is_asked_for():
    assert "odor.spreadsheet_score" in needs(worst(farm(), CITE))
    assert outcome(farm(structures="none", odor={"spreadsheet_score": 300}), CITE) == "fails"


LOW = [505, 506, 511, 516, 521, 527, 534, 541, 548, 560, 577, 595, 615, 636, 658, 681, 705, 730, 756, 783, 810, 839, 868, 899, 930, 962, 994, 1027, 1061, 1123, 1214, 1309]  # fmt: skip  # noqa: E501
HIGH = [503, 504, 507, 510, 514, 518, 523, 528, 533, 542, 555, 569, 585, 601, 619, 637, 657]
STARTS = [0, *range(100, 500, 50), *range(500, 2500, 100), 2500, 2750, 3000, 3250]


@pytest.mark.parametrize(("density", "column"), [("low", LOW), ("high", HIGH)])
def test_chart_1(density, column):
    for start, stop, separation in zip(STARTS, STARTS[1:], column, strict=False):
        assert score(barn(start), density=density) == score(barn(stop - 0.1), density=density) == separation + 80 - 40
    assert score(barn(STARTS[len(column)]), density=density) is None


def test_past_the_chart_the_last_row_can_show_a_pass_and_never_a_failure():
    assert outcome(sheet(barn(1300), density="high"), CITE) == "meets"
    huge = barn(1300, area=900_000)
    assert needs(worst(sheet(huge, density="high"), CITE)) == {"odor.separation_score"}
    assert score(huge, density="high", separation_score=678) == 678 + 80 - 360


def test_a_row_from_the_printed_chart_fills_the_gap():
    row = {"density": "high", "from_ft": 1300, "to_ft": 1399, "score": 678, "by": "A. Clerk", "on": "2026-01-05"}
    given = {"structures": [barn(1399)], "confirmations": {"chart_rows": [row]}}
    assert farm(odor={"direction": "N", "density": "high"}, **given).figures["odor_score"] == 678 + 80 - 40
    assert farm(odor={"direction": "N", "density": "low"}, **given).figures["odor_score"] == 730 + 80 - 40


@pytest.mark.parametrize(
    ("direction", "separation"),
    {"N": 658, "NE": 658, "E": 681, "SE": 705, "S": 705, "SW": 705, "W": 730, "north-west": 681}.items(),
)
def test_wind(direction, separation):
    assert score(barn(1000), direction=direction) == separation + 40


CHART_2 = {
    "housing": "DSDC 2 DBSS 6 DBSC 4 DBAF 10 DBBP 2 BFSF 12 BFSC 8 BFBP 4 PGSF 46 PGPP 22 PFSF 34 PFPP 20 PFSS 11 "
    "PFDB 4 PBLT 1 PDLQ 20 PLAY 20 PTDL 2",
    "waste_storage": "WSSS 2 WSLT 13 WSST 28",
    "animal_lot": "ALPV 4 UPDB 6 UPSW 11",
}
CHART_3 = {
    "housing": "A1 .8 B1 .1 B2 .4 B3 .4 B4 .7 B5 .9 C1 .9 D1 .9",
    "waste_storage": "E1 .2 E2 .8 E3 .2 E4 .6 E5 .1 F1 .3 F2 .4 F3 .5 F4 .1 F5 .3 F6 .9 G1 .9",
    "animal_lot": "H1 .4 H2 .5 I1 .8 J1 .9",
}


def rows(chart):
    cells = {kind: text.split() for kind, text in chart.items()}
    return [
        (kind, code, Decimal(n)) for kind, row in cells.items() for code, n in zip(row[::2], row[1::2], strict=True)
    ]


@pytest.mark.parametrize(("kind", "code", "number"), rows(CHART_2))
def test_chart_2(kind, code, number):
    assert score(barn(area=10_000, source=code) | {"kind": kind}) == 615 + 80 - number


@pytest.mark.parametrize(("kind", "code", "multiplier"), rows(CHART_3))
def test_chart_3(kind, code, multiplier):
    it = barn(source=None, number=10, practices=[code]) | {"kind": kind}
    assert score(it) == 615 + 80 - 100 * multiplier


def test_letters_multiply_and_one_practice_counts_for_each():
    review = sheet(barn(practices=["diet_manipulation", "treated_water_flush", "bio_filter", "air_dam"]))
    assert review.figures["odor_score"] == 695 - Decimal("3.2")
    assert any("no credit for treated water flush and air dam" in note.message for note in review.notes)
    assert score(barn(practices=["oil_sprinkling"])) == 695 - 40
    assert score(barn(source="PFDB", practices=["oil_sprinkling"])) == 695 - 16


def test_values_typed_from_the_printed_charts():
    typed = barn(source=None, practices=None, number=5, multipliers=[0.5, 0.8], area_sqft=50_000)
    review = sheet(typed, direction=None, wind_multiplier=1.25)
    assert review.figures["odor_score"] == 658 + 80 - 10
    assert {basis.id for basis in review.sources if not basis.firm} == {
        "ATCP 51 App. A, worksheet 2 method", "odor_area_unit", "separation_low.1000-1099"
    }  # fmt: skip


def test_the_distance_is_weighted_by_odor_and_each_share_is_shown():
    review = sheet(barn(400, "a", 300_000), barn(2000, "b"))
    assert review.figures["odor_score"] == 615 + 80 - 160
    [table] = [working for working in review.workings if working.id == "odor_sources"]
    assert [row[5] for row in table.rows] == ["75%", "25%"]


@pytest.mark.parametrize(
    ("plans", "credit"), [({"odor_management": True}, 100), ({"training": False}, 0), ({"incident_response": False}, 0)]
)
def test_credits(plans, credit):
    assert score(barn(), plans=plans) == 615 + credit - 40


def test_an_unknown_credit_is_asked_for_only_if_it_could_matter():
    assert outcome(sheet(barn(), plans={"odor_management": None}), CITE) == "meets"
    assert needs(worst(sheet(barn(area=500_000), plans={"odor_management": None}), CITE)) == {"plans.odor_management"}


def test_a_failure_by_the_recalled_charts_leaves_the_verdict_open():
    review = sheet(barn(area=900_000))
    assert (outcome(review, CITE), review.verdict) == ("fails", "open")


def test_what_gives_no_odor_is_left_out():
    silent = [
        barn(id="a") | {"odor": "none"},
        barn(id="b", source="WSLT") | {"kind": "waste_storage", "status": "closing"},
    ]
    covered = barn(id="c", source="WSLT") | {"kind": "waste_storage", "under_housing": True}
    assert score(barn(), *silent, covered) == 655
    assert score(barn(area=0)) == 695
    assert score(barn(None, area=0)) is score(barn("none", area=0)) is None


def test_an_unknown_density_or_kind_is_asked_for_only_if_it_could_matter():
    assert outcome(sheet(barn(), density=None), CITE) == "meets"
    assert needs(worst(sheet(barn(area=450_000), density=None), CITE)) == {"odor.density"}
    assert outcome(sheet(barn(), herd=steers(499), facility={"kind": None}, spreadsheet_score=300), CITE) == "exempt"


def test_all_distances_run_to_the_one_nearest_neighbor():
    assert score(barn({"x": 500, "y": 900}, "a"), barn({"x": 1100, "y": 600}, "b")) == 615 + 80 - 80
    lost = sheet(barn({"x": 500}, "a"), barn({"y": 600}, "b"))
    assert needs(worst(lost, CITE)) == {"structures.b.distances_ft.neighbor"}


@pytest.mark.parametrize("why", ["owned_by_operator", "agreed_to_exclusion"])
def test_excluded_neighbors(why):
    assert score(barn({"x": 100, "y": 800}), neighbors=[{"id": "x", why: True}]) == 655
    assert worst(sheet(barn({"x": 100, "y": 2500}), neighbors=[{"id": "x", why: True}]), CITE).settled
    alone = sheet(barn({"x": 100}), neighbors=[{"id": "x", why: True}], spreadsheet_score=300)
    assert needs(worst(alone, CITE)) == {"structures.it.distances_ft.neighbor"}


def test_neighbors_since_an_earlier_approval_are_ignored_provisionally_and_only_by_an_expansion():
    newer = [{"id": "x", "since_earlier_approval": True}]
    finding = worst(sheet(barn({"x": 100, "y": 3000}), neighbors=newer, facility={"kind": "expanded"}), CITE)
    assert (finding.outcome, finding.provisional) == ("exempt", True)
    assert score(barn({"x": 100}), neighbors=newer) == 506 + 40


def clustered(separation, first, second, **whole):
    clusters = [
        {"id": name, "structures": [name], "separation_ft": separation, "spreadsheet_score": typed}
        for name, typed in (("a", first), ("b", second))
    ]
    return sheet(barn(id="a"), barn(id="b"), clusters=clusters, **whole)


def test_clusters_750_feet_apart_must_each_pass():
    assert outcome(clustered(750, 500, 510, spreadsheet_score=400), CITE) == "meets"
    assert clustered(750, 500, 510).figures["odor_score"] == 500
    assert worst(clustered(750, 500, 469), CITE).subject == "b"
    assert outcome(clustered(749.9, 500, 510, spreadsheet_score=400), CITE) == "fails"
    assert outcome(clustered(None, 500, 510), CITE) == "needs_facts"
    assert outcome(clustered(750, 500, 469, spreadsheet_score=500), CITE) == "meets"


@pytest.mark.parametrize(
    ("approved", "expected", "figure"),
    [(True, "meets", 675), (False, "not_applicable", 655), (None, "needs_facts", None)],
)
def test_a_practice_outside_the_chart_needs_datcps_approval(approved, expected, figure):
    review = sheet(barn(other_practices=[{"id": "ozone", "preapproved": approved, "multiplier": 0.5}]))
    assert (outcome(review, "ATCP 51.14(5)"), review.figures["odor_score"]) == (expected, figure)


def test_a_spreadsheet_score_governs_and_a_difference_is_noted():
    assert any("charts give 655" in note.message for note in sheet(barn(), spreadsheet_score=656).notes)
    assert not any("charts give" in note.message for note in sheet(barn(), spreadsheet_score=655.4).notes)
    unapproved = barn(other_practices=[{"id": "ozone", "preapproved": False}])
    assert outcome(sheet(unapproved, spreadsheet_score=600), CITE) == "needs_decision"


def test_only_a_neighbor_at_exactly_2500_feet_turns_on_a_reading():
    assert [turns_on(worst(sheet(barn(feet)), CITE), "neighbor_at_limit") for feet in (2500, 2501)] == [True, False]


def test_the_highlight_names_the_source_of_a_score_once_there_is_one():
    assert highlights(sheet(barn(), spreadsheet_score=520))["Odor score"] == "520, from DATCP's spreadsheet"
    assert highlights(farm())["Odor score"] == "unknown"


def test_one_cluster_that_is_too_near_makes_the_facility_be_scored_whole():
    clusters = [
        {"id": name, "structures": [name], "separation_ft": feet, "spreadsheet_score": 500}
        for name, feet in (("a", 749), ("b", 749), ("c", 750))
    ]
    assert outcome(sheet(*(barn(id=name) for name in "abc"), clusters=clusters, spreadsheet_score=400), CITE) == "fails"


@pytest.mark.parametrize(("feet", "expected"), [(900, "meets"), (None, "needs_facts")])
def test_a_complete_map_does_not_answer_for_a_typed_distance_that_is_missing(feet, expected):
    mapped = barn(id="barn", area=10_000) | {"distances_ft": None}
    parlor = structure("milking_parlor", id="parlor", distances_ft={"neighbor": {"school": feet}})
    homes = layer(named(home=Point(1500, 650)), complete=True)
    review = site_review(
        [mapped, parlor], {"barn": MIDDLE}, {"odor": {"direction": "E", "density": "low"}}, neighbors=homes
    )
    assert outcome(review, CITE) == expected
