"""What a case's events add to the review. A deadline is a figure, so a late clerk never fails the farm."""

from collections.abc import Iterator
from datetime import date

from barnsite.core.findings import Note, Part, Review
from barnsite.core.words import long_date
from barnsite.siting.case import after_approval, populating
from barnsite.siting.case.clocks import Clocks, clocks
from barnsite.siting.case.deadline import Deadline, Status
from barnsite.siting.case.history import histories
from barnsite.siting.farm import Farm


def review(farm: Farm, standards: Review) -> Part:
    application, as_of = farm.application, standards.as_of
    every, so_far = list(clocks(application, farm.law, as_of)), list(histories(application, as_of))
    findings = tuple(
        finding.but(authority=history.authority)
        for history, own in zip(so_far, every, strict=True)
        for finding in after_approval.findings(farm, history, own, as_of, standards.findings)
    )
    deadlines = [deadline for own in every for deadline in own.deadlines]
    stages = tuple((f"Case, {history.authority}" if history.authority else "Case", history.stage) for history in so_far)
    part = Part(findings, _figures(every, standards), (*stages, *_next(deadlines)), tuple(_overdue(deadlines)))
    return Part.join([part, populating.review(farm, so_far, standards)])


def _figures(every: list[Clocks], standards: Review) -> dict[str, object]:
    """Under several ordinances, `deadlines` has the earliest day of each name and `deadlines_by` has them all."""
    blank: dict[str, date | None] = standards.figures["deadlines"]
    each = {own.history.who: blank | {name: d.day for name, d in own.binding.items()} for own in every}
    names = dict.fromkeys(name for days in each.values() for name in days)
    earliest = {name: min(filter(None, (days.get(name) for days in each.values())), default=None) for name in names}
    return {"deadlines": earliest} | ({"deadlines_by": each} if any(own.history.authority for own in every) else {})


def _next(deadlines: list[Deadline]) -> Iterator[tuple[str, str]]:
    for label, status in (("Overdue", Status.OVERDUE), ("Next deadline", Status.RUNNING)):
        if due := [(deadline.day, deadline) for deadline in deadlines if deadline.day and deadline.status is status]:
            day, first = min(due, key=lambda entry: entry[0])
            yield label, f"{first.title}: {long_date(day)}{first.mark}"


def _overdue(deadlines: list[Deadline]) -> Iterator[Note]:
    for deadline in deadlines:
        if deadline.day and deadline.status is Status.OVERDUE:
            message = f"Due by {long_date(deadline.day)}{deadline.mark}, and not recorded as done."
            yield Note(f"{message} {deadline.who}: {deadline.what}", deadline.cite)
