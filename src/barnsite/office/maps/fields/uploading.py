"""The page on which one farm's fields, and the layers that restrict them, are uploaded."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from barnsite.core.messages import in_words
from barnsite.core.words import listed
from barnsite.files.layers.datasets import LayerError
from barnsite.files.layers.features import read_features
from barnsite.files.layers.fields import read_fields
from barnsite.files.layers.layer import OpenLayer
from barnsite.office.cases.models import Case
from barnsite.office.cases.revisions import ConflictError, FrozenError, save_revision
from barnsite.office.maps.edits.applying import refuse_harm
from barnsite.office.maps.edits.fields import with_fields
from barnsite.office.maps.edits.layer_blocks import FIELDS, block_of, items_at
from barnsite.office.maps.edits.request import Edited, EditError
from barnsite.office.maps.layers.forms import UploadForm, feet_field
from barnsite.office.maps.layers.uploads import stored_layer
from barnsite.office.maps.survey import Survey, survey_of
from barnsite.office.paths import Data, with_value
from barnsite.office.web import is_autosave, refused, who, whole_number
from barnsite.siting.documents.site import FieldLayer, RestrictionLayer

_ROLES = {
    FIELDS: "The farm's fields",
    "restrictions": "Ground that may take no manure",
    "other_parcels": "Another county's parcels, for the owners of fields there",
}
_KEYS = {FIELDS: ("id_field", "owner_field"), "restrictions": ("name", "winter_only", "distance_ft")}
"""What the form asks of each kind of layer, besides its file."""


class FieldUploadForm(UploadForm):
    county = None  # type: ignore[assignment]
    role = forms.ChoiceField(label="What does the layer show?", choices=list(_ROLES.items()))
    id_field = forms.CharField(
        required=False, label="Which column names each field?", help_text="Empty for the usual one."
    )
    owner_field = forms.CharField(
        required=False, label="Which column names its owner?", help_text="Empty for the usual one."
    )
    name = forms.CharField(required=False, label="What restricts this ground?", help_text="Such as steep slopes.")
    winter_only = forms.TypedChoiceField(
        required=False,
        label="When is spreading barred?",
        choices=[("", "All year"), ("yes", "Only in winter")],
        coerce=bool,
    )
    distance_ft = feet_field("How many feet must manure keep from it?", "Empty for none. Points and lines need one.")

    @property
    def answers(self) -> Data:
        return {
            key: self.cleaned_data[key] for key in _KEYS.get(self.cleaned_data["role"], ()) if self.cleaned_data[key]
        }

    @property
    def rows(self) -> list[tuple[forms.BoundField, str]]:
        """Each field, with the one kind of layer that it is for."""
        return [(field, next((role for role, keys in _KEYS.items() if field.name in keys), "")) for field in self]


def page(request: HttpRequest) -> HttpResponse:
    case = get_object_or_404(Case, pk=whole_number(request.GET.get("case")))
    survey, form = survey_of(case.latest.data), FieldUploadForm(initial=request.GET.dict())
    if not survey.county:
        return refused(request, "The layer cannot be measured yet", "First say which county the farm is in.")
    if request.method == "POST" and (form := FieldUploadForm(request.POST, request.FILES)).is_valid():
        try:
            edited = _with_upload(survey, form)
            refuse_harm(survey, after := survey_of(edited.data))
            save_revision(
                case, case.number, edited.data, note=edited.note, by=who(request), assessment=after.assessment
            )
        except (LayerError, EditError, ConflictError, FrozenError) as error:
            form.add_error("upload", f"{listed(list(form.cleaned_data['upload'])[:6])}: {in_words(str(error))}")
        else:
            messages.success(request, " ".join([f"{edited.note}.", *edited.remarks]))
            address = reverse("maps:case", args=[case.pk]) + "#fields-group"
            return HttpResponse(headers={"HX-Redirect": address}) if is_autosave(request) else redirect(address)
    context = {
        "case": case,
        "form": form,
        "has_fields": bool(block_of(survey.data, FIELDS).keys() & {"file", "geojson"}),
    }
    return render(request, "maps/field_upload.html", context, status=422 if form.errors else 200)


def _with_upload(survey: Survey, form: FieldUploadForm) -> Edited:
    role, files, answers = form.cleaned_data["role"], form.cleaned_data["upload"], form.answers

    def try_out(layer: OpenLayer) -> None:
        if role == FIELDS:
            read_fields(layer, FieldLayer.model_validate(answers | {"file": layer.key}))
        elif role == "restrictions":
            read_features(layer, RestrictionLayer.model_validate(answers | {"file": layer.key}), None)

    stored = stored_layer(survey.county, role, files, form.how, try_out)
    if role != FIELDS:
        named = {"name": stored.name} if role == "restrictions" else {}
        layers = [*items_at(survey.data, "site", role), stored.block | named | answers]
        return Edited(with_value(survey.data, ("site", role), layers), f"Added the layer {stored.name}")
    own = block_of(survey.data, FIELDS)
    parcels = {key: own[key] for key in ("parcels", "parcels_are_cropland") if key in own}
    replaced = ("They replace the fields that were drawn or uploaded before.",) * bool(own.keys() & {"file", "geojson"})
    return Edited(
        with_fields(survey, stored.block | answers | parcels), f"Took the fields of {stored.name}", None, replaced
    )
