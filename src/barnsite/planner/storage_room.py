"""A storage at one size: the room that it has to spare, and the arithmetic that shows it."""

from dataclasses import dataclass
from decimal import Decimal

from barnsite.core.facts import Unknown, given
from barnsite.core.findings import Working
from barnsite.core.words import number
from barnsite.engineering.measures import ZERO, gallons
from barnsite.engineering.published import figure
from barnsite.siting.documents.structure import Shape, Structure
from barnsite.siting.farm import Farm
from barnsite.siting.waste.inflow import Basin
from barnsite.siting.waste.volumes import beyond_storm_and_margin, capacity, storm_cuft, storm_rain_in


@dataclass(frozen=True, slots=True)
class SizedStorage:
    farm: Farm
    storage: Structure
    basin: Basin
    solids: Decimal | Unknown
    """The handbook's allowance, for a tank or a pit whose solids are not given."""

    @property
    def elsewhere(self) -> Decimal | Unknown:
        """What the other storage holds, where no groups keep the two apart."""
        others = (other for other in self.basin.storages if other.id != self.storage.id)
        return sum((capacity(self.farm, other).usable.exact for other in others), ZERO)

    @property
    def spare(self) -> Decimal | Unknown:
        room = beyond_storm_and_margin(self.farm, self.storage) if self.storage.open else self.storage.full_volume_cuft
        return room + self.elsewhere - self.basin.need.exact - self.solids


def room_table(found: SizedStorage) -> Working:
    storage, margin = found.storage, found.farm.law.number("nr151_margin")
    area, allowance = f"{number(storage.top_area_sqft, 0)} sq ft", figure("tank_solids")
    rows = [("Volume", _volume_arithmetic(storage), storage.full_volume_cuft)]
    if storage.open:
        recalled = "" if margin.firm else ", a model-recalled figure"
        rows.append(("Less the margin", f"{area} x {margin.shown}{recalled}", storage.top_area_sqft * margin.amount))
        rain = f"{area} x {number(storm_rain_in(found.farm, storage))} in / 12"
        outside = f"{number(storage.storm.outside_runoff_cuft, 0)} cu ft from outside"
        rows.append(("Less the 25-year storm", f"{rain} + {outside}", storm_cuft(found.farm, storage)))
    if found.solids != 0:
        how = f"{area} x {number(allowance.amount)} ft, by the {allowance.source.short}"
        rows.append(("Less room for solids", how, found.solids))
    if found.elsewhere != 0:
        rows.append(("Plus the other storage", "its usable capacity", found.elsewhere))
    rows += [("Less the need", "", found.basin.need.exact), ("To spare", "", found.spare)]
    cells = tuple((what, how, number(cuft, 0), number(given(cuft, gallons), 0)) for what, how, cuft in rows)
    columns = ("Item", "Arithmetic", "Cu ft", "Gal")
    return Working("sizing", f"The size of {storage.name}", "ATCP 51.18(5)", columns, cells, storage.id, total_rows=1)


def _volume_arithmetic(storage: Structure) -> str:
    if not isinstance(shape := storage.shape, Shape):
        return f"{number(storage.area_sqft, 0)} sq ft x {number(storage.volume_cuft / storage.area_sqft)} ft"
    length, width, depth, slope = map(number, (shape.length_ft, shape.width_ft, shape.depth_ft, shape.side_slope))
    sides = f" - {slope} x {depth}^2 x ({length} + {width}) + 4 x {slope}^2 x {depth}^3 / 3"
    return f"{length} x {width} x {depth}" + sides * (shape.side_slope != 0)
