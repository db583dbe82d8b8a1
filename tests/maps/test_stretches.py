"""ATCP 51.12(1)(d), (2)(b) and (2)(c): no growth toward a road within the setback, however the map names its legs."""

import math

import pytest
from shapely import LineString, MultiLineString, Point, Polygon, affinity, box

from tests.maps.support import BARN, PIT, layer, named, parcel, parcels, site_review
from tests.support import worst

OLD = {"status": "altered", "built_on": "1998-06-01"}
WIDE = parcels(parcel("0010", "ACME DAIRY", box(-3000, -3000, 4000, 4000)))
SOUTH, EAST = LineString([(-2000, 0), (1000, 0)]), LineString([(1000, 0), (1000, 2000)])
BEND = LineString([*SOUTH.coords, (1000, 2000)])
BEFORE = box(400, 150, 600, 350)


def roads(*shapes, **keys):
    return layer([(shape, {"name": "Oak Rd"}) for shape in shapes], right_of_way_ft=66, **keys)


def grown(now, road, before=BEFORE, structure=PIT, given=None, land=WIDE):
    id_ = structure["id"]
    earlier = layer(named(**{id_: before}))
    return site_review([structure | OLD], {id_: now}, given, roads=road, previous_structures=earlier, parcels=land)


def asked(review):
    return [f for f in review.findings if f.doubt and f.doubt.id.startswith("approach of")]


def to_the_east(gap):
    """The old pit, lengthened until it is this far from the east leg's right-of-way."""
    return box(400, 150, 967 - gap, 350)


def arc(radius, start, end, center):
    turns = (math.radians(degrees) for degrees in range(start, end + 1))
    return [(center[0] + radius * math.sin(turn), center[1] - radius * math.cos(turn)) for turn in turns]


@pytest.mark.parametrize(
    "shapes",
    [
        [BEND],
        [BEND.reverse()],
        [SOUTH, EAST],
        [MultiLineString([SOUTH, EAST])],
        [BEND.buffer(33)],
        [SOUTH.buffer(33, cap_style="flat"), EAST.buffer(33, cap_style="flat")],
        [LineString([(-2000, 0), (3000, 0)]), EAST],
        [LineString([(-2000, 0), *arc(200, 0, 90, (800, 200)), (1000, 2000)])],
        [SOUTH, LineString([(1000, 250), (3000, 250)])],
    ],
    ids=["line", "reversed", "pieces", "parts", "outline", "outlines", "side road", "rounded", "dead end"],
)
def test_a_pit_that_grows_toward_the_other_leg_waits_for_the_board(shapes):
    (finding,) = asked(grown(to_the_east(217), roads(*shapes)))
    assert (finding.outcome, finding.subject) == ("needs_decision", "pit")
    assert not asked(grown(box(200, 150, 600, 350), roads(*shapes)))


@pytest.mark.parametrize(("gap", "is_asked"), [(349, True), (350, False), (351, False)])
def test_only_a_leg_within_the_setback_counts(gap, is_asked):
    assert bool(asked(grown(to_the_east(gap), roads(BEND)))) is is_asked


@pytest.mark.parametrize(("gap", "is_asked"), [(299, True), (299.95, False), (300, False), (301, False)])
def test_a_pit_that_was_near_both_legs_may_stay(gap, is_asked):
    assert bool(asked(grown(to_the_east(gap), roads(BEND), to_the_east(300)))) is is_asked


@pytest.mark.parametrize(
    "shapes",
    [
        [LineString([(-2000, 0), (3000, 0)])],
        [LineString([(-2000, 0), (650, 0)]), LineString([(650, 0), (3000, 0)])],
        [LineString([(-2000, 0), (650, 0), (650, -2000)])],
        [LineString([(-2000, 0), (3000, 0)]), LineString([(700, 0), (700, -2000)])],
        [LineString([(-2000, 0), (700, 0)])],
        [LineString([(-2000, 0), (900, 0), (3000, 400)])],
        [LineString([(-2000, 0), *((x, -y) for x, y in arc(500, 0, 90, (600, 500)))])],
        [box(-2000, -50, 650, 50), box(650, -33, 3000, 33)],
        [box(-2000, -33, 950, 33), box(950, -50, 3000, 50)],
    ],
    ids=["straight", "pieces", "turns away", "far side", "ends", "bends", "curves away", "narrows", "widens"],
)
def test_a_pit_may_grow_along_its_road(shapes):
    review = grown(to_the_east(217), roads(*shapes))
    assert not asked(review)
    assert worst(review, "ATCP 51.12(2)").outcome.ok


