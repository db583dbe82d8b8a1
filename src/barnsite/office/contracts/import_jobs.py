"""Reading and importing a spreadsheet as jobs. What a reading finds is kept as the part of the page that shows it."""

import hashlib
import json
from collections.abc import Iterator

from django.template.loader import render_to_string
from django.urls import reverse

from barnsite.core.words import counted, listed
from barnsite.office.contracts import import_form, importing
from barnsite.office.contracts.import_plan import AsWritten, ImportPlan
from barnsite.office.jobs.kinds import job
from barnsite.office.jobs.run import Run
from barnsite.office.paths import Data

READING = "reading.html"
_SHOWN = 100


@job("imports")
def preview(run: Run, files: list[str], settings: Data) -> Data:
    return _kept(run, files, settings, importing.plan_for(files, settings, run))


@job("imports")
def import_all(run: Run, files: list[str], settings: Data) -> Data:
    plan = importing.try_import(files, settings, run.job.by, run, on_entry=lambda plan: run.finish(_outcome(plan)))
    return _kept(run, files, settings, plan) if plan.problems else _outcome(plan)


def digest(files: list[str], settings: Data) -> str:
    return hashlib.sha256(json.dumps([files, settings], sort_keys=True).encode()).hexdigest()


def reading_html(files: list[str], settings: Data, plan: ImportPlan | None) -> str:
    problems = plan.problems if plan else []
    spreadsheet = plan.read.spreadsheet if plan and plan.read is not None else None
    context: Data = {
        "carried": dict(import_form.carried(settings, spreadsheet)),
        "problems": problems[:_SHOWN],
        "problem_count": len(problems),
    }
    if spreadsheet:
        context["words"] = list(import_form.word_choices(spreadsheet))
        context["tables"] = list(import_form.shown_tables(spreadsheet, {problem.where for problem in problems}))
        context["spreadsheet"] = spreadsheet
    if plan and not problems:
        fields = import_form.as_sent(context["carried"], context["words"], context["tables"])
        context |= {
            "plan": plan,
            "previewed": digest(files, import_form.settings_from(fields | {"county": settings.get("county") or ""})),
            "queries": list(plan.queries())[:_SHOWN],
            "funds": [(fund, plan.written.get(fund.pot, AsWritten())) for fund in plan.funds_after],
            "rows": sorted(plan.additions, key=lambda line: not line.flags)[:_SHOWN],
        }
    return render_to_string("contracts/import_reading.html", context)


def _kept(run: Run, files: list[str], settings: Data, plan: ImportPlan) -> Data:
    run.step("Adding up the funds")
    run.keep(READING, reading_html(files, settings, plan).encode())
    return {"page": reverse("contracts:import", args=[run.job.pk])}


def _outcome(plan: ImportPlan) -> Data:
    sentences = (
        ["Everything in the spreadsheet is here already, so nothing was added."] if plan.is_empty else _done(plan)
    )
    return {"message": " ".join(sentences), "onward": reverse("contracts:list")}


def _done(plan: ImportPlan) -> Iterator[str]:
    if plan.contracts or plan.events or plan.allocations:
        added = [counted(plan.contracts, "contract"), counted(plan.events, "entry", "entries")]
        added += [counted(len(plan.allocations), "allocation")] if plan.allocations else []
        yield f"Imported {listed(added)}."
    else:
        yield "The spreadsheet has no new contract or entry."
    if plan.filled_in:
        yield f"Missing facts were filled in on {counted(plan.filled_in, 'contract')}."
    if plan.to_check:
        yield f"The spreadsheet says something new of {counted(plan.to_check, 'contract')}. Check it there."
    elif noted := sum(bool(line.remarks) for line in plan.additions):
        yield f"Its remarks were kept with {counted(noted, 'contract')}."
