"""The review of an application: measure what is mapped, then apply the rules."""

from datetime import date
from typing import TYPE_CHECKING

from barnsite.core.findings import Outcome, Review, Topic
from barnsite.law.rewording import heeding_rewording
from barnsite.review.accounts import as_they_matter, with_accounts
from barnsite.siting.documents.application import Application
from barnsite.siting.farm import law_for
from barnsite.siting.review import review_siting

if TYPE_CHECKING:
    from barnsite.geo.site import Site
    from barnsite.review.measure.result import Measured

_COST_SHARED = (Topic.STORAGE, Topic.RUNOFF)


def review_application(application: Application, as_of: date, site: "Site | None" = None) -> Review:
    if site is None:
        return _finished(review_siting(application, law_for(application, as_of), as_of))
    return review_mapped(application, as_of, site)[0]


def review_mapped(application: Application, as_of: date, site: "Site") -> tuple[Review, "Measured"]:
    """The review, and the measurements behind it for a map to draw."""
    from barnsite.review.measure.site import measure

    law = law_for(application, as_of)
    measured = measure(application, site, law)
    review = review_siting(measured.application, law, as_of).joined(measured.part)
    accounts = tuple(as_they_matter(site.accounts, measured.application, law))
    return _finished(with_accounts(review, accounts)), measured


def _finished(review: Review) -> Review:
    return _with_help(heeding_rewording(review))


def _with_help(review: Review) -> Review:
    """With the cost-shared practices that would mend its failures. Cost-share is loaded only if one may."""
    if not any(f.outcome is Outcome.FAILS and f.topic in _COST_SHARED for f in review.findings):
        return review
    from barnsite.review.bridge import with_cost_share

    return with_cost_share(review)
