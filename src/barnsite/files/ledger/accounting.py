"""What became of every row of a sheet."""

from collections import defaultdict
from collections.abc import Sequence

from barnsite.core.accounts import InputAccount, Tally
from barnsite.files.ledger.columns import INSTRUCTIONS_SHEET, how_to_answer
from barnsite.files.ledger.layout import filled
from barnsite.files.ledger.remarks import first_few
from barnsite.files.ledger.sorting import UNPLACED, has_a_figure
from barnsite.files.ledger.tables import RecordTable
from barnsite.files.tables.sheets import Sheet

_CHOSEN = "You chose to leave this table out."
_HIDDEN = "The sheet is hidden. " + how_to_answer(
    "holds: nothing, or what it holds,", "Choose what it holds, or nothing."
)
_UNKNOWN = "barnsite cannot tell what this table holds. " + how_to_answer(
    "holds: nothing, or what it holds,", "Choose what it holds, or nothing."
)
_NO_TABLE = "The sheet has no table with headings."


def account_for(sheet: Sheet, tables: Sequence[RecordTable], name: str, *, dismissed: bool) -> InputAccount:
    """Rows that are empty are not counted. A sheet is `dismissed` if the county said that it holds nothing."""
    written = {index for index, cells in enumerate(sheet.rows) if cells.count("") < len(cells)} | sheet.doubts.keys()
    tally = Tally(name, "contracts", "row", len(written))
    groups = defaultdict[tuple[str, bool], list[int]](list)
    for table in tables:
        if table.is_read:
            tally.use(len(table.header) + len(table.rows) + len(table.allocation_lines))
            for index, why in sorted(table.left_out.items()):
                groups[why, why == UNPLACED].append(index)
        else:
            rows = [index for index in range(table.top, table.end) if index in written]
            groups[_why_unread(table)] += rows
    if not tables:
        is_harmless = dismissed or sheet.name == INSTRUCTIONS_SHEET or not any(map(has_a_figure, sheet.rows))
        groups[_NO_TABLE, not is_harmless] = sorted(written)
    for (why, could_matter), rows in groups.items():
        numbers = [str(sheet.lines[index] if sheet.name is None else index + 1) for index in rows]
        what = "every row" if len(rows) == len(written) else f"row{'s' * (len(rows) > 1)} {first_few(numbers)}"
        tally.leave_out(what, why, could_matter=could_matter, count=len(rows))
    return tally.close()


def _why_unread(table: RecordTable) -> tuple[str, bool]:
    if table.choices.holds == "nothing":
        return _CHOSEN, False
    table.in_doubt = any(has_a_figure(filled(table.sheet.rows[index])) for index in table.body)
    return _HIDDEN if table.sheet.is_hidden else _UNKNOWN, table.in_doubt
