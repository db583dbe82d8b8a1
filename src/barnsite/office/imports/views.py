from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from barnsite.core.words import listed
from barnsite.office.contracts.bulk import QUICK_CONTRACTS
from barnsite.office.imports import undoing
from barnsite.office.imports.models import Batch
from barnsite.office.jobs.answers import awaited, outcome_of
from barnsite.office.jobs.models import JobState
from barnsite.office.web import who

_QUICK_ENTRIES = 5 * QUICK_CONTRACTS


@require_http_methods(["GET", "HEAD", "POST"])
def undo(request: HttpRequest, pk: int) -> HttpResponse:
    batch = get_object_or_404(Batch.objects.select_related("record"), pk=pk)
    record, reasons = batch.record, list(undoing.obstacles(batch))
    names = [name.rpartition("/")[2] for name in record.files]
    if request.method == "POST" and not reasons:
        title, back = f"Undoing the import of {listed(names)}", reverse("contracts:import")
        small = record.contracts <= QUICK_CONTRACTS and record.events <= _QUICK_ENTRIES
        job = awaited(request, undoing.undo.start(title, {"batch_id": pk}, by=who(request), back=back, small=small))
        if job.state != JobState.FAILED:
            return outcome_of(request, job)
        reasons = [problem.reason for problem in job.problems]
    status = 409 if reasons and request.method == "POST" else 200
    context = {"record": record, "names": names, "reasons": reasons, "cautions": list(undoing.cautions(batch))}
    return render(request, "imports/undo.html", context, status=status)
