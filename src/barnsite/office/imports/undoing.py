"""Taking back all that an import added, so long as nothing has been built on it.

The import's own record, its files and its lines in the change log stay, so that an auditor sees what was there.
"""

from collections.abc import Iterator
from typing import Any

from django.db import connection, transaction
from django.db.models import F, Model, Q, QuerySet
from django.urls import reverse
from django.utils import timezone

from barnsite.core.errors import InputError, Problem
from barnsite.core.words import counted
from barnsite.files.ledger.remarks import first_few
from barnsite.office.contracts import caches
from barnsite.office.contracts.bulk import BulkRecord
from barnsite.office.contracts.models import CACHES, Allocation, Contract, Event, PracticeBalance, Terms
from barnsite.office.contracts.records import records
from barnsite.office.contracts.staging import staging
from barnsite.office.imports.models import Batch, Removal
from barnsite.office.jobs.kinds import job
from barnsite.office.jobs.run import Run
from barnsite.office.paths import Data, items_at, with_value


def obstacles(batch: Batch) -> Iterator[str]:
    if batch.undone_at:
        yield "This import is undone already."
    elif numbers := sorted(_built_on(batch)):
        yield (
            f"Something was entered after this import on {counted(len(numbers), 'contract')} of it "
            f"({first_few(numbers)}), and would be lost or left wrong. If a later import entered it, undo that "
            "import first. If not, correct what is wrong by reversing entries and closing contracts."
        )
    elif numbers := sorted(_listed_later(batch)):
        yield (
            f"A later import also listed {counted(len(numbers), 'contract')} of it ({first_few(numbers)}), and "
            "counted on what this one had added. Undo that import first."
        )


def cautions(batch: Batch) -> Iterator[str]:
    """An allocation may be wrong though it was drawn on, so its removal is told of and not refused."""
    for allocation in _own(batch, Allocation):
        pot = {"year": allocation.year, "fund": allocation.fund}
        if Allocation.objects.filter(pk__gt=allocation.pk, **pot).exists():
            continue
        drawing = PracticeBalance.objects.filter(committed__gt=0, **pot).exclude(_among(batch, Contract, "contract"))
        if numbers := sorted(set(drawing.values_list("contract__number", flat=True))):
            yield (
                f"Undoing it leaves the {allocation.pot.named} without an allocation, though that pays for "
                f"{counted(len(numbers), 'other contract')} ({first_few(numbers)}). Enter it again under Funds."
            )


@job("imports")
def undo(run: Run, batch_id: int) -> Data:
    """The balances of the contracts that stay are worked out first, so that the write lock is held only briefly."""
    batch = Batch.objects.get(pk=batch_id)
    result = {
        "message": "The import was undone, and the ledger is as it was without it.",
        "onward": reverse("contracts:import"),
    }
    with staging() as stage:
        _refuse_if_built_on(batch)
        staying = _added_to(batch)
        for record in run.through("Working out the balances without it", records(staying), staying.count()):
            record.contract.draft = batch.drafts.get(str(record.contract.pk), record.contract.draft)
            versions = [terms for terms in record.versions if terms.pk not in batch.keys_of(Terms)]
            events = [event for event in record.events if event.pk not in batch.keys_of(Event)]
            copies = caches.cached(BulkRecord(record.contract, versions, events))
            stage.add([copies.summary, *copies.balances])
        stage.flush()
        run.step("Removing what it added")
        with transaction.atomic():
            batch.refresh_from_db()
            _refuse_if_built_on(batch)
            Contract.objects.filter(pk__in=_own(batch, Terms).values("contract")).exclude(
                _among(batch, Contract)
            ).update(version=F("version") + 1)
            for key, draft in batch.drafts.items():
                Contract.objects.filter(pk=key).update(draft=draft, version=1)
            _take_back_remarks(batch)
            _remove(batch)
            stage.enter()
            batch.undone_at, batch.undone_by = timezone.now(), run.job.by
            batch.save()
            run.finish(result)
    return result


def _refuse_if_built_on(batch: Batch) -> None:
    if reasons := list(obstacles(batch)):
        raise InputError(Problem("", reason) for reason in reasons)


def _among(batch: Batch, model: type[Model], key: str = "pk") -> Q:
    keys = batch.keys_of(model)
    return Q(**{f"{key}__gte": keys.start, f"{key}__lt": keys.stop})


def _own(batch: Batch, model: type[Model]) -> "QuerySet[Any]":
    return model._default_manager.filter(_among(batch, model))


def _added_to(batch: Batch) -> QuerySet[Contract]:
    """The contracts that were there before, and gained entries or terms."""
    gained = Q()
    for model in (Terms, Event):
        gained |= Q(pk__in=_own(batch, model).filter(contract__lt=batch.keys_of(Contract).start).values("contract"))
    return Contract.objects.filter(gained)


def _touched(batch: Batch) -> QuerySet[Contract]:
    gained = Q(pk__in=_added_to(batch).values("pk")) | Q(pk__in=list(batch.remarks))
    return Contract.objects.filter(_among(batch, Contract) | gained)


def _listed_later(batch: Batch) -> list[str]:
    later = Batch.objects.filter(pk__gt=batch.pk, undone_at=None).values_list("listed", flat=True)
    listed = {number for numbers in later for number in numbers}
    return [number for number in _touched(batch).values_list("number", flat=True) if number.casefold() in listed]


def _built_on(batch: Batch) -> set[str]:
    later = Q(pk__in=Contract.objects.filter(_among(batch, Contract), version__gt=1, terms=None).values("pk"))
    later |= Q(draft__isnull=False, pk__in=_own(batch, Terms).values("contract"))
    for relation in Contract._meta.related_objects:
        model, key = relation.related_model, relation.field.name
        assert not isinstance(model, str)
        if model in (Terms, Event):
            later |= Q(pk__in=model._default_manager.filter(pk__gte=batch.keys_of(model).stop).values(key))
        elif model not in CACHES:
            later |= Q(pk__in=model._default_manager.filter(_among(batch, Contract, key)).values(key))
    return set(_touched(batch).filter(later).values_list("number", flat=True))


def _take_back_remarks(batch: Batch) -> None:
    for contract in Contract.objects.filter(pk__in=list(batch.remarks)):
        draft, added = contract.draft or {}, batch.remarks[str(contract.pk)]
        kept = [remark for remark in items_at(draft, "remarks") if remark not in added]
        Contract.objects.filter(pk=contract.pk).update(draft=with_value(draft, ("remarks",), kept or None))


def _remove(batch: Batch) -> None:
    """In plain SQL, since Django would fetch each row first, and write a line for it in the change log."""
    tables = [
        *((model, "contract_id", batch.keys_of(Contract)) for model in CACHES),
        *((model, "id", batch.keys_of(model)) for model in (Event, Terms, Allocation, Contract)),
    ]
    with connection.cursor() as cursor:
        for model, key, keys in tables:
            table, bounds = model._meta.db_table, (keys.start, keys.stop - 1)
            allowed = Removal.objects.create(table=table, first=bounds[0], last=bounds[1])
            cursor.execute(f"DELETE FROM {table} WHERE {key} BETWEEN %s AND %s", bounds)
            allowed.delete()
