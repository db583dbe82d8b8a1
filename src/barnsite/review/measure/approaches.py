"""Whether work comes closer to a line, a road or a well, by the drawn outlines alone."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum, auto

from barnsite.geo.features import Feature
from barnsite.geo.growth import NOISE_FT, beside_a_road, feet_over, lies_behind, may_be_retraced
from barnsite.geo.site import Site
from barnsite.geo.stretches import feet_along
from barnsite.geo.systems import Shape
from barnsite.review.measure.result import hundredths
from barnsite.siting.documents.distances import Target
from barnsite.siting.setbacks.lines import BOUNDARIES

UNMOVED_FT = hundredths(NOISE_FT)
_WALLS_FT = Decimal(3)


def slack_of(site: Site) -> Decimal:
    """How far two accounts of one wall may differ, as when one is of its inside and the other of its outside."""
    return _WALLS_FT + 2 * hundredths(site.footprint_accuracy_ft)


class Unclear(Enum):
    """Why a shorter distance may be no growth toward a feature."""

    RETRACED = auto()
    BEHIND = auto()


@dataclass(frozen=True, slots=True)
class Closing:
    """How near two outlines are to one feature."""

    name: str
    before: Decimal
    """For a road, along with those that it carries on. It includes how much farther the later one goes over."""
    now: Decimal
    unclear: Unclear | None = None


def closings(site: Site, target: Target, before: Shape, now: Shape, within_ft: float) -> Iterator[Closing]:
    """For each feature within some distance of `now` that it reaches, or is nearer to than `before` is."""
    layer = site.layers[target]
    stood, stands = layer.around(before), layer.around(now)
    fronts = [front for far, front in stood.values() if far < within_ft and target in BOUNDARIES]
    for name, (far, _) in stands.items():
        earlier = stood[name][0]
        if far >= within_ft or (far and far >= earlier):
            continue
        pieces = [piece for piece in layer if piece.name == name]
        if target == "road" and (joined := feet_along(name, layer.items, before, now, within_ft)) is not None:
            earlier = min(joined, earlier)
        if not far:
            earlier += _farther_over(site, target, pieces, before, now)
        if (gain := hundredths(earlier) - hundredths(far)) < UNMOVED_FT:
            yield Closing(name, hundredths(far if gain > -UNMOVED_FT else earlier), hundredths(far))
            continue
        unclear = None
        if gain <= slack_of(site) and may_be_retraced(before, now):
            unclear = Unclear.RETRACED
        elif any(lies_behind(pieces, front, before, now, within_ft) for front in fronts if front.name != name):
            unclear = Unclear.BEHIND
        yield Closing(name, hundredths(earlier), hundredths(far), unclear)


def _farther_over(site: Site, target: Target, pieces: Sequence[Feature], before: Shape, now: Shape) -> float:
    if target == "road":
        land = beside_a_road(before, pieces, now)
    elif target == "property_line" and site.holding:
        land = site.holding.shape
    else:
        return 0
    return max(feet_over(now, land, pieces) - feet_over(before, land, pieces), 0)
