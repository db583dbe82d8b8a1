"""ATCP 51.30: the year, the make or the size that a drawing gives a listed structure, where that changes a result."""

import re
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from functools import reduce

from barnsite.core.days import BareYear
from barnsite.core.facts import Unknown, known_or
from barnsite.core.findings import Doubt, Finding
from barnsite.core.words import feet, number, quoted, spaced
from barnsite.engineering.measures import gallons
from barnsite.siting.documents.structure import Shape, Structure
from barnsite.siting.farm import Farm
from barnsite.siting.readings.trial import OtherReading, ReadingTrial
from barnsite.siting.structure_names import earth_called, is_called_open
from barnsite.siting.waste.volumes import capacity

_FIGURE = r"(\d[\d,]*(?:\.\d+)?)"
_FT = r" ?(?:ft\.?|feet|foot|')?"
_UNITS = r"'|x ?\d|ft|feet|sq|sf|cu|gal|head|hd|ton|cow|stall"
_YEAR = re.compile(rf"(?<![\d.,])((?:19|20)\d\d)(?![.,]?\d| ?(?:{_UNITS}))")
_OF_THE_DRAWING = re.compile(r"\b(survey\w*|plans?|map\w*|drawn|traced|photo|aerial|imagery)\W+(from |in )?[\d/-]+")
"""As in a folder that is called "Site plan 2026"."""
_DEPTH = re.compile(rf"{_FIGURE}{_FT}[ -]?(?:deep|depth)|(?:depth|deep)\w*[ :=]*{_FIGURE}|x ?[\d.]+{_FT} ?x ?{_FIGURE}")
_VOLUME = re.compile(rf"{_FIGURE} ?(mg\b|million gal|gal|cu\.? ?ft|cf\b)\w*")
_OF_ITS_MAKE = re.compile(r"\b(un ?lined|no liner|open|(un)?covered|roofed)\b")
_USABLE_SHARE = Decimal("0.75")
"""A drawing may give the usable volume, which is about this much of the whole or more."""
_CURE = "Correct the application or the drawing, whichever is wrong."


def remark_doubts(farm: Farm, said: Mapping[str, Sequence[str]]) -> Iterator[Finding]:
    """`farm` has its measured facts, and `said` the drawing's words for each structure."""
    trial = ReadingTrial(farm)
    for it in farm.structures:
        readings = (each for text in said.get(it.id, ()) for read in _READINGS for each in read(farm, it, text))
        doubted = set[str]()
        for reading in (each for each in readings if each.doubt.id not in doubted):
            for finding in trial.doubts_of({it.id: reading}):
                doubted.add(reading.doubt.id)
                yield finding


def without_what_is_read(it: Structure, text: str) -> str:
    """A text, less the year, the make and the size that are held against the application here."""
    read = (_YEAR, _DEPTH, _VOLUME, _OF_ITS_MAKE) if it.kind == "waste_storage" else (_YEAR,)
    return reduce(lambda rest, pattern: pattern.sub(" ", rest), read, text.casefold())


def _reading(other: Structure, what: str, stated: str, found: str, text: str) -> OtherReading:
    why = f"{other.name} is listed as {stated}, but the structures layer says {quoted(text)} of it"
    doubt = Doubt(f"{what} of {other.id} on the drawing", stated, found)
    return OtherReading(other, doubt, why + ", which would change a result", _CURE)


def _of_another_year(farm: Farm, it: Structure, text: str) -> Iterator[OtherReading]:
    if it.status in ("existing", "altered") and not isinstance(built := it.built_on, Unknown):
        typed = built.number if isinstance(built, BareYear) else built.year
        for year in (
            year for year in map(int, _YEAR.findall(_OF_THE_DRAWING.sub("", text.casefold()))) if year != typed
        ):
            other = it.but(built_on=BareYear(year))
            yield _reading(other, "age", f"built in {typed}", f"perhaps {year}", text)


def _of_earth(farm: Farm, it: Structure, text: str) -> Iterator[OtherReading]:
    made_of = it.construction
    if it.kind == "waste_storage" and not isinstance(made_of, Unknown) and earth_called(text, made_of):
        other = it.but(construction="earthen_unlined")
        yield _reading(other, "construction", spaced(made_of), "perhaps unlined earth", text)


def _as_open(farm: Farm, it: Structure, text: str) -> Iterator[OtherReading]:
    if it.is_storage_structure and it.open is False and is_called_open(text):
        yield _reading(it.but(open=True), "cover", "covered", "perhaps open to the rain", text)


def _shallower(farm: Farm, it: Structure, text: str) -> Iterator[OtherReading]:
    if it.kind != "waste_storage":
        return
    for depth in (_figure("".join(found)) for found in _DEPTH.findall(text.casefold())):
        if isinstance(it.shape, Shape) and depth < known_or(it.shape.depth_ft, depth):
            other = it.but(shape=it.shape.but(depth_ft=depth))
            yield _reading(other, "size", f"{feet(it.shape.depth_ft)} deep", f"perhaps {feet(depth)}", text)
        elif isinstance(most := it.top_area_sqft * depth, Decimal):
            yield from _holding(it, most, text)


def _smaller(farm: Farm, it: Structure, text: str) -> Iterator[OtherReading]:
    for figure, unit in _VOLUME.findall(text.casefold()) if it.kind == "waste_storage" else ():
        size = _figure(figure) * (1_000_000 if unit.startswith("m") else 1)
        cuft = size if unit.startswith("c") else size / gallons(Decimal(1))
        yield from _holding(it, cuft, text, capacity(farm, it).reserve.low)


def _holding(it: Structure, cuft: Decimal, text: str, reserve: Decimal = Decimal(0)) -> Iterator[OtherReading]:
    """A figure that may be the usable volume is taken for that, and so has the `reserve` on top of it."""
    if not isinstance(typed := it.full_volume_cuft, Decimal):
        return
    if (whole := cuft + reserve * (cuft >= _USABLE_SHARE * typed)) < typed:
        other = it.but(shape=Unknown(), volume_cuft=whole, area_sqft=it.top_area_sqft)
        yield _reading(other, "size", f"holding {number(typed, 0)} cu ft", f"perhaps {number(cuft, 0)} cu ft", text)


def _figure(digits: str) -> Decimal:
    return Decimal(digits.replace(",", ""))


_READINGS = (_of_another_year, _of_earth, _as_open, _shallower, _smaller)
