"""Importing a spreadsheet: choose it, see what it would add, and take all of it or none."""

from django.contrib import messages
from django.http import FileResponse, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from barnsite.core.counties import COUNTIES
from barnsite.core.errors import InputError, refusal
from barnsite.core.money import Money
from barnsite.core.words import counted, quoted
from barnsite.files.ledger.columns import COLUMNS, LABELS, MAIN_COLUMNS
from barnsite.office import store
from barnsite.office.contracts import importing
from barnsite.office.contracts.drafting import usual_county
from barnsite.office.contracts.models import Import
from barnsite.office.paths import Data
from barnsite.office.web import download, who
from barnsite.reports.ledger.as_workbook import template_tabs
from barnsite.reports.workbook import workbook_bytes

_SHOWN = 100


@require_http_methods(["GET", "HEAD", "POST"])
def show(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        last = Import.objects.last()
        return _page(request, [], _as_typed(last.settings if last else usual_county()), {})
    uploads = request.FILES.getlist("files")
    files = [store.put(upload.name or "", upload) for upload in uploads] or request.POST.getlist("stored")
    try:
        if not files:
            raise refusal("", "Choose a workbook, or one or more CSV files.")
        if "import" in request.POST:
            return _imported(request, importing.run_import(files, _settings(request.POST), who(request)))
        plan = importing.plan_for(files, _settings(request.POST))
    except InputError as error:
        outcome: Data = {"problems": error.problems[:_SHOWN], "problem_count": len(error.problems)}
    else:
        first = sorted(plan.additions, key=lambda addition: not addition.copies.summary.flags)[:_SHOWN]
        rows = [(each, Money(each.copies.summary.committed), Money(each.copies.summary.paid)) for each in first]
        outcome = {"plan": plan, "rows": rows}
    return _page(request, files, request.POST.dict(), outcome)


def _imported(request: HttpRequest, plan: importing.ImportPlan) -> HttpResponse:
    if plan.is_empty:
        messages.info(request, "Everything in the spreadsheet is here already, so nothing was added.")
    else:
        added = f"{counted(plan.contracts, 'contract')} and {counted(plan.events, 'entry', 'entries')}"
        messages.success(request, f"Imported {added}.")
    return redirect("contracts:list")


def _settings(post: QueryDict) -> Data:
    """The form's answers as a ledger file."""
    words = {}
    for line in filter(str.strip, post.get("words", "").splitlines()):
        own, sign, ours = line.rpartition("=")
        if not (sign and own.strip() and ours.strip()):
            raise refusal("Your own words", f"Write {quoted(line)} as your word = barnsite's, as in GWW = waterway.")
        words[own.strip()] = ours.strip()
    columns = {column: heading for column in COLUMNS if (heading := post.get(f"column.{column}", "").strip())}
    return {"county": post.get("county") or None, "columns": columns, "words": words}


def _as_typed(settings: Data) -> Data:
    words = "\n".join(f"{own} = {ours}" for own, ours in settings.get("words", {}).items())
    columns = {f"column.{column}": heading for column, heading in settings.get("columns", {}).items()}
    return {"county": settings.get("county"), "words": words, **columns}


def _page(request: HttpRequest, files: list[str], typed: Data, outcome: Data) -> HttpResponse:
    columns = [(f"column.{key}", label, typed.get(f"column.{key}", "")) for key, label in LABELS.items()]
    is_doubtful = outcome.get("problems") or ("plan" in outcome and outcome["plan"].notes)
    context = {
        "files": [(stored, stored.rpartition("/")[2]) for stored in files],
        "typed": typed,
        "counties": COUNTIES,
        "columns": columns,
        "main": len(MAIN_COLUMNS),
        "own_headings": bool(is_doubtful) or any(heading for _, _, heading in columns),
        "imports": Import.objects.reverse()[:10],
    }
    return render(request, "contracts/import.html", context | outcome)


@require_safe
def blank_workbook(request: HttpRequest) -> FileResponse:
    return download(workbook_bytes(template_tabs()), "Cost-share records.xlsx")
