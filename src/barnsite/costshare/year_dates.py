"""The days by which a county must act at the end of a grant year. None is moved off a weekend, as DATCP moves none."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from barnsite.core.errors import refusal
from barnsite.core.findings import Basis
from barnsite.costshare.rules.claims import last_day_to_claim, last_day_to_spend, yearly_day
from barnsite.law.books import book
from barnsite.law.confirmations import Confirmations
from barnsite.law.in_force import Law


class Occasion(StrEnum):
    TRANSFER = "transfer"
    SPEND = "spend"
    EXTEND = "extend"
    EXTEND_LATE = "extend_late"
    CLAIM = "claim"
    REPORT = "report"
    APPLY = "apply"


@dataclass(frozen=True, slots=True)
class DueDay:
    occasion: Occasion
    day: date
    basis: Basis


def last_days(year: int, law: Law, *, extended: bool = False) -> dict[Occasion, DueDay]:
    """For one grant year, the earliest first. An extension moves the days for spending and for claiming."""

    def yearly(occasion: Occasion, id_: str, in_year: int) -> DueDay:
        return DueDay(occasion, yearly_day(id_, in_year, law), law.number(id_))

    days = (
        yearly(Occasion.TRANSFER, "transfer_day", year),
        DueDay(Occasion.SPEND, last_day_to_spend(year, law, extended=extended), law.number("extension_years")),
        yearly(Occasion.EXTEND, "extension_request_day", year),
        yearly(Occasion.EXTEND_LATE, "late_extension_request_day", year + 1),
        DueDay(Occasion.CLAIM, last_day_to_claim(year, law, extended=extended), law.number("claim_days")),
        yearly(Occasion.REPORT, "annual_report_day", year + 1),
        yearly(Occasion.APPLY, "grant_application_day", year + 1),
    )
    return {last.occasion: last for last in sorted(days, key=lambda last: last.day)}


def law_of_the_day(day: date, confirmations: Confirmations | None = None) -> Law:
    if day < (since := book("costshare").since):
        raise refusal("", f"barnsite knows the cost-share law only from {since} on. Give a later day.")
    return Law("costshare", day, confirmations)


def year_being_closed(law: Law) -> int:
    """The past year until its report is due, and then the present one."""
    past = law.on.year - 1
    return past if law.on <= last_days(past, law)[Occasion.REPORT].day else law.on.year
