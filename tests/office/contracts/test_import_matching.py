"""A later import never adds an entry that may be one the office holds."""

import random
from collections import Counter
from datetime import date

import pytest

from barnsite.core.errors import InputError
from barnsite.office import store
from barnsite.office.contracts import caches, importing, posting
from barnsite.office.contracts.import_matching import match_entries
from barnsite.office.contracts.models import Event
from tests.office.contracts.test_import_disputes import PAID, imported, in_dispute, record
from tests.office.contracts.test_import_remarks import is_entered

PART = {"final": "no", "independent_benefit": "yes"}
ENTRIES = {"recorded": None, "bids_taken": None, "installed": None, "payment": 900, "change_order": -100}


def run(log, checks=""):
    texts = {"log.csv": log} | ({"checks.csv": checks} if checks else {})
    return importing.run_import([store.put(name, text.encode()) for name, text in texts.items()], {})


def as_row(type_, day, dollars):
    return f"A-1,{type_},6/{day}/2025,{'' if dollars is None else dollars}\n"


@pytest.mark.parametrize("seed", range(20))
def test_a_slip_in_any_entry_adds_nothing_and_leaves_a_difference(signed, enter, pay, seed):
    dice, contract = random.Random(seed), signed(number="A-1")
    typed = [(type_, dice.randint(2, 20), ENTRIES[type_]) for type_ in dice.sample(sorted(ENTRIES), 3)]
    for type_, day, dollars in typed:
        keys = {"practice": "yard"} if type_ in ("installed", "change_order") else {}
        keys |= {"change_usd": dollars, "approved_beforehand": "yes"} if type_ == "change_order" else {}
        on = f"2025-06-{day:02}"
        assert is_entered(
            pay(contract, dollars, date=on, **PART) if dollars == 900 else enter(contract, type_, on, **keys)
        )
    log, heading = "Contract,Practice,Signed,Award\nA-1,Barnyard runoff,4/1/2025,7000\n", "Contract,Type,Date,Amount\n"
    assert run(log, heading + "".join(as_row(*entry) for entry in typed)).is_empty
    type_, day, dollars = typed.pop()
    slip = (
        (day, dollars + dice.choice([0.4, 9]))
        if dollars and dice.random() < 0.6
        else (day + dice.choice([-1, 7]), dollars)
    )
    sheet = heading + "".join(as_row(*entry) for entry in (*typed, (type_, *slip)))
    assert (run(log, sheet).events, in_dispute(), list(caches.problems())) == (0, ["needs_decision"], [])
    assert run(log, sheet).is_empty
    assert run(log, sheet + as_row(type_, day, dollars)).events == 1


def test_no_entry_is_new_while_one_of_its_kind_is_left_out():
    dice = random.Random(1)

    def entries(stem):
        for n in range(dice.randint(0, 5)):
            type_, day = dice.choice(["payment", "repayment"]), date(2025, 6, dice.randint(1, 2))
            yield Event(
                key=f"{stem}{n}", type=type_, practice=dice.choice("ab"), date=day, cents=dice.randint(1, 2), details={}
            )

    def counted(events):
        return Counter((it.type, it.practice, it.date, it.cents) for it in events)

    for _ in range(2000):
        ours, theirs = list(entries("o")), list(entries("t"))
        matching, left_out = match_entries(theirs, ours), counted(ours) - counted(theirs)
        new = counted(theirs[position] for position in matching.new)
        assert sorted([*matching.held, *matching.doubted, *matching.new]) == list(range(len(theirs)))
        assert not {entry[:2] for entry in new} & {entry[:2] for entry in left_out}
        assert left_out or new == counted(theirs) - counted(ours)


def test_a_running_total_is_no_further_payment_and_closes_nothing(signed, pay):
    contract = signed(number="A-1")
    pay(contract, 3000, **PART)
    pay(contract, 2500, date="2025-07-01", **PART)
    row = "A-1,Barnyard runoff,4/1/2025,7000,7/1/2025,5500,Complete\n"
    assert run("Contract,Practice,Signed,Award,Date paid,Amount paid,Status\n" + row).events == 0
    assert (in_dispute(), record().contract.summary.committed) == (["needs_decision"], 700_000)


def test_an_entry_that_was_reversed_and_entered_again_holds_back_no_other(signed, pay, enter):
    contract = signed(number="A-1")
    pay(contract, 3000, **PART)
    enter(contract, "reversal", reverses="payment-1", reason="A slip")
    pay(contract, 3000, **PART)
    checks = "Contract,Date,Amount\nA-1,6/2/2025,3000\nA-1,7/1/2025,500\n"
    assert run("Contract,Practice,Signed,Award\nA-1,Barnyard runoff,4/1/2025,7000\n", checks).events == 1


def test_a_claim_by_lines_is_the_spreadsheets_claim(bond):
    imported({}, PAID)
    lines = [{"practice": "yard", "amount_usd": "4,200.00"}]
    assert posting.enter(record().contract, {"type": "claim", "date": "2025-07-01", "lines": lines}).row
    assert imported({"Date claimed": "7/1/2025"}, PAID).is_empty


@pytest.mark.parametrize("heading", ["Date recorded", "Bid date"])
@pytest.mark.parametrize(("cell", "is_disputed"), [("", True), ("yes", False), (None, False)])
def test_a_day_that_was_cleared_is_a_difference(bond, heading, cell, is_disputed):
    imported({heading: "4/1/2025"})
    assert not imported({} if cell is None else {heading: cell}).filled_in
    assert bool(in_dispute()) is is_disputed


def test_a_row_without_an_id_is_the_offices_practice_of_its_kind(signed):
    signed(number="A-1")
    log = "Contract,Practice,Signed,Award,Date paid,Amount paid\nA-1,Barnyard runoff,4/1/2025,7000,6/2/2025,900\n"
    assert (run(log).events, record().events[-1].practice, in_dispute()) == (1, "yard", [])
    for other in (log.replace("Barnyard runoff", "Waterway"), log.replace("7000", "6000")):
        with pytest.raises(InputError, match=r"The spreadsheet has (.*waterway|.6,000)"):
            run(other)


def test_a_second_funds_part_is_matched_too(bond):
    rows = ["A-1,Diversion,4/1/2025,Bond,10000,4000", "A-1,Diversion,4/1/2025,SEG,10000,3000"]
    checks = "Contract,Date,Amount,Fund\nA-1,6/2/2025,900,SEG\n"
    ours = {"id": "top", "tops_up": "main", "fund": "seg", "grant_usd": "3000"}
    main = {"id": "main", "practice": "diversion", "fund": "bond", "eligible_cost_usd": "10000", "grant_usd": "4000"}
    heading = "Contract,Practice,Signed,Fund,Cost,Award\n"
    run(heading.replace("\n", ",Practice id\n") + rows[0] + ",main\n")
    contract = record().contract
    contract.terms.create(data=record().terms | {"practices": [main, ours]}, reason="Set up")
    caches.refresh(contract)
    assert (run(heading + "\n".join(rows), checks).events, record().events[-1].practice) == (1, "top")


def test_an_actual_cost_beside_a_raised_award_is_no_difference(bond):
    imported()
    order = {"type": "change_order", "date": "2025-05-01", "practice": "yard", "approved_beforehand": True}
    assert posting.enter(record().contract, order | {"change_usd": 350, "eligible_cost_usd": 7000}).row
    imported({"Revised award": 4550, "Actual cost": 6500})
    assert not in_dispute()
