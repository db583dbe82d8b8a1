"""A structure's buildable area, and whether its footprint fits there."""

import math
from dataclasses import dataclass
from decimal import Decimal

import shapely

from barnsite.core.facts import Unknown, known_or
from barnsite.geo.site import Site
from barnsite.geo.systems import Shape
from barnsite.planner.area import Buildable, buildable
from barnsite.planner.fitting import Placement, nearest_fit, room_in, widest_circle
from barnsite.siting.documents.structure import Structure
from barnsite.siting.farm import Farm

_LANE_FT = 30
"""Left between a new storage and other structures, for its berm and a lane, wherever there is room."""


@dataclass(frozen=True, slots=True)
class Place:
    area: Buildable
    footprint: Shape | None
    """As drawn or else, from its length and width, set down in the middle of the area."""
    drawn: bool
    placement: Placement | None
    """The least that makes it fit."""

    @property
    def structure(self) -> Structure:
        return self.area.structure

    @property
    def fits(self) -> bool | None:
        return None if self.footprint is None else self.placement is not None

    @property
    def fits_as_drawn(self) -> bool:
        return self.drawn and self.placement == Placement()

    @property
    def site(self) -> Shape | None:
        return self.placement.of(self.footprint) if self.placement and self.footprint else None


def place_for(farm: Farm, site: Site, structure: Structure) -> Place:
    area, drawn = buildable(farm, site, structure), site.footprints.get(structure.id)
    if (footprint := drawn or _from_its_measures(structure, area.shape)) is None:
        return Place(area, None, False, None)
    in_place = drawn is not None and area.shape.covers(drawn)
    placement = Placement() if in_place else nearest_fit(footprint, room_in(area.shape, site, {structure.id}))
    return Place(area, footprint, drawn is not None, placement)


def place_new_storage(farm: Farm, site: Site, storage: Structure, under: Structure | None) -> Place | None:
    """A storage that was just sized, as near as it fits to its old outline or else to the other structures.

    One without a shape is round. A pit takes the outline of its barn, and has no place if that is not drawn.
    """
    area = buildable(farm, site, storage)
    if under:
        barn = site.footprints.get(under.id)
        return Place(area, barn, False, Placement()) if barn else None
    radius = math.sqrt(float(known_or(storage.top_area_sqft, 0)) / math.pi)
    outline = _from_its_measures(storage, area.shape) or shapely.Point(0, 0).buffer(radius, quad_segs=32)
    near = site.footprints.get(storage.id) or shapely.union_all(list(site.footprints.values())) or area.shape
    if near:
        outline = Placement(near.centroid.x - outline.centroid.x, near.centroid.y - outline.centroid.y).of(outline)
    elbow_room = site.with_footprints({id_: shape.buffer(_LANE_FT) for id_, shape in site.footprints.items()})
    rooms = (room_in(area.shape, around, {storage.id}) for around in (elbow_room, site))
    return Place(area, outline, False, next(filter(None, (nearest_fit(outline, room) for room in rooms)), None))


def _from_its_measures(structure: Structure, area: Shape) -> Shape | None:
    if isinstance(shape := structure.shape, Unknown):
        return None
    length, width = shape.spans_ft
    if not (isinstance(length, Decimal) and isinstance(width, Decimal) and length and width):
        return None
    x, y = (0, 0) if area.is_empty else widest_circle(area).coords[0]
    if shape.is_round:
        return shapely.Point(x, y).buffer(float(length) / 2, quad_segs=32)
    return shapely.box(x - float(length) / 2, y - float(width) / 2, x + float(length) / 2, y + float(width) / 2)
