"""What the user is asked to look at on the photo: the farm's own buildings, and the wells, waters and homes near it."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

import shapely

from barnsite.core.facts import NONE
from barnsite.files.layers.datasets import LayerError
from barnsite.geo.compass import POINTS, bearing, point_of
from barnsite.geo.features import Feature
from barnsite.geo.site import Site
from barnsite.geo.systems import Shape, bounds_of, grown
from barnsite.office.fetching.sketches import Sketch, sketch
from barnsite.office.maps.edits.layer_blocks import TARGET_OF
from barnsite.office.maps.geometry import Frame, place_text
from barnsite.office.maps.layers.opening import opened
from barnsite.office.maps.models import LayerRole
from barnsite.office.maps.survey import Survey
from barnsite.review.measure.reach import reach_of
from barnsite.siting.documents.site import FeatureLayer, Layer

TO_CHECK = (LayerRole.PRIVATE_WELLS, LayerRole.COMMUNITY_WELLS, LayerRole.STREAMS, LayerRole.LAKES, LayerRole.NEIGHBORS)
_AROUND_A_BUILDING_FT = 90
_AROUND_A_FEATURE_FT = 250
_FARMSTEAD_FT = 300
"""A farm building this near to a home is taken to belong to it."""
_MOST_SHOWN = 40
_LOOKS = {"road": "road", "navigable_lake": "water", "navigable_stream": "stream", "neighbor": "home"}
_LOOKS |= {"private_well": "well", "community_well": "well"}


@dataclass(frozen=True, slots=True)
class Building:
    sketch: Sketch
    size: Frame
    square_feet: int
    corners: str
    """As the map's edits take them."""
    structure: str
    """The id of the structure that is drawn there, if one is."""


@dataclass(frozen=True, slots=True)
class Sight:
    name: str
    sketch: Sketch
    feet: int
    direction: str
    nearest: str
    """The latitude and longitude of its point that is nearest to the farm."""
    is_confirmed: bool = False


@dataclass(frozen=True, slots=True)
class LayerCheck:
    role: LayerRole
    is_mapped: bool
    is_vouched_for: bool
    reach_ft: int
    accuracy_ft: int
    overview: Sketch
    """Of all the farm's land, since what is vouched for stands wherever a structure is put later."""
    sights: list[Sight]
    beyond: int
    """How many more matter than are shown."""
    perhaps_homes: list[Sight]

    @property
    def unconfirmed(self) -> int:
        return self.beyond + sum(not sight.is_confirmed for sight in self.sights)


