"""Entering an event, and the refusal that says what would cure it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from barnsite.core.findings import Finding, Outcome
from barnsite.costshare.rules.duties import DUTIES
from barnsite.office.assessing import assess
from barnsite.office.contracts import journal, posting
from barnsite.office.contracts.event_form import EventForm
from barnsite.office.contracts.models import Event
from barnsite.office.contracts.records import HARDSHIP_EVENT, Record
from barnsite.office.contracts.views.contract import practice_cards, standing_in
from barnsite.office.contracts.views.shared import (
    base_of,
    contract_page,
    event_url,
    field_url,
    record_or_404,
    token_for,
    url_of,
)
from barnsite.office.contracts.wording import EVENTS, asked
from barnsite.office.forms.fields import as_text
from barnsite.office.forms.groups import Group
from barnsite.office.paths import path_of
from barnsite.office.web import who

_FUNDS_RULE = "ATCP 50.34(2)"
_NAMED_EVENT = re.compile(r"event of type (\w+)|by a (change order)")


@dataclass(frozen=True, slots=True)
class Cure:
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
    form = EventForm(event_type, standing if record.signed else None)
    typed, trial = form.read(request.POST if posted else request.GET, with_usual=not posted), posting.Trial()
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
    again = event_url(record.contract, event_type, **{k: as_text(v) for k, v in typed.items() if k != "type"})
    fields = form.fields(typed, trial)
    context = {
        "type": event_type,
        "happening": EVENTS[event_type],
        "fields": fields,
        "trial": trial,
        "unplaced": form.unplaced(trial),
        "obstacles": [(finding, _cures(record, finding, fields, again)) for finding in trial.obstacles],
        "decisions": [finding for finding in trial.findings if finding.outcome is Outcome.NEEDS_DECISION],
        "reversed": next((line for line in _lines(record) if line.event.key == typed.get("reverses")), None),
        "cards": practice_cards(standing),
        "token": token_for(request),
    }
    return contract_page(request, "event", record, context)


def _lines(record: Record) -> list[journal.Line]:
    return [*journal.lines(record, None), *journal.lines(record, None, confidential=True)]


def _entered(request: HttpRequest, record: Record, event: Event, findings: tuple[Finding, ...]) -> HttpResponse:
    amount = "" if event.amount is None else f", {event.amount}"
    messages.success(request, f"Entered in the ledger: {EVENTS[event.type].name}{amount}.")
    for finding in [finding for finding in findings if not finding.outcome.ok][:3]:
        messages.warning(request, f"{finding.message} ({finding.cite})")
    if (then := request.GET.get("then", "")).startswith(record.contract.get_absolute_url()):
        return redirect(then)
    return redirect(url_of("hardship" if event.type == HARDSHIP_EVENT else "contract", record.contract))


def _cures(record: Record, finding: Finding, fields: Group, again: str) -> list[Cure]:
    """Where to go to clear an obstacle. An event that cures it leads back to this form as it was filled."""
    contract = record.contract
    cures = [Cure(EVENTS[type_].action, event_url(contract, type_, then=again)) for type_ in _curing_events(finding)]
    for need in finding.needs:
        if url := field_url(contract, path_of(need.key, record.terms)):
            cures.append(Cure(f"In the terms: {asked(need)}", url))
        else:
            own = (node for node in fields.children if node.needed and need.key.endswith(f".{node.path[-1]}"))
            cures += [Cure(f"Below: {node.label}", f"#{node.name}") for node in own]
    if finding.cite == _FUNDS_RULE and finding.outcome is Outcome.FAILS:
        cures.append(Cure("See the funds", reverse("contracts:funds")))
    return cures


def _curing_events(finding: Finding) -> Iterator[str]:
    words = " ".join([finding.message, *finding.advice, *(need.question for need in finding.needs)])
    named = {"".join(match).replace(" ", "_") for match in _NAMED_EVENT.findall(words)}
    named |= {duty.event for duty in DUTIES if duty.action.lower() in words.lower()}
    return (type_ for type_ in EVENTS if type_ in named)
