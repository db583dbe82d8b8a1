"""Every standard of ATCP 51.02 to 51.20, applied to one application."""

from datetime import date

from barnsite.core.facts import known_or
from barnsite.core.findings import Part, Review
from barnsite.law.in_force import Law
from barnsite.siting import animal_units, approval, definitions, local_standards
from barnsite.siting.documents.application import Application
from barnsite.siting.farm import Farm
from barnsite.siting.location import section as location
from barnsite.siting.odor import section as odor
from barnsite.siting.runoff import section as runoff
from barnsite.siting.waste import nutrients, storage

SECTIONS = (approval, local_standards, location, odor, nutrients, storage, runoff)


def farm_of(application: Application, law: Law) -> tuple[Farm, Part]:
    """What the rules work from, and what the review says of how it was worked out."""
    size, counting = animal_units.count(law, application)
    kind, idling = definitions.facility_kind(law, application.facility)
    structures, classifying = definitions.classified(law, known_or(application.structures, ()))
    return Farm(application, law, size, kind, structures), Part.join([counting, idling, classifying])


def review_siting(application: Application, law: Law, as_of: date) -> Review:
    farm, groundwork = farm_of(application, law)
    title = known_or(application.name, "Unnamed farm")
    blank = Review(kind="application", title=title, as_of=as_of, law_date=law.on, findings=())
    return blank.joined(groundwork, *(section.review(farm) for section in SECTIONS))
