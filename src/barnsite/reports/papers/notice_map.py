"""The map that goes with the notice to adjacent owners. It names roads and waters, and no owner or home."""

from dataclasses import replace
from functools import cache, partial

from barnsite.geo.site import Site
from barnsite.geo.systems import bounds_of, grown
from barnsite.reports.maps.drawing import png_of, svg_of
from barnsite.reports.maps.farm import structure_layers, surroundings
from barnsite.reports.maps.model import Map
from barnsite.reports.papers.adjacent import facility_parcels
from barnsite.reports.papers.dossier import Dossier
from barnsite.reports.papers.tree import Aside, Block, Figure, Heading, NewPage, Paragraph

_MARGIN_FT = 500
_NAMED = ("road", "navigable_lake", "navigable_stream")


def map_page(dossier: Dossier, site: Site) -> list[Block]:
    title = dossier.review.title
    land = [parcel.shape for parcel in facility_parcels(site, site.holding)] if site.holding else []
    names = {feature.name for target in _NAMED for feature in site.layers.get(target, ())}
    around = [
        replace(layer, labels=[label if label in names else "" for label in layer.labels])
        for layer in surroundings(site, private_wells=False)
    ]
    map_ = Map(
        f"Map of {title}, showing its land and structures among the parcels, roads and waters around it.",
        grown(bounds_of([*site.footprints.values(), *land]), _MARGIN_FT),
        [*around, *structure_layers(site, dossier.farm.structures)],
    )
    return [
        NewPage(),
        Heading(f"Where {title} lies"),
        Figure(svg_of(map_), map_.alt, cache(partial(png_of, map_))),
        Paragraph(Aside("This map is drawn from the application, with north up. It is not a survey.")),
    ]
