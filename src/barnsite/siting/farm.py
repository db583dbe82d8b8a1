"""What every siting rule needs to know: the application, the law of its date and the facility's size."""

import operator
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from datetime import date
from functools import lru_cache, partial, wraps
from typing import Literal, TypeAlias

from barnsite.core.errors import InputError, Problem
from barnsite.core.facts import Nil, Unknown, all_of, given_both, known_or
from barnsite.core.findings import Finding
from barnsite.core.words import long_date
from barnsite.law.books import book
from barnsite.law.in_force import Law, Rule
from barnsite.siting.animal_units import Size
from barnsite.siting.documents.application import Application
from barnsite.siting.documents.case import too_early
from barnsite.siting.documents.ordinance import Ordinance
from barnsite.siting.documents.structure import Kind, Structure
from barnsite.siting.logic import Answer, by_status, unless


def law_for(application: Application, as_of: date) -> Law:
    """The law of the filing date or, for a draft, of `as_of`."""
    day = known_or(application.filed_on, as_of)
    if day < book("siting").since:
        raise InputError([Problem.at_key("filed_on", too_early(long_date(day)), ("filed_on",))])
    return Law("siting", day, application.confirmations)


@lru_cache(maxsize=1)
def _unnamed_ordinance(absent: Unknown) -> Ordinance:
    blank = Ordinance.model_construct()
    return blank.but(**{key: absent for key, value in blank if isinstance(value, Unknown)})


@dataclass(frozen=True, slots=True)
class Farm:
    application: Application
    law: Law
    size: Size
    kind: Literal["new", "expanded"] | Unknown
    """As declared, unless the time that it stood idle says otherwise."""
    structures: tuple[Structure, ...]
    """The known ones, each with the status that its own facts give it."""
    receipts: tuple[tuple[str, date], ...] = ()
    """Where several towns and counties decide: each one's name, and the day that it received the application."""

    @property
    def filed_on(self) -> date:
        return self.law.on

    def filed_with(self, ordinance: Ordinance | None) -> date:
        """The day on which one town or county received the application, which may be before another did."""
        own = (day for authority, day in self.receipts if ordinance and authority == ordinance.label())
        return next(own, self.filed_on)

    def with_changed(self, *structures: Structure) -> "Farm":
        """With each of these in the place of the structure that has its id."""
        changed = {each.id: each for each in structures}
        return replace(self, structures=tuple(changed.get(each.id, each) for each in self.structures))

    def of_kind(self, *kinds: Kind) -> list[Structure]:
        return [structure for structure in self.structures if structure.kind in kinds]

    @property
    def ordinances(self) -> tuple[Ordinance, ...]:
        """Those that were named or, while none is, one of which every fact needs the key `ordinance`."""
        named = self.application.ordinance
        if isinstance(named, Unknown):
            return (_unnamed_ordinance(named),)
        return named

    def authority(self, ordinance: Ordinance | None) -> str | None:
        """The name that sets an ordinance's findings apart, where there are several."""
        return ordinance.label() if ordinance and len(self.ordinances) > 1 else None

    @property
    def siting_ordinances(self) -> list[Ordinance | None]:
        """Each ordinance whose setbacks count. With none, the state's own setback is still checked once."""
        return [ordinance for ordinance in self.ordinances if ordinance.governs_siting] or [None]

    @property
    def has_wpdes_permit(self) -> Answer:
        """Whether a WPDES permit covers the whole facility, and a copy is attached."""
        permit = self.application.facility.wpdes
        if isinstance(permit, Nil | Unknown):
            return Answer(permit if isinstance(permit, Unknown) else False)
        large_enough = self.size.test(lambda units: given_both(permit.permitted_au, units, operator.ge))
        return Answer(all_of(permit.same_facility, permit.copy_attached)) & large_enough

    def unless_wpdes(self, cite: str, subject_matter: str, findings: Iterable[Finding]) -> list[Finding]:
        """A section's findings, or its exemption for a WPDES permit that covers the whole facility."""
        if cite not in self.law:
            return list(findings)
        message = f"A WPDES permit covers the whole facility and is attached, so the {subject_matter} do not apply."
        exemption, proviso = (
            self.law.rule(cite).read("wpdes").exempt(message),
            "This would not apply with a WPDES permit for the whole facility.",
        )
        return unless(self.has_wpdes_permit, exemption, findings, proviso)


StructureRule: TypeAlias = Callable[[Rule, Farm, Structure], Iterable[Finding]]


def for_any_status(findings_for: StructureRule) -> StructureRule:
    """Lets a rule take a structure's status as known. An unknown one is asked for only if it could matter."""

    @wraps(findings_for)
    def findings(rule: Rule, farm: Farm, structure: Structure) -> list[Finding]:
        return by_status(rule, structure, partial(findings_for, rule, farm))

    return findings
