import pytest

from tests.siting.readings import turns_on
from tests.support import farm, needs, outcome, structure, under, worst

DRY_LAND = {"navigable_lake": "none", "navigable_stream": "none"}
SHORE = DRY_LAND | {"navigable_stream": 10}
ZONE = [
    ({"navigable_lake": 1000}, True),
    ({"navigable_lake": 1000.1}, False),
    ({"navigable_stream": 300}, True),
    ({"navigable_stream": 300.1}, False),
]


def one(kind, status="existing", certified=None, **facts):
    return farm(structures=[structure(kind, status, **facts)], certified=certified)


@pytest.mark.parametrize(
    ("water", "pounds", "expected"),
    [
        (DRY_LAND, 14.9, "meets"),
        (DRY_LAND, 15, "fails"),
        (SHORE, 4.9, "meets"),
        (SHORE, 5, "fails"),
        (None, 4.9, "meets"),
        (None, 5, "needs_facts"),
        (None, 15, "fails"),
        ({"navigable_lake": 5}, 5, "fails"),
        (DRY_LAND, None, "needs_facts"),
    ],
)
def test_phosphorus(water, pounds, expected):
    review = one("animal_lot", certified=True, barny_p_lb=pounds, distances_ft=water)
    assert outcome(review, "ATCP 51.20(2)(a)") == expected


@pytest.mark.parametrize(("water", "inside"), ZONE)
def test_the_zone_near_water_includes_its_edge(water, inside):
    pile = {"volume_cuft": 175, "depth_in": 2, "confined_or_covered": False}
    facts = {"distances_ft": DRY_LAND | water, "runoff_diverted": False}
    assert (outcome(one("animal_lot", barny_p_lb=10, **facts), "ATCP 51.20(2)(a)") == "fails") is inside
    assert (outcome(one("waste_storage", **facts), "ATCP 51.20(4)") == "fails") is inside
    assert (outcome(one("manure_pile", **pile, **facts), "ATCP 51.20(6)") == "fails") is inside


def test_an_open_question_names_the_water_that_would_settle_it():
    finding = worst(one("animal_lot", barny_p_lb=10, distances_ft={"navigable_lake": "none"}), "ATCP 51.20(2)(a)")
    assert needs(finding) == {"structures.it.distances_ft.navigable_stream"}


def test_a_lot_of_unknown_status_may_or_may_not_count_with_another():
    lot = {"barny_p_lb": 8, "distances_ft": DRY_LAND, "lot_group": "ditch"}
    review = farm(
        structures=[structure("animal_lot", "existing", "a", **lot), structure("animal_lot", None, "b", **lot)]
    )
    assert needs(worst(review, "ATCP 51.20(2)(a)", "a")) == {"structures.b.status"}


def test_lots_that_count_as_one():
    def lots(group, pounds, water=DRY_LAND, status="existing"):
        first = structure("animal_lot", "existing", "a", barny_p_lb=4, distances_ft=DRY_LAND, lot_group="Ditch")
        second = structure("animal_lot", status, "b", barny_p_lb=pounds, distances_ft=water, lot_group=group)
        return outcome(farm(structures=[first, second]), "ATCP 51.20(2)(a)", "a")

    assert (lots("ditch", 10.9), lots("ditch", 11), lots("creek", 11)) == ("meets", "fails", "meets")
    assert (lots("ditch", 1, SHORE), lots("ditch", None), lots("ditch", 11, status="new")) == (
        "fails",
        "needs_facts",
        "meets",
    )


@pytest.mark.parametrize("status", ["new", "altered"])
def test_a_new_lot_answers_to_standard_635_and_not_to_barny(status):
    assert outcome(one("animal_lot", status, True), "ATCP 51.20(1)") == "meets"
    assert outcome(one("animal_lot", status, True, meets_nrcs_635=False), "ATCP 51.20(1)") == "fails"
    assert outcome(one("animal_lot", status), "ATCP 51.20(1)") == "needs_facts"
    assert outcome(one("animal_lot", status, barny_p_lb=99), "ATCP 51.20(2)(a)") == "not_applicable"
    assert outcome(one("animal_lot"), "ATCP 51.20(1)") == "not_applicable"


@pytest.mark.parametrize(
    ("kind", "harm", "cite"),
    [
        ("animal_lot", "drains_to_conduit", "ATCP 51.20(2)(b)"),
        ("feed_storage", "significant_discharge", "ATCP 51.20(3)(a)"),
        ("waste_storage", "overflows", "ATCP 51.20(5)"),
    ],
)
def test_the_certification_settles_discharges_until_a_fact_rebuts_it(kind, harm, cite):
    assert needs(worst(one(kind), cite)) == {"certified"}
    assert outcome(one(kind, certified=True), cite) == outcome(one(kind, **{harm: False}), cite, "it") == "meets"
    assert outcome(one(kind, certified=True, **{harm: True}), cite, "it") == "fails"
    assert not under(one(kind, "closing"), cite)


FEED = {
    "paved": True,
    "area_sqft": 43_561,
    "moisture_pct": 70,
    "runoff_diverted": True,
    "leachate_collected": True,
    "leachate_disposed_safely": True,
    "floor_clearance_ft": 3,
    "subsurface_system": True,
}


def test_leachate_that_a_small_area_collects_and_lets_go_is_for_the_board():
    feed = FEED | {"leachate_disposed_safely": False, "area_sqft": "1 acre"}
    findings = under(one("feed_storage", "existing", True, **feed), "ATCP 51.20(3)(b)2.")
    assert [finding.outcome for finding in findings] == ["needs_decision"]


