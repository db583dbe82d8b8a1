"""What the office keeps for fetching. The layers themselves belong to their case or their county."""

from django.db import models
from django.urls import reverse
from django.utils import timezone

from barnsite.office.cases.models import Case


class ServiceAddresses(models.Model):
    """The addresses that differ from the usual ones. There is one of these, or none."""

    data = models.JSONField()
    """As in a services file."""

    def __str__(self) -> str:
        return "The addresses of the public services"

    def get_absolute_url(self) -> str:
        return reverse("fetching:services")


class FarmSearch(models.Model):
    """The parcels that were found for an address, until the user has said which is the farm's."""

    case = models.ForeignKey(Case, models.CASCADE, null=True, related_name="+")
    """For a new case, this is set when the parcel is confirmed. So a second try opens no second case."""
    typed = models.JSONField()
    candidates = models.JSONField()
    asked_at = models.DateTimeField(default=timezone.now)

    def get_absolute_url(self) -> str:
        return reverse("fetching:parcel", args=[self.pk])
