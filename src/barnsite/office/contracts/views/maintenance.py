"""The inspections that fall due, and the county's own rules for maintenance."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_http_methods

from barnsite.core.errors import InputError, Problem
from barnsite.core.words import counted
from barnsite.costshare.documents.schedule import RateSchedule
from barnsite.office.contracts import drafting, policy
from barnsite.office.contracts.inspections import due_inspections
from barnsite.office.contracts.models import Contract
from barnsite.office.contracts.records import load
from barnsite.office.forms.document import DocumentForm
from barnsite.office.web import page_of, who

_KEYS = ("maintenance_years", "inspect_every_years")


@require_http_methods(["GET", "HEAD", "POST"])
def show(request: HttpRequest) -> HttpResponse:
    typed, problems = {"format": RateSchedule.FORMAT} | policy.current(), tuple[Problem, ...]()
    if request.method == "POST":
        typed = DocumentForm("rates", typed, _KEYS).read(request.POST)
        try:
            schedule = load(typed).document
        except InputError as error:
            problems = error.problems
        else:
            assert isinstance(schedule, RateSchedule)
            _save(request, schedule)
            return redirect("contracts:maintenance")
    today = timezone.localdate()
    context = {
        "page": page_of(request, due_inspections(today)),
        "today": today,
        "form": DocumentForm("rates", typed, _KEYS, problems=problems),
        "lacking": Contract.objects.filter(practice_balances__lacks_period=True).distinct().count(),
    }
    return render(request, "contracts/maintenance.html", context)


def _save(request: HttpRequest, schedule: RateSchedule) -> None:
    policy.change(lambda data: data | {key: getattr(schedule, key) for key in _KEYS}, by=who(request))
    years = schedule.maintenance_years
    adopted = drafting.adopt_period(years, by=who(request)) if years else 0
    filled = f" {counted(adopted, 'signed contract')} that lacked a period took this one." if adopted else ""
    messages.success(request, f"The county's rules for maintenance are saved.{filled}")
