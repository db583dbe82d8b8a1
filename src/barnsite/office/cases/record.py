"""What the record of a case holds, for its archive and its PDF alike."""

from collections.abc import Iterator
from datetime import date, datetime

from django.utils import timezone

from barnsite.core.words import long_date, sentence
from barnsite.office import store
from barnsite.office.assessing import Assessment
from barnsite.office.cases.decisions import standing_decisions
from barnsite.office.cases.issued import disagreement
from barnsite.office.cases.listing import application_in
from barnsite.office.cases.models import Attachment, Case, Decision, IssuedPaper
from barnsite.office.cases.permits import approved_units
from barnsite.office.cases.sites import site_for
from barnsite.office.paths import value_at
from barnsite.reports.papers.fingerprint import fingerprint
from barnsite.reports.papers.kinds import render
from barnsite.reports.papers.record import CaseRecord, Chronicle, Exhibit
from barnsite.siting.case.happenings import comments, correction_in_words, in_full
from barnsite.siting.documents.application import Application
from barnsite.siting.documents.case import CaseEvent
from barnsite.siting.documents.proceedings import timeline


def record_of(case: Case, assessment: Assessment) -> CaseRecord:
    application, revisions = application_in(assessment), case.revisions.order_by("number").defer("data")
    history = [(_day(each.saved_at), f"{each}{_by(each.by)}. {sentence(each.note)}") for each in revisions]
    chronicles = [*(_chronicles(case, application) if application else ()), Chronicle("Revisions", history)]
    return CaseRecord(
        f"Record of {case}",
        timezone.localdate(),
        [(label, str(words)) for label, words in _facts(case, assessment) if words],
        [chronicle for chronicle in chronicles if chronicle.entries],
        list(_exhibits(case, assessment)),
    )


def named_papers(case: Case) -> dict[str, IssuedPaper]:
    """Each under its path in the archive."""
    return {f"papers/{n} {store.safe_name(f'{p.dated} {p}.pdf')}": p for n, p in enumerate(case.papers.all(), 1)}


def named_attachments(case: Case) -> dict[str, Attachment]:
    return {f"attachments/{n} {store.safe_name(a.name)}": a for n, a in enumerate(case.attachments.all(), 1)}


def named_decisions(case: Case, assessment: Assessment) -> dict[str, Decision]:
    """Each under its folder in the archive."""
    return {f"decisions/{n}": decision for n, decision in enumerate(standing_decisions(case, assessment), 1)}


def _facts(case: Case, assessment: Assessment) -> Iterator[tuple[str, object]]:
    yield "Before", case.authorities
    yield "Case number", assessment.data.get("case_number")
    yield "Applicant", value_at(assessment.data, ("applicant", "name"))
    yield "Status", case.get_status_display()
    if assessment.problems or not assessment.loaded:
        yield "Not whole", "Some of the application's answers or events cannot be read, so this record lacks them."
    else:
        yield "The application's fingerprint", fingerprint(assessment.loaded)


def _chronicles(case: Case, application: Application) -> Iterator[Chronicle]:
    events = [_with_units(case, application, e) for _, e in timeline(application.events) if e.type != "comment"]
    planned = {event: " (planned)" * (event.date > timezone.localdate()) for event in events}
    yield Chronicle("Events", [(event.date, in_full(event) + planned[event]) for event in events])
    yield Chronicle("Public comments", [(comment.date, in_full(comment)) for comment in comments(application)])
    corrections = [(each.on, correction_in_words(each)) for each in application.corrections]
    yield Chronicle("Entries that were corrected or removed", corrections)


def _with_units(case: Case, application: Application, event: CaseEvent) -> CaseEvent:
    return event.but(approved_au=approved_units(case, application, event)) if event.type == "approved" else event


def _exhibits(case: Case, assessment: Assessment) -> Iterator[Exhibit]:
    application = application_in(assessment)
    for name, paper in named_papers(case).items():
        remark = f"Dated {long_date(paper.dated)}, and issued on {long_date(_day(paper.issued_at))}{_by(paper.by)}."
        remark = f"{remark} {disagreement(paper, application)}".strip()
        yield Exhibit(str(paper), remark, name, store.existing(paper.file))
    for name, attachment in named_attachments(case).items():
        yield Exhibit(f"Attachment: {attachment}", _about(attachment), name, store.existing(attachment.file))
    for folder, decision in named_decisions(case, assessment).items():
        decided = f"{decision.get_outcome_display()} on {long_date(decision.decided_on)}{_by(decision.authority)}"
        remark = f"{decided}. It rested on revision {decision.revision.number}."
        yield Exhibit("The review at the decision", remark, f"{folder}/review.pdf", store.existing(decision.file))
    if (loaded := assessment.loaded) and (review := assessment.review) and not assessment.problems:
        pdf = render(loaded, review.as_of, site=site_for(loaded, review.as_of))
        yield Exhibit(
            "The review of the application as it stands", f"As of {long_date(review.as_of)}.", "review.pdf", pdf
        )


def _about(attachment: Attachment) -> str:
    told = [attachment.description, f"Added on {long_date(_day(attachment.added_at))}{_by(attachment.by)}"]
    if attachment.removed_at:
        told.append(f"Removed on {long_date(_day(attachment.removed_at))}{_by(attachment.removed_by)}")
    return " ".join(sentence(each) for each in told if each)


def _day(moment: datetime) -> date:
    return timezone.localdate(moment)


def _by(name: str) -> str:
    return f" by {name}" if name else ""
