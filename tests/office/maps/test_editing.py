from datetime import date

import pytest

from barnsite.files.documents.loading import load_data
from barnsite.files.documents.reviewing import review_loaded
from barnsite.office import store
from barnsite.office.cases.models import Case
from barnsite.office.cases.outlines import renamed
from barnsite.office.cases.revisions import assess_application, save_revision
from barnsite.office.maps.geometry import place_text
from barnsite.office.maps.survey import survey_of
from barnsite.office.paths import with_value

BESIDE_THE_PIT = "43.54215, -90.63590"
FARMSTEAD = "43.5415, -90.6365"


def review_of(page):
    """As `barnsite check` reads the saved application, with nothing cached."""
    return review_loaded(load_data(page.data, store.folder()), date.today())


def feet(page, id_, target):
    return float(review_of(page).figures["measured_ft"][id_][target])


def failures(page):
    return [(f.subject, f.cite) for f in review_of(page).findings if f.outcome == "fails"]


def change(page, path, value):
    save_revision(page.case, page.case.number, with_value(page.data, path, value), note="Changed")


def test_the_page_opens_on_what_fails_and_writes_nothing(hillside, visit):
    assert "Within 100 ft of a road right-of-way" in visit(hillside.address)
    state = hillside.get("state")
    assert state["selected"] == "structure|new barn"
    failing = {line["properties"]["text"] for line in state["dimensions"] if line["properties"]["fails"]}
    assert failing == {"240 ft to line", "41.8 ft to road"}
    assert {mark["properties"]["look"] for mark in state["marks"]} == {"zone", "buildable"}
    assert hillside.get("state", drawn=state["drawn"])["surroundings"] is None


@pytest.mark.parametrize(("south", "fails"), [(109, True), (111, False)])
def test_a_move_is_in_ground_feet(hillside, south, fails):
    hillside.send("move", id="pit", feet=south, towards="S")
    assert feet(hillside, "pit", "property_line") == pytest.approx(240 + south, abs=0.02)
    assert (("pit", "ATCP 51.12(2)") in failures(hillside)) is fails


def test_the_cached_site_gives_the_review_of_the_command(samples, map_of):
    for page in map(map_of, samples.values()):
        page.send("move", id="new barn", feet=12, towards="NW")
        assert assess_application(page.data, date.today()).review == review_of(page)
        assert survey_of(page.data).assessment.review == review_of(page)


def test_a_preview_saves_nothing(hillside):
    seen = hillside.get("preview", edit="move", id="pit", feet=50, towards="S")
    assert "The pit is 290 ft" in seen["review"]
    assert hillside.case.number == 1


def test_a_new_size_becomes_the_basins(hillside):
    hillside.send("shape", id="pit", size="320 x 180 ft")
    assert float(review_of(hillside).figures["measured_sqft"]["pit"]) == pytest.approx(320 * 180, abs=0.5)
    basin = hillside.data["structures"][2]["shape"]
    assert (basin["length_ft"], basin["width_ft"], basin["depth_ft"]) == ("320", "180", "12")


def test_a_quarter_turn_trades_length_for_width(hillside):
    hillside.send("turn", id="pit", clockwise=90)
    assert feet(hillside, "pit", "property_line") == pytest.approx(240 - (300 - 200) / 2, abs=0.02)


def test_values_sent_back_as_they_were_shown_change_nothing(hillside):
    hillside.send("shape", id="pit", size="300 x 200 ft", bearing="89.3")
    assert hillside.case.number == 1


@pytest.mark.parametrize(
    ("edit", "fields", "field", "words"),
    [
        ("move", {"id": "pit", "feet": "900", "towards": "N"}, "", "off the farm's land"),
        ("move", {"id": "pit", "feet": "far", "towards": "N"}, "feet", "far"),
        ("shape", {"id": "pit", "size": "40 x 20"}, "", "sloping sides would meet"),
        ("add", {"id": "PIT", "kind": "housing", "status": "new", "size": "9 x 9"}, "id", "already has"),
        (
            "outline",
            {"id": "pit", "points": "43.541 -90.636;43.542 -90.635;43.541 -90.635;43.542 -90.636"},
            "points",
            "cross",
        ),
        ("add_parcel", {"parcel": "12345"}, "", "has no parcel"),
        ("override", {"role": "roads", "feature": "HILLSIDE RD", "treat_as": "left_out"}, "reason", "Say why"),
        ("add_feature", {"thing": "stream", "name": "Run", "points": FARMSTEAD}, "points", "two places"),
        ("fix", {"fix": "Move the pit 1 ft."}, "", "no longer offered"),
    ],
)
def test_a_bad_change_is_explained(hillside, edit, fields, field, words):
    at, message = hillside.refused(edit, **fields)
    assert (at, words in message) == (field, True), message


