"""The sheet on which recalled law is checked: the same page for a case, an ordinance, a contract and the office."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from barnsite.core.findings import Basis
from barnsite.core.words import counted
from barnsite.law.citations import printed_order
from barnsite.law.confirmations import recalled
from barnsite.office.checked_law import remember
from barnsite.office.confirming import ConfirmForm, RecalledEntry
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
    decides: Collection[Basis] = ()
    """Those of `rests_on` that alone keep its verdict open, if any do. They come first."""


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
        "sections": list(_sections(rows, work.decides)),
    }
    return render(request, "office/confirm.html", context, status=409 if reason else 422 if form.errors else 200)


def _sections(rows: list[RecalledEntry], decides: Collection[Basis]) -> Iterator[tuple[str, list[RecalledEntry]]]:
    first = [row for row in rows if not decides or row.basis.id in {basis.id for basis in decides}]
    if figures := [row for row in first if row.basis.shown]:
        yield counted(len(figures), "figure"), figures
    if rules := [row for row in first if not row.basis.shown]:
        yield counted(len(rules), "rule"), rules
    if rest := [row for row in rows if row not in first]:
        yield f"{len(rest)} more, on which the verdict does not depend", rest
