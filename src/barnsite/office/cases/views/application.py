"""The guided application."""

from collections import Counter
from functools import partial
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from barnsite.files.disk import SPREADSHEET_ENDINGS
from barnsite.office.assessing import Assessment
from barnsite.office.cases import layouts, spreading_fields
from barnsite.office.cases.addresses import step_url
from barnsite.office.cases.changed_facts import confirmed, in_question
from barnsite.office.cases.models import Case, Revision
from barnsite.office.cases.pages import apply_change, base_of, panel_for
from barnsite.office.cases.profiles import copies_in, named_apart, offered_profiles
from barnsite.office.cases.revisions import (
    ConflictError,
    FrozenError,
    as_reopened,
    assess_application,
    save_revision,
    unfrozen_keys,
)
from barnsite.office.cases.sheets import as_asked, as_shown, pressed_in, read_sheets, sheets_of
from barnsite.office.cases.steps import BY_NAME, STEPS, GuideStep, step_for
from barnsite.office.cases.waste_figures import figures_context
from barnsite.office.changes import changes
from barnsite.office.joining import JoinError, joined
from barnsite.office.paths import Data, items_at, label_of, path_of, value_at
from barnsite.office.web import anchor_after, is_autosave, who, whole_number


def step(request: HttpRequest, pk: int, name: str, position: int | None = None) -> HttpResponse:
    case = get_object_or_404(Case, pk=pk)
    if name not in BY_NAME:
        raise Http404
    if request.method == "POST":
        return _save(request, case, BY_NAME[name], position)
    return step_page(request, case, BY_NAME[name], position, assess_application(case.latest.data))


def _save(request: HttpRequest, case: Case, step: GuideStep, position: int | None) -> HttpResponse:
    base = get_object_or_404(Revision, case=case, number=base_of(request))
    _check_position(step, position, base.data)
    shown = as_shown(step, position, base.data, request.POST)
    mine = as_reopened(base, read_sheets(step, position, shown, request.POST))
    if mine == base.data and "next" in request.POST:
        return redirect(_following(case, step, position)[1])

    def unsaved(**why: object) -> HttpResponse:
        kept = {"base": base.number, "pressed": pressed_in(request.POST)}
        return step_page(request, case, step, position, assess_application(mine), 409, **kept, **why)

    onto = case.revisions.filter(number=whole_number(request.POST.get("join"))).first()
    try:
        assessment = assess_application(joined(base.data, mine, onto.data) if onto else mine)
        number = (onto or base).number
        saved = save_revision(case, number, assessment.data, note=step.title, by=who(request), assessment=assessment)
    except ConflictError as error:
        return unsaved(conflict=error, their_changes=changes(base.data, error.theirs.data))
    except JoinError as error:
        their_changes = changes(base.data, case.latest.data)
        return unsaved(conflict=ConflictError(case.latest), their_changes=their_changes, unjoined=error)
    except FrozenError as error:
        return unsaved(frozen=error)
    if is_autosave(request):
        as_saved = assessment if saved.data == assessment.data else assess_application(saved.data)
        return step_page(request, case, step, position, as_saved)
    if onto and position is not None:  # their change may have moved this item
        return redirect(step_url(case, step))
    if "next" in request.POST:
        return redirect(_following(case, step, position)[1])
    return redirect(step_url(case, step, position) + anchor_after(request))


@require_POST
def confirm_figure(request: HttpRequest, pk: int) -> HttpResponse:
    """Say that a figure which was worked out elsewhere holds for the facts as they now are."""
    case = get_object_or_404(Case, pk=pk)
    for figure, _ in in_question(assess_application(case.latest.data)):
        if figure.key == request.POST.get("figure"):
            apply_change(request, case, partial(confirmed, figure.name, figure.of), f"Confirmed the {figure.words}")
    return redirect(case)


def _check_position(step: GuideStep, position: int | None, data: Data) -> None:
    if position is not None and position >= len(step.items_in(data)):
        raise Http404


