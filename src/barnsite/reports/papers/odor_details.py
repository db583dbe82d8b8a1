"""What worksheet 2 asks besides its arithmetic: each structure's rows of the charts, and who was not counted."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from barnsite.core.facts import Unknown
from barnsite.core.words import feet, listed, number, sentence, spaced, upper_first
from barnsite.reports.papers.dossier import Dossier
from barnsite.reports.papers.tree import Aside, Blank, Block, Column, Heading, Paragraph, Table, Text
from barnsite.siting.documents.distances import FAR
from barnsite.siting.documents.odor import PRACTICES, SOURCES, OdorSource
from barnsite.siting.documents.site import NeighborLayer
from barnsite.siting.documents.structure import Structure
from barnsite.siting.odor.charts import emits
from barnsite.siting.odor.exclusions import why_left_out
from barnsite.siting.odor.worksheet import left_out

_ON_OWN_LAND = {
    True: "It stands on the farm's own land, and is assumed to be the operator's.",
    False: "It is mapped on the farm's own land, but may be another's. The applicant has yet to say whose it is.",
}


@dataclass(frozen=True, slots=True)
class LeftOutNeighbor:
    name: str
    why: str
    feet: Decimal
    """From the nearest livestock structure. `FAR` if that is not known."""


def chart_rows(dossier: Dossier) -> Iterator[Block]:
    sources = [(each, each.odor) for each in dossier.farm.structures if emits(each)]
    if rows := [(s.id, _source(s, odor), _practices(s, odor)) for s, odor in sources if isinstance(odor, OdorSource)]:
        yield Heading("Sources of odor, and what controls them", 2)
        yield Table([Column("Structure", 2), Column("Row of Chart 2", 3), Column("Practices of Chart 3", 4)], rows)
    if any(working.id == "odor_sources" for working in dossier.review.workings):
        per = number(dossier.farm.law.number("odor_area_unit").amount)
        yield Paragraph(
            Aside(f"A structure's odor is its odor number x its area x its practices' multipliers / {per}.")
        )


def _source(structure: Structure, odor: OdorSource) -> Text:
    if not isinstance(odor.number, Unknown):
        return f"Odor number {number(odor.number)}, read from the printed chart"
    if isinstance(odor.source, Unknown):
        return Blank("not given")
    return f"{upper_first(spaced(odor.source))} ({SOURCES[structure.kind][odor.source]})"


def _practices(structure: Structure, odor: OdorSource) -> Text:
    if isinstance(odor.practices, Unknown) and isinstance(odor.multipliers, Unknown):
        return Blank("not given")
    return upper_first(listed(practices_of(structure)) or "none")


def practices_of(structure: Structure) -> list[str]:
    """The odor control practices that the application claims for a structure, in words."""
    if not (emits(structure) and isinstance(odor := structure.odor, OdorSource)):
        return []
    others = [f"{other.id} (not on the chart)" for other in odor.other_practices]
    if not isinstance(odor.multipliers, Unknown):
        return [*(f"a practice with the multiplier {number(each, 4)}" for each in odor.multipliers), *others]
    names = () if isinstance(odor.practices, Unknown) else odor.practices
    return [*(f"{spaced(name)} ({PRACTICES[structure.kind][name]})" for name in names), *others]


def neighbors_left_out(dossier: Dossier) -> Iterator[Block]:
    yield Heading("Neighbors who were left out", 2)
    rows = [(n.name, feet(n.feet) if n.feet < FAR else "", n.why) for n in uncounted_neighbors(dossier)]
    if rows:
        yield Table(
            [Column("Building", 3), Column("Distance", 1.3, figures=True), Column("Why it is left out", 6)], rows
        )
    elif dossier.site and "neighbor" in dossier.site.layers:
        yield Paragraph("No building on the map of neighbors is left out by name.")
    else:
        yield Paragraph("The application names none.")
    if isinstance(layer := _layer(dossier), NeighborLayer):
        for how, selection in (("keeps only", layer.only), ("leaves out", layer.exclude)):
            for column, values in (selection or {}).items():
                yield Paragraph(f'The map {how} the buildings whose column "{column}" says {listed(values, "or")}.')


def uncounted_neighbors(dossier: Dossier) -> list[LeftOutNeighbor]:
    """The residences and high-use buildings that are not counted for odor, the nearest first."""
    farm, why = dossier.farm, dict[str, str]()
    neighbors, excluded = farm.application.odor.neighbors, left_out(farm)
    if dossier.site and "neighbor" in dossier.site.layers:
        from barnsite.review.measure.neighbors import taken_for_the_farms

        ours = taken_for_the_farms(dossier.site, [neighbor.id for neighbor in neighbors])
        why |= {name: _ON_OWN_LAND[plainly] for name, plainly in ours.items()}
    if isinstance(layer := _layer(dossier), NeighborLayer):
        corrections = (each for each in layer.overrides if each.treat_as == "left_out")
        why |= {each.feature: f"The applicant took it off the map: {sentence(each.reason)}" for each in corrections}
    why |= {each.id: why_left_out(farm, each) for each in neighbors if each.id in excluded}
    found = (LeftOutNeighbor(name, reason, _distance(dossier, name)) for name, reason in why.items())
    return sorted(found, key=lambda neighbor: neighbor.feet)


def _layer(dossier: Dossier) -> object:
    return dossier.application.site and dossier.application.site.neighbors


def _distance(dossier: Dossier, name: str) -> Decimal:
    standing = [structure for structure in dossier.farm.structures if structure.is_livestock_structure]
    distances = [structure.distances_ft.to("neighbor").known.get(name, FAR) for structure in standing]
    if site := dossier.site:
        drawn = [site.footprints[structure.id] for structure in standing if structure.id in site.footprints]
        buildings = [feature.shape for feature in site.layers.get("neighbor", ()) if feature.name == name]
        distances += [Decimal(f"{outline.distance(building):.2f}") for outline in drawn for building in buildings]
    return min(distances, default=FAR)
