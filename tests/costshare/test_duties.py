from datetime import date
from pathlib import Path

import pytest

from barnsite.core.errors import InputError
from barnsite.costshare.practices import ANNUAL_CROPPING
from barnsite.law.in_force import Law
from tests.costshare.support import HARDSHIP, OLD, change, contract, event, funded, maximum, outcome, pay, usd
from tests.support import needs, worst

PLAN = {"practice": "nutrient_management", "variant": "new_plan", "acres": 500, "years": 4}
CLEARED = (event("recorded"), event("bids_taken"))


def award(dollars):
    return {"eligible_cost_usd": 100_000, "grant_usd": dollars}


@pytest.mark.parametrize(
    ("figure", "limit"),
    [("recording_required", 14_000), ("bidding_required", 25_000), ("datcp_approval_required", 50_000)],
)
def test_each_threshold_must_be_exceeded(figure, limit):
    found = [contract(p=award(amount)).figures[figure] for amount in (f"{limit - 1}.99", limit, f"{limit}.01")]
    assert found == [False, False, True]
    assert contract(p={"eligible_cost_usd": None}).figures[figure] is None
    halves = [award(limit // 2), award(limit // 2 + 1) | {"id": "q"}]
    assert contract(practices=halves).figures[figure] is True


def test_a_duty_is_open_until_it_is_done_and_fails_only_with_a_payment():
    assert outcome(contract(p=award(30_000)), "50.40(14)") == "needs_facts"
    assert outcome(contract(pay(100), p=award(30_000)), "50.40(16)(b)", "pay") == "fails"
    assert outcome(contract(pay(100), p=award(30_000), untracked="bids_taken"), "50.40(16)(b)") == "needs_facts"
    assert contract(pay(100), event("recorded", "2026-08-03"), event("bids_taken"), p=award(30_000)).verdict == "meets"


def test_datcp_approves_a_large_grant_before_payment():
    assert outcome(contract(*CLEARED, pay(100), p=award(60_000)), "50.40(8)", "pay") == "needs_facts"
    for day, expected in [("2026-08-03", "meets"), ("2026-08-04", "fails")]:
        review = contract(*CLEARED, pay(100), event("datcp_approved", day), p=award(60_000))
        assert outcome(review, "50.40(8)", "pay") == expected


def test_only_a_contract_wholly_of_listed_practices_escapes_recording():
    assert outcome(contract(p=PLAN), "50.40(14)(c)") == "exempt"
    assert contract(practices=[PLAN, {"id": "q", "eligible_cost_usd": 10}]).figures["recording_required"] is True
    rye = PLAN | {"practice": "cover_crop", "variant": "multi_species"}
    assert outcome(contract(p=rye), "50.40(14)") == "needs_decision"
    older = worst(contract(p=rye, signed_on=OLD), "ATCP 50.40(14)")
    assert (older.outcome, older.provisional) == ("exempt", True)


def test_bids_are_advised_when_only_the_cost_passes_the_threshold():
    def advised(cost):
        return any(note.cite == "ATCP 50.40(16)(b)" for note in contract(p={"eligible_cost_usd": cost}).notes)

    assert (advised(25_000), advised("25000.01")) == (False, True)


def test_a_change_order_brings_a_duty_only_to_later_payments():
    first, second = pay(100, "2026-06-01", id="first", final=False), pay(100, id="second")
    review = contract(first, change("0.01"), second, p=award(14_000))
    assert review.figures["recording_required"] is True
    assert (outcome(review, "50.40(14)", "first"), outcome(review, "50.40(14)", "second")) == (
        "not_applicable",
        "fails",
    )
    assert "record the contract" in worst(review, "ATCP 50.42", "change").advice[0]


@pytest.mark.parametrize(("answer", "expected"), [(True, "meets"), (False, "fails"), (None, "needs_facts")])
def test_a_change_order_past_the_threshold_must_make_the_contract_run_with_the_land(answer, expected):
    assert outcome(contract(change(1, runs_with_land=answer), p=award(14_000)), "50.40(9)(L)") == expected


def test_a_change_order_stays_between_what_is_paid_and_the_maximum():
    assert outcome(contract(change(1)), "50.42", "change") == "fails"
    assert contract(change(700, eligible_cost_usd=11_000)).verdict == "meets"
    assert contract(change(None, eligible_cost_usd=11_000)).figures["grant_usd"] == usd(7700)
    paid = pay(5000, "2026-06-01", final=False)
    assert outcome(contract(paid, change(-2000)), "50.42", "change") == "meets"
    assert outcome(contract(paid, change("-2000.01")), "50.42", "change") == "fails"
    assert outcome(contract(change(-1, approved_beforehand=False)), "50.40(9)(n)") == "fails"


def test_a_waiver_lifts_its_own_duty_from_its_day():
    def review(day):
        return contract(event("waived", day, cite="ATCP 50.40(16)(b)"), event("recorded"), pay(1), p=award(30_000))

    assert (review("2026-08-03").verdict, review("2026-08-04").verdict) == ("meets", "fails")
    with pytest.raises(InputError, match="waivers of the duties"):
        contract(event("waived", cite="ATCP 50.42(1)"))


@pytest.mark.parametrize(("cost", "cite"), [("wpdes_compliance", "13."), ("permit_fees", "14."), ("other", "")])
def test_a_barred_cost_fails_the_practice_and_its_payment(cost, cite):
    review = contract(pay(1), p={"barred_costs": cost})
    assert outcome(review, f"50.40(3)(b){cite}", "p") == outcome(review, f"50.40(3)(b){cite}", "pay") == "fails"
    assert review.figures["max_grant_usd"] == usd(7000)


def test_a_practice_must_be_in_the_rule_on_the_day_of_signing():
    assert outcome(contract(p={"practice": "stream_restoration"}, signed_on=OLD), "50.40(3)(a)") == "needs_decision"
    assert outcome(contract(p={"practice": "stream_restoration"}), "50.40(3)(a)") == "meets"


def test_replacement_is_for_natural_causes():
    assert outcome(contract(p={"replaces_damage_by": "natural causes"}), "50.42(1)(e)") == "meets"
    assert outcome(contract(p={"replaces_damage_by": "other causes"}), "50.42(1)(e)") == "fails"


@pytest.mark.parametrize(
    ("key", "paragraph"),
    [
        ("approved", "(a)"),
        ("competent", "(a)1."),
        ("as_cheap", "(a)2."),
        ("qualified_bid", "(a)3."),
        ("invoice", "(b)"),
    ],
)
def test_work_by_the_landowner(key, paragraph):
    work = dict.fromkeys(["approved", "competent", "as_cheap", "qualified_bid", "invoice"], True)
    for answer, expected in [(True, "meets"), (False, "fails"), (None, "needs_facts")]:
        review = contract(p=award(30_000) | {"landowner_work": work | {key: answer}})
        assert outcome(review, f"50.40(15){paragraph}") == expected


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({}, "meets"),
        ({"years": 14}, "fails"),
        ({"years": 16}, "needs_decision"),
        ({"years": "none"}, "needs_decision"),
        ({"years": None}, "needs_facts"),
        ({"consistent": False}, "fails"),
        ({"shown_before_signing": False}, "fails"),
    ],
)
def test_an_easement(changes, expected):
    easement = {"years": 15, "consistent": True, "shown_before_signing": True} | changes
    practice = {"maintenance_years": 15, "easement": easement}
    assert outcome(contract(event("easement_recorded"), p=practice), "50.40(18)") == expected
    assert outcome(contract(p=practice), "50.40(18)") != "meets"


