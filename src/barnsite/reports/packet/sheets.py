"""The pages of the packet's maps."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import cast

from barnsite.core.words import feet, lower_first
from barnsite.files.documents.reviewing import located_in
from barnsite.files.layers.site import read_conduits, read_site
from barnsite.geo.site import Site
from barnsite.reports.maps.drawing import svg_of
from barnsite.reports.maps.model import Map
from barnsite.reports.maps.sheets import Sheets, contour_layers, reach_in_words
from barnsite.reports.papers.dossier import Dossier
from barnsite.reports.papers.map_pages import measured_site_map, spreading_maps_of
from barnsite.reports.papers.odor_details import uncounted_neighbors
from barnsite.reports.papers.tree import SHEET_WIDTH, Aside, Block, Figure, Heading, NewPage, Paragraph
from barnsite.siting.documents.application import Application

_FIRST_HEIGHT, _HEIGHT = 448, 490
"""Of a frame, in points. Each leaves room for the longest legend and a caption, and the first for a title too."""
_TO_THE_CORNERS = 1.7
"""A frame shows more ground than its ring holds, by up to so many times."""


def of_the_area(dossier: Dossier) -> Iterator[Block]:
    law, name = dossier.farm.law, dossier.review.title
    far, near = law.number("map_extent.area").amount, law.number("map_extent.neighbors").amount
    interval = law.number("contour_interval.area").amount
    sheets = _sheets(dossier, _read_to(dossier, float(far) * _TO_THE_CORNERS))
    whole, close = f"The land within {reach_in_words(far)}", f"The neighbors within {feet(near)}"
    maps = [
        (whole, sheets.area(f"Area map of {name}. {whole}.", far, interval)),
        (close, sheets.neighbors(f"Area map of {name}. {close}.", near, interval)),
    ]
    short = f" The parcel layer does not reach {reach_in_words(far)} on every side." * sheets.parcels_fall_short(far)
    return _pages(dossier, "Area map", maps, short)


def of_the_site(dossier: Dossier) -> Iterator[Block]:
    assert dossier.site and dossier.measured
    with located_in(dossier.loaded):
        conduits = read_conduits(dossier.application, dossier.loaded.folder, dossier.site.window)
    law, sheets = dossier.farm.law, replace(_sheets(dossier, dossier.site), conduits=conduits)
    reach, contoured = law.number("map_extent.site").amount, law.number("map_extent.contours").amount
    interval, whole = law.number("contour_interval.site").amount, f"The land within {feet(reach)}"
    measured = measured_site_map(dossier, dossier.site, dossier.measured)
    maps = [
        (whole, sheets.farmstead(f"Site map of {dossier.review.title}. {whole}.", reach, interval, contoured)),
        ("The structures, and their shortest distances", sheets.setbacks(measured, interval)),
    ]
    return _pages(dossier, "Site map", maps)


def of_the_fields(dossier: Dossier) -> Iterator[Block]:
    assert dossier.site
    photo = dossier.site.backdrop.photo
    contours = contour_layers(dossier.site, dossier.farm.law.number("contour_interval.area").amount)
    maps = []
    for number, map_ in enumerate(spreading_maps_of(dossier)):
        heading = f"Sheet {number} of the fields" if number else "All the fields"
        maps.append((heading, replace(map_, layers=[*contours, *map_.layers], photo=photo)))
    return _pages(dossier, "Spreading map", maps)


def _sheets(dossier: Dossier, site: Site) -> Sheets:
    return Sheets(site, dossier.farm.structures, {neighbor.name for neighbor in uncounted_neighbors(dossier)})


def _read_to(dossier: Dossier, margin_ft: float) -> Site:
    """A review reads the layers only as far as a rule looks, and an area map looks farther."""
    application = cast(Application, dossier.loaded.document)
    assert application.site
    farm_alone = application.but(site=application.site.but(fields=None))
    with located_in(dossier.loaded):
        return read_site(farm_alone, dossier.loaded.folder, margin_ft, all_drawn=False)


def _pages(dossier: Dossier, name: str, maps: Sequence[tuple[str, Map]], first_remark: str = "") -> Iterator[Block]:
    for position, (heading, map_) in enumerate(maps):
        yield from [NewPage()] if position else ()
        yield Heading(f"{name}: {lower_first(heading)}" if position else heading)
        yield Figure(
            svg_of(replace(map_, width=SHEET_WIDTH - 1, height=_HEIGHT if position else _FIRST_HEIGHT)), map_.alt
        )
        yield Paragraph(Aside(_caption(dossier) + first_remark * (not position)))


def _caption(dossier: Dossier) -> str:
    assert dossier.site
    backdrop = dossier.site.backdrop
    credits = {"Photo": backdrop.photo and backdrop.photo.credit, "Contours": backdrop.contours_credit}
    return (
        f"Drawn from the application's map layers, in {dossier.site.system}, with grid north up. What a layer lacks "
        "is not shown, and this is not a survey."
    ) + "".join(f" {what}: {credit}." for what, credit in credits.items() if credit)
