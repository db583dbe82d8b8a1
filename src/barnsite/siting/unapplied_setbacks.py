"""ATCP 51.30: a long local setback that no stricter standard backs, beside a standard that may be meant to."""

from collections.abc import Iterator
from decimal import Decimal

from barnsite.core.facts import Unknown, known_or
from barnsite.core.findings import Doubt, Finding, Topic
from barnsite.core.words import feet, listed, quoted
from barnsite.siting.documents.distances import NOUNS
from barnsite.siting.documents.local_standard import SETBACK_SUBJECTS, SetbackSubject, StricterStandard
from barnsite.siting.documents.ordinance import Ordinance
from barnsite.siting.documents.structure import Structure
from barnsite.siting.doubts import CONSISTENCY, doubted
from barnsite.siting.farm import Farm
from barnsite.siting.setbacks.lines import (
    BOUNDARIES,
    SUBJECT_OF,
    Boundary,
    cap,
    is_large,
    setbacks_in_force,
    written_setback,
)

_CURE = "If the standard is that setback, choose that setback as what it regulates."


def doubts(farm: Farm, ordinance: Ordinance, standard: StricterStandard) -> Iterator[Finding]:
    """`standard` may be filed under the wrong subject, or under too few."""
    if CONSISTENCY not in farm.law or standard.regulates(*SETBACK_SUBJECTS, "other") is not True:
        return
    standards, kept = known_or(ordinance.stricter_standards, ()), farm.law.number("local_setback").holds_for
    missed = [
        (f"{feet(written)} {purpose}", it.name)
        for it in farm.structures
        if it.is_livestock_structure and it.status in ("new", "altered")
        for boundary in BOUNDARIES
        for subject, written, purpose in _above_the_state(farm, ordinance, it, boundary)
        if all(each.regulates(subject) is False for each in standards)
        if kept(it.distances_ft.to(boundary).nearest_known, limit=written) is False
    ]
    if missed:
        setbacks, names = (listed(dict.fromkeys(each)) for each in zip(*missed, strict=True))
        message = (
            f"The ordinance's setback of {setbacks} is not applied, because no stricter standard is listed for it. "
            f"But the stricter standard on {quoted(standard.covers)} may be that setback, and then {names} would be "
            "too near."
        )
        doubt = Doubt(f"subject of the standard on {standard.covers}", "another subject", setbacks)
        yield doubted(
            farm.law.rule(CONSISTENCY).bearing_on(Topic.LOCATION).read("doubted_ordinance"),
            farm.application,
            doubt,
            message,
            _CURE,
        )


def _above_the_state(
    farm: Farm, ordinance: Ordinance, it: Structure, boundary: Boundary
) -> Iterator[tuple[SetbackSubject, Decimal, str]]:
    setbacks, is_large_farm = setbacks_in_force(farm, ordinance), is_large(farm).truth
    for large in (False, True) if isinstance(is_large_farm, Unknown) else (is_large_farm,):
        written = written_setback(setbacks, boundary, large=large)
        if isinstance(written, Decimal) and written > cap(farm.law, boundary, large=large).amount:
            yield SUBJECT_OF[boundary], written, f"from a {NOUNS[boundary]}"
    own = setbacks.for_waste_storage
    if it.is_storage_structure and isinstance(own, Decimal) and own > farm.law.number("storage_setback").amount:
        yield "waste_storage_setback", own, "for waste storage"
