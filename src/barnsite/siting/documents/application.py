"""An application for local approval: all that is known of a farm."""

from collections.abc import Iterator, Mapping
from datetime import date
from typing import Annotated, Any, ClassVar, Self

from pydantic import GetCoreSchemaHandler, PrivateAttr, model_validator
from pydantic_core import CoreSchema, core_schema

from barnsite.core import limits
from barnsite.core.counties import County
from barnsite.core.facts import Truth, Unknown, known_or
from barnsite.core.messages import in_files
from barnsite.core.parsers import is_none
from barnsite.core.schema import (
    OR_NONE,
    Block,
    Conflict,
    Day,
    Document,
    Flag,
    Maybe,
    Several,
    Text,
    ask,
    name_unknowns,
    repeated_ids,
    section,
)
from barnsite.core.words import fold, listed, quoted, suggestion
from barnsite.law.books import book
from barnsite.law.confirmations import Confirmations
from barnsite.siting.documents.case import (
    FARM_EVENTS,
    JOINT_EVENTS,
    CaseEvent,
    Claimed,
    Condition,
    Contact,
    Correction,
    Notice,
    Submitted,
    too_early,
)
from barnsite.siting.documents.changed_fact import ChangedFact
from barnsite.siting.documents.explanation import Explanation
from barnsite.siting.documents.facility import Facility
from barnsite.siting.documents.herd import Herd, Period, overlaps
from barnsite.siting.documents.local_standard import LocalCompliance, StricterStandard
from barnsite.siting.documents.nutrients import Nutrients
from barnsite.siting.documents.odor import Odor
from barnsite.siting.documents.ordinance import Ordinance
from barnsite.siting.documents.packet import Packet
from barnsite.siting.documents.proceedings import Proceeding, is_for, proceedings
from barnsite.siting.documents.site import SiteLayers
from barnsite.siting.documents.structure import Beside, Structure

_CASE_LISTS = ("events", "notices", "conditions")


class Plans(Block):
    training: Maybe[Flag] = ask("Does the application include an employee training plan?")
    incident_response: Maybe[Flag] = ask("Does it include an environmental incident response plan?")
    odor_management: Maybe[Flag] = ask("Does it include the optional odor management plan?")


class _NoneIsNoPlan:
    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.no_info_before_validator_function(
            lambda raw: dict.fromkeys(Plans.model_fields, False) if is_none(raw) else raw,
            handler(source),
            metadata={"or_none": True},
        )


class Compliance(Block):
    """Duties that cannot be computed. The certification settles each one that is left out."""

    shoreland_zoning: Maybe[Flag] = ask("Does the facility comply with any shoreland and wetland zoning?")
    floodplain_zoning: Maybe[Flag] = ask("Does the facility comply with any floodplain zoning?")
    own_wells: Maybe[Flag] = ask("Do the facility's own wells comply with chs. NR 811 and 812?")
    unrestricted_water_access: Maybe[Flag] = ask("Do livestock have unrestricted access to surface water?")
    bank_cover_adequate: Maybe[Flag] = ask("If so, do the banks keep adequate cover?")