def test_a_stale_page_gets_a_conflict_and_the_other_version(hillside):
    hillside.send("move", id="pit", feet=50, towards="S")
    answer = hillside.send("move", 409, id="pit", feet=5, towards="N", base=1)
    assert (answer["number"], hillside.case.number) == (2, 2)
    assert "The pit is 290 ft" in answer["review"]


def test_a_frozen_application_does_not_move(hillside):
    Case.objects.filter(pk=hillside.pk).update(frozen=True)
    assert "frozen" in hillside.refused("move", id="pit", feet=5, towards="S")[1]


def test_a_fix_is_applied_and_taken_back(hillside):
    first = hillside.data
    for id_ in ("pit", "new barn"):
        ghost = next(each["properties"] for each in hillside.get("fixes")["ghosts"] if each["properties"]["id"] == id_)
        hillside.send("fix", fix=ghost["fix"])
    assert review_of(hillside).verdict == "meets"
    hillside.send("restore", revision=1)
    assert (hillside.data, hillside.case.number) == (first, 4)


def test_a_placed_well_joins_the_countys_and_can_be_moved_and_removed(hillside):
    before = hillside.data
    hillside.send("add_feature", thing="private_well", name="Yard well", points=BESIDE_THE_PIT)
    assert feet(hillside, "pit", "private_well") < 100
    assert feet(hillside, "new barn", "private_well") == pytest.approx(240, abs=0.5)
    well = {"role": "private_wells", "feature": "Yard well"}
    hillside.send("override", **well, treat_as="moved", reason="Surveyed", points="43.5402, -90.6390")
    assert feet(hillside, "pit", "private_well") > 500
    hillside.send("remove_feature", **well)
    assert hillside.data == before


def test_an_override_shows_its_reason_and_can_be_taken_back(hillside):
    road = {"role": "roads", "feature": "HILLSIDE RD"}
    assert "Discontinued" in hillside.send("override", **road, treat_as="left_out", reason="Discontinued")["review"]
    assert failures(hillside) == [("pit", "ATCP 51.12(2)")]
    hillside.send("remove_override", **road)
    assert len(failures(hillside)) == 2


def test_a_layer_that_may_miss_some_shows_no_pass(hillside):
    def needs():
        return {need.key for finding in review_of(hillside).findings for need in finding.needs}

    hillside.send("vouch", role="private_wells")
    assert "site.private_wells.complete" in needs()
    hillside.send("vouch", role="private_wells", sure="yes")
    assert not needs()


def test_a_structure_without_a_place_holds_back_the_verdict_but_not_the_findings(hillside):
    change(hillside, ("structures", 3), {"id": "lot", "kind": "animal_lot", "status": "new"})
    review = hillside.get("state")["review"]
    assert "absent from the drawing" in review
    assert "The pit is 240 ft" in review
    assert "absent from the drawing" not in hillside.send("place", id="lot", size="100 x 80")["review"]
    hillside.send("remove", id="lot")
    assert list(review_of(hillside).figures["measured_sqft"]) == ["old barn", "new barn", "pit"]


def test_no_outline_is_lost_while_the_structures_cannot_be_read(hillside):
    change(hillside, ("structures", 0, "kind"), "castle")
    assert "To correct" in hillside.refused("add", id="shed", kind="housing", status="new", size="9 x 9")[1]


def test_an_altered_structure_is_compared_with_its_kept_outline(hillside):
    change(hillside, ("structures", 1, "status"), "altered")
    hillside.affirm("keep_outline", id="new barn")
    assert ("new barn", "ATCP 51.12(1)") not in failures(hillside)
    hillside.send("move", id="new barn", feet=10, towards="E")
    assert ("new barn", "ATCP 51.12(1)") in failures(hillside)


