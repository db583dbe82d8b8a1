"""The review of an application: measure what is mapped, then apply the rules."""

from datetime import date
from typing import TYPE_CHECKING

from barnsite.core.findings import Review
from barnsite.siting.documents.application import Application
from barnsite.siting.farm import law_for
from barnsite.siting.review import review_siting

if TYPE_CHECKING:
    from barnsite.geo.site import Site
    from barnsite.review.measure.result import Measured


def review_application(application: Application, as_of: date, site: "Site | None" = None) -> Review:
    if site is None:
        return review_siting(application, law_for(application, as_of), as_of)
    return review_mapped(application, as_of, site)[0]


def review_mapped(application: Application, as_of: date, site: "Site") -> tuple[Review, "Measured"]:
    """The review, and the measurements behind it for a map to draw."""
    from barnsite.review.measure.site import measure

    law = law_for(application, as_of)
    measured = measure(application, site, law)
    return review_siting(measured.application, law, as_of).joined(measured.part), measured
