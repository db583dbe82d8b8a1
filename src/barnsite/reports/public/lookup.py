"""The page's map and look-up, for its template and its script. Places are feet east and south of the farm."""

import re
from collections.abc import Iterable, Iterator, Sequence

import shapely

from barnsite.core.facts import known_or
from barnsite.geo.features import XY
from barnsite.geo.systems import Shape
from barnsite.reports.papers.dossier import Dossier
from barnsite.reports.public.addresses import Address, OdorStanding, addresses_around, standing_elsewhere
from barnsite.reports.public.grounds import MAP_ERROR_FT, AppealStanding, Grounds
from barnsite.reports.public.words import structure_in_words

_FIRST_VIEW_FT = 1_600
"""How far around the structures the map reaches when it opens."""
_DETAIL_FT = 3
_NAME_STEP_FT, _NAME_CLEARANCE_FT, _PLACES_FOR_A_NAME = 1_500, 500, 6
_HOUSE_NUMBER = re.compile(r"^\S*\d\S*\s")


def lookup(dossier: Dossier) -> dict[str, object] | None:
    if not (grounds := Grounds.of(dossier)):
        return None
    addresses, names = addresses_around(dossier, grounds), [structure_in_words(each) for each, _ in grounds.drawn]
    plan = _Plan(grounds)
    first_view = plan.square(grounds.structures.buffer(_FIRST_VIEW_FT))
    answers = [(address, grounds.appeal_from(address.shape)) for address in addresses]
    return {
        "view_box": " ".join(map(str, first_view)),
        "across": f"{first_view[2]:,} ft",
        "letter_size": str(first_view[2] // 45),
        "layers": list(plan.layers(addresses)),
        "road_names": list(plan.road_names()),
        "options": [(str(number), each.words) for number, each in sorted(enumerate(addresses), key=_by_road)],
        "rows": [
            (
                each.words,
                f"{min(each.feet):,.0f} ft",
                names[each.feet.index(min(each.feet))],
                each.odor.value[0],
                appeal.value[0],
            )
            for each, appeal in answers
        ],
        "undrawn": [structure_in_words(s) for s in dossier.farm.structures if s.id not in grounds.site.footprints],
        "data": {
            "views": {"first": first_view, "whole": plan.square(grounds.extent)},
            "structures": [
                {"id": each.id, "name": name, "rings": plan.rings(shape), "at": plan.place(shape)}
                for name, (each, shape) in zip(names, grounds.drawn, strict=True)
            ],
            "land": plan.rings(grounds.land) if grounds.land else None,
            "appealFeet": grounds.appeal_ft,
            "mapErrorFeet": MAP_ERROR_FT,
            "appeal": {standing.name: standing.value for standing in AppealStanding},
            "odor": {standing.name: standing.value for standing in OdorStanding},
            "odorElsewhere": standing_elsewhere(dossier).name,
            "addresses": [
                {
                    "words": each.words,
                    "at": plan.place(each.shape),
                    "isHome": each.is_home,
                    "feet": [round(feet) for feet in each.feet],
                    "odor": each.odor.name,
                    "appeal": appeal.name,
                }
                for each, appeal in answers
            ],
        },
    }


def _by_road(numbered: tuple[int, Address]) -> tuple[str, str]:
    words = numbered[1].words.casefold()
    return _HOUSE_NUMBER.sub("", words), words


class _Plan:
    """Puts shapes on the page."""

    def __init__(self, grounds: Grounds) -> None:
        self._grounds = grounds

    def _moved(self, shape: Shape) -> Shape:
        return shapely.transform(shape, lambda points: ((points - self._grounds.centre) * (1, -1)).round(1))

    def place(self, shape: Shape) -> XY:
        x, y = self._moved(shape.point_on_surface()).coords[0]
        return x, y

    def square(self, shape: Shape) -> tuple[int, int, int, int]:
        """The left, the top, the width and the height of a view that holds a shape."""
        left, top, right, bottom = self._moved(shape).bounds
        side = round(max(right - left, bottom - top))
        return round((left + right - side) / 2), round((top + bottom - side) / 2), side, side

    def rings(self, area: Shape) -> list[list[list[float]]]:
        rings = shapely.get_rings(shapely.get_parts(self._moved(area)))
        return [shapely.get_coordinates(ring).tolist() for ring in rings]

    def layers(self, addresses: Sequence[Address]) -> Iterator[tuple[str, str]]:
        """Each look with its path, the lowest first."""
        grounds, site = self._grounds, self._grounds.site
        built = [shape for each, shape in grounds.drawn if known_or(each.status, "") in ("new", "altered")]
        lakes, streams, roads = (
            [feature.shape for feature in site.layers.get(target, ())]
            for target in ("navigable_lake", "navigable_stream", "road")
        )
        yield "parcel", self._path((parcel.shape for parcel in site.parcels), _DETAIL_FT)
        yield "land", self._path([grounds.land] if grounds.land else [], _DETAIL_FT)
        for look, shapes in (("water", [*lakes, *streams]), ("road", roads)):
            yield f"{look} area", self._path((shape for shape in shapes if shape.area), _DETAIL_FT)
            yield f"{look} line", self._path((shape for shape in shapes if not shape.area), _DETAIL_FT)
        yield "ring", self._path([grounds.structures.buffer(grounds.appeal_ft, quad_segs=48)], _DETAIL_FT)
        yield "standing", self._path(shape for _, shape in grounds.drawn if shape not in built)
        yield "proposed", self._path(built)
        yield "home", "".join("M{:g},{:g}h.1".format(*self.place(each.shape)) for each in addresses if each.is_home)

    def road_names(self) -> Iterator[tuple[str, str, str]]:
        """A few places for each road's name, the nearest to the farm first. The script shows one that is in view."""
        grounds, spots = self._grounds, dict[str, list[Shape]]()
        for road in (road for road in grounds.site.layers.get("road", ()) if not road.unnamed):
            line = road.shape.boundary if road.shape.area else road.shape
            along = (
                line.interpolate(feet)
                for feet in range(int(line.length % _NAME_STEP_FT / 2), int(line.length), _NAME_STEP_FT)
            )
            spots.setdefault(road.name, []).extend(filter(grounds.extent.contains, along))
        for name, places in spots.items():
            clear = (place for place in places if not place.dwithin(grounds.structures, _NAME_CLEARANCE_FT))
            for x, y in map(self.place, sorted(clear, key=grounds.structures.distance)[:_PLACES_FOR_A_NAME]):
                yield name, f"{x:.0f}", f"{y:.0f}"

    def _path(self, shapes: Iterable[Shape], detail_ft: float = 0) -> str:
        in_view = (self._moved(shape.simplify(detail_ft)) for shape in shapes if self._grounds.extent.intersects(shape))
        parts = [part for shape in in_view for part in shapely.get_parts(shape)]
        lines = (line for part in parts for line in (shapely.get_rings(part) if part.area else [part]))
        return "".join("M" + " ".join(f"{x:.0f},{y:.0f}" for x, y in shapely.get_coordinates(line)) for line in lines)
