"""Naming the farm's buildings, and confirming what is near, on the photo."""

import re
from html import unescape

import pytest

from barnsite.office.cases.models import Case
from barnsite.office.fetching.sights import Viewer
from barnsite.office.maps.models import LayerRole
from barnsite.office.maps.survey import survey_of
from tests.office.fetching.conftest import data_of
from tests.office.pages import assert_no_raw_keys
from tests.sources.stand_in import box


@pytest.fixture
def case(mapped, server, use):
    use("parcels", "neighbors", "private_wells", "imagery")
    server.layers["neighbors"].append((box(-90, 200, -80, 210), {"OCC_CLS": "Agriculture", "PROP_ADDR": None}))
    return mapped(parcel="0042020", county="Vernon")


@pytest.fixture
def press(client):
    """Sends the form in a card that has this button."""

    def press(address, card, button, **typed):
        below = client.get(address).text.split(f'id="{card}"')[1]
        form = next(form for form in re.findall(r"<form.*?</form>", below, re.DOTALL) if button in form)
        fields = re.findall(r'<(?:input type="hidden"|button[^>]*?) name="(\w+)" value="([^"]*)"', form)
        return client.post(address, {name: unescape(value) for name, value in fields} | typed)

    return press


def test_a_building_becomes_an_existing_structure_with_its_outline(case, press, visit):
    address = f"/cases/{case.pk}/fetch/buildings/"
    page = visit(address)
    assert ("About 98 by 49 ft" in page, "Building 2" in page) == (True, False)
    assert "Give it a short name" in press(address, "building-1", "Add as an existing", id=" ", kind="housing").text
    press(address, "building-1", "Add as an existing", id="old barn", kind="housing")
    data = data_of(case)
    assert data["structures"] == [{"id": "old barn", "kind": "housing", "status": "existing"}]
    assert survey_of(data).footprints["old barn"].area == pytest.approx(30 * 15 / 0.3048**2, rel=0.01)
    assert "as old barn" in visit(address)


def test_a_layer_is_called_complete_only_after_each_that_matters_is_answered_for(case, press, visit):
    address = f"/cases/{case.pk}/fetch/check/"

    def wells():
        return visit(address).split('<section id="private_wells"')[1].split("</section>")[0]

    assert_no_raw_keys(visit(address))
    assert ("1 to confirm" in wells(), "shows them all" in wells()) == (True, False)
    press(address, "private_wells-1", "It is there")
    press(address, "private_wells", "shows them all")
    layer = data_of(case)["site"]["private_wells"]
    assert (layer["complete"], layer["overrides"][0]["treat_as"], "Checked" in wells()) == (True, "confirmed", True)


def test_the_ground_to_vouch_for_is_the_same_wherever_the_structures_stand(case, press):
    def ground():
        check = Viewer.of(survey_of(data_of(case))).check(LayerRole.PRIVATE_WELLS)
        return [each for each in check.overview.marks if each.look == "reach"]

    before = ground()
    press(f"/cases/{case.pk}/fetch/buildings/", "building-1", "Add as an existing", id="old barn", kind="housing")
    assert ground() == before != []


def test_a_lone_farm_building_can_be_counted_as_a_home_and_a_home_left_out(case, press, visit):
    address = f"/cases/{case.pk}/fetch/check/"
    press(address, "neighbors-1", "Leave it out", reason="Torn down")
    press(address, "perhaps-1", "It is a home")
    survey = survey_of(data_of(case))
    (home,) = survey.site.layers["neighbor"]
    assert home.shape.distance(survey.holding.shape) == pytest.approx(80 / 0.3048, abs=0.5)
    assert "Not counted as a home" not in visit(address)


def test_a_frozen_case_takes_no_answer(case, send, visit):
    address = f"/cases/{case.pk}/fetch/check/"
    Case.objects.update(frozen=True)
    assert "<form" not in visit(address).split("<main")[1]
    response = send(address, base=case.number, edit="vouch", role="private_wells", sure="yes", card="private_wells")
    assert ("frozen at its decision" in response.text, Case.objects.get().number) == (True, case.number)
