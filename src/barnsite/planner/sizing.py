"""The smallest pond, tank or under-barn pit that holds a storage's waste for so many days."""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import TYPE_CHECKING, Literal, TypeAlias

from barnsite.core.errors import InputError, Problem, refusal
from barnsite.core.facts import UNKNOWN, Unknown, known_or
from barnsite.core.findings import Working
from barnsite.core.schema import KeyPath, name_unknowns
from barnsite.core.spans import AtLeast
from barnsite.core.words import feet, number, quoted, sentence
from barnsite.engineering.measures import ZERO, circle_sqft, volume_words
from barnsite.engineering.published import figure
from barnsite.engineering.storage import days_filled
from barnsite.planner.changes import Amendment, Edit
from barnsite.planner.fixes.proof import Fix
from barnsite.planner.proposal import Proposal
from barnsite.planner.search import first
from barnsite.planner.storage_room import SizedStorage, room_table
from barnsite.siting.documents.distances import TARGETS
from barnsite.siting.documents.structure import Shape, Structure
from barnsite.siting.documents.waste_sources import StorageUse
from barnsite.siting.farm import Farm
from barnsite.siting.waste.inflow import basins
from barnsite.siting.waste.places import check_names, destination
from barnsite.siting.waste.storage_tables import inflow_table
from barnsite.siting.waste.volumes import usable_storage

if TYPE_CHECKING:
    from barnsite.planner.places import Place

Form: TypeAlias = Literal["pond", "tank", "pit"]
Facts: TypeAlias = Mapping[str, object]
_LONGEST_FT, _DEEPEST_FT, _DEPTH_STEP_FT = 5000, 30, Decimal("0.1")
_ENGINEER = "An engineer must design and certify it, and check its floor against groundwater and bedrock."


@dataclass(frozen=True, slots=True)
class Wish:
    """What the designer has settled. The one measure that is left is found."""

    form: Form
    days: int | None = None
    """The application's, unless it is given."""
    depth_ft: Decimal = Decimal(12)
    side_slope: Decimal = Decimal("2.5")
    width_ft: Decimal | None = None
    """A pond or pit is square unless this is given."""
    is_covered: bool = False
    under: Structure | None = None
    """The barn whose whole floor a pit lies under. Its depth is then what is found."""


@dataclass(frozen=True, slots=True)
class StorageDesign:
    storage: Structure
    fix: Fix
    """The change that puts it into the application, with its measures as figures."""
    workings: tuple[Working, ...]
    place: "Place | None"


def is_sizable(structure: Structure) -> bool:
    return structure.kind == "waste_storage" and structure.status not in ("existing", "closing")


