"""The page on which a new waste storage is sized, and put into the application and on the map."""

from collections.abc import Callable
from decimal import Decimal
from functools import partial
from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from barnsite.core import parsers
from barnsite.core.errors import InputError
from barnsite.core.messages import in_words
from barnsite.files.fixes.edits import fixed_data
from barnsite.office.cases.addresses import links_for
from barnsite.office.cases.models import Case
from barnsite.office.cases.pages import apply_change, panel_for
from barnsite.office.maps import downloads
from barnsite.office.maps.edits.applying import refuse_harm
from barnsite.office.maps.edits.request import EditError
from barnsite.office.maps.fixes import can_be_planned
from barnsite.office.maps.survey import Survey, survey_of
from barnsite.office.maps.views import case_and_survey
from barnsite.office.paths import items_at, label_of, path_of
from barnsite.office.references import FieldLinks, Reference, worded, worded_plainly
from barnsite.planner.sizing import StorageDesign, Wish, design
from barnsite.reports.plan.as_map import plan_map, write_picture
from barnsite.reports.plan.design import place_words

_FORMS = {"pond": "A pond with sloping sides", "tank": "A round tank", "pit": "A pit under a barn"}
_MEASURES = {"pond": ("depth_ft", "side_slope", "width_ft"), "tank": ("depth_ft",), "pit": ("depth_ft", "width_ft")}
"""What is settled beforehand for each form. The page hides the rest."""
_FEET, _USUAL = partial(parsers.parse_number, unit=parsers.FEET), Wish("pond")


class _MeasureField(forms.CharField):
    def __init__(self, parse: Callable[[str], Decimal | int], *, may_be_zero: bool = False, **more: Any) -> None:
        super().__init__(required=False, **more)
        self._parse, self._may_be_zero = parse, may_be_zero

    def clean(self, value: Any) -> Decimal | int | None:
        try:
            amount = self._parse(typed) if (typed := super().clean(value)) else None
        except ValueError as error:
            raise forms.ValidationError(in_words(str(error))) from None
        if amount == 0 and not self._may_be_zero:
            raise forms.ValidationError("This must be above 0.")
        return amount


class SizingForm(forms.Form):
    form = forms.ChoiceField(label="What is to be built?", choices=list(_FORMS.items()))
    days = _MeasureField(
        partial(parsers.parse_count, unit=parsers.DAYS),
        label="Days of storage",
        help_text="Empty for the days in the application.",
    )
    under = forms.ChoiceField(required=False, label="Under which barn?")
    depth_ft = _MeasureField(_FEET, label="Depth, in feet", initial=_USUAL.depth_ft)
    side_slope = _MeasureField(
        partial(parsers.parse_number, unit=parsers.SLOPE),
        may_be_zero=True,
        label="Side slope, run over rise",
        initial=_USUAL.side_slope,
    )
    width_ft = _MeasureField(_FEET, label="Width at the top, in feet", help_text="Empty to make it square.")
    covered = forms.ChoiceField(required=False, label="Is it covered?", choices=[("", "No"), ("yes", "Yes")])

    def __init__(self, request: HttpRequest, survey: Survey) -> None:
        super().__init__(request.GET if "form" in request.GET else None)
        self._barns = {id_: barn for id_, barn in survey.structures.items() if barn.kind == "housing"}
        under = self.fields["under"]
        assert isinstance(under, forms.ChoiceField)
        under.choices = [("", "Only part of one: find its length"), *((id_, f"All of {id_}") for id_ in self._barns)]

    @property
    def wish(self) -> Wish:
        given = self.cleaned_data
        barn = self._barns.get(given["under"]) if given["form"] == "pit" else None
        measures = {key: given[key] for key in _MEASURES[given["form"]] if given[key] is not None and not barn}
        return Wish(given["form"], given["days"], is_covered=bool(given["covered"]), under=barn, **measures)


def page(request: HttpRequest, pk: int, position: int) -> HttpResponse:
    case, survey = case_and_survey(pk)
    id_, form, panel = (
        _id_at(survey, position),
        SizingForm(request, survey),
        panel_for(request, case, survey.assessment),
    )
    context = {"case": case, "panel": panel, "name": id_, "position": position, "form": form}
    context["can_be_sized"] = can_be_planned(survey) and id_ in survey.structures
    if context["can_be_sized"] and form.is_valid():
        try:
            made = design(survey.proposal, id_, form.wish)
        except InputError as error:
            context["obstacles"] = _obstacles(error, panel.links)
        else:
            if request.method == "POST":
                return _apply(request, case, survey, made)
            context |= {"design": made, "place_words": place_words(made)}
    return render(request, "maps/sizing.html", context)


@require_safe
def picture(request: HttpRequest, pk: int, position: int, ending: str) -> HttpResponseBase:
    case, survey = case_and_survey(pk)
    id_, form = _id_at(survey, position), SizingForm(request, survey)
    try:
        made = design(survey.proposal, id_, form.wish) if id_ in survey.structures and form.is_valid() else None
    except InputError:
        made = None
    if not (made and made.place and survey.site):
        raise Http404
    map_ = plan_map(survey.site, survey.proposal.farm.structures, made.place, ())
    return downloads.written(f"{case} - {id_}", ending, downloads.PICTURES, partial(write_picture, map_=map_))


def _id_at(survey: Survey, position: int) -> str:
    if position >= len(structures := items_at(survey.data, "structures")):
        raise Http404
    return label_of(structures[position])


def _obstacles(error: InputError, links: FieldLinks) -> list[Reference]:
    """Each leads to the field that answers it, if one does."""
    return [
        Reference(worded_plainly(each.reason, links), links.url(path_of(each.key, links.data)) if each.key else "")
        for each in error.problems
    ]


def _apply(request: HttpRequest, case: Case, survey: Survey, made: StorageDesign) -> HttpResponse:
    data, words = fixed_data(survey.data, survey.proposal, made.fix.change), in_words(made.fix.words)
    try:
        refuse_harm(survey, survey_of(data))
    except EditError as error:
        messages.error(request, worded(error, links_for(case, survey.data)))
        return redirect(request.get_full_path())
    if not apply_change(request, case, lambda _: data, f"Sized {made.storage.name}: {words}".rstrip(".")):
        return redirect(request.get_full_path())
    if made.fix.change.footprints:
        messages.success(request, f"Sized and placed {made.storage.name}. Drag it if it should stand elsewhere.")
        return redirect("maps:case", case.pk)
    messages.success(request, f"The application now has these dimensions. {words}")
    return redirect("cases:step", case.pk, "waste")
