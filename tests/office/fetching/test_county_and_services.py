"""A whole county's layers, and the administrator's page of addresses."""

from barnsite.office.fetching.asking import office_services
from barnsite.office.fetching.models import ServiceAddresses
from barnsite.office.maps.models import layers_of
from barnsite.office.staff.models import LoggedChange
from barnsite.sources.directory import TITLES, usual_services
from tests.office.fetching.conftest import data_of, row
from tests.office.pages import assert_no_raw_keys, text_of
from tests.support import structure

COUNTY, SERVICES = "/maps/county/?county=Vernon", "/maps/services/"


def test_a_county_is_fetched_and_screened(send, server, visit, new_case, client):
    case = new_case(county="Vernon", structures=[structure("waste_storage", id="pit", beside="none")])
    before, server.faults["wetlands"] = data_of(case), lambda *_: b"<html>Closed</html>"
    assert "Give the width" in send(COUNTY, only="lacking").text
    assert server.asked == []
    send(COUNTY, only="lacking", width="66")
    layers = layers_of("Vernon")
    assert set(layers) == set(server.layers) - {"neighbors", "wetlands"}
    assert (layers["parcels"].count, layers["roads"].block["right_of_way_ft"]) == (56, "66")
    assert "Not checked It sent a web page" in row(client.get(COUNTY).text, "wetlands")

    server.faults.clear()
    server.asked.clear()
    send(COUNTY, only="wetlands")
    assert ({key for key, _ in server.asked}, "wetlands" in layers_of("Vernon")) == ({"wetlands"}, True)
    assert data_of(case) == before
    assert "Fetched from 127.0.0.1" in visit("/maps/")
    assert "RIDGE DAIRY LLC" in client.get("/maps/screening/", {"of": f"{case.pk}|pit"}, follow=True).text


def test_a_county_without_parcels_asks_for_nothing_else(send, server, client):
    address = "/maps/county/?county=Dane"
    send(address, only="lacking", width="66")
    assert ({key for key, _ in server.asked}, layers_of("Dane")) == ({"parcels"}, {})
    assert "the parcels must come first" in row(client.get(address).text, "roads")


def test_the_administrator_changes_addresses_and_learns_which_has_moved(client, server, visit):
    server.faults["roads"] = lambda *_: {"error": {"code": 400, "message": "Invalid URL"}}
    typed = {"parcels": server.url("parcels"), "roads": f"{server.url('roads')}/query\n{server.url('wetlands')}"}
    client.post(SERVICES, typed | {"action": "test"})
    assert {key: len(service.addresses) for key, service in office_services().items()} == {"parcels": 1, "roads": 2}
    page = visit(SERVICES)
    assert "1 of 3 addresses did not answer" in page
    assert "It seems to have moved. It answered with error 400" in page
    assert_no_raw_keys(page)
    assert LoggedChange.objects.filter(subject="The addresses of the public services").count() == 2


def test_every_bad_address_is_marked_and_nothing_is_saved(client, server):
    response = client.post(SERVICES, {"action": "test", "roads": "maps.example.org/0", "soils": "file:///c/soils"})
    assert (response.status_code, text_of(response).count("is not a web address")) == (422, 2)
    assert (ServiceAddresses.objects.get().data, server.asked) == (server.services(), [])


def test_only_what_differs_from_the_usual_addresses_is_kept(client):
    """Saving asks nobody."""
    usual = {key: "\n".join(service.addresses) for key, service in usual_services().items()}
    client.post(SERVICES, dict.fromkeys(TITLES, "") | usual | {"soils": "", "action": "save"})
    assert ServiceAddresses.objects.get().data == {"soils": "none"}
    client.post(SERVICES, {"action": "usual"})
    assert not ServiceAddresses.objects.exists()
