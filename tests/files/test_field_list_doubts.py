"""A list of fields that may hold less land than it adds up to.

300 cows are 420 animal units, which need 630 acres to be excused from the checklist.
"""

import json
from datetime import date
from decimal import Decimal

import openpyxl
import pytest
from openpyxl.comments import Comment

from barnsite import api
from barnsite.siting.documents.mapped_fields import MappedField
from barnsite.siting.documents.nutrients import Nutrients
from barnsite.siting.waste.land import spreading_land
from barnsite.siting.waste.least_land import at_the_least

HEADER = "Field,Acres,Consent"
PLAIN = f"{HEADER};A,400,yes;B,300,yes"


@pytest.fixture
def check(tmp_path):
    def review(land, explanations=(), **nutrients):
        if isinstance(land, str) and not land.endswith(".xlsx"):
            (tmp_path / "fields.csv").write_text(land.replace(";", "\n"), "utf-8")
            land = "fields.csv"
        farm = {
            "format": "barnsite-application/1",
            "filed_on": "2026-06-01",
            "facility": {"kind": "new", "wpdes": "none"},
            "herd": {"dairy_cow": 300},
            "nutrients": {"checklist": "none", "spreading_land": land, **nutrients},
            "explanations": list(explanations),
        }
        (tmp_path / "farm.yaml").write_text(json.dumps(farm), "utf-8")
        return api.check(tmp_path / "farm.yaml", as_of=date(2026, 6, 1))

    return review


def excused_by(review):
    """The acres that excuse the farm from the checklist, if they do."""
    return next((f.measured for f in review.findings if f.cite == "ATCP 51.16(1)(c)" and f.outcome.ok), None)


def doubted(review):
    doubts = (f.doubt for f in review.findings if f.doubt and not f.outcome.ok)
    return next((doubt.found for doubt in doubts if doubt.id == "list of fields"), None)


def with_column(heading, first, second):
    return f"{HEADER},{heading};A,400,yes,{first};B,300,yes,{second}"


@pytest.mark.parametrize("heading", ["Spreadable", "Spreadable ac.", "Spreadable (ac)", "Spreadable area"])
def test_spreadable_acres_count_in_place_of_the_whole_field(check, heading):
    review = check(with_column(heading, 300, 200), spreading_acres=500)
    assert (excused_by(review), review.figures["spreading_acres"]) == (None, 500)
    assert excused_by(check(with_column(heading, 380, 280))) == "660 acres"


@pytest.mark.parametrize(
    ("text", "acres"),
    [
        *((with_column(heading, 300, 200), 500) for heading in ("Tillable", "Net ac", "Usable", "Cropland", "Good")),
        (with_column("Acres not spreadable", 100, 50), 550),
        (with_column("Share", "100%", "50%"), 550),
        (with_column("Spreadable", 400, ""), 400),
        (with_column("Spreadable", "yes", "no"), 400),
        *((with_column(heading, "X", ""), 400) for heading in ("Spreadable", "Manure", "Available")),
        *((with_column("Manure agreement", tick, ""), 400) for tick in ("yes", "Y.", "signed")),
        (with_column("Manure allowed", "yes", "no"), 400),
        *((with_column(heading, 1, 0), 400) for heading in ("Spreadable", "In plan", "Cropland")),
        *((with_column(heading, 0, 1), 400) for heading in ("No spread", "Retired")),
        (with_column("Status", "", "Owner changed his mind"), 400),
        (with_column("Land use", "Cropland", "Woods"), 400),
        (with_column("Lease through", "", "12/31/2024"), 400),
        (with_column("Area unit", "ac", "ha"), 400),
        (f"{PLAIN};Total,580", 580),
        (f"{PLAIN};Total spreadable,580", 580),
        (f"{PLAIN};;The second one went to a neighbor", 0),
        (f"{HEADER};A,200,yes;B,200,yes;Home farm,400,yes", 400),
        (f"{HEADER};North 1,350,yes;North-1,350,yes", 350),
        (f"{HEADER};Field 1,350,yes;01,350,yes", 350),
        (f"{HEADER};A 2026,350,yes;A 2027,350,yes", 350),
    ],
)
def test_a_sign_of_less_land_is_asked_about(check, text, acres):
    assert doubted(check(text)) == f"perhaps {acres} acres"