def step_page(
    request: HttpRequest,
    case: Case,
    step: GuideStep,
    position: int | None,
    assessment: Assessment,
    status: int = 200,
    **more: Any,
) -> HttpResponse:
    data = as_asked(step, assessment.data)
    _check_position(step, position, data)
    is_frozen = case.frozen and not {key.partition(".")[0] for key in step.keys or ("",)} <= unfrozen_keys(assessment)
    panel = panel_for(request, case, assessment)
    context = {
        "case": case,
        "tab": "application",
        "step": step,
        "position": position,
        "title": step.title if position is None else label_of(step.items_in(data)[position]) or "Unnamed",
        "address": step_url(case, step, position),
        "menu": _menu(case, assessment),
        "forms": [
            (sheet.title, sheet.form(data, assessment, panel.links).root) for sheet in sheets_of(step, position, data)
        ],
        "following": _following(case, step, position),
        "is_frozen": is_frozen,
        "base": case.number,
        "panel": panel,
        "in_question": [
            (figure, why)
            for figure, why in in_question(assessment)
            if step_for(path_of(figure.key, data), data) == (step, position)
        ],
    }
    if step.items and position is None:
        template, context = f"cases/{step.name}_step.html", context | _list_context(case, step, assessment)
    elif step is BY_NAME["waste"]:
        template, context = "cases/waste_step.html", context | figures_context(assessment)
    else:
        template = "cases/questions.html"
    return render(request, template, context | more, status=status)


def _list_context(case: Case, step: GuideStep, assessment: Assessment) -> dict[str, Any]:
    data = assessment.data
    if step.items == "ordinance":
        copies, profiles = copies_in(case.latest), named_apart()
        offered = offered_profiles(profiles, copies)
        return {"copies": copies, "every_profile": profiles, "profiles": offered, "is_none": "ordinance" in data}
    open_counts = _open_counts(assessment)
    if step is BY_NAME["fields"]:
        fields = enumerate(step.items_in(data))
        return {
            "rows": [{**spreading_fields.row_of(field), "open": open_counts[step.name, at]} for at, field in fields],
            "is_mapped": isinstance(value_at(data, ("site", "fields")), dict | str),
            "endings": SPREADSHEET_ENDINGS,
        }
    rows = [
        {
            "name": label_of(structure),
            "kind": layouts.KINDS.get(structure.get("kind", ""), ""),
            "status": layouts.STATUSES.get(structure.get("status", ""), "Not known"),
            "open": open_counts[step.name, position],
        }
        for position, structure in enumerate(items_at(data, "structures"))
    ]
    return {"rows": rows, "kinds": layouts.KINDS_TO_ADD, "statuses": layouts.STATUSES}


def _open_counts(assessment: Assessment) -> Counter[tuple[str, int | None]]:
    """How many answers on each page are unreadable or are waited for."""
    findings = assessment.review.findings if assessment.review else ()
    paths = {path_of(need.key, assessment.data) for finding in findings for need in finding.needs}
    pages = (step_for(path, assessment.data) for path in paths | {problem.path for problem in assessment.problems})
    return Counter((page[0].name, page[1]) for page in pages if page)


def _menu(case: Case, assessment: Assessment) -> list[dict[str, object]]:
    counts = _open_counts(assessment)
    faulty = {page[0].name for problem in assessment.problems if (page := step_for(problem.path, assessment.data))}
    return [
        {
            "step": step,
            "url": step_url(case, step),
            "open": sum(count for (name, _), count in counts.items() if name == step.name),
            "tone": "bad" if step.name in faulty else "warn",
        }
        for step in STEPS
    ]


def _following(case: Case, step: GuideStep, position: int | None) -> tuple[str, str]:
    """The words and the address of the button that leads on."""
    if position is not None:
        return "Done", step_url(case, step)
    if step is BY_NAME["odor-plan"]:
        return "Next: The packet", reverse("cases:packet", args=[case.pk])
    later = STEPS[STEPS.index(step) + 1 :]
    return (f"Next: {later[0].title}", step_url(case, later[0])) if later else ("Done", case.get_absolute_url())
