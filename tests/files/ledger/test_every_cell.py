"""Each filled cell of a column that is read reaches the books or is raised, whatever the cells beside it hold."""

from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from barnsite.core.errors import InputError
from barnsite.files.ledger.columns import CONTRACTS, EVENTS
from barnsite.files.ledger.gathering import read_records
from barnsite.files.ledger.leftovers import RowLeftovers

DAYS, SUMS, FLAGS = ("2026-07-01", "2026-08-03"), ("1000", "2000"), ("yes", "no")
CELLS = {
    column: DAYS if column.endswith("_on") else SUMS if column.endswith("_usd") else FLAGS for column in CONTRACTS
} | {
    "contract": ("A-1", "A-2"),
    "signed_on": ("2026-03-10", "2026-03-11"),
    "kind": ("cost share", "incentive"),
    "practice": ("cover crop", "fencing"),
    "variant": ("multi_species", "single_terminated"),
    "fund": ("bond", "seg"),
    "grant_year": ("2026", "2027"),
    "status": ("open", "cancelled"),
    "eligible_cost_usd": ("6000", "7000"),
    "work_certified": DAYS,
    "own_share_paid": DAYS,
    **dict.fromkeys(("landowner", "address", "practice_id"), ("Elm", "Oak")),
    **dict.fromkeys(("acres", "years", "units_installed", "check"), ("2", "3")),
}
ENTRY = {"contract": "A-1", "date": "2026-07-01", "amount_usd": "1000"}
LISTS = ({}, ENTRY | {"check": "2"}, ENTRY | {"claimed_on": "2026-07-01"})
OF_AN_ENTRY = (
    dict.fromkeys(EVENTS, FLAGS)
    | CELLS
    | dict.fromkeys(("amount_usd", "actual_cost_usd"), SUMS)
    | dict.fromkeys(("id", "note", "reason", "reverses"), ("Elm", "Oak"))
    | {"date": DAYS, "type": ("payment", "claim"), "status": ("paid", "final"), "cancelled": ("no", "yes")}
    | {"payee": ("landowner", "assignee"), "certified_by": ("engineer", "architect")}
)


def as_csv(cells):
    return ",".join(cells) + "\n" + ",".join(cells.values())


def reading(cells, payments):
    """All that comes of a row. None if it is refused."""
    with TemporaryDirectory() as folder:
        paths = [Path(folder, "log.csv"), Path(folder, "checks.csv")]
        paths[0].write_text(as_csv(cells))
        paths[1].write_text(as_csv(payments))
        try:
            read = read_records(paths[: 1 + bool(payments)], today=date(2026, 12, 1))
            [(contract, _)] = read.contracts()
        except InputError:
            return None
    return contract, RowLeftovers(read.spreadsheet).of(contract.number.casefold())


@pytest.mark.parametrize("column", sorted(CONTRACTS))
@settings(max_examples=15, deadline=None, derandomize=True)
@given(st.sets(st.sampled_from(sorted(CONTRACTS)), max_size=4), st.booleans(), st.sampled_from(LISTS))
def test_another_value_in_a_cell_gives_another_reading(column, beside, is_paid, payments):
    filled = {"contract", "signed_on", "practice", "grant_usd", column, *beside, *["paid_on", "paid_usd"] * is_paid}
    filled -= {"status", "cancelled"} - {column} if column in ("status", "cancelled") else {"cancelled"}
    cells = {each: CELLS[each][0] for each in sorted(filled)}
    first, second = (reading(cells | {column: cell}, payments) for cell in CELLS[column])
    assert first is None or first != second


@pytest.mark.parametrize("column", sorted(EVENTS))
@settings(max_examples=8, deadline=None, derandomize=True)
@given(st.sets(st.sampled_from(sorted(EVENTS)), max_size=2), st.sampled_from(["payment", "claim", "change order"]))
def test_another_value_in_an_entrys_cell_gives_another_reading(column, beside, type_):
    row = {each: CELLS[each][0] for each in ("contract", "signed_on", "practice", "fund", "grant_usd")}
    entry = {each: OF_AN_ENTRY[each][0] for each in sorted(beside)} | ENTRY | {"type": type_}
    first, second = (reading(row, entry | {column: cell}) for cell in OF_AN_ENTRY[column])
    assert first is None or first != second
