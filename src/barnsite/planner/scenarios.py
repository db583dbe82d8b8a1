"""The setbacks by which a county is screened: under the application's own ordinances, or under a proposed one."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from barnsite.core.errors import InputError, Problem
from barnsite.core.facts import known_or
from barnsite.core.messages import mention, say
from barnsite.core.words import feet, fold, listed, quoted, suggestion
from barnsite.planner.setbacks import Clearance, setbacks_for
from barnsite.siting.documents.application import Application
from barnsite.siting.documents.distances import NOUNS
from barnsite.siting.documents.ordinance import Ordinance, Setbacks
from barnsite.siting.documents.structure import Structure
from barnsite.siting.farm import Farm, law_for
from barnsite.siting.review import farm_of
from barnsite.siting.setbacks.lines import BOUNDARIES, is_large, local_setback, setbacks_in_force, written_setback


@dataclass(frozen=True, slots=True)
class Scenario:
    name: str
    structure: Structure
    setbacks: tuple[Clearance, ...]
    notes: tuple[str, ...]


def structure_named(application: Application, typed: str | None) -> Structure:
    structures = {structure.id: structure for structure in known_or(application.structures, ())}
    if not structures:
        raise InputError([Problem.at_key("structures", "List the structure to be placed.", ("structures",))])
    folded = {fold(id_): structure for id_, structure in structures.items()}
    if typed is None and len(structures) == 1:
        return next(iter(structures.values()))
    if typed is not None and (found := structures.get(typed) or folded.get(fold(typed))):
        return found
    lead = (
        mention("Name one with --structure.", "Choose a structure.")
        if typed is None
        else f"There is no structure {quoted(typed)}."
    )
    raise InputError([Problem("", say(lead, " ", suggestion(typed or "", structures)), ("structures",))])


def scenario(application: Application, structure: Structure, as_of: date, instead: Ordinance | None = None) -> Scenario:
    """An ordinance that stands `instead` is judged as of the day when all of it is in force."""
    if instead:
        day = max([known_or(application.filed_on, as_of), *_dates(instead)])
        application = application.but(ordinance=(instead,), filed_on=day)
    farm = farm_of(application, law_for(application, as_of))[0]
    name = listed(filter(None, (ordinance.label() for ordinance in farm.ordinances)))
    name = name or ("the other ordinance" if instead else "the application's ordinance")
    return Scenario(name, structure, tuple(setbacks_for(farm, structure)), tuple(_capped(farm, structure)))


def _dates(ordinance: Ordinance) -> Iterator[date]:
    effective = ordinance.setbacks.effective_on if isinstance(ordinance.setbacks, Setbacks) else None
    enacted = (standard.enacted_on for standard in known_or(ordinance.stricter_standards, ()))
    days = (day for day in (ordinance.effective_on, effective, *enacted) if isinstance(day, date))
    return (date.fromordinal(min(day.toordinal() + 1, date.max.toordinal())) for day in days)


def _capped(farm: Farm, structure: Structure) -> Iterator[str]:
    large = is_large(farm).truth is not False
    for ordinance in farm.ordinances:
        setbacks = setbacks_in_force(farm, ordinance)
        own = structure.is_storage_structure and isinstance(setbacks.waste_storage_ft, Decimal)
        for boundary in BOUNDARIES if structure.is_livestock_structure else ():
            written = setbacks.waste_storage_ft if own else written_setback(setbacks, boundary, large=large)
            lawful = local_setback(farm, ordinance, structure, boundary, large=large).limit.high
            lawful = max(lawful, farm.law.number("storage_setback").amount) if own else lawful
            if isinstance(written, Decimal) and written > lawful:
                yield (
                    f"{ordinance.label() or 'The ordinance'} sets {feet(written)} from a {NOUNS[boundary]}, but only "
                    f"{feet(lawful)} counts without the findings of ATCP 51.10(3)."
                )
