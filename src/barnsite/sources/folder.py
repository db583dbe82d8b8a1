"""A folder that `barnsite fetch` fills: `farm.yaml`, and beside it the layers that its `site` names."""

import io
import json
from collections.abc import Sequence
from datetime import date
from pathlib import Path
from typing import Any

import shapely
from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap
from shapely.errors import ShapelyError

from barnsite.core.errors import refusal
from barnsite.core.limits import DOCUMENT_BYTES
from barnsite.core.words import listed
from barnsite.files.disk import decode, read_bytes, write_bytes
from barnsite.files.documents.loading import load
from barnsite.files.documents.reviewing import site_of
from barnsite.files.yaml.writing import yaml_text
from barnsite.geo.systems import Shape
from barnsite.siting.documents.application import Application
from barnsite.sources.arcgis import METRES_PER_FOOT, ServedFeature
from barnsite.sources.areas import area_of
from barnsite.sources.client import ServiceError
from barnsite.sources.directory import Service
from barnsite.sources.fetching import Area, Content, Fetched
from barnsite.sources.saving import answer_from, place_of, renewed, summary, write_records

_COMMENT = """\
Started by `barnsite fetch`. Add the ordinance, the herd and the structures, and run `barnsite check` on it.
Public layers miss some wells, waters and homes. Check each on the ground or the photo, and then add complete: yes.
For roads, add right_of_way_ft, the full width of the right-of-way. The town or the county highway office knows it."""
_OWN_BUILDINGS = "own_buildings.gpkg"


class FarmFolder:
    """`farm.yaml` is written anew after each layer, so that an interrupted fetch keeps what it has."""

    def __init__(self, folder: Path, today: date) -> None:
        self.file, self.layers, self._today = folder / "farm.yaml", folder / "layers", today
        self._area_file = self.layers / "area.json"

    def refuse_if_used(self) -> None:
        if self.file.exists() or self.layers.exists():
            message = (
                "This folder holds a farm already, and was left as it is. "
                "Name another folder, or use --again to fetch what this one still lacks."
            )
            raise refusal(self.file.parent, message)

    def start(
        self, area: Area, service: Service, parcels: Sequence[ServedFeature], county: str | None, facility: str
    ) -> None:
        try:
            self.layers.mkdir(parents=True)
        except OSError as error:
            raise refusal(self.layers, f"The folder cannot be made: {error.strerror}.") from None
        saved = {"land": area.land.wkt, "margin_m": area.margin_m, "station": area.station, "is_county": area.is_county}
        write_bytes(self._area_file, json.dumps(saved | {"address": area.address}).encode())
        layer = self._answer(service, list(parcels), area)
        site = {"parcels": ({"facility": [facility]} if facility else {}) | layer}
        data = {"format": Application.FORMAT, "name": None, "county": county, "site": site}
        write_bytes(self.file, yaml_text(data, _COMMENT).encode())

    def area(self) -> Area:
        """That of the first fetch. `farm.yaml` must be sound, since it is to be added to."""
        if not (self.file.exists() and self._area_file.exists()):
            raise refusal(self.file.parent, "Nothing was fetched into this folder yet, so leave out --again.")
        load(self.file)
        try:
            saved = json.loads(read_bytes(self._area_file, DOCUMENT_BYTES))
            return Area(**saved | {"land": shapely.from_wkt(saved["land"])})
        except (ValueError, LookupError, TypeError, ShapelyError):
            raise refusal(self._area_file, "This file is damaged. Fetch the farm into a new folder.") from None

    def with_fields(self) -> Area:
        """Around the farm and the fields that `farm.yaml` has by now."""
        self.area()
        site = site_of(load(self.file), self._today, all_drawn=False)
        if not ((area := site and area_of(site, self._today)) and area.fields):
            raise refusal(self.file, "It has no farm with mapped fields yet. Name their layer under site.fields.")
        return area

    def has(self, key: str) -> bool:
        return self._at(place_of(key)) is not None

    def has_own(self, key: str) -> bool:
        """Whether the user has given this layer, or said that there is none."""
        return self.has(key) and self._at((*place_of(key), "fetched")) is None

    def add(self, fetched: Fetched, area: Area) -> str:
        """Saves what came, and says in a few words what it was."""
        service, content, place = fetched.service, fetched.content, place_of(fetched.service.key)
        if isinstance(content, ServiceError):
            return f"not checked. {content}"
        answer, said = self._answer(service, content, area), summary(service, content)
        if isinstance(answer, dict):
            said += ". Check it again before you call it complete" * bool(self._at((*place, "complete")))
            self._set(place, renewed(self._at(place), answer))
        elif answer:
            self._set(place, answer, f"{service.credit}, on {self._today}")
        if service.key == "neighbors" and isinstance(content, list):
            said += self._offer_buildings(content, area.land)
        return said

    def _answer(self, service: Service, content: Content, area: Area) -> Any:
        return answer_from(service, content, area, self.layers, lambda path: f"layers/{path.name}", self._today)

    def _at(self, place: tuple[str, ...]) -> object:
        value = self._read()
        for step in place:
            value = value.get(step) if isinstance(value, dict) else None
        return value

    def _offer_buildings(self, buildings: Sequence[ServedFeature], land: Shape) -> str:
        """Saves those on the farm's own land as outlines that structures can take by their ids."""
        own = sorted(
            (b.shape for b in buildings if b.shape.area and land.covers(b.shape.centroid)), key=lambda s: -s.area
        )
        named = [ServedFeature(shape, {"id": f"building {at}"}) for at, shape in enumerate(own, 1)]
        if not named:
            return ""
        write_records(self.layers / _OWN_BUILDINGS, named)
        sizes = listed(f"{b.cells['id']} ({b.shape.area / METRES_PER_FOOT**2:,.0f} sq ft)" for b in named)
        how = f"To use their outlines, name layers/{_OWN_BUILDINGS} as site.structures."
        return f". On the farm's own land: {sizes}. {how}"

    def _read(self) -> Any:
        return _yaml().load(decode(read_bytes(self.file, DOCUMENT_BYTES), self.file))

    def _set(self, place: tuple[str, ...], value: object, comment: str = "") -> None:
        """Keeps the user's own comments and order."""
        block = data = self._read()
        for step in place[:-1]:
            if not isinstance(block.get(step), dict):
                block[step] = CommentedMap()
            block = block[step]
        block[place[-1]] = value
        if comment:
            block.yaml_add_eol_comment(comment, place[-1])
        text = io.StringIO()
        _yaml().dump(data, text)
        write_bytes(self.file, text.getvalue().encode())


def _yaml() -> YAML:
    yaml = YAML()
    yaml.preserve_quotes, yaml.width = True, 4_096
    return yaml
