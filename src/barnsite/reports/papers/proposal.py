"""What a farm proposes, for a reader who does not think in animal units."""

from collections.abc import Iterator
from decimal import Decimal

from barnsite.core.facts import Unknown, known_or
from barnsite.core.words import number, spaced
from barnsite.siting.documents.application import Application
from barnsite.siting.documents.herd import ANIMAL_NAMES

_MOST_NAMED = 5
_WORKS = {"new": "To be built", "altered": "To be altered"}


def proposal(application: Application) -> Iterator[tuple[str, str]]:
    """Labelled facts. What the application does not give in full is left out."""
    if animals := herd_in_words(application):
        yield "Herd at full size", _shortened(animals, "kinds", "; ")
    for status, label in _WORKS.items():
        structures = [s for s in known_or(application.structures, ()) if known_or(s.status, None) == status]
        if structures:
            yield label, _shortened([f"{s.id} ({spaced(s.kind)})" for s in structures], "structures", ", ")


def stated_units(application: Application) -> Decimal | None:
    """What was applied for is the applicant's own figure, where the file has it. An approval authorizes that."""
    return known_or(application.claimed.animal_units, None) if application.claimed else None


def herd_in_words(application: Application) -> list[str]:
    herd = application.herd
    if isinstance(herd, Unknown) or any(isinstance(head, Unknown) for head in herd.values()):
        return []
    return [f"{number(head)} {ANIMAL_NAMES[animal]}" for animal, head in herd.items() if head]


def _shortened(names: list[str], plural: str, between: str) -> str:
    if len(names) > _MOST_NAMED + 1:
        names = [*names[:_MOST_NAMED], f"and {len(names) - _MOST_NAMED:,} more {plural}"]
    return between.join(names)
