"""The administrator's page: where each service is, and whether it answers."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from barnsite.office.fetching import trial_job
from barnsite.office.fetching.asking import office_services
from barnsite.office.fetching.forms import ServicesForm
from barnsite.office.fetching.models import ServiceAddresses
from barnsite.office.paths import Data
from barnsite.office.web import who
from barnsite.sources.checking import PLACE


def page(request: HttpRequest) -> HttpResponse:
    action, services = request.POST.get("action"), office_services()
    form = ServicesForm(request.POST if action in ("save", "test") else None, services)
    if action == "usual" or form.is_valid():
        _keep(form.changes if form.is_bound else {})
        messages.success(request, "The addresses are saved." if form.is_bound else "The usual addresses are in use.")
        if action == "test":
            trial_job.start(office_services(), who(request))
        return redirect("fetching:services")
    job = trial_job.latest()
    trials = [
        trial
        for trial in (job.result.get("trials", []) if job else [])
        if trial["key"] in services and trial["address"] in services[trial["key"]].addresses
    ]
    context = {
        "form": form,
        "rows": [(field, [trial for trial in trials if trial["key"] == field.name]) for field in form],
        "trials": trials,
        "failures": sum(not trial["works"] for trial in trials),
        "job": job,
        "place": PLACE,
        "is_changed": ServiceAddresses.objects.exists(),
    }
    return render(request, "fetching/services.html", context, status=422 if form.errors else 200)


@transaction.atomic
def _keep(changes: Data) -> None:
    own = ServiceAddresses.objects.first() or ServiceAddresses(data={})
    if own.pk and not changes:
        own.delete()
    elif own.data != changes:
        own.data = changes
        own.save()
