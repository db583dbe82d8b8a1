from collections.abc import Mapping, Sequence

from django.db import models

from barnsite.office.contracts.models import Import
from barnsite.office.paths import Data


class Batch(models.Model):
    """The rows that one import added. They were written at one stroke, so each table's keys run without a break."""

    record = models.OneToOneField(Import, models.PROTECT, primary_key=True, related_name="batch")
    keys = models.JSONField()
    """For each table, its first key and the one after its last."""
    drafts = models.JSONField()
    """By contract, the drafts that it signed."""
    remarks = models.JSONField(default=dict)
    """By contract, the remarks that it added to drafts."""
    listed = models.JSONField(default=list)
    """The folded numbers of all the contracts in its spreadsheet, whether or not it added to them."""
    undone_at = models.DateTimeField(null=True)
    undone_by = models.TextField()

    class Meta:
        verbose_name_plural = "batches"

    def keys_of(self, model: type[models.Model]) -> range:
        return range(*self.keys.get(model._meta.db_table, [0]))


class Removal(models.Model):
    """Keys that the ledger's triggers allow to be deleted. There is none outside the transaction of an undoing."""

    table = models.TextField(primary_key=True)
    first = models.BigIntegerField()
    last = models.BigIntegerField()


def keep_batch(
    record: Import,
    keys: Mapping[type[models.Model], range],
    drafts: Mapping[int, Data],
    remarks: Mapping[int, Sequence[Data]],
    listed: Sequence[str],
    **signal: object,
) -> None:
    spans = {model._meta.db_table: [span.start, span.stop] for model, span in keys.items()}
    Batch.objects.create(record=record, keys=spans, drafts=drafts, remarks=remarks, listed=listed)
