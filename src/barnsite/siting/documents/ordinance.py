"""A town's or a county's ordinance."""

import re
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Annotated, Literal, TypeAlias

from barnsite.core import parsers
from barnsite.core.facts import NONE, Nil, Unknown, given
from barnsite.core.schema import (
    OR_NONE,
    Block,
    Choice,
    Count,
    Day,
    DayOrYear,
    Document,
    Dollars,
    Feet,
    Flag,
    Maybe,
    OrNone,
    Parsed,
    Several,
    Text,
    aliases,
    ask,
    section,
)
from barnsite.core.words import listed, number
from barnsite.law.confirmations import Confirmations
from barnsite.siting.documents.animals import ANIMAL_NAMES, SPECIES, parse_animal_or_species, rows_of
from barnsite.siting.documents.case import Contact
from barnsite.siting.documents.fees import Fees
from barnsite.siting.documents.herd import AnimalOrSpecies
from barnsite.siting.documents.local_standard import StricterStandard, ask_when_filed

OrdinanceKind: TypeAlias = Literal[
    "zoning", "license", "operations", "shoreland", "floodplain", "erosion_control", "stormwater", "building_code"
]
UNDER_OTHER_STATUTES = ("shoreland", "floodplain", "erosion_control", "stormwater")
_KIND_ALIASES = aliases(
    zoning="conditional use, conditional use permit, CUP, special exception, special exception permit, special use, "
    "special use permit, zoning permit, zoning ordinance, county zoning, town zoning",
    license="licence, licensing, licensing ordinance, siting license, livestock siting license",
    operations="operations ordinance, operations permit",
    shoreland="wetland, shoreland zoning",
    floodplain="floodplain zoning",
    building_code="electrical code, plumbing code",
)


@dataclass(frozen=True, slots=True)
class Threshold:
    """The size at which an ordinance requires approval."""

    size: Decimal
    over: bool = False
    """Whether the size must be exceeded rather than reached."""
    head: bool = False
    """Whether it counts animals rather than animal units."""
    animals: tuple[str, ...] = ()
    """The animals or species that it counts, if not all."""

    @property
    def counted(self) -> tuple[str, ...]:
        """Each animal that it counts."""
        return tuple(animal for word in self.animals for animal in rows_of(word)) or tuple(SPECIES)

    def __str__(self) -> str:
        size = f"{number(self.size)} {'head' if self.head else 'animal units'}"
        size += f" of {listed(ANIMAL_NAMES.get(word, word) for word in self.animals)}" if self.animals else ""
        return f"over {size}" if self.over else size


_AND_UP = "(?:or|and) (?:more|greater|over|above|up)"
_THRESHOLD = re.compile(
    r"(?:(?P<over>over|above|more than|greater than|exceeding|exceeds|in excess of|>(?!=))|at least|>=|"
    r"not? (?:less|fewer) than|equal to or (?:greater|more) than|(?:greater|more) than or equal to)? ?"
    rf"(?P<size>[\d,.]+(?: \d{{3}})*)\+?(?: {_AND_UP})? ?"
    r"(?:(?P<units>animal[ -]?units?|a\.?u\.?s?)|(?P<head>head|hd|animals))?"
    rf"(?: ?(?:of )?(?P<animals>(?!or |and )[a-z][a-z ,]*?))??(?: ?{_AND_UP}|\+)?"
)


def _parse_threshold(raw: object) -> Threshold:
    text = " ".join(parsers.parse_text(raw).lower().split())
    if not (match := _THRESHOLD.fullmatch(text[:200])):
        return Threshold(parsers.parse_number(raw, parsers.ANIMAL_UNITS))
    animals = (
        tuple(map(parse_animal_or_species, re.split(", | and | or ", match["animals"]))) if match["animals"] else ()
    )
    head = bool(match["head"] or (animals and not match["units"]))
    size = parsers.parse_count(match["size"]) if head else parsers.parse_number(match["size"], parsers.ANIMAL_UNITS)
    return Threshold(Decimal(size), bool(match["over"]), head, animals)


_THRESHOLD_JSON = {"type": ["number", "string"], "x-kind": "text"}


