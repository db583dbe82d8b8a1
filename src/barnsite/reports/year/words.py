"""The words for a year's end, which the page, the workbook and the terminal share."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from barnsite.core.findings import Basis, Grade
from barnsite.core.words import counted, long_date, number
from barnsite.costshare.annual_report import PartialSum, YearTotal
from barnsite.costshare.ledger import Ledger
from barnsite.costshare.sums import total
from barnsite.costshare.year_dates import DueDay, Occasion
from barnsite.costshare.year_end import Errand, LooseEnd, YearEnd
from barnsite.reports.ledger import words as ledger_words

POLLUTANT_NAMES = {"phosphorus_lb": "Phosphorus", "nitrogen_lb": "Nitrogen", "sediment_tons": "Sediment"}
POLLUTANTS = {key: f"{name}, {key.rpartition('_')[2]}" for key, name in POLLUTANT_NAMES.items()}
HEADINGS = ("Installed", "Units", "Paid", *POLLUTANTS.values())
NOT_GIVEN = "not given"
_OCCASIONS = {
    Occasion.TRANSFER: "Ask DATCP to transfer uncommitted money to another county",
    Occasion.SPEND: "Pay for the work that the {year} funds are promised to",
    Occasion.EXTEND: "Ask DATCP to extend each project that is not paid",
    Occasion.EXTEND_LATE: "Ask for an extension late, with good cause",
    Occasion.CLAIM: "Claim reimbursement from DATCP",
    Occasion.REPORT: "Send the annual report for {year}",
    Occasion.APPLY: "Apply for the {later} grant",
}


@dataclass(frozen=True, slots=True)
class ErrandWords:
    heading: str
    by: str
    """What stands before its date."""
    lead: str
    when_none: str = ""
    """Empty for an errand that is shown only if there is one."""


ERRANDS = {
    Errand.CLAIM: ErrandWords(
        "To claim", "Claim by", "Paid, and not yet claimed from DATCP.", "Every payment is claimed."
    ),
    Errand.EXTEND: ErrandWords(
        "To pay or extend",
        "Pay by",
        "Promised, and not yet paid. Pay it, close it, or ask DATCP to extend it and then enter the extension.",
        "No promised money needs an extension.",
    ),
    Errand.FINISH: ErrandWords(
        "Extended, and still to pay",
        "Pay by",
        "DATCP extends a project by one year. What is not paid by then stays with DATCP.",
    ),
    Errand.TRANSFER: ErrandWords(
        "To commit or transfer",
        "Ask for a transfer by",
        "Not yet promised. Sign contracts for it, or ask DATCP to move it to another county. Otherwise it lapses.",
        "There is nothing to commit or transfer.",
    ),
    Errand.LAPSED: ErrandWords(
        "Lapsed", "It was to be spent by", "The year is over, and no contract holds this money."
    ),
    Errand.RETURN: ErrandWords(
        "Owed to DATCP",
        "Return by",
        "DATCP reimbursed this, and it no longer stands paid. Ask DATCP how and when to return it.",
    ),
}


def title(end: YearEnd) -> str:
    return f"{end.county} County: the end of {end.year}" if end.county else f"The end of {end.year}"


def occasion(last: DueDay, year: int) -> str:
    return _OCCASIONS[last.occasion].format(year=year, later=year + 2)


def grade(basis: Basis) -> str:
    return f"{basis.grade}, and checked" if basis.confirmed else str(basis.grade)


def authority(basis: Basis) -> str:
    """The paragraph to cite. A date that is known only from a report of it is not put into the rule's mouth."""
    return "" if basis.grade is Grade.SECONDARY else basis.cite


def amount(end: LooseEnd) -> str:
    return "unknown" if end.amount is None else str(end.amount)


def sum_of(ends: Sequence[LooseEnd]) -> str:
    known = total(end.amount for end in ends if end.amount is not None)
    if any(end.amount is None for end in ends):
        return f"at least {known}" if known else "unknown"
    return str(known)


def due(end: LooseEnd) -> str:
    return f"{long_date(end.by.day)} ({grade(end.by.basis)})" if end.by else "No date is known"


def units(sums: YearTotal) -> str:
    given = [f"{number(amount)} {unit}" for unit, amount in sums.units.items()]
    lacking = [f"{NOT_GIVEN} for {sums.without_units:,}" if given else NOT_GIVEN] if sums.without_units else []
    return "; ".join([*given, *lacking])


def reduction(part: PartialSum) -> str:
    return NOT_GIVEN if part.known is None else ("at least " if part.lacking else "") + number(part.known)


def row(name: str, sums: YearTotal) -> tuple[str, ...]:
    """A name, and its figures in the order of `HEADINGS`."""
    return name, f"{sums.installed:,}", units(sums), str(sums.paid), *map(reduction, sums.reductions.values())


def groupings(end: YearEnd) -> dict[str, dict[str, YearTotal]]:
    """The report's three tables, each under what its rows are."""
    return {
        "Practice": dict(end.report.by_practice),
        "Fund": {str(pot): sums for pot, sums in end.report.by_fund.items()},
        "Watershed": {name or "No watershed given": sums for name, sums in end.report.by_watershed.items()},
    }


def warnings(end: YearEnd) -> Iterator[str]:
    yield from end.queries
    yield from ledger_words.warnings(Ledger(end.county, end.as_of, end.funds, ()))


def scope(end: YearEnd) -> str:
    so_far = f" up to {long_date(end.as_of)}" if end.as_of.year == end.year else ""
    return (
        f"What was paid and installed in {end.year}{so_far}, whichever year's grant paid for it. "
        "Pollutant reductions are for one year, as the county entered them."
    )


def report_notes(end: YearEnd) -> Iterator[str]:
    work = end.report.work
    if contracted := sum(each.installation.as_contracted for each in work if each.installation):
        yield f"For {counted(contracted, 'practice')}, no units are entered, so the contract's size is counted."
    if unfinished := sum(each.unfinished for each in work):
        have = counted(unfinished, "practice has", "practices have")
        yield f"{have} payments but no installation or final payment, so only the money is counted."
    if any(each.tops_up for each in work):
        yield "A practice that several funds pay for counts as installed once, under its main fund."
    yield (
        "The report also asks for progress on the county's plan, compliance work and spending on staff (ATCP 50.18). "
        "barnsite does not keep those."
    )


def notes(end: YearEnd) -> Iterator[str]:
    if not (end.funds or end.loose_ends or end.report.work):
        yield f"No allocation and no signed contract was found for {end.year}."
    if end.unsigned:
        yield f"Nothing is counted for {counted(end.unsigned, 'contract')} not signed by this day."
    yield from end.notes
