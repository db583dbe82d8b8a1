"""The review's pages of maps."""

from collections.abc import Iterator

from barnsite.core.words import feet
from barnsite.geo.site import Site
from barnsite.reports.maps.drawing import svg_of
from barnsite.reports.maps.farm import area_map, site_map, telling, too_short
from barnsite.reports.maps.model import Map
from barnsite.reports.maps.spreading import spreading_maps
from barnsite.reports.papers.dossier import Dossier
from barnsite.reports.papers.tree import Aside, Block, Figure, Heading, NewPage, Paragraph
from barnsite.review.measure.reach import reach_of
from barnsite.review.measure.result import Measured, Measurement
from barnsite.siting.odor.worksheet import left_out
from barnsite.siting.waste.land import spreading_land


def map_page(heading: str, map_: Map, caption: str) -> list[Block]:
    return [NewPage(), Heading(heading), Figure(svg_of(map_), map_.alt), Paragraph(Aside(caption))]


def map_pages(dossier: Dossier, site: Site, measured: Measured) -> Iterator[Block]:
    if not (site.footprints or site.holding):
        return
    review, application = dossier.review, dossier.application
    structures = dossier.farm.structures
    reach = reach_of(application, dossier.farm.law)
    source = f"Drawn from the application's map layers, in {site.system}, with grid north up. It is not a survey."
    yield from map_page(
        "Site map",
        measured_site_map(dossier, site, measured),
        "Distances run from a structure's nearest edge. The map shows those that fail and the shortest ones; the "
        f"arithmetic lists them all, with any typed distance that is used instead. {source}",
    )
    yield from map_page(
        "Area map",
        area_map(review.title, site, structures, _nearest_neighbor(dossier, measured), reach["neighbor"]),
        f"Residences and high-use buildings within {feet(reach['neighbor'])} of a livestock structure bear on the "
        f"odor score. What a layer lacks is not shown. {source}",
    )


def spreading_pages(dossier: Dossier) -> Iterator[Block]:
    """The map of where waste will be spread, which must go with worksheet 3."""
    caption = "Drawn from the application's map layers. What a layer lacks is not shown, and this is not a survey."
    for sheet, map_ in enumerate(spreading_maps_of(dossier)):
        yield from map_page("Where waste will be spread" + f", sheet {sheet}" * bool(sheet), map_, caption)


def spreading_maps_of(dossier: Dossier) -> list[Map]:
    if not (dossier.site and dossier.measured and dossier.measured.fields):
        return []
    refused = {(tract.id, tract.owner) for tract in spreading_land(dossier.application.nutrients).refused}
    return spreading_maps(dossier.review.title, dossier.site, dossier.measured.fields, refused)


def measured_site_map(dossier: Dossier, site: Site, measured: Measured) -> Map:
    review, structures = dossier.review, dossier.farm.structures
    return site_map(review.title, site, structures, _telling(dossier, measured), review.findings)


def _telling(dossier: Dossier, measured: Measured) -> list[Measurement]:
    reach = reach_of(dossier.application, dossier.farm.law)["property_line"]
    return telling(measured.measurements, dossier.farm.structures, dossier.review.findings, reach)


def small_site_map(dossier: Dossier, site: Site, measured: Measured) -> Map:
    """For part of a page. It gives the distances that fail, and the shortest to a property line and to a road."""
    review, structures = dossier.review, dossier.farm.structures
    told = _telling(dossier, measured)
    shortest = {m.target: m for m in sorted(told, key=lambda m: -m.feet) if m.target in ("property_line", "road")}
    shown = [m for m in told if too_short(m, review.findings) or m in shortest.values()]
    return site_map(review.title, site, structures, shown, review.findings)


def _nearest_neighbor(dossier: Dossier, measured: Measured) -> list[Measurement]:
    excluded = left_out(dossier.farm)
    affected = (m for m in measured.measurements if m.target == "neighbor" and m.feature.name not in excluded)
    return sorted(affected, key=lambda measurement: measurement.feet)[:1]
