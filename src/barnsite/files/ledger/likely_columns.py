"""Headings such as "EQIP" or "Certified", which say what a column is about but not what its cells hold.

Such a column is read only if every cell fits. Otherwise it is asked about, like any other that is not read.
"""

from collections.abc import Callable
from datetime import date

from barnsite.core.words import fold
from barnsite.files.ledger.cells import PAYMENT_TYPES, cell_text, day_in, dollars_in, flag_in, is_not_required
from barnsite.files.ledger.columns import OTHER_MONEY
from barnsite.files.ledger.headings import NAMES, TableKind
from barnsite.files.ledger.tables import RecordTable

_HEADINGS = {
    "actual_cost_usd": "actual cost, actual costs, final cost, actual total cost, total actual cost, "
    "actual eligible cost, final eligible cost, actual project cost, final project cost, as-built cost, "
    "invoice total, total invoiced",
    "low_bid_usd": "low bid, low bid amount",
    "dnr_usd": "TRM, DNR TRM, TRM grant, TRM amount, NOD, DNR NOD, NOD grant",
    "government_usd": "EQIP, EQIP amount, NRCS EQIP, NRCS amount, NRCS share, federal share, federal funds",
    "units_installed": "acres installed, acres planted, actual acres",
    "installed_on": "installed, date installed, installation date, install date, work completed",
    "recorded_on": "deed recorded, register of deeds, ROD date",
    "bids_taken_on": "bids, bids received",
    "work_certified": "certified, date certified, certification date",
    "own_share_paid": "landowner paid",
    "final": "partial/final, final/partial, partial or final, final or partial",
    "left_usd": "balance, remaining, left, unspent, balance remaining, remaining balance, balance left, balance due, "
    "unpaid balance, award balance, contract balance, amount remaining, award remaining, amount left, amount unpaid",
}
_COLUMNS = {fold(heading): column for column, headings in _HEADINGS.items() for heading in headings.split(", ")}


def read_likely_columns(table: RecordTable, today: date) -> None:
    """Adds them to the table's `meanings`."""
    if table.kind is None:
        return
    for position, heading in enumerate(table.headings):
        column = None if position in table.meanings or position in table.unread else _column_of(heading, table.kind)
        if (
            not column
            or "#" in heading
            or "%" in heading
            or (column in table.meanings.values() and column not in OTHER_MONEY)
        ):
            continue
        rows = (table.sheet.rows[index] for index in table.body)
        cells = {row[position] for row in rows if len(row) > position and row[position] != heading}
        texts = set(filter(None, map(cell_text, cells)))
        if texts and all(map(_test_of(column, today), texts)):
            table.meanings[position] = column


def _column_of(heading: str, kind: TableKind) -> str | None:
    """Without its dollar sign, "NRCS $" would stand over practice codes. Beside a payment, a cost may be a part's."""
    column = _COLUMNS.get(fold(heading)) or _COLUMNS.get(fold(heading.replace("$", "amount")))
    return column if kind is TableKind.CONTRACTS or (column == "final" and column in NAMES[kind]) else None


def _test_of(column: str, today: date) -> Callable[[str], bool]:
    def is_past(text: str) -> bool:
        return (day := day_in(text)) is not None and day <= today

    if column == "installed_on":
        return is_past
    if column == "final":
        return lambda text: fold(text) in PAYMENT_TYPES
    if column == "units_installed":
        return lambda text: text.replace(".", "", 1).isdecimal()
    if column == "left_usd":
        return lambda text: dollars_in(text) is not None
    if column.endswith("_usd"):
        return lambda text: (amount := dollars_in(text)) is not None and amount.cents >= 0
    return lambda text: is_past(text) or flag_in(text) is not None or is_not_required(text, column)
