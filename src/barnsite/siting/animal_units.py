"""ATCP 51.04 and worksheet 1: how many animal units the facility has."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal

from barnsite.core.facts import Truth, Unknown, all_of, any_of, given, given_both, known_or, missing, unknown
from barnsite.core.findings import Basis, Evidence, Finding, Highlight, Note, Part, Working, distinct
from barnsite.core.messages import in_files
from barnsite.core.spans import Span
from barnsite.core.words import number
from barnsite.law.entries import Value
from barnsite.law.in_force import Law
from barnsite.siting.census import Stretch, gaps, rest_of_the_year, stretches, sustained
from barnsite.siting.documents.animals import COUNTED_AS
from barnsite.siting.documents.application import Application
from barnsite.siting.documents.distances import FAR
from barnsite.siting.documents.facility import Facility, OtherFacility, SeparateSpecies
from barnsite.siting.documents.herd import ANIMAL_NAMES, SPECIES, Herd, Period, joined_herds
from barnsite.siting.logic import Answer


@dataclass(frozen=True, slots=True)
class Size:
    """A count of animal units."""

    units: Decimal | Unknown
    herd: Herd | Unknown
    """The animals that make it up; from a census, those of a day that sets it."""
    floor: Decimal = Decimal(0)
    """What the known animals come to by firm law alone."""
    bases: tuple[Basis, ...] = ()
    bounds: Span[Decimal] | None = None
    """The least and the most that it may be, where a census leaves out days. Limits are tested at both."""

    def __add__(self, other: "Size") -> "Size":
        herd = joined_herds([self.herd, other.herd])
        bounds = self._span + other._span if self.bounds or other.bounds else None
        return Size(
            self.units + other.units, herd, self.floor + other.floor, distinct(self.bases + other.bases), bounds
        )

    @property
    def _span(self) -> Span[Decimal]:
        return self.bounds or Span.of(self.units)

    def test(self, holds: Callable[[Decimal | Unknown], Truth]) -> Answer:
        """A comparison's result. It is firm, whatever else is kept, once the floor alone decides it."""
        at_floor = holds(self.floor)
        if at_floor is holds(FAR):
            return Answer(at_floor)
        return Answer(self.bounds.test(holds) if self.bounds else holds(self.units)).by(*self.bases)

    @property
    def figure(self) -> str | None:
        """The count in words, as far as it is known."""
        if not isinstance(self.units, Unknown):
            return number(self.units, 3)
        if self.bounds and self.bounds.high < FAR:
            return f"between {number(self.bounds.low, 3)} and {number(self.bounds.high, 3)}"
        return f"at least {number(self.floor, 3)}" if self.floor else None

    def __str__(self) -> str:
        return f"{self.figure or 'an unknown number of'} animal units"


def factor(law: Law, animal: str) -> Value[Decimal]:
    return law.number(f"unit_factor.{COUNTED_AS.get(animal, animal)}")


def herd_size(law: Law, herd: Herd | Unknown) -> Size:
    if isinstance(herd, Unknown):
        return Size(herd, herd)
    rows = [(factor(law, animal), head) for animal, head in herd.items() if head != 0]
    units = sum((row.amount * head for row, head in rows), Decimal(0))
    floor = sum((row.amount * known_or(head, 0) for row, head in rows if row.firm), Decimal(0))
    return Size(units, herd, floor, tuple(row for row, _ in rows))


def census_size(law: Law, census: tuple[Period, ...], other_days: Unknown) -> Size:
    """The most animal units kept on enough days. `other_days` asks for those that the census does not list."""
    sized = [(stretch, herd_size(law, stretch.herd)) for stretch in stretches(census)]
    bases = distinct(basis for _, size in sized for basis in size.bases)
    floor = sustained(law, [(stretch, size.floor) for stretch, size in sized]) or Decimal(0)
    known: list[tuple[Stretch, Decimal]] = [(s, size.units) for s, size in sized if isinstance(size.units, Decimal)]
    if len(known) < len(sized):
        doubt = missing(*(size.units for _, size in sized))
        return Size(doubt, doubt, floor, bases)
    listed, peak = [stretch for stretch, _ in known], max(units for _, units in known)

    def at_its_peak_on(days: list[tuple[date, date]]) -> Decimal | None:
        filled = [*known, *((Stretch(start, stop, other_days), peak) for start, stop in days)]
        return sustained(law, sorted(filled, key=lambda total: total[0].start))

    units, most = sustained(law, known), at_its_peak_on([*gaps(listed), *rest_of_the_year(law, listed)])
    bounds = None if units == most else Span(units or Decimal(0), most or Decimal(0), other_days)
    if units is None or units != at_its_peak_on(gaps(listed)):
        return Size(other_days, other_days, floor, bases, bounds)
    return replace(next(size for _, size in sized if size.units == units), floor=floor, bases=bases, bounds=bounds)


def own_size(law: Law, application: Application) -> Size:
    if isinstance(application.census, Unknown) or not application.census:
        return herd_size(law, application.herd)
    return census_size(law, application.census, unlisted_days("census"))


def earlier_size(law: Law, facility: Facility) -> Size:
    """What was kept before approval was required. While that is unknown, it is asked for in animals."""
    if isinstance(units := facility.baseline_au, Decimal):
        return Size(units, facility.baseline_herd, floor=units)
    return herd_size(law, facility.baseline_herd)


def unlisted_days(key: str) -> Unknown:
    question = "The census leaves out some days of the year. What was kept on them?"
    hint = in_files("If nothing was, write a period with herd: none.")
    return unknown(key, question, hint)


