"""What the office keeps of siting cases. A document is plain data, exactly as it was typed."""

from functools import cached_property
from typing import ClassVar

from django.db import models
from django.urls import reverse
from django.utils import timezone

from barnsite.core.words import fold
from barnsite.siting.documents.case import CaseEvent

PAPER_FILE = "paper.pdf"
"""What every issued paper is called in the store, so that the same bytes always have the same stored name."""


class CaseStatus(models.TextChoices):
    DRAFT = "draft"
    FILED = "filed"
    COMPLETE = "complete", "Under review"
    APPROVED = "approved"
    DENIED = "denied"
    APPEALED = "appealed", "On appeal"
    REVERSED = "reversed"
    WITHDRAWN = "withdrawn"


class Case(models.Model):
    """One application. `revisions.save_revision` alone writes it, and rebuilds the columns that lists show."""

    number = models.PositiveIntegerField(default=0)
    """Of the latest revision."""
    frozen = models.BooleanField(default=False)
    updated_at = models.DateTimeField(default=timezone.now, db_index=True)

    name = models.TextField()
    county = models.TextField()
    authorities = models.TextField()
    animal_units = models.TextField()
    status = models.TextField(choices=CaseStatus, default=CaseStatus.DRAFT)
    verdict = models.TextField()
    search_text = models.TextField()
    reviewed_with = models.TextField()
    """The version of barnsite that filled those columns and, if they hold only until some day, that day."""

    def __str__(self) -> str:
        return self.name or "Unnamed farm"

    def get_absolute_url(self) -> str:
        return reverse("cases:case", args=[self.pk])

    @property
    def can_be_deleted(self) -> bool:
        """What was ever filed is a record."""
        return self.status == CaseStatus.DRAFT and not self.revisions.filter(data__has_key="events").exists()

    def decision_for(self, event: CaseEvent) -> "Decision | None":
        """What was frozen for an approval or a denial. One whose event was corrected or removed stands for none."""
        alike = self.decisions.filter(outcome=event.type, decided_on=event.date).select_related("revision")
        return next((each for each in alike.reverse() if fold(each.authority) == fold(event.authority)), None)

    @cached_property
    def latest(self) -> "Revision":
        return self.revisions.get(number=self.number)


class Revision(models.Model):
    """The whole application at one moment. It is never changed."""

    case = models.ForeignKey(Case, models.CASCADE, related_name="revisions")
    number = models.PositiveIntegerField()
    data = models.JSONField()
    note = models.TextField()
    verdict = models.TextField()
    by = models.TextField()
    saved_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints: ClassVar = [models.UniqueConstraint(fields=["case", "number"], name="one_revision_a_number")]

    def __str__(self) -> str:
        return f"Revision {self.number}"


class Deadline(models.Model):
    """A deadline that still runs, copied from the latest review for the board."""

    case = models.ForeignKey(Case, models.CASCADE, related_name="deadlines")
    due = models.DateField(db_index=True)
    safe_day = models.DateField(null=True)
    """The day on which its count ends, where a weekend or a holiday moved it."""
    title = models.TextField()
    who = models.TextField()
    cite = models.TextField()
    provisional = models.BooleanField()
    lapses = models.BooleanField()
    """Whether it simply ends on its day, as the time to appeal does, rather than falling overdue."""

    class Meta:
        ordering = ("due", "pk")


class Decision(models.Model):
    """What a decision rested on. The revision holds the application, its ordinances and its layers."""

    case = models.ForeignKey(Case, models.PROTECT, related_name="decisions")
    revision = models.ForeignKey(Revision, models.PROTECT, related_name="+")
    outcome = models.TextField(choices=CaseStatus)
    authority = models.TextField()
    decided_on = models.DateField()
    review = models.JSONField()
    """As `barnsite check --format json` prints it."""
    file = models.TextField()
    """The stored name of that review as a PDF."""

    class Meta:
        ordering = ("pk",)


class Permit(models.Model):
    """An approval that stands, copied from the latest review for the list of permits."""

    case = models.ForeignKey(Case, models.CASCADE, related_name="permits")
    authority = models.TextField()
    approved_on = models.DateField()
    animal_units = models.TextField()
    conditions = models.JSONField()
    remark = models.TextField()
    start_by = models.DateField(null=True)
    started_on = models.DateField(null=True)
    """The day by which populating and all the building had begun."""
    inspected_on = models.DateField(null=True)
    inspection = models.TextField()

    class Meta:
        ordering = ("-approved_on", "pk")


class IssuedPaper(models.Model):
    """The very file that went out. It is never changed."""

    case = models.ForeignKey(Case, models.CASCADE, related_name="papers")
    revision = models.ForeignKey(Revision, models.CASCADE, related_name="+")
    title = models.TextField()
    event = models.TextField()
    """The type of the event that its issuing recorded."""
    authority = models.TextField()
    dated = models.DateField()
    file = models.TextField()
    accepted = models.JSONField(default=list)
    """The points on the clerk's sheet, as they were accepted."""
    by = models.TextField()
    issued_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ("dated", "pk")

    def __str__(self) -> str:
        return self.title + f", {self.authority}" * bool(self.authority)

    def stands_for(self, event: CaseEvent) -> bool:
        return (self.event, self.dated, fold(self.authority)) == (event.type, event.date, fold(event.authority))


class Attachment(models.Model):
    case = models.ForeignKey(Case, models.CASCADE, related_name="attachments")
    file = models.TextField()
    """A stored name."""
    name = models.TextField()
    description = models.TextField()
    size = models.PositiveBigIntegerField()
    by = models.TextField()
    added_at = models.DateTimeField(default=timezone.now)
    removed_at = models.DateTimeField(null=True)
    """A removed attachment stays in the record, marked as such."""
    removed_by = models.TextField(default="")

    class Meta:
        ordering = ("pk",)

    def __str__(self) -> str:
        return self.name


class Profile(models.Model):
    """A town's or a county's ordinance. An application takes a copy of it."""

    data = models.JSONField()
    number = models.PositiveIntegerField(default=1)
    """Counts the saves, so that one made from a stale page is noticed."""
    name = models.TextField()
    verdict = models.TextField()
    updated_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ("name", "pk")

    def __str__(self) -> str:
        return self.name or "Unnamed ordinance"

    def get_absolute_url(self) -> str:
        return reverse("cases:profile", args=[self.pk])


class ProfileVersion(models.Model):
    """An ordinance as one save left it. It is never changed."""

    profile = models.ForeignKey(Profile, models.CASCADE, related_name="versions")
    data = models.JSONField()
    by = models.TextField()
    saved_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ("-pk",)


class Tie(models.Model):
    """Says that an ordinance in an application is a copy of one of the office's, whatever either is called."""

    revision = models.ForeignKey(Revision, models.CASCADE, related_name="ties")
    position = models.PositiveIntegerField()
    """In the application's list of ordinances."""
    profile = models.ForeignKey(Profile, models.CASCADE, related_name="ties")

    class Meta:
        constraints: ClassVar = [models.UniqueConstraint(fields=["revision", "position"], name="one_tie_a_copy")]
