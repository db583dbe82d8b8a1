"""A spline that is saved with only its fit points is measured along its curve."""

import math

import pytest

from tests.maps.support import MIDDLE, VERNON, at, dxf, feet, pit_at, polyline
from tests.maps.test_not_counted import doubts


def spline(cad_layer, points, flags=8):
    fitted = (pair for point in points for pair in at(*point, 11))
    return [(0, "SPLINE"), (8, cad_layer), (70, flags), (71, 3), (72, 0), (73, 0), (74, len(points)), *fitted]


def drawing(tmp_path, *entities, **more):
    return {"file": str(dxf(tmp_path / "plan.dxf", *entities, **more)), "crs": VERNON}


def test_a_closed_spline_bulges_between_its_points(tmp_path):
    """Eight points on a circle of 100 ft, none of them nearest to the pit. Their chords would give 207.6 ft."""
    angles = [math.pi * (n + 0.5) / 4 for n in range(8)]
    pond = spline("POND", [(1000 + 100 * math.cos(a), 650 + 100 * math.sin(a)) for a in angles], flags=11)
    review = pit_at(navigable_lakes=drawing(tmp_path, pond) | {"complete": True})
    assert feet(review, "pit", "navigable_lake") == pytest.approx(200, abs=0.2)


@pytest.mark.parametrize("is_in_a_block", [False, True])
@pytest.mark.parametrize(("name", "expected"), [("STREAM", ["navigable stream on the drawing"]), ("CONTOURS", [])])
def test_a_spline_on_a_plan_is_a_line_like_any_other(tmp_path, is_in_a_block, name, expected):
    line = spline(name, [(0, 900), (600, 950), (600, 950), (1300, 900)])
    blocks = [[(0, "BLOCK"), (2, "B"), (70, 0), (10, 0), (20, 0)], line, [(0, "ENDBLK")]] * is_in_a_block
    placed = [(0, "INSERT"), (8, "0"), (2, "B"), (10, 0), (20, 0)] if is_in_a_block else line
    plan = drawing(tmp_path, polyline("pit", MIDDLE), placed, blocks=blocks)
    assert doubts(pit_at(structures=plan, navigable_streams="none")) == expected
