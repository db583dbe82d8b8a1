"""Awards that can stand only on a ground that the records do not give."""

import json

import pytest

from barnsite.costshare.ledger import contract_in_ledger
from tests.costshare.support import HARDSHIP, contract, data, document, event, funded, pay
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


HARD, YEARS = "the farmer has an economic hardship", "the contract pays for more than one year"
COVER = {"practice": "cover_crop", "variant": "multi_species", "acres": 50, "eligible_cost_usd": 5000}
PART, CHEAPER = pay(6300, final=False), event("installed", "2026-09-01", practice="p", actual_cost_usd=8000)
AWARDED = {"grant_usd": 7000}


@pytest.mark.parametrize(
    ("practice", "events", "grounds"),
    [
        (AWARDED, [pay(6300, actual_cost_usd=9000)], None),
        (AWARDED, [pay("6300.01", actual_cost_usd=9000)], HARD),
        (AWARDED, [PART, CHEAPER], HARD),
        (AWARDED, [PART, CHEAPER, event("repayment", "2026-09-02", practice="p", amount_usd=700)], None),
        (AWARDED, [pay(4000, final=False, actual_cost_usd=5000)], HARD),
        ({}, [pay(8000)], HARD),
        (ROAD | {"grant_usd": 8000}, [], f"{HARD} and compliance requires the practice"),
        (COVER | {"grant_usd": 3750}, [], None),  # $75 an acre
        (COVER | {"grant_usd": 4500}, [], f"{HARD} or {YEARS}"),
        (COVER | {"grant_usd": 5000}, [], YEARS),
        (COVER | {"grant_usd": 5000, "years": 2}, [], None),
    ],
)
def test_the_ledger_names_the_ground_that_a_sum_needs(practice, events, grounds):
    flags = contract_in_ledger(document(data(*events, p=practice, hardship=None)), TODAY).flags
    assert [flag.message.partition("only if ")[2] for flag in flags] == ([f"{grounds}."] if grounds else [])


@pytest.mark.parametrize("events", [[pay(6300, actual_cost_usd=8000)], [PART, CHEAPER]])
def test_a_review_names_it_whenever_the_cost_came_to_light(events):
    review = contract(*events, p=AWARDED, hardship=None)
    said = f"ordinary $5,600.00 on the actual cost of $8,000.00, and can stand only if {HARD}"
    assert [finding.outcome for finding in review.findings if said in finding.message] == ["needs_facts"]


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


CROP = COVER | {"variant": None, "grant_usd": 6000}
NO_COST = {"eligible_cost_usd": None}


@pytest.mark.parametrize(
    ("practice", "paid", "said"),
    [
        (CROP | {"acres": 100, "units_installed": 50}, 6000, "the rates allow $3,750.00"),  # $75 an acre
        (CROP | {"acres": None, "units_installed": 50}, 6000, "the rates allow $3,750.00"),
        (CROP | NO_COST | {"acres": 100, "units_installed": 50}, 6000, "or give the practice's cost"),
        (CROP | {"acres": 100, "units_installed": 50}, 3750, None),
        (CROP | {"acres": 100, "units_installed": 50, "years": 2}, 6000, "Which kind is it?"),
        (CROP | {"acres": 100, "units_installed": 50, "years": 2}, 3500, None),  # $35 an acre, for any kind
        (CROP | {"acres": None, "units_installed": 80}, 6000, None),
        (CROP | NO_COST, 6000, "$3,750.00 that the rates allow on the facts that are given. Give the practice's cost"),
        (CROP | NO_COST | {"acres": 80}, 6000, None),
        (CROP | {"acres": None}, 6000, "Give the acres"),
        (CROP | {"acres": None, "grant_usd": 3500}, 3500, None),
        ({"practice": None, "grant_usd": 9500}, 9500, "Say which practice"),
        ({"practice": None, "grant_usd": 7000}, 7000, None),
        (NO_COST | AWARDED, 7000, None),
    ],
)
def test_the_ledger_names_a_payment_that_only_a_missing_fact_could_excuse(practice, paid, said):
    flags = contract_in_ledger(document(data(pay(paid), p=practice, hardship=None)), TODAY).flags
    assert [said in flag.message for flag in flags] == [True] if said else not flags
