"""Bringing in a county's spreadsheet: all of it or none, as it happened, and nothing twice."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import count, islice

from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from barnsite.core.errors import InputError, Problem, refusal
from barnsite.core.facts import known_or
from barnsite.costshare.documents.contract import Contract as Document
from barnsite.costshare.documents.ledger import LedgerFile
from barnsite.costshare.stages import Stage
from barnsite.files.ledger.gathering import CountyRecords, read_records
from barnsite.files.ledger.leftovers import RowLeftovers, withdrawn_contracts
from barnsite.files.source import Source
from barnsite.office import store
from barnsite.office.contracts import funds, policy
from barnsite.office.contracts.bulk import BulkRecord
from barnsite.office.contracts.import_changes import RowsAgainstOffice
from barnsite.office.contracts.import_plan import ImportPlan
from barnsite.office.contracts.models import Allocation, Contract, Import
from barnsite.office.contracts.records import Record, load, records, standing_of, with_remarks
from barnsite.office.contracts.signals import imported
from barnsite.office.contracts.staging import Staging, staging
from barnsite.office.jobs.run import Progress
from barnsite.office.paths import Data

_BATCH = 200
_FEW = 50
"""So many contracts can be compared again while others wait to write."""
_Stamp = tuple[int, int, int | None]


def plan_for(files: Sequence[str], settings: Data, progress: Progress) -> ImportPlan:
    """Read stored files under a ledger file's `settings`. The plan's `problems` tell of every row that is at fault."""
    return _Importer(files, settings, "", None).compare_all(progress)


def run_import(files: Sequence[str], settings: Data, by: str = "") -> ImportPlan:
    """Raises `InputError` if a row is at fault."""
    plan = try_import(files, settings, by, Progress())
    if plan.problems:
        raise InputError(plan.problems)
    return plan


def try_import(
    files: Sequence[str],
    settings: Data,
    by: str,
    progress: Progress,
    on_entry: Callable[[ImportPlan], None] = lambda plan: None,
) -> ImportPlan:
    """Nothing is written if the plan has problems. The reading and ruling is done before the write lock is taken.

    `on_entry` runs within the transaction that enters the rows, and takes them back if it raises.
    """
    with staging() as stage:
        importer = _Importer(files, settings, by, stage)
        plan = importer.compare_all(progress)
        while not plan.problems:
            progress.step("Entering the contracts")
            stage.flush()
            with transaction.atomic():
                if len(moved := importer.moved()) <= _FEW:
                    importer.compare_again(moved)
                    plan.allocate(funds.allocations())
                    if not (plan.problems or plan.is_empty):
                        _enter(plan, stage, files, settings, by)
                        on_entry(plan)
                    break
            importer.compare_again(moved)
    return plan


def _enter(plan: ImportPlan, stage: Staging, files: Sequence[str], settings: Data, by: str) -> None:
    keys = stage.enter()
    allocations = Allocation.objects.bulk_create(
        Allocation(year=pot.year, fund=pot.fund, cents=amount.cents, note="Imported", by=by)
        for pot, amount in plan.allocations.items()
    )
    keys[Allocation] = range(allocations[0].pk, allocations[-1].pk + 1) if allocations else range(0)
    counts = {"contracts": plan.contracts, "events": plan.events, "allocations": len(plan.allocations)}
    record = Import.objects.create(files=list(files), settings=settings, by=by, **counts)
    drafts = {line.key: line.signed_draft for line in plan.additions if line.signed_draft}
    remarks = {line.key: line.remarks for line in plan.additions if line.remarks and not line.is_signed}
    for key, added in remarks.items():  # the version stays, since nobody has worked on the draft
        draft = Contract.objects.filter(pk=key)
        draft.update(draft=with_remarks(draft.get().draft or {}, added))
    imported.send(Import, record=record, keys=keys, drafts=drafts, remarks=remarks, listed=list(plan.lines))


def as_uploaded(place: str) -> str:
    """A place in a stored file, without the office's folder and the one folder in it that holds the file."""
    office = f"{store.folder().path.resolve()}{os.sep}"
    return place.removeprefix(office).partition(os.sep)[2] if place.startswith(office) else place


def _read(files: Sequence[str], settings: Data) -> CountyRecords:
    ledger = load({"format": LedgerFile.FORMAT, "funds": policy.fund_terms()} | settings).document
    assert isinstance(ledger, LedgerFile)
    if any(name.lower().endswith((".yaml", ".yml")) for name in files):
        raise refusal("", "Only workbooks and CSV files can be imported.")
    try:
        paths = [store.path(name).resolve() for name in files]
    except ValueError:
        raise refusal("", "The uploaded files are gone. Choose them again.") from None
    return read_records(paths, ledger, timezone.localdate())


