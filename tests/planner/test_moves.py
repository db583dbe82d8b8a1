import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from shapely import LineString, Point, affinity, box

from barnsite.files.fixes.edits import fixed_data
from barnsite.planner.changes import Amendment
from barnsite.planner.fixes.ranking import best_fixes, remedies
from tests.maps.support import BARN, CORNER, PIT, SOUTH_ROAD, application, forty, layer, parcel, parcels
from tests.planner.support import after, failures, fixes_of, place_of, proposal_of, why_not
from tests.support import review_of

ROAD = layer([SOUTH_ROAD], right_of_way_ft=66)


def test_a_barn_moves_straight_away_from_the_road():
    data = application([BARN], {"barn": box(500, 120.5, 700, 200)}, roads=ROAD)
    fix = fixes_of(data, "move")[0]
    assert fix.words == "Move the barn 13 ft north, away from the road."
    assert not fix.provisional
    assert failures(after(data, fix)) == []


def test_a_pit_leaves_a_corner_by_the_diagonal_or_by_two_legs():
    square, skew = (application([PIT], {"pit": box(321.5, y, 450, 450)}) for y in (321.5, 335.5))
    assert fixes_of(square, "move")[0].words.startswith("Move the pit 41 ft northeast,")
    assert "about 33 ft northeast (15 ft north and 29 ft east)" in fixes_of(skew, "move")[0].words


def test_a_move_goes_round_what_stands_in_the_way():
    old = BARN | {"id": "old", "status": "existing", "built_on": "1990-01-01"}
    data = application([PIT, old], {"pit": box(600, 300, 700, 400), "old": box(400, 410, 620, 500)})
    fix = fixes_of(data, "move")[0]
    assert fix.figures["east_ft"] == pytest.approx(21, abs=1)
    assert fix.figures["north_ft"] == pytest.approx(50, abs=1)


def test_a_turn_where_it_stands_is_offered_too():
    data = application([BARN], {"barn": box(600, 60, 640, 260)})
    assert [fix.words.split()[0] for fix in fixes_of(data, "move")] == ["Move", "Turn"]


def test_a_barn_takes_its_pit_along():
    drawn = {"barn": box(500, 80, 700, 160), "pit": box(510, 90, 690, 150)}
    data = application([PIT | {"under_housing": True}, BARN], drawn)
    fix = fixes_of(data, "move")[0]
    assert fix.change.footprints["barn"].covers(fix.change.footprints["pit"])
    assert failures(after(data, fix)) == []


def test_a_survey_of_the_old_place_gives_way_and_an_unmapped_distance_shrinks():
    barn = BARN | {"distances_ft": {"property_line": 80, "private_well": 200}}
    data = application([barn], {"barn": box(500, 80.5, 700, 160)})
    distances = after(data, fixes_of(data, "move")[0]).figures["distances_ft"]["barn"]
    assert (distances["property_line"], distances["private_well"]) == (100.5, 180)


def test_a_move_that_may_near_an_unmapped_well_is_not_offered():
    data = application([BARN | {"distances_ft": {"private_well": 55}}], {"barn": box(500, 80, 700, 160)})
    assert fixes_of(data, "move") == []
    assert "would break something else" in why_not(data, "ATCP 51.12(1)")


def test_a_holding_without_room_says_so():
    data = application(
        [PIT], {"pit": box(200, 200, 300, 300)}, parcels=parcels(parcel("0010", "A", box(0, 0, 690, 900)))
    )
    assert why_not(data, "ATCP 51.12(2)") == (
        "The pit is 150 ft too close. The setbacks leave no land for the pit, however it is turned."
    )


def test_what_is_built_is_not_moved():
    data = application([BARN | {"status": "existing", "built_on": "2015-01-01"}], {"barn": box(500, 80, 700, 160)})
    assert why_not(data, "ATCP 51.12(1)") == "The barn is 20 ft too close. It is built already, so it cannot be moved."


def test_a_new_pit_that_is_excused_beside_an_old_one_is_left_alone():
    old = PIT | {"id": "old", "status": "existing", "built_on": "2000-01-01", "volume_cuft": 9000}
    data = application(
        [PIT | {"volume_cuft": 8000}, old], {"pit": box(620, 200, 700, 300), "old": box(500, 200, 600, 300)}
    )
    assert fixes_of(data, "move") == []


feet = st.floats(150, 1170)
points = st.builds(Point, st.floats(-200, 2800), st.floats(-200, 1500))


@st.composite
def footprints(draw):
    x, y, length, width = draw(feet), draw(feet), draw(st.floats(40, 280)), draw(st.floats(30, 160))
    whole = box(x - length / 2, y - width / 2, x + length / 2, y + width / 2)
    outline = draw(st.sampled_from([whole, Point(x, y).buffer(width / 2), whole - box(x, y, x + 500, y + 500)]))
    return affinity.rotate(outline, draw(st.floats(0, 180)), (x, y))


