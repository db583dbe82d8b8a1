"""The ledger as a workbook for an auditor. It tells of no hardship."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date

from django.utils import timezone

from barnsite.core.words import spaced
from barnsite.costshare.batches import batches
from barnsite.costshare.ledger import ContractInLedger, contracts_in_ledger, ledger_of
from barnsite.office.contracts import funds
from barnsite.office.contracts.bulk import BulkRecord, between_requests, giving_way
from barnsite.office.contracts.drafting import usual_county
from barnsite.office.contracts.journal import is_confidential
from barnsite.office.contracts.models import Contract, Event, Terms
from barnsite.office.contracts.records import Record
from barnsite.office.contracts.wording import EVENTS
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


def ledger_workbook(year: int | None) -> bytes:
    contracts = Contract.objects.order_by("number")
    replayed, rows = list[ContractInLedger](), list[Sequence[Cell]]()
    with giving_way():
        drawing = contracts.filter(practice_balances__year=year).distinct() if year else contracts
        for batch in between_requests(map(_records, batches(drawing))):
            replayed += _in_ledger(batch)
            rows += _journal(batch)
        county = usual_county().get("county", "")
        ledger = ledger_of(replayed, funds.allocations(), timezone.localdate(), county=county, year=year)
        return workbook_bytes([*ledger_tabs(ledger), Tab("Journal", _JOURNAL, rows, "Every entry, in the order made")])


def _records(contracts: Sequence[Contract]) -> list[Record]:
    """Django's prefetching would make two query sets for each contract, which takes longer than reading its rows."""
    versions, events = defaultdict[int, list[Terms]](list), defaultdict[int, list[Event]](list)
    for terms in Terms.objects.filter(contract__in=contracts):
        versions[terms.contract_id].append(terms)
    for event in Event.objects.filter(contract__in=contracts):
        events[event.contract_id].append(event)
    return [BulkRecord(contract, versions[contract.pk], events[contract.pk]) for contract in contracts]


def _in_ledger(records: Sequence[Record]) -> Iterator[ContractInLedger]:
    replayed = contracts_in_ledger([record.document for record in records if record.signed], date.max)
    for record in records:
        contract = next(replayed) if record.signed else ContractInLedger(record.contract.number, "", None)
        if contract.flags and record.confidential:
            withheld = (flag.but(cite="", message=_WITHHELD) for flag in contract.flags)
            contract = replace(contract, flags=tuple(withheld))
        yield contract


def _journal(records: Sequence[Record]) -> Iterator[Sequence[Cell]]:
    zone = timezone.get_current_timezone()
    for record in records:
        is_open = not record.confidential
        for event in record.events:
            if is_open or not is_confidential(event, record):
                words = event.details.get("reason") or event.details.get("note")
                yield (
                    *(record.contract.number, event.date, EVENTS[event.type].name, event.key),
                    *(spaced(event.practice), event.amount, event.details.get("reverses"), words),
                    *(event.by, event.entered_at.astimezone(zone).date(), event.imported),
                )
