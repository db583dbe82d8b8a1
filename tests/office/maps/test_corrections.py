"""A correction stays with its feature when a layer is replaced, and a layer says what became of its features."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from barnsite.office.maps.survey import survey_of
from tests.office.maps.test_editing import change, review_of

NEAR, FAR = [-90.6359, 43.54215], [-90.6390, 43.5402]


@pytest.fixture
def use_wells(client, hillside):
    """Uploads unnamed wells at these places, and has the farm take them. None is a well without a place."""

    def use(*places):
        features = [
            {"type": "Feature", "properties": {}, "geometry": place and {"type": "Point", "coordinates": place}}
            for place in places
        ]
        file = SimpleUploadedFile("w.geojson", json.dumps({"type": "FeatureCollection", "features": features}).encode())
        layer = client.post("/maps/upload/", {"county": "Vernon", "role": "private_wells", "upload": file}).url
        client.post(layer, {"complete": "yes"})
        return hillside.send("update_layers")

    return use


def wells_of(page):
    return [well.name for well in survey_of(page.data).site.layers["private_well"]]


def leave_out(page, name):
    page.send("override", role="private_wells", feature=name, treat_as="left_out", reason="Sealed")


def test_a_correction_follows_its_feature_into_a_layer_that_is_numbered_anew(hillside, use_wells):
    use_wells(FAR, NEAR)
    leave_out(hillside, "no. 1")
    use_wells(NEAR, FAR)
    assert wells_of(hillside) == ["no. 1"]
    leave_out(hillside, "no. 1")
    assert wells_of(hillside) == []
    first = hillside.data["site"]["private_wells"]["overrides"][0]
    hillside.send("remove_override", role="private_wells", feature="no. 1", at=first["at"])
    assert wells_of(hillside) == ["no. 2"]


def test_an_older_correction_is_tied_before_its_layer_is_replaced(hillside, use_wells):
    use_wells(FAR, NEAR)
    untied = {"feature": "no. 1", "treat_as": "left_out", "reason": "Sealed"}
    change(hillside, ("site", "private_wells", "overrides"), [untied])
    use_wells(NEAR, FAR)
    assert wells_of(hillside) == ["no. 1"]


def test_a_second_correction_of_a_moved_feature_replaces_the_first(hillside, use_wells):
    use_wells(FAR)
    moved = {"role": "private_wells", "feature": "no. 1", "treat_as": "moved", "reason": "Surveyed"}
    hillside.send("override", **moved, points="43.5404, -90.6390")
    hillside.send("override", **moved, points="43.5406, -90.6390")
    (correction,) = hillside.data["site"]["private_wells"]["overrides"]
    assert (correction["at"], correction["to"]) == ("43.540200, -90.639000", "43.540600, -90.639000")


def test_a_feature_without_a_place_is_accounted_for_and_can_be_checked(hillside, use_wells, visit):
    def needs():
        return {need.key for finding in review_of(hillside).findings for need in finding.needs}

    state = use_wells(FAR, None)
    assert "1 of 2 features can be used." in visit("/maps/")
    assert "The layer gives no shape" in visit("/maps/")
    assert "The layer gives no shape" in state["review"]
    assert "I have checked those private wells" in state["tools"]
    assert "site.private_wells.unplaced_checked" in needs()
    hillside.send("check_unplaced", role="private_wells", sure="yes")
    assert not needs()