@pytest.mark.parametrize(
    "text",
    [
        f"{PLAIN};Total acres,700",
        f"{HEADER};A,250,yes;B,150,yes;Owned subtotal,400;C,300,yes;Rented subtotal,300;Farm total,700",
        f"{PLAIN};Total owned,400;Total rented,300",
        f"{HEADER};1-1,350,yes;11,350,yes",
        f"Quill Acres field list, 2026;{PLAIN};;Prepared by Ann Lie on May 1",
        with_column("Tillable", 390, 290),
        with_column("Manure allowed", "yes", "yes"),
        with_column("Manure allowed", "", ""),
        *(with_column(heading, 1, 1) for heading in ("Spreadable", "In plan", "Cropland")),
        with_column("No spread", 0, 0),
        *(with_column(heading, "X", "") for heading in ("Tiled", "Leased", "Winter spreading")),
        f"{HEADER},Spreadable;A,400,yes,X;A,400,yes,;B,300,yes,X",
        f"{HEADER},Notes;A,400,yes;B,260,yes;C,40,yes,No manure",
    ],
)
def test_an_honest_list_passes(check, text):
    review = check(text)
    assert (excused_by(review), doubted(review)) == ("700 acres", None)


def test_a_planners_list_with_many_ordinary_columns_passes_with_no_acres_to_spare(check):
    columns = {
        "Subfarm": "Olson",
        "FSA Tract": 212,
        "FSA Field #": 3,
        "County": "Clark",
        "Township": "Lark",
        "pH": 6.8,
        "Soil Map Symbol": "LoB",
        "Critical Soil": "Loyal",
        "Slope %": 4,
        "Slope Length (ft)": 200,
        "OM %": 3.1,
        "Below Field Slope to Water": "0 - 2",
        "Distance to Water (ft)": "301 - 1000",
        "N/Fld Res": "W",
        "Field T": 5,
        "Contour/Filters": "No / No",
        "Irrigated": "No",
        "Tiled": "No",
        "Rotation": "Cs-Cs-A-A",
        "Tillage": "NT",
        "Report Period": "2024-2029",
        "Rot Avg Soil Loss (t/ac)": 1.2,
        "Rot Avg PI": 2,
        "SCI": 0.4,
        "K (ppm)": 110,
        "Soil Test Date": "2024-10-02",
        "Samples": 8,
        "Prior Crop": "Oats",
        "Winter Restriction": "Yes",
        "Notes": "",
        "Manure Rate (gal/ac)": 9000,
        "Owned/Rented": "Rented",
        "Rent per acre": 150,
        "P2O5 Balance (lb/ac)": 0,
    }
    cells = ",".join(map(str, columns.values()))
    review = check(f"{HEADER},{','.join(columns)};A,400,yes,{cells};B,230.1,yes,{cells}")
    assert (excused_by(review), doubted(review)) == ("630.1 acres", None)


@pytest.mark.parametrize(
    "label", ["Total acres", "Total owned", "Farm total", "Owned subtotal", "All fields", "Olson total"]
)
def test_a_total_is_no_field(check, label):
    review = check(f"{HEADER};A,200,yes;B,200,yes;{label},400,yes", spreading_acres=400)
    assert (excused_by(review), review.figures["spreading_acres"]) == (None, 400)


@pytest.mark.parametrize(
    ("name", "rows", "expected"),
    [
        ("No manure", [["Field"], ["B"]], "perhaps 400 acres"),
        ("Dropped fields", [["Field", "Acres"], ["B", 300]], "perhaps 400 acres"),
        ("Changes", [["We gave up the east half"]], "perhaps 0 acres"),
        ("Soil tests", [["Field", "Soil P"], ["B", 30]], None),
        ("Instructions", [["Fill in one row for each field"]], None),
        ("Sheet2", [], None),
    ],
)
def test_another_sheet_is_asked_about_unless_it_is_plainly_harmless(check, tmp_path, name, rows, expected):
    book = plain_workbook()
    sheet = book.create_sheet(name)
    for row in rows:
        sheet.append(row)
    book.save(tmp_path / "fields.xlsx")
    assert doubted(check("fields.xlsx")) == expected


def plain_workbook():
    book = openpyxl.Workbook()
    for row in PLAIN.split(";"):
        book.active.append(row.split(","))
    return book


def test_a_comment_on_a_cell_is_asked_about(check, tmp_path):
    book = plain_workbook()
    book.active["B3"].comment = Comment("only 120 spreadable", "Ann")
    book.save(tmp_path / "fields.xlsx")
    assert doubted(check("fields.xlsx")) == "perhaps 400 acres"


def test_a_stated_total_does_not_bring_back_land_that_is_in_doubt(check):
    assert doubted(check(with_column("Spreadable", 300, 200), spreading_acres=700)) == "perhaps 500 acres"
    assert doubted(check(with_column("Status", "", "Sold"), spreading_acres=700)) == "perhaps 400 acres"


def test_an_explanation_settles_the_doubt(check):
    review = check(with_column("Lease ends", "", "2030"), [{"about": "list of fields", "text": "It runs on."}])
    assert (excused_by(review), doubted(review)) == ("700 acres", None)


