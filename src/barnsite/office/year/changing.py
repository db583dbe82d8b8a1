"""Every change to an inquiry. Sending the same form twice changes nothing the second time."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from datetime import date

from django.db import transaction
from django.db.models import Model
from django.utils import timezone

from barnsite.core.errors import InputError
from barnsite.costshare import limits
from barnsite.office.contracts import drafting
from barnsite.office.year import estimates
from barnsite.office.year.models import Criterion, Inquiry, InquiryStatus, ProposedPractice


class InquiryRefusalError(Exception):
    """Nothing was written. The message says why, and what to do."""


@contextmanager
def _latest(inquiry: Inquiry) -> Iterator[None]:
    with transaction.atomic():
        try:
            inquiry.refresh_from_db()
        except Inquiry.DoesNotExist:
            raise InquiryRefusalError("Somebody has just deleted this inquiry.") from None
        yield


def _check_open(inquiry: Inquiry) -> None:
    if not inquiry.is_open:
        raise InquiryRefusalError(f"This inquiry is {inquiry.status}, so nothing was changed.")


def _check_unchanged(inquiry: Inquiry, base: int) -> None:
    if base != inquiry.version:
        raise InquiryRefusalError(
            "This inquiry was changed while your page was open, so nothing was saved. "
            "Look at it in another tab, or send the form again to save your answers anyway."
        )


def _differs(row: Model, values: dict[str, object]) -> bool:
    return any(getattr(row, name) != value for name, value in values.items())


def _put(row: Model, values: dict[str, object]) -> None:
    for name, value in values.items():
        setattr(row, name, value)
    row.save()


def change(inquiry: Inquiry, base: int, **values: object) -> None:
    with _latest(inquiry):
        if _differs(inquiry, values):
            _check_open(inquiry)
            _check_unchanged(inquiry, base)
            _put(inquiry, values)


def change_visit(inquiry: Inquiry, base: int, pk: int, **values: object) -> None:
    with _latest(inquiry):
        if not (visit := inquiry.visits.filter(pk=pk).first()):
            raise InquiryRefusalError("Somebody removed this visit while your page was open. Add it again.")
        if _differs(visit, values):
            _check_unchanged(inquiry, base)
            _put(visit, values)


def add_practice(inquiry: Inquiry, token: str | None, **values: object) -> ProposedPractice:
    """It overwrites nothing, so a stale page may do it."""
    with _latest(inquiry):
        if token and (added := inquiry.practices.filter(token=token).first()):
            return added
        if inquiry.practices.count() >= limits.PRACTICES:
            raise InquiryRefusalError(f"A contract takes no more than {limits.PRACTICES} practices.")
        _check_open(inquiry)
        return inquiry.practices.create(token=token, **values)


def change_practice(inquiry: Inquiry, base: int, pk: int, **values: object) -> ProposedPractice:
    with _latest(inquiry):
        if not (practice := inquiry.practices.filter(pk=pk).first()):
            raise InquiryRefusalError("Somebody removed this practice while your page was open. Add it again.")
        if _differs(practice, values):
            _check_open(inquiry)
            _check_unchanged(inquiry, base)
            _put(practice, values)
        return practice


def remove_practice(inquiry: Inquiry, pk: int) -> None:
    with _latest(inquiry):
        if practice := inquiry.practices.filter(pk=pk).first():
            _check_open(inquiry)
            practice.delete()


def decide(inquiry: Inquiry, base: int, status: InquiryStatus, on: date, note: str = "") -> None:
    """An approval makes the draft contract, in the same transaction."""
    with _latest(inquiry):
        decision: dict[str, object] = {"status": status, "decided_on": on, "decision_note": note}
        if not _differs(inquiry, decision):
            return
        _check_open(inquiry)
        _check_unchanged(inquiry, base)
        terms, marks = estimates.draft_terms(inquiry), estimates.marks_of(inquiry, list(Criterion.objects.all()))
        if status is InquiryStatus.APPROVED:
            _check_estimate(inquiry)
            decision["draft"] = drafting.start(terms)
        as_decided = {"as_of": timezone.localdate().isoformat(), "terms": terms, "marks": list(map(asdict, marks))}
        _put(inquiry, decision | {"as_decided": as_decided})


def _check_estimate(inquiry: Inquiry) -> None:
    try:
        complete = estimates.estimate_of(inquiry).complete
    except InputError:
        complete = False
    if not complete:
        raise InquiryRefusalError("The estimate is not complete, so there is no sum to approve. Finish it first.")


def reopen(inquiry: Inquiry) -> None:
    with _latest(inquiry):
        if inquiry.draft:
            raise InquiryRefusalError(f"{inquiry.draft} was made from this inquiry. Discard that draft first.")
        if not inquiry.is_open:
            _put(inquiry, {"status": InquiryStatus.OPEN, "decided_on": None, "decision_note": "", "as_decided": None})


def delete(inquiry: Inquiry) -> None:
    with _latest(inquiry):
        _check_open(inquiry)
        inquiry.delete()
