"""From a typed address to a case with its layers."""

import pytest
import shapely

from barnsite.office.cases.exchange import exchange_archive
from barnsite.office.cases.models import Case
from barnsite.office.cases.revisions import save_revision
from barnsite.office.fetching import taking_in
from barnsite.office.jobs.models import Job
from barnsite.office.maps.models import CountyLayer
from barnsite.office.paths import with_value
from tests.office.fetching.conftest import data_of, row
from tests.office.pages import assert_no_raw_keys, text_of
from tests.sources.stand_in import ADDRESS, X, Y, box, drawing
from tests.support import TOWN

FIND = "/cases/from-address/"
BY_NUMBER = {"parcel": "004-2020", "county": "Vernon"}


def down(handler, _):
    return handler.send(b"", 503)


def answer(case, path, value):
    case = Case.objects.get(pk=case.pk)
    save_revision(case, case.number, with_value(case.latest.data, path, value), note="Typed")


def test_an_address_becomes_a_case_with_layers_of_its_own(mapped, server, visit, client):
    case = mapped()
    data = case.latest.data
    assert (case.name, case.county, data["site"]["parcels"]["facility"]) == ("Ridge Dairy", "Vernon", ["0042020"])
    assert set(data["site"]) == {*server.layers, "soils", "imagery", "contours"}
    assert all(layer["fetched"]["credit"] and "complete" not in layer for layer in data["site"].values())
    assert (data["location"], data["nutrients"]["storm_rain_in"]) == ("E7410 RIDGE RD, Town of Christiana", 5.45)
    assert (case.verdict != "unreadable", CountyLayer.objects.exists()) == (True, False)

    server.asked.clear()
    page = visit(f"/cases/{case.pk}/fetch/")
    assert row(page, "roads").startswith("Roads Fetched 1 feature, and 1 left out as private. 127.0.0.1")
    assert row(page, "community_wells") == "Community wells Not checked The office has no service for this."
    assert_no_raw_keys(page.replace("layer-", ""))
    assert 'id="photo"' in visit(f"/cases/{case.pk}/map/")
    assert client.get(f"/cases/{case.pk}/map/photo/")["Content-Type"] == "image/jpeg"
    contours = client.get(f"/cases/{case.pk}/map/contours/").json()["contours"]
    assert {each["properties"]["feet"] for each in contours} == set(range(984, 1058, 2))
    exchange_archive(data).close()
    assert server.asked == []


def test_nothing_is_asked_until_the_user_has_seen_who_will_learn_the_place(client, visit, server, use):
    page = visit(FIND)
    assert "127.0.0.1</b>: location, parcels" in page
    seal = page.split('name="told" value="')[1].split('"')[0]
    use("geocoder", "parcels")
    for told in ("", seal):
        assert "Nothing was asked" in client.post(FIND, {"address": ADDRESS, "told": told}).text
    assert server.asked == []


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ({}, "Give an address, a parcel number or a point"),
        ({"address": "1 Nowhere Ln"}, "was not found"),
        ({"address": ADDRESS, "parcel": "1"}, "Give only one of these"),
        ({"parcel": "0042020"}, "Choose the county"),
        ({"parcel": "x') OR ('1'='1", "county": "Vernon"}, "Vernon County has no parcel"),
        ({"point": "north of town"}, "is not a place"),
        ({"point": "45.5, -89.5"}, "No tax parcel is mapped there"),
    ],
)
def test_a_farm_that_is_not_found_opens_no_case(send, typed, words):
    response = send(FIND, **typed)
    assert (response.status_code, words in text_of(response), Case.objects.exists()) == (422, True, False)


def test_a_failed_layer_is_not_checked_and_is_tried_again_alone(mapped, send, server, visit, use):
    use("parcels", "roads", "private_wells")
    server.faults["private_wells"] = down
    case = mapped(**BY_NUMBER)
    address = f"/cases/{case.pk}/fetch/"
    assert "Not checked It answered with error 503" in row(visit(address), "private_wells")
    assert set(data_of(case)["site"]) == {"parcels", "roads"}

    server.faults.clear()
    server.asked.clear()
    send(address, only="private_wells")
    assert {key for key, _ in server.asked} == {"private_wells"}
    assert "Fetched 1 feature" in row(visit(address), "private_wells")

    server.faults["private_wells"] = down
    send(address, only="private_wells")
    assert "Fetched The last try failed, so nothing changed" in row(visit(address), "private_wells")


def test_if_the_parcels_fail_trying_them_again_brings_the_rest(send, server, use, visit):
    use("parcels", "roads")
    confirming = send(FIND, **BY_NUMBER)["Location"]
    server.faults["parcels"] = down
    address = send(confirming, parcel=1)["Location"]
    assert "the parcels must come first" in row(visit(address), "roads")
    server.faults.clear()
    send(address, only="parcels")
    assert set(Case.objects.get().latest.data["site"]) == {"parcels", "roads"}