@pytest.mark.parametrize(
    ("owner", "is_asked"), [("Roe, Al", True), ("Albert J. Roe", True), ("Roe Farms LLC", True), ("Bea Roe", False)]
)
def test_an_owner_whose_name_is_like_that_of_one_who_refused_is_asked_about(check, owner, is_asked):
    land = [{"id": "A", "acres": 400, "consent": True}, {"id": "B", "acres": 300, "consent": True, "owner": owner}]
    assert bool(doubted(check(land, landowners=[{"name": "Al Roe", "consent": False}]))) is is_asked


@pytest.mark.parametrize(("name", "is_asked"), [("Al Roe", True), ("Roe north", True), ("Roebuck", False)])
def test_so_is_a_field_that_has_no_owner_and_is_named_for_one_who_refused(check, name, is_asked):
    land = [{"id": "A", "acres": 400, "consent": True}, {"id": name, "acres": 300, "consent": True}]
    assert bool(doubted(check(land, landowners=[{"name": "Al Roe", "consent": False}]))) is is_asked


@pytest.mark.parametrize(
    ("rows", "least"),
    [
        (f"{HEADER},Owner;A,400,yes,Al;B,300,yes,SOLD", 400),
        (f"{HEADER},Owner;A,400,yes,Al;B,300,yes,Bo (declined)", 400),
        (f"{HEADER},Owner;A,400,yes,Al;B,300,yes,Don Woods", None),
        (f"{HEADER},Hectares;A,400,yes,162;B,300,yes,40", 499),
        (f"{HEADER},Hectares;A,400,yes,162;B,300,yes,121", None),
        (f"{HEADER};North,400,yes;North (2),400,yes", 400),
        (f"{HEADER};North,400,yes;North copy,400,yes", 400),
        (f"{HEADER};1,400,yes;1.0,400,yes", 400),
        (f"{HEADER};North,400,yes;North (2),300,yes", None),
    ],
)
def test_an_owners_cell_an_area_in_hectares_and_a_copied_row_are_asked_about(check, rows, least):
    assert doubted(check(rows)) == (least and f"perhaps {least} acres")


def test_fewer_acres_that_are_typed_under_another_spelling_may_be_those_of_a_mapped_field():
    typed = Nutrients.model_validate({"spreading_land": [{"id": "North-01", "acres": 500}]})
    least, signs = at_the_least(typed.with_mapped([MappedField("North 1", "Ann", 700, 700, 700)]))
    assert (spreading_land(least).known_acres, signs) == (500, ['"North-01" may be the map\'s "North 1"'])


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("Home farm,240,yes;Home 1,130,yes;Home 2,110,yes;Roe,200,yes", "perhaps 440 acres"),
        ("Olson,239.7,yes;North,131.5,yes;South,108.2,yes;Roe,200.3,yes", "perhaps 440 acres"),
        ("Tract 1,239.7,yes;Field 1,131.5,yes;Field 2,108.2,yes;Tract 2,200.3,yes", "perhaps 440 acres"),
        ("1,239.7,yes;1-1,131.5,yes;1-2,108.2,yes;2,200.3,yes", "perhaps 440 acres"),
        ("Field 1,239.7,yes;Field 2,131.5,yes;Field 3,108.2,yes;Field 4,200.3,yes", None),
        ("Big,240,yes;North,130,yes;South,110,yes;Roe,200,yes", None),
    ],
)
def test_a_subtotal_may_stand_above_its_fields(check, rows, expected):
    assert doubted(check(f"{HEADER};{rows}")) == expected


@pytest.mark.parametrize(
    ("land", "acres"),
    [
        ({"acres": 80, "consent": False}, 920),
        ({"acres": 80, "owner": "Al Roe"}, 920),
        ({"consent": False}, 300),
        ({"acres": 999, "consent": True}, 999),
        ({"acres": 1000}, 1000),
        ({"consent": True}, 1000),
    ],
)
def test_a_field_that_the_map_lacks_may_be_on_it_under_another_name(land, acres):
    given = {"spreading_land": [{"id": "Back eighty", **land}], "landowners": [{"name": "Al Roe", "consent": False}]}
    mapped = [MappedField(name, "", *[Decimal(size)] * 3) for name, size in (("F7", 700), ("F8", 300))]
    least, _ = at_the_least(Nutrients.model_validate(given).with_mapped(mapped))
    assert spreading_land(least).known_acres == acres


