"""ATCP 51.30: a distance in the description of a local standard, which new work does not keep."""

from collections.abc import Collection, Iterator
from decimal import Decimal

from barnsite.core.facts import known_or
from barnsite.core.findings import Doubt, Finding, Topic
from barnsite.core.words import feet, quoted
from barnsite.siting.documents.distances import NOUNS, Target
from barnsite.siting.documents.local_standard import StricterStandard
from barnsite.siting.documents.structure import Structure
from barnsite.siting.doubts import CONSISTENCY, doubted
from barnsite.siting.farm import Farm
from barnsite.siting.setbacks.lines import BOUNDARIES, SUBJECT_OF
from barnsite.siting.setbacks.wells import WELLS
from barnsite.siting.structure_names import KINDS_IN_WORDS, speaks_of
from barnsite.siting.written_distances import FEET_IN_WORDS, targets_called

_CURE = (
    "If it is a setback from property lines or roads, choose that as what it regulates, and give its distance among "
    "the ordinance's setbacks."
)


def doubts(farm: Farm, standard: StricterStandard, checked: Collection[object]) -> Iterator[Finding]:
    """`checked` holds the distances that are judged with the other setbacks."""
    figures = (Decimal(found[1].replace(",", "")) for found in FEET_IN_WORDS.finditer(standard.covers))
    longest = max((figure for figure in figures if figure not in checked), default=0)
    distances = [
        (it.distances_ft.to(target).nearest_known, it.name, target)
        for it in farm.structures
        if longest and it.status in ("new", "altered")
        for target in _kept_from(standard, it)
    ]
    if CONSISTENCY in farm.law and distances and min(distances)[0] < longest:
        distance, name, target = min(distances)
        doubt = Doubt(f"distance in the standard on {standard.covers}", feet(Decimal(longest)), feet(distance))
        message = (
            f"The stricter local standard on {quoted(standard.covers)} speaks of {doubt.stated}, which barnsite has "
            f"not checked, and {name} is {doubt.found} from a {NOUNS[target]}."
        )
        yield doubted(
            farm.law.rule(CONSISTENCY).bearing_on(Topic.LOCATION).read("doubted_ordinance"),
            farm.application,
            doubt,
            message,
            _CURE,
        )


def _kept_from(standard: StricterStandard, it: Structure) -> Iterator[Target]:
    """Where no choice says what is regulated, it may be a setback of whatever the description names."""
    subjects = known_or(standard.regulated, ("other",))
    kinds = [kind for kind in KINDS_IN_WORDS if speaks_of(standard.covers, kind)]
    if kinds and it.kind not in kinds:
        return
    yield from (boundary for boundary in BOUNDARIES if SUBJECT_OF[boundary] in subjects)
    if "waste_storage_setback" in subjects and it.is_storage_structure:
        yield from BOUNDARIES
    if "well_setback" in subjects:
        yield from WELLS
    if "other" in subjects:
        yield from targets_called(standard.covers) or BOUNDARIES
