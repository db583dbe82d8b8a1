"""The county's own funds and other grants. The rates are published by the counties named; the costs are invented."""

import pytest

from barnsite.core.errors import InputError
from tests.costshare.support import CONTRACT, HARDSHIP, YARD, event, funded, outcome, pay, usd
from tests.support import review_of

WELL = {"practice": "well_decommissioning"}
PLAN = {"practice": "nutrient_management", "variant": "new_plan", "acres": 100, "years": 4}


def fund(name="County", *, source="county", order=None, **rate):
    return {"name": name, "source": source, "order": order, "rates": [rate] if rate else []}


def project(funds, main, *top_ups, events=(), **given):
    """One practice, `p`, and those that top it up, `t1` and on."""
    more = [{"id": f"t{n}", "tops_up": "p"} | top_up for n, top_up in enumerate(top_ups, 1)]
    terms = {"rate_schedule": {"funds": funds}, "practices": [YARD | main, *more], "events": list(events)}
    return review_of(CONTRACT | terms | given)


def maxima(review):
    return [practice["max_grant_usd"] for practice in review.figures["practices"].values()]


OCONTO = fund(percent=50, percent_with_other_grant=10, cap_usd=7000)


@pytest.mark.parametrize(
    ("terms", "practice", "cost", "expected"),
    [
        pytest.param(fund("bond", percent=50, cap_usd=10_000), {}, 18_000, 9000, id="Oneida"),
        pytest.param(fund("bond", percent=50, cap_usd=10_000), {}, 24_000, 10_000, id="Oneida's cap"),
        pytest.param(fund(percent=70, cap_usd=20_000), {}, 20_000, 14_000, id="Winnebago"),
        pytest.param(fund(percent=70, cap_usd=20_000), {}, 30_000, 20_000, id="Winnebago's cap"),
        pytest.param(OCONTO, {}, 20_000, 7000, id="Oconto alone"),
        pytest.param(OCONTO, funded("government", 5000), 20_000, 2000, id="Oconto with another grant"),
        pytest.param(fund(percent=50, cap_usd=400), WELL, 600, 300, id="Eau Claire"),
        pytest.param(fund(percent=50, cap_usd=400), WELL, 1000, 400, id="Eau Claire's cap"),
        pytest.param(fund("SEG", per_acre_usd=40), PLAN, 1000, 4000, id="Barron"),
        pytest.param(fund(percent=90), WELL, 1000, 900, id="Door"),
        pytest.param(fund("bond", percent=90), WELL, 1000, 700, id="no county can raise the state's rate"),
        pytest.param(fund(practice="sinkhole", percent=70), WELL, 1000, 0, id="no rate for the practice"),
    ],
)
def test_a_funds_rate_and_cap(terms, practice, cost, expected):
    assert maxima(project([terms], practice | {"fund": terms["name"], "eligible_cost_usd": cost})) == [usd(expected)]


@pytest.mark.parametrize(
    ("funds", "main", "given", "expected"),
    [
        pytest.param([fund(percent=20)], WELL | {"eligible_cost_usd": 1000}, {}, (700, 200), id="Iowa's well"),
        pytest.param(
            [fund("bond", per_acre_usd=32), fund(per_acre_usd=12)],
            PLAN | {"eligible_cost_usd": 4400},
            {},
            (3200, 1200),
            id="Iowa's nutrient plan",
        ),
        pytest.param([fund(percent=50)], {}, {}, (7000, 3000), id="together they stop at the cost"),
        pytest.param([fund(percent=50, order=0)], {}, {}, (5000, 5000), id="the county's fund first"),
        pytest.param([fund(percent=20)], {}, {"hardship": HARDSHIP}, (9000, 1000), id="in hardship"),
        pytest.param([fund(percent=20)], funded("government", 2500), {}, (7000, 500), id="with federal money"),
        pytest.param([fund(source="dnr_runoff", percent=70)], {"grant_usd": 4000}, {}, (7000, 3000), id="DNR after"),
        pytest.param([fund(source="dnr_runoff", percent=50, order=0)], {}, {}, (2000, 5000), id="DNR first"),
    ],
)
def test_two_funds_on_one_project(funds, main, given, expected):
    review = project(funds, main | {"fund": "bond"}, {"fund": "county"}, **given)
    assert maxima(review) == [usd(amount) for amount in expected]


def test_two_of_datcps_funds_share_one_maximum():
    review = project([], {"fund": "bond", "grant_usd": 5000}, {"fund": "seg", "grant_usd": "2000.01"})
    assert (maxima(review)[1], outcome(review, "50.42", "t1")) == (usd(2000), "fails")


