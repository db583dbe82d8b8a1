"""The year and the fund of a practice whose row leaves them to its sheet, and dates that have not come yet."""

import re
from datetime import date

from barnsite.core.words import long_date
from barnsite.files.ledger.captions import caption_of
from barnsite.files.ledger.cells import day_in
from barnsite.files.ledger.columns import how_to_answer, mention_column
from barnsite.files.ledger.tables import RecordRow, RecordTable

_YEAR_IN_A_NUMBER = re.compile(r"(?<!\d)(?:20)?([1-3]\d)[-_ ./]\d|\d[-_ ./]20(\d\d)$")


def fill_in_year_and_fund(row: RecordRow) -> None:
    texts, choices = row.texts, row.table.choices
    if "fund" in texts and any(map(str.isdigit, texts["fund"])):
        both = caption_of(texts["fund"])
        if both.fund and both.year:
            texts["fund"] = both.fund
            if texts.setdefault("grant_year", str(both.year)) != str(both.year):
                row.complain("fund", f"This is of {both.year}, but the row's year is {texts['grant_year']}.")
    if "fund" not in texts and not {"bond_usd", "seg_usd"} & texts.keys():
        row.table.asked.add("fund")
        if fund := choices.fund or row.caption.fund:
            texts["fund"] = fund
    if "grant_year" in texts:
        if not texts["grant_year"].isdigit() and (year := caption_of(texts["grant_year"]).year):
            texts["grant_year"] = str(year)
    elif year := _year_of(row):
        texts["grant_year"] = str(year)


def _year_of(row: RecordRow) -> int | None:
    """None for the year of the signing."""
    table, of_the_sheet, signed = row.table, row.caption.year, day_in(row.texts.get("signed_on"))
    table.asked.add("grant_year")
    if answer := table.choices.grant_year:
        return None if answer == "signing" else int(answer)
    if signed is None or of_the_sheet == signed.year:
        return of_the_sheet
    match = _YEAR_IN_A_NUMBER.search(row.texts["contract"])
    numbered, where = 2000 + int(match[1] or match[2]) if match else None, row.short_place("signed_on")
    if of_the_sheet is None:
        if numbered == signed.year + 1:
            message = (
                f"The contract is numbered for {numbered}, but was signed in "
                f"{signed.year} and so draws on {signed.year}. "
            )
            row.query("signed_on", message + "Give its " + mention_column("grant_year") + ".")
        return None
    if numbered == of_the_sheet:
        message = (
            f"The contract was signed in {signed.year}, but its sheet and its number "
            f"say {numbered}, so it draws on {numbered}."
        )
        table.remarks.note(f"{message} Check that this is right.", where)
        return of_the_sheet
    table.open_choices.add("grant_year")
    doubt = f"This was signed in {signed.year}, but is listed under {of_the_sheet}. Whose funds does it draw on? "
    cure = how_to_answer(f"grant_year: {of_the_sheet} or grant_year: signing", "Choose above the table.")
    row.complain("signed_on", doubt + cure + " If the rows differ, add a column " + mention_column("grant_year") + ".")
    return None


def refuse_future_days(table: RecordTable, today: date) -> None:
    """Such a row would drop out of every total until its day came."""
    for column in (column for column in table.columns if column == "date" or "_on" in column):
        late = {text for text in {row.texts.get(column) for row in table.rows} if (day_in(text) or today) > today}
        for row in table.rows if late else ():
            if row.texts.get(column) in late and (day := day_in(row.texts[column])):
                row.complain(
                    column, f"{long_date(day)} has not come yet. Correct it, or clear it until it has happened."
                )
