"""What the office keeps for its maps."""

from typing import ClassVar
from urllib.parse import urlsplit

from django.db import models
from django.urls import reverse
from django.utils import timezone


class LayerRole(models.TextChoices):
    """A layer's key in the `site` block."""

    PARCELS = "parcels", "Parcels"
    ROADS = "roads", "Roads"
    PRIVATE_WELLS = "private_wells", "Private wells"
    COMMUNITY_WELLS = "community_wells", "Community wells"
    LAKES = "navigable_lakes", "Navigable lakes"
    STREAMS = "navigable_streams", "Navigable streams"
    NEIGHBORS = "neighbors", "Homes and high-use buildings"
    WETLANDS = "wetlands", "Wetlands"
    FLOODPLAINS = "floodplains", "Floodplains"
    CONDUITS = "conduits", "Sinkholes and other conduits"


class CountyLayer(models.Model):
    """One of a county's layers. An application takes a copy of its `block`, so a later upload changes no case."""

    county = models.TextField()
    role = models.TextField(choices=LayerRole)
    name = models.TextField()
    """Of the file as it was uploaded."""
    block = models.JSONField()
    """As it stands under its role in a `site` block."""
    columns = models.JSONField()
    count = models.PositiveIntegerField()
    bounds = models.JSONField(null=True)
    """West, south, east and north, in degrees."""
    account = models.JSONField(default=list)
    """What became of its features when its questions were last answered, in sentences."""
    ready = models.BooleanField(default=False)
    """Whether its questions are answered. Until then, the layer that it replaces stays in use."""
    by = models.TextField()
    uploaded_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints: ClassVar = [models.UniqueConstraint(fields=["county", "role", "ready"], name="one_layer_a_role")]

    def __str__(self) -> str:
        return f"{self.get_role_display()} of {self.county} County"

    def get_absolute_url(self) -> str:
        return reverse("maps:layer", args=[self.pk])


class Imagery(models.Model):
    """Where aerial photographs come from. There is one of these, or none."""

    address = models.TextField()
    credit = models.TextField()

    def __str__(self) -> str:
        return f"Imagery from {self.origin}"

    @property
    def origin(self) -> str:
        parts = urlsplit(self.address)
        return f"{parts.scheme}://{parts.netloc}"


def layers_of(county: str) -> dict[str, CountyLayer]:
    """The layers that are in use, by role."""
    return {layer.role: layer for layer in CountyLayer.objects.filter(county=county, ready=True)}