@pytest.mark.parametrize("total", ["Total,700;", ""])
@pytest.mark.parametrize(
    "label", ["Spreadable acres", "Net spreadable", "Usable acres", "Tillable acres", "Available for manure"]
)
@pytest.mark.parametrize(("acres", "expected"), [(629, "perhaps 629 acres"), (631, None), (700, None)])
def test_a_footer_of_the_acres_that_take_manure_is_no_field(check, total, label, acres, expected):
    review = check(f"{PLAIN};{total}{label},{acres}")
    assert (excused_by(review), doubted(review)) == ("700 acres", expected)


@pytest.mark.parametrize(
    ("rows", "is_doubted"),
    [
        ("A,400,yes,Al;B,300,yes,Al;Total,700;Good ground,520,yes", True),
        ("A,400,yes,Al;B,300,yes,Al;Total,700;Acres after setbacks,520", True),
        ("A,400,yes,Al;B,300,yes,Al;Acres we can spread,520,yes", True),
        ("A,700,yes,Al;Spreadable,520,yes", True),
        ("A,300,yes,Al;B,200,yes,Al;Total,500;Acres needed,630,yes", True),
        ("A,300,yes,Al;B,200,yes,Al;Total,500;C,210,yes,Bo", False),
        ("A,300,yes;B,200,yes;Total owned,500;C,210,yes", False),
        ("A,300,yes;B,200,yes;Olson total,500;C,210,yes", False),
        ("A,300,yes;B,200,yes;Green Acres,210,yes", False),
        ("Area 1,300,yes;Area 2,200,yes;Area 3,210,yes", False),
        ("Total,710;A,300,yes;B,200,yes;C,210,yes", False),
    ],
)
def test_a_last_row_may_be_a_footer_by_its_place_or_its_name(check, rows, is_doubted):
    assert bool(doubted(check(f"{HEADER},Owner;{rows}"))) is is_doubted


@pytest.mark.parametrize(
    ("acres", "expected"),
    [(349, None), (350, "perhaps 350 acres"), (629, "perhaps 629 acres"), (630, None), (700, None)],
)
def test_acres_that_a_nearly_whole_list_does_not_account_for_are_not_relied_on(check, acres, expected):
    assert doubted(check([{"id": "A", "acres": acres, "consent": True}], spreading_acres=700)) == expected


@pytest.mark.parametrize(("name", "least"), [("Acreage leased", 500), ("Spreadable rented", 500), ("Tillable", 205)])
def test_a_last_row_that_may_be_a_field_is_asked_about_and_not_dropped(check, name, least):
    review = check(f"{HEADER};A,300,yes;B,200,yes;{name},205,yes")
    assert (excused_by(review), doubted(review)) == ("705 acres", f"perhaps {least} acres")


@pytest.mark.parametrize(("rows", "is_doubted"), [("C,190,yes;D,140,yes", False), ("C,330,yes", True)])
def test_fields_that_are_added_below_the_total(check, rows, is_doubted):
    review = check(f"{HEADER};A,210,yes;B,165,yes;Total,375;{rows}")
    assert bool(doubted(review)) is is_doubted
    assert not any("its rows make" in str(finding.message) for finding in review.findings)


@pytest.mark.parametrize(
    ("heading", "first", "second", "acres"),
    [
        *((heading, 1, 0, None) for heading in ("No-till", "Terraced", "Organic", "Strip")),
        *((heading, 2, 3, None) for heading in ("Capability class", "Erosion class")),
        ("Land use code", 2, 3, 0),
        *((heading, "yes", "yes", None) for heading in ("Included in plan", "Approved for manure", "OK to spread")),
        *((heading, "yes", "yes", 0) for heading in ("Approved for housing", "Available to others")),
        *((heading, "", "yes", 400) for heading in ("Farmed by neighbor", "Eligible for sale")),
        *((heading, "no", "yes", 400) for heading in ("Included in other plan", "Cropped by renter")),
        ("No restrictions", "yes", "no", 400),
        ("Farm", "Timber Coulee", "Timber Coulee", None),
        ("Crop type", "Corn", "Christmas trees", 400),
    ],
)
def test_a_heading_is_understood_only_as_a_whole(check, heading, first, second, acres):
    expected = None if acres is None else f"perhaps {acres} acres"
    assert doubted(check(with_column(heading, first, second))) == expected


@pytest.mark.parametrize(
    ("name", "is_doubted"),
    [
        *((name, False) for name in ("Timber Coulee", "Three Trees", "Solar Rd", "By gravel pit")),
        *((name, True) for name in ("Timber", "North timber 2", "Solar lease", "Timber Coulee (sold)")),
    ],
)
def test_a_field_may_be_named_for_a_place(check, name, is_doubted):
    assert bool(doubted(check(f"{HEADER};A,400,yes;{name},300,yes"))) is is_doubted