def design(proposal: Proposal, id_: str, wish: Wish) -> StorageDesign:
    check_names(proposal.farm)
    path, typed = proposal.as_typed(id_)
    if not is_sizable(typed):
        raise refusal("", f"{quoted(id_)} is not a new or altered waste storage, so it cannot be sized.")
    timing = Amendment(tuple(_days_given(proposal, id_, wish)))
    farm, (facts_at, least, most) = proposal.supposing(timing).farm, _sizes(proposal.farm, wish)
    shared = {"status": known_or(typed.status, "new"), "open": not (wish.is_covered or wish.form == "pit")}
    shared |= {"under_housing": wish.form == "pit"} if wish.form == "pit" or typed.under_housing is True else {}

    def trial(steps: int) -> SizedStorage:
        return _tried(farm, id_, {**shared, **facts_at(steps)}, wish)

    _check_facts(trial(least))
    if (steps := first(lambda steps: known_or(trial(steps).spare, -1) >= 0, least, most)) is None:
        raise refusal("", f"No {wish.form} of those dimensions holds enough. Make it deeper or wider, or send it less.")
    found, facts = trial(steps), {**shared, **facts_at(steps)}
    edits = [Edit((*path, key), value) for key, value in facts.items() if not isinstance(value, Unknown)]
    emptied = (key for key, value in facts.items() if isinstance(value, Unknown))
    edits += (Edit((*path, key), None) for key in emptied if not isinstance(getattr(typed, key), Unknown))
    place, caveats = _placed(proposal, found, wish), [_ENGINEER]
    footprints = {id_: place.site} if place and place.site else {}
    stale = [target for target in TARGETS if isinstance(getattr(typed.distances_ft, target), Decimal | AtLeast | dict)]
    if stale and (footprints or isinstance(typed.top_area_sqft, Decimal)):
        edits += (Edit((*path, "distances_ft", target), None) for target in stale)
        caveats.append("Its typed distances were for another outline, so they were cleared. Measure them again.")
    if wish.form == "pit" and typed.under_housing is not True:
        caveats.append("It is now listed as a pit under a barn. For storage outdoors, size a pond or a tank instead.")
    if wish.form != "pit" and typed.under_housing is True:
        caveats.append("It is no longer listed as a pit under a barn, so the setback for storage now applies to it.")
    if found.storage.open:
        caveats.append("It keeps room for the 25-year storm as well as a margin, as NR 151.05 asks of new storage.")
    if found.basin.emptied and (wait := max(days_filled(found.basin.emptied))) > known_or(found.basin.days, 0):
        caveats.append(f"The months in which it is emptied leave a longer wait than it is sized for, of {wait} days.")
    caveats += _below_the_stated_need(found.farm)
    measures = _measures(found.storage, wish, steps)
    change = timing + Amendment(tuple(edits), footprints)
    fix = Fix("storage", id_, _words(found, wish, measures), change, tuple(caveats), dict(measures), None, (), ())
    return StorageDesign(found.storage, fix, (inflow_table(found.farm, found.basin), room_table(found)), place)


def _below_the_stated_need(farm: Farm) -> Iterator[str]:
    stated, usable = farm.application.nutrients.storage_need_cuft, usable_storage(farm).high
    if isinstance(stated, Decimal) and usable < stated:
        yield (
            f"Worksheet 3 states a need of {volume_words(stated, usable)}, and all the storage would hold less. "
            "The application then fails, unless you correct that figure or size this for more days."
        )


def _days_given(proposal: Proposal, id_: str, wish: Wish) -> Iterator[Edit]:
    """Days other than the farm's become this storage's own or, where all storage is judged as one, the farm's."""
    farm, days = proposal.farm, wish.days
    nutrients = farm.application.nutrients
    uses = list(nutrients.storages)
    at = next((at for at, use in enumerate(uses) if destination(farm, use.id) == id_), None)
    if days is None or days == known_or(UNKNOWN if at is None else uses[at].days, nutrients.storage_days):
        return
    if at is not None:
        yield Edit(("nutrients", "storages", at, "days"), days)
    if not (isinstance(before := nutrients.storage_days, int) and before):
        yield Edit(("nutrients", "storage_days"), days)
    elif not nutrients.groups:
        yield Edit(("nutrients", "storage_days"), days)
        depths: dict[KeyPath, object] = {("net_precipitation_in",): nutrients.net_precipitation_in}
        depths |= {("drainage", at, "runoff_in"): area.runoff_in for at, area in enumerate(nutrients.drainage)}
        for key, inches in depths.items():
            if isinstance(inches, Decimal):
                yield Edit(("nutrients", *key), round(inches * days / before, 2))
    elif at is None:
        use = name_unknowns(StorageUse.model_construct(id=id_, days=days), f"nutrients.storages.{id_}")
        yield Edit(("nutrients", "storages"), (*uses, use))


