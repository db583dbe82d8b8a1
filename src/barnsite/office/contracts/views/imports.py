"""Importing a spreadsheet: choose it, see it as barnsite reads it, and take all of it or none."""

import hashlib
import json

from django.contrib import messages
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from barnsite.core.counties import COUNTIES
from barnsite.core.errors import InputError, Problem
from barnsite.core.words import counted, listed
from barnsite.office import store
from barnsite.office.contracts import import_form, importing
from barnsite.office.contracts.drafting import usual_county
from barnsite.office.contracts.import_plan import AsWritten, ImportPlan
from barnsite.office.contracts.models import Import
from barnsite.office.paths import Data
from barnsite.office.web import download, who
from barnsite.reports.ledger.as_workbook import template_tabs
from barnsite.reports.workbook import workbook_bytes

_SHOWN = 100
_CHANGED = "Nothing was imported, because you changed a choice after the preview. Look over the new totals first."


@require_http_methods(["GET", "HEAD", "POST"])
def show(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        last = Import.objects.last()
        return _page(request, [], import_form.remembered(last.settings) if last else usual_county(), None)
    uploads = request.FILES.getlist("files")
    files = [store.put(upload.name or "", upload) for upload in uploads] or request.POST.getlist("stored")
    try:
        settings = import_form.settings_from({name: request.POST.get(name, "") for name in request.POST})
    except InputError as error:
        return _page(request, files, {}, ImportPlan(problems=list(error.problems)))
    if not files:
        unchosen = Problem("", "Choose a workbook, or one or more CSV files.")
        return _page(request, files, settings, ImportPlan(problems=[unchosen]))
    if "import" in request.POST and not _is_as_previewed(request, files, settings):
        messages.warning(request, _CHANGED)
    elif "import" in request.POST:
        plan = importing.try_import(files, settings, who(request))
        return _page(request, files, settings, plan) if plan.problems else _imported(request, plan)
    return _page(request, files, settings, importing.plan_for(files, settings))


def _is_as_previewed(request: HttpRequest, files: list[str], settings: Data) -> bool:
    return request.POST.get("previewed") in (None, _digest(files, settings))


def _digest(files: list[str], settings: Data) -> str:
    return hashlib.sha256(json.dumps([files, settings], sort_keys=True).encode()).hexdigest()


def _imported(request: HttpRequest, plan: ImportPlan) -> HttpResponse:
    if plan.is_empty:
        messages.info(request, "Everything in the spreadsheet is here already, so nothing was added.")
    else:
        added = [counted(plan.contracts, "contract"), counted(plan.events, "entry", "entries")]
        added += [counted(len(plan.allocations), "allocation")] if plan.allocations else []
        filled = f" Missing facts were filled in on {counted(plan.filled_in, 'contract')}." if plan.filled_in else ""
        messages.success(request, f"Imported {listed(added)}.{filled}")
    return redirect("contracts:list")


def _page(request: HttpRequest, files: list[str], settings: Data, plan: ImportPlan | None) -> HttpResponse:
    problems, spreadsheet = (
        plan.problems if plan else [],
        plan.read.spreadsheet if plan and plan.read is not None else None,
    )
    context: Data = {
        "files": [(stored, stored.rpartition("/")[2]) for stored in files],
        "county": settings.get("county"),
        "counties": COUNTIES,
        "carried": dict(import_form.carried(settings, spreadsheet)),
        "problems": problems[:_SHOWN],
        "problem_count": len(problems),
        "imports": [(each, [name.rpartition("/")[2] for name in each.files]) for each in Import.objects.reverse()[:10]],
    }
    if spreadsheet:
        context["words"] = list(import_form.word_choices(spreadsheet))
        context["tables"] = list(import_form.shown_tables(spreadsheet, {problem.where for problem in problems}))
        context["spreadsheet"] = spreadsheet
    if plan and not problems:
        fields = import_form.as_sent(context["carried"], context["words"], context["tables"])
        context |= {
            "plan": plan,
            "previewed": _digest(files, import_form.settings_from(fields | {"county": context["county"] or ""})),
            "queries": list(plan.queries())[:_SHOWN],
            "funds": [(fund, plan.written.get(fund.pot, AsWritten())) for fund in plan.funds_after],
            "rows": sorted(plan.additions, key=lambda line: not line.flags)[:_SHOWN],
        }
    return render(request, "contracts/import.html", context)


@require_safe
def blank_workbook(request: HttpRequest) -> FileResponse:
    return download(workbook_bytes(template_tabs()), "Cost-share records.xlsx")
