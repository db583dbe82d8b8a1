"""A town's or a county's ordinance."""

import re
from dataclasses import dataclass
from decimal import Decimal
from typing import Annotated, Literal, TypeAlias

from barnsite.core import parsers
from barnsite.core.schema import (
    OR_NONE,
    Block,
    Choice,
    Count,
    Day,
    Document,
    Dollars,
    Feet,
    Flag,
    Maybe,
    OrBlank,
    OrNone,
    Parsed,
    Several,
    Text,
    ask,
    section,
)
from barnsite.core.words import number
from barnsite.siting.documents.case import Contact
from barnsite.siting.documents.herd import Animal
from barnsite.siting.documents.local_standard import StricterStandard, ask_when_filed

OrdinanceKind: TypeAlias = Literal[
    "zoning", "license", "operations", "shoreland", "floodplain", "erosion_control", "stormwater", "building_code"
]
UNDER_OTHER_STATUTES = ("shoreland", "floodplain", "erosion_control", "stormwater")
_KIND_ALIASES = {"licence": "license", "licensing": "license", "wetland": "shoreland"}
_KIND_ALIASES |= dict.fromkeys(["electrical code", "plumbing code"], "building_code")


@dataclass(frozen=True, slots=True)
class Threshold:
    """The size at which an ordinance requires approval."""

    size: Decimal
    over: bool = False
    """Whether the size must be exceeded rather than reached."""
    head: bool = False
    """Whether it counts animals rather than animal units."""

    def __str__(self) -> str:
        size = f"{number(self.size)} {'head' if self.head else 'animal units'}"
        return f"over {size}" if self.over else size


_THRESHOLD = re.compile(
    r"(?:(?P<over>over|above|more than|greater than|exceeding|>(?!=))|at least|>=)?"
    r"(?P<size>.*?)(?P<head>head|animals)?\s*(?:or more|\+)?",
    re.DOTALL,
)


def _parse_threshold(raw: object) -> Threshold:
    match = _THRESHOLD.fullmatch(" ".join(parsers.parse_text(raw).lower().split()))
    assert match, "every part of the pattern is optional"
    size = parsers.parse_number(match["size"].strip(), parsers.ANIMAL_UNITS)
    return Threshold(size, over=bool(match["over"]), head=bool(match["head"]))


_THRESHOLD_JSON = {"type": ["number", "string"], "x-kind": "text"}


class Setbacks(Block):
    effective_on: Maybe[Day] = ask("When did the ordinance's setbacks take effect?")
    property_line_ft: OrNone[Feet] = ask("What setback from property lines does the ordinance set?", hint=OR_NONE)
    road_ft: OrNone[Feet] = ask("What setback from road rights-of-way does the ordinance set?", hint=OR_NONE)
    property_line_1000au_ft: OrNone[Feet] = ask(
        "What setback from property lines does it set at 1,000 animal units or more?",
        hint="Write none if it has no other.",
    )
    road_1000au_ft: OrNone[Feet] = ask(
        "What setback from roads does it set at 1,000 animal units or more?", hint="Write none if it has no other."
    )
    waste_storage_ft: OrNone[Feet] = ask("What setback has it that is written for waste storage alone?", hint=OR_NONE)
    spares_older_structures: Maybe[Flag] = ask(
        "May a structure that stood within a setback before it took effect be used, and expanded away from the line?"
    )


UNNAMED_AUTHORITY = "the town or county"


class Ordinance(Document):
    """A local ordinance that requires approval of livestock facilities."""

    FORMAT = "barnsite-ordinance/1"

    name: Maybe[Text] = ask("Whose ordinance is it?")
    kind: Maybe[Annotated[OrdinanceKind, Choice(_KIND_ALIASES)]] = ask(
        "Is it a zoning ordinance with a special exception or conditional use permit, a license, or another kind?"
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
    threshold_animals: Several[Animal] = ask("The animals that a threshold in head counts, if not all.", ())
    threshold_adopted_on: Maybe[Day] = ask("When was that threshold adopted?")
    fees_usd: OrNone[dict[Text, OrBlank[Dollars]]] = ask("What fees does it charge, each by name?", hint=OR_NONE)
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

    def label(self) -> str | None:
        return self.name if isinstance(self.name, str) else None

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
