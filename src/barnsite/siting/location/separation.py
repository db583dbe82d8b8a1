"""The one test behind every setback: a structure keeps its distance from each feature, or is excused for it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from barnsite.core.facts import Truth, Unknown, all_of, any_of, given_both, unknown
from barnsite.core.findings import Cure, Finding, Outcome, Remedy, Shortfall
from barnsite.core.spans import Span
from barnsite.core.words import feet, listed, sentence
from barnsite.law.in_force import Details, Rule
from barnsite.siting.documents.distances import NOUNS, UNNAMED, Nearby, Target
from barnsite.siting.documents.structure import Structure
from barnsite.siting.logic import advising_a_survey
from barnsite.siting.setbacks.setback import Setback


@dataclass(frozen=True, slots=True)
class Excuse:
    """One of a setback's exceptions, as it bears on a structure."""

    rule: Rule
    """The paragraph that makes the exception."""
    because: str
    """Why the structure is excused, if it is."""
    holds: Truth
    """Whether the structure as a whole qualifies."""
    for_feature: Callable[[str, Decimal], Truth] | None = None
    """A further test of its distance to each line, road or well, by that feature's name."""

    def covers(self, name: str, distance: Decimal) -> Truth:
        if self.holds is False or self.for_feature is None:
            return self.holds
        return all_of(self.holds, self.for_feature(name, distance))

    def provided(self, it: str, test: Callable[[str, Decimal], Truth]) -> "Excuse":
        """The same exception with one more condition on each feature, which `it` puts into words."""

        def both(name: str, distance: Decimal) -> Truth:
            return all_of(self.for_feature(name, distance) if self.for_feature else True, test(name, distance))

        return replace(self, because=f"{self.because} and {it}", for_feature=both)

    @property
    def covers_all(self) -> bool:
        return self.holds is True and self.for_feature is None


def no_closer_than(other: Nearby, key: str) -> Callable[[str, Decimal], Truth]:
    """Whether a distance to a feature is at least `other`'s distance to that same feature, found at `key`."""

    def test(name: str, distance: Decimal) -> Truth:
        if name in other.features:
            return given_both(distance, other.along.get(name, other.features[name]), Decimal.__ge__)
        if name == UNNAMED or not other.features:
            return given_both(distance, other.nearest, Decimal.__ge__)
        if UNNAMED in other.features and distance < other.nearest_known:
            return False
        return unknown(f"{key}.{name}", f'How far from "{name}"?', "Name each one as in the other distances.")

    return test


def not_moved_toward(structure: Structure, target: Target) -> Callable[[str, Decimal], Truth]:
    key = f"structures.{structure.id}.previous_distances_ft.{target}"
    earlier = structure.previous_distances_ft.to(target)
    blanks = {name for name, feet in earlier.known.items() if not feet} if earlier.accuracy_ft is None else set()
    hint = "An earlier 0 ft is taken for a blank. If it did stand on the line, give 0.1 ft."
    asked, test = unknown(key, f"How far from the {NOUNS[target]} was it before?", hint), no_closer_than(earlier, key)
    return lambda name, distance: asked if distance and blanks & {name, UNNAMED} else test(name, distance)


def separation(rule: Rule, structure: Structure, setback: Setback, excuses: Sequence[Excuse]) -> Finding:
    nearby, limit = structure.distances_ft.to(setback.target), setback.limit
    rule = rule.read("exact_distance", when=limit.low in nearby.known.values())
    words = _Separation(rule, structure, setback.target, limit)
    inside = {name: distance for name, distance in nearby.known.items() if setback.is_kept_at(distance) is not True}
    allowed = {
        name: any_of(setback.is_kept_at(distance), *(excuse.covers(name, distance) for excuse in excuses))
        for name, distance in inside.items()
    }
    blanket = next((excuse for excuse in excuses if excuse.covers_all), None)
    all_measured = nearby.all_clear(limit.high, lambda _: True)
    truth = all_of(*allowed.values(), blanket is not None or all_measured)
    if truth is False:
        inside = {name: distance for name, distance in inside.items() if allowed[name] is False}
        finding = words.fails(inside)
    elif isinstance(truth, Unknown):
        finding = words.needs(truth, inside)
    elif inside or all_measured is not True:
        used = blanket or next(e for e in excuses if any(e.covers(*feature) is True for feature in inside.items()))
        finding = words.excused(used, inside)
    else:
        finding = words.meets(nearby)
    if any(setback.is_kept_at(distance) is False for distance in inside.values()):
        finding = finding.but(compares=(f"structures.{structure.id}.distances_ft.{setback.target}",))
    # An excused structure passes on its stated age, wherever the map puts it.
    if finding.outcome is not Outcome.EXEMPT:
        finding = finding.but(evidence=nearby.evidence(*inside))
    finding = advising_a_survey(finding, when=not blanket and nearby.close_to(limit.low))
    return finding.cured_by(Cure(Remedy.MOVE_STRUCTURE))


@dataclass(frozen=True, slots=True)
class _Separation:
    """The words for each way that the test can come out. `near` holds the features that it turns on."""

    rule: Rule
    structure: Structure
    target: Target
    limit: Span[Decimal]

    def meets(self, nearby: Nearby) -> Finding:
        if least := nearby.at_least_ft:
            found = f"at least {feet(least)}"
            message = f"{self.structure.name} is {found} from any {NOUNS[self.target]} and needs {self._at_most}"
            return self.rule.meets(sentence(message), measured=found, limit=self._exactly)
        if not nearby.known:
            return self.rule.meets(f"No {NOUNS[self.target]} is near {self.structure.name}.", **self._details({}))
        near = dict([min(nearby.known.items(), key=lambda feature: feature[1])])
        return self.rule.meets(sentence(f"{self._stands(near)} and needs {self._at_most}"), **self._details(near))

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

    @property
    def _at_most(self) -> str:
        return self._exactly or f"at most {feet(self.limit.high)}"

    def _stands(self, near: dict[str, Decimal]) -> str:
        places = (
            f"{feet(distance, against=self.limit.low)} from the {NOUNS[self.target]}" + (f' "{name}"' if name else "")
            for name, distance in near.items()
        )
        return f"{self.structure.name} is {listed(places)}"

    def _details(self, near: dict[str, Decimal]) -> Details:
        return {"measured": feet(min(near.values()), against=self.limit.low) if near else None, "limit": self._exactly}
