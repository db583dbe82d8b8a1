"""ATCP 51.18(5): storage capacity, and the reserve that open storage keeps."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from barnsite.core.facts import Unknown, given_both, known_or, missing
from barnsite.core.findings import Cure, Evidence, Finding, Highlight, Part, Remedy, Working
from barnsite.core.parsers import INCHES_PER_FOOT
from barnsite.core.spans import NOTHING, Span
from barnsite.core.words import number, sentence
from barnsite.law.in_force import Law, Rule
from barnsite.law.registry import Rules
from barnsite.siting.documents.structure import Structure
from barnsite.siting.farm import Farm
from barnsite.siting.waste.manure import cuft_per_day, storage_need

RULES = Rules[Farm]()
_ZERO = Decimal(0)


@dataclass(frozen=True, slots=True)
class Capacity:
    """One structure's volume, and what it keeps in reserve."""

    storage: Structure
    reserve: Span[Decimal]
    usable: Span[Decimal]


def capacity(law: Law, storage: Structure) -> Capacity:
    if storage.status == "closing":
        return Capacity(storage, NOTHING, NOTHING)
    volume, reserve = Span.of(storage.full_volume_cuft), _reserve(law, storage)
    least = _ZERO if isinstance(storage.status, Unknown) else max(volume.low - reserve.high, _ZERO)
    doubt = missing(volume.exact, reserve.exact, storage.status)
    return Capacity(storage, reserve, Span(least, max(volume.high - reserve.low, _ZERO), doubt))


def _reserve(law: Law, storage: Structure) -> Span[Decimal]:
    if storage.open is False:
        return NOTHING
    area, storm = storage.top_area_sqft, storage.storm
    foot = area * law.number("reserve_depth").amount
    rain = area * storm.rain_in / INCHES_PER_FOOT + storm.outside_runoff_cuft
    greater = foot if _rain_alone(storage) else given_both(foot, rain, max)
    least = max(known_or(foot, _ZERO), known_or(storm.outside_runoff_cuft, _ZERO), known_or(greater, _ZERO))
    return Span(least if storage.open is True else _ZERO, Span.of(greater).high, missing(storage.open, greater))


def _rain_alone(storage: Structure) -> bool:
    """With nothing draining in, the foot governs, since no design storm here brings a foot of rain."""
    return isinstance(storage.storm.rain_in, Unknown) and storage.storm.outside_runoff_cuft == 0


def usable_storage(farm: Farm) -> Span[Decimal]:
    if isinstance(unlisted := farm.application.structures, Unknown):
        return Span.of(unlisted)
    return sum((capacity(farm.law, storage).usable for storage in farm.of_kind("waste_storage")), NOTHING)


@RULES.under("ATCP 51.18(5)(a)")
def enough_storage(rule: Rule, farm: Farm) -> Iterator[Finding]:
    need, usable = storage_need(farm), usable_storage(farm)
    enough = usable.test(lambda held: given_both(held, need.value, Decimal.__ge__))
    held = usable.shown_for(enough)
    bound = ""
    if usable.low != usable.high and not isinstance(enough, Unknown):
        bound = "at least " if enough else "at most "
    has, wants = f"{bound}{_cuft(held, need.value)}", _cuft(need.value, held)
    message = f"The usable storage is {has}, and the need is {'estimated at ' if need.bases else ''}{wants}."
    is_stated = isinstance(farm.application.nutrients.storage_need_cuft, Decimal)
    rule = rule.using(*need.bases).read("capacity").on(Evidence.STATED if is_stated else Evidence.COMPUTED)
    finding = rule.judge(enough, meets=message, fails=message, unknown=message, measured=has, limit=wants)
    yield finding.cured_by(Cure(Remedy.ADD_STORAGE))


@RULES.under("ATCP 51.18(5)(b)")
def reserves(rule: Rule, farm: Farm) -> Iterator[Finding]:
    for storage in farm.of_kind("waste_storage"):
        yield _reserve_finding(
            rule.about(storage.id).using(farm.law.number("reserve_depth")), capacity(farm.law, storage)
        )


def _reserve_finding(rule: Rule, held: Capacity) -> Finding:
    storage = held.storage
    if storage.open is False or storage.status == "closing":
        why = "is being closed" if storage.status == "closing" else "is covered"
        return rule.not_applicable(sentence(f"{storage.name} {why}, so it keeps no reserve"))
    reserve = held.reserve.high if held.reserve.high.is_finite() else held.reserve.exact
    volume = storage.full_volume_cuft
    keeps = f"{'' if storage.open is True else 'if it is open, '}{storage.name} must keep {_cuft(reserve)} unused"
    return (
        rule.read("storm", when=_rain_alone(storage))
        .on(Evidence.COMPUTED)
        .judge(
            held.reserve.test(lambda kept: given_both(kept, volume, Decimal.__le__)),
            meets=sentence(f"{keeps}, which its usable capacity leaves out"),
            fails=sentence(
                f"{storage.name} holds only {_cuft(volume)}, less than the reserve that it must keep unused"
            ),
            unknown=f"The reserve that {storage.name} must keep unused is not known.",
            limit=_cuft(reserve),
        )
    )


def figures(farm: Farm) -> Part:
    usable, need, daily = usable_storage(farm).exact, storage_need(farm).value, cuft_per_day(farm).value
    days = missing(daily) if daily == 0 else usable / daily
    held = [capacity(farm.law, storage) for storage in farm.of_kind("waste_storage")]
    rows = [
        (c.storage.id, *(number(cuft, 0) for cuft in (c.storage.full_volume_cuft, c.reserve.exact, c.usable.exact)))
        for c in held
    ]
    totals = [("Total", "", "", number(usable, 0)), ("Needed", "", "", number(need, 0))]
    columns = ("Structure", "Volume, cu ft", "Reserve, cu ft", "Usable, cu ft")
    lasts = f", about {number(days, 0)} days" if isinstance(days, Decimal) else ""
    return Part(
        figures={
            "usable_storage_cuft": known_or(usable, None),
            "storage_need_cuft": known_or(need, None),
            "storage_days": known_or(days, None),
        },
        highlights=(Highlight("usable_storage", "Usable storage", f"{_cuft(usable)}{lasts}"),) if held else (),
        workings=(
            Working(
                "storage",
                "Storage capacity",
                "ATCP 51.18(5)",
                columns,
                (*rows, *totals),
                total_rows=len(totals),
                row_subjects=tuple(c.storage.id for c in held),
            ),
        )
        if held
        else (),
    )


def _cuft(volume: Decimal | Unknown, against: Decimal | Unknown | None = None) -> str:
    return "unknown" if isinstance(volume, Unknown) else f"{number(volume, 0, against=against)} cu ft"
