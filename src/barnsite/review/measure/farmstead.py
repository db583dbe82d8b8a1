"""The drawn structures with the distances that each must keep, which tell whether a doubt of the map could matter."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import chain

import shapely

from barnsite.core.findings import Doubt, Evidence, Finding
from barnsite.core.words import fold, listed, quoted, some_of
from barnsite.geo.features import Feature
from barnsite.geo.site import Site
from barnsite.geo.systems import Shape
from barnsite.law.in_force import Law, Rule
from barnsite.siting.documents.application import Application
from barnsite.siting.documents.distances import Target
from barnsite.siting.documents.structure import Structure
from barnsite.siting.doubts import ON_THE_GROUND, doubted
from barnsite.siting.odor.section import turns_on_neighbors
from barnsite.siting.review import farm_of
from barnsite.siting.setbacks.every import setbacks_of
from barnsite.siting.setbacks.waters import WATERS, must_divert_near_water

SYMBOL_SQFT = 100
"""What is smaller marks a spot, as the sign for a well does."""
WIDEST_MARGIN_FT = 100
"""How far a highway's right-of-way may reach from its middle."""
USUAL_ROAD_FT = 66
"""Four rods."""
_SAME_SPOT_FT = 50
_ASTRIDE = 0.1
"""The share of an outline that may lie on the farm by a mere error of the map."""


@dataclass(frozen=True, slots=True)
class PlacedStructure:
    structure: Structure
    shape: Shape
    setbacks: tuple[tuple[Target, float], ...]

    def needs(self, target: Target) -> float:
        """The farthest that it may have to be from a kind of feature."""
        return max((feet for each, feet in self.setbacks if each == target), default=0)

    def turns_on(self, target: Target, nearer_ft: float, measured_ft: float) -> bool:
        """Whether a setback that is kept as measured would not be kept at a nearer distance."""
        return any(nearer_ft < feet <= measured_ft for each, feet in self.setbacks if each == target)


@dataclass(frozen=True, slots=True)
class Farmstead:
    application: Application
    site: Site
    reach: Mapping[Target, Decimal]
    """How far each kind of feature can matter to any structure."""
    standing: tuple[PlacedStructure, ...]
    """The structures that are drawn and will be used."""
    minds_neighbors: bool

    @classmethod
    def of(cls, application: Application, site: Site, reach: Mapping[Target, Decimal], law: Law) -> "Farmstead":
        farm, _ = farm_of(application, law)

        def placed(structure: Structure) -> PlacedStructure:
            setbacks = tuple((each.target, float(each.planning_ft)) for each in setbacks_of(farm, structure))
            return PlacedStructure(structure, site.footprints[structure.id], setbacks)

        drawn = (each for each in farm.structures if each.id in site.footprints and each.status != "closing")
        return cls(application, site, reach, tuple(map(placed, drawn)), turns_on_neighbors(farm))

    def matters_within(self, id_: str, target: Target) -> float:
        """How far from one structure a kind of feature could change a result."""
        for each in (each for each in self.standing if each.structure.id == id_):
            if target == "neighbor":
                is_scored = self.minds_neighbors and each.structure.is_livestock_structure
                return float(self.reach[target]) if is_scored else 0
            may_run_off = target in WATERS and must_divert_near_water(each.structure) is not False
            return float(self.reach[target]) if may_run_off else each.needs(target)
        return 0

    def outlines(self) -> list[Shape]:
        """Those of the livestock structures."""
        return [each.shape for each in self.standing if each.structure.is_livestock_structure]

    def as_drawn(self, kind: str | None = None) -> list[Shape]:
        """The drawing's own outlines of them, which alone can say what the rest of it means."""
        drawn, structures = self.site.drawing.as_drawn, (each.structure for each in self.standing)
        livestock = (it for it in structures if it.is_livestock_structure and kind in (None, it.kind))
        return [drawn[it.id] for it in livestock if it.id in drawn]

    def near(self, features: Iterable[Feature], far: Decimal) -> list[Feature]:
        outlines = self.outlines()
        return [it for it in features if any(it.shape.dwithin(each, float(far) + it.margin_ft) for each in outlines)]

    def named_and_placed(self, features: Sequence[Feature], *targets: Target) -> str:
        """For the figures of a doubt, so that what explains a far thing does not pass for a near one of its name."""
        setbacks = [(each.shape, max(map(each.needs, targets))) for each in self.standing]
        near = sum(any(it.shape.distance(shape) < feet for shape, feet in setbacks) for it in features)
        return named(features) + f", with {near} inside a setback" * bool(near)

    def is_mapped_as(self, feature: Feature, *targets: Target) -> bool:
        """Whether another layer has something on the same spot."""
        spot, layers = feature.spot, (self.site.layers[target] for target in targets if target in self.site.layers)
        slack = _SAME_SPOT_FT if feature.shape.area < SYMBOL_SQFT else 0
        return any(shapely.dwithin(layer.shapes, spot, slack).any() for layer in layers)

    def is_on_the_operators_land(self, shape: Shape) -> bool:
        """On the farm, or on a parcel with its owner or its mailing address, even across a road."""
        if not (holding := self.site.holding):
            return True
        owners = {parcel.held_by for parcel in holding.facility if parcel.held_by}
        addresses = {fold(parcel.mailing_address) for parcel in holding.facility} - {""}
        theirs = (p.shape for p in self.site.parcels if p.held_by in owners or fold(p.mailing_address) in addresses)
        touched = (land for land in chain([holding.shape], theirs) if land.intersects(shape))
        return any(not shape.area or land.intersection(shape).area > _ASTRIDE * shape.area for land in touched)

    def asked(self, rule: Rule, doubt: Doubt, message: str, cure: str) -> Finding:
        rule = rule if rule.bears_on or rule.subject else rule.bearing_on(*ON_THE_GROUND)
        return doubted(rule.read("doubted_map").on(Evidence.MEASURED), self.application, doubt, message, cure)


def named(features: Iterable[Feature]) -> str:
    return some_of(feature.name for feature in features)


def if_several(names: Iterable[str]) -> str:
    """For the figures of a doubt, so that what explains it for one thing does not pass for a second."""
    distinct = dict.fromkeys(names)
    return f" ({listed(map(quoted, distinct))})" if len(distinct) > 1 else ""
