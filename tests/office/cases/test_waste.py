"""Working out manure, storage and land in the office."""

from urllib.parse import unquote

import pytest

from barnsite.office.cases.models import Case
from barnsite.office.cases.pages import panel_for
from barnsite.office.cases.revisions import save_revision
from barnsite.office.cases.steps import STEPS, step_for
from barnsite.office.paths import with_value
from barnsite.siting.documents.nutrients import Nutrients
from tests.office.pages import Page, assert_no_raw_keys, text_of, upload
from tests.siting.waste_support import dairy, group, pond, tank
from tests.support import structure

CHANGE = "application/fields/change/"
UNSIZED = structure("waste_storage", id="pit", storm={"outside_runoff_cuft": 0})
SHEET = b"Field,Acres,Owner,Crop,Yield,Tract\nnorth,40,Ann Lie,Corn silage,25,1204\nSouth,60,Bo,Alfalfa,5,\n"


@pytest.fixture
def opened(new_case):
    def open_(*structures, **nutrients):
        data = dairy(*structures, **nutrients)
        return new_case(**{key: data[key] for key in ("herd", "structures", "nutrients")})

    return open_


def test_every_key_of_the_nutrients_is_asked():
    asked = {key for step in STEPS for key in (*step.keys, ".".join(step.items_path))}
    assert {f"nutrients.{key}" for key in Nutrients.model_fields} <= asked
    step, position = step_for(("nutrients", "spreading_land", 3, "acres"), {})
    assert (step.name, position) == ("fields", 3)


def test_every_open_question_links_to_its_field(opened, rf, visit):
    gaps = {"groups": [{"id": "a.b", "animal": "dairy_cow", "head": 9}], "spreading_land": [{"id": "N.1"}]}
    gaps |= {"drainage": [{"id": "lot", "to": "pit"}]}
    case = opened(pond(storm={"outside_runoff_cuft": 9000}), **gaps)
    needs = [need.url.partition("#") for need in panel_for(rf.get("/"), case).needs if "#nutrients" in need.url]
    pages = {address: visit(address) for address in {address for address, _, _ in needs}}
    assert {"nutrients.storm_rain_in", "nutrients.spreading_land.0.acres"} <= {field for _, _, field in needs}
    assert [field for address, _, field in needs if unquote(field) not in Page(pages[address]).ids] == []
    for page in pages.values():
        assert_no_raw_keys(page)


def test_a_group_chooses_among_the_farms_own_storages(opened, visit):
    page = visit(f"/cases/{opened(tank(), tank('spare')).pk}/application/manure/")
    choices = page.partition('name="nutrients.groups.0.to"')[2].partition("</select>")[0]
    assert [part.partition('"')[0] for part in choices.split('value="')[1:]] == ["", "pit", "spare", "solid", "pasture"]


@pytest.mark.parametrize(("typed", "shown"), [("4000", True), ("4,000 gal", False)])
def test_cubic_feet_do_not_stand_beside_typed_gallons(opened, visit, typed, shown):
    page = visit(f"/cases/{opened(storage_need_cuft=typed).pk}/application/nutrients/")
    assert ("cu ft" in page.partition('id="nutrients.storage_need_cuft"')[2].partition("</div>")[0]) is shown


def test_a_renamed_storage_keeps_what_is_sent_to_it(opened, post, saved):
    groups = [group(head=9), group("rest", to=None, shares={"pit": 50, "solid": 50})]
    case = opened(groups=groups, storages=[{"id": "pit", "days": 9}])
    post(case, "structures/0/rename/", {"name": "tank"})
    nutrients = saved(case)["nutrients"]
    assert (nutrients["groups"][0]["to"], nutrients["storages"][0]["id"]) == ("tank", "tank")
    assert nutrients["groups"][1]["shares"] == {"tank": 50, "solid": 50}


def test_the_storm_is_asked_once(opened, visit):
    fields = Page(visit(f"/cases/{opened(pond(), pond('other')).pk}/application/storage/")).fields
    assert [name for name in fields if name.endswith("rain_in")] == ["nutrients.storm_rain_in"]


