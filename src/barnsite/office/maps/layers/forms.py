"""The questions about a layer, and about imagery."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from pydantic import TypeAdapter, ValidationError

from barnsite.core.counties import COUNTIES
from barnsite.core.messages import in_words
from barnsite.core.parsers import FEET, parse_number
from barnsite.core.schema import reason_of
from barnsite.core.words import listed, plain, quoted
from barnsite.files.layers.datasets import LayerError
from barnsite.office.maps.layers.queries import Query
from barnsite.office.maps.models import CountyLayer, LayerRole
from barnsite.office.paths import Data
from barnsite.office.recent import key_of
from barnsite.siting.documents.site import Crs

_TILES = re.compile(r"https?://[a-z0-9]([a-z0-9.-]*[a-z0-9])?(:\d{1,5})?/[!-~]*", re.IGNORECASE | re.ASCII)
_SELECTIONS = {
    "exclude": ("Leave out features by this column", "PRIVATE, DRIVEWAY"),
    "high_use": ("Tell high-use buildings from homes by this column", "SCHOOL, CHURCH"),
}
_COLUMNS = {
    "id_field": "Which column names each feature?",
    "owner_field": "Which column names the owner?",
    "address_field": "Which column holds the owner's mailing address?",
    "right_of_way_field": "Which column gives a road's own width in feet, if one does?",
}
_OWN_KEYS = {
    LayerRole.PARCELS: ("id_field", "owner_field", "address_field"),
    LayerRole.ROADS: ("right_of_way_ft", "right_of_way_field", "complete", "id_field", "exclude"),
    LayerRole.NEIGHBORS: ("complete", "id_field", "high_use", "exclude"),
}
_FILE_KEYS = ("file", "layer", "crs", "fetched")


class _ParsedField(forms.CharField):
    def __init__(self, parse: Callable[[str], str], label: str, help_text: str = "") -> None:
        super().__init__(required=False, label=label, help_text=help_text)
        self._parse = parse

    def clean(self, value: Any) -> str:
        typed = super().clean(value)
        try:
            return self._parse(typed) if typed else ""
        except ValidationError as error:
            raise forms.ValidationError(in_words(reason_of(error.errors()[0]))) from None
        except ValueError as error:
            raise forms.ValidationError(in_words(str(error))) from None


def feet_field(label: str, help_text: str) -> forms.Field:
    return _ParsedField(lambda typed: plain(parse_number(typed, FEET)), label, help_text)


class _FilesInput(forms.FileInput):
    allow_multiple_selected = True


class _FilesField(forms.FileField):
    widget = _FilesInput

    def clean(self, data: Any, initial: Any = None) -> dict[str, UploadedFile]:
        if not data:
            raise forms.ValidationError("Choose the layer's file.")
        return {file.name: file for file in data}


class UploadForm(forms.Form):
    county = forms.ChoiceField(label="County", choices=[("", "Choose…"), *((name, name) for name in COUNTIES)])
    role = forms.ChoiceField(label="What does the layer show?", choices=LayerRole.choices)
    upload = _FilesField(
        label="File",
        help_text="GeoPackage, GeoJSON, KML, KMZ, DXF, a zipped Shapefile or File Geodatabase, "
        "or all the parts of a Shapefile at once.",
    )
    layer = forms.CharField(required=False, label="Layer", help_text="Only if the file holds several.")
    crs = _ParsedField(
        TypeAdapter(Crs).validate_python, "Coordinate system", "Only if the file does not say, as in EPSG:3071."
    )

    @property
    def how(self) -> Data:
        return {key: self.cleaned_data[key] for key in ("layer", "crs") if self.cleaned_data[key]}


class LayerForm(forms.Form):
    """What the `site` block needs to know of a layer, besides its file."""

    def __init__(self, posted: Any, layer: CountyLayer, answers: Data, others: Sequence[str] = ()) -> None:
        """`others` are the layers of its file that the office does not use."""
        super().__init__(posted)
        self._layer, self._others, self.to_check = layer, others, ""
        for key in (*_OWN_KEYS.get(LayerRole(layer.role), ("complete", "id_field", "exclude")), "accuracy_ft"):
            self._ask(key, answers.get(key))
        if layer.role == LayerRole.PARCELS:
            self.fields["id_field"].label = "Which column holds the parcel number?"
        if others:
            self.fields["unused_layers"] = forms.ChoiceField(
                required=False,
                label="Could the file's other layers matter to a farm?",
                choices=[("", "They may, so ask for each farm that is near them"), ("no", "No, none of them matters")],
                help_text=f"It also holds {listed(map(quoted, others))}. Nothing is measured to a layer until it is "
                "uploaded for what it shows, or merged into the layer of its kind.",
            )
            self.initial["unused_layers"] = "no" * (set(others) <= set(layer.block.get("unused_layers", ())))

    def _ask(self, key: str, answer: Any) -> None:
        if key in _COLUMNS:
            usual = "None" if key == "right_of_way_field" else "The usual one"
            self.fields[key] = self._column(_COLUMNS[key], usual)
        elif key in _SELECTIONS:
            label, example = _SELECTIONS[key]
            self.fields[key] = self._column(label, "None")
            self.fields[f"{key}_values"] = forms.CharField(
                required=False, label="…where it has one of these values", help_text=f"As in {example}."
            )
            answer, values = next(iter((answer or {"": []}).items()))
            self.initial[f"{key}_values"] = ", ".join(values)
        elif key == "complete":
            self.fields[key] = forms.ChoiceField(
                required=False,
                label="Does it show every one there is?",
                choices=[("", "Don't know"), ("yes", "Yes"), ("no", "No")],
                help_text="Only a complete layer can show that a setback is met. If it is "
                "not complete, each farm's map asks again.",
            )
            answer = {True: "yes", False: "no"}.get(answer, "")
        elif key == "right_of_way_ft":
            hint = "Setbacks run to its edge. Leave this empty if the layer draws the right-of-way itself."
            self.fields[key] = feet_field("How wide is the right-of-way, in feet?", hint)
        else:
            self.fields[key] = feet_field(
                "How many feet off may it be drawn?", "Optional. A closer call advises a survey."
            )
        self.initial[key] = answer

    def _column(self, label: str, usual: str) -> forms.Field:
        choices = [("", usual), *((column, column) for column in self._layer.columns)]
        return forms.ChoiceField(required=False, label=label, choices=choices)

    def clean(self) -> None:
        for key in _SELECTIONS.keys() & self.cleaned_data.keys():
            if bool(self.cleaned_data[key]) != bool(self._values(key)):
                self.add_error(f"{key}_values", "Give both the column and its values, or neither.")

    def refuse(self, error: LayerError) -> None:
        """At the field for the key at which the error is cured, if the form has one."""
        self.add_error(next((key for key in self.fields if key in error.path), None), in_words(str(error)))

    def put_to_the_user(self, queries: Sequence[Query]) -> None:
        """Shows each as an error, unless the user has seen just these and ticked the box that the page then offers."""
        seen = key_of([query.words for query in queries])
        if queries and self.data.get("checked") != seen:
            self.to_check = seen
            for query in queries:
                self.add_error(query.field if query.field in self.fields else None, query.words)

    def _values(self, key: str) -> list[str]:
        return [value.strip() for value in self.cleaned_data.get(f"{key}_values", "").split(",") if value.strip()]

    @property
    def block(self) -> Data:
        block = {key: value for key, value in self._layer.block.items() if key in _FILE_KEYS}
        for key, answer in self.cleaned_data.items():
            if answer and key in _SELECTIONS:
                block[key] = {answer: self._values(key)}
            elif answer and key == "unused_layers":
                block[key] = list(self._others)
            elif answer and not key.endswith("_values"):
                block[key] = answer == "yes" if key == "complete" else answer
        return block


def _parse_tiles(typed: str) -> str:
    places = re.findall(r"\{[^{}]*\}", typed)
    if not _TILES.fullmatch(typed) or sorted(places) != ["{x}", "{y}", "{z}"]:
        raise ValueError("Give an address that starts with https:// and has {z}, {x} and {y} in it, once each.")
    return typed


class ImageryForm(forms.Form):
    address = _ParsedField(
        _parse_tiles,
        "Tile address",
        "As in https://maps.example.org/aerial/{z}/{x}/{y}.jpg, in Web Mercator. Leave it empty for no imagery.",
    )
    credit = forms.CharField(required=False, max_length=200, label="Credit", help_text="Shown in the map's corner.")
