"""Every standard of ch. ATCP 51, applied to one application."""

from collections.abc import Iterator
from datetime import date
from decimal import Decimal

from barnsite.core.facts import known_or
from barnsite.core.findings import Part, Review
from barnsite.law.in_force import Law
from barnsite.siting import (
    animal_units,
    approval,
    assumptions,
    definitions,
    distance_doubts,
    larger_herds,
    local_standards,
    ordinance_doubts,
    other_readings,
    plans,
    structure_doubts,
    wpdes,
)
from barnsite.siting.documents.application import Application
from barnsite.siting.documents.structure import Shape, Structure
from barnsite.siting.farm import Farm
from barnsite.siting.location import section as location
from barnsite.siting.odor import section as odor
from barnsite.siting.runoff import section as runoff
from barnsite.siting.waste import land_doubts, nutrients, storage

SECTIONS = {
    "ATCP 51.02": approval,
    "ATCP 51.10": local_standards,
    "ATCP 51.12": location,
    "ATCP 51.14": odor,
    "ATCP 51.16": nutrients,
    "ATCP 51.18": storage,
    "ATCP 51.20": runoff,
    "ATCP 51.30": plans,
}
DEADLINES = ("completeness_notice", "decision", "appeal", "department_filing", "start_by")
"""The deadlines that every review has among its figures, if only as unknown."""


def farm_of(application: Application, law: Law) -> tuple[Farm, Part]:
    """What the rules work from, with whatever is assumed, and what the review says of how it was worked out."""
    return _farm_as_given(assumptions.at_the_state_limits(application, law)[0], law)


def _farm_as_given(application: Application, law: Law) -> tuple[Farm, Part]:
    size, counting = animal_units.count(law, application)
    kind, idling = definitions.facility_kind(law, application.facility)
    structures, classifying = definitions.classified(law, known_or(application.structures, ()))
    proceedings = application.proceedings() if application.events else ()
    receipts = tuple((each.authority, each.receipt.date) for each in proceedings if each.authority and each.receipt)
    return Farm(application, law, size, kind, structures, receipts), Part.join([counting, idling, classifying])


def review_siting(application: Application, law: Law, as_of: date) -> Review:
    as_given = _review_as_given(application, law, as_of)
    filled, assumed = assumptions.at_the_state_limits(application, law)
    return assumptions.marked(_review_as_given(filled, law, as_of), as_given, assumed) if assumed else as_given


def _review_as_given(application: Application, law: Law, as_of: date) -> Review:
    farm, groundwork = _farm_as_given(application, law)
    blank = Review(kind="application", title=application.shown_name, as_of=as_of, law_date=law.on, findings=())
    no_events = Part(figures={"deadlines": dict.fromkeys(DEADLINES), "may_populate": None})
    sections = _sections(farm)
    of_the_herd = larger_herds.review(farm, sections, _sections)
    doubts = (
        ordinance_doubts.review(farm),
        structure_doubts.review(farm),
        distance_doubts.review(farm),
        other_readings.review(farm),
        land_doubts.review(farm),
    )
    standards = blank.joined(
        groundwork, Part(notes=tuple(wpdes.notes(farm))), sections, of_the_herd, *doubts, no_events
    )
    return standards.joined(*_case(farm, standards))


def _sections(farm: Farm) -> Part:
    return Part.join(section.review(farm) for cite, section in SECTIONS.items() if cite in farm.law)


def _states_a_figure(structure: Structure) -> bool:
    sizes = (structure.area_sqft, structure.volume_cuft) if isinstance(structure.shape, Shape) else ()
    return any(isinstance(figure, Decimal) for figure in (structure.capacity_au, *sizes))


def _case(farm: Farm, standards: Review) -> Iterator[Part]:
    """What the file says of a case. Most say nothing, and then none of these rules is even loaded."""
    application = farm.application
    if application.events or application.notices or farm.filed_on > standards.as_of:
        from barnsite.siting.case import dates

        yield Part(notes=tuple(dates.remarks(application, standards.as_of)))
    if application.submitted:
        from barnsite.siting.case import completeness

        yield Part(tuple(completeness.RULES.apply(farm.law, None, farm, application.submitted)))
    if application.claimed or any(map(_states_a_figure, farm.structures)):
        from barnsite.siting.case import consistency

        yield consistency.review(farm, standards)
    if application.conditions:
        from barnsite.siting.case import conditions

        yield Part(tuple(conditions.RULES.apply(farm.law, None, farm, standards.findings)))
    if application.events or application.later_census:
        from barnsite.siting.case import section

        yield section.review(farm, standards)
