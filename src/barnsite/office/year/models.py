"""What the office keeps of a landowner's inquiry. Nothing here tells of a hardship, which only a contract claims."""

import zlib
from decimal import Decimal

from django.db import models
from django.forms import model_to_dict
from django.urls import reverse

from barnsite.core.money import Money
from barnsite.costshare.estimates import CostLine
from barnsite.costshare.practices import NAMES
from barnsite.office.contracts.models import Contract
from barnsite.office.paths import value_at


class InquiryStatus(models.TextChoices):
    OPEN = "open", "Open"
    APPROVED = "approved", "Approved"
    DECLINED = "declined", "Declined"
    WITHDRAWN = "withdrawn", "Withdrawn"


class Inquiry(models.Model):
    terms = models.JSONField()
    """The landowner and the land, as a contract file has them."""
    contact = models.TextField()
    received_on = models.DateField()
    year = models.PositiveIntegerField()
    """The grant year for which it is ranked."""
    scores = models.JSONField(default=dict)
    """Points, under the number of each criterion."""
    status = models.TextField(choices=InquiryStatus, default=InquiryStatus.OPEN)
    decided_on = models.DateField(null=True)
    decision_note = models.TextField()
    as_decided = models.JSONField(null=True)
    """Its `terms` with their practices and rates, and its `marks`, as they stood at the decision."""
    draft = models.OneToOneField(Contract, models.SET_NULL, null=True, related_name="inquiry")
    token = models.TextField(null=True, unique=True)

    class Meta:
        verbose_name_plural = "inquiries"

    def __str__(self) -> str:
        return f"Inquiry {self.pk}, {self.landowner}"

    def get_absolute_url(self) -> str:
        return reverse("year:inquiry", args=[self.pk])

    @property
    def version(self) -> int:
        """Changes with it, its practices and its visits, so that a change made from a stale page is noticed."""
        rows = (self, *self.practices.all(), *self.visits.all())
        return zlib.crc32(repr([model_to_dict(row) for row in rows]).encode()) % 10**9

    @property
    def landowner(self) -> str:
        return str(value_at(self.terms, ("landowner", "name")) or "")

    @property
    def is_open(self) -> bool:
        return self.status == InquiryStatus.OPEN

    @property
    def practice_names(self) -> str:
        return ", ".join(dict.fromkeys(practice.name for practice in self.practices.all()))


class ProposedPractice(models.Model):
    inquiry = models.ForeignKey(Inquiry, models.CASCADE, related_name="practices")
    data = models.JSONField()
    """As a contract file has a practice, without its id, its cost and its grant year."""
    items = models.JSONField(default=list)
    """Each has a `description`, `quantity`, `per` and `cents`. The rate schedule's own has `scheduled` too."""
    unit_cents = models.PositiveBigIntegerField(null=True)
    """What one of the schedule's units will cost, where that is not the county's figure."""
    top_ups = models.JSONField(default=list)
    """Each further `fund` that pays for it, with any `grant_usd`."""
    token = models.TextField(null=True, unique=True)

    class Meta:
        ordering = ("pk",)

    def __str__(self) -> str:
        return f"{self.name} in the estimate of inquiry {self.inquiry_id}"

    def get_absolute_url(self) -> str:
        return reverse("year:inquiry", args=[self.inquiry_id]) + "#estimate"

    @property
    def name(self) -> str:
        return NAMES[self.data["practice"]]

    @property
    def lines(self) -> list[CostLine]:
        return [
            CostLine(item["description"], Decimal(item["quantity"]), item["per"], Money(item["cents"]))
            for item in self.items
        ]


class SiteVisit(models.Model):
    inquiry = models.ForeignKey(Inquiry, models.CASCADE, related_name="visits")
    date = models.DateField()
    """A day to come makes it a planned visit."""
    visitor = models.TextField()
    notes = models.TextField()
    token = models.TextField(null=True, unique=True)

    class Meta:
        ordering = ("date", "pk")

    def __str__(self) -> str:
        return f"Site visit for inquiry {self.inquiry_id}"

    def get_absolute_url(self) -> str:
        return reverse("year:inquiry", args=[self.inquiry_id]) + "#visits"


class Criterion(models.Model):
    """A line of the county's scoring sheet."""

    name = models.TextField(unique=True, db_collation="NOCASE")
    guidance = models.TextField()
    most = models.PositiveIntegerField()

    class Meta:
        ordering = ("pk",)
        verbose_name_plural = "criteria"

    def __str__(self) -> str:
        return f"Scoring criterion {self.name}, of up to {self.most} points"

    def get_absolute_url(self) -> str:
        return reverse("year:scoring")
