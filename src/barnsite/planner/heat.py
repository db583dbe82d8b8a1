"""The odor score that the facility would have with one structure at each spot of its buildable area."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

import numpy as np
import shapely

from barnsite.core.errors import InputError, Problem
from barnsite.core.facts import UNKNOWN, Unknown
from barnsite.core.findings import Basis, distinct
from barnsite.core.messages import in_files
from barnsite.core.words import listed, number
from barnsite.geo.site import Site
from barnsite.geo.systems import Shape
from barnsite.law.in_force import Law
from barnsite.planner.area import areas_in
from barnsite.planner.fitting import Placement
from barnsite.planner.places import Place
from barnsite.planner.proposal import Proposal
from barnsite.review.measure.distances import Ruler
from barnsite.review.measure.neighbors import Neighborhood
from barnsite.review.measure.reach import reach_of
from barnsite.review.measure.result import hundredths
from barnsite.siting.documents.distances import Nearby
from barnsite.siting.documents.site import SiteLayers
from barnsite.siting.odor.worksheet import Worksheet, worksheet

_CELLS = 700
_PASSING_BANDS = 4


@dataclass(frozen=True, slots=True)
class Band:
    words: str
    level: int
    """-2 fails, -1 may be accepted, and from 0 up it passes by ever more."""
    shape: Shape


@dataclass(frozen=True, slots=True)
class Heat:
    structure: str
    cells: tuple[tuple[Shape, Decimal], ...]
    """Each with the least that the score can be, with the structure centred on it."""
    bands: tuple[Band, ...]
    recalled: tuple[Basis, ...]


def odor_heat(proposal: Proposal, site: Site, place: Place) -> Heat:
    """Raises `InputError`, naming what is lacking, if the score cannot be worked out from the map."""
    name = place.structure.name
    if "neighbor" not in site.layers:
        raise _lacking("a layer of neighbors" + in_files(", as site.neighbors"))
    if place.footprint is None:
        raise _lacking(f"a drawing of {name}")
    if place.area.shape.is_empty:
        raise _lacking(f"some buildable area, and {name} has none")
    scorer = _Scorer(proposal, site, place.structure.id, place.footprint)
    sheets = [(cell, scorer.at(centre)) for cell, centre in _cells(place.area.shape)]
    cells = tuple((cell, sheet.score.low) for cell, sheet in sheets)
    recalled = distinct(basis for _, sheet in sheets for basis in sheet.bases if not basis.firm)
    return Heat(place.structure.id, cells, tuple(_bands(cells, proposal.farm.law)), recalled)


def _lacking(what: str) -> InputError:
    return InputError([Problem("", "A map of the odor score needs " + what + ".")])


def _cells(area: Shape) -> Iterator[tuple[Shape, Shape]]:
    west, south, east, north = area.bounds
    size = max(math.sqrt(area.area / _CELLS), math.sqrt(area.envelope.area / _CELLS) / 10)
    x, y = (grid.ravel() for grid in np.meshgrid(np.arange(west, east, size), np.arange(south, north, size)))
    squares = shapely.box(x, y, x + size, y + size)
    shapely.prepare(area)
    for cell in map(areas_in, shapely.intersection(squares[shapely.intersects(area, squares)], area)):
        if not cell.is_empty:
            yield cell, cell.centroid


class _Scorer:
    """Worksheet 2 as a review fills it in from the map, with only the neighbors measured again."""

    def __init__(self, proposal: Proposal, site: Site, id_: str, footprint: Shape) -> None:
        self._farm, self._id, self._footprint = proposal.farm, id_, footprint
        application, law = proposal.application, proposal.farm.law
        cluster = next((cluster for cluster in application.odor.clusters if id_ in cluster.structures), None)
        members = [s for s in self._farm.structures if cluster is None or s.id in cluster.structures]
        self._members = [s for s in members if s.is_livestock_structure]
        if undrawn := [s.name for s in self._members if s.id not in site.footprints and s.id != id_]:
            raise _lacking(f"a drawing of {listed(undrawn)}")
        # What was typed for the structure's present place does not hold for others.
        elsewhere = dict.fromkeys(("direction", "density", "wind_multiplier", "separation_score"), UNKNOWN)
        self._scoring, self._drawn = (cluster or application.odor).but(**elsewhere), site.footprints
        reach = reach_of(application, law)["neighbor"]
        self._ruler = Ruler("neighbor", site, application.site or SiteLayers(), reach)
        self._neighborhood = Neighborhood(application, site, self._ruler, law)
        self._placed: list[Shape] = []  # the ruler remembers shapes by identity, so they must outlive it

    def at(self, centre: Shape) -> Worksheet:
        east, north = (shapely.get_coordinates(centre) - shapely.get_coordinates(self._footprint.centroid))[0]
        self._placed.append(Placement(east, north).of(self._footprint))
        footprints = {**self._drawn, self._id: self._placed[-1]}
        outlook = self._neighborhood.outlook([footprints[member.id] for member in self._members])
        if outlook.nearest is None:
            raise _lacking("a neighbor, and the map shows none near")
        name, structures = outlook.nearest.name, []
        for member in self._members:
            distance = hundredths(self._ruler.around(footprints[member.id])[name][0])
            structures.append(member.but(distances_ft=member.distances_ft.but(neighbor=Nearby({name: distance}))))
        sheet = worksheet(self._farm, structures, self._neighborhood.scored(self._scoring, outlook))
        for figure in (sheet.predicted, outlook.density):
            if isinstance(figure, Unknown):
                raise _lacking(listed(need.key for need in figure.needs))
        return sheet


def _bands(cells: tuple[tuple[Shape, Decimal], ...], law: Law) -> Iterator[Band]:
    floor, standard = law.number("odor_score_floor").amount, law.number("odor_score").amount
    passing = [score for _, score in cells if score >= standard] or [standard]
    step = 10 * (int((max(passing) - min(passing) + 10) / _PASSING_BANDS / 10) + 1)
    least = max(min(passing) // 10 * 10, standard)
    groups: dict[int, list[Shape]] = {}
    for cell, score in cells:
        level = -2 if score < floor else -1 if score < standard else int((score - least) // step)
        groups.setdefault(level, []).append(cell)
    low = {-2: f"under {number(floor)}: fails", -1: f"{number(floor)} to {number(standard - 1)}: may be accepted"}
    for level, members in sorted(groups.items()):
        words = low.get(level) or f"{number(least + level * step)} to {number(least + (level + 1) * step - 1)}"
        yield Band(f"Score {words}", level, areas_in(shapely.union_all(members, grid_size=0.01)))
