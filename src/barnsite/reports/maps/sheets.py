"""The maps that an application must hold, each as a sheet of its own."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import pairwise

import shapely

from barnsite.core.words import feet, number
from barnsite.geo.features import Feature
from barnsite.geo.site import Site
from barnsite.geo.systems import Shape, bounds_of
from barnsite.reports.maps.farm import structure_layers, surroundings
from barnsite.reports.maps.model import Map, MapLayer, Style
from barnsite.siting.documents.structure import Structure

_RING = Style(stroke="#6A3D8F", width=0.8, dashes="4 3")
_CONTOUR = "#A9753F"
_HEAVY_EVERY = 5


@dataclass(frozen=True, slots=True)
class Sheets:
    """Draws one farm at several scales."""

    site: Site
    structures: Sequence[Structure]
    left_out: Collection[str]
    """The neighbors that are not counted for odor."""
    conduits: Sequence[Feature] = ()

    def area(self, alt: str, reach_ft: Decimal, interval_ft: Decimal) -> Map:
        """At this scale the structures and the homes are too small to name."""
        around = [replace(layer, labels=()) if _is_of_points(layer) else layer for layer in self._around(wells=False)]
        facility = MapLayer("", Style(), [self._built.centroid], ["Facility"], prominent=True)
        structures = structure_layers(self.site, self.structures, labels=False)
        return self._sheet(alt, reach_ft, [*contour_layers(self.site, interval_ft), *around, *structures, facility])

    def neighbors(self, alt: str, reach_ft: Decimal, interval_ft: Decimal) -> Map:
        zone = self._zone(reach_ft)
        around = [_named_within(layer, zone) for layer in self._around(wells=False)]
        structures = structure_layers(self.site, self.structures)
        return self._sheet(alt, reach_ft, [*contour_layers(self.site, interval_ft), *around, *structures])

    def farmstead(self, alt: str, reach_ft: Decimal, interval_ft: Decimal, contours_to_ft: Decimal) -> Map:
        contours = contour_layers(self.site, interval_ft, self._zone(contours_to_ft))
        return self._sheet(alt, reach_ft, [*contours, *self._close_up])

    def setbacks(self, map_: Map, interval_ft: Decimal) -> Map:
        """The review's site map, with all that the other sheets show."""
        layers = [*contour_layers(self.site, interval_ft), *self._close_up]
        return replace(map_, layers=layers, photo=self.site.backdrop.photo)

    @property
    def _built(self) -> Shape:
        return shapely.union_all(list(self.site.footprints.values()))

    def _zone(self, reach_ft: Decimal) -> Shape:
        return self._built.buffer(float(reach_ft), quad_segs=24)

    def _around(self, *, wells: bool) -> list[MapLayer]:
        return surroundings(self.site, private_wells=wells, left_out=self.left_out, see_through=True)

    @property
    def _close_up(self) -> list[MapLayer]:
        ground = self.site.ground
        floodplains, wetlands = ([each.shape for each in layer] for layer in (ground.floodplains, ground.wetlands))
        karst = [each.shape for each in self.conduits]
        return [
            MapLayer("Floodplain", Style("#9FB6E6", "#5B7BC4", 0.5, opacity=0.3), floodplains),
            MapLayer("Wetland", Style("#7CC4B8", "#3C8C7E", 0.5, "2 1.5", opacity=0.4), wetlands),
            *self._around(wells=True),
            MapLayer("Sinkhole or other conduit", Style("#7A4A00", "#FFFFFF", marker="triangle"), karst),
            *structure_layers(self.site, self.structures),
        ]

    def _sheet(self, alt: str, reach_ft: Decimal, layers: Sequence[MapLayer]) -> Map:
        zone = self._zone(reach_ft)
        ring = MapLayer(f"{feet(reach_ft)} from the structures", _RING, [zone.boundary])
        return Map(alt, bounds_of([zone]), [ring, *layers], photo=self.site.backdrop.photo)


def contour_layers(site: Site, interval_ft: Decimal, within: Shape | None = None) -> list[MapLayer]:
    """Every fifth is heavier. Lines between the intervals are left off, unless the layer has no others."""
    every, step = site.backdrop.contours, float(interval_ft)
    contours = [each for each in every if each.elevation_ft % step == 0] or every
    heights = sorted({each.elevation_ft for each in contours})
    apart = min((upper - lower for lower, upper in pairwise(heights)), default=step)
    layers = []
    for is_heavy in (False, True):
        lines = [each for each in contours if (each.elevation_ft % (step * _HEAVY_EVERY) == 0) == is_heavy]
        shapes = [each.shape.intersection(within) if within else each.shape for each in lines]
        labels = [number(Decimal(each.elevation_ft)) for each in lines] if is_heavy or len(heights) < 10 else ()
        style = Style(stroke=_CONTOUR, width=0.55 if is_heavy else 0.25)
        layers.append(MapLayer(f"Contour, every {apart:g} ft", style, shapes, labels))
    return layers


def _is_of_points(layer: MapLayer) -> bool:
    return layer.style.marker != "circle"


def _named_within(layer: MapLayer, zone: Shape) -> MapLayer:
    if not _is_of_points(layer):
        return layer
    names = (name if zone.intersects(shape) else "" for name, shape in zip(layer.labels, layer.shapes, strict=True))
    return replace(layer, labels=list(names))
