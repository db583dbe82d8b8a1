"""Bringing in a county's spreadsheet: all of it or none, as it happened, and nothing twice."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import islice

from django.db import transaction
from django.db.models import Count, Max, Sum

from barnsite.core.errors import InputError, Problem, refusal
from barnsite.core.facts import known_or
from barnsite.core.money import Money
from barnsite.core.words import counted, fold, quoted
from barnsite.costshare.balances import Pot
from barnsite.costshare.documents.contract import Contract as Document
from barnsite.costshare.documents.event import EVENT_NOUNS
from barnsite.costshare.documents.ledger import LedgerFile
from barnsite.files.documents.validating import Loaded
from barnsite.files.ledger.gathering import read_records
from barnsite.files.source import Source
from barnsite.office import store
from barnsite.office.contracts import caches, funds
from barnsite.office.contracts.models import APPEND_ONLY, Allocation, Contract, Event, Import, PracticeBalance, Terms
from barnsite.office.contracts.records import Record, awards_at_signing, free_key, load, records, row_for
from barnsite.office.forms.canonical import canonical
from barnsite.office.paths import Data, items_at, with_value

_BATCH = 500


@dataclass(frozen=True, slots=True)
class ContractToImport:
    """A contract that is new, or has new events."""

    record: Record
    """As it would be."""
    is_new: bool
    events: Sequence[Event]
    copies: caches.ContractCopies


@dataclass(slots=True)
class ImportPlan:
    """What importing would add."""

    additions: list[ContractToImport] = field(default_factory=list)
    allocations: dict[Pot, Money] = field(default_factory=dict)
    unchanged: int = 0
    """The contracts that are here already, with all their events."""
    notes: list[str] = field(default_factory=list)

    @property
    def contracts(self) -> int:
        return sum(addition.is_new for addition in self.additions)

    @property
    def events(self) -> int:
        return sum(len(addition.events) for addition in self.additions)

    @property
    def flagged(self) -> int:
        return sum(bool(addition.copies.summary.flags) for addition in self.additions)

    @property
    def is_empty(self) -> bool:
        return not (self.additions or self.allocations)


def plan_for(files: Sequence[str], settings: Data, by: str = "") -> ImportPlan:
    """Read stored files under a ledger file's `settings`. An `InputError` tells of every row that is at fault."""
    try:
        return _plan(files, settings, by)
    except InputError as error:
        raise InputError(replace(problem, where=_as_uploaded(problem.where)) for problem in error.problems) from None


def _as_uploaded(place: str) -> str:
    """A place in a stored file, without the office's folder and the one folder in it that holds the file."""
    office = f"{store.folder().path.resolve()}{os.sep}"
    return place.removeprefix(office).partition(os.sep)[2] if place.startswith(office) else place


def _plan(files: Sequence[str], settings: Data, by: str) -> ImportPlan:
    ledger = load({"format": LedgerFile.FORMAT} | settings).document
    assert isinstance(ledger, LedgerFile)
    if any(name.lower().endswith((".yaml", ".yml")) for name in files):
        raise refusal("", "Only workbooks and CSV files can be imported.")
    try:
        paths = [store.path(name).resolve() for name in files]
    except ValueError:
        raise refusal("", "The uploaded files are gone. Choose them again.") from None
    found = read_records(paths, ledger)
    here = {record.contract.number.casefold(): record for record in records(Contract.objects.all())}
    plan, problems = ImportPlan(notes=found.spreadsheet.remarks.notes), list[Problem]()
    try:
        for document, source in found.contracts():
            number = known_or(document.number, "")
            record = here.get(number.casefold()) or _new_record(number, found.county, document, source, by)
            problems += _add(plan, record, document, source, by)
    except InputError as error:
        problems += error.problems
    if problems:
        raise InputError(problems)
    _allocate(plan, found.allocations)
    plan.notes += [*_unawarded(plan), *_overcommitted(plan)]
    return plan


def _new_record(number: str, county: str, document: Document, source: Source, by: str) -> Record:
    terms = with_value(canonical(Loaded(document, source, store.folder())), ("events",), None)
    terms = with_value(terms | {"kind": document.kind}, ("county",), county or None)
    if not document.signing:
        return Record(Contract(number=number, draft=terms), [], [])
    contract = Contract(number=number)
    return Record(contract, [Terms(contract=contract, data=terms, reason="As imported", by=by)], [])


def _add(plan: ImportPlan, record: Record, document: Document, source: Source, by: str) -> list[Problem]:
    is_new = record.contract.pk is None
    if not is_new and not _is_the_same(record, document):
        message = f"{record.contract} is in the office already, with another signing, practice or award."
        return [Problem(source.where(("number",)), message)]
    events, problems = _new_events(record, document, source, by)
    if problems:
        return problems
    if not (is_new or events):
        plan.unchanged += 1
        return []
    record = replace(record, events=[*record.events, *events])
    try:
        plan.additions.append(ContractToImport(record, is_new, events, caches.cached(record)))
    except InputError as error:
        return [Problem(source.where(("number",)), problem.reason) for problem in error.problems]
    return []


def _is_the_same(record: Record, document: Document) -> bool:
    """A row that is not signed may have been worked on in the office since, so only its landowner must agree."""
    if not document.signing:
        return fold(record.contract.summary.landowner) == fold(known_or(document.landowner.name, ""))
    if not record.signed or record.document.signing != document.signing:
        return False
    ours, theirs = awards_at_signing(record.document), awards_at_signing(document)
    return ours.keys() == theirs.keys() and all(award in (None, ours[id_]) for id_, award in theirs.items())