def test_a_spreadsheet_adds_to_the_fields_and_says_what_it_leaves_out(opened, client, saved):
    case = opened(spreading_land=[{"id": "North", "acres": 50, "soil_p_ppm": 30}, {"id": "Marsh"}])
    sent = {"base": case.number, "upload": "", "spreadsheet": upload("fields.csv", SHEET)}
    page = text_of(client.post(f"/cases/{case.pk}/{CHANGE}", sent, follow=True))
    north, marsh, south = saved(case)["nutrients"]["spreading_land"]
    silage = [{"crop": "corn_silage", "yield_per_acre": "25"}]
    whole = {"whole_acres": 50}
    assert north == {"id": "North", "acres": "40", "soil_p_ppm": 30, "owner": "Ann Lie", "crops": silage} | whole
    assert (marsh["id"], south["id"]) == ("Marsh", "South")
    assert all(words in page for words in ("Took 2 fields", "1 other field was kept", 'the column "Tract"'))


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [("f.csv", b"Field,Acres\nA,4\nB,many\n", "f.csv:3"), ("f.zip", b"PK", "Choose a CSV"), ("f.csv", b"", "f.csv")],
)
def test_a_bad_spreadsheet_changes_nothing(opened, post, saved, name, content, words):
    case = opened()
    response = post(case, CHANGE, {"upload": "", "spreadsheet": upload(name, content)})
    assert (response.status_code, saved(case)) == (422, case.latest.data)
    assert words in text_of(response)
    assert "barnsite-" not in text_of(response)


def test_a_remark_stays_with_its_field_until_a_spreadsheet_replaces_the_list(opened, post, saved, visit):
    case = opened()

    def remarks_after(content, **ticks):
        post(Case.objects.get(), CHANGE, {"upload": "", "spreadsheet": upload("f.csv", content)} | ticks)
        return [each["text"] for each in saved(case)["nutrients"]["spreading_land"][0].get("remarks", [])]

    assert remarks_after(b"Field,Acres,Status\nA,40,No manure\n") == ["Status: No manure"]
    assert remarks_after(b"Field,Soil P\nA,30\n") == ["Status: No manure"]
    assert ["Status: No manure"] in Page(visit(f"/cases/{case.pk}/application/fields/0/")).fields.values()
    assert remarks_after(b"Field,Acres,Soil P\nA,40,30\n") == ["Status: No manure"]
    assert remarks_after(b"Field,Acres\nA,40\n", replacing="on") == []


@pytest.mark.parametrize(
    ("sheet", "limits"),
    [
        (b"Field,Acres\nA,19\n", []),
        (b"Field,Acres\nA,20\n", []),
        (b"Field,Acres\nA,900\n", ["20"]),
        (b"Field,Acres,Spreadable acres\nA,900,80\n", []),
    ],
)
def test_more_acres_in_a_second_spreadsheet_may_be_the_whole_field(opened, post, saved, sheet, limits):
    case = opened(spreading_land=[{"id": "A", "acres": "20 acres", "whole_acres": 900}])
    post(case, CHANGE, {"upload": "", "spreadsheet": upload("f.csv", sheet)})
    assert [each["acres"] for each in saved(case)["nutrients"]["spreading_land"][0].get("remarks", [])] == limits


@pytest.mark.parametrize(
    ("earlier", "acres", "whole"),
    [
        ({"acres": "400"}, 399, "400"),
        ({"acres": "400"}, 400, None),
        ({"acres": "400"}, 401, None),
        ({"acres": "300", "whole_acres": "400"}, 250, "400"),
        ({}, 250, None),
    ],
)
def test_fewer_acres_in_a_second_spreadsheet_keep_the_whole_field(opened, post, saved, earlier, acres, whole):
    case = opened(spreading_land=[{"id": "A"} | earlier])
    post(case, CHANGE, {"upload": "", "spreadsheet": upload("f.csv", f"Field,Spreadable acres\nA,{acres}\n".encode())})
    assert saved(case)["nutrients"]["spreading_land"][0].get("whole_acres") == whole


