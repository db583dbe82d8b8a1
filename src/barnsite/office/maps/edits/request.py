"""The fields that a page sends with an edit, and the edit's result or its refusal."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TypeVar

import shapely

from barnsite.core.parsers import FEET, is_blank, parse_number, parse_text
from barnsite.core.words import quoted
from barnsite.geo.systems import LONGITUDE_LATITUDE, reaches, reproject
from barnsite.office.paths import Data

_Value = TypeVar("_Value")
LONGEST_FT = 5_280
"""Of a side or a move."""
_MOST_POINTS = 1_000
_DEGREES = re.compile(r"[-\N{MINUS SIGN}]?\d{1,3}(?:\.\d+)?(?:\s*°?\s*[NW]|\s*°)?", re.IGNORECASE | re.ASCII)


class EditError(Exception):
    """Why a change is not made, and the field at which to say so."""

    def __init__(self, message: str, field: str = "") -> None:
        super().__init__(message)
        self.field = field


@dataclass(frozen=True, slots=True)
class EditQuestion:
    """What the user must affirm before an edit is made, since only that word would stand behind a pass."""

    text: str
    details: tuple[str, ...]
    yes: str
    """The words of the button that makes the edit."""
    why: str = ""
    """The label of the reason, if one is required."""


class UnansweredError(EditError):
    def __init__(self, question: EditQuestion) -> None:
        super().__init__("Nothing was changed yet. Answer the question beside the map.")
        self.question = question


@dataclass(frozen=True, slots=True)
class Edited:
    data: Data
    note: str
    """For the list of revisions."""
    selected: str | None = None
    """What to select afterwards, if something else."""
    remarks: tuple[str, ...] = ()


class EditRequest:
    """The fields as they were typed. Reading one that cannot be used raises `EditError` at that field."""

    def __init__(self, fields: Mapping[str, str]) -> None:
        self._fields = fields

    def __getitem__(self, field: str) -> str:
        return self._fields.get(field, "").strip()

    def read(self, field: str, parse: Callable[[str], _Value], missing: str = "Fill this in.") -> _Value:
        if not self[field]:
            raise EditError(missing, field)
        try:
            return parse(self[field])
        except ValueError as error:
            raise EditError(str(error), field) from None

    def text(self, field: str, missing: str = "Fill this in.") -> str:
        return self.read(field, parse_text, missing)

    def choice(self, field: str, choices: Mapping[str, _Value]) -> _Value:
        if self[field] not in choices:
            raise EditError("Choose one.", field)
        return choices[self[field]]

    def affirm(self, question: EditQuestion) -> str:
        """The reason, if one is required. Raises `UnansweredError` until the edit is sent again with the answer."""
        if not self["affirmed"] or (question.why and is_blank(self["reason"])):
            raise UnansweredError(question)
        return self.text("reason") if question.why else ""

    def points(self, field: str, county: str | None, system: str) -> list[shapely.Point]:
        """Without a county, they may lie anywhere in the state."""
        degrees = self.read(field, _parse_points, "Pick the place on the map, or type its latitude and longitude.")
        if not all(reaches(point.bounds, LONGITUDE_LATITUDE, county) for point in degrees):
            place = f"{county} County" if county else "Wisconsin"
            raise EditError(f"This is not in {place}. Check the latitude and longitude.", field)
        return [reproject(point, LONGITUDE_LATITUDE, system) for point in degrees]

    def outline(self, field: str, county: str | None, system: str) -> shapely.Polygon:
        corners = self.points(field, county, system)
        if len(corners) < 3 or not (outline := shapely.Polygon(corners)).is_valid or outline.area < 1:
            raise EditError("An outline needs three corners or more, and its sides may not cross.", field)
        return outline


def parse_length(typed: str) -> float:
    if not 0 < (feet := parse_number(typed, FEET)) <= LONGEST_FT:
        raise ValueError(f"Give a length above 0 and up to {LONGEST_FT:,} ft.")
    return float(feet)


def parse_size(typed: str) -> tuple[float, float]:
    """`300 x 200 ft`, `300' by 200'` or `300*200`."""
    sides = re.split(r"[x*\N{MULTIPLICATION SIGN}]|by", typed.casefold())
    if len(sides) != 2 or not all(side.strip() for side in sides):
        raise ValueError(f"{quoted(typed)} is not a size. Give the length and the width, as in 300 x 200 ft.")
    length, width = map(parse_length, sides)
    if (unit := re.search(r"[a-z]+\W*$", sides[1])) and not re.search(r"[a-z']", sides[0]):
        length = parse_length(sides[0] + unit[0])
    if min(length, width) < 1:
        raise ValueError("Each side must be 1 ft or more.")
    return length, width


def parse_degrees(typed: str) -> float:
    return float(parse_number(re.sub(r"°|deg(rees?)?", "", typed.casefold()), signed=True)) % 360


def _parse_points(typed: str) -> list[shapely.Point]:
    """In Wisconsin the longitude is the larger number and is west, whatever its sign and its place in the pair."""
    pairs = [pair for pair in re.split(r"[;\n]", typed) if pair.strip()]
    if len(pairs) > _MOST_POINTS:
        raise ValueError(f"Give at most {_MOST_POINTS:,} points.")
    points = []
    for pair in pairs or [typed]:
        numbers = sorted(float(re.sub(r"[^\d.]", "", number)) for number in _DEGREES.findall(pair))
        if len(numbers) != 2 or _DEGREES.sub("", pair).strip(" ,()\t\r"):
            raise ValueError(f"{quoted(pair)} is not a place. Give latitude and longitude, as in 43.5412, -90.6345.")
        points.append(shapely.Point(-numbers[1], numbers[0]))
    return points
