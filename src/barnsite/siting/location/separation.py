"""The one test behind every setback: a structure keeps its distance from each feature, or is excused for it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal

from barnsite.core.facts import Truth, Unknown, all_of, any_of, given_both, unknown
from barnsite.core.findings import Finding, Shortfall
from barnsite.core.spans import Span
from barnsite.core.words import feet, listed, sentence
from barnsite.law.entries import Value
from barnsite.law.in_force import Details, Rule
from barnsite.siting.documents.distances import UNNAMED, Nearby, Target
from barnsite.siting.documents.structure import Structure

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


def keeps(distance: Decimal, limit: Span[Decimal], least: Value[Decimal] | None = None) -> Truth:
    """A setback is met at exactly its distance, unless `least`, the value that it comes from, says otherwise."""
    return limit.test(lambda needed: least.holds_for(distance, limit=needed) if least else distance >= needed)


def separation(
    rule: Rule,
    structure: Structure,
    target: Target,
    limit: Span[Decimal],
    excuses: Sequence[Excuse],
    least: Value[Decimal] | None = None,
) -> Finding:
    nearby = structure.distances_ft.to(target)
    test = _Separation(rule.read("exact_distance", when=limit.low in nearby.known.values()), structure, target, limit)
    inside = {name: distance for name, distance in nearby.known.items() if keeps(distance, limit, least) is not True}
    allowed = {
        name: any_of(keeps(distance, limit, least), *(excuse.covers(name, distance) for excuse in excuses))
        for name, distance in inside.items()
    }
    blanket = next((excuse for excuse in excuses if excuse.covers_all), None)
    all_measured = nearby.all_clear(limit.high, lambda _: True)
    truth = all_of(*allowed.values(), blanket is not None or all_measured)
    if truth is False:
        finding = test.fails({name: distance for name, distance in inside.items() if allowed[name] is False})
    elif isinstance(truth, Unknown):
        finding = test.needs(truth, inside)
    elif inside or all_measured is not True:
        used = blanket or next(e for e in excuses if any(e.covers(*feature) is True for feature in inside.items()))
        finding = test.excused(used, inside)
    else:
        finding = test.meets(nearby)
    return finding.advising(SURVEY_ADVICE) if not blanket and nearby.close_to(limit.low) else finding


@dataclass(frozen=True, slots=True)
class _Separation:
    """The words for each way that the test can come out. `near` holds the features that it turns on."""

    rule: Rule
    structure: Structure
    target: Target
    limit: Span[Decimal]

    def meets(self, nearby: Nearby) -> Finding:
        if not nearby.known:
            return self.rule.meets(f"No {NOUNS[self.target]} is near {self.structure.name}.", **self._details({}))
        near = dict([min(nearby.known.items(), key=lambda feature: feature[1])])
        needed = self._exactly or f"at most {feet(self.limit.high)}"
        return self.rule.meets(sentence(f"{self._stands(near)} and needs {needed}"), **self._details(near))

    def fails(self, near: dict[str, Decimal]) -> Finding:
        needed = self._exactly or f"at least {feet(self.limit.low)}"
        finding = self.rule.fails(sentence(f"{self._stands(near)} and needs {needed}"), **self._details(near))
        return finding.but(shortfalls=tuple(Shortfall(self.target, *each, self.limit.low) for each in near.items()))

    def excused(self, excuse: Excuse, near: dict[str, Decimal]) -> Finding:
        stands = f"{self._stands(near)}, but" if near else f"{self.structure.name} may stay where it is:"
        rule = excuse.rule.using(*self.rule.bases).read("one_line", when=bool(excuse.for_feature) and UNNAMED in near)
        return rule.exempt(sentence(f"{stands} {excuse.because}"), **self._details(near))

    def needs(self, facts: Unknown, near: dict[str, Decimal]) -> Finding:
        if not near:
            message = f"It is not known how far {self.structure.name} is from the nearest {NOUNS[self.target]}"
            message += f". It needs {self._exactly}" if self._exactly else ""
        elif self._exactly:
            message = f"{self._stands(near)} and needs {self._exactly}, unless an exception applies"
        else:
            message = f"{self._stands(near)}, and the distance that it needs is not known"
        return self.rule.needs(facts, sentence(message), **self._details(near))

    @property
    def _exactly(self) -> str | None:
        return feet(self.limit.low) if self.limit.low == self.limit.high else None

    def _stands(self, near: dict[str, Decimal]) -> str:
        places = (
            f"{feet(distance, against=self.limit.low)} from the {NOUNS[self.target]}" + (f' "{name}"' if name else "")
            for name, distance in near.items()
        )
        return f"{self.structure.name} is {listed(places)}"

    def _details(self, near: dict[str, Decimal]) -> Details:
        return {"measured": feet(min(near.values()), against=self.limit.low) if near else None, "limit": self._exactly}