class Application(Document):
    """A livestock facility, as described for local approval under ch. ATCP 51."""

    FORMAT = "barnsite-application/1"
    MOST: ClassVar[Mapping[str, int]] = {
        "structures": limits.STRUCTURES,
        "census": limits.CENSUS_PERIODS,
        "later_census": limits.CENSUS_PERIODS,
    }

    name: Maybe[Text] = ask("What is the farm called?")
    county: Maybe[County] = ask("In which county is it?")
    filed_on: Maybe[Day] = ask(
        "When was the application filed?",
        hint="Leave it empty for a draft. Once its receipt is recorded among the events, that day counts instead.",
    )
    ordinance: Maybe[Several[Ordinance]] = ask(
        "Which town or county ordinances require approval here?", hint=OR_NONE, file="ordinance"
    )
    facility: Facility = section(Facility, "The facility")
    herd: Maybe[Herd] = ask("How many of each kind of animal will be kept?", file="herd")
    census: Maybe[Several[Period]] = ask("In place of the herd: the animals kept in each period.", file="census")
    site: SiteLayers | None = ask("The map layers from which distances are measured.", None)
    structures: Maybe[Several[Structure]] = ask("What livestock structures will the facility have, old and new?")
    odor: Odor = section(Odor, "Odor")
    plans: Annotated[Plans, _NoneIsNoPlan()] = section(Plans, "Plans")
    nutrients: Nutrients = section(Nutrients, "Waste and nutrients")
    certified: Maybe[Flag] = ask(
        "Is the application signed, with its certification that the facility meets the siting standards?"
    )
    compliance: Compliance = section(Compliance, "Duties that cannot be computed")
    local_standards: dict[Text, LocalCompliance] | None = ask(
        "Does the facility meet each of the ordinance's stricter standards?",
        None,
        hint=in_files("Name each as the review does, as in {groundwater monitoring: {met: yes}}."),
    )
    applicant: Contact = section(Contact, "The applicant")
    location: Text = ask("Where is the facility?", "", hint="Give its address, or its section, town and range.")
    packet: Packet = section(Packet, "The packet to hand in")
    case_number: Text = ask("The town's or the county's number for the case.", "")
    submitted: Submitted | None = ask("What the town or county found in the application.", None)
    claimed: Claimed | None = ask("The applicant's own figures, to compare with those that barnsite works out.", None)
    explanations: Several[Explanation] = ask("What accounts for each stated figure that the review doubts.", ())
    changed_since: Several[ChangedFact] = ask(
        "What has changed since a figure that was worked out elsewhere was entered.",
        (),
        hint="The office and the planner keep this list, until the figure is confirmed or another is typed.",
    )
    events: Several[CaseEvent] = ask("What has happened in the case, from which its deadlines run.", ())
    corrections: Several[Correction] = ask("The events that were corrected or removed, as they first stood.", ())
    notices: Several[Notice] = ask("What the notice to adjacent owners says, for each town or county.", ())
    adjacent_owners: Several[Contact] = ask("The owners of adjacent parcels that no parcel layer gives.", ())
    conditions: Several[Condition] = ask("Conditions that are proposed for the permit.", ())
    later_census: Several[Period] = ask(
        "After approval: the animals kept in each period.",
        (),
        hint="Leave out those of related facilities, which are added to them.",
        file="census",
    )
    confirmations: Confirmations | None = ask(
        "The file of recalled law that was checked against the printed text.", None, file="confirmations"
    )

    _other_filing_date: date | None = PrivateAttr(None)

    @model_validator(mode="after")
    def _filed_when_received(self) -> Self:
        """The receipt is the filing date. Of two, the later picks the state's law: see `Farm.filed_with`."""
        received = max((p.receipt.date for p in self.proceedings() if p.receipt), default=None) if self.events else None
        if received is None or received == known_or(self.filed_on, None):
            return self
        filed = self.but(filed_on=received)
        filed._other_filing_date = known_or(self.filed_on, None)
        return filed

    @model_validator(mode="after")
    def _includes_its_finished_plans(self) -> Self:
        unsaid = [key for key in self.packet.finished_plans if isinstance(getattr(self.plans, key), Unknown)]
        return self.but(plans=self.plans.but(**dict.fromkeys(unsaid, True))) if unsaid else self

    @property
    def other_filing_date(self) -> date | None:
        """The filing date that the application gives, where the recorded receipt has overruled it."""
        return self._other_filing_date

    @property
    def shown_name(self) -> str:
        return known_or(self.name, "Unnamed farm")

    @property
    def siting_ordinances(self) -> list[Ordinance]:
        """The ordinances under which a case can run."""
        return [ordinance for ordinance in known_or(self.ordinance, ()) if ordinance.governs_siting]

    def local_standard_name(self, ordinance: Ordinance, standard: StricterStandard) -> str:
        """What a stricter standard goes by in `local_standards`."""
        several = len(known_or(self.ordinance, ())) > 1
        return f"{standard.covers} ({ordinance.who})" if several else standard.covers

    @property
    def local_standard_names(self) -> list[str]:
        return [
            self.local_standard_name(ordinance, standard)
            for ordinance in known_or(self.ordinance, ())
            for standard in known_or(ordinance.stricter_standards, ())
        ]

    def meets_local(self, ordinance: Ordinance, standard: StricterStandard) -> Truth:
        """What the application says of meeting a stricter standard."""
        name = self.local_standard_name(ordinance, standard)
        answers = {fold(typed): answer for typed, answer in (self.local_standards or {}).items()}
        answer = answers.get(fold(name)) or name_unknowns(LocalCompliance(), f"local_standards.{name}")
        return known_or(answer.met, known_or(standard.met, answer.met))

    def proceedings(self, until: date = date.max) -> Iterator[Proceeding]:
        """What has happened before each town or county, up to and including a day."""
        return proceedings(self.events, known_or(self.ordinance, ()), until)

    def conflicts(self) -> Iterator[Conflict]:
        structures, census = known_or(self.structures, ()), known_or(self.census, ())
        for key, periods in (("census", census), ("later_census", self.later_census)):
            if len({period.group for period in periods}) > limits.CENSUS_GROUPS:
                yield (key,), f"There are more than the limit of {limits.CENSUS_GROUPS} groups. Name each for its barn."
            yield from overlaps(key, periods)
        if census and not isinstance(self.herd, Unknown):
            yield ("census",), "A census takes the place of the herd. Keep one of the two."
        yield from repeated_ids("structures", structures)
        yield from self._ordinance_conflicts(known_or(self.ordinance, ()))
        yield from _local_standard_conflicts(self)
        yield from _beside_conflicts(structures)
        yield from _cluster_conflicts(self.odor, structures)
        yield from _case_conflicts(self)

    def _ordinance_conflicts(self, ordinances: tuple[Ordinance, ...]) -> Iterator[Conflict]:
        yield from repeated_ids("ordinance", ordinances)
        names = [name for ordinance in ordinances if (name := ordinance.label())]
        for position, ordinance in enumerate(ordinances):
            if len(ordinances) > 1 and not ordinance.label():
                yield ("ordinance", position), "Where there are several ordinances, each needs a name."
            if ordinance.confirmations:
                yield ("ordinance", position, "confirmations"), "Name checked law at the top of the application."
        for position, earlier in enumerate(self.facility.by_authority):
            if earlier.authority not in names:
                hint = suggestion(earlier.authority, names)
                yield (("facility", "by_authority", position, "authority"), f"No ordinance has this name. {hint}")


