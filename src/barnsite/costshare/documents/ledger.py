"""A county's allocations, and where and how it keeps its contracts."""

from collections.abc import Iterator

from barnsite.core.counties import County
from barnsite.core.messages import choice
from barnsite.core.schema import Block, Conflict, Document, Dollars, Maybe, Several, Text, ask, repeated_ids, require
from barnsite.costshare.documents.values import Fund, Year


class Allocation(Block):
    year: Year = require("The grant year.")
    fund: Fund = require("Which fund is it, bond or " + choice("seg", "SEG") + "?")
    amount_usd: Dollars = require("What DATCP allocated to the county, without funds extended from the year before.")

    def label(self) -> str:
        return f"{self.year} {self.fund}"


class LedgerFile(Document):
    """What `barnsite ledger` needs beside the contracts themselves."""

    FORMAT = "barnsite-ledger/1"

    county: Maybe[County] = ask("Whose ledger is it?")
    allocations: Several[Allocation] = ask("What DATCP allocated, for each year and fund.", ())
    contracts: Several[Text] = ask("The folders, workbooks or CSV files of contracts; this file's folder if none.", ())
    columns: dict[Text, Several[Text]] = ask("For each of barnsite's columns, the county's own heading.", {})
    words: dict[Text, Text] = ask("The county's own names for practices, funds and events, each with barnsite's.", {})

    def conflicts(self) -> Iterator[Conflict]:
        yield from repeated_ids("allocations", self.allocations)
