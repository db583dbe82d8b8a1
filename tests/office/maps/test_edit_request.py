import pytest

from barnsite.geo.systems import LONGITUDE_LATITUDE
from barnsite.office.maps.edits.request import EditError, EditRequest, parse_degrees, parse_size


@pytest.mark.parametrize(
    "typed",
    ["300 x 200 ft", "300x200", "300' by 200'", "300 ft X 200 feet", "300*200", "300 \u00d7 200", "100 yd x 200 ft"],
)
def test_a_size_is_read_as_people_type_it(typed):
    assert parse_size(typed) == (300, 200)


def test_a_unit_at_the_end_is_that_of_both_sides():
    assert parse_size("100 x 50 yd") == (300, 150)


@pytest.mark.parametrize("typed", ["300", "300 x", "3 x 4 x 5", "0 x 5", "0.5 x 5", "5281 x 10", "-3 x 4", "90 x 60 m"])
def test_what_is_no_size_is_refused(typed):
    with pytest.raises(ValueError, match=r"\w"):
        parse_size(typed)


@pytest.mark.parametrize(("typed", "degrees"), [("45", 45), ("45°", 45), ("-90 degrees", 270), ("360", 0)])
def test_an_angle(typed, degrees):
    assert parse_degrees(typed) == degrees


def place(typed):
    return EditRequest({"at": typed}).points("at", "Vernon", LONGITUDE_LATITUDE)[0].coords[0]


@pytest.mark.parametrize("typed", ["43.54, -90.63", "-90.63 43.54", "43.54° N, 90.63° W", "(43.54,\u221290.63)"])
def test_a_place_is_read_in_either_order(typed):
    assert place(typed) == (-90.63, 43.54)


@pytest.mark.parametrize(
    "typed", ["", ";", "43.54", "43°32'24\"N 90°37'48\"W", "43,54 -90,63", "45.5, -88.1", "999, 999"]
)
def test_what_is_no_place_in_the_county_is_refused(typed):
    with pytest.raises(EditError):
        place(typed)
