"""How long a practice is kept up, and what its own section adds."""

import pytest

from tests.costshare.support import contract, event, outcome, pay

TEN_YEARS = "64 66 663 69 71 72 738 74 76 785 80 83 84 86 885 92 93"


def notes(*events, **given):
    return " ".join(note.message for note in contract(*events, **given).notes)


@pytest.mark.parametrize(("section", "least"), [*((f"50.{n}", 10) for n in TEN_YEARS.split()), ("50.668", 3)])
def test_the_least_maintenance_period(section, least):
    terms = [{"practice": section, "maintenance_years": years} for years in (least - 1, least)]
    assert [outcome(contract(p=term), section) for term in terms] == ["fails", "meets"]


@pytest.mark.parametrize(("day", "expected"), [("2036-06-01", "needs_decision"), ("2036-06-02", "not_applicable")])
def test_a_breach_counts_through_the_last_day_of_maintenance(day, expected):
    review = contract(event("installed", "2026-06-01", practice="p"), event("breach", day))
    assert outcome(review, "50.40(9)(k)") == expected


@pytest.mark.parametrize(
    ("practice", "grant", "bound"),
    [("barnyard_runoff", 25_000, False), ("barnyard_runoff", "25000.01", True), ("roof", 30_000, False)],
)
def test_a_barnyard_grant_over_25000_dollars_brings_ten_years_of_nutrient_planning(practice, grant, bound):
    said = notes(p={"practice": practice, "eligible_cost_usd": 50_000, "grant_usd": grant})
    assert ("must follow a nutrient management plan for 10 years" in said) is bound


@pytest.mark.parametrize(("fund", "warned"), [("bond", True), ("seg", False)])
def test_bond_funds_for_annual_cropping_are_questioned(fund, warned):
    assert ("may not pay for annual cropping" in notes(p={"practice": "cover_crop", "fund": fund})) is warned


@pytest.mark.parametrize(("claimed", "owed"), [(60, False), (61, True)])
def test_a_repayment_of_what_was_claimed_is_to_be_settled_with_datcp(claimed, owed):
    claim = event("claim", "2026-09-01", practice="p", amount_usd=claimed)
    repayment = event("repayment", "2026-10-01", practice="p", amount_usd=40)
    assert ("Settle it with DATCP" in notes(pay(100), claim, repayment)) is owed