@pytest.mark.parametrize(
    ("owner", "consent"), [("AL ROE", "yes"), ("Roe Al", "yes"), ("A.l. Roe", "yes"), ("Bo Day", None)]
)
def test_a_new_owner_has_not_consented(opened, post, saved, owner, consent):
    case = opened(spreading_land=[{"id": "A", "owner": "Al Roe", "consent": "yes"}])
    post(case, CHANGE, {"upload": "", "spreadsheet": upload("f.csv", f"Field,Owner\nA,{owner}\n".encode())})
    assert saved(case)["nutrients"]["spreading_land"][0].get("consent") == consent


def test_fields_and_owners_are_added_once_and_removed(opened, post, saved):
    case = opened(spreading_land=[{"id": "North", "owner": "Ann"}, {"id": "East", "owner": "ann"}])
    assert post(case, CHANGE, {"add": "", "id": "South"}).url.endswith("/fields/2/")
    for fields in ({"add": "", "id": "south"}, {"owners": ""}, {"owners": ""}, {"remove": "0"}):
        post(case, CHANGE, fields)
    nutrients = saved(case)["nutrients"]
    assert [field["id"] for field in nutrients["spreading_land"]] == ["East", "South"]
    assert nutrients["landowners"] == [{"name": "ann"}]


def test_each_storage_shows_its_days_and_its_chart(opened, visit):
    case = opened(tank("<b>", 368_000), groups=[group(to="<b>")], emptied_in=["april", "october"])
    page = visit(f"/cases/{case.pk}/application/waste/")
    assert all(words in page for words in ("<dd>368</dd>", "fullest in October, at 50%", "Size the &lt;b&gt;"))
    assert "the <b>" not in page
    assert_no_raw_keys(page)


def test_a_storage_is_sized_once_its_questions_are_answered(opened, visit, post, saved):
    case, wish = opened(UNSIZED, storm_rain_in=6), "fixes/storage/0/?form=pond&side_slope=0&width_ft=100"
    assert "application/storage/#nutrients.net_precipitation_in" in visit(f"/cases/{case.pk}/{wish}")
    post(case, "application/storage/", {"nutrients.net_precipitation_in": "6"})
    assert "100 ft long, 100 ft wide and 12 ft deep" in visit(f"/cases/{case.pk}/{wish}")  # 10 ft hold 100,000 cu ft
    assert post(case, wish, {"base": 1}).url.endswith(wish)
    assert "shape" not in saved(case)["structures"][0]
    assert post(case, wish).url.endswith("/waste/")
    assert str(saved(case)["structures"][0]["shape"]["length_ft"]) == "100"


@pytest.mark.parametrize(
    ("query", "words"), [("depth_ft=0", "must be above 0"), ("days=soon", "soon"), ("width_ft=9", "sides would meet")]
)
def test_a_slip_in_sizing_is_explained(opened, visit, query, words):
    page = visit(f"/cases/{opened(UNSIZED).pk}/fixes/storage/0/?form=pond&{query}")
    assert words in page
    assert "Use this size" not in page


def test_a_mapped_farm_lists_its_fields_and_places_a_storage_that_is_not_drawn(example, post, visit, saved):
    case = example("dairy/farm.yaml")
    post(case, CHANGE, {"mapped": ""})
    fields = saved(case)["nutrients"]["spreading_land"]
    assert sorted(field["id"] for field in fields) == sorted(f"F{n}" for n in range(1, 32))
    assert fields[0]["soil_p_ppm"] == "28"

    at = len(saved(case)["structures"])
    post(case, "structures/add/", {"id": "tank", "kind": "waste_storage", "status": "new"})
    post(case, "application/manure/", {"nutrients.groups.1.to": "tank"})
    assert f"/fixes/storage/{at}/" in visit(f"/cases/{case.pk}/application/waste/")
    assert post(case, f"fixes/storage/{at}/?form=tank&covered=yes").url.endswith("/map/")
    outlines = saved(case)["site"]["structures"]["geojson"]["features"]
    assert "tank" in [outline["properties"]["id"] for outline in outlines]


@pytest.fixture
def with_first_field(example):
    """The sample dairy, whose map shows F1, with only these answers for that field."""

    def open_(**answers):
        case = example("dairy/farm.yaml")
        data = with_value(case.latest.data, ("nutrients", "spreading_land"), [{"id": "F1"} | answers])
        save_revision(case, case.number, data, note="Listed")
        return case

    return open_


