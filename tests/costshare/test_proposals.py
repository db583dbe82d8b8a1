from datetime import date, timedelta

from hypothesis import given
from hypothesis import strategies as st

from barnsite.core.errors import InputError
from barnsite.core.money import Money
from barnsite.costshare.balances import Balance, Pot, balances
from barnsite.costshare.ledger import contract_in_ledger, ledger_of
from barnsite.costshare.proposal import rule_on_last_event
from tests.costshare.support import HARDSHIP, change, contract, data, document, event, maximum, pay, usd
from tests.support import TODAY, needs

BOND = Pot(2026, "bond")
FUNDED = {"fund": "bond", "grant_year": 2026}


def obstacles(*events, left=None, **changes):
    ruling = rule_on_last_event(document(data(*events, **changes)), TODAY, left)
    return [(finding.cite.removeprefix("ATCP "), finding.subject) for finding in ruling.obstacles]


def test_a_payment_is_refused_for_a_broken_rule_or_a_missing_fact():
    assert obstacles(pay(7000)) == []
    assert obstacles(pay(7000, landowner_paid=None)) == [("50.40(11)(a)", "pay")]
    assert obstacles(pay(7000), p={"eligible_cost_usd": 30_000}) == [("50.40(14)(a)", "pay")]


def test_a_past_mistake_does_not_stop_a_right_payment():
    assert obstacles(pay(100, id="old", final=False, landowner_paid=False), pay(100, "2026-09-01")) == []


def test_a_backdated_payment_may_not_push_a_later_one_over():
    assert obstacles(pay(7000), pay(1, "2026-05-01", id="back", final=False)) == [("50.42(1)", "pay")]


def test_a_reversal_may_not_leave_a_claim_without_its_payment():
    claim = event("claim", "2026-09-01", id="claim", practice="p", amount_usd=100)
    reversal = event("reversal", "2026-10-01", reverses="pay", reason="Slip")
    assert obstacles(pay(100), claim, reversal) == [("50.34(3)", "claim")]


def test_news_is_never_refused():
    assert obstacles(pay(9000), event("hardship_invalidated", "2026-09-01"), hardship=HARDSHIP) == []


def test_signing_and_change_orders_need_room_in_the_fund():
    signed = event("signed", id="signing")
    assert obstacles(signed, signed_on=None, p=FUNDED, left={BOND: usd(7000)}) == []
    for practice, left in [(FUNDED, {BOND: usd("6999.99")}), (FUNDED, {}), ({}, {BOND: usd(7000)})]:
        assert obstacles(signed, signed_on=None, p=practice, left=left) == [("50.34(2)", "signing")]
    more = change(700, eligible_cost_usd=11_000)
    assert obstacles(more, p=FUNDED, left={BOND: usd(699)}) == [("50.34(2)", "change")]
    assert obstacles(pay(7000), p=FUNDED, left={BOND: -usd(1)}) == []


def test_a_final_payment_releases_the_rest_of_the_award():
    def committed(*events):
        return balances(document(data(*events, p=FUNDED)))[BOND].committed

    assert [committed(pay(5000, final=final)) for final in (False, True)] == [usd(7000), usd(5000)]
    assert committed(event("closed")) == usd(0)


def test_a_signing_waits_for_a_missing_fact_and_not_for_a_later_event():
    signed = event("signed")
    assert obstacles(signed, signed_on=None, p={"eligible_cost_usd": 30_000}) == []
    assert obstacles(signed, signed_on=None, missing_terms=None) == [("50.40(9)", None)]


def test_the_fund_is_spoken_of_only_when_more_is_committed():
    def said(last, left, **given):
        findings = rule_on_last_event(document(data(last, **given)), TODAY, {BOND: usd(left)}).findings
        return [finding for finding in findings if finding.cite == "ATCP 50.34(2)"]

    [met], [failed] = (said(event("signed"), left, signed_on=None, p=FUNDED) for left in (7000, 500))
    assert (met.outcome, failed.outcome) == ("meets", "fails")
    assert "only $500.00 left" in failed.message
    assert [needs(finding) for finding in said(event("signed"), 7000, signed_on=None)] == [{"practices.p.fund"}]
    assert said(pay(7000), 0, p=FUNDED) == said(pay(7000), 0) == []


def test_a_balance_includes_what_happened_on_its_last_day():
    held = document(data(pay(100, "2026-08-03"), p=FUNDED))
    assert [BOND in balances(held, date(2026, 4, day)) for day in (14, 15)] == [False, True]
    assert [balances(held, date(2026, 8, day))[BOND].paid for day in (2, 3)] == [usd(0), usd(100)]


def test_the_ledger_of_a_year_keeps_its_contracts_and_counts_their_unchecked_payments():
    entry = contract_in_ledger(document(data(pay(100, landowner_paid=None), p=FUNDED)), TODAY)
    assert entry.unchecked_payments == 1
    assert [ledger_of([entry], {}, TODAY, year=year).contracts for year in (2025, 2026)] == [(), (entry,)]


