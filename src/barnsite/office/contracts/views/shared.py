"""What the cost-share pages share."""

import secrets
from collections.abc import Mapping

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone

from barnsite.core.schema import KeyPath
from barnsite.costshare.stages import Stage, stage_on
from barnsite.office.assessing import Assessment
from barnsite.office.contracts.models import Contract, Summary
from barnsite.office.contracts.records import Record
from barnsite.office.contracts.wording import LAYOUT
from barnsite.office.panel import Panel
from barnsite.office.paths import field_name
from barnsite.office.references import FieldLinks
from barnsite.office.sections import sections
from barnsite.office.staff.access import is_read_only
from barnsite.office.web import whole_number

_TONES = {
    Stage.TO_SETTLE: "bad",
    Stage.OPEN: "info",
    Stage.TO_CLAIM: "warn",
    Stage.CLAIMED: "info",
    Stage.MAINTENANCE: "good",
}


def record_or_404(pk: int) -> Record:
    return Record.of(get_object_or_404(Contract.objects.select_related("summary"), pk=pk))


def token_for(request: HttpRequest) -> str:
    """What tells one filling of a form from another. A form that is shown again keeps its own."""
    return request.POST.get("token", "")[:100] or secrets.token_urlsafe()


def base_of(request: HttpRequest) -> int:
    """The version of the terms that the posting page showed."""
    return whole_number(request.POST.get("base"))


def stage_today(summary: Summary) -> Stage:
    return stage_on(timezone.localdate(), Stage(summary.stage), summary.maintained_until)


def tone_of(stage: Stage) -> str:
    return _TONES.get(stage, "plain")


def url_of(route: str, contract: Contract, *more: object, **query: object) -> str:
    return reverse(f"contracts:{route}", args=[contract.pk, *more], query={k: str(v) for k, v in query.items()})


def onward(request: HttpRequest, contract: Contract, route: str = "contract") -> HttpResponse:
    """Back to the form that sent the clerk here, if there is one."""
    then = request.GET.get("then", "")
    return redirect(then if then.startswith(contract.get_absolute_url()) else url_of(route, contract))


def event_url(contract: Contract, event_type: str, *, then: str = "", **answers: object) -> str:
    """The form for an event with some answers filled in. `then` is where to go once it is entered."""
    query = {f"events.0.{key}": value for key, value in answers.items()} | ({"then": then} if then else {})
    return url_of("event", contract, event_type, **query)


def field_url(contract: Contract, path: KeyPath) -> str:
    if not path or path[0] == "events":
        return ""
    return f"{url_of('hardship' if path[0] == 'hardship' else 'terms', contract)}#{field_name(path)}"


def links_for(record: Record) -> FieldLinks:
    """How a message names and links to the fields of the terms, which only staff can open."""
    return FieldLinks(record.data, lambda path: field_url(record.contract, path), LAYOUT.label_text)


def panel_for(request: HttpRequest, contract: Contract, assessment: Assessment) -> Panel:
    if is_read_only(request):
        return Panel(assessment, lambda path: "", field_label=LAYOUT.label_text)
    sheet = url_of("confirm", contract)
    return Panel(assessment, lambda path: field_url(contract, path), sheet, field_label=LAYOUT.label_text)


def contract_page(
    request: HttpRequest, template: str, record: Record, context: Mapping[str, object], status: int = 200
) -> HttpResponse:
    """A page under the contract's own heading and tabs."""
    stage = stage_today(record.contract.summary)
    frame: dict[str, object] = {
        "record": record,
        "contract": record.contract,
        "stage": stage,
        "stage_tone": tone_of(stage),
    }
    frame["added_tabs"] = [tab for section in sections() for tab in section.contract_tabs(record.contract.pk)]
    frame["links"] = None if is_read_only(request) else links_for(record)
    return render(request, f"contracts/{template}.html", frame | dict(context), status=status)
