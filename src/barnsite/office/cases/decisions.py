"""Freezing an application, with its ordinances, layers and review, when it is decided."""

from django.db import transaction
from django.utils import timezone

from barnsite.core.errors import InputError
from barnsite.office import store
from barnsite.office.assessing import Assessment
from barnsite.office.cases.listing import application_in
from barnsite.office.cases.models import Case, Decision
from barnsite.office.cases.revisions import assess_application, save_revision
from barnsite.office.cases.sites import site_for
from barnsite.office.paths import Data
from barnsite.reports.papers.kinds import render
from barnsite.reports.review.as_json import review_as_json
from barnsite.siting.documents.case import CaseEvent
from barnsite.siting.documents.proceedings import DECISIONS


def decisions_in(assessment: Assessment) -> list[CaseEvent]:
    application, today = application_in(assessment), timezone.localdate()
    events = application.events if application else ()
    return [event for event in events if event.type in DECISIONS and event.date <= today]


def stands_for(decision: Decision, event: CaseEvent) -> bool:
    return (decision.outcome, decision.decided_on, decision.authority) == (event.type, event.date, event.authority)


def frozen_reviews(data: Data, events: list[CaseEvent]) -> list[Decision]:
    """The review as of each decision's day, not yet saved. Raises `InputError` if any answer is unreadable."""
    return [_frozen_review(data, event) for event in events]


def _frozen_review(data: Data, event: CaseEvent) -> Decision:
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


def freeze(case: Case, decisions: list[Decision]) -> None:
    """Tie decisions to the latest revision. Call it in the transaction that saved that revision."""
    for decision in decisions:
        decision.case, decision.revision, case.frozen = case, case.latest, True
        decision.save()
        case.save()


def save_with_event(case: Case, base: int, assessment: Assessment, event: CaseEvent, *, by: str = "") -> None:
    """Save an application to which `event` was added, and freeze it if that is a decision."""
    decisions = frozen_reviews(assessment.data, [event] if event.type in DECISIONS else [])
    with transaction.atomic():
        before = case.number
        save_revision(case, base, assessment.data, note=f"Event: {event.title}", by=by, assessment=assessment)
        freeze(case, decisions if case.number > before else [])
