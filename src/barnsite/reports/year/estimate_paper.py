"""An itemized estimate, to hand to the landowner."""

from collections.abc import Iterator

from barnsite import __version__
from barnsite.core.facts import known_or
from barnsite.core.money import Money
from barnsite.core.words import long_date, lower_first, number
from barnsite.costshare.estimates import PracticeEstimate, ProjectEstimate
from barnsite.reports.papers.parts import doubts, said
from barnsite.reports.papers.tree import (
    Aside,
    Block,
    Callout,
    Column,
    Facts,
    Heading,
    Items,
    Paper,
    Paragraph,
    Strong,
    Table,
    Text,
    Title,
)
from barnsite.reports.year.inquiry_words import NO_PROMISE, lacking

_ITEMS = (
    *(Column("Item", 42), Column("Quantity", 13, figures=True), Column("Unit", 14)),
    *(Column("Cost of one", 15, figures=True), Column("Amount", 16, figures=True)),
)
_SHARES = (Column("Who would pay", 84), Column("Amount", 16, figures=True))


def estimate_paper(estimate: ProjectEstimate) -> Paper:
    contract, day = estimate.contract, long_date(estimate.as_of)
    county, name = known_or(contract.county, ""), known_or(contract.landowner.name, "")
    facts: dict[str, Text] = {
        "Land": known_or(contract.location, ""),
        "Purpose": known_or(contract.purpose, ""),
        "Estimated cost": _sum(estimate.cost),
        "Grant, at most": Strong(_sum(estimate.grant if estimate.complete else None)),
    }
    blocks: list[Block] = [
        Title("Cost-share estimate", f"{county} County" if county else "", f"For {name}, {day}"),
        Facts([(label, value) for label, value in facts.items() if value]),
        Callout("quiet", "Before you start any work", f"{NO_PROMISE} Ask the county before you start."),
        *(block for practice in estimate.practices for block in _practice(practice)),
    ]
    return Paper(f"Cost-share estimate for {name}", blocks, f"barnsite {__version__} · law of {day}")


def _sum(amount: Money | None) -> str:
    return "Not known yet" if amount is None else str(amount)


def _practice(practice: PracticeEstimate) -> Iterator[Block]:
    yield Heading(practice.account.practice.name)
    if rows := [(r.description, number(r.quantity, 6), r.per, str(r.unit_cost), str(r.amount)) for r in practice.lines]:
        yield Table(_ITEMS, rows, [("Estimated cost", "", "", "", _sum(practice.cost))])
    if questions := list(lacking(practice)):
        yield Paragraph("Still to be answered:", introduces=True)
        yield Items(questions)
    if not practice.needs:
        yield Table(_SHARES, [(share.name, _sum(share.amount)) for share in practice.shares])
    if limit := practice.account.maximum.binding:
        yield Paragraph(
            Aside(f"This grant may be at most {limit.amount}: " + lower_first(limit.words) + f" ({limit.cite}).")
        )
    yield from (Paragraph(said(finding)) for finding in practice.cautions)
    yield from doubts(practice.account.maximum.bases, "The grant")