def _stamps() -> dict[str, _Stamp]:
    """For each contract, what changes with every write to it."""
    rows = Contract.objects.annotate(last=Max("events")).values_list("number", "pk", "version", "last")
    return {number.casefold(): (pk, version, last) for number, pk, version, last in rows}


def _in_the_office(places: Mapping[str, str]) -> list[tuple[Record, str]]:
    """The contracts that have these numbers, each with its row's place."""
    stamps = _stamps() if places else {}
    here = records(Contract.objects.filter(pk__in=[stamps[it][0] for it in places if it in stamps]))
    return [(record, places[record.contract.number.casefold()]) for record in here]


def _still_open(withdrawn: Iterable[tuple[Record, str]]) -> Iterator[Problem]:
    """Rows that are left out of the spreadsheet's books must leave nothing to pay or to claim in the office's."""
    for record, place in (each for each in withdrawn if each[0].signed):
        accounts = standing_of(record.document).accounts.values()
        if any(account.open for account in accounts):
            why = "is signed and still open in the office. Close it there"
        elif any(account.to_claim for account in accounts):
            why = "has a payment in the office that can still be claimed. If that is void, reverse it there"
        else:
            continue
        message = f"This row is marked as void or cancelled, but {record.contract} {why} and import again, or correct"
        yield Problem(place, f"{message} the row.")


def _still_drafts(withdrawn: Iterable[Record]) -> Iterator[str]:
    for contract in (it.contract for it in withdrawn if not it.signed and it.contract.summary.stage != Stage.ENDED):
        yield f"{contract} is void or cancelled in the spreadsheet, but is still a draft here. Check which is right."


class _Importer:
    def __init__(self, files: Sequence[str], settings: Data, by: str, stage: Staging | None) -> None:
        self._files, self._settings, self._by, self._stage = files, settings, by, stage
        self._plan, self._seen, self._new_keys = ImportPlan(), dict[str, _Stamp | None](), count(-1, -1)

    def compare_all(self, progress: Progress) -> ImportPlan:
        try:
            progress.step("Reading the spreadsheet")
            read = self._plan.read = _read(self._files, self._settings)
            self._compare(progress.through("Checking each contract", read.contracts(), len(read)))
            withdrawn = _in_the_office(withdrawn_contracts(read.spreadsheet))
            self._refuse(_still_open(withdrawn))
            self._plan.tell(_still_drafts(record for record, _ in withdrawn))
        except InputError as error:
            self._refuse(error.problems)
        self._plan.allocate(funds.allocations())
        return self._plan

    def moved(self) -> list[str]:
        """Of the contracts that would change, those that somebody wrote to after they were compared."""
        now, lines = _stamps(), self._plan.lines
        return [number for number, stamp in self._seen.items() if now.get(number) != stamp and lines[number].adds]

    def compare_again(self, numbers: Sequence[str]) -> None:
        assert self._stage
        assert self._plan.read is not None
        if numbers:
            self._stage.withdraw([self._plan.lines[number].key for number in numbers])
            self._compare(map(self._plan.read.in_the_spreadsheet, numbers))

    def _compare(self, contracts: Iterator[tuple[Document, Source]]) -> None:
        """A record that is written to after its stamp is taken is at worst compared once more."""
        stamps = _stamps()
        while batch := list(islice(contracts, _BATCH)):
            numbers = [known_or(document.number, "").casefold() for document, _ in batch]
            keys = [stamps[number][0] for number in numbers if number in stamps]
            here = records(Contract.objects.filter(pk__in=keys).select_related("summary"))
            ours = {record.contract.number.casefold(): BulkRecord.like(record) for record in here}
            for number, (document, source) in zip(numbers, batch, strict=True):
                self._seen[number] = stamps.get(number)
                try:
                    self._add(number, document, source, ours.get(number))
                except InputError as error:
                    self._refuse(error.problems)

    def _add(self, number: str, document: Document, source: Source, ours: Record | None) -> None:
        assert self._plan.read is not None
        remarks, not_done = self._leftovers.of(number), self._leftovers.not_done(number) if ours else ()
        county, lists_payments = self._plan.read.county, self._leftovers.lists_payments
        comparison = RowsAgainstOffice(document, source, county, self._by, remarks, not_done, lists_payments)
        change = comparison.change(ours, next(self._new_keys) if ours is None else 0)
        self._plan.add(number, document, change, comparison.differences)
        if change and self._stage:
            self._stage.add(change.rows())

    @cached_property
    def _leftovers(self) -> RowLeftovers:
        assert self._plan.read is not None
        return RowLeftovers(self._plan.read.spreadsheet)

    def _refuse(self, problems: Iterable[Problem]) -> None:
        self._plan.problems += (replace(problem, where=as_uploaded(problem.where)) for problem in problems)
