"""The page for neighbors, as a file. tests/browser/test_public_page.py uses it."""

import json
import re
from datetime import date
from html import unescape

import pytest
from shapely import Point, box
from shapely.affinity import translate
from shapely.geometry import mapping

from barnsite.files.disk import Folder
from barnsite.files.documents.loading import load_data
from barnsite.files.documents.reviewing import site_of
from barnsite.geo.systems import LONGITUDE_LATITUDE, reproject
from barnsite.reports.papers.kinds import render
from tests.office.pages import assert_no_raw_keys
from tests.papers.support import application, example
from tests.support import FARM, ROOT, TODAY, structure

HOSTILE = "</script><img src=x onerror=alert(1)> & {{ name }}"
EAST, NORTH = 700_000, 150_000
"""A place in Vernon County's own system, in feet."""
COMPLETE = [{"date": "2026-03-02", "type": "received"}, {"date": "2026-04-01", "type": "declared_complete"}]
BARN = structure("housing", id="barn", odor={"source": "beef_slatted", "practices": "none"})


def page_of(loaded, as_of=TODAY):
    return render(loaded, as_of, "public", "html").decode()


def words_of(page):
    return " ".join(unescape(re.sub(r"<(script|style).*?</\1>|<[^>]+>", " ", page, flags=re.DOTALL)).split())


def addresses_in(page):
    data = json.loads(re.search(r'type="application/json">(.*?)</script>', page)[1])
    return {address["words"]: address for address in data["addresses"]}


def layer(*features):
    """Each is a shape in feet from the barn's southwest corner, with its columns."""
    drawn = [
        {"type": "Feature", "properties": columns, "geometry": mapping(_in_degrees(shape))}
        for shape, columns in features
    ]
    return {"geojson": {"type": "FeatureCollection", "features": drawn}}


def _in_degrees(shape):
    return reproject(translate(shape, EAST, NORTH), "EPSG:8112", LONGITUDE_LATITUDE)


def mapped_farm(homes, barn=BARN, address="200 OAK RD", **given):
    """A barn of 100 by 100 ft on a parcel that reaches 1,000 ft east of it. Each home is so many feet to its east."""
    parcels = [
        (box(-500, -500, 1100, 600), {"PARCELID": "1", "OWNERNME1": "THE FARM"}),
        (box(1100, -500, 1900, 600), {"PARCELID": "2", "OWNERNME1": "ZELDA QUIST", "SITEADRESS": address}),
        (box(-1500, -500, -500, 600), {"PARCELID": "3", "OWNERNME1": "YURI VOSS", "SITEADRESS": "100 OAK RD"}),
    ]
    site = {
        "structures": layer((box(0, 0, 100, 100), {"id": barn["id"]})),
        "parcels": layer(*parcels) | {"facility": ["1"]},
        "neighbors": layer(*((Point(100 + feet, 50), {"name": name}) for name, feet in homes.items()))
        | {"complete": True},
    }
    return load_data(FARM | {"site": site, "structures": [barn]} | given, Folder(ROOT))


def test_no_neighboring_owner_is_named_anywhere_in_the_file():
    dairy = example("dairy/farm")
    site, page = site_of(dairy, TODAY), page_of(dairy).upper()
    owners = {owner for parcel in site.parcels if parcel not in site.holding.parcels for owner in parcel.owners}
    assert len(owners) > 5
    assert [owner for owner in owners if owner.upper() in page] == []
    assert_no_raw_keys(page_of(dairy))


def test_a_home_goes_by_its_address_and_never_by_an_id_or_an_owner():
    page = page_of(mapped_farm({"11947": 1200, "Xu home": 2000, "300 Oak Rd (Wren)": 2200, "E4520 County Rd QQ": 3000}))
    assert list(addresses_in(page)) == [
        "100 OAK RD",
        "200 OAK RD",
        "A home 2,000 ft east of the farm",
        "A home 2,200 ft east of the farm",
        "E4520 County Rd QQ",
    ]
    assert not re.search("11947|Xu|Wren|QUIST|VOSS", page)


@pytest.mark.parametrize("homes", [{"11947": 1200}, {"11947": 3000}])
@pytest.mark.parametrize(("address", "is_printed"), [("QUIST, ZELDA - 200 OAK RD", False), ("200 QUIST RD", True)])
def test_a_parcels_address_that_holds_its_owners_name_is_not_printed(homes, address, is_printed):
    assert (address in page_of(mapped_farm(homes, address=address))) is is_printed


def test_an_address_with_no_home_is_measured_from_its_parcel():
    land = addresses_in(page_of(mapped_farm({"200 Oak Rd": 1200})))["100 OAK RD"]
    assert (land["isHome"], land["feet"], land["odor"]) == (False, [500], "NOT_MAPPED")


