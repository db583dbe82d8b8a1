"""A correction stays with its feature when a layer is replaced, and a layer says what became of its features."""

import json
import re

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
        return hillside.affirm("update_layers")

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
    hillside.send("vouch", role="private_wells", sure="yes")  # the earlier layer had wells that this one lacks
    hillside.send("check_unplaced", role="private_wells", sure="yes")
    assert not needs()


def place_well(page, name):
    return page.send("add_feature", thing="private_well", name=name, points="43.54215, -90.6359")


def test_a_well_that_is_placed_anew_is_corrected_and_removed_apart_from_the_layers(hillside, use_wells):
    use_wells(FAR)
    leave_out(hillside, "no. 1")
    place_well(hillside, "no. 1")
    (placed,) = wells_of(hillside)
    assert "Remove it" in hillside.get("state", selected=f"private_wells|{placed}")["tools"]
    leave_out(hillside, placed)
    assert wells_of(hillside) == []
    hillside.send("remove_override", role="private_wells", feature="no. 1", at="", added="yes")
    assert wells_of(hillside) == [placed]
    hillside.send("remove_feature", role="private_wells", feature="no. 1")
    assert wells_of(hillside) == []


def test_an_older_correction_of_a_placed_well_does_not_pass_to_a_new_layer(hillside, use_wells):
    use_wells(FAR)
    place_well(hillside, "no. 2")
    untied = {"feature": "no. 2", "treat_as": "left_out", "reason": "Sealed"}
    change(hillside, ("site", "private_wells", "overrides"), [untied])
    use_wells(FAR, NEAR)
    assert wells_of(hillside) == ["no. 1", "no. 2"]


def test_a_road_that_is_placed_anew_counts_and_is_told_from_the_layers(hillside):
    def by_hand():
        return {not each.number for each in survey_of(hillside.data).site.layers["road"] if each.name == name}

    name = survey_of(hillside.data).site.layers["road"].items[0].name
    correction = {"role": "roads", "feature": name, "treat_as": "left_out", "reason": "Drawn wrong"}
    hillside.send("override", **correction)
    hillside.send("add_feature", thing="road", name=name, width="66", points="43.5404, -90.639; 43.5404, -90.63")
    assert by_hand() == {True}
    hillside.send("remove_override", role="roads", feature=name)
    assert "Which of the two?" in hillside.get("state", selected=f"roads|{name}")["tools"]
    assert hillside.refused("override", **correction)[0] == "which"
    hillside.send("override", **correction, which="placed")
    assert by_hand() == {False}


@pytest.mark.parametrize(("wells", "is_complete"), [((FAR, NEAR), True), ((FAR,), False)])
def test_a_new_layer_that_lacks_a_well_near_the_farm_is_not_taken_as_complete(hillside, use_wells, wells, is_complete):
    use_wells(NEAR)
    hillside.send("vouch", role="private_wells", sure="yes")
    message = use_wells(*wells)["message"]
    assert bool(hillside.data["site"]["private_wells"].get("complete")) is is_complete
    assert ("Check again" in message) is not is_complete


@pytest.fixture
def lane(client, hillside):
    """A road in two pieces, of which the second passes the structures. Gives the choices of the form."""
    ends = ([-90.6500, 43.54215], [-90.6450, 43.54215], [-90.6300, 43.54215])
    features = [
        {"type": "Feature", "properties": {"name": "Moe Ln"}, "geometry": {"type": "LineString", "coordinates": line}}
        for line in (ends[:2], ends[1:])
    ]
    roads = {"geojson": {"type": "FeatureCollection", "features": features}, "right_of_way_ft": 66}
    change(hillside, ("site", "roads"), roads)
    tools = hillside.get("state", selected="roads|Moe Ln")["tools"]
    return re.findall(r'value="([^"]+)"', re.search(r'<select id="which-piece".*?</select>', tools, re.DOTALL)[0])


@pytest.mark.parametrize(
    ("choice", "left", "is_doubted"), [(0, [], False), (1, [1], False), (2, [2], False), (None, [], True)]
)
def test_a_correction_is_of_a_whole_road_or_of_one_piece(hillside, lane, choice, left, is_doubted):
    piece = "" if choice is None else lane[choice]
    state = hillside.send(
        "override", role="roads", feature="Moe Ln", treat_as="left_out", reason="Private", piece=piece
    )
    assert [road.number for road in survey_of(hillside.data).site.layers["road"]] == left
    doubts = [finding.doubt.id for finding in review_of(hillside).findings if finding.doubt]
    assert ("pieces left out of the roads layer" in doubts) is is_doubted
    assert ("Moe Ln, one piece" in state["tools"]) is bool(left)


def test_a_piece_that_the_road_lacks_is_refused(hillside, lane):
    fields = {"role": "roads", "feature": "Moe Ln", "treat_as": "left_out", "reason": "Private"}
    assert hillside.refused("override", **fields, piece="43.5, -90.6") == ("piece", "Choose one.")