@pytest.mark.parametrize("radius", [600, 1000, 3000])
def test_a_pit_may_follow_the_inside_of_a_gentle_curve(radius):
    center, before = (500, radius), box(400, 200, 600, 300)
    now = before.union(affinity.rotate(before, math.degrees(150 / radius), center)).convex_hull
    review = grown(now, roads(LineString(arc(radius, -60, 60, center))), before)
    assert not asked(review)


WEST_PIECE, EAST_PIECE = LineString([(-2000, 0), (700, 0)]), LineString([(700, 0), (3000, 0)])


def in_pieces(*shapes, names=("Oak Rd", "Moe Rd", "Elm Rd")):
    return layer([(shape, {"name": name}) for shape, name in zip(shapes, names, strict=False)], right_of_way_ft=66)


@pytest.mark.parametrize("names", [("Oak Rd", "Moe Rd"), ("Oak Rd", None), (None, None)])
@pytest.mark.parametrize("width", [0, 33], ids=["lines", "outlines"])
@pytest.mark.parametrize(("south", "is_ok"), [(149, False), (150, True), (151, True)])
def test_a_pit_may_grow_along_a_straight_road_whatever_its_pieces_are_called(names, width, south, is_ok):
    pieces = (each.buffer(width, cap_style="flat") if width else each for each in (WEST_PIECE, EAST_PIECE))
    review = grown(BEFORE.union(box(600, south, 800, 350)), in_pieces(*pieces, names=names))
    assert (worst(review, "ATCP 51.12(2)").outcome.ok, asked(review)) == (is_ok, [])


@pytest.mark.parametrize(
    "others",
    [
        [LineString([(700, 0), (2000, 700)])],
        [LineString([(700, 0), (1000, 0), (1000, 2000)])],
        [EAST_PIECE, EAST],
        [box(700, -50, 3000, 50)],
    ],
    ids=["veers in", "then turns in", "side road", "wider"],
)
def test_a_pit_may_not_grow_toward_another_road_that_meets_its_own(others):
    review = grown(box(400, 150, 800, 350), in_pieces(WEST_PIECE, *others))
    assert worst(review, "ATCP 51.12(2)").outcome == "fails"


def test_a_pit_may_follow_a_gentle_curve_of_pieces_with_no_names():
    center, before = (500, 1000), box(400, 200, 600, 300)
    now = before.union(affinity.rotate(before, 9, center)).convex_hull
    pieces = (LineString(arc(1000, *turn, center)) for turn in ((-60, 12), (12, 60)))
    assert worst(grown(now, in_pieces(*pieces, names=(None, None)), before), "ATCP 51.12(2)").outcome.ok


def test_a_barn_may_grow_along_a_road_of_two_names():
    review = grown(box(500, 80, 800, 200), in_pieces(WEST_PIECE, EAST_PIECE), box(500, 80, 600, 200), BARN)
    assert worst(review, "ATCP 51.12(1)").outcome.ok


def test_a_typed_earlier_distance_to_a_piece_is_kept():
    typed = PIT | {"previous_distances_ft": {"road": {"Moe Rd": 150}}}
    review = grown(box(400, 150, 800, 350), in_pieces(WEST_PIECE, EAST_PIECE), structure=typed)
    assert worst(review, "ATCP 51.12(2)").outcome == "fails"


@pytest.mark.parametrize(("south", "is_ok"), [(149, False), (150, True), (151, True)])
def test_new_storage_beside_old_along_a_road_of_two_names(south, is_ok):
    old = PIT | {"id": "old", "status": "existing", "built_on": "1998-06-01", "volume_cuft": 90_000}
    drawn, road = {"old": BEFORE, "pit": box(630, south, 750, 350)}, in_pieces(WEST_PIECE, EAST_PIECE)
    review = site_review([old, PIT | {"volume_cuft": 50_000}], drawn, roads=road, parcels=WIDE)
    assert worst(review, "ATCP 51.12(2)", "pit").outcome.ok is is_ok


