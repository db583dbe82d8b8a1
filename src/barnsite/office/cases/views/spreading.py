"""Adding to an application's spreading fields and their owners, and taking from them."""

from dataclasses import replace
from functools import partial

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from barnsite.core.errors import InputError
from barnsite.core.messages import say
from barnsite.core.parsers import is_blank
from barnsite.core.words import counted, quoted, some_of
from barnsite.office.cases import spreading_fields as listing
from barnsite.office.cases.addresses import step_url
from barnsite.office.cases.field_limits import limiting_the_map, refused_in_the_total
from barnsite.office.cases.models import Case
from barnsite.office.cases.pages import apply_change
from barnsite.office.cases.revisions import assess_application
from barnsite.office.cases.steps import BY_NAME
from barnsite.office.cases.waste_figures import farm_in
from barnsite.office.paths import anchor, label_of
from barnsite.office.references import in_quotes, worded
from barnsite.office.web import refused, whole_number
from barnsite.reports.review.outline import left_out_in_words
from barnsite.siting.documents.nutrients import Nutrients
from barnsite.siting.documents.spreading import field_key
from barnsite.siting.waste.land import Tract, spreading_land

_STEP = BY_NAME["fields"]


@require_POST
def change(request: HttpRequest, pk: int) -> HttpResponse:
    case = get_object_or_404(Case, pk=pk)
    actions = {"add": _add, "remove": _remove, "upload": _upload, "mapped": _add_mapped, "owners": _add_owners}
    if not (action := next((action for name, action in actions.items() if name in request.POST), None)):
        raise Http404
    return action(request, case) or redirect(step_url(case, _STEP))


def _add(request: HttpRequest, case: Case) -> HttpResponse | None:
    name, data = request.POST.get("id", "").strip(), case.latest.data
    if is_blank(name):
        messages.error(request, "Give the field a name, such as North.")
    elif not (new := listing.unlisted_fields([name], data)):
        messages.error(request, f"There is a field called {quoted(name)} already.")
    elif apply_change(request, case, partial(listing.with_fields, new), f"Added the field {name}"):
        return redirect(step_url(case, _STEP, len(listing.fields_in(data))))
    return None


def _remove(request: HttpRequest, case: Case) -> None:
    position, fields = whole_number(request.POST["remove"]), listing.fields_in(case.latest.data)
    name = label_of(fields[position]) if position < len(fields) else ""
    nutrients = _nutrients(case)
    if field_key(name) in limiting_the_map(nutrients):
        messages.error(
            request,
            f"{quoted(name)} was not removed. The map still shows it, and only this list says that some or all of it "
            "may take no manure. Remove it from the map first or, if it can all take manure, change its answers here.",
        )
    elif field_key(name) in refused_in_the_total(nutrients):
        messages.error(
            request,
            f"{quoted(name)} was not removed. Its owner has refused, and only this list takes its acres off the total "
            "for spreading. Empty that total first. Then remove the field, and give a total without it.",
        )
    elif apply_change(request, case, partial(listing.without_field, position), f"Removed the field {name}"):
        messages.success(request, f"{quoted(name)} was removed from this list. The history keeps it.")
        if any(tract.mapped and field_key(tract.id) == field_key(name) for tract in _tracts(case)):
            messages.warning(request, f"The map still shows {quoted(name)}, so its acres count. Remove it there too.")


def _upload(request: HttpRequest, case: Case) -> HttpResponse | None:
    if not (upload := request.FILES.get("spreadsheet")):
        messages.error(request, "Choose the spreadsheet's file.")
        return None
    try:
        fields, accounts = listing.read_spreadsheet(upload)
    except InputError as error:
        return refused(request, "No field was taken from the spreadsheet", *error.problems)
    data, nutrients = case.latest.data, _nutrients(case)
    if replacing := "replacing" in request.POST:
        data = listing.with_only(limiting_the_map(nutrients) | refused_in_the_total(nutrients), data)
    if correcting := "correcting" in request.POST:
        data = listing.without_acres(fields, data)
    before, again = listing.fields_in(data), len(fields) - len(listing.unlisted_fields(map(label_of, fields), data))
    took = f"Took {counted(len(fields), 'field')} from {upload.name}" + " in place of the earlier list" * replacing
    took += ", correcting their acres" * correcting
    if apply_change(request, case, lambda _: listing.with_fields(fields, data), took):
        told = [f"{took}."]
        told += [f"{counted(again, 'was', 'were')} listed already, and took its answers."] * bool(again)
        told += [f"{counted(len(before) - again, 'other field was', 'other fields were')} kept."] * (
            len(before) > again
        )
        if replacing and before:
            told.append(f"The earlier answers for {some_of(map(label_of, before))} keep land from being counted.")
        consenting = {label_of(field) for field in listing.fields_in(case.latest.data) if "consent" in field}
        if lost := some_of(label_of(each) for each in before if "consent" in each and label_of(each) not in consenting):
            told.append(f"The owner of {lost} has changed, so give the consent again.")
        messages.success(request, " ".join(told))
        _tell_of_earlier_acres(request, case)
        for item in (item for account in accounts for item in account.left_out):
            messages.info(request, worded(say("Left out: ", left_out_in_words(replace(item, where="")))))
    return None


def _tell_of_earlier_acres(request: HttpRequest, case: Case) -> None:
    if names := some_of(map(label_of, listing.with_earlier_acres(case.latest.data))):
        messages.warning(
            request,
            f"Fewer acres were given earlier for {names}, and may be all that can take manure. If they were a "
            f"mistake, upload the spreadsheet again and tick {in_quotes('It corrects acres that were wrong')}.",
        )


def _add_mapped(request: HttpRequest, case: Case) -> None:
    fields = listing.unlisted_fields((tract.id for tract in _tracts(case) if tract.mapped), case.latest.data)
    if not fields:
        messages.info(request, "The map shows no field that this list lacks.")
    elif apply_change(request, case, partial(listing.with_fields, fields), "Listed the fields on the map"):
        messages.success(request, f"Added {counted(len(fields), 'field')} from the map.")


def _add_owners(request: HttpRequest, case: Case) -> HttpResponse | None:
    owners = listing.unlisted_owners((tract.owner for tract in _tracts(case)), case.latest.data)
    if not owners:
        messages.info(request, "The fields name no owner who is not listed already.")
    elif apply_change(request, case, partial(listing.with_owners, owners), "Listed the owners of the fields"):
        return redirect(step_url(case, _STEP) + anchor(listing.OWNERS))
    return None


def _tracts(case: Case) -> tuple[Tract, ...]:
    return spreading_land(_nutrients(case)).tracts


def _nutrients(case: Case) -> Nutrients:
    """With the fields on the map."""
    farm = farm_in(assess_application(case.latest.data))
    return farm.application.nutrients if farm else Nutrients()
