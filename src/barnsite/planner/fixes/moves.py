"""The shortest move or turn of a new structure that clears the mapped setbacks, wet ground and all else."""

import math
from collections.abc import Iterator
from decimal import Decimal

import shapely

from barnsite.core.findings import Finding, Outcome, Remedy
from barnsite.core.words import listed, number, sentence
from barnsite.geo.compass import POINTS, bearing, point_of, turn
from barnsite.geo.features import Features
from barnsite.geo.site import Site
from barnsite.geo.systems import Shape
from barnsite.planner.area import WetGround, around, buildable
from barnsite.planner.changes import Amendment
from barnsite.planner.fitting import Placement, least_turn, nearest_fit, room_in
from barnsite.planner.fixes.proof import Attempt, Fix, Idea, Obstacle, prove
from barnsite.planner.fixes.surveyed import as_surveyed
from barnsite.planner.fixes.typed import outdated
from barnsite.planner.proposal import Proposal
from barnsite.planner.setbacks import setbacks_for
from barnsite.siting.documents.distances import NOUNS
from barnsite.siting.documents.structure import Structure

_WITHOUT_PARCELS_FT = 1000
"""How far a structure is moved at most, where no layer shows whose the land is."""
_AWAY_DEGREES = 60


def attempts(proposal: Proposal, site: Site) -> Iterator[Attempt]:
    unsettled, moved = proposal.curable_by(Remedy.MOVE_STRUCTURE), set[str]()
    for structure in proposal.farm.structures:
        if structure.id in site.footprints and structure.id not in moved:
            group = _with_its_pits(proposal, site, structure)
            ids = {member.id for member in group}
            aim = tuple(finding for finding in unsettled if finding.subject in ids)
            if aim and all(member.status == "new" for member in group):
                yield from _Mover(proposal, site, group, aim).attempts()
            moved |= ids


def _with_its_pits(proposal: Proposal, site: Site, structure: Structure) -> list[Structure]:
    """A barn and the pits under it move as one. The barn comes first."""
    drawn = [other for other in proposal.farm.structures if other.id in site.footprints]

    def under(pit: Structure, barn: Structure) -> bool:
        inside = site.footprints[pit.id].point_on_surface()
        return pit.under_housing is True and barn.kind == "housing" and site.footprints[barn.id].intersects(inside)

    barn = next((other for other in drawn if under(structure, other)), structure)
    return [barn, *(other for other in drawn if other is not barn and under(other, barn))]