@pytest.mark.parametrize(("amount", "expected"), [(2400, "meets"), ("2400.01", "fails")])
def test_the_real_cost_reaches_every_fund_of_the_project(amount, expected):
    events = [pay(5600, actual_cost_usd=8000), pay(amount, id="top", practice="t1")]
    review = project([fund(percent=50)], {"fund": "bond"}, {"fund": "County"}, events=events)
    assert (outcome(review, "50.42", "pay"), outcome(review, "50.38", "top")) == ("meets", expected)


def test_a_top_up_that_was_paid_first_is_too_large_once_the_work_comes_in_cheaper():
    events = [pay(2000, "2026-08-01", id="top", practice="t1"), pay(3500, actual_cost_usd=5000)]
    review = project([fund(percent=20)], {"fund": "bond"}, {"fund": "County"}, events=events)
    assert outcome(review, "50.38", "t1") == "fails"


def test_two_years_of_one_fund_share_the_countys_rate():
    main, top_up = {"fund": "bond", "grant_year": 2026, "grant_usd": 3000}, {"fund": "bond", "grant_year": 2027}
    assert maxima(project([fund("bond", percent=50)], main, top_up)) == [usd(5000), usd(2000)]


def test_the_states_rules_do_not_reach_the_countys_money():
    paid = event("payment", "2026-08-03", id="pay", practice="p", amount_usd=90_000, final=False, payee="contractor")
    review = project([fund(percent=90)], {"fund": "County", "eligible_cost_usd": 100_000}, events=[paid])
    assert {(finding.cite, finding.outcome) for finding in review.findings} == {("ATCP 50.38", "meets")}
    assert review.figures["recording_required"] is review.figures["bidding_required"] is False


def test_only_datcps_part_counts_toward_recording():
    review = project([fund(percent=20)], {"fund": "bond", "eligible_cost_usd": 20_000}, {"fund": "County"})
    assert (review.figures["grant_usd"], review.figures["recording_required"]) == (usd(18_000), False)


def test_the_countys_money_is_not_claimed_from_datcp():
    events = [pay(100), event("claim", "2026-09-01", id="claim", covers="pay")]
    assert outcome(project([fund(percent=50)], {"fund": "County"}, events=events), "50.34(3)", "claim") == "fails"


def test_a_fund_without_a_rate_needs_its_award():
    review = project([fund()], {"fund": "County"})
    assert [need.key for finding in review.findings for need in finding.needs] == ["practices.p.grant_usd"]


@pytest.mark.parametrize(
    ("main", "top_up", "message"),
    [
        ({"fund": "bnod"}, {}, "not one of the funds"),
        ({}, {"tops_up": "t1"}, "not a practice of this contract"),
        ({}, {"eligible_cost_usd": 5}, "which it tops up"),
        ({"fund": "County"}, {"fund": "county"}, "pays for p already"),
    ],
)
def test_a_slip_cannot_take_money_out_of_the_states_rules(main, top_up, message):
    with pytest.raises(InputError, match=message):
        project([fund(percent=20)], main, top_up)


BOND, COUNTY, HALF = {"fund": "bond"}, {"fund": "County"}, fund(percent=50)


@pytest.mark.parametrize(
    ("funds", "award", "top_up", "expected"),
    [
        ([], 4000, {"fund": "seg"}, 7000),
        ([HALF], 5000, COUNTY, 10_000),
        ([fund(percent=20)], 5000, COUNTY, 9000),
        ([fund(source="dnr_runoff", percent=50)], 3000, COUNTY, 7000),
        ([fund()], 5000, COUNTY | {"grant_usd": 1000}, 8000),
    ],
)
def test_the_whole_maximum_counts_no_dollar_for_two_funds(funds, award, top_up, expected):
    assert project(funds, BOND | {"grant_usd": award}, top_up).figures["max_grant_usd"] == usd(expected)


@pytest.mark.parametrize("news", [pay(5600, actual_cost_usd=8000), event("closed", practice="p")])
def test_an_empty_award_does_not_grow_when_the_fund_before_it_pays_less(news):
    assert project([HALF], BOND, COUNTY, events=[news]).figures["practices"]["t1"]["grant_usd"] == usd(3000)


def test_county_staff_time_is_government_money_toward_the_whole_cost():
    staffed = BOND | {"county_staff_usd": 2000}
    assert maxima(project([HALF], staffed, COUNTY)) == [usd(5600), usd(2400)]
    assert maxima(project([], staffed | funded("government", 4000))) == [usd(4000)]


@pytest.mark.parametrize(("percent", "order", "said"), [(30, 0, "meets"), (50, 0, "needs_decision"), (50, 2, "meets")])
def test_a_private_fund_that_takes_the_project_past_its_cost_is_queried(percent, order, said):
    review = project([fund(source="private", order=order, percent=percent)], BOND, COUNTY)
    assert outcome(review, "50.38", "t1") == said