def test_an_outline_follows_a_new_name(hillside):
    hillside.send("move", id="pit", feet=1, towards="S")
    data = renamed(with_value(hillside.data, ("structures", 2, "id"), "lagoon"), "pit", "lagoon")
    assert "lagoon" in assess_application(data).review.figures["measured_ft"]


def test_a_new_farm_takes_the_offices_layers_with_its_first_parcel(samples, new_case, map_of):
    page = map_of(new_case())
    assert "099004720000" in page.get("state", search="0990047-20000")["tools"]
    in_view = page.get("parcels", box="-90.637,43.541,-90.636,43.542")["parcels"]
    assert "parcels|099004720000" in {parcel["properties"].get("select") for parcel in in_view}
    assert page.get("parcels", box="-92,43,-88,46")["parcels"] is None
    assert "80 acres" in page.send("add_parcel", parcel="099004670000")["tools"]
    assert page.data["site"]["roads"]["right_of_way_ft"] == "66"
    page.send("remove_parcel", parcel="099004670000")
    assert "parcels" not in page.data["site"]


def test_a_farm_is_drawn_in_an_office_without_layers(new_case, map_of, visit):
    page = map_of(new_case(county=None))
    assert "Where is the farm?" in visit(page.address)
    assert "county" in page.refused("add", id="barn", kind="housing", status="new", size="9 x 9")[1]
    page.send("county", county="Vernon")
    page.send("add", id="barn", kind="housing", status="new", size="200 x 100", view=FARMSTEAD)
    page.send("draw_land", points="43.541 -90.64; 43.543 -90.64; 43.543 -90.63; 43.541 -90.63")
    # 0.0005 degrees of latitude are 182 ft, of which the barn's half width takes 50.
    assert feet(page, "barn", "property_line") == pytest.approx(132, abs=1.5)
    page.send("add_feature", thing="road", name="Town Rd", width="66", points="43.541 -90.65; 43.541 -90.62")
    assert feet(page, "barn", "road") == pytest.approx(132 - 33, abs=1.5)
    page.send("vouch", role="navigable_lakes", sure="yes")
    assert page.data["site"]["navigable_lakes"] == "none"
    page.send("clear")
    assert "site" not in page.data


def centre_of(page, id_):
    survey = survey_of(page.data)
    return place_text(survey.footprints[id_].centroid, survey.system)


def test_a_pit_is_dropped_in_a_barn_only_if_it_is_under_it(hillside):
    onto_the_barn = {"id": "pit", "size": "100 x 100", "centre": centre_of(hillside, "new barn")}
    assert "The pit would overlap the new barn" in hillside.refused("shape", **onto_the_barn)[1]
    change(hillside, ("structures", 2, "under_housing"), True)
    hillside.send("shape", **onto_the_barn)


def test_structures_that_overlap_already_can_be_drawn_apart(hillside):
    change(hillside, ("structures", 2, "under_housing"), True)
    hillside.send("shape", id="pit", size="100 x 100", centre=centre_of(hillside, "new barn"))
    change(hillside, ("structures", 2, "under_housing"), None)
    hillside.send("move", id="pit", feet=30, towards="S")
    assert "overlap" in hillside.refused("move", id="pit", feet=30, towards="N")[1]


def test_a_new_structure_is_set_down_clear_of_the_last(new_case, map_of):
    page = map_of(new_case())
    for id_ in ("one", "two"):
        page.send("add", id=id_, kind="housing", status="new", size="200 x 100", view=FARMSTEAD)
    one, two = survey_of(page.data).footprints.values()
    assert 0 < one.distance(two) < 5


@pytest.mark.parametrize("sent", [{"to": "pit"}, {"shares": {"pit": "100%"}}])
def test_a_pit_to_which_manure_goes_is_not_removed_and_the_way_out_is_told(hillside, sent):
    change(hillside, ("nutrients", "groups"), [{"id": "cows", "animal": "dairy_cow", "head": "100", **sent}])
    assert (
        "The pit was not removed, because the application still names it under “Manure”"
        in hillside.refused("remove", id="pit")[1]
    )
    change(hillside, ("nutrients", "groups"), None)
    hillside.send("remove", id="pit")
