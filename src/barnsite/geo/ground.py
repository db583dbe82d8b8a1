"""What a structure may stand on: floodplains, wetlands and soils."""

from dataclasses import dataclass
from decimal import Decimal

from barnsite.geo.features import Feature
from barnsite.geo.systems import Shape


@dataclass(frozen=True, slots=True)
class Soil:
    name: str
    shape: Shape
    bedrock_ft: Decimal | None
    """None where the survey found none."""
    water_table_ft: Decimal | None


@dataclass(frozen=True, slots=True)
class MappedGround:
    floodplains: tuple[Feature, ...] = ()
    wetlands: tuple[Feature, ...] = ()
    soils: tuple[Soil, ...] = ()
