"""The fields on which manure is spread: their crops, their soil tests and their owners."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import Annotated, TypeAlias

from barnsite.core import parsers
from barnsite.core.facts import Unknown
from barnsite.core.parsers import Choices, Unit
from barnsite.core.schema import (
    Acres,
    Block,
    Conflict,
    Count,
    Day,
    Flag,
    Maybe,
    Parsed,
    Several,
    Text,
    ask,
    one_name,
    quantity,
    require,
)
from barnsite.core.words import fold, quoted, spaced
from barnsite.engineering.published import crops
from barnsite.siting.documents.waste_units import PoundsAnAcre

SAME_ACRES = Decimal("0.98")
"""Two programs measure one field this nearly alike."""
IDLE, OTHER = "idle", "other"
_OTHER_NAMES = {
    "corn_grain": "grain corn, corn for grain, shelled corn, field corn",
    "corn_silage": "silage corn, corn for silage",
    "soybeans": "soybean, soybean grain, soy",
    "alfalfa": "alfalfa hay, alfalfa haylage",
    "oat_grain": "oats",
    "barley_grain": "barley",
    "rye_silage": "winter rye silage, ryelage",
    "wheat_grain": "wheat, winter wheat",
    "potatoes": "potato",
    "snap_beans": "snap bean, green beans",
    IDLE: "fallow",
}
CROPS = Choices(
    [*crops(), IDLE, OTHER], {other: crop for crop, others in _OTHER_NAMES.items() for other in others.split(", ")}
)
_YIELD_UNITS = [
    Unit(name, {word + per: 1 for word in words.split() for per in ("", "/a", "/ac", "/acre", "anacre", "peracre")})
    for name, words in (("", ""), ("bu", "bu bushel bushels"), ("ton", "t ton tons"), ("cwt", "cwt"))
]
PPM = Unit("ppm", {"ppm": 1})


@dataclass(frozen=True, slots=True)
class Yield:
    amount: Decimal
    unit: str
    """Empty if none was typed."""


def parse_yield(raw: object) -> Yield:
    for unit in _YIELD_UNITS:
        try:
            return Yield(parsers.parse_number(raw, unit), unit.name)
        except ValueError:
            continue
    raise ValueError(f"{quoted(raw)} is not a yield. Write one number, as in 180 bu or 22 tons.")


CropName: TypeAlias = Annotated[str, one_name(CROPS)]
YieldAnAcre: TypeAlias = Annotated[Yield, Parsed(parse_yield, {"type": ["number", "string"], "x-kind": "number"})]
SoilTest: TypeAlias = Annotated[Decimal, quantity(PPM)]


class Planting(Block):
    """One harvest of a rotation."""

    crop: CropName = require("What is the crop?")
    yield_per_acre: Maybe[YieldAnAcre] = ask(
        "What does it yield an acre?", hint="Give grain in bushels, corn silage in wet tons, and hay in dry tons."
    )
    year: Count | None = ask("In which year of the rotation?", None, hint="Give it where two harvests share a year.")
    removal_lb_per_acre: Maybe[PoundsAnAcre] = ask(
        "In place of the book figure: how many pounds of phosphate (P2O5) does the harvest remove from an acre?"
    )

    def conflicts(self) -> Iterator[Conflict]:
        book, given = crops().get(self.crop), self.yield_per_acre
        if book and not isinstance(given, Unknown) and given.unit not in ("", book.unit):
            measure = book.p2o5_lb_per_unit.unit.removeprefix("lb a ")
            yield ("yield_per_acre",), f"The yield of {spaced(self.crop)} is counted by the {measure}."


def field_key(id_: str) -> str:
    """Equal for two spellings of a field's name. Punctuation counts, since the fields 1-2 and 12 are not one."""
    return "".join(unicodedata.normalize("NFKC", id_).casefold().split()).rstrip(".")


class LandRemark(Block):
    """Something that a spreadsheet says of a field, and that may leave less of it to take manure."""

    text: Text = require("What does the spreadsheet say?")
    acres: Acres = ask("At worst, how many of the field's acres does that leave?", Decimal(0))


class Land(Block):
    id: Text = require(
        "The field's or the owner's name.", hint="For a field on the map, use the name that it has there."
    )
    acres: Maybe[Acres] = ask("How many of its acres can take manure?")
    consent: Maybe[Flag] = ask("Does the operator own it, or has its owner consented to spreading?")
    owner: Text = ask("Who owns it?", "")
    crops: Several[Planting] = ask("The crops of its rotation.", ())
    soil_p_ppm: Maybe[SoilTest] = ask("What is its soil test for phosphorus?")
    whole_acres: Acres | None = ask("How large is the whole field, if only part of it can take manure?", None)
    remarks: Several[LandRemark] = ask("What a spreadsheet says of the field that may limit its acres.", ())


def owner_key(name: str) -> str:
    """Equal for two spellings of an owner's name."""
    return fold(name.replace("&", "and"))


class FieldOwner(Block):
    name: Text = require("The owner's name, as the fields give it.")
    is_operator: Flag = ask("Is this the operator's own land?", False)
    consent: Maybe[Flag] = ask("Has this owner consented to spreading?")
    consented_on: Day | None = ask("When was the consent given?", None)
    address: Text = ask("The mailing address, for the consent letter.", "")

    def label(self) -> str:
        return self.name

    def conflicts(self) -> Iterator[Conflict]:
        if self.consent is False and self.is_operator:
            yield ("consent",), "The operator's own land needs no consent. Leave out a field that takes no manure."