class _Mover:
    def __init__(self, proposal: Proposal, site: Site, group: list[Structure], aim: tuple[Finding, ...]) -> None:
        self._proposal, self._site, self._group, self._aim = proposal, site, group, aim
        self._footprint = shapely.union_all([site.footprints[member.id] for member in group])
        self._name = listed(member.name for member in group)
        land = self._footprint.envelope.buffer(_WITHOUT_PARCELS_FT, join_style="mitre")
        self._areas = [
            buildable(proposal.farm, as_surveyed(site, proposal.as_typed(member.id)[1]), member, land)
            for member in group
        ]
        zones = self._areas[0].zones
        self._wet_ground = {zone.setback.target: zone.shape for zone in zones if isinstance(zone.setback, WetGround)}

    def attempts(self) -> Iterator[Attempt]:
        """Ground that is in doubt is tried only if no other will do."""
        sure = shapely.intersection_all([each.shape for each in self._areas])
        widest = shapely.intersection_all([each.with_doubted for each in self._areas])
        tried = list(self._attempts_in(sure))
        is_settled = widest.area <= sure.area or any(isinstance(attempt, Fix) for attempt in tried)
        yield from tried if is_settled else list(self._attempts_in(widest)) or tried

    def _attempts_in(self, area: Shape) -> Iterator[Attempt]:
        failures = tuple(finding for finding in self._aim if finding.outcome is Outcome.FAILS)
        if area.covers(self._footprint):
            return
        room = room_in(area, self._site, {member.id for member in self._group})
        if (placement := nearest_fit(self._footprint, room)) is None:
            limits = listed(["the setbacks", *(f"the mapped {noun}" for noun in self._wet_ground)])
            why = f"{limits} leave no land" if area.is_empty else f"no place that {limits} leave is large enough"
            doubts = tuple(finding for finding in self._aim if finding.doubt)
            yield Obstacle(failures + doubts, sentence(f"{why} for {self._name}, however it is turned"))
            return
        attempt = self._proved(placement)
        if isinstance(attempt, Obstacle):
            attempt = self._fix(nearest_fit(self._footprint, self._no_nearer_homes(room))) or attempt
        yield attempt
        if placement.feet and (turned := self._fix(least_turn(self._footprint, room))):
            yield turned

    def _fix(self, placement: Placement | None) -> Fix | None:
        attempt = self._proved(placement) if placement else None
        return attempt if isinstance(attempt, Fix) else None

    def _no_nearer_homes(self, room: Shape) -> Shape:
        """Where the shortest move spoils the odor score, one that comes no nearer to a neighbor may not."""
        homes = self._site.layers.get("neighbor")
        nearest = self._group[0].distances_ft.to("neighbor").nearest_known
        if not homes or not nearest.is_finite():
            return shapely.Polygon()
        counted = Features(tuple(h for h in homes if h.shape.distance(self._footprint) >= float(nearest) - 1))
        return room.difference(around(counted, float(nearest), room))

    def _proved(self, placement: Placement) -> Attempt:
        centre, travel = self._footprint.centroid, placement.travel_ft(self._footprint)
        change, caveats = Amendment(), [caveat for area in self._areas for caveat in area.caveats]
        for member in self._group:
            moved = placement.of(self._site.footprints[member.id], centre)
            edits, said = outdated(self._proposal, member.id, travel, moved)
            change += Amendment(edits, {member.id: moved})
            caveats += said
        if any(member.kind in ("waste_storage", "feed_storage") for member in self._group):
            caveats.append("What is known of the soil and groundwater is taken to hold at the new place too.")
        amounts = {
            "move_ft": placement.feet,
            "east_ft": placement.east_ft,
            "north_ft": placement.north_ft,
            "clockwise_degrees": placement.clockwise,
        }
        figures = tuple((name, _tenths(amount)) for name, amount in amounts.items())
        idea = Idea("move", self._group[0].id, self._words(placement), change, tuple(caveats), figures)
        return prove(self._proposal, idea, self._aim)

    def _words(self, placement: Placement) -> str:
        steps = []
        if placement.clockwise:
            way = "clockwise" if placement.clockwise > 0 else "counterclockwise"
            steps.append(f"turn {self._name} {number(_tenths(abs(placement.clockwise)))} degrees {way} on its center")
        if placement.feet:
            steps.append(f"move {'it' if steps else self._name} {_way(placement)}{self._away_from(placement)}")
        return sentence(" and ".join(steps))

    def _away_from(self, placement: Placement) -> str:
        heading, left = bearing((0, 0), (placement.east_ft, placement.north_ft)), []
        for setback in setbacks_for(self._proposal.farm, self._group[0]):
            layer = self._site.layers.get(setback.target)
            for distance, feature in list(layer.around(self._footprint).values())[:1] if layer else ():
                start, end = shapely.shortest_line(feature.shape, self._footprint.centroid).coords
                if distance < setback.feet and turn(heading, bearing(start, end)) < _AWAY_DEGREES:
                    left.append(f"the {NOUNS[setback.target].removesuffix(' right-of-way')}")
        left += [f"the mapped {noun}" for noun, wet in self._wet_ground.items() if wet.intersects(self._footprint)]
        return f", away from {listed(left)}" if left else ""


def _way(placement: Placement) -> str:
    """`41 ft northeast` where that is exact, and else with the two legs to stake out."""
    east, north = placement.east_ft, placement.north_ft
    heading = bearing((0, 0), (east, north))
    way = f"{number(round(placement.feet) or _tenths(placement.feet))} ft {POINTS[point_of(heading)]}"
    if (
        math.isclose(heading, 45 * round(heading / 45), abs_tol=1e-3)
        and abs(placement.feet - round(placement.feet)) < 0.01
    ):
        return way
    legs = ((north, "north" if north > 0 else "south"), (east, "east" if east > 0 else "west"))
    return f"about {way} ({listed(f'{number(_tenths(abs(feet)))} ft {point}' for feet, point in legs if feet)})"


def _tenths(amount: float) -> Decimal:
    return Decimal(f"{amount:.1f}") + 0
