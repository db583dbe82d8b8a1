from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods

from barnsite.core.errors import InputError
from barnsite.office.imports import undoing
from barnsite.office.imports.models import Batch
from barnsite.office.web import who


@require_http_methods(["GET", "HEAD", "POST"])
def undo(request: HttpRequest, pk: int) -> HttpResponse:
    batch = get_object_or_404(Batch.objects.select_related("record"), pk=pk)
    reasons = list(undoing.obstacles(batch))
    if request.method == "POST" and not reasons:
        try:
            undoing.undo(batch, who(request))
        except InputError as error:
            reasons = [problem.reason for problem in error.problems]
        else:
            messages.success(request, "The import was undone, and the ledger is as it was without it.")
            return redirect("contracts:import")
    context = {"record": batch.record, "names": [name.rpartition("/")[2] for name in batch.record.files]}
    status = 409 if reasons and request.method == "POST" else 200
    return render(request, "imports/undo.html", context | {"reasons": reasons}, status=status)