def test_the_limit_on_engineering_is_only_provisional():
    assert outcome(contract(p={"eligible_cost_usd": 11_500, "engineering_usd": 1500}), "50.40(7)") == "meets"
    review = contract(p={"eligible_cost_usd": 11_500, "engineering_usd": 1501})
    assert (outcome(review, "50.40(7)"), review.verdict) == ("fails", "open")


def test_every_paragraph_of_the_official_text_is_registered():
    law = Law("costshare", date(2024, 6, 1))
    cites = Path(__file__).with_name("official_paragraphs.txt").read_text("utf-8").splitlines()
    assert [law.provision(cite).grade for cite in cites] == ["official"] * 86


def test_required_terms():
    assert outcome(contract(missing_terms=None), "50.40(9)") == "needs_facts"
    assert outcome(contract(missing_terms="repayment"), "50.40(9)(k)") == "fails"
    assert worst(contract(missing_terms="location"), "ATCP 50.40(9)").provisional
    assert outcome(contract(missing_terms="runs_with_land", p=award(14_000)), "50.40(9)(L)") == "not_applicable"
    assert outcome(contract(missing_terms="runs_with_land", p=award("14000.01")), "50.40(9)(L)") == "fails"


@pytest.mark.parametrize(
    ("paragraph", "term"),
    list(
        zip(
            "abcdefg",
            ["name_and_address", "purpose", "amount", "timetable", "conditions", "repayment", "withholding"],
            strict=True,
        )
    ),
)
def test_other_assistance_has_seven_terms(paragraph, term):
    assert outcome(contract(kind="incentive"), f"50.41(4)({paragraph})") == "meets"
    assert outcome(contract(kind="incentive", missing_terms=term), f"50.41(4)({paragraph})") == "fails"