def _sizes(farm: Farm, wish: Wish) -> tuple[Callable[[int], Facts], int, int]:
    """A storage's facts at so many steps of the measure that is sought, and the fewest and the most steps."""

    def by_area(area: Decimal | Unknown, depth: Decimal) -> Facts:
        return {"shape": UNKNOWN, "area_sqft": area, "volume_cuft": area * depth}

    def basin(length: int) -> Facts:
        sides = {"length_ft": Decimal(length), "width_ft": wish.width_ft or Decimal(length)}
        shape = Shape.model_construct().but(**sides, depth_ft=wish.depth_ft, side_slope=slope)
        return {"shape": shape, "area_sqft": UNKNOWN, "volume_cuft": UNKNOWN}

    if wish.under:
        floor = next(barn.area_sqft for barn in farm.structures if barn.id == wish.under.id)
        return lambda steps: by_area(floor, steps * _DEPTH_STEP_FT), 1, int(_DEEPEST_FT / _DEPTH_STEP_FT)
    if wish.form == "tank":
        return lambda across: by_area(Decimal(math.floor(circle_sqft(Decimal(across)))), wish.depth_ft), 2, _LONGEST_FT
    slope = wish.side_slope if wish.form == "pond" else ZERO
    if wish.width_ft and wish.width_ft < 2 * slope * wish.depth_ft:
        raise refusal("", "The sloping sides would meet above that depth. Make it wider or shallower.")
    return basin, max(math.ceil(2 * slope * wish.depth_ft), 1), _LONGEST_FT


def _tried(farm: Farm, id_: str, facts: Facts, wish: Wish) -> SizedStorage:
    storage = next(structure for structure in farm.structures if structure.id == id_).but(**facts)
    farm = farm.with_changed(storage)
    basin = next(basin for basin in basins(farm) if storage in basin.storages)
    is_given = wish.form == "pond" or any(isinstance(use.solids_cuft, Decimal) for use in basin.uses)
    return SizedStorage(
        farm, storage, basin, ZERO if is_given else storage.top_area_sqft * figure("tank_solids").amount
    )


def _check_facts(smallest: SizedStorage) -> None:
    name = smallest.storage.name
    if not smallest.basin.is_pooled and not smallest.basin.is_used:
        raise refusal("", f"No group sends its waste to {name}, so there is nothing to size it for.")
    if isinstance(spare := smallest.spare, Unknown):
        lead = f"To size {name}, answer this: "
        paths = ((need, tuple(need.key.split("."))) for need in spare.needs)
        raise InputError(Problem.at_key(need.key, lead + need.question, path) for need, path in paths)
    if spare >= 0 and smallest.elsewhere:
        raise refusal("", f"The other storage holds the waste of those days already, so {name} is not needed.")


def _measures(storage: Structure, wish: Wish, steps: int) -> dict[str, Decimal]:
    volume = {"volume_cuft": known_or(storage.full_volume_cuft, ZERO)}
    if isinstance(storage.shape, Shape):
        return {key: measure for key, measure in storage.shape if isinstance(measure, Decimal)} | volume
    if wish.under:
        return {"depth_ft": steps * _DEPTH_STEP_FT} | volume
    return {"diameter_ft": Decimal(steps), "depth_ft": wish.depth_ft} | volume


def _words(found: SizedStorage, wish: Wish, measures: Mapping[str, Decimal]) -> str:
    deep = f"{feet(measures['depth_ft'])} deep"
    if wish.under:
        size = f"a pit {deep} under the whole of {wish.under.name}"
    elif wish.form == "tank":
        size = f"a round tank {feet(measures['diameter_ft'])} across and {deep}"
    else:
        size = f"{feet(measures['length_ft'])} long, {feet(measures['width_ft'])} wide and {deep}"
        size += f", with side slopes of {number(wish.side_slope)} to 1" * (wish.form == "pond")
    holds = f"Its volume is {volume_words(measures['volume_cuft'])}."
    return f"{sentence(f'for {number(found.basin.days)} days, make {found.storage.name} {size}')} {holds}"


def _placed(proposal: Proposal, found: SizedStorage, wish: Wish) -> "Place | None":
    if not (proposal.site and proposal.site.holding) or (wish.form == "pit" and not wish.under):
        return None
    from barnsite.planner.places import place_new_storage

    return place_new_storage(found.farm, proposal.site, found.storage, wish.under)
