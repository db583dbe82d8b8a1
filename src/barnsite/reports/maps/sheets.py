"""The maps that an application must hold, each as a sheet of its own."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import pairwise

import shapely

from barnsite.core.words import counted, feet, number
from barnsite.geo.backdrop import Contour
from barnsite.geo.features import Feature
from barnsite.geo.site import Site
from barnsite.geo.systems import Shape, bounds_of
from barnsite.reports.maps.farm import structure_layers, surroundings
from barnsite.reports.maps.model import Map, MapLayer, Style
from barnsite.siting.documents.structure import Structure

_RING = Style(stroke="#6A3D8F", width=0.8, dashes="4 3")
_CONTOUR = "#96551A"
_HEAVY_EVERY = 5
_MILE_FT = 5_280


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

    def parcels_fall_short(self, reach_ft: Decimal) -> bool:
        """Whether blank ground inside the ring may be only the end of the parcel layer."""
        mapped = shapely.GeometryCollection([parcel.shape for parcel in self.site.parcels]).convex_hull
        return bool(self.site.parcels) and not mapped.covers(self._zone(reach_ft))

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
            MapLayer("Sinkhole or conduit", Style("#7A4A00", "#FFFFFF", marker="triangle"), karst),
            *structure_layers(self.site, self.structures),
        ]

    def _sheet(self, alt: str, reach_ft: Decimal, layers: Sequence[MapLayer]) -> Map:
        zone = self._zone(reach_ft)
        ring = MapLayer(f"Within {reach_in_words(reach_ft)}", _RING, [zone.boundary])
        return Map(alt, bounds_of([zone]), [ring, *layers], photo=self.site.backdrop.photo)


def reach_in_words(reach_ft: Decimal) -> str:
    return feet(reach_ft) if reach_ft % _MILE_FT else counted(int(reach_ft // _MILE_FT), "mile")


def contour_layers(site: Site, interval_ft: Decimal, within: Shape | None = None) -> list[MapLayer]:
    """Every fifth is heavier. Lines are thinned to the interval only where the layer's own is closer."""
    every, step = site.backdrop.contours, float(interval_ft)
    thinned = [each for each in every if each.elevation_ft % step == 0]
    contours = thinned if thinned and _apart(every) < step else list(every)
    is_few = len({each.elevation_ft for each in contours}) < 2 * _HEAVY_EVERY
    legend = f"Contour, every {round(apart, 1):g} ft" if (apart := _apart(contours)) else "Contour"
    layers = []
    for is_heavy in (False, True):
        lines = [each for each in contours if (each.elevation_ft % (step * _HEAVY_EVERY) == 0) == is_heavy]
        shapes = [each.shape.intersection(within) if within else each.shape for each in lines]
        labels = [number(Decimal(each.elevation_ft)) for each in lines] if is_heavy or is_few else ()
        style = Style(stroke=_CONTOUR, width=0.65 if is_heavy else 0.3)
        layers.append(MapLayer(legend, style, shapes, labels))
    return layers


def _apart(contours: Sequence[Contour]) -> float:
    heights = sorted({each.elevation_ft for each in contours})
    return min((upper - lower for lower, upper in pairwise(heights)), default=0)


def _is_of_points(layer: MapLayer) -> bool:
    return layer.style.marker != "circle"


def _named_within(layer: MapLayer, zone: Shape) -> MapLayer:
    if not _is_of_points(layer):
        return layer
    names = (name if zone.intersects(shape) else "" for name, shape in zip(layer.labels, layer.shapes, strict=True))
    return replace(layer, labels=list(names))
