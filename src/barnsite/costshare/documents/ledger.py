"""A county's allocations, and where and how it keeps its contracts."""

from collections.abc import Iterator
from typing import Annotated, Literal, TypeAlias

from barnsite.core.counties import County
from barnsite.core.messages import choice
from barnsite.core.schema import (
    Block,
    Choice,
    Conflict,
    Count,
    Document,
    Dollars,
    Maybe,
    Parsed,
    Several,
    Text,
    ask,
    repeated_ids,
    require,
)
from barnsite.core.words import fold, quoted, suggestion
from barnsite.costshare.documents.fund import CountyFund
from barnsite.costshare.documents.values import FUNDS, FundName, Year, parse_year

TableContent: TypeAlias = Literal[
    "contracts", "payments", "allocations", "claims", "reimbursements", "repayments", "change_orders", "nothing"
]


def _parse_year_or_signing(raw: object) -> str:
    return "signing" if fold(str(raw)) == "signing" else str(parse_year(raw))


_YearOrSigning: TypeAlias = Annotated[
    str, Parsed(_parse_year_or_signing, {"type": ["number", "string"], "x-kind": "text"})
]


class Allocation(Block):
    year: Year = require("The grant year.")
    fund: FundName = require("Which fund is it: bond, " + choice("seg", "SEG") + " or one of the county's own?")
    amount_usd: Dollars = require("What the county has for the year, without funds extended from the year before.")

    def label(self) -> str:
        return f"{self.year} {self.fund}"


class TableChoices(Block):
    sheet: Text = require("The name of the sheet, or of the CSV file.")
    file: Text | None = ask("The workbook's name, if two workbooks have such a sheet.", None)
    table: Count | None = ask("Which table of the sheet, counting from 1; all of them if empty.", None)
    holds: Annotated[TableContent, Choice()] | None = ask("What its rows are, or nothing to leave it out.", None)
    columns: dict[Text, Text] = ask("For each of its headings, barnsite's column, or none.", {})
    grant_year: _YearOrSigning | None = ask("The year of the rows that give none, or the word signing.", None)
    fund: FundName | None = ask("The fund of the rows that give none.", None)
    marked_rows: Annotated[Literal["cancelled", "counted"], Choice()] | None = ask(
        "What becomes of rows that are struck through, or that say void or cancelled outside a status column.", None
    )


class LedgerFile(Document):
    """What `barnsite ledger` needs beside the contracts themselves."""

    FORMAT = "barnsite-ledger/1"

    county: Maybe[County] = ask("Whose ledger is it?")
    allocations: Several[Allocation] = ask("What DATCP allocated, for each year and fund.", ())
    funds: Several[CountyFund] = ask("The county's own funds and the other grants that it pays from.", ())
    contracts: Several[Text] = ask("The folders, workbooks or CSV files of contracts; this file's folder if none.", ())
    columns: dict[Text, Several[Text]] = ask("For each of barnsite's columns, the county's own heading.", {})
    words: dict[Text, Text] = ask(
        "The county's own names for practices, funds, statuses and events, each with barnsite's.", {}
    )
    tables: Several[TableChoices] = ask("The answers to barnsite's queries about a sheet.", ())

    def conflicts(self) -> Iterator[Conflict]:
        yield from repeated_ids("allocations", self.allocations)
        yield from repeated_ids("funds", self.funds)
        names = [*FUNDS.names, *(fund.name for fund in self.funds)]
        for position, allocation in enumerate(self.allocations):
            if allocation.fund not in names:
                unknown = f"{quoted(allocation.fund)} is not one of the funds. "
                cure = suggestion(allocation.fund, map(choice, names)) + " List a fund of the county's own under funds."
                yield ("allocations", position, "fund"), unknown + cure