@pytest.mark.parametrize(
    ("answers", "stays"),
    [
        ({"consent": "no"}, True),
        ({"id": "F-01", "consent": "no"}, True),
        ({"acres": "1"}, True),
        ({"remarks": [{"text": "No manure"}]}, True),
        ({"acres": "900"}, False),
        ({"consent": "yes", "soil_p_ppm": "20"}, False),
    ],
)
def test_a_field_stays_listed_while_it_keeps_mapped_land_from_counting(with_first_field, post, saved, answers, stays):
    post(case := with_first_field(**answers), CHANGE, {"remove": "0"})
    assert ("spreading_land" in saved(case)["nutrients"]) is stays


@pytest.mark.parametrize(
    ("sheet", "consent"),
    [(b"Field,Soil P\nF2,9\n", "no"), (b"Field,Soil P\nF1,9\n", "no"), (b"Field,Consent\nF1,yes\n", True)],
)
def test_a_refusal_outlasts_a_new_list_that_is_silent_on_it(with_first_field, post, saved, sheet, consent):
    case = with_first_field(consent="no")
    post(case, CHANGE, {"upload": "", "spreadsheet": upload("f.csv", sheet), "replacing": "on"})
    assert saved(case)["nutrients"]["spreading_land"][0]["consent"] == consent


@pytest.mark.parametrize(
    ("total", "consent", "stays"), [("500", "no", True), ("500", "yes", False), (None, "no", False)]
)
def test_a_refused_field_stays_listed_while_a_total_holds_it(opened, post, saved, total, consent, stays):
    case = opened(spreading_acres=total, spreading_land=[{"id": "A", "acres": "200", "consent": consent}])
    post(case, CHANGE, {"remove": "0"})
    assert ("spreading_land" in saved(case)["nutrients"]) is stays


@pytest.mark.parametrize("change", [{"remove": "nutrients.landowners.0"}, {"nutrients.landowners.0.name": "Bo Day"}])
@pytest.mark.parametrize(("owner_consents", "left"), [(False, None), (True, True), (None, True)])
def test_losing_a_refusal_does_not_bring_back_a_fields_consent(opened, post, saved, change, owner_consents, left):
    fields = [{"id": id_, "owner": owner, "consent": True} for id_, owner in (("A", "AL ROE"), ("B", "Cy Torp"))]
    case = opened(spreading_land=fields, landowners=[{"name": "Al Roe", "consent": owner_consents}])
    post(case, "application/fields/", change)
    assert [field.get("consent") for field in saved(case)["nutrients"]["spreading_land"]] == [left, True]


@pytest.mark.parametrize(
    ("slip", "ticks", "more"),
    [
        (40, {"correcting": "on"}, {}),
        (4000, {"correcting": "on"}, {}),
        (40, {}, {"remarks": [{"text": "Its acres were given earlier as 40", "acres": "40"}]}),
        (4000, {}, {"whole_acres": "4000"}),
    ],
)
def test_a_slip_in_a_spreadsheets_acres_can_be_corrected(opened, post, saved, slip, ticks, more):
    case = opened(spreading_land=[{"id": "A", "acres": "400", "consent": True}])
    for acres, fields in ((slip, {}), (400, ticks)):
        sheet = upload("f.csv", f"Field,Acres\nA,{acres}\n".encode())
        page = text_of(post(case, CHANGE, {"upload": "", "spreadsheet": sheet} | fields, follow=True))
    assert saved(case)["nutrients"]["spreading_land"] == [{"id": "A", "acres": "400", "consent": True} | more]
    assert ("If they were a mistake" in page) is ("remarks" in more)


def test_corrected_acres_leave_what_a_spreadsheet_said(opened, post, saved):
    remarks = [{"text": "Wet: 10 acres", "acres": "30"}]
    case = opened(spreading_land=[{"id": "A", "acres": "40", "remarks": remarks}])
    post(case, CHANGE, {"upload": "", "spreadsheet": upload("f.csv", b"Field,Acres\nA,400\n"), "correcting": "on"})
    assert saved(case)["nutrients"]["spreading_land"][0]["remarks"] == remarks
