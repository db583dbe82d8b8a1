"""What each finding rests on, and the steps that can put it right."""

from datetime import date

import pytest

from barnsite.api import check
from tests.support import ROOT, farm, structure, under, worst

BARN = structure("housing", distances_ft={"property_line": 60, "road": 500})
PIT = structure(
    "waste_storage", open=False, volume_cuft=1000, certification={"by": "engineer", "design_attached": True}
)
CHECKLIST = {"all_answered": True, "planner_qualified": True, "planner_is_operator": False, "signed_by_both": True}


@pytest.mark.parametrize(
    ("given", "cite", "evidence"),
    [
        ({}, "ATCP 51.04", "computed"),
        ({}, "ATCP 51.02(1)", "computed"),
        ({"structures": [BARN]}, "ATCP 51.12(1)", "stated"),
        ({"certified": True}, "ATCP 51.12(4)", "certified"),
        ({"certified": True, "compliance": {"floodplain_zoning": False}}, "ATCP 51.12(4)", "stated"),
        ({"odor": {"spreadsheet_score": 600}}, "ATCP 51.14(1)", "stated"),
        ({"nutrients": {"checklist": CHECKLIST}}, "ATCP 51.16(1)(a)", "certified"),
        ({"structures": [PIT]}, "ATCP 51.18(3)", "certified"),
        ({"structures": [PIT | {"certification": {"by": "other"}}]}, "ATCP 51.18(3)", "stated"),
        ({"structures": [PIT], "nutrients": {"storage_need_cuft": 900}}, "ATCP 51.18(5)(a)", "stated"),
        ({"structures": [PIT], "nutrients": {"storage_days": 180}}, "ATCP 51.18(5)(a)", "computed"),
    ],
)
def test_a_finding_says_what_it_rests_on(given, cite, evidence):
    assert worst(farm(**given), cite).evidence == evidence


def test_a_distance_from_the_map_is_measured_and_a_score_from_the_worksheet_is_computed():
    hillside, hogs = (
        check(ROOT / "examples" / n, as_of=date(2026, 6, 1)) for n in ("hillside/farm.yaml", "hogs/odor.yaml")
    )
    assert {finding.evidence for finding in under(hillside, "ATCP 51.12(2)", "pit")} == {"measured"}
    assert worst(hogs, "ATCP 51.14").evidence == "computed"


@pytest.mark.parametrize(
    ("given", "cite", "cures"),
    [
        ({"structures": [BARN]}, "ATCP 51.12(1)", [("move_structure", None)]),
        ({"structures": [BARN | {"distances_ft": {"property_line": 100, "road": 100}}]}, "ATCP 51.12(1)", []),
        ({"odor": {"spreadsheet_score": 400}, "structures": "none"}, "ATCP 51.14", [("reduce_odor", None)]),
        (
            {"structures": [PIT], "nutrients": {"storage_need_cuft": 1001}},
            "ATCP 51.18(5)(a)",
            [("add_storage", None), ("install_practice", "manure_storage")],
        ),
    ],
)
def test_a_finding_carries_its_cures(given, cite, cures):
    assert [(cure.remedy, cure.what) for cure in worst(farm(**given), cite).cures] == cures
