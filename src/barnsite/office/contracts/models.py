"""What the office keeps of cost-sharing: plain documents, and events in whole cents. It decides nothing.

Triggers in the database refuse to change or delete a row of `APPEND_ONLY`. The rows of `CACHES` are copies, which
`caches.py` rebuilds from those.
"""

from typing import ClassVar

from django.db import models
from django.urls import reverse
from django.utils import timezone

from barnsite.core.money import Money
from barnsite.costshare.balances import Pot
from barnsite.costshare.stages import STAGE_LABELS


class Stamped(models.Model):
    by = models.TextField()
    entered_at = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True


class Contract(models.Model):
    number = models.TextField(unique=True, db_collation="NOCASE")
    draft = models.JSONField(null=True)
    """The terms as they are being typed. Once the contract is signed, a correction that is not entered yet."""
    version = models.PositiveIntegerField(default=1)
    """Counts the saves of the terms, so that one made from a stale page is noticed."""
    token = models.TextField(null=True, unique=True)
    """Of the form that made it, so that the same form cannot make another."""

    def __str__(self) -> str:
        return f"Contract {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("contracts:contract", args=[self.pk])


class DraftVersion(models.Model):
    """The terms as one save of their form left them, without the county's rates. It is never changed."""

    contract = models.ForeignKey(Contract, models.CASCADE, related_name="draft_versions")
    data = models.JSONField()
    by = models.TextField()
    saved_at = models.DateTimeField(default=timezone.now, null=True)
    """None for terms that no form saved, such as those with which the draft began."""

    class Meta:
        ordering = ("-pk",)


class Terms(Stamped):
    """A contract file without its events, as it was signed, imported or corrected. The last one holds."""

    contract = models.ForeignKey(Contract, models.PROTECT, related_name="terms")
    data = models.JSONField()
    reason = models.TextField()

    class Meta:
        ordering = ("pk",)
        verbose_name_plural = "terms"

    def __str__(self) -> str:
        return f"Terms of contract {self.contract.number}"


class Event(Stamped):
    """An event of a contract file."""

    contract = models.ForeignKey(Contract, models.PROTECT, related_name="events")
    key = models.TextField()
    """Its `id` in the contract."""
    type = models.TextField()
    date = models.DateField()
    practice = models.TextField()
    cents = models.BigIntegerField(null=True)
    """The amount, or what a change order adds."""
    details = models.JSONField()
    imported = models.BooleanField(default=False)
    token = models.TextField(null=True, unique=True)

    class Meta:
        ordering = ("pk",)
        constraints: ClassVar = [models.UniqueConstraint(fields=["contract", "key"], name="one_event_a_key")]

    def __str__(self) -> str:
        return f"Entry {self.pk} on contract {self.contract.number}"

    @property
    def amount(self) -> Money | None:
        return None if self.cents is None else Money(self.cents)


class Allocation(Stamped):
    """What DATCP allocated for a year and a fund. The last one holds."""

    year = models.PositiveIntegerField()
    fund = models.TextField()
    cents = models.PositiveBigIntegerField()
    note = models.TextField()
    token = models.TextField(null=True, unique=True)

    class Meta:
        ordering = ("pk",)

    def __str__(self) -> str:
        return f"Allocation of {Money(self.cents)} for {self.pot}"

    @property
    def pot(self) -> Pot:
        return Pot(self.year, self.fund)


class Import(Stamped):
    """One reading of a county's spreadsheet that added something."""

    files = models.JSONField()
    """Stored names."""
    settings = models.JSONField()
    """A ledger file, with the county's own headings and words."""
    contracts = models.PositiveIntegerField()
    events = models.PositiveIntegerField()
    allocations = models.PositiveIntegerField()

    class Meta:
        ordering = ("pk",)

    def __str__(self) -> str:
        return f"Import {self.pk}"


class Rate(models.Model):
    """A line of the county's rate schedule. A contract takes a copy of its lines when it is signed."""

    practice = models.TextField()
    item = models.TextField(db_collation="NOCASE")
    cents = models.PositiveBigIntegerField()
    per = models.TextField()

    class Meta:
        ordering = ("practice", "item")
        constraints: ClassVar = [models.UniqueConstraint(fields=["practice", "item"], name="one_rate_an_item")]

    def __str__(self) -> str:
        return f"Rate of {Money(self.cents)} per {self.per} for {self.practice} {self.item}".strip()


class Policy(Stamped):
    """The county's funds and its rules for maintenance, as the keys of a rate schedule. The last one holds."""

    data = models.JSONField()

    class Meta:
        ordering = ("pk",)
        verbose_name_plural = "policies"

    def __str__(self) -> str:
        return "The county's terms for its funds and for maintenance"


class Attachment(Stamped):
    contract = models.ForeignKey(Contract, models.CASCADE, related_name="attachments")
    file = models.TextField()
    """A stored name."""
    name = models.TextField()
    description = models.TextField()
    size = models.PositiveBigIntegerField()
    confidential = models.BooleanField()
    """Whether it is a hardship paper, which only staff may see."""

    class Meta:
        ordering = ("pk",)

    def __str__(self) -> str:
        return f"Attachment {self.pk} of contract {self.contract.number}"


class Summary(models.Model):
    """A contract's line in a list."""

    contract = models.OneToOneField(Contract, models.CASCADE, primary_key=True, related_name="summary")
    landowner = models.TextField()
    practices = models.TextField()
    search_text = models.TextField()
    stage = models.TextField(choices=STAGE_LABELS)
    signed_on = models.DateField(null=True)
    maintained_until = models.DateField(null=True)
    committed = models.BigIntegerField()
    paid = models.BigIntegerField()
    awaits = models.TextField()
    """The types of the events that must come before its next payment, set apart by spaces."""
    flags = models.PositiveIntegerField()
    """How many findings fail or need a decision."""
    in_ledger = models.JSONField(null=True)
    """See `ledger_copies`."""
    built_with = models.TextField()
    """The version of barnsite that filled this row and the contract's practice balances."""

    class Meta:
        verbose_name_plural = "summaries"


class PracticeBalance(models.Model):
    """What one practice of a signed contract holds of a fund, in cents."""

    contract = models.ForeignKey(Contract, models.CASCADE, related_name="practice_balances")
    practice = models.TextField()
    name = models.TextField()
    year = models.PositiveIntegerField()
    fund = models.TextField()
    committed = models.BigIntegerField()
    paid = models.BigIntegerField()
    claimed = models.BigIntegerField()
    reimbursed = models.BigIntegerField()
    extended = models.BigIntegerField()
    unknown_awards = models.PositiveIntegerField()
    claim_by = models.DateField()
    installed_on = models.DateField(null=True)
    awaits_certificate = models.BooleanField()
    to_claim = models.BigIntegerField(default=0)
    owed_to_datcp = models.BigIntegerField(default=0)
    owed_by_landowner = models.BigIntegerField(default=0)
    unsettled = models.BooleanField(default=False)
    """Whether a breach is open, or money must go back."""
    lacks_period = models.BooleanField(default=False)
    """Whether it must be maintained for a time that is not known."""
    maintained_from = models.DateField(null=True)
    """This and the next three are the days on which an inspection depends."""
    maintained_until = models.DateField(null=True)
    inspected_on = models.DateField(null=True)
    repair_by = models.DateField(null=True)

    class Meta:
        db_table = "contracts_holding"  # as release 0.1.0 named it
        indexes: ClassVar = [models.Index(fields=["year", "fund"], name="holdings_by_pot")]


APPEND_ONLY = (Terms, Event, Allocation, Import)
CACHES = (Summary, PracticeBalance)