@pytest.mark.parametrize(("separate", "said"), [(None, "needs_facts"), (True, "meets"), (False, "fails")])
def test_what_may_be_the_same_work_entered_for_two_funds_is_asked_about(separate, said):
    review = project([HALF], {}, practices=[YARD | BOND, YARD | COUNTY | {"id": "again", "separate_work": separate}])
    assert [f.outcome for f in review.findings if f.subject == "again" and "same practice and cost" in f.message] == [
        said
    ]


def test_a_change_order_that_cuts_only_the_cost_is_told_to_cut_the_award():
    cut = event("change_order", id="cut", practice="p", eligible_cost_usd=8000, approved_beforehand=True)
    review = project([], {"grant_usd": 7000}, events=[cut])
    told = "It leaves the award at $7,000.00, but the maximum is $5,600.00. Lower the award in the same change order."
    assert told in [finding.message for finding in review.findings]


def test_one_funds_overpayment_is_not_asked_back_of_the_other_too():
    review = project([HALF], BOND, COUNTY, events=[pay(7000), pay(3001, id="more", practice="t1")])
    assert {finding.subject for finding in review.findings if finding.outcome.value == "fails"} == {"more"}


def test_who_pays_is_all_on_the_real_cost_once_that_is_known():
    review = project([fund(percent=20)], BOND, COUNTY, events=[event("installed", practice="p", actual_cost_usd=8000)])
    assert [practice["landowner_usd"] for practice in review.figures["practices"].values()] == [usd(800)] * 2


@pytest.mark.parametrize(("paid", "said"), [(2400, "meets"), (2400.01, "fails")])
def test_a_later_fund_that_pays_sooner_leaves_the_earlier_fund_its_part_of_the_real_cost(paid, said):
    review = project([HALF], BOND, COUNTY, events=[pay(paid, practice="t1", actual_cost_usd=8000)])
    assert outcome(review, "50.38", "pay") == said


@pytest.mark.parametrize(("second", "queried"), [(1199.99, False), (1200, False), (1200.01, True)])
def test_two_funds_do_not_together_pay_more_than_the_bills_so_far(second, queried):
    so_far = {"final": False, "actual_cost_usd": 4000}
    payments = [pay(2800, **so_far), pay(second, **so_far) | {"id": "second", "practice": "t1"}]
    review = project([fund(percent=50)], {"eligible_cost_usd": 10_000}, {"fund": "County"}, events=payments)
    assert any(f.subject == "second" and f.outcome == "needs_decision" for f in review.findings) is queried


@pytest.mark.parametrize(
    ("name", "terms", "datcps", "expected"),
    [
        ("Lakes", {"source": None}, 7000, "needs_decision"),
        ("Lakes", {"source": None, "source_checked": True}, 7000, "needs_decision"),
        ("Lakes", {"source": None}, 5000, "meets"),
        ("Lakes", {}, 7000, "meets"),
        ("TRM", {"source": None}, 7000, "needs_decision"),
        ("DNR TRM", {}, 5000.01, "needs_decision"),
        ("DNR TRM", {}, 5000, "meets"),
        ("TRM", {"order": 0}, 7000, "needs_decision"),
        ("TRM", {"source": "government"}, 7000, "needs_decision"),
        ("TRM", {"source_checked": True}, 7000, "meets"),
        ("Lakes", {"source": "state_program"}, 7000, "needs_decision"),
        ("EQIP", {"source": "government"}, 7000, "meets"),
    ],
)
def test_whose_money_a_fund_is_is_asked_where_dnrs_would_pass_70_percent(name, terms, datcps, expected):
    main = {"practice": "waterway", "fund": "bond", "grant_usd": datcps}
    review = project([fund(name, percent=70) | terms], main, {"fund": name, "grant_usd": 2000})
    asked = {f.outcome.value for f in review.findings if f.cite == "ATCP 50.40(17)" and not f.outcome.ok}
    assert asked == {expected} - {"meets"}


@pytest.mark.parametrize(
    ("name", "checked", "expected"),
    [("DATCP Bond", False, "open"), ("SWRM", False, "open"), ("SWRM", True, "meets"), ("Bondi Creek", False, "meets")],
)
def test_a_fund_that_is_named_like_datcps_is_asked_about(name, checked, expected):
    terms = fund(name, percent=100) | {"source_checked": checked}
    assert project([terms], {"fund": name, "grant_usd": 9000}).verdict == expected


@pytest.mark.parametrize(("award", "is_asked"), [(1999, False), (2000, False), (2001, True)])
def test_a_fund_that_is_used_first_keeps_its_lower_rate_beside_a_state_grant(award, is_asked):
    funds = [fund(order=1, percent=50, percent_with_other_grant=20), fund("bond", order=2)]
    review = project(funds, {"fund": "bond", "grant_usd": 5000}, {"fund": "County", "grant_usd": award})
    assert any("Once the project's other grant" in finding.message for finding in review.findings) is is_asked
