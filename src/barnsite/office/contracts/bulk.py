"""Reading the contracts of a large county quickly."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import islice

from django.db.models import QuerySet

from barnsite.costshare.documents.contract import Contract as Document
from barnsite.files.ledger.assembling import assembled
from barnsite.office.contracts.models import Contract, Event, Terms
from barnsite.office.contracts.records import Record, read

_ROWS_A_QUERY = 500
QUICK_CONTRACTS = 300
"""So many are replayed within about a second, which is not worth a job."""


class BulkRecord(Record):
    @cached_property
    def document(self) -> Document:
        data = self.data
        return assembled(Document, data) or read(data)

    @classmethod
    def like(cls, record: Record) -> "BulkRecord":
        return cls(record.contract, record.versions, record.events)


def bulk_records(contracts: QuerySet[Contract]) -> Iterator[BulkRecord]:
    """Django's prefetching would make two query sets for each contract, which takes longer than reading its rows."""
    rest = iter(contracts)
    while batch := list(islice(rest, _ROWS_A_QUERY)):
        versions, events = defaultdict[int, list[Terms]](list), defaultdict[int, list[Event]](list)
        for terms in Terms.objects.filter(contract__in=batch):
            versions[terms.contract_id].append(terms)
        for event in Event.objects.filter(contract__in=batch):
            events[event.contract_id].append(event)
        yield from (BulkRecord(contract, versions[contract.pk], events[contract.pk]) for contract in batch)
