"""The ledger as a workbook for an auditor. It tells of no hardship."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date

from django.utils import timezone

from barnsite.core.words import spaced
from barnsite.costshare.ledger import ContractInLedger, contract_in_ledger, ledger_of
from barnsite.office.contracts import funds
from barnsite.office.contracts.bulk import BulkRecord, between_requests, giving_way
from barnsite.office.contracts.drafting import usual_county
from barnsite.office.contracts.journal import is_confidential
from barnsite.office.contracts.models import Contract
from barnsite.office.contracts.records import Record, records
from barnsite.office.contracts.wording import EVENTS
from barnsite.reports.ledger.as_workbook import ledger_tabs
from barnsite.reports.workbook import Cell, SheetColumn, Tab, workbook_bytes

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


def ledger_workbook(year: int | None) -> bytes:
    contracts = Contract.objects.order_by("number")
    replayed, rows = list[ContractInLedger](), list[Sequence[Cell]]()
    with giving_way():
        drawing = contracts.filter(practice_balances__year=year).distinct() if year else contracts
        for record in between_requests(records(drawing)):
            replayed.append(_in_ledger(BulkRecord.like(record)))
            rows += _journal(record)
        county = usual_county().get("county", "")
        ledger = ledger_of(replayed, funds.allocations(), timezone.localdate(), county=county, year=year)
        return workbook_bytes([*ledger_tabs(ledger), Tab("Journal", _JOURNAL, rows, "Every entry, in the order made")])


def _in_ledger(record: Record) -> ContractInLedger:
    if not record.signed:
        return ContractInLedger(record.contract.number, "", None)
    contract = contract_in_ledger(record.document, date.max)
    if not record.confidential:
        return contract
    withheld = (flag.but(cite="", message="Staff can see it in the contract's review.") for flag in contract.flags)
    return replace(contract, flags=tuple(withheld))


def _journal(record: Record) -> Iterator[Sequence[Cell]]:
    zone, is_open = timezone.get_current_timezone(), not record.confidential
    for event in record.events:
        if is_open or not is_confidential(event, record):
            words = event.details.get("reason") or event.details.get("note")
            yield (
                *(record.contract.number, event.date, EVENTS[event.type].name, event.key),
                *(spaced(event.practice), event.amount),
                *(
                    event.details.get("reverses"),
                    words,
                    event.by,
                    event.entered_at.astimezone(zone).date(),
                    event.imported,
                ),
            )