@pytest.mark.parametrize(("south", "is_ok"), [(149, False), (150, True), (151, True)])
def test_a_pit_may_grow_along_a_straight_line_with_two_neighbors(south, is_ok):
    beyond = parcel("0020", "J. Olson", box(-2000, -900, 700, 0)), parcel("0030", "K. Berg", box(700, -900, 3000, 0))
    land = parcels(parcel("0010", "A", box(-2000, 0, 3000, 3000)), *beyond)
    review = grown(BEFORE.union(box(600, south, 800, 350)), "none", land=land)
    assert (worst(review, "ATCP 51.12(2)").outcome.ok, asked(review)) == (is_ok, [])


def test_two_names_fail_outright():
    review = grown(to_the_east(217), layer(named(Oak=SOUTH, Moe=EAST), right_of_way_ft=66))
    assert (worst(review, "ATCP 51.12(2)").outcome, asked(review)) == ("fails", [])


@pytest.mark.parametrize(("gap", "is_asked"), [(99, True), (100, False), (101, False)])
@pytest.mark.parametrize("south", [20, 60], ids=["on the right-of-way", "beside it"])
def test_a_barn_is_held_to_the_local_setback(gap, is_asked, south):
    review = grown(box(700, south, 967 - gap, 200), roads(BEND), box(700, south, 800, 200), BARN)
    assert bool(asked(review)) is is_asked


def test_a_typed_distance_still_names_the_whole_road():
    typed = PIT | {"distances_ft": {"road": {"Oak Rd": 118}}}
    review = grown(to_the_east(217), roads(BEND), structure=typed)
    assert review.figures["distances_ft"]["pit"]["road"] == 118
    assert asked(review)[0].doubt.found == "from 367 ft to 217 ft"


def test_the_boards_answer_settles_it():
    doubt = asked(grown(to_the_east(217), roads(BEND)))[0].doubt
    given = {"explanations": [{"about": doubt.id, "text": "It is one road.", "figures": doubt.figures}]}
    outcomes = [asked(grown(to_the_east(gap), roads(BEND), given=given))[0].outcome for gap in (217, 150)]
    assert outcomes == ["meets", "needs_decision"]


@pytest.mark.parametrize(("new", "is_asked"), [(box(630, 150, 750, 350), True), (box(250, 150, 370, 350), False)])
def test_new_storage_beside_old_is_no_closer_to_either_leg(new, is_asked):
    old = PIT | {"id": "old", "status": "existing", "built_on": "1998-06-01", "volume_cuft": 90_000}
    pits = [old, PIT | {"volume_cuft": 50_000}]
    review = site_review(pits, {"old": BEFORE, "pit": new}, roads=roads(BEND), parcels=WIDE)
    assert worst(review, "ATCP 51.12(2)", "pit").outcome.ok
    assert bool(asked(review)) is is_asked


@pytest.mark.parametrize(("now", "is_asked"), [(box(400, 150, 800, 350), True), (box(200, 150, 600, 350), False)])
def test_a_property_line_that_curves_without_a_corner(now, is_asked):
    edge = [(-2000, 0), (850, 0), (937, 50), (1937, 1782), (-2000, 1782)]
    review = grown(now, "none", land=parcels(parcel("0010", "A", Polygon(edge))))
    assert bool(asked(review)) is is_asked


def test_wells_of_one_name_are_each_judged_on_their_own():
    """ATCP 51.12(5)(c)."""
    places = {"Well": [Point(500, 140), Point(660, 250)], "Well (2)": [Point(500, 360)]}
    wells = layer([(place, {"name": name}) for name, each in places.items() for place in each], complete=True)
    earlier = layer(named(barn=BEFORE))
    review = site_review(
        [BARN | OLD], {"barn": box(400, 150, 640, 350)}, private_wells=wells, previous_structures=earlier
    )
    assert worst(review, "ATCP 51.12(5)").outcome == "fails"
