"""What each decision rested on: the application with its ordinances and layers, and the review of that day."""

from django.utils import timezone

from barnsite.core.errors import InputError
from barnsite.office import store
from barnsite.office.assessing import Assessment
from barnsite.office.cases.listing import application_in
from barnsite.office.cases.models import Case, Decision
from barnsite.office.cases.revisions import assess_application
from barnsite.office.cases.sites import site_for
from barnsite.office.paths import Data
from barnsite.reports.papers.kinds import render
from barnsite.reports.review.as_json import review_as_json
from barnsite.siting.documents.case import CaseEvent
from barnsite.siting.documents.proceedings import DECISIONS, timeline


def decisions_in(assessment: Assessment) -> list[CaseEvent]:
    application, today = application_in(assessment), timezone.localdate()
    events = timeline(application.events) if application else ()
    return [event for _, event in events if event.type in DECISIONS and event.date <= today]


def standing_decisions(case: Case, assessment: Assessment) -> list[Decision]:
    """Those that the timeline holds. One that was recorded by mistake is among its corrections instead."""
    if not application_in(assessment):
        return list(case.decisions.select_related("revision"))
    return list(filter(None, map(case.decision_for, decisions_in(assessment))))


def is_decided(assessment: Assessment) -> bool:
    """Whether some town or county has decided, and has not taken the case up again."""
    application = application_in(assessment)
    return bool(application and any(each.current.decision for each in application.proceedings(timezone.localdate())))


def frozen_review(data: Data, event: CaseEvent) -> Decision:
    """The review as of a decision's day, not yet saved. Raises `InputError` if any answer is unreadable."""
    assessment = assess_application(data, event.date)
    if assessment.problems or not (assessment.loaded and assessment.review):
        raise InputError(assessment.problems)
    pdf = render(assessment.loaded, event.date, site=site_for(assessment.loaded, event.date))
    return Decision(
        outcome=event.type,
        authority=event.authority,
        decided_on=event.date,
        review=review_as_json(assessment.review),
        file=store.put("review.pdf", pdf),
    )
