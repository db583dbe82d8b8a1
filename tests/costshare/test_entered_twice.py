"""One piece of work that may be entered twice: as two installations, or as two practices."""

from datetime import date

import pytest

from barnsite.costshare.proposal import rule_on_last_event
from tests.costshare.support import change, contract, data, document, event, pay

COVER = {"practice": "cover_crop", "variant": "multi_species", "acres": 80, "years": 2, "eligible_cost_usd": 4000}
CHEAP, DEAR = {"actual_cost_usd": 8000}, {"actual_cost_usd": 10_000}


def installed(day, keys):
    return event("installed", day, practice="p", **keys)


def asked(review, words):
    return {finding.subject: finding.outcome for finding in review.findings if words in finding.message}


def doubted(*events, **given):
    return asked(contract(*events, **given), "Reverse whichever entry is wrong")


@pytest.mark.parametrize(
    ("first", "second", "agree"),
    [
        (CHEAP, DEAR, False),
        (DEAR, CHEAP, False),
        (CHEAP, CHEAP, True),
        (CHEAP, {}, True),
        ({"units_installed": 900, "unit": "feet"}, {"units_installed": 1200, "unit": "ft"}, False),
        ({"units_installed": 900, "unit": "feet"}, {"units_installed": 1200}, False),
        ({"units_installed": 900, "unit": "feet"}, {"units_installed": 1, "unit": "acres"}, True),
    ],
)
def test_two_installations_must_agree(first, second, agree):
    found = doubted(installed("2026-07-01", first), installed("2026-07-20", second), pay(5600))
    assert found == ({} if agree else {"p": "needs_decision"})


@pytest.mark.parametrize(("second", "doubts"), [(DEAR, 1), (CHEAP, 0)])
def test_a_payment_that_is_about_to_be_entered_is_warned_of_it(second, doubts):
    proposed = document(data(installed("2026-07-01", CHEAP), installed("2026-07-20", second), pay(5600)))
    ruling = rule_on_last_event(proposed, date(2026, 8, 3))
    assert sum(finding.outcome == "needs_decision" for finding in ruling.findings) == doubts


@pytest.mark.parametrize(
    "between", [change(0, "2026-07-10"), event("reversal", "2026-07-10", reverses="a", reason="A slip")]
)
def test_a_change_order_or_a_reversal_explains_a_second_installation(between):
    assert not doubted(installed("2026-07-01", CHEAP | {"id": "a"}), between, installed("2026-07-20", DEAR))


@pytest.mark.parametrize(("day", "agree"), [("2026-09-20", False), ("2027-09-01", True)])
def test_each_year_has_its_own_installation(day, agree):
    events = installed("2026-09-01", {"units_installed": 80}), installed(day, {"units_installed": 70})
    assert bool(doubted(*events, p=COVER)) is not agree


def test_each_practice_has_its_own_installation():
    events = installed("2026-07-01", CHEAP), installed("2026-07-20", DEAR) | {"practice": "q"}
    assert not doubted(*events, practices=[{}, {"id": "q", "eligible_cost_usd": 12_000}])


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ({}, {}, "needs_facts"),
        ({}, {"separate_work": True}, "meets"),
        ({}, {"separate_work": False}, "fails"),
        ({}, {"grant_year": 2027}, "needs_facts"),
        ({}, {"eligible_cost_usd": 9000}, None),
        (COVER, {}, "needs_facts"),
        (COVER, {"acres": 70}, None),
        (COVER, {"grant_year": 2027}, None),
    ],
)
def test_the_same_practice_and_cost_under_one_fund_is_asked_about(first, second, expected):
    first = {"fund": "bond", "grant_year": 2026} | first
    review = contract(practices=[first, first | {"id": "q"} | second])
    assert asked(review, "same practice and cost").get("q") == expected


@pytest.mark.parametrize(("day", "is_asked"), [("2026-08-30", True), ("2026-08-31", False), ("2026-09-01", False)])
def test_the_same_check_and_sum_is_doubted_for_less_than_30_days(day, is_asked):
    first, second = (pay(1000, each, id=each, check="501", final=False) for each in ("2026-08-01", day))
    assert bool(asked(contract(first, second), "reverse one of the two")) is is_asked


def part(amount, day="2026-06-01", **keys):
    return pay(amount, day, final=False, **keys)


@pytest.mark.parametrize(
    ("check", "amount", "day", "is_doubted"),
    [
        ("501", "2000.40", "2026-06-01", True),
        ("501", 200, "2026-06-30", True),
        ("501", 200, "2026-07-01", False),
        ("ACH", 200, "2026-06-02", False),
        (None, "2000.99", "2026-06-01", True),
        (None, 2001, "2026-06-01", False),
        (None, 2000, "2026-06-02", False),
    ],
)
def test_one_check_with_two_sums_is_doubted(check, amount, day, is_doubted):
    review = contract(part(2000, check=check), part(amount, day, id="again", check=check))
    assert asked(review, "reverse one of the two") == ({"again": "needs_decision"} if is_doubted else {})


@pytest.mark.parametrize("first", [change(-100), event("repayment", "2026-07-01", practice="p", amount_usd=100)])
@pytest.mark.parametrize(("day", "doubts"), [("2026-07-01", 1), ("2026-07-02", 0)])
def test_the_same_change_or_repayment_twice_in_a_day_is_doubted(first, day, doubts):
    events = part(2000), first, first | {"id": "again", "date": day}, pay(1000, id="last")
    assert len(asked(contract(*events), "reverse one of the two")) == doubts
    ruling = rule_on_last_event(document(data(*events)), date(2026, 8, 3))
    assert sum("reverse one of the two" in finding.message for finding in ruling.findings) == doubts


@pytest.mark.parametrize("type_", ["recorded", "bids_taken"])
@pytest.mark.parametrize(
    ("day", "between", "is_doubted"),
    [("2026-08-03", [], False), ("2026-08-04", [], True), ("2026-08-04", [change(-100)], False)],
)
def test_a_duty_with_a_second_day_that_is_too_late_is_doubted(type_, day, between, is_doubted):
    events = event("recorded"), event("bids_taken"), *between, pay(20_000), event(type_, day)
    assert bool(asked(contract(*events, p={"eligible_cost_usd": 40_000}), "is dated both")) is is_doubted
