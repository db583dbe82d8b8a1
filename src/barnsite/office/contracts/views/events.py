"""Entering an event, and the refusal that says what would cure it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_http_methods

from barnsite.core.findings import Finding, Remedy
from barnsite.core.messages import in_words
from barnsite.core.parsers import parse_date
from barnsite.office.assessing import assess
from barnsite.office.contracts import journal, posting
from barnsite.office.contracts.event_form import form_for, key_of
from barnsite.office.contracts.models import Event
from barnsite.office.contracts.records import CHECKING_REMARKS, HARDSHIP_EVENT, Record
from barnsite.office.contracts.views.contract import practice_cards, standing_in
from barnsite.office.contracts.views.shared import (
    base_of,
    contract_page,
    field_url,
    links_for,
    onward,
    record_or_404,
    token_for,
    url_of,
)
from barnsite.office.contracts.wording import EVENTS, LAYOUT
from barnsite.office.forms.fields import Node
from barnsite.office.paths import path_of
from barnsite.office.references import worded
from barnsite.office.web import who


@dataclass(frozen=True, slots=True)
class CureLink:
    text: str
    url: str


@require_http_methods(["GET", "HEAD", "POST"])
def enter(request: HttpRequest, pk: int, type: str) -> HttpResponse:
    if type not in EVENTS or type == HARDSHIP_EVENT:
        raise Http404
    return _enter(request, record_or_404(pk), type)


@require_http_methods(["GET", "HEAD", "POST"])
def enter_invalidation(request: HttpRequest, pk: int) -> HttpResponse:
    record = record_or_404(pk)
    if not record.confidential:
        raise Http404
    return _enter(request, record, HARDSHIP_EVENT)


def _enter(request: HttpRequest, record: Record, event_type: str) -> HttpResponse:
    standing, posted = standing_in(assess(record.data)), request.method == "POST"
    answers = request.POST if posted else request.GET
    form = form_for(event_type, standing if record.signed else None, answers)
    typed, trial = form.read(answers, with_usual=not posted), posting.Trial()
    if posted and "try" in request.POST:
        trial = posting.try_event(record, typed)
    elif posted:
        base = base_of(request) if event_type == "signed" else None
        try:
            trial = posting.enter(record.contract, typed, token=token_for(request), by=who(request), base=base)
        except posting.RepeatError:
            messages.info(request, "That form was entered already, so nothing more was added.")
            return redirect(record.contract)
        if trial.row:
            return _entered(request, record, trial.row, trial.findings)
    again, day = url_of("event", record.contract, event_type, **form.answers(typed)), _day(typed.get("date"))
    signing = standing.contract.signing if standing else None
    fields = form.fields(typed, trial)
    own_fields = {key_of(field, trial): field for field in fields.children}
    obstacles = [
        (finding, [*_ways_out(record, finding, again, day), *_answer_links(record, finding, own_fields)])
        for finding in trial.obstacles
    ]
    context = {
        "type": event_type,
        "wording": EVENTS[event_type],
        "fields": fields,
        "trial": trial,
        "shows_remarks": event_type in CHECKING_REMARKS and bool(record.remarks),
        "must_tick": bool(record.remarks_to_check(event_type)),
        "is_ticked": typed.get("remarks_checked") == str(len(record.remarks)),
        "unplaced": form.unplaced(trial),
        "obstacles": obstacles,
        "held": posting.HELD if posting.is_held(record, event_type) else "",
        "precedes_signing": bool(trial.problems and day and signing and day < signing),
        "again": again,
        "needed_by": _day(request.GET.get("by")),
        "still_open": trial.still_open,
        "reversed": next((row for row in _rows(record) if row.event.key == typed.get("reverses")), None),
        "cards": practice_cards(standing),
        "token": token_for(request),
    }
    return contract_page(request, "event", record, context)


def _rows(record: Record) -> list[journal.JournalRow]:
    return [*journal.rows(record, None), *journal.rows(record, None, confidential=True)]


def _entered(request: HttpRequest, record: Record, event: Event, findings: tuple[Finding, ...]) -> HttpResponse:
    amount = "" if event.amount is None else f", {event.amount}"
    messages.success(request, f"Entered in the ledger: {EVENTS[event.type].name}{amount}.")
    for finding in [finding for finding in findings if not finding.outcome.ok][:3]:
        messages.warning(request, worded(finding.message + f" ({finding.cite})", links_for(record)))
    return onward(request, record.contract, "hardship" if event.type == HARDSHIP_EVENT else "contract")


def _day(typed: object) -> date | None:
    try:
        return parse_date(typed) if typed else None
    except ValueError:
        return None


def _ways_out(record: Record, finding: Finding, again: str, day: date | None) -> list[CureLink]:
    """What an earlier payment lacks is answered on that payment, since a later entry cannot speak for it."""
    owners = {need.key.rpartition(".")[0] for need in finding.needs}
    return [
        CureLink(
            f"Answer what the payment of {payment.amount} lacks",
            url_of("answers", record.contract, payment.pk, then=again),
        )
        for payment in record.standing_payments
        if f"events.{payment.key}" in owners
    ] or list(_cure_links(record, finding, again, day))


def _cure_links(record: Record, finding: Finding, again: str, day: date | None) -> Iterator[CureLink]:
    """Where to go to clear an obstacle. An event that cures it leads back to this form as it was filled.

    Today's date would not clear the way for an earlier entry, so then the cure's date is left for the clerk to give.
    """
    dated = {"by": day, "events.0.date": ""} if day and day < timezone.localdate() else {}
    for cure in finding.cures:
        if cure.remedy is Remedy.FIND_FUNDS:
            yield CureLink("See the funds", reverse("contracts:funds"))
        elif cure.what == "reversal":
            yield CureLink("See the ledger, to reverse a wrong entry", record.contract.get_absolute_url() + "#ledger")
        elif cure.remedy is Remedy.RECORD_EVENT and cure.what and posting.may_have(record, cure.what):
            yield CureLink(EVENTS[cure.what].action, url_of("event", record.contract, cure.what, then=again, **dated))


def _answer_links(record: Record, finding: Finding, own_fields: Mapping[str, Node]) -> Iterator[CureLink]:
    """Where to give each fact that an obstacle lacks."""
    for need in finding.needs:
        if field := own_fields.get(need.key):
            yield CureLink(f"Below: {field.label}", f"#{field.name}")
        elif url := field_url(record.contract, path := path_of(need.key, record.terms)):
            yield CureLink(f"In the terms: {LAYOUT.label_text(path) or in_words(need.label)}", url)