def test_other_assistance_has_its_prohibitions():
    twice = {"other_funding": [{"source": "government", "amount_usd": 1, "same_costs": True}]}
    assert outcome(contract(kind="performance", p=twice), "50.41(2)(a)") == "fails"
    assert outcome(contract(kind="performance", p=funded("private", 9000)), "50.41(2)") == "meets"
    assert outcome(contract(kind="performance", p={"barred_costs": "permit_fees"}), "50.41(2)(c)") == "fails"
    assert outcome(contract(kind="incentive", p={"grant_usd": "7000.01"}), "50.41(2)(b)") == "fails"
    flat = PLAN | {"eligible_cost_usd": 10_000}
    assert maximum(kind="incentive", p=flat, hardship=HARDSHIP) == usd(9000)
    assert maximum(kind="incentive", p=flat | {"toward_installation": False}) == usd(20_000)


def test_other_assistance_is_proved_before_it_is_claimed():
    paid, claim = pay(100), event("claim", "2026-09-01", practice="p", amount_usd=100)
    assert outcome(contract(paid, claim, kind="incentive"), "50.41(5)") == "fails"
    assert contract(paid, claim, event("terms_met", "2026-09-01"), kind="incentive").verdict == "meets"


def test_other_assistance_did_not_exist_under_the_older_law():
    assert outcome(contract(kind="incentive", signed_on=OLD), "50.41") == "needs_decision"


@pytest.mark.parametrize("order", [change(-500), change(None, eligible_cost_usd=11_000)], ids=["award", "cost"])
def test_a_change_order_that_eases_an_excess_is_not_blamed_for_it(order):
    assert outcome(contract(order, p={"grant_usd": 8000}), "50.42", "change") == "meets"


def test_a_name_without_an_address_is_half_a_term():
    review = contract(kind="incentive", missing_terms=None, landowner={"address": None})
    assert needs(worst(review, "ATCP 50.41(4)(a)")) == {"landowner.address"}


def test_recording_stays_in_doubt_for_any_mix_of_cropping_practices():
    cropping = [award(5000) | {"id": key, "practice": key} for key in ANNUAL_CROPPING]
    paid = pay(1, practice="cover_crop")
    assert outcome(contract(paid, practices=cropping), "50.40(14)") == "needs_decision"
    assert outcome(contract(paid, practices=[*cropping, {"practice": "harvestable_buffer"}]), "50.40(14)") == "fails"


@pytest.mark.parametrize(("cut", "expected"), [(-7000, "meets"), ("-7000.01", "fails")])
def test_a_change_order_may_take_off_the_whole_award_and_no_more(cut, expected):
    assert outcome(contract(change(cut)), "50.42", "change") == expected
