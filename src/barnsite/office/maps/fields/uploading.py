"""The page on which one farm's fields, and the layers that restrict them, are uploaded."""

from django import forms

from barnsite.files.layers.features import read_features
from barnsite.files.layers.fields import read_fields
from barnsite.files.layers.layer import OpenLayer
from barnsite.office.cases.models import Case
from barnsite.office.maps.case_uploads import CaseUpload
from barnsite.office.maps.edits.fields import with_fields
from barnsite.office.maps.edits.layer_blocks import FIELDS, block_of, items_at
from barnsite.office.maps.edits.request import Edited
from barnsite.office.maps.layers.forms import UploadForm, feet_field
from barnsite.office.maps.layers.uploads import stored_layer
from barnsite.office.maps.survey import Survey
from barnsite.office.paths import Data, with_value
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


def _with_upload(_: Case, survey: Survey, form: FieldUploadForm) -> Edited:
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


page = CaseUpload(FIELDS, "maps/field_upload.html", FieldUploadForm, _with_upload).page
