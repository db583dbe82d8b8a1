"""Awards that can stand only on a ground that the records do not give."""

import json

import pytest

from barnsite.costshare.ledger import contract_in_ledger
from tests.costshare.support import HARDSHIP, data, document, funded
from tests.support import TODAY

ROAD = {"practice": "access_road", "required_for_compliance": None}


@pytest.mark.parametrize(
    ("hardship", "practice", "flags"),
    [
        (None, {"grant_usd": 7000}, []),
        (None, {"grant_usd": "7000.01"}, ["needs_facts"]),
        (None, {"grant_usd": 9000}, ["needs_facts"]),
        (None, {"grant_usd": "9000.01"}, ["fails"]),
        (None, {}, []),
        (None, funded("dnr_runoff", 5000) | {"grant_usd": 2000}, []),
        (None, funded("dnr_runoff", 5000) | {"grant_usd": "2000.01"}, ["needs_facts"]),
        (HARDSHIP, {"grant_usd": 9000}, []),
        ("none", ROAD | {"grant_usd": 5000}, []),
        ("none", ROAD | {"grant_usd": "5000.01"}, ["needs_facts"]),
    ],
)
def test_the_ledger_flags_an_award_above_the_ordinary_rates(hardship, practice, flags):
    entry = contract_in_ledger(document(data(p=practice, hardship=hardship)), TODAY)
    assert [flag.outcome.value for flag in entry.flags] == flags


def test_a_spreadsheet_without_the_grounds_does_not_pass_in_silence(run, tmp_path):
    path = tmp_path / "county.csv"
    rows = ["Contract #;Date Signed;Practice;Total Cost;Award", "1;4/15/2026;Streambank Protection;10000;7000"]
    path.write_text("\n".join([*rows, "2;4/15/2026;Grassed Waterway;10000;7000"]))
    said = " ".join(run("ledger", path, "--as-of", TODAY).stdout.split())
    assert "1, streambank_protection: The award of $7,000.00 is more than the ordinary $5,000.00" in said
    assert "2, waterway" not in said
    assert "2 awards could not be checked against the maximum" in said


def test_a_buffers_rent_is_estimated_without_a_cost(run):
    options = ["--acres", 5, "--years", 10, "--soil-rental", 200, "--signed-on", "2026-04-15"]
    result = run("estimate", "harvestable_buffer", *options, "--format", "json")
    assert (result.exit_code, json.loads(result.stdout)["figures"]["max_grant_usd"]) == (0, "10000.00")
