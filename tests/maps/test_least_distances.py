"""A typed least distance gives way to the map's, and the review says so."""

import pytest

from tests.maps.support import notes, pit_at


@pytest.mark.parametrize(("least", "is_noted"), [(300, True), (596, True), (597, False), (600, False)])
def test_a_longer_distance_on_the_map_is_noted(least, is_noted):
    said = notes(pit_at(facts={"distances_ft": {"property_line": f"at least {least}"}}))
    assert (f"the map's 600 ft is used in place of the typed {least} ft or more" in said) is is_noted
