"""A layer that is uploaded for one farm alone, and saved as a change to its application."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from barnsite.core.messages import in_words
from barnsite.core.words import listed
from barnsite.files.layers.datasets import LayerError
from barnsite.office.cases.models import Case
from barnsite.office.cases.revisions import ConflictError, FrozenError, save_revision
from barnsite.office.maps.edits.applying import refuse_harm
from barnsite.office.maps.edits.layer_blocks import block_of
from barnsite.office.maps.edits.request import Edited, EditError
from barnsite.office.maps.layers.forms import UploadForm
from barnsite.office.maps.survey import Survey, survey_of
from barnsite.office.paths import Data
from barnsite.office.web import is_autosave, refused, who, whole_number

_Form = TypeVar("_Form", bound=UploadForm)


@dataclass(frozen=True, slots=True)
class CaseUpload(Generic[_Form]):
    role: str
    """Of the layer that an upload may replace. Its group of controls beside the map has the same name."""
    template: str
    form: type[_Form]
    edit: Callable[[Case, Survey, _Form], Edited]
    shown: Callable[[Case, Survey], Data] = lambda case, survey: {}
    """What else its template needs."""

    def page(self, request: HttpRequest) -> HttpResponse:
        case = get_object_or_404(Case, pk=whole_number(request.GET.get("case")))
        survey, form = survey_of(case.latest.data), self.form(initial=request.GET.dict())
        if not survey.county:
            return refused(request, "The layer cannot be measured yet", "First say which county the farm is in.")
        if request.method == "POST" and (form := self.form(request.POST, request.FILES)).is_valid():
            try:
                edited = self.edit(case, survey, form)
                refuse_harm(survey, after := survey_of(edited.data))
                save_revision(
                    case, case.number, edited.data, note=edited.note, by=who(request), assessment=after.assessment
                )
            except (LayerError, EditError, ConflictError, FrozenError) as error:
                form.add_error("upload", f"{listed(list(form.cleaned_data['upload'])[:6])}: {in_words(str(error))}")
            else:
                messages.success(request, " ".join([f"{edited.note}.", *edited.remarks]))
                address = reverse("maps:case", args=[case.pk]) + f"#{self.role}-group"
                return HttpResponse(headers={"HX-Redirect": address}) if is_autosave(request) else redirect(address)
        replaces = bool(block_of(survey.data, self.role).keys() & {"file", "geojson"})
        context = {"case": case, "survey": survey, "form": form, "replaces": replaces} | self.shown(case, survey)
        return render(request, self.template, context, status=422 if form.errors else 200)