def test_a_layer_that_the_review_would_refuse_is_not_saved(mapped, server, use, visit):
    use("parcels", "roads", "navigable_lakes")
    server.layers["navigable_lakes"] = [(shapely.LineString([(9, 9), (99, 99)]), {"NAME": "Far"})]
    server.faults["navigable_lakes"] = lambda _, query: {"objectIds": [1]} if "returnIdsOnly" in query else None
    case = mapped(**BY_NUMBER)
    assert set(case.latest.data["site"]) == {"parcels", "roads"}
    assert "Not checked What it sent cannot be used" in row(visit(f"/cases/{case.pk}/fetch/"), "navigable_lakes")


def test_each_layer_shows_that_it_is_coming_and_a_double_click_opens_one_case(send, queue, visit, use):
    use("parcels", "roads")
    confirming = send(FIND, **BY_NUMBER)["Location"]
    (address,) = {send(confirming, parcel=1)["Location"] for _ in range(2)}
    assert (row(visit(address), "roads"), Job.objects.count()) == ("Roads Fetching", 1)
    queue()
    assert "Fetched" in row(visit(address), "roads")


def test_a_frozen_case_never_changes(mapped, send, use, queue, server, client):
    use("parcels", "roads")
    case = mapped(**BY_NUMBER)
    Case.objects.update(frozen=True)
    queue()
    assert "frozen at its decision" in Job.objects.get().problems[0].reason
    server.asked.clear()
    send(f"/cases/{case.pk}/fetch/", only="roads")
    assert client.get(f"/cases/{case.pk}/fetch/find/").status_code == 409
    assert (Case.objects.get().number, Job.objects.count(), server.asked) == (1, 1, [])


def test_a_read_only_account_sees_the_layers_and_no_button(mapped, use, client, django_user_model):
    use("parcels", "roads")
    case = mapped(**BY_NUMBER)
    client.force_login(django_user_model.objects.create(username="reader", role="read-only"))
    page = client.get(f"/cases/{case.pk}/fetch/").text.split("<main")[1]
    assert ("Fetched" in row(page, "roads"), "<button" in page, "/fetch/find/" in page) == (True, False, False)


def test_what_is_typed_during_a_fetch_is_kept(mapped, use, monkeypatch):
    use("parcels")
    typed = ["Typed meanwhile"]

    def saving_second(case, *arguments, **more):
        if typed:
            answer(case, ("name",), typed.pop())
        return save_revision(case, *arguments, **more)

    monkeypatch.setattr(taking_in, "save_revision", saving_second)
    case = mapped(**BY_NUMBER)
    assert (case.name, "parcels" in case.latest.data["site"]) == ("Typed meanwhile", True)


def test_a_cases_own_answers_and_layers_are_kept_or_their_loss_is_told(mapped, new_case, use, visit):
    use("parcels", "navigable_streams", "navigable_lakes", "wetlands", "design_storm")
    own = {"wetlands": drawing("mine", box(0, 0, 9, 9)), "navigable_streams": "none", "navigable_lakes": "none"}
    case = mapped(new_case(county="Vernon", nutrients={"storm_rain_in": "6"}, site=own), **BY_NUMBER)
    data, page = case.latest.data, visit(f"/cases/{case.pk}/fetch/")
    assert (data["nutrients"]["storm_rain_in"], data["site"]["wetlands"]) == ("6", own["wetlands"])
    assert (data["site"]["navigable_lakes"], "file" in data["site"]["navigable_streams"]) == ("none", True)
    assert "own answer, 6, was kept" in row(page, "design_storm")
    assert "takes the place of your answer that there are none" in row(page, "navigable_streams")


def test_nothing_of_a_wrong_farm_passes_to_the_right_one(mapped, server, use):
    use("parcels", "private_wells", "design_storm")
    case = mapped(parcel="0041818", county="Vernon")
    answer(case, ("site", "private_wells", "complete"), True)
    answer(case, ("site", "community_wells"), "none")
    server.faults |= {"private_wells": down, "design_storm": down}
    data = mapped(case, **BY_NUMBER).latest.data
    assert (list(data["site"]), data["site"]["parcels"]["facility"]) == (["parcels"], ["0042020"])
    assert not data.get("nutrients")


def test_the_parcel_that_was_confirmed_last_stands_though_it_was_confirmed_before(mapped, queue, use):
    use("parcels")
    case = mapped(**BY_NUMBER)
    mapped(case, parcel="0041818", county="Vernon")
    mapped(case, **BY_NUMBER)
    queue()
    assert data_of(case)["site"]["parcels"]["facility"] == ["0042020"]


