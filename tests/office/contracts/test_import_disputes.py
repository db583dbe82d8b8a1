"""A difference that a later import finds stays with its contract until somebody settles it."""

import pytest

from barnsite.core.errors import InputError
from barnsite.office import store
from barnsite.office.assessing import assess
from barnsite.office.contracts import caches, drafting, importing
from barnsite.office.contracts.models import Contract
from barnsite.office.contracts.records import Record, with_remarks_withheld
from tests.office.contracts.test_import_remarks import ROW, is_entered

PAID = {"Contract": "A-1", "Date": "6/2/2025", "Amount": 4200, "Final": "yes", "Payee": "landowner"}
PAID |= {"Certified by": "engineer", "Landowner paid": "yes"}
DRAFT = {"Signed": ""}


def imported(cells=None, *payments):
    row = ROW | (cells or {})
    tables = {"log.csv": [row, row.values()]}
    tables |= {"checks.csv": [PAID, *(each.values() for each in payments)]} if payments else {}
    texts = {name: "".join(",".join(map(str, line)) + "\n" for line in lines) for name, lines in tables.items()}
    return importing.run_import([store.put(name, text.encode()) for name, text in texts.items()], {})


def record():
    return Record.of(Contract.objects.get())


def in_dispute(data=None):
    """The outcomes that wait for the settling."""
    findings = assess(data or record().data).review.findings
    return [f.outcome for f in findings if any(cure.what == "difference_settled" for cure in f.cures)]


@pytest.fixture
def claim(bond, enter):
    return lambda **keys: enter(record().contract, "claim", "2025-07-01", form={"line-1": "4200"}, **keys)


@pytest.fixture
def settle(bond, enter):
    def post(**keys):
        answers = {"note": "The bank confirms ours.", "remarks_checked": len(record().remarks)} | keys
        return enter(record().contract, "difference_settled", "2025-08-01", **answers)

    return post


@pytest.mark.parametrize(("cells", "payment"), [({}, PAID | {"Payee": "contractor"}), ({"DNR money": 3000}, PAID)])
def test_a_disputed_payment_is_claimed_only_once_it_is_settled(claim, settle, client, cells, payment):
    imported({}, PAID)
    imported(cells, payment)
    assert (in_dispute(), record().contract.summary.flags) == (["needs_decision"], 1)
    assert "Not settled" in client.get(record().contract.get_absolute_url()).text
    assert "Settle the difference" in claim(remarks_checked=1).text
    assert is_entered(settle())
    assert imported(cells, payment).is_empty
    assert (in_dispute(), is_entered(claim()), list(caches.problems())) == ([], True, [])


def test_the_same_spreadsheet_disputes_nothing(claim, settle):
    imported({}, PAID)
    imported({}, PAID)
    assert "no difference to settle" in settle().text
    assert (in_dispute(), is_entered(claim())) == ([], True)


def test_a_claim_that_was_made_before_is_no_longer_met(claim):
    imported({}, PAID)
    claim()
    imported({"DNR money": 3000}, PAID)
    assert in_dispute() == in_dispute(with_remarks_withheld(record().data)) == ["needs_decision", "needs_facts"]
    assert "3,000" not in str(with_remarks_withheld(record().data))


@pytest.mark.parametrize(
    "lacking", [{"note": ""}, {"remarks_checked": ""}, {"remarks_checked": 0}, {"remarks_checked": 2}]
)
def test_a_settling_needs_its_reason_and_every_remark_checked(settle, lacking):
    imported()
    imported({"DNR money": 3000})
    assert (is_entered(settle(**lacking)), in_dispute()) == (False, ["needs_decision"])


def test_a_payments_tick_settles_nothing(bond, pay):
    imported()
    imported({"DNR money": 3000})
    assert (is_entered(pay(record().contract, 4200, remarks_checked=1)), in_dispute()) == (True, ["needs_decision"])


def test_a_new_difference_or_a_reversal_opens_it_again(settle, enter):
    imported()
    imported({"DNR money": 3000})
    settle()
    enter(record().contract, "reversal", "2025-08-02", reverses=record().events[-1].key, reason="A slip")
    assert in_dispute()
    settle()
    imported({"DNR money": 2000})
    assert in_dispute()


@pytest.mark.parametrize(("cells", "is_disputed"), [({"Date paid": "", "Amount paid": ""}, True), ({}, False)])
def test_a_payment_that_is_gone_is_disputed_if_the_spreadsheet_lists_payments(bond, cells, is_disputed):
    imported({}, PAID)
    assert "which this spreadsheet lacks" in " ".join(imported(cells).queries())
    assert bool(in_dispute()) is is_disputed


def test_a_note_that_came_after_the_payment_is_checked_before_the_claim(claim):
    imported({}, PAID)
    imported({"Notes": "ask Jo about this one"}, PAID)
    assert [is_entered(claim(**tick)) for tick in ({}, {"remarks_checked": 1})] == [False, True]


def test_a_void_row_is_refused_while_its_payment_can_be_claimed(bond):
    imported({}, PAID)
    with pytest.raises(InputError, match="can still be claimed"):
        imported({"Status": "void"})


@pytest.mark.parametrize(("cells", "is_disputed"), [({"DNR money": 1000}, True), ({"Notes": "ask Jo"}, False)])
def test_what_a_later_import_says_of_a_draft_holds_its_payment(bond, enter, pay, cells, is_disputed):
    imported(DRAFT)
    assert imported(DRAFT).is_empty
    assert (imported(DRAFT | cells).to_check, bool(in_dispute())) == (1, is_disputed)
    assert imported(DRAFT | cells).is_empty
    contract, answers = record().contract, {"barred_costs": "none", "maintenance_years": 10}

    def completed(terms):
        landowner, practice = terms["landowner"] | {"address": "1 Elm Rd"}, terms["practices"][0] | answers
        return terms | {"landowner": landowner, "missing_terms": "none", "practices": [practice]}

    drafting.save_draft(contract, contract.version, completed)
    assert is_entered(enter(contract, "signed", "2025-04-01"))
    assert (bool(in_dispute()), is_entered(pay(contract, 4200))) == (is_disputed, False)


def test_a_drafts_difference_can_be_settled(settle):
    imported(DRAFT)
    imported(DRAFT | {"DNR money": 1000})
    assert (is_entered(settle()), in_dispute()) == (True, [])


def test_a_draft_that_the_spreadsheet_has_dropped_is_told_of(bond):
    imported(DRAFT)
    assert "is still a draft here" in " ".join(imported(DRAFT | {"Status": "void"}).queries())


def test_a_signed_row_does_not_replace_a_draft_that_was_begun_in_the_office(bond):
    drafting.start({"number": "A-1", "landowner": {"name": "Al Berg"}}, token="a form's")
    with pytest.raises(InputError, match="Sign it there first"):
        imported()
