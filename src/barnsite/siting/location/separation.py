"""The one test behind every setback: a structure keeps its distance from each feature, or is excused for it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal

from barnsite.core.facts import Truth, Unknown, all_of, any_of, given_both, unknown
from barnsite.core.findings import Finding
from barnsite.core.words import feet, listed, sentence
from barnsite.law.in_force import Details, Rule
from barnsite.siting.documents.distances import UNNAMED, Nearby, Target
from barnsite.siting.documents.structure import Structure
from barnsite.siting.logic import Span

NOUNS: dict[Target, str] = {
    "property_line": "property line",
    "road": "road right-of-way",
    "private_well": "private well",
    "community_well": "community well",
    "navigable_lake": "navigable lake",
    "navigable_stream": "navigable stream",
    "neighbor": "neighbor",
}
SURVEY_ADVICE = "This is within the map's accuracy of the limit. Have it surveyed."


@dataclass(frozen=True, slots=True)
class Excuse:
    """An exception to a setback, which holds for a structure as a whole or feature by feature."""

    rule: Rule
    because: str
    holds: Truth
    for_feature: Callable[[str, Decimal], Truth] | None = None

    def covers(self, name: str, distance: Decimal) -> Truth:
        if self.holds is False or self.for_feature is None:
            return self.holds
        return all_of(self.holds, self.for_feature(name, distance))

    @property
    def covers_all(self) -> bool:
        return self.holds is True and self.for_feature is None


def no_closer_than(other: Nearby, key: str) -> Callable[[str, Decimal], Truth]:
    """Whether a distance to a feature is at least `other`'s distance to that same feature, found at `key`."""

    def test(name: str, distance: Decimal) -> Truth:
        if name in other.features:
            return given_both(distance, other.features[name], Decimal.__ge__)
        if name == UNNAMED or not other.features:
            return given_both(distance, other.nearest, Decimal.__ge__)
        if UNNAMED in other.features and distance < other.nearest_known:
            return False
        return unknown(f"{key}.{name}", f'How far from "{name}"? Name each one as in the other distances.')

    return test


def not_moved_toward(structure: Structure, target: Target) -> Callable[[str, Decimal], Truth]:
    key = f"structures.{structure.id}.previous_distances_ft.{target}"
    return no_closer_than(structure.previous_distances_ft.to(target), key)


def keeps(distance: Decimal, limit: Span) -> Truth:
    """A setback is met at exactly its distance."""
    return limit.test(lambda needed: distance >= needed)


def separation(rule: Rule, structure: Structure, target: Target, limit: Span, excuses: Sequence[Excuse]) -> Finding:
    nearby = structure.distances_ft.to(target)
    verdicts = {
        name: any_of(keeps(distance, limit), *(excuse.covers(name, distance) for excuse in excuses))
        for name, distance in nearby.known.items()
    }
    unmeasured = all_of(
        nearby.complete_within(limit.high), *(d for d in nearby.features.values() if isinstance(d, Unknown))
    )
    blanket = next((excuse for excuse in excuses if excuse.covers_all), None)
    inside = {name: distance for name, distance in nearby.known.items() if keeps(distance, limit) is not True}
    truth = all_of(*verdicts.values(), blanket is not None or unmeasured)
    rule = rule.read("exact_distance", when=limit.low in nearby.known.values())
    needed = feet(limit.low) if limit.low == limit.high else f"at least {feet(limit.low)}"
    details: Details = {
        "measured": feet(nearby.nearest_known, against=limit.low) if nearby.known else None,
        "limit": feet(limit.low) if limit.low == limit.high else None,
    }
    if truth is False:
        offending = {name: distance for name, distance in inside.items() if verdicts[name] is False}
        finding = rule.fails(sentence(f"{_stands(structure, target, offending, limit)} and needs {needed}"), **details)
    elif isinstance(truth, Unknown):
        finding = rule.needs(truth, _doubt(structure, target, inside, limit), **details)
    elif inside or unmeasured is not True:
        excuse = blanket or next(e for e in excuses if any(e.covers(*entry) is True for entry in inside.items()))
        stands = _stands(structure, target, inside, limit) if inside else f"{structure.name} may stay where it is"
        used = excuse.rule.using(*rule.bases).read("one_line", when=bool(excuse.for_feature) and UNNAMED in inside)
        finding = used.exempt(sentence(f"{stands}{', but' if inside else ':'} {excuse.because}"), **details)
    elif nearby.known:
        nearest = dict([min(nearby.known.items(), key=lambda entry: entry[1])])
        needs = feet(limit.high) if limit.low == limit.high else f"at most {feet(limit.high)}"
        finding = rule.meets(sentence(f"{_stands(structure, target, nearest, limit)} and needs {needs}"), **details)
    else:
        finding = rule.meets(f"No {NOUNS[target]} is near {structure.name}.", **details)
    return finding.advising(SURVEY_ADVICE) if not blanket and nearby.close_to(limit.low) else finding


def _stands(structure: Structure, target: Target, distances: dict[str, Decimal], limit: Span) -> str:
    places = (
        f"{feet(distance, against=limit.low)} from the {NOUNS[target]}" + (f' "{name}"' if name != UNNAMED else "")
        for name, distance in distances.items()
    )
    return f"{structure.name} is {listed(places)}"


def _doubt(structure: Structure, target: Target, inside: dict[str, Decimal], limit: Span) -> str:
    if not inside:
        needs = f" It needs {feet(limit.low)}." if limit.low == limit.high else ""
        return f"It is not known how far {structure.name} is from the nearest {NOUNS[target]}.{needs}"
    stands = _stands(structure, target, inside, limit)
    if limit.low == limit.high:
        return sentence(f"{stands} and needs {feet(limit.low)}, unless an exception applies")
    return sentence(f"{stands}, and the distance that it needs is not known")
