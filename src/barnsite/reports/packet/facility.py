"""The farm's own facts in words, as the form and the plans print them."""

from collections.abc import Iterator

from barnsite.core.facts import Unknown, known_or
from barnsite.core.words import listed, number, spaced, upper_first
from barnsite.reports.papers.dossier import Dossier
from barnsite.reports.papers.parts import or_blank
from barnsite.reports.papers.tree import Blank, Text
from barnsite.siting.documents.herd import ANIMAL_NAMES
from barnsite.siting.documents.structure import Structure

_STATUSES = {"existing": "Existing", "new": "New", "altered": "Substantially altered", "closing": "To be closed"}


def location(dossier: Dossier) -> Text:
    application = dossier.application
    county = application.county
    return or_blank(application.location, "address, or section, town and range", 44), (
        "" if isinstance(county, Unknown) else f"\n{county} County"
    )


def herd(dossier: Dossier) -> Text:
    if isinstance(animals := dossier.farm.size.herd, Unknown):
        return Blank("kinds and numbers of animals", 44)
    return "; ".join(_heads(animals)) or "None"


def _heads(animals: dict[str, int | Unknown]) -> Iterator[str]:
    for animal, head in animals.items():
        if head != 0:
            yield f"{'An unknown number of' if isinstance(head, Unknown) else number(head)} {ANIMAL_NAMES[animal]}"


def kind_of(structure: Structure) -> str:
    return "Waste storage under housing" if structure.under_housing is True else upper_first(spaced(structure.kind))


def status_of(structure: Structure) -> Text:
    return _STATUSES.get(known_or(structure.status, ""), Blank("not given", 14))


def named(structures: list[Structure]) -> str:
    """Those that will stand."""
    return upper_first(listed(each.id for each in structures if each.status != "closing"))
