"""The one way in which a timeline changes: an event is recorded, corrected or removed, and the case follows."""

from dataclasses import dataclass

from django.db import transaction
from django.utils import timezone
from pydantic import ValidationError

from barnsite.core.errors import InputError, Problem
from barnsite.core.words import counted, plain
from barnsite.office.assessing import Assessment
from barnsite.office.cases.decisions import frozen_review, is_decided
from barnsite.office.cases.listing import application_in
from barnsite.office.cases.models import Case
from barnsite.office.cases.permits import approved_units
from barnsite.office.cases.revisions import ConflictError, assess_application, save_revision, with_timeline_of
from barnsite.office.paths import Data, items_at, with_value
from barnsite.siting.documents.case import CaseEvent
from barnsite.siting.documents.proceedings import DECISIONS

NEW = ("events", 0)
"""Where a form holds its event, whatever the case's other events are. A refusal's problems lie under it."""


@dataclass(frozen=True, slots=True)
class TimelineChange:
    """A change that has been checked, and is not yet saved."""

    case: Case
    assessment: Assessment
    """Of the application as it would then stand."""
    event: CaseEvent | None
    """None for a removal."""
    earlier: CaseEvent | None
    """What it corrects or removes, if that could be read."""
    note: str

    def save(self, base: int, *, by: str = "") -> None:
        """A decision freezes the application. Taking the decision back, or taking the case up again, thaws it."""
        case, data = self.case, self.assessment.data
        corrected = case.decision_for(self.earlier) if self.earlier else None
        decision, was_decided = None, is_decided(assess_application(case.latest.data))
        if self.event and self.event.type in DECISIONS:
            answers = with_timeline_of(data, corrected.revision.data) if corrected else data
            decision = frozen_review(answers, self.event)
        with transaction.atomic():
            before = case.number
            case.refresh_from_db()
            if case.number != before:
                raise ConflictError(case.revisions.get(number=case.number))
            save_revision(case, base, data, note=self.note, by=by, assessment=self.assessment)
            if decision and case.number > before:
                decision.case, decision.revision = case, corrected.revision if corrected else case.latest
                decision.save()
            is_new = decision is not None and not corrected
            case.frozen = is_decided(self.assessment) and (case.frozen or is_new or not was_decided)
            case.save()


def recording(case: Case, typed: Data) -> TimelineChange:
    """Raises `InputError` if the event cannot be."""
    position = len(items_at(case.latest.data, "events"))
    assessment, event = _checked(case, with_value(case.latest.data, ("events", position), typed), position)
    return TimelineChange(case, assessment, event, None, f"Event: {event.title}")


def correcting(case: Case, position: int, typed: Data, *, why: str = "", by: str = "") -> TimelineChange:
    """Raises `InputError` if the event cannot be as it is now typed."""
    data, was = case.latest.data, items_at(case.latest.data, "events")[position]
    assessment, event = _checked(case, with_value(data, ("events", position), typed), position, read_event(was))
    if event == read_event(was):
        raise _refusal("Nothing was changed. The entry already says that.")
    now = assessment.data["events"][position]
    assessment = assess_application(_keeping(was, assessment.data, now=now, why=why, by=by))
    if faults := [problem.reason for problem in assessment.problems if problem.path[:1] == ("corrections",)]:
        raise _refusal(*faults)
    return TimelineChange(case, assessment, event, read_event(was), f"Event corrected: {event.title}")


def removing(case: Case, position: int, *, by: str = "") -> TimelineChange:
    """Raises `InputError` if later events rest on this one."""
    data, events = case.latest.data, items_at(case.latest.data, "events")
    rest = with_value(data, ("events", position) if len(events) > 1 else ("events",), None)
    assessment, earlier = assess_application(_keeping(events[position], rest, by=by)), read_event(events[position])
    if not application_in(assessment) and application_in(assess_application(data)):
        raise _refusal("Later events rest on this one. Remove those first, or correct this one.")
    return TimelineChange(case, assessment, None, earlier, f"Event removed: {earlier.title if earlier else 'an event'}")


def read_event(typed: Data) -> CaseEvent | None:
    try:
        return CaseEvent.model_validate(typed)
    except ValidationError:
        return None


def _keeping(was: Data, data: Data, **details: object) -> Data:
    """With the earlier entry among the corrections. One that cannot be read is kept by the history alone."""
    correction = {"was": was, "on": timezone.localdate().isoformat()} | {k: v for k, v in details.items() if v}
    return data | {"corrections": [*items_at(data, "corrections"), correction]} if read_event(was) else data


def _checked(case: Case, data: Data, position: int, earlier: CaseEvent | None = None) -> tuple[Assessment, CaseEvent]:
    assessment, at = assess_application(data), ("events", position)
    if not (application := application_in(assessment)):
        problems = [problem for problem in assessment.problems if problem.path[:1] == ("events",)]
        raise InputError(
            Problem("", problem.reason, (*NEW, *problem.path[2:]) if problem.path[:2] == at else NEW)
            for problem in problems or assessment.problems
        )
    event = application.events[position]
    if application.events.count(event) > 1:
        raise _refusal("This event is on the timeline already.")
    if event.type in DECISIONS and event.date > timezone.localdate():
        raise InputError([Problem("", "Record a decision once it is made. This day has not come yet.", (*NEW, "date"))])
    if event.type in DECISIONS and assessment.problems:
        answers = counted(len(assessment.problems), "answer")
        raise _refusal(f"A decision freezes the review. First correct {answers} in the application.")
    if event.type == "approved" and event.approved_au is None:  # a later amendment must not raise the number
        approval = earlier.but(approved_au=None) if earlier else event
        if (units := approved_units(case, application, approval)) is not None:
            return _checked(case, with_value(data, (*at, "approved_au"), plain(units)), position)
    return assessment, event


def _refusal(*reasons: str) -> InputError:
    return InputError(Problem("", reason, NEW) for reason in reasons)
