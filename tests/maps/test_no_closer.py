"""ATCP 51.12(1)(d), (2)(b), (2)(c) and (5)(c): a structure before the work, compared with the same one afterwards."""

import pytest
from shapely import LineString, Point, Polygon, affinity, box

from tests.maps.support import BARN, PIT, layer, named, parcel, parcels, site_review
from tests.support import needs, worst

OLD = {"status": "altered", "built_on": "1998-06-01"}
WIDE = parcels(parcel("0010", "A", box(-3000, -3000, 4000, 4000)))
OAK = LineString([(-2000, 0), (3000, 0)])
BEFORE = box(400, 200, 600, 350)
"""167 ft from the right-of-way."""
CLOSER = {"drawn approach of pit to road right-of-way"}


def roads(**others):
    return layer(named(Oak=OAK, **others), right_of_way_ft=66)


def grown(now, before=BEFORE, facts=None, structure=PIT, **layers):
    id_ = structure["id"]
    layers = {"roads": roads(), "parcels": WIDE, "previous_structures": layer(named(**{id_: before}))} | layers
    return site_review([structure | OLD | (facts or {})], {id_: now}, **layers)


def beside(new, facts=None, old_facts=None, land=WIDE):
    old = PIT | OLD | {"id": "old", "status": "existing", "volume_cuft": 90_000} | (old_facts or {})
    pits = [old, PIT | {"volume_cuft": 50_000} | (facts or {})]
    return site_review(pits, {"old": BEFORE, "pit": new}, roads=roads(), parcels=land)


def result(review):
    """The ids of the open doubts about the work or, with none, how the pit's setback comes out."""
    about = ("drawn approach", "place of", "earlier outline", "parcel of")
    asked = {f.doubt.id for f in review.findings if f.doubt and f.doubt.id.startswith(about) and not f.outcome.ok}
    outcome = worst(review, "ATCP 51.12(2)", "pit").outcome
    return asked or ("ok" if outcome.ok else outcome)


def typed(now=None, before=None):
    return {key: {"road": far} for key, far in (("distances_ft", now), ("previous_distances_ft", before)) if far}


@pytest.mark.parametrize(
    ("south", "facts", "expected"),
    [
        (185, typed({"Oak": 168}), CLOSER),
        (199, typed({"Oak": 168}), CLOSER),
        (200, typed({"Oak": 168}), "ok"),
        (185, typed({"Oak": 168}, {"Oak": 183}), "fails"),
        (197, typed({"Oak": 167}, {"Oak": 167}), "ok"),
        (196, typed({"Oak": 167}, {"Oak": 167}), CLOSER),
        (196, typed(167, 167), CLOSER),
    ],
)
def test_a_survey_does_not_hide_growth_that_is_drawn(south, facts, expected):
    assert result(grown(box(400, south, 600, 400), facts=facts)) == expected


def test_a_shorter_survey_of_a_wall_that_stays_asks_for_the_earlier_one():
    review = grown(box(400, 200, 600, 400), facts=typed({"Oak": 165}))
    assert needs(worst(review, "ATCP 51.12(2)")) == {"structures.pit.previous_distances_ft.road.Oak"}
    assert result(grown(box(400, 200, 600, 400), facts=typed({"Oak": 165}, {"Oak": 165}))) == "ok"


@pytest.mark.parametrize(("west", "is_asked"), [(390, True), (400, False)])
def test_nor_growth_toward_a_well(west, is_asked):
    wells, facts = layer(named(Well=Point(370, 250)), complete=True), {"distances_ft": {"private_well": {"Well": 31}}}
    review = grown(box(west, 200, 600, 400), facts=facts, structure=BARN, private_wells=wells)
    assert any(f.doubt.id == "drawn approach of barn to private well" for f in review.findings if f.doubt) is is_asked


@pytest.mark.parametrize(("south", "expected"), [(185, CLOSER), (200, "ok"), (201, "ok")])
@pytest.mark.parametrize(
    ("new", "old"), [({"Oak": 168}, None), (168, None), (None, {"Oak": 150}), ({"Oak": 152}, {"Oak": 150}), (152, 150)]
)
def test_nor_that_new_storage_is_closer_than_the_old(south, expected, new, old):
    assert result(beside(box(630, south, 750, 350), typed(new), typed(old))) == expected


@pytest.mark.parametrize(
    ("earlier", "expected"),
    [
        ({"previous_area_sqft": 10_000}, "needs_facts"),
        ({"previous_area_sqft": 10_000, "previous_volume_cuft": 49_999}, "fails"),
        ({"previous_area_sqft": 10_000, "previous_volume_cuft": 50_000}, "ok"),
        ({"previous_area_sqft": 30_000}, "ok"),
    ],
)
def test_new_storage_is_no_larger_than_the_old_was_before_it_grew(earlier, expected):
    old = earlier | typed(before={"Oak": 167})
    assert result(beside(box(630, 200, 750, 350), old_facts=old)) == expected


