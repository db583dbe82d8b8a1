"""A screening as a job: shared, kept, out of date when it should be, and never swayed by one farm's answers."""

import csv
import io

import pytest

from barnsite.office.cases.profiles import new_profile
from barnsite.office.cases.revisions import save_revision
from barnsite.office.jobs.models import Job
from barnsite.office.maps.models import CountyLayer
from barnsite.office.paths import with_value
from tests.support import TOWN, merged

PAGE = "/maps/screening/"
STALE = "This screening is out of date"


def change(farm, path, value):
    assert save_revision(farm.case, farm.case.number, with_value(farm.data, path, value), note="Changed")


def asking(farm):
    return {"of": f"{farm.pk}|pit"}


def acres(client, farm):
    table = client.get(f"{PAGE}holdings.csv", asking(farm)).getvalue().decode("utf-8-sig")
    return sum(float(row["buildable_acres"]) for row in csv.DictReader(io.StringIO(table)))


def test_four_who_ask_share_one_screening_and_its_link(hillside, queue, clerk, visit):
    (waiting,) = {clerk.get(PAGE, asking(hillside))["Location"] for _ in range(4)}
    assert "Cancel" in visit(waiting)
    queue()
    link = clerk.get(waiting)["Location"]
    assert "HILLSIDE FARM LLC" in visit(link)
    assert clerk.get(PAGE, asking(hillside), follow=True).request["PATH_INFO"] == link
    assert clerk.get(f"{link}holdings.png").getvalue().startswith(b"\x89PNG")
    assert link in visit(PAGE)
    assert Job.objects.count() == 1
    making = clerk.get(f"{link}holdings.geojson")["Location"]
    queue()
    assert "Download Vernon County - room for pit.geojson" in clerk.get(making).text


def test_a_screening_is_out_of_date_only_after_a_change_that_bears_on_it(hillside, clerk, visit):
    town = new_profile(merged(TOWN, {"format": "barnsite-ordinance/1"}))
    link = clerk.get(PAGE, asking(hillside) | {"compare": town.pk}, follow=True).request["PATH_INFO"]
    change(hillside, ("name",), "Hillside Dairy")
    change(hillside, ("structures", 2, "shape", "depth_ft"), "14")
    assert STALE not in visit(link)

    change(hillside, ("structures", 2, "construction"), "earthen_unlined")
    assert "bears on the setbacks" in visit(link)
    change(hillside, ("structures", 2, "construction"), "concrete")
    assert STALE not in visit(link)

    town.data = with_value(town.data, ("setbacks", "waste_storage_ft"), "300")
    town.save()
    assert "bears on the setbacks" in visit(link)

    roads = CountyLayer.objects.get(role="roads")
    roads.block["right_of_way_ft"] = "100"
    roads.save()
    assert "These layers have changed: roads." in visit(link)
    fresh = clerk.get(PAGE, asking(hillside) | {"compare": town.pk}, follow=True)
    assert fresh.request["PATH_INFO"] != link
    assert STALE not in fresh.text

    town.delete()
    assert all(words in visit(link) for words in ("has been deleted", "HILLSIDE FARM LLC"))


def test_a_layer_is_screened_though_the_case_says_that_none_is_near(hillside, client):
    without = acres(client, hillside)
    wells = CountyLayer.objects.get(role="private_wells")
    wells.pk, wells.role = None, "community_wells"
    wells.save()
    assert hillside.data["site"]["community_wells"] == "none"
    assert acres(client, hillside) < without - 1


POINT = {
    "type": "Feature",
    "properties": {"name": "spring"},
    "geometry": {"type": "Point", "coordinates": [-90.8, 43.6]},
}


@pytest.mark.parametrize("office_has_layers", [True, False])
def test_no_answer_of_one_farm_changes_the_countys_screening(hillside, queue, clerk, office_has_layers):
    if not office_has_layers:
        CountyLayer.objects.all().delete()
    first = clerk.get(PAGE, asking(hillside))["Location"]
    for path, answer in [
        (("private_wells", "overrides"), [{"feature": "no. 1", "treat_as": "left_out", "reason": "Sealed"}]),
        (("private_wells", "added"), {"type": "FeatureCollection", "features": [POINT]}),
        (("private_wells", "complete"), False),
        (("roads", "unplaced_checked"), True),
        (("parcels", "overrides"), [{"feature": "099004680000", "treat_as": "same_owner", "reason": "Bought"}]),
        (("floodplains",), "none"),
    ]:
        change(hillside, ("site", *path), answer)
    assert clerk.get(PAGE, asking(hillside))["Location"] == first
    queue()
    page = clerk.get(first, follow=True).text
    assert "says of the parcels, private wells, community wells and floodplains near its own farm" in page
    assert "No layer of community wells was supplied" in page
    assert ("may cover only the land around that farm" in page) is not office_has_layers


def test_a_drawn_property_line_is_not_taken_for_the_countys_parcels(hillside, queue, clerk):
    first = clerk.get(PAGE, asking(hillside))["Location"]
    ring = [[-90.80, 43.60], [-90.79, 43.60], [-90.79, 43.61], [-90.80, 43.60]]
    line = {"type": "Feature", "properties": {"id": "as drawn"}, "geometry": {"type": "Polygon", "coordinates": [ring]}}
    change(hillside, ("site", "parcels"), {"geojson": line, "facility": ["as drawn"]})
    assert clerk.get(PAGE, asking(hillside))["Location"] == first
    CountyLayer.objects.filter(role="parcels").delete()
    assert "no parcel layer" in clerk.get(PAGE, asking(hillside)).text