class Setbacks(Block):
    effective_on: Maybe[Day] = ask("When did the ordinance's setbacks take effect?")
    property_line_ft: OrNone[Feet] = ask("What setback from property lines does the ordinance set?", hint=OR_NONE)
    road_ft: OrNone[Feet] = ask("What setback from road rights-of-way does the ordinance set?", hint=OR_NONE)
    property_line_1000au_ft: OrNone[Feet] = ask(
        "What setback from property lines does it set at 1,000 animal units or more?",
        hint="Write none if it has no separate setback at that size.",
    )
    road_1000au_ft: OrNone[Feet] = ask(
        "What setback from roads does it set at 1,000 animal units or more?",
        hint="Write none if it has no separate setback at that size.",
    )
    waste_storage_ft: OrNone[Feet] = ask("What setback does it set specifically for waste storage?", hint=OR_NONE)
    storage_may_stand_at_line: Maybe[Flag] = ask(
        "If that setback is 0: does the ordinance say that waste storage may stand at the line?",
        hint="If the ordinance simply sets no setback for waste storage, answer no. The state's setback then applies.",
    )
    spares_older_structures: Maybe[Flag] = ask(
        "May a structure that stood within a setback before it took effect be used, and expanded away from the line?"
    )

    @property
    def for_waste_storage(self) -> Decimal | Nil | Unknown:
        """A 0 would cancel the state's setback, and is more often typed for none, so it counts only once confirmed."""
        if self.waste_storage_ft != 0:
            return self.waste_storage_ft
        return given(self.storage_may_stand_at_line, lambda may: self.waste_storage_ft if may else NONE)


UNNAMED_AUTHORITY = "the town or county"


class Ordinance(Document):
    """A local ordinance that requires approval of livestock facilities."""

    FORMAT = "barnsite-ordinance/1"

    name: Maybe[Text] = ask("Whose ordinance is it?")
    kind: Maybe[Annotated[OrdinanceKind, Choice(_KIND_ALIASES)]] = ask(
        "Is it a zoning ordinance with a special exception or conditional use permit, a license, or another kind?"
    )
    assume_state_limits: Flag = ask(
        "Until the clerk has answered, should the state's limits be assumed for what is left empty here?",
        False,
        hint="Every result that rests on them says so, and the review lists the questions for the clerk.",
    )
    consistent_with_state_code: Maybe[Flag] = ask("For a building code: is it consistent with the state's?")
    effective_on: Maybe[Day] = ask("When did its approval requirement take effect?")
    incorporates_state_standards: Maybe[Flag] = ask(
        "Does it incorporate the state's standards and application requirements?"
    )
    enacted_on: Maybe[Day] = ask("When was the provision that incorporates them enacted?")
    filed_with_department_on: OrNone[Day] = ask_when_filed()
    threshold_au: OrNone[Annotated[Threshold, Parsed(_parse_threshold, _THRESHOLD_JSON)]] = ask(
        "At what size does it require approval?", hint='Write 500, "over 500" or "300 head"; none if at any size.'
    )
    threshold_animals: Several[AnimalOrSpecies] = ask("The animals that the threshold counts, if not all.", ())
    threshold_adopted_on: Maybe[DayOrYear] = ask("When was that threshold adopted?")
    fees_usd: OrNone[Fees] = ask(
        "What fees does it charge?", hint="Name each if there are several. One may be like $1 per animal unit."
    )
    recovers_costs: Maybe[Flag] = ask("Does it also charge the applicant for consultants, lawyers or other costs?")
    bond_usd: OrNone[Dollars] = ask("What bond or other security does it require?", hint=OR_NONE)
    copies: OrNone[Count] = ask("How many copies of the application does it ask for?")
    asks_beyond_form: Maybe[Flag] = ask(
        "Does it change the state's form, or ask for more than is needed to check a valid local standard?"
    )
    setbacks: OrNone[Setbacks] = ask("What setbacks from property lines and roads does it set?", hint=OR_NONE)
    stricter_standards: Maybe[Several[StricterStandard]] = ask(
        "Which of its standards are stricter than the state's?", hint=OR_NONE
    )
    title: Text = ask("How is it cited, such as Zoning Ordinance, section 4.7?", "")
    decided_by: Text = ask("Who decides on an application, such as the Town Board?", "")
    contact: Contact = section(Contact, "Who signs the letters, and where comments go")
    confirmations: Confirmations | None = ask(
        "For its audit alone: the file of recalled law that was checked against the printed text.",
        None,
        file="confirmations",
    )

    def label(self) -> str | None:
        return self.name if isinstance(self.name, str) else None

    @property
    def threshold(self) -> Threshold | Nil | Unknown:
        """With the animals that it counts, wherever they are named."""
        stated = self.threshold_au
        if not isinstance(stated, Threshold):
            return stated
        return replace(stated, animals=tuple(dict.fromkeys([*stated.animals, *self.threshold_animals])))

    @property
    def governs_siting(self) -> bool:
        """Whether it is about siting, and not one of the kinds that have rules of their own."""
        return self.kind not in (*UNDER_OTHER_STATUTES, "building_code")

    @property
    def who(self) -> str:
        """Its town or county, in a sentence."""
        return self.label() or UNNAMED_AUTHORITY

    @property
    def shown_name(self) -> str:
        return self.label() or "Unnamed ordinance"
