"""A farm's structures and land, with the map read as far as the right to appeal reaches."""

from contextlib import suppress
from dataclasses import dataclass
from enum import Enum
from functools import cached_property

import shapely

from barnsite.core.errors import InputError
from barnsite.core.parsers import FEET, parse_number
from barnsite.files.layers.site import read_site
from barnsite.geo.features import XY
from barnsite.geo.site import Site
from barnsite.geo.systems import Shape
from barnsite.reports.papers.dossier import Dossier
from barnsite.siting.documents.application import Application
from barnsite.siting.documents.structure import Structure

MAP_ERROR_FT = 50
"""A place that is beyond the limit by less than this is not said to be beyond it."""
_BEYOND_FT = 1_500


class AppealStanding(Enum):
    """Whether a place is near enough to appeal from: the short answer, and the reason."""

    WITHIN = "Yes", "Anyone who lives here or owns land here may appeal the decision."
    UNCERTAIN = (
        "Possibly",
        "It is farther than that from the structures, but the distance may be counted from the farm's land. "
        "Ask before you give up an appeal.",
    )
    BEYOND = "No", "You may still comment. You may also appeal if you own other land that is near enough."


@dataclass(frozen=True)
class Grounds:
    site: Site
    drawn: tuple[tuple[Structure, Shape], ...]
    appeal_ft: float

    @classmethod
    def of(cls, dossier: Dossier) -> "Grounds | None":
        """None if no structure is drawn. A fault in a layer's far reaches leaves the map as the review read it."""
        site, typed = dossier.site, dossier.loaded.document
        if not (site and site.footprints and isinstance(typed, Application) and typed.site):
            return None
        appeal_ft = float(parse_number(dossier.farm.law.number("appeal_distance").shown, FEET))
        drawn = tuple(
            (each, site.footprints[each.id]) for each in dossier.farm.structures if each.id in site.footprints
        )
        with suppress(InputError):
            without_fields = typed.but(site=typed.site.but(fields=None))
            site = read_site(without_fields, dossier.loaded.folder, appeal_ft + _BEYOND_FT, all_drawn=False)
        return cls(site, drawn, appeal_ft)

    @cached_property
    def structures(self) -> Shape:
        return shapely.union_all([footprint for _, footprint in self.drawn])

    @cached_property
    def land(self) -> Shape | None:
        """The facility's own parcels, without the rest of what its owner holds."""
        holding = self.site.holding
        return shapely.union_all([self.structures, *(p.shape for p in holding.facility)]) if holding else None

    @cached_property
    def extent(self) -> Shape:
        return (self.land or self.structures).buffer(self.appeal_ft + _BEYOND_FT).envelope

    @cached_property
    def centre(self) -> XY:
        return self.structures.centroid.x, self.structures.centroid.y

    def feet_from(self, shape: Shape) -> tuple[float, ...]:
        return tuple(footprint.distance(shape) for _, footprint in self.drawn)

    def appeal_from(self, shape: Shape) -> AppealStanding:
        """Without the farm's land on the map, no place is said to be too far. `page.js` does the same for a point."""
        if self.structures.distance(shape) <= self.appeal_ft:
            return AppealStanding.WITHIN
        is_beyond = self.land is not None and self.land.distance(shape) > self.appeal_ft + MAP_ERROR_FT
        return AppealStanding.BEYOND if is_beyond else AppealStanding.UNCERTAIN