def _substance(event: Event) -> tuple[str, str, date, int | None]:
    return event.type, event.practice, event.date, event.cents


def _new_events(record: Record, document: Document, source: Source, by: str) -> tuple[list[Event], list[Problem]]:
    """The spreadsheet's events that the ledger lacks, whether the others were imported or typed."""
    blocks, ours = known_or(document.events, ()), {event.key for event in record.events}
    unmatched, taken = Counter(map(_substance, record.events)), ours | {block.id or "" for block in blocks}
    new: dict[int, Event] = {}
    for position, (block, typed) in enumerate(zip(blocks, source.data["events"], strict=True)):
        row = row_for(record.contract, block.id or free_key(block.type, taken), block, typed, imported=True, by=by)
        if unmatched[_substance(row)]:
            unmatched[_substance(row)] -= 1
        else:
            new[position] = row
            taken.add(row.key)
    undone = {event.details.get("reverses") for event in record.events}
    gone = [old for old in record.events if old.key not in undone and unmatched[_substance(old)]]
    problems = [
        Problem(source.where(("events", position)), message)
        for position, row in new.items()
        for message in islice(_doubts(row, ours, gone), 1)
    ]
    return list(new.values()), problems


def _doubts(row: Event, keys: set[str], gone: list[Event]) -> Iterator[str]:
    """Signs that a row is in the ledger in another form, so that adding it would count its money twice."""
    if row.key in keys:
        yield f"{quoted(row.key)} is in the ledger with other figures. Reverse it there, and give this row another id."
    for old in (old for old in gone if (old.type, old.practice) == (row.type, row.practice)):
        it = f"The {EVENT_NOUNS[old.type]} of {old.date}"
        if old.imported:
            was = f"{it} was imported before, and is no longer in the spreadsheet."
            yield f"{was} If this row replaces it, reverse it in the office first; if not, put its row back."
        elif old.cents and old.cents == row.cents:
            was = f"{it} was entered in the office for the same amount."
            yield f"{was} If this row is the same one, give it that date; if not, list both."


def _allocate(plan: ImportPlan, theirs: dict[Pot, Money]) -> None:
    ours = funds.allocations()
    for pot, amount in theirs.items():
        if pot not in ours:
            plan.allocations[pot] = amount
        elif ours[pot] != amount:
            plan.notes.append(f"The spreadsheet allocates {amount} for {pot}. The office's {ours[pot]} is kept.")


def _unawarded(plan: ImportPlan) -> Iterator[str]:
    """Most often the column of awards has a heading that was not recognized."""
    signed = (addition.record for addition in plan.additions if addition.is_new and addition.record.signed)
    if count := sum(any("grant_usd" not in each for each in items_at(r.terms, "practices")) for r in signed):
        yield (
            f"An award is missing from {counted(count, 'signed contract')}, so more is committed than is shown. If "
            "the spreadsheet has the awards, give their heading under Award below, and preview it again."
        )


def _overcommitted(plan: ImportPlan) -> Iterator[str]:
    """The import goes ahead all the same, since it records what happened."""
    left = {pot: amount.cents for pot, amount in (funds.allocations() | plan.allocations).items()}
    changed = {addition.record.contract.pk for addition in plan.additions}
    balances = [held for held in PracticeBalance.objects.all() if held.contract_id not in changed]
    for held in (*balances, *(held for addition in plan.additions for held in addition.copies.balances)):
        if (pot := Pot(held.year, held.fund)) in left:
            left[pot] -= held.committed
    for pot, cents in left.items() if plan.additions else ():
        if cents < 0:
            yield f"The {pot} fund would be overcommitted by {Money(-cents)}."


def run_import(files: Sequence[str], settings: Data, by: str = "") -> ImportPlan:
    """A large spreadsheet is read before the write lock is taken, and again under it only if the ledger has moved."""
    before, plan = _state(), plan_for(files, settings, by)
    with transaction.atomic():
        plan = plan if _state() == before else plan_for(files, settings, by)
        if plan.is_empty:
            return plan
        for start in range(0, len(plan.additions), _BATCH):
            _write(plan.additions[start : start + _BATCH])
        Allocation.objects.bulk_create(
            Allocation(year=pot.year, fund=pot.fund, cents=amount.cents, note="Imported", by=by)
            for pot, amount in plan.allocations.items()
        )
        counts = {"contracts": plan.contracts, "events": plan.events, "allocations": len(plan.allocations)}
        Import.objects.create(files=list(files), settings=settings, by=by, **counts)
    return plan


def _state() -> list[object]:
    """What changes with every write to a contract or a fund."""
    contracts = Contract.objects.aggregate(Max("pk"), Count("pk"), Sum("version"))
    return [contracts, *(model.objects.aggregate(Max("pk")) for model in APPEND_ONLY)]


def _write(additions: Sequence[ContractToImport]) -> None:
    new = [addition.record for addition in additions if addition.is_new]
    Contract.objects.bulk_create(record.contract for record in new)
    Terms.objects.bulk_create(terms for record in new for terms in record.versions)
    Event.objects.bulk_create(event for addition in additions for event in addition.events)
    caches.store([addition.copies for addition in additions])
