"""What is worth knowing about a farm's storage, though it decides nothing under the siting rule."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from barnsite.core.facts import Nil, Unknown, known_or
from barnsite.core.findings import Note
from barnsite.core.messages import say
from barnsite.core.words import counted, listed, number, sentence
from barnsite.engineering.measures import ZERO, volume_words
from barnsite.engineering.storage import wettest
from barnsite.law.in_force import Rule
from barnsite.law.registry import Registry
from barnsite.siting.documents.structure import Structure
from barnsite.siting.documents.waste_sources import StorageUse
from barnsite.siting.farm import Farm
from barnsite.siting.waste.inflow import Basin, months_of, wash_water_shares
from barnsite.siting.waste.manure import stocks
from barnsite.siting.waste.volumes import beyond_storm_and_margin, capacity

_OTHER_RULES = Registry[[Farm, Basin], Note]()
_CAPACITY = "ATCP 51.18(5)(a)"


def notes(farm: Farm, basins: Sequence[Basin]) -> Iterator[Note]:
    for basin in basins:
        yield from _OTHER_RULES.apply(farm.law, basin.id, farm, basin)
        yield from _not_told_apart(basin)
    yield from _normal_precipitation(farm)
    yield from _wash_water_left_out(farm)


def is_under_nr151(farm: Farm, storage: Structure) -> bool:
    """Whether it is open, and was or will be built or altered since that rule asked for more."""
    day = farm.filed_on if storage.status in ("new", "altered") else storage.built_on
    return storage.open is True and farm.law.day("nr151_storage_date").holds_for(day) is True


@_OTHER_RULES.under("NR 151.05(2)(am)")
def storm_besides_the_margin(rule: Rule, farm: Farm, basin: Basin) -> Iterator[Note]:
    stated = farm.application.nutrients.storage_need_cuft
    need = stated if isinstance(stated, Decimal) and len(basin.storages) == _standing(farm) else basin.need.low
    bound = [storage for storage in basin.storages if is_under_nr151(farm, storage)]
    room = sum(
        (beyond_storm_and_margin(farm, s) if s in bound else capacity(farm, s).usable.exact for s in basin.storages),
        ZERO,
    )
    if bound and isinstance(room, Decimal) and room < need <= basin.usable.low:
        margin = farm.law.number("nr151_margin")
        recalled = "" if margin.firm else " (a model-recalled figure)"
        yield Note(
            f"There is room enough for siting, but DNR's rule requires that "
            f"{listed(storage.name for storage in bound)} hold the 25-year storm as well as a margin of "
            f"{margin.shown}{recalled}. "
            f"By that rule {basin.name} is {volume_words(need - room, ZERO)} too small.",
            rule.provision.cite,
            rule.subject,
        )


def _standing(farm: Farm) -> int:
    return sum(storage.status != "closing" for storage in farm.of_kind("waste_storage"))


@_OTHER_RULES.under("NR 243.17(3)")
def days_of_a_permitted_farm(rule: Rule, farm: Farm, basin: Basin) -> Iterator[Note]:
    size, days = farm.law.number("permitted_size"), farm.law.number("permitted_storage_days")
    has_permit = not isinstance(farm.application.facility.wpdes, Nil | Unknown)
    daily = basin.inflow.over(1)
    if not (basin.storages and daily.low and (has_permit or farm.size.test(size.holds_for).truth is True)):
        return
    most = max(basin.usable.high - basin.inflow.solids_cuft, ZERO) / daily.low
    if not days.holds_for(most):
        about = "about" if isinstance(basin.days_held, Decimal) else "at most"
        lasts = sentence(f"{basin.name} holds {about} {number(most, 0, against=days.amount)} days of waste")
        whole = "" if farm.application.nutrients.groups else " That assumes that all the manure is stored."
        permit = "" if has_permit else f", and a farm of {size.shown} by DNR's count needs that permit"
        message = f"{lasts}{whole} A WPDES permit calls for {days.shown} of liquid storage{permit}."
        yield Note(message, rule.provision.cite, rule.subject)


def _not_told_apart(basin: Basin) -> Iterator[Note]:
    for use in basin.uses if len(basin.storages) > 1 else ():
        is_used = {
            "days": use.days == basin.days,
            "emptied_in": months_of(use.emptied_in) == basin.emptied,
            "p2o5_lb_per_1000_gal": False,
        }
        if given := [key for key, used in is_used.items() if not (used or isinstance(getattr(use, key), Unknown))]:
            facts = listed(StorageUse.mention(key, f"nutrients.storages.{use.id}") for key in given)
            lead = "No groups say what enters each storage, so all of it is judged as one. "
            yield Note(say(lead, f"These answers for {use.id} are not used: ", facts, "."))


def _normal_precipitation(farm: Farm) -> Iterator[Note]:
    """No public service gives evaporation, so the net depth stays the applicant's to state."""
    nutrients = farm.application.nutrients
    monthly, days, stated = nutrients.monthly_precipitation_in, nutrients.storage_days, nutrients.net_precipitation_in
    is_open = any(storage.open is not False for storage in farm.of_kind("waste_storage"))
    if not (is_open and isinstance(monthly, tuple) and isinstance(days, int)):
        return
    normal = wettest(monthly, days)
    falls = f"Normally {number(normal, 1)} in of rain and snow fall in the wettest {counted(days, 'day')} of the year. "
    if isinstance(stated, Unknown):
        net = nutrients.mention("net_precipitation_in", "nutrients")
        yield Note(say(falls, "Subtract what evaporates (or nothing, to be safe), and fill in ", net, "."), _CAPACITY)
    else:
        yield Note(f"{falls}The storage is sized for {number(stated, 1)} in, after evaporation.", _CAPACITY)


def _wash_water_left_out(farm: Farm) -> Iterator[Note]:
    for stock in stocks(farm):
        if stock.group and known_or(stock.group.wastewater_cuft_per_day, ZERO) and wash_water_shares(farm, stock) == {}:
            key = stock.group.mention("wastewater_to", f"nutrients.groups.{stock.name}")
            lead = f"No storage takes the manure of the group {stock.name}, so its wash water is not counted. "
            yield Note(say(lead, "If that water is stored, fill in ", key, "."))