def test_two_miles_run_from_the_structures_and_perhaps_from_the_land():
    feet = [10_559, 10_561, 11_559, 11_700]
    found = addresses_in(page_of(mapped_farm({f"{each} Far Rd": each for each in feet})))
    assert [found[f"{each} Far Rd"]["feet"] for each in feet] == [[each] for each in feet]
    assert [found[f"{each} Far Rd"]["appeal"] for each in feet] == ["WITHIN", "UNCERTAIN", "UNCERTAIN", "BEYOND"]


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ({}, ["MEASURED_TO", "CLOSE", "FARTHER"]),
        ({"odor": {"spreadsheet_score": 600}}, ["SHOULD_BE", "CLOSE", "FARTHER"]),
        ({"barn": BARN | {"distances_ft": {"neighbor": 1500}}}, ["SHOULD_BE", "CLOSE", "FARTHER"]),
        (
            {"odor": {"neighbors": [{"id": "1 A Rd", "agreed_to_exclusion": True}]}},
            ["LISTED_OUT", "MEASURED_TO", "FARTHER"],
        ),
        ({"herd": {"beef_steer_or_cow": 499}}, ["EXEMPT"] * 3),
    ],
)
def test_whether_a_home_was_counted_for_odor(given, expected):
    homes = {"1 A Rd": 1100, "2 A Rd": 1250, "3 A Rd": 2000}
    found = addresses_in(page_of(mapped_farm(homes, **given)))
    assert [found[name]["odor"] for name in homes] == expected


def test_users_text_stays_text_and_nothing_is_loaded():
    page = page_of(mapped_farm({"1 A Rd": 1100}, BARN | {"id": HOSTILE}, name=HOSTILE, location=HOSTILE))
    assert ("<img" in page, page.count("</script>")) == (False, 2)
    assert HOSTILE in words_of(page)
    assert set(re.findall(r"https?://([^/\"']+)", page)) == {"docs.legis.wisconsin.gov"}
    assert not re.search(r"<\w+ [^<>]*\bsrc=\"|url\(|@import", page)


def test_without_a_map_it_still_says_how_to_be_heard_and_who_may_appeal():
    hearing = {"date": "2026-05-05", "type": "hearing", "time": "7 p.m.", "place": "Town Hall"}
    said = {"date": "2026-04-09", "type": "comment", "by": "Zelda Quist", "note": "Too near."}
    farm = application(events=[*COMPLETE, said, hearing], notices=[{"comments_due_on": "2026-05-01"}])
    page = page_of(farm, date(2026, 4, 15))
    for expected in (
        "700 beef steers or cows",
        "May 5, 2026, at 7 p.m., Town Hall",
        "Send yours by May 1, 2026.",
        "One is due by June 30, 2026",
        "anyone who lives or owns land within 2 miles",
        "This page has no map",
    ):
        assert expected in words_of(page)
    assert "<script" not in page
    assert "Quist" not in page


def test_a_day_that_rests_on_recalled_law_is_not_stated_as_certain():
    extended = {"date": "2026-06-01", "type": "extended", "until": "2026-08-03"}
    words = words_of(page_of(application(events=[*COMPLETE, extended]), date(2026, 6, 2)))
    assert "expected by about August 3, 2026. Ask the clerk to confirm that day." in words


def test_after_a_decision_it_gives_the_last_day_to_appeal():
    farm = application(events=[*COMPLETE, {"date": "2026-06-01", "type": "approved"}])
    assert "To appeal this decision, file by July 1, 2026." in words_of(page_of(farm, date(2026, 7, 1)))
    assert "The last day to appeal this decision was July 1, 2026." in words_of(page_of(farm, date(2026, 7, 2)))


def test_a_decision_that_is_only_planned_is_not_told():
    planned = [{"date": "2026-05-20", "type": "hearing"}, {"date": "2026-06-01", "type": "approved"}]
    words = words_of(page_of(application(events=[*COMPLETE, *planned]), date(2026, 5, 1)))
    told = ["No decision is recorded yet", "Hearing May 20, 2026", "Approved on", "To appeal this decision"]
    assert [each in words for each in told] == [True, True, False, False]


def test_a_reopened_case_tells_of_its_denial_and_of_the_time_to_appeal_it():
    turns = [{"date": "2026-06-01", "type": "denied"}, {"date": "2026-06-10", "type": "reopened"}]
    words = words_of(page_of(application(events=[*COMPLETE, *turns]), date(2026, 6, 15)))
    assert "Denied on June 1, 2026, and then taken up again." in words
    assert "file by July 1, 2026." in words


def test_a_file_with_no_facts_still_gives_its_page():
    page = page_of(load_data({"format": "barnsite-application/1"}, Folder(ROOT)))
    assert "A farm is preparing to apply" in words_of(page)
    assert not re.search(r"Unknown\(|None,", page)


@pytest.mark.parametrize(
    ("claimed", "size"),
    [
        (700, "Size 700 animal units. The state"),
        (650, "is for 650 animal units. The animals that it lists come to 700"),
    ],
)
def test_the_size_is_the_one_that_the_notice_gives(claimed, size):
    assert size in words_of(page_of(application(claimed={"animal_units": claimed})))
