"""The sheet on which recalled law is checked: the same page for a case, an ordinance, a contract and the office."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from barnsite.core.findings import Basis
from barnsite.law.citations import printed_order
from barnsite.law.confirmations import recalled
from barnsite.office.checked_law import remember
from barnsite.office.confirming import ConfirmForm
from barnsite.office.paths import Data
from barnsite.office.web import way_back, who


class NotRecordedError(Exception):
    """The work cannot take the checks now. Its text says why."""


@dataclass(frozen=True, slots=True)
class CheckedWork:
    """What the law is checked for."""

    name: str
    address: str
    data: Data
    rests_on: Iterable[Basis]
    save: Callable[[Callable[[Data], Data]], object]
    """Saves a change of the data, or raises `NotRecordedError`."""
    reach: str
    """Where a check on this sheet counts, in a sentence."""


def law_sheet(request: HttpRequest, work: CheckedWork) -> HttpResponse:
    """The address may name more law under `law`, such as what a proposed fix would rest on."""
    form, reason, back = ConfirmForm(work.data, request.POST, who(request)), "", way_back(request, work.address)
    back = work.address if request.path in back else back
    if request.method == "POST" and not form.errors:
        try:
            with transaction.atomic():
                work.save(form.applied_to)
                remember(form.new)
        except NotRecordedError as error:
            reason = str(error)
        else:
            messages.success(request, f"The sheet is recorded. {work.reach}")
            return redirect(back)
    named = [recalled()[id_] for id_ in request.GET.getlist("law") if id_ in recalled()]
    rows = sorted(form.open_rows([*work.rests_on, *named]), key=lambda row: printed_order(row.basis.cite))
    context = {
        "work": work,
        "form": form,
        "back": back,
        "reason": reason,
        "figures": [row for row in rows if row.basis.shown],
        "provisions": [row for row in rows if not row.basis.shown],
    }
    return render(request, "office/confirm.html", context, status=409 if reason else 422 if form.errors else 200)