def _local_standard_conflicts(application: Application) -> Iterator[Conflict]:
    names, answered = application.local_standard_names, set[str]()
    for typed in application.local_standards or ():
        if fold(typed) not in map(fold, names):
            yield ("local_standards", typed), f"No stricter standard has this name. {suggestion(typed, names)}"
        elif fold(typed) in answered:
            yield ("local_standards", typed), "This standard is answered twice. Keep one of the answers."
        answered.add(fold(typed))


def _beside_conflicts(structures: tuple[Structure, ...]) -> Iterator[Conflict]:
    storage = [structure.id for structure in structures if structure.kind == "waste_storage"]
    for position, structure in enumerate(structures):
        if isinstance(beside := structure.beside, Beside) and (beside.id not in storage or beside.id == structure.id):
            hint = suggestion(beside.id, [other for other in storage if other != structure.id])
            yield (("structures", position, "beside", "id"), f"{quoted(beside.id)} is no other waste storage. {hint}")


def _cluster_conflicts(odor: Odor, structures: tuple[Structure, ...]) -> Iterator[Conflict]:
    ids, placed = [structure.id for structure in structures], set[str]()
    for position, cluster in enumerate(odor.clusters):
        for index, member in enumerate(cluster.structures):
            where = ("odor", "clusters", position, "structures", index)
            if member not in ids:
                yield where, f"{quoted(member)} is no structure. {suggestion(member, ids)}"
            elif member in placed:
                yield where, f"{quoted(member)} is in another cluster already."
            placed.add(member)
    for structure in structures if odor.clusters else ():
        if structure.id not in placed and structure.is_livestock_structure:
            yield (("odor", "clusters"), f"{quoted(structure.id)} is in no cluster. Put every structure in one.")


def _case_conflicts(application: Application) -> Iterator[Conflict]:
    if too_long := [key for key in _CASE_LISTS if len(getattr(application, key)) > limits.CASE_ITEMS]:
        yield from (((key,), f"There are more than the limit of {limits.CASE_ITEMS} {key}.") for key in too_long)
        return
    yield from _unknown_structures(application)
    yield from _before_the_law(application)
    yield from _checklist_conflicts(application)
    # An event under the wrong name would make sound ones look out of order.
    misnamed = list(_unknown_authorities(application))
    yield from misnamed or (fault for each in application.proceedings() for fault in each.faults)


def _checklist_conflicts(application: Application) -> Iterator[Conflict]:
    names, seen = [ordinance.label() or "" for ordinance in application.siting_ordinances], set[str]()
    for position, own in enumerate(application.submitted.by_authority if application.submitted else ()):
        where = ("submitted", "by_authority", position, "authority")
        if fold(own.authority) not in map(fold, names):
            yield where, f"No siting ordinance has this name. {suggestion(own.authority, names)}"
        elif fold(own.authority) in seen:
            yield where, "This town or county has two checklists. Keep one of them."
        seen.add(fold(own.authority))


def _before_the_law(application: Application) -> Iterator[Conflict]:
    since = book("siting").since
    for position, event in enumerate(application.events):
        if event.date < since and event.type not in FARM_EVENTS:
            yield ("events", position, "date"), too_early("This")


def _unknown_authorities(application: Application) -> Iterator[Conflict]:
    ordinances = application.siting_ordinances
    names = [ordinance.label() or "" for ordinance in ordinances]
    for key in _CASE_LISTS if ordinances else ():
        for position, item in enumerate(getattr(application, key)):
            where = (key, position, "authority")
            if not any(is_for(item.authority, ordinance) for ordinance in ordinances):
                yield where, f"No siting ordinance has this name. {suggestion(item.authority, names)}"
            elif key == "events" and len(ordinances) > 1 and not item.authority and item.type not in JOINT_EVENTS:
                yield where, f"Each town and county has its own deadlines. Say whose this is: {listed(names, 'or')}."


def _unknown_structures(application: Application) -> Iterator[Conflict]:
    ids = [structure.id for structure in known_or(application.structures, ())]
    named: list[Conflict] = [(("events", at, "structure"), e.structure) for at, e in enumerate(application.events)]
    if application.claimed:
        named += [(("claimed", "distances_ft", id_), id_) for id_ in application.claimed.distances_ft]
    for where, id_ in named:
        if id_ and id_ not in ids:
            yield where, f"{quoted(id_)} is no structure. {suggestion(id_, ids)}"