def test_fetching_around_the_fields_keeps_corrections_and_asks_anew_what_is_complete(mapped, send, server, use, visit):
    use("parcels", "private_wells", "soils")
    server.layers["private_wells"] = [
        (shapely.Point(X + east, Y + 20), {"WI_UNIQUE_WELL_NO": name})
        for name, east in (("AB123", 20), ("far", 9_500), ("on the way", 6_000))
    ]
    case = mapped(**BY_NUMBER)
    address = f"/cases/{case.pk}/fetch/"
    answer(case, ("site", "fields"), drawing("far", box(9_000, 0, 9_400, 400)))
    answer(case, ("site", "private_wells", "complete"), True)
    answer(
        case, ("site", "private_wells", "overrides"), [{"feature": "AB123", "treat_as": "left_out", "reason": "Sealed"}]
    )
    server.asked.clear()
    send(address, only="fields")
    wells = data_of(case)["site"]["private_wells"]
    assert ("complete" in wells, wells["overrides"][0]["reason"], "at" in wells["overrides"][0]) == (
        False,
        "Sealed",
        True,
    )
    assert "2 features. Check it again" in row(visit(address), "private_wells")
    assert {key for key, _ in server.asked} == {"parcels", "private_wells"}


def test_the_right_of_way_and_evaporation_are_asked_of_the_user(mapped, send, use):
    use("parcels", "roads", "precipitation")
    case = mapped(**BY_NUMBER)
    answer(case, ("nutrients", "storage_days"), "365")
    page, answers = f"/cases/{case.pk}/fetch/", f"/cases/{case.pk}/fetch/answers/"
    for field, typed in (("width", "0"), ("width", "wide"), ("evaporation", "")):
        assert f'id="{field}-error"' in send(page, answers, **{field: typed}).text
    send(page, answers, width="66 ft")
    send(page, answers, evaporation="24.5")
    data = data_of(case)
    assert (data["site"]["roads"]["right_of_way_ft"], data["nutrients"]["net_precipitation_in"]) == ("66", "11.5")


def test_a_layer_that_drops_a_floodplain_is_fetched_again_only_with_a_reason(mapped, send, server, use, visit):
    use("parcels", "floodplains")
    plain = server.layers["floodplains"] = [(shapely.Point(X, Y).buffer(500), {"FLD_ZONE": "AE", "SFHA_TF": "T"})]
    case = mapped(**BY_NUMBER)
    answer(case, ("structures",), [{"id": "barn", "kind": "housing", "status": "new"}])
    answer(case, ("site", "structures"), drawing("barn", box(20, 20, 50, 50)))
    address = f"/cases/{case.pk}/fetch/"
    send(address, only="floodplains")
    assert "Nothing changed" not in row(visit(address), "floodplains")
    server.layers["floodplains"] = [(shapely.Point(X + 300, Y + 300).buffer(20), plain[0][1])]
    send(address, only="floodplains")
    assert "would no longer find this: The barn stands in a mapped floodplain" in row(visit(address), "floodplains")
    assert "in a mapped floodplain" in visit(f"/cases/{case.pk}/")
    send(address, only="floodplains", **{"reason:floodplains": "FEMA revised the map"})
    assert "in a mapped floodplain" not in visit(f"/cases/{case.pk}/")
    assert Case.objects.get().latest.note.endswith("FEMA revised the map")


@pytest.mark.parametrize(("east_m", "is_asked"), [(5, True), (150, False)])
def test_finding_the_farm_again_drops_a_failure_only_with_a_reason(mapped, send, use, visit, east_m, is_asked):
    use("parcels")
    case = mapped(**BY_NUMBER)
    own = drawing("own", box(50, 50, 200 + east_m, 350)) | {"facility": ["own"]}
    answer(case, ("site", "parcels"), own)
    answer(case, ("structures",), [{"id": "pit", "kind": "waste_storage", "status": "new"}])
    answer(case, ("site", "structures"), drawing("pit", box(180, 190, 200, 210)))
    answer(case, ("facility",), {"kind": "new"})
    answer(case, ("herd",), {"dairy_cow": 800})
    answer(case, ("ordinance",), [TOWN])
    mapped(case, **BY_NUMBER)
    address = f"/cases/{case.pk}/fetch/"
    said = row(visit(address), "parcels")
    assert ("would no longer find this" in said, data_of(case)["site"]["parcels"] == own) == (is_asked, is_asked)
    send(address, only="parcels", **{"reason:parcels": "The deed shows it"})
    assert data_of(case)["site"]["parcels"]["facility"] == ["0042020"]