def count(law: Law, application: Application) -> tuple[Size, Part]:
    """The facility's size, related facilities included, and what the review says of it."""
    size = own = own_size(law, application)
    findings = []
    for other, counts in _counted_with(law, application, own):
        theirs = herd_size(law, other.herd)
        size += _share(theirs, counts)
        findings.append(_related_finding(law, other, theirs, counts))
    rule = law.rule("ATCP 51.04", None, *size.bases).on(Evidence.COMPUTED)
    rule = rule.read("census", when=not isinstance(application.census, Unknown))
    rule = rule.read("pullets", when=_has_pullets(size))
    if isinstance(size.units, Unknown):
        finding = rule.needs(size.units, f"The facility has {size}.")
    else:
        finding = rule.meets(f"The facility has {size}.", measured=str(size))
        if size.bounds:
            most = number(size.bounds.high, 3)
            finding = finding.advising(f"The census covers less than a year. With the other days it could be {most}.")
    return size, Part(
        findings=(finding, *findings),
        figures={"animal_units": known_or(size.units, None)},
        highlights=(Highlight("animal_units", "Animal units", size.figure or "unknown", finding.provisional),),
        notes=tuple(_pullet_note(size)),
        workings=() if isinstance(size.herd, Unknown) else (_worksheet(law, size.herd, size),),
    )


def _share(theirs: Size, counts: Answer) -> Size:
    if isinstance(counts.truth, Unknown):
        return Size(counts.truth + theirs.units, counts.truth)
    if not counts.truth:
        return Size(Decimal(0), {}, bases=counts.doubts)
    return replace(theirs, floor=Decimal(0), bases=theirs.bases + counts.doubts) if counts.doubts else theirs


def _counted_with(law: Law, application: Application, own: Size) -> Iterator[tuple[OtherFacility, Answer]]:
    """For each other facility, whether its animals count with this one's."""
    facility = application.facility
    related = {other.id: _related(law, other) for other in facility.others}
    kin = {o.id: herd_size(law, o.herd) for o in facility.others if related[o.id].truth is not False}
    sharing = {o.id for o in facility.others if o.shares_manure_structures is True}  # so neither has its own storage
    claim = None if sharing & kin.keys() else facility.separate_species
    stands_apart = _separate(law, claim, own, list(kin.values()))
    for other in facility.others:
        rest = [own, *(size for id_, size in kin.items() if id_ != other.id)]
        claim = None if other.id in sharing else other.separate_species
        apart = _separate(law, claim, herd_size(law, other.herd), rest)
        yield other, related[other.id] & ~stands_apart & ~apart


def related_by_definition(other: OtherFacility) -> Truth:
    tied = any_of(other.same_or_adjacent_parcels, other.shares_manure_structures, other.shares_spreading_land)
    return all_of(other.same_owner_or_manager, tied)


def _related(law: Law, other: OtherFacility) -> Answer:
    if not isinstance(other.related, Unknown):
        return Answer(other.related)
    by_definition = related_by_definition(other)
    if isinstance(by_definition, Unknown):
        return Answer(other.related)
    return Answer(by_definition).by(law.provision("ATCP 51.01(36)"))


def _separate(law: Law, claim: SeparateSpecies | None, own: Size, rest: list[Size]) -> Answer:
    if claim is None:
        return Answer(False)
    largest, far, few = (law.number(f"separate_species_{name}") for name in ("size", "distance", "others"))
    others = sum(rest, Size(Decimal(0), {}))
    alone = given_both(_species(own), _species(others), lambda mine, theirs: len(mine) == 1 and not mine & theirs)
    apart = Answer(far.holds_for(claim.distance_ft)) | others.test(few.holds_for)
    qualifies = Answer(all_of(alone, claim.own_structures)) & own.test(largest.holds_for) & apart
    return qualifies.by(law.provision("ATCP 51.01(38)"), largest, far, few)


def _species(size: Size) -> set[str] | Unknown:
    return given(size.herd, lambda herd: {SPECIES[animal] for animal, head in herd.items() if head != 0})


def _related_finding(law: Law, other: OtherFacility, theirs: Size, counts: Answer) -> Finding:
    rule = law.rule("ATCP 51 App. A, related facilities", other.id, *counts.doubts)
    if isinstance(counts.truth, Unknown):
        return rule.needs(counts.truth, f"It is not known whether {other.id} counts with this facility.")
    if counts.truth:
        return rule.meets(f"{other.id} is a related facility, so its {theirs} count with this one's.")
    return rule.not_applicable(f"{other.id} is unrelated or keeps a separate species, so it is not counted.")


def _has_pullets(size: Size) -> bool:
    return known_or(size.herd, {}).get("pullet", 0) != 0


def _pullet_note(size: Size) -> Iterator[Note]:
    if _has_pullets(size):
        message = (
            "Pullets are counted as layers, as one published permit implies. Worksheet 1 has no known row for them."
        )
        yield Note(message, "ATCP 51 App. A, worksheet 1")


def _worksheet(law: Law, herd: Mapping[str, int | Unknown], size: Size) -> Working:
    rows = [
        (ANIMAL_NAMES[animal], number(head), factor(law, animal).shown, number(factor(law, animal).amount * head, 3))
        for animal, head in herd.items()
    ]
    total = ("Total", "", "", number(size.units, 3))
    columns = ("Animals", "Head", "Factor", "Animal units")
    return Working(
        "animal_units",
        "Animal units",
        "ATCP 51 App. A, worksheet 1",
        columns,
        (*rows, total),
        explains="ATCP 51.04",
        total_rows=1,
    )
