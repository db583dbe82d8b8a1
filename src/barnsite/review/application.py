"""The review of an application: measure what is mapped, then apply the rules."""

from datetime import date

from barnsite.core.findings import Review
from barnsite.siting.documents.application import Application
from barnsite.siting.farm import law_for
from barnsite.siting.review import review_siting


def review_application(application: Application, as_of: date) -> Review:
    return review_siting(application, law_for(application, as_of), as_of)