@st.composite
def farms(draw):
    """One to three forties at any bearing, with a bent road, some wells and a herd on either side of 1,000."""
    angle = draw(st.sampled_from([0, 1.5, 30]))

    def turned(shape):
        return affinity.rotate(shape, angle, (660, 660))

    land = [forty(), forty(east=1), forty(north=1)][: draw(st.integers(1, 3))]
    road = LineString([(-2000, draw(st.floats(-100, 400))), draw(points), (4000, draw(st.floats(-100, 1400)))])
    return application(
        [PIT | {"construction": draw(st.sampled_from(["concrete", "earthen_lined", "earthen_unlined"]))}, BARN],
        {"pit": turned(draw(footprints())), "barn": turned(draw(footprints()))},
        {"herd": {"beef_steer_or_cow": draw(st.sampled_from([700, 1000]))}},
        parcels=parcels(*(parcel(f"00{n}0", "ACME", turned(shape)) for n, shape in enumerate(land, 1))),
        roads=layer([(turned(road), {})], right_of_way_ft=66),
        private_wells=layer([(well, {}) for well in draw(st.lists(points, max_size=4))], complete=draw(st.booleans())),
    )


@settings(max_examples=25)
@given(farms())
def test_every_fix_mends_its_findings_and_breaks_no_other(data):
    proposal = proposal_of(data)
    found = remedies(proposal)
    for fix in found.fixes:
        left = failures(proposal.review)
        for finding in fix.mends:
            left = _without(left, (finding.cite, finding.subject or "")) if finding.outcome == "fails" else left
        assert failures(after(data, fix)) == left
        for id, moved in fix.change.footprints.items():
            assert moved.area == pytest.approx(proposal.site.footprints[id].area)
            assert not any(moved.intersects(other) for name, other in proposal.site.footprints.items() if name != id)
    answered = [*(finding for fix in found.fixes for finding in fix.mends), *(each.finding for each in found.unfixed)]
    assert all(finding in answered for finding in proposal.review.findings if finding.outcome == "fails")


def _without(items, item):
    return items[: items.index(item)] + items[items.index(item) + 1 :]


@settings(max_examples=10)
@given(farms())
def test_the_best_fixes_together_leave_nothing_to_fix(data):
    proposal = proposal_of(data)
    fixed = fixed_data(data, proposal, sum((fix.change for fix in best_fixes(proposal)), Amendment()))
    assert remedies(proposal_of(fixed)).fixes == ()
    assert set(failures(review_of(fixed))) <= set(failures(proposal.review))


@settings(max_examples=20)
@given(farms(), st.sampled_from(["pit", "barn"]), st.floats(0, 1))
def test_nothing_within_the_buildable_area_fails_even_at_its_edge(data, id, along):
    proposal, place = proposal_of(data), place_of(data, id)
    area = place.area.shape
    edge = None if area.is_empty else area.boundary.interpolate(along, normalized=True).buffer(40).intersection(area)
    for footprint in filter(None, [place.site, edge and max(getattr(edge, "geoms", [edge]), key=lambda p: p.area)]):
        review = review_of(fixed_data(data, proposal, Amendment(footprints={id: footprint})))
        assert [cite for cite, subject in failures(review) if subject == id] == []


@settings(max_examples=15)
@given(st.floats(150, 349), st.floats(150, 700), st.floats(-90, 90))
def test_no_shorter_move_would_do(x, y, angle):
    """On a bare forty the room is a square, so the shortest move follows from the footprint's bounds."""
    pit = affinity.rotate(box(x, y, x + 200, y + 100), angle)
    west, south, _, _ = pit.bounds
    shortest = Point(max(350 - west, 0), max(350 - south, 0)).distance(Point(0, 0))
    place = place_of(application([PIT], {"pit": pit}), "pit")
    assert place.placement.travel_ft(affinity.translate(pit, *CORNER)) <= shortest * 1.02 + 2


@pytest.mark.parametrize(
    ("typed", "feet"),
    [(None, 110), (240, 110), (260, 110), (238, 112), (200, 150), ({"south": 200}, 150), ({"by the fence": 200}, 150)],
)
def test_a_move_makes_up_for_a_survey_that_is_shorter_than_the_map(typed, feet):
    pit = PIT | {"distances_ft": {"property_line": typed}}
    data = application([pit], {"pit": box(600, 240.4, 700, 340)})
    fix = fixes_of(data, "move")[0]
    assert fix.figures["north_ft"] == pytest.approx(feet, abs=1)
    assert failures(after(data, fix)) == []


@pytest.mark.parametrize("typed", [30, {"shed well": 30}])
def test_a_move_does_not_forget_a_typed_well_that_the_map_lacks(typed):
    wells = layer([(Point(100, 1200), {"name": "house well"})], complete=True)
    pit = PIT | {"distances_ft": {"private_well": typed}}
    data = application([pit], {"pit": box(600, 240, 700, 340)}, private_wells=wells)
    assert [failures(after(data, fix)) for fix in fixes_of(data, "move")] == [[("ATCP 51.12(5)(b)", "pit")]]