class Viewer:
    """For a case whose land is known."""

    def __init__(self, survey: Survey, site: Site, land: Shape) -> None:
        self._survey, self._site, self._land = survey, site, land
        self._farm = shapely.union_all(list(survey.footprints.values())) or land

    @classmethod
    def of(cls, survey: Survey) -> "Viewer | None":
        return cls(survey, survey.site, survey.holding.shape) if survey.site and survey.holding else None

    def whole_farm(self) -> Sketch:
        return self._sketch(self._land, 600)

    def own_buildings(self) -> list[Building]:
        """The largest first."""
        outlines = [shape for shape, _ in self._buildings(self._land) if self._land.covers(shape.centroid)]
        return [self._building(outline) for outline in sorted(outlines, key=lambda each: -each.area)[:_MOST_SHOWN]]

    def check(self, role: LayerRole) -> LayerCheck:
        given, target = getattr(self._survey.application.site, role), TARGET_OF[role]
        layer = self._site.layers.get(target)
        reach = float(reach_of(self._survey.application, self._survey.law)[target])
        accuracy = layer.accuracy_ft if layer else 0
        around = [found for found in layer.around(self._farm).values() if found[0] <= reach + accuracy] if layer else []
        near = self._homes_that_count(around) if role == LayerRole.NEIGHBORS else [feature for _, feature in around]
        near.sort(key=lambda feature: len(near) > _MOST_SHOWN and _is_confirmed(feature))
        return LayerCheck(
            role,
            is_mapped=isinstance(given, FeatureLayer),
            is_vouched_for=given is NONE or getattr(given, "complete", None) is True,
            reach_ft=round(reach),
            accuracy_ft=round(accuracy),
            overview=self._sketch(self._land, reach * 1.1, self._land.buffer(reach), "reach"),
            sights=[self._sight(f.name, f.shape, accuracy, is_confirmed=_is_confirmed(f)) for f in near[:_MOST_SHOWN]],
            beyond=sum(not _is_confirmed(feature) for feature in near[_MOST_SHOWN:]),
            perhaps_homes=self._perhaps_homes(reach) if role == LayerRole.NEIGHBORS and layer else [],
        )

    def _homes_that_count(self, around: list[tuple[float, Feature]]) -> list[Feature]:
        """The odor score turns on the nearest, and on how many stand close."""
        radius = float(self._survey.law.number("density_radius").amount)
        others = [(feet, home) for feet, home in around if home.confirmed or not self._land.contains(home.shape)]
        return [home for rank, (feet, home) in enumerate(others) if not rank or feet <= radius]

    def _perhaps_homes(self, reach: float) -> list[Sight]:
        """Others' buildings that the layer leaves out as farm buildings, though no home stands by them."""
        homes, within = self._site.layers["neighbor"].shapes, self._land.buffer(reach)
        lone = [
            (shape, name)
            for shape, name in self._buildings(within, excluded=True)
            if within.intersects(shape)
            and not self._land.covers(shape.centroid)
            and not shapely.dwithin(homes, shape, _FARMSTEAD_FT).any()
        ]
        lone.sort(key=lambda building: self._farm.distance(building[0]))
        return [self._sight(name, shape, 0) for shape, name in lone[:_MOST_SHOWN]]

    def _buildings(self, near: Shape, *, excluded: bool = False) -> list[tuple[Shape, str]]:
        """The outlines in the layer of neighbors, with their names: all of them, or only those that it excludes."""
        given = self._survey.application.site and self._survey.application.site.neighbors
        if isinstance(given, FeatureLayer) and given.file and (given.exclude or not excluded):
            only = given.exclude if excluded else None
            whole = Layer.model_construct(file=given.file, layer=given.layer, crs=given.crs, only=only)
            with suppress(LayerError), opened(LayerRole.NEIGHBORS, whole, self._survey.county) as layer:
                name = layer.column(None, "", ["name"])
                return [(_main_part(row.shape), row[name]) for row in layer.rows([name], near.bounds) if row.shape.area]
        return []

    def _building(self, outline: Shape) -> Building:
        drawn = (id_ for id_, shape in self._survey.footprints.items() if shape.intersects(outline.point_on_surface()))
        corners = "; ".join(
            place_text(shapely.Point(xy), self._site.system) for xy in shapely.get_coordinates(outline)[:-1]
        )
        picture = self._sketch(outline, _AROUND_A_BUILDING_FT, outline)
        return Building(picture, Frame.around(outline), round(outline.area), corners, next(drawn, ""))

    def _sight(self, name: str, shape: Shape, accuracy: float, *, is_confirmed: bool = False) -> Sight:
        nearest = shapely.Point(shapely.get_coordinates(shapely.shortest_line(self._farm, shape))[1])
        direction = POINTS[point_of(bearing(self._farm.centroid.coords[0], nearest.coords[0]))]
        picture = self._sketch(nearest, max(accuracy, _AROUND_A_FEATURE_FT), shape)
        place = place_text(nearest, self._site.system)
        return Sight(name, picture, round(self._farm.distance(shape)), direction, place, is_confirmed)

    def _sketch(self, around: Shape, margin_ft: float, marked: Shape | None = None, look: str = "marked") -> Sketch:
        box = grown(bounds_of([around]), margin_ft)
        shapes = [*self._scene(), *([(marked, look, "")] if marked else [])]
        seen = shapely.box(*grown(box, max(box[2] - box[0], box[3] - box[1])))
        return sketch(box, (each for each in shapes if seen.intersects(each[0])), self._site.backdrop.photo)

    def _scene(self) -> Iterator[tuple[Shape, str, str]]:
        yield from ((parcel.shape, "parcel", "") for parcel in self._site.parcels)
        yield self._land, "land", ""
        for target, look in _LOOKS.items():
            yield from ((feature.shape, look, "") for feature in self._site.layers.get(target, ()))
        yield from ((shape, "structure", "") for shape in self._survey.footprints.values())


def _is_confirmed(feature: Feature) -> bool:
    return feature.seen or not feature.number


def _main_part(shape: Shape) -> Shape:
    """Without its courtyards."""
    largest = max(shapely.get_parts(shapely.get_parts(shapely.make_valid(shape))), key=lambda part: part.area)
    return shapely.Polygon(largest.exterior).simplify(0.2)
