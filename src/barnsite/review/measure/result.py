"""What measuring gives."""

from dataclasses import dataclass
from decimal import Decimal

from barnsite.core.findings import Part
from barnsite.geo.features import XY, Feature
from barnsite.review.measure.fields import MeasuredFields
from barnsite.siting.documents.application import Application
from barnsite.siting.documents.distances import Target


@dataclass(frozen=True, slots=True)
class Measurement:
    """The shortest way from a structure's edge to one feature, in the site's system."""

    structure: str
    target: Target
    feature: Feature
    feet: Decimal
    start: XY
    end: XY
    previous: bool = False
    """Whether it runs from the footprint before an alteration."""


@dataclass(frozen=True, slots=True)
class Measured:
    application: Application
    """With what was measured in place of each fact that was not typed."""
    measurements: tuple[Measurement, ...]
    part: Part
    """The notes, figures and workings that it adds to the review."""
    fields: MeasuredFields | None = None


def hundredths(feet: float) -> Decimal:
    """To a hundredth of a foot, below which a map holds only the noise of its arithmetic."""
    return Decimal(f"{feet:.2f}")
