"""What a case's events add to the review. A deadline is a figure, so a late clerk never fails the farm."""

from collections.abc import Iterator

from barnsite.core.figures import Figures
from barnsite.core.findings import Highlight, Note, Part, Review
from barnsite.core.words import long_date
from barnsite.siting.case import after_approval, completeness, populating
from barnsite.siting.case.clocks import Clocks, clocks
from barnsite.siting.case.deadline import Deadline, Status
from barnsite.siting.farm import Farm


def review(farm: Farm, standards: Review) -> Part:
    application, as_of = farm.application, standards.as_of
    every, so_far = list(clocks(application, farm.law, as_of)), list(application.proceedings(as_of))
    findings = tuple(
        finding.but(authority=proceeding.authority)
        for proceeding, own in zip(so_far, every, strict=True)
        for finding in after_approval.findings(farm, proceeding, own, as_of, standards.findings)
    )
    findings += tuple(finding for proceeding in so_far for finding in completeness.still_lacking(farm, proceeding))
    deadlines = [deadline for own in every for deadline in own.deadlines]
    stages = tuple(
        Highlight("stage", f"Case, {proceeding.authority}" if proceeding.authority else "Case", proceeding.stage)
        for proceeding in so_far
    )
    part = Part(findings, _figures(every, standards), (*stages, *_next(deadlines)), tuple(_overdue(deadlines)))
    return Part.join([part, populating.review(farm, so_far, standards)])


def _figures(every: list[Clocks], standards: Review) -> Figures:
    """Under several ordinances, `deadlines` has the earliest day of each name and `deadlines_by` has them all."""
    blank = dict(standards.figures["deadlines"])
    each = {own.proceeding.who: blank | {name: d.day for name, d in own.binding.items()} for own in every}
    names = dict.fromkeys(name for days in each.values() for name in days)
    earliest = {name: min(filter(None, (days.get(name) for days in each.values())), default=None) for name in names}
    several = any(own.proceeding.authority for own in every)
    return {"deadlines": earliest, "deadlines_by": each} if several else {"deadlines": earliest}


def _next(deadlines: list[Deadline]) -> Iterator[Highlight]:
    for label, status in (("Overdue", Status.OVERDUE), ("Next deadline", Status.RUNNING)):
        if due := [(deadline.day, deadline) for deadline in deadlines if deadline.day and deadline.status is status]:
            day, first = min(due, key=lambda entry: entry[0])
            yield Highlight(status.value, label, f"{first.title}: {long_date(day)}{first.mark}")


def _overdue(deadlines: list[Deadline]) -> Iterator[Note]:
    for deadline in deadlines:
        if deadline.day and deadline.status is Status.OVERDUE:
            message = f"Due by {long_date(deadline.day)}{deadline.mark}, and not recorded as done."
            yield Note(f"{message} {deadline.who}: {deadline.what}", deadline.cite)
