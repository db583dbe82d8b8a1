"""Where a farm is, and where each service is."""

from typing import Any

from django import forms
from pydantic import ValidationError

from barnsite.core.counties import COUNTIES
from barnsite.core.messages import in_words
from barnsite.core.schema import reason_of
from barnsite.geo.services import Services
from barnsite.geo.systems import LONGITUDE_LATITUDE
from barnsite.office.maps.edits.request import EditError, EditRequest
from barnsite.office.paths import Data
from barnsite.sources.directory import TITLES, Directory, usual_services
from barnsite.sources.locating import Whereabouts

COUNTY_CHOICES = [("", "Choose…"), *((name, name) for name in COUNTIES)]
_MOST_ADDRESSES = 10


class FindForm(forms.Form):
    address = forms.CharField(
        required=False,
        max_length=100,
        label="The farm's address",
        help_text="With its city, as in E7410 Ridge Rd, Westby, WI.",
    )
    parcel = forms.CharField(
        required=False, max_length=60, label="Or a parcel number", help_text="As it appears on the tax bill."
    )
    county = forms.ChoiceField(required=False, label="The parcel's county", choices=COUNTY_CHOICES)
    point = forms.CharField(
        required=False, max_length=100, label="Or a point on the farm", help_text="As in 43.6571, -90.8563."
    )

    def clean_point(self) -> tuple[float, float] | None:
        if not self.cleaned_data["point"]:
            return None
        try:
            point = EditRequest(self.cleaned_data).points("point", None, LONGITUDE_LATITUDE)[0]
        except EditError as error:
            raise forms.ValidationError(in_words(str(error))) from None
        return point.y, point.x

    def clean(self) -> None:
        if self.errors:
            return
        ways = [name for name in ("address", "parcel", "point") if self.cleaned_data[name]]
        if not ways:
            self.add_error("address", "Give an address, a parcel number or a point.")
        for name in ways if len(ways) > 1 else ():
            self.add_error(name, "Give only one of these, and leave the others empty.")
        if ways == ["parcel"] and not self.cleaned_data["county"]:
            self.add_error("county", "Choose the county, because parcel numbers repeat from one county to another.")

    @property
    def place(self) -> Whereabouts:
        return Whereabouts(**{name: value or None for name, value in self.cleaned_data.items()})


class ServicesForm(forms.Form):
    """Each service's addresses, one on a line."""

    def __init__(self, posted: Any, services: Directory) -> None:
        super().__init__(posted, initial={key: "\n".join(service.addresses) for key, service in services.items()})
        for key, title in TITLES.items():
            lines = forms.Textarea({"rows": 1, "spellcheck": "false"})
            about = Services.model_fields[key].description or ""
            self.fields[key] = forms.CharField(
                required=False, max_length=5_000, label=title, help_text=about, widget=lines
            )

    def clean(self) -> None:
        for key, typed in list(self.cleaned_data.items()):
            try:
                named = Services.model_validate({key: list(dict.fromkeys(typed.split())) or "none"})
            except ValidationError as error:
                for each in error.errors():
                    self.add_error(key, in_words(reason_of(each)))
                continue
            self.cleaned_data[key] = getattr(named, key)
            if len(self.cleaned_data[key]) > _MOST_ADDRESSES:
                self.add_error(key, f"Give at most {_MOST_ADDRESSES} addresses.")

    @property
    def changes(self) -> Data:
        """Only what differs, so that a later version's usual addresses reach the rest."""
        usual = {key: service.addresses for key, service in usual_services().items()}
        return {key: list(own) or "none" for key, own in self.cleaned_data.items() if own != usual.get(key, ())}
