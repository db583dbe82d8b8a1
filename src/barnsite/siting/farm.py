"""What every siting rule needs to know: the application, the law of its date and the facility's size."""

import operator
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import lru_cache
from typing import Literal

from barnsite.core.errors import InputError, Problem
from barnsite.core.facts import Nil, Truth, Unknown, all_of, given_both, known_or
from barnsite.core.findings import Finding
from barnsite.core.words import long_date
from barnsite.law.books import book
from barnsite.law.in_force import Law
from barnsite.siting.animal_units import Size
from barnsite.siting.documents.application import Application
from barnsite.siting.documents.case import too_early
from barnsite.siting.documents.ordinance import Ordinance
from barnsite.siting.documents.structure import Kind, Structure
from barnsite.siting.logic import Answer, unless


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

    @property
    def filed_on(self) -> date:
        return self.law.on

    def of_kind(self, *kinds: Kind) -> list[Structure]:
        return [structure for structure in self.structures if structure.kind in kinds]

    @property
    def ordinances(self) -> tuple[Ordinance, ...]:
        """Those that were named or, while none is, one of which every fact needs the key `ordinance`."""
        named = self.application.ordinance
        if isinstance(named, Unknown):
            return (_unnamed_ordinance(named),)
        return named

    def authority(self, ordinance: Ordinance) -> str | None:
        """The name that sets an ordinance's findings apart, where there are several."""
        return ordinance.label() if len(self.ordinances) > 1 else None

    def unless_wpdes(self, cite: str, subject_matter: str, findings: Iterable[Finding]) -> list[Finding]:
        """A section's findings, or its exemption for a WPDES permit that covers the whole facility."""
        permit = self.application.facility.wpdes
        if isinstance(permit, Nil | Unknown):
            covered = Answer(permit if isinstance(permit, Unknown) else False)
        else:

            def within(units: Decimal | Unknown) -> Truth:
                return given_both(permit.permitted_au, units, operator.ge)

            covered = Answer(all_of(permit.same_facility, permit.copy_attached)) & self.size.test(within)
        message = f"A WPDES permit covers the whole facility and is attached, so the {subject_matter} do not apply."
        exemption = self.law.rule(cite).read("wpdes").exempt(message)
        return unless(covered, exemption, findings, "A WPDES permit for the whole facility would lift this.")
