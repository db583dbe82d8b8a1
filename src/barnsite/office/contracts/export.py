"""The ledger as a workbook for an auditor. It tells of no hardship."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date

from django.db.models import QuerySet
from django.utils import timezone

from barnsite.core.words import spaced
from barnsite.costshare.batches import batches
from barnsite.costshare.ledger import ContractInLedger, contract_in_ledger, ledger_of
from barnsite.office.contracts import funds
from barnsite.office.contracts.bulk import bulk_records
from barnsite.office.contracts.drafting import usual_county
from barnsite.office.contracts.journal import is_confidential
from barnsite.office.contracts.ledger_copies import from_its_copy
from barnsite.office.contracts.models import Contract
from barnsite.office.contracts.records import Record
from barnsite.office.contracts.wording import EVENTS
from barnsite.office.jobs.exports import MadeFile, export
from barnsite.office.jobs.run import Progress
from barnsite.reports.ledger.as_workbook import ledger_tabs
from barnsite.reports.workbook import Cell, SheetColumn, Tab, workbook_bytes

_WITHHELD = "Staff can see it in the contract's review."
_JOURNAL = (
    *(
        SheetColumn("Contract"),
        SheetColumn("Date", 13),
        SheetColumn("Entry", 24),
        SheetColumn("Id", 20),
        SheetColumn("Practice", 22),
    ),
    *(SheetColumn("Amount"), SheetColumn("Reverses"), SheetColumn("Reason or note", 40), SheetColumn("Entered by", 20)),
    *(SheetColumn("Entered on", 13), SheetColumn("Imported", 11)),
)


def contracts_of(year: int | None) -> QuerySet[Contract]:
    contracts = Contract.objects.order_by("number")
    return contracts.filter(practice_balances__year=year).distinct() if year else contracts


@export
def ledger_workbook(progress: Progress, year: int | None) -> MadeFile:
    contracts, today = contracts_of(year).select_related("summary"), timezone.localdate()
    replayed, rows = list[ContractInLedger](), list[Sequence[Cell]]()
    for batch in batches(progress.through("Checking each contract", bulk_records(contracts), contracts.count())):
        replayed += _in_ledger(batch)
        rows += _journal(batch)
    progress.step("Writing the workbook")
    ledger = ledger_of(replayed, funds.allocations(), today, county=usual_county().get("county", ""), year=year)
    tabs = [*ledger_tabs(ledger), Tab("Journal", _JOURNAL, rows, "Every entry, in the order made")]
    return MadeFile(workbook_bytes(tabs), f"Cost-share ledger {year or today}.xlsx")


def _in_ledger(records: Sequence[Record]) -> Iterator[ContractInLedger]:
    for record in records:
        if not record.signed:
            yield ContractInLedger(record.contract.number, "", None)
            continue
        contract = from_its_copy(record) or contract_in_ledger(record.document, date.max)
        if contract.flags and record.confidential:
            withheld = (flag.but(cite="", message=_WITHHELD) for flag in contract.flags)
            contract = replace(contract, flags=tuple(withheld))
        yield contract


def _journal(records: Sequence[Record]) -> Iterator[Sequence[Cell]]:
    zone = timezone.get_current_timezone()
    for record in records:
        is_open = not record.confidential
        for event in record.entries:
            if is_open or not is_confidential(event, record):
                words = event.details.get("reason") or event.details.get("note")
                yield (
                    *(record.contract.number, event.date, EVENTS[event.type].name, event.key),
                    *(spaced(event.practice), event.amount, event.details.get("reverses"), words),
                    *(event.by, event.entered_at.astimezone(zone).date(), event.imported),
                )
