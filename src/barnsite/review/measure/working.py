"""The measurements as the review shows them, with each typed value beside the measured one that it overrides."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal

from barnsite.core.facts import Unknown
from barnsite.core.figures import Figures
from barnsite.core.findings import Note, Part, Working
from barnsite.core.spans import AtLeast
from barnsite.core.words import feet, number, quoted, spaced
from barnsite.geo.site import Site
from barnsite.review.measure.approaches import slack_of
from barnsite.review.measure.distances import surveyed
from barnsite.review.measure.result import Measurement, hundredths
from barnsite.siting.documents.distances import Distance, Target
from barnsite.siting.documents.structure import Structure

_CITE = "ATCP 51.12"
_COLUMNS = ("Structure", "To", "Feature", "Measured", "Typed, and used")


@dataclass(frozen=True, slots=True)
class _Row:
    """One measured area or distance, in words."""

    structure: Structure
    what: str
    feature: str | None
    measured: str
    typed: str | None
    """The typed value that is used in its place, if there is one."""

    @property
    def cells(self) -> tuple[str, ...]:
        return self.structure.id, self.what, self.feature or "", self.measured, self.typed or ""


def as_shown(structures: Sequence[Structure], site: Site, measurements: Sequence[Measurement]) -> Part:
    """`structures` are as they were typed."""
    groups: dict[str, dict[tuple[Target, bool], list[Measurement]]] = {}
    for measurement in measurements:
        kind = measurement.target, measurement.previous
        groups.setdefault(measurement.structure, {}).setdefault(kind, []).append(measurement)
    drawn = [structure for structure in structures if structure.id in site.footprints]
    areas = {structure.id: hundredths(site.footprints[structure.id].area) for structure in drawn}
    rows = [row for s in drawn for row in _rows(s, areas[s.id], groups.get(s.id, {}))]
    notes = tuple(_override_note(row) for row in rows if row.typed is not None)
    nearest: dict[str, dict[str, Decimal]] = {
        id_: {target: found[0].feet for (target, previous), found in kinds.items() if not previous}
        for id_, kinds in groups.items()
    }
    width = len(_COLUMNS) if notes else len(_COLUMNS) - 1
    title = f"Measured on the map, edge to edge, in {site.system}"
    subjects = tuple(row.structure.id for row in rows)
    working = Working(
        "measurements", title, _CITE, _COLUMNS[:width], tuple(row.cells[:width] for row in rows), row_subjects=subjects
    )
    figures: Figures = {"measured_ft": nearest, "measured_sqft": areas}
    notes += tuple(note for s in drawn for note in _bound_notes(s, nearest.get(s.id, {}), slack_of(site)))
    return Part(figures=figures, notes=notes, workings=(working,) if rows else ())


def _override_note(row: _Row) -> Note:
    to = "" if row.feature is None else f" to {quoted(row.feature)}"
    used = f"the typed {row.typed} is used in place of the map's {row.measured}{to}"
    return Note(f"For {row.structure.name} ({row.what}), {used}.", _CITE, row.structure.id)


def _bound_notes(structure: Structure, nearest: Mapping[str, Decimal], slack_ft: Decimal) -> Iterator[Note]:
    """A least distance gives way to the map's, although whoever typed it may know of something nearer."""
    for target, far in nearest.items():
        typed = getattr(structure.distances_ft, target)
        if isinstance(typed, AtLeast) and far - typed.least > slack_ft:
            used = f"the map's {feet(far)} is used in place of the typed {feet(typed.least)} or more"
            cure = "If it is nearer than the map shows, type the exact distance."
            yield Note(f"For {structure.name} ({spaced(target)}), {used}. {cure}", _CITE, structure.id)


def _rows(
    structure: Structure, area: Decimal, groups: Mapping[tuple[Target, bool], Sequence[Measurement]]
) -> Iterator[_Row]:
    typed_area = None if isinstance(structure.area_sqft, Unknown) else f"{number(structure.area_sqft, 0)} sq ft"
    yield _Row(structure, "area", None, f"{number(area, 0)} sq ft", typed_area)
    for (target, previous), found in groups.items():
        typed = getattr(structure.previous_distances_ft if previous else structure.distances_ft, target)
        corrections = surveyed(typed, found)
        to = spaced(target) + (", before" if previous else "")
        for measurement in found:
            name = measurement.feature.name
            if corrections is None:
                used = _typed_words(typed) if measurement is found[0] else None
            else:
                used = feet(corrections[name]) if name in corrections else None
            yield _Row(structure, to, name, feet(measurement.feet), used)


def _typed_words(typed: Distance) -> str:
    if isinstance(typed, dict) and typed:
        return ", ".join(f"{feet(distance)} ({name})" for name, distance in typed.items())
    return feet(typed) if isinstance(typed, Decimal) else "none"
