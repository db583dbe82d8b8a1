import csv
import io
import json
from urllib.parse import urlencode

import pytest

from barnsite.office.cases.models import Case
from barnsite.office.cases.profiles import new_profile
from barnsite.office.cases.revisions import save_revision
from barnsite.office.paths import with_value
from tests.support import TOWN, merged

SIGNATURES = {"png": b"\x89PNG", "svg": b"<svg", "gpkg": b"SQLite", "geojson": b"{", "kml": b"<?xml", "xlsx": b"PK"}


@pytest.fixture
def saved(client):
    def get(address, **query):
        response = client.get(f"{address}?{urlencode(query)}")
        assert response.status_code == 200, response.text
        return b"".join(response.streaming_content)

    return get


def test_the_best_fixes_are_applied_together_and_undone(client, hillside, visit):
    address, first = f"/cases/{hillside.pk}/fixes/", hillside.data
    assert "Move the pit 111 ft south" in visit(address)
    after = client.post(address, {"edit": "best_fixes", "base": 1}, follow=True).text
    assert (hillside.case.verdict, "nothing to fix" in after, ">Undo<" in after) == ("meets", True, True)
    assert (
        "Nothing was changed" in client.post(address, {"edit": "restore", "revision": 1, "base": 1}, follow=True).text
    )
    client.post(address, {"edit": "restore", "revision": 1, "base": 2})
    assert hillside.data == first


@pytest.mark.parametrize("by_id", [True, False], ids=["by its id", "by its words, as in 0.1.0"])
def test_a_typed_application_gets_its_fixes(by_id, client, new_case):
    basin = {"length_ft": "100", "width_ft": "100", "depth_ft": "8", "side_slope": "0"}
    pit = {"id": "pit", "kind": "waste_storage", "status": "new", "open": False, "shape": basin}
    case = new_case(structures=[pit], nutrients={"storage_need_cuft": "100000"})
    address = f"/cases/{case.pk}/fixes/"
    id_, fix, _ = client.get(address).context["fixes"][0]
    assert fix.kind == "storage"
    client.post(address, {"edit": "fix", "fix": id_ if by_id else fix.words, "base": 1})
    assert float(Case.objects.get().latest.data["structures"][0]["shape"]["depth_ft"]) >= 10
    assert client.get(f"{address}area.png").status_code == 404


def test_no_fix_is_offered_on_an_unreadable_answer(new_case, visit):
    assert "First correct" in visit(f"/cases/{new_case(herd={'dairy_cow': 'many'}).pk}/fixes/")


def test_the_buildable_area_is_saved_in_each_format(client, hillside, saved):
    address = f"/cases/{hillside.pk}/fixes/area."
    for ending in ("png", "svg", "gpkg", "geojson", "kml"):
        assert saved(address + ending, structure="pit").startswith(SIGNATURES[ending])
    features = json.loads(saved(f"{address}geojson", structure="new barn"))["features"]
    assert [f["properties"]["structure"] for f in features if f["properties"]["layer"] == "buildable"] == ["new barn"]
    assert client.get(f"{address}exe").status_code == 404


def test_the_odor_score_is_mapped_once_the_sources_are_known(hillside, visit, saved):
    address, data = f"/cases/{hillside.pk}/fixes/", hillside.data
    assert "notice warn" in visit(address, odor="yes")
    for position, source in enumerate(["dairy_scrape", "dairy_scrape", "storage_long_term"]):
        data = with_value(data, ("structures", position, "odor"), {"source": source, "practices": "none"})
    save_revision(hillside.case, 1, data, note="Odor")
    assert "Map of the odor score" in visit(address, odor="yes")
    assert b'"odor_score"' in saved(f"{address}area.geojson", odor="yes")


def test_the_county_is_screened_under_two_ordinances(hillside, visit, saved):
    lenient = new_profile(merged(TOWN, {"format": "barnsite-ordinance/1", "setbacks": {"property_line_ft": 50}}))
    asked = {"of": f"{hillside.pk}|new barn", "compare": lenient.pk}
    rows = csv.DictReader(io.StringIO(saved("/maps/screening/holdings.csv", **asked).decode("utf-8-sig")))
    farm = next(row for row in rows if row["owner"] == "HILLSIDE FARM LLC")
    assert float(farm["holding_acres"]) == pytest.approx(80, abs=0.05)
    assert float(farm["gained_acres"]) > 0
    assert f'data-label="Gained">{float(farm["gained_acres"]):.1f}<' in visit("/maps/screening/", **asked)
    for ending, signature in SIGNATURES.items():
        assert saved(f"/maps/screening/holdings.{ending}", **asked).startswith(signature)


def test_screening_says_what_it_lacks(client, new_case, visit):
    assert "Nothing to screen for yet" in visit("/maps/screening/")
    case = new_case(structures=[{"id": "barn", "kind": "housing", "status": "new"}])
    response = client.get("/maps/screening/", {"of": f"{case.pk}|barn"})
    assert (response.status_code, "no parcel layer" in response.text) == (422, True)
