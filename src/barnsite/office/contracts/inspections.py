"""The maintenance inspections that are due, from the copies of the contracts."""

from dataclasses import dataclass
from datetime import date

from django.db.models import Q

from barnsite.costshare.inspections import Upkeep
from barnsite.office.contracts import policy
from barnsite.office.contracts.models import PracticeBalance


@dataclass(frozen=True, slots=True, order=True)
class DueInspection:
    due: date
    number: str
    name: str
    contract: int
    landowner: str
    last: date | None
    awaits_repair: bool


def due_inspections(today: date) -> list[DueInspection]:
    """The soonest first. Work that several funds paid for is listed once."""
    kept = Q(maintained_until__gte=today) | Q(repair_by__isnull=False)
    rows = PracticeBalance.objects.filter(kept).values_list(
        *("contract__number", "name", "contract", "contract__summary__landowner"),
        *("maintained_from", "maintained_until", "inspected_on", "repair_by"),
    )
    every_years, soonest = policy.inspect_every_years(), dict[tuple[int, str], DueInspection]()
    for number, name, contract, landowner, *days in rows:
        upkeep, held = Upkeep(*days), soonest.get((contract, name))
        if (due := upkeep.inspection_due(every_years)) and not (held and held.due <= due):
            soonest[contract, name] = DueInspection(
                due, number, name, contract, landowner, upkeep.inspected_on, bool(upkeep.repair_by)
            )
    return sorted(soonest.values())