days = st.integers(0, 6).map(lambda weeks: date(2026, 5, 1) + timedelta(weeks=weeks))
sums = st.sampled_from([1, 700, 1500, 3500, 6300, 7000])
ids = st.sampled_from("pq")
proposals = st.one_of(
    st.builds(pay, sums, days, practice=ids, final=st.booleans()),
    st.builds(pay, sums, days, practice=ids, final=st.just(False)),
    st.builds(
        change, sums | sums.map(int.__neg__), days, practice=ids, eligible_cost_usd=st.sampled_from([None, 20_000])
    ),
    st.builds(event, st.sampled_from(["claim", "reimbursement", "repayment"]), days, practice=ids, amount_usd=sums),
    st.builds(event, st.sampled_from(["recorded", "bids_taken", "extended"]), days),
    st.builds(event, st.just("closed"), days, practice=ids),
    st.builds(event, st.just("reversal"), days, reverses=st.integers(0, 8).map("e{}".format), reason=st.just("Slip")),
)
TWO = [FUNDED | {"grant_usd": 7000}, FUNDED | {"id": "q", "grant_usd": 3500}]
ALLOCATED = usd(15_000)


def standing(events, type_, practice, key="amount_usd"):
    """What the events of a type add up to, worked out without the product."""
    reversed_ = {event.get("reverses") for event in events}
    live = (event for event in events if event["id"] not in reversed_ and event.get("practice") == practice)
    return sum(event[key] for event in live if event["type"] == type_)


def well_formed(events):
    try:
        return document(data(*events, practices=TWO))
    except InputError:
        return None


@given(st.lists(proposals, min_size=6, max_size=14))
def test_no_sequence_of_accepted_events_overpays_or_overcommits(proposed):
    accepted, committed = [], usd(10_500)
    for position, proposal in enumerate(proposed):
        events = [*accepted, proposal | {"id": f"e{position}"}]
        if (held := well_formed(events)) and rule_on_last_event(held, TODAY, {BOND: ALLOCATED - committed}).accepted:
            accepted, committed = events, balances(held)[BOND].committed
        assert committed <= ALLOCATED
        for practice in TWO:
            id_ = practice.get("id", "p")
            paid = standing(accepted, "payment", id_)
            award = practice["grant_usd"] + standing(accepted, "change_order", id_, "change_usd")
            assert 0 <= paid - standing(accepted, "repayment", id_) <= award <= 14_000
            assert standing(accepted, "reimbursement", id_) <= standing(accepted, "claim", id_) <= paid
    assert contract(*accepted, practices=TWO).verdict != "fails"


@given(st.lists(st.lists(proposals, max_size=8), min_size=1, max_size=4))
def test_the_ledger_balances_whatever_was_entered(histories):
    numbered = [[proposal | {"id": f"e{n}"} for n, proposal in enumerate(history)] for history in histories]
    kept = [events if well_formed(events) else [e for e in events if e["type"] != "reversal"] for events in numbered]
    contracts = [well_formed(events) for events in kept]
    (fund,) = ledger_of([contract_in_ledger(held, TODAY) for held in contracts], {BOND: ALLOCATED}, TODAY).funds

    def total(type_):
        return Money.floor(sum(standing(events, type_, id_) for events in kept for id_ in "pq"))

    balance = fund.balance
    assert balance == sum((balances(held)[BOND] for held in contracts), Balance())
    assert balance.paid == total("payment") - total("repayment")
    assert (balance.claimed, balance.reimbursed) == (total("claim"), total("reimbursement"))
    assert fund.left + balance.unpaid + balance.unclaimed + balance.claimed == ALLOCATED
    assert Money() <= balance.extended <= balance.unpaid


FACTS = {
    "practice": ["barnyard_runoff", "access_road", "contour_farming", "relocation"],
    "eligible_cost_usd": [500, 10_000],
    "required_for_compliance": [True, False],
    "acres": [1, 900],
    "years": [1, 4],
    "old_site_fix_usd": [400, 90_000],
    "transport_usd": [0, 450],
    "other_funding": [
        "none",
        [{"source": "dnr_runoff", "amount_usd": 300}],
        [{"source": "government", "amount_usd": 400}],
    ],
}


@given(
    st.fixed_dictionaries({key: st.sampled_from(answers) for key, answers in FACTS.items()}),
    st.sets(st.sampled_from([*FACTS, "hardship"]), min_size=1, max_size=3),
    st.sampled_from(["none", HARDSHIP]),
)
def test_forgetting_a_fact_never_gives_a_wrong_answer(practice, forgotten, hardship):
    true = maximum(p=practice, hardship=hardship)
    vague = {key: None if key in forgotten else fact for key, fact in practice.items()}
    hardship = None if "hardship" in forgotten else hardship
    assert maximum(p=vague, hardship=hardship) in (true, None)
    assert contract(p=vague | {"grant_usd": true}, hardship=hardship).verdict != "fails"
    assert contract(p=vague | {"grant_usd": true + Money(1)}, hardship=hardship).verdict != "meets"
