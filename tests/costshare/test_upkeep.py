"""How long a practice is kept up, and what its own section adds."""

from datetime import date

import pytest

from tests.costshare.support import contract, event, outcome, pay

TEN_YEARS = "64 66 663 69 71 72 738 74 76 785 80 83 84 86 885 92 93"


def notes(*events, **given):
    return " ".join(note.message for note in contract(*events, **given).notes)


@pytest.mark.parametrize(("section", "least"), [*((f"50.{n}", 10) for n in TEN_YEARS.split()), ("50.668", 3)])
def test_the_least_maintenance_period(section, least):
    terms = [{"practice": section, "maintenance_years": years} for years in (least - 1, least)]
    findings = [finding for term in terms for finding in contract(p=term).findings if not finding.needs]
    assert [
        finding.outcome for finding in findings if finding.cite == f"ATCP {section}" and "requires" in finding.message
    ] == ["fails", "meets"]


@pytest.mark.parametrize(("day", "expected"), [("2036-06-01", "needs_decision"), ("2036-06-02", "not_applicable")])
def test_a_breach_counts_through_the_last_day_of_maintenance(day, expected):
    review = contract(event("installed", "2026-06-01", practice="p"), event("breach", day))
    assert outcome(review, "50.40(9)(k)") == expected


@pytest.mark.parametrize(("fund", "warned"), [("bond", True), ("seg", False)])
def test_bond_funds_for_annual_cropping_are_questioned(fund, warned):
    assert ("may not pay for annual cropping" in notes(p={"practice": "cover_crop", "fund": fund})) is warned


@pytest.mark.parametrize(("claimed", "owed"), [(60, False), (61, True)])
def test_a_repayment_of_what_was_claimed_is_to_be_settled_with_datcp(claimed, owed):
    claim = event("claim", "2026-09-01", practice="p", amount_usd=claimed)
    repayment = event("repayment", "2026-10-01", practice="p", amount_usd=40)
    assert (outcome(contract(pay(100), claim, repayment), "50.34(3)") == "needs_decision") is owed


@pytest.mark.parametrize(
    ("practice", "years"),
    [
        ({"practice": "waterway"}, 15),
        ({"practice": "waterway", "maintenance_years": 5}, 5),
        ({"practice": "roof"}, 10),
        ({"practice": "cover_crop"}, None),
        ({"practice": "well_decommissioning"}, None),
    ],
)
def test_the_countys_period_holds_only_where_no_other_is_known(practice, years):
    review = contract(p=practice, rate_schedule={"maintenance_years": 15})
    assert review.figures["practices"]["p"]["maintenance_years"] == years


def inspected(day, result, **keys):
    return event("inspected", day, result=result, **keys)


@pytest.mark.parametrize(
    ("every", "events", "due"),
    [
        (None, [], date(2036, 8, 3)),
        (None, [inspected("2035-08-03", "maintained")], date(2036, 8, 3)),
        (None, [inspected("2035-08-04", "maintained")], None),
        (3, [], date(2029, 8, 3)),
        (3, [inspected("2029-06-01", "maintained")], date(2032, 6, 1)),
        (3, [inspected("2034-06-01", "maintained")], date(2036, 8, 3)),
        (3, [inspected("2029-06-01", "needs_repair", repair_by="2029-09-01")], date(2029, 9, 1)),
        (3, [event("repayment_demanded", "2029-06-01")], None),
    ],
)
def test_when_an_inspection_falls_due(every, events, due):
    shown = contract(pay(7000), *events, rate_schedule={"inspect_every_years": every}).highlighted("next_inspection")
    assert [highlight.words for highlight in shown] == ([f"Due by {due:%B} {due.day}, {due.year}"] if due else [])


BROKEN = inspected("2029-06-01", "not_maintained")


@pytest.mark.parametrize(
    ("events", "expected"),
    [
        ([inspected("2029-06-01", "maintained")], "meets"),
        ([inspected("2029-06-01", "needs_repair")], "needs_decision"),
        ([BROKEN], "needs_decision"),
        ([BROKEN, inspected("2029-09-01", "maintained")], "meets"),
        ([event("breach", "2029-06-01"), inspected("2029-09-01", "maintained")], "needs_decision"),
        ([BROKEN, event("repayment_demanded", "2029-10-01")], "fails"),
        (
            [
                BROKEN,
                event("repayment_demanded", "2029-10-01"),
                event("repayment", "2029-11-01", practice="p", amount_usd=7000),
            ],
            "meets",
        ),
    ],
)
def test_an_inspection_leads_to_breach_cure_or_repayment(events, expected):
    assert outcome(contract(pay(7000), *events), "50.40(9)(k)") == expected
