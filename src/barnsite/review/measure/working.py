"""The measurements as the review shows them, with each typed value beside the measured one that it overrides."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal

from barnsite.core.facts import Unknown
from barnsite.core.figures import Figures
from barnsite.core.findings import Note, Part, Working
from barnsite.core.words import feet, number, quoted, spaced
from barnsite.geo.site import Site
from barnsite.review.measure.distances import surveyed
from barnsite.review.measure.result import Measurement, hundredths
from barnsite.siting.documents.distances import Distance, Nearby, Target
from barnsite.siting.documents.structure import Structure

_CITE = "ATCP 51.12"
_COLUMNS = ("Structure", "To", "Feature", "Measured", "Typed, and used")


def shown(structures: Sequence[Structure], site: Site, measurements: Sequence[Measurement]) -> Part:
    """`structures` are as they were typed."""
    groups: dict[str, dict[tuple[Target, bool], list[Measurement]]] = {}
    for measurement in measurements:
        kind = measurement.target, measurement.previous
        groups.setdefault(measurement.structure, {}).setdefault(kind, []).append(measurement)
    drawn = [structure for structure in structures if structure.id in site.footprints]
    areas = {structure.id: hundredths(site.footprints[structure.id].area) for structure in drawn}
    rows_of = {s.id: list(_rows(s, areas[s.id], groups.get(s.id, {}))) for s in drawn}
    rows = [row for its_rows in rows_of.values() for row in its_rows]
    nearest: dict[str, dict[str, Decimal]] = {
        id_: {target: found[0].feet for (target, previous), found in kinds.items() if not previous}
        for id_, kinds in groups.items()
    }
    width = len(_COLUMNS) if any(row[-1] for row in rows) else len(_COLUMNS) - 1
    title = f"Measured on the map, edge to edge, in {site.system}"
    subjects = tuple(id_ for id_, its_rows in rows_of.items() for _ in its_rows)
    working = Working(
        "measurements", title, _CITE, _COLUMNS[:width], tuple(row[:width] for row in rows), row_subjects=subjects
    )
    notes = (_override(structure, *row[1:]) for structure in drawn for row in rows_of[structure.id] if row[-1])
    figures: Figures = {"measured_ft": nearest, "measured_sqft": areas}
    return Part(figures=figures, notes=tuple(notes), workings=(working,) if rows else ())


def _override(structure: Structure, what: str, feature: str, measured: str, typed: str) -> Note:
    to = f" to {quoted(feature)}" if feature else ""
    message = f"For {structure.name} ({what}), the typed {typed} is used in place of the map's {measured}{to}."
    return Note(message, _CITE, structure.id)


def _rows(
    structure: Structure, area: Decimal, groups: Mapping[tuple[Target, bool], Sequence[Measurement]]
) -> Iterator[tuple[str, ...]]:
    typed_area = "" if isinstance(structure.area_sqft, Unknown) else f"{number(structure.area_sqft, 0)} sq ft"
    yield structure.id, "area", "", f"{number(area, 0)} sq ft", typed_area
    for (target, previous), found in groups.items():
        typed = getattr(structure.previous_distances_ft if previous else structure.distances_ft, target)
        corrections = surveyed(typed, Nearby({m.feature.name: m.feet for m in found}))
        to = spaced(target) + (", before" if previous else "")
        for measurement in found:
            name = measurement.feature.name
            if corrections is None:
                beside = _in_words(typed) if measurement is found[0] else ""
            else:
                beside = feet(corrections[name]) if name in corrections else ""
            yield structure.id, to, name, feet(measurement.feet), beside


def _in_words(typed: Distance) -> str:
    if isinstance(typed, dict) and typed:
        return ", ".join(f"{feet(distance)} ({name})" for name, distance in typed.items())
    return feet(typed) if isinstance(typed, Decimal) else "none"