@pytest.mark.parametrize("status", ["altered", "existing"])
@pytest.mark.parametrize(
    ("now", "is_asked"),
    [
        (box(700, 200, 900, 350), True),
        (box(599, 200, 900, 350), True),
        (BEFORE | box(650, 200, 900, 350), True),
        (BEFORE | box(601, 200, 900, 350), False),
        (box(400, 200, 900, 350), False),
        (box(700, 382, 900, 500), True),
        (box(700, 383, 900, 500), False),
        (BEFORE | box(400, 383, 600, 500), False),
    ],
    ids=["elsewhere", "adjoining", "detached", "drawn loosely", "attached", "349 ft", "350 ft", "a part at 350 ft"],
)
def test_what_is_built_on_other_ground_may_be_new(status, now, is_asked):
    assert result(grown(now, facts={"status": status}, private_wells="none", community_wells="none")) == (
        {"place of pit"} if is_asked else "ok"
    )


@pytest.mark.parametrize("cells", [{"STATUS": "proposed"}, {"YEAR": 2026}])
@pytest.mark.parametrize(("north", "expected"), [(0, {"earlier outline of pit"}), (300, "ok")])
def test_one_plan_for_before_and_after_does_not_hide_the_addition(cells, north, expected):
    old, added = (affinity.translate(each, 0, north) for each in (BEFORE, box(400, 170, 600, 200)))
    plan = layer([(old, {"id": "pit"}), (added, {"id": "pit"} | cells)])
    assert result(grown(old | added, structures=plan, previous_structures=plan)) == expected


@pytest.mark.parametrize("note", ["1998 addition", "to be expanded", "Existing - proposed addition"])
@pytest.mark.parametrize(("longer_ft", "is_asked"), [(0, True), (2, True), (4, False), (100, False)])
def test_a_note_about_work_is_no_sign_where_the_outlines_plainly_differ(note, longer_ft, is_asked):
    earlier = layer([(BEFORE, {"id": "pit", "note": note})])
    review = grown(box(400, 200, 600, 350 + longer_ft), previous_structures=earlier)
    assert result(review) == ({"earlier outline of pit"} if is_asked else "ok")


def test_an_earlier_outline_that_is_itself_proposed_may_be_an_older_plan():
    earlier = layer([(BEFORE, {"id": "pit", "STATUS": "proposed"})])
    assert result(grown(box(400, 200, 600, 450), previous_structures=earlier)) == {"earlier outline of pit"}


def test_an_alteration_may_keep_its_outline():
    assert result(grown(BEFORE, previous_structures=layer([(BEFORE, {"id": "pit", "STATUS": "existing"})]))) == "ok"


@pytest.mark.parametrize(("south", "expected"), [(-60, "fails"), (5, "fails"), (30, "ok"), (31, "ok")])
@pytest.mark.parametrize("road", [roads(), layer(named(Oak=OAK.buffer(33)))], ids=["line", "outline"])
def test_farther_into_a_right_of_way_is_closer(south, expected, road):
    assert result(grown(box(400, south, 800, 350), box(400, 30, 600, 350), roads=road)) == expected


@pytest.mark.parametrize(("before", "now", "expected"), [(-1, -40, "fails"), (0.05, -40, "fails"), (-1, -1, "ok")])
def test_so_is_farther_over_a_line(before, now, expected):
    review = grown(box(now, 500, 200, 800), box(before, 500, 200, 600), roads="none", parcels=parcels())
    assert result(review) == expected


@pytest.mark.parametrize(("off", "expected"), [(0.05, "ok"), (0.3, CLOSER), (3, CLOSER), (3.1, "fails"), (-2, "ok")])
def test_a_wall_that_may_be_traced_twice_is_asked_about(off, expected):
    assert result(grown(box(400, 200, 600, 500), affinity.translate(BEFORE, 0, off))) == expected


@pytest.mark.parametrize(
    ("south", "end", "expected"), [(200, -2000, CLOSER), (190, -2000, "fails"), (200, 2000, "fails")]
)
def test_growth_along_a_road_past_a_side_road_on_its_far_side_is_for_the_board(south, end, expected):
    assert result(grown(box(400, south, 800, 350), roads=roads(Elm=LineString([(850, 0), (850, end)])))) == expected


@pytest.mark.parametrize(("step", "expected"), [(-60, {"drawn approach of pit to property line"}), (60, "fails")])
def test_so_is_growth_along_a_line_that_steps_away(step, expected):
    land = Polygon([(-2000, 0), (700, 0), (700, step), (3000, step), (3000, 3000), (-2000, 3000)])
    assert result(grown(box(400, 200, 800, 350), roads="none", parcels=parcels(parcel("0010", "A", land)))) == expected


@pytest.mark.parametrize(("line", "is_asked"), [(410, False), (590, True), (640, True), (689, True), (691, False)])
def test_a_typed_same_parcel_is_set_beside_where_most_of_each_lies(line, is_asked):
    halves = parcel("0010", "A", box(-3000, -3000, line, 4000)), parcel("0011", "A", box(line, -3000, 4000, 4000))
    review = beside(
        box(630, 200, 750, 350),
        {"beside": {"id": "old", "same_parcel": True}},
        land=parcels(*halves, facility=["0010", "0011"]),
    )
    assert result(review) == ({"parcel of pit"} if is_asked else "ok")