@pytest.mark.parametrize(
    ("status", "change", "failing"),
    [
        ("existing", {}, None),
        ("existing", {"runoff_diverted": False, "area_sqft": 10}, "(b)1."),
        ("existing", {"leachate_collected": False}, "(b)2."),
        ("existing", {"leachate_disposed_safely": False}, "(b)2."),
        ("existing", {"leachate_collected": False, "area_sqft": "1 acre"}, None),
        ("existing", {"runoff_diverted": False, "paved": False}, None),
        ("existing", {"runoff_diverted": False, "moisture_pct": 69.9}, None),
        ("existing", {"floor_clearance_ft": 0, "subsurface_system": False}, None),
        ("new", {}, None),
        ("new", {"runoff_diverted": False, "paved": False}, "(c)1."),
        ("altered", {"leachate_collected": False, "area_sqft": 10}, "(c)2."),
        ("new", {"floor_clearance_ft": 2.9}, "(c)3."),
        ("new", {"subsurface_system": False, "area_sqft": 10_000.1}, "(c)4."),
        ("new", {"subsurface_system": False, "area_sqft": 10_000}, None),
        ("new", {"leachate_disposed_safely": False}, "(c)5."),
        ("new", {"runoff_diverted": False, "moisture_pct": "69.9%"}, None),
    ],
)
def test_wet_feed(status, change, failing):
    findings = under(one("feed_storage", status, True, **FEED | change), "ATCP 51.20(3)")
    assert [f.cite.removeprefix("ATCP 51.20(3)") for f in findings if not f.outcome.ok] == (
        [failing] if failing else []
    )
    assert all(f.outcome.ok or f.outcome == "fails" for f in findings)


@pytest.mark.parametrize("key", ["moisture_pct", "area_sqft"])
def test_the_certification_does_not_hide_a_stated_flaw_behind_an_unknown(key):
    review = one("feed_storage", "new", True, **FEED | {"subsurface_system": False, key: None})
    assert needs(worst(review, "ATCP 51.20(3)(c)")) == {f"structures.it.{key}"}


@pytest.mark.parametrize(
    ("kind", "facts", "expected"),
    [
        ("animal_lot", {}, "fails"),
        ("manure_pile", {}, "fails"),
        ("feed_storage", {"paved": True}, "fails"),
        ("feed_storage", {"paved": False}, "not_applicable"),
        ("feed_storage", {}, "needs_facts"),
        ("animal_lot", {"distances_ft": None}, "needs_facts"),
        ("animal_lot", {"status": "closing"}, "not_applicable"),
        ("animal_lot", {"runoff_diverted": None}, "meets"),
    ],
)
def test_clean_water_diversion(kind, facts, expected):
    review = one(kind, certified=True, **{"distances_ft": SHORE, "runoff_diverted": False} | facts)
    assert outcome(review, "ATCP 51.20(4)") == expected


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({"volume_cuft": 174.9}, "not_applicable"),
        ({"depth_in": 1.9}, "not_applicable"),
        ({"confined_or_covered": True}, "not_applicable"),
        ({"status": "closing"}, "not_applicable"),
        ({"confined_or_covered": None}, "needs_facts"),
        ({"distances_ft": None}, "needs_facts"),
        ({"volume_cuft": None, "distances_ft": DRY_LAND}, "meets"),
    ],
)
def test_what_is_an_unconfined_pile(change, expected):
    pile = {"volume_cuft": 175, "depth_in": 2, "confined_or_covered": False, "distances_ft": SHORE}
    assert outcome(one("manure_pile", certified=True, **pile | change), "ATCP 51.20(6)") == expected


@pytest.mark.parametrize(
    ("access", "cover", "expected"),
    [
        (None, None, "meets"),
        (False, False, "meets"),
        (True, True, "meets"),
        (True, False, "fails"),
        (True, None, "needs_facts"),
        (None, False, "needs_facts"),
    ],
)
def test_access_to_water(access, cover, expected):
    stated = {"unrestricted_water_access": access, "bank_cover_adequate": cover}
    assert outcome(farm(certified=True, compliance=stated), "ATCP 51.20(7)") == expected


def test_the_recalled_bar_on_deviations_is_raised_only_if_it_bites():
    finding = worst(one("animal_lot", "new", deviation={"material": True, "authorized": False}), "ATCP 51.20(9)")
    assert (finding.outcome, finding.provisional) == ("fails", True)
    assert not under(one("animal_lot", "new", deviation="none"), "ATCP 51.20(9)")


def test_unlisted_structures_are_asked_for():
    assert (
        needs(worst(farm(certified=True), "ATCP 51.20"))
        == needs(worst(farm(certified=True), "ATCP 51.12"))
        == {"structures"}
    )


def test_a_finding_on_phosphorus_says_what_it_adds_up_and_what_it_turns_on():
    def finding(*pounds):
        lot = {"distances_ft": DRY_LAND, "lot_group": "ditch"}
        lots = [structure("animal_lot", "existing", f"lot {n}", barny_p_lb=lb, **lot) for n, lb in enumerate(pounds)]
        return worst(farm(structures=lots), "ATCP 51.20(2)(a)", "lot 0")

    assert [turns_on(finding(*pounds), "lot_group") for pounds in ([8], [8, 8])] == [False, True]
    assert [turns_on(finding(pounds), "water_zone") for pounds in (15, 16)] == [True, False]
    assert "predicts 16 lb" in finding(8, 8).message
    assert "predicts at least 16 lb" in finding(16, None).message


@pytest.mark.parametrize(
    ("kind", "facts", "why"),
    [("waste_storage", {"status": "closing"}, "is being closed"), ("feed_storage", {"paved": False}, "is not paved")],
)
def test_a_structure_that_needs_no_diversion_is_told_why(kind, facts, why):
    assert why in worst(one(kind, distances_ft=SHORE, **facts), "ATCP 51.20(4)").message
