"""The packet's first page: what it is, how the application stands, and the list of its parts."""

from collections import Counter
from collections.abc import Iterator, Sequence
from decimal import Decimal

from barnsite.core.facts import Nil
from barnsite.core.findings import Outcome
from barnsite.core.money import Money
from barnsite.core.words import counted, listed, long_date, number, sentence
from barnsite.reports.packet import facility
from barnsite.reports.packet.entries import Entry, PartStatus
from barnsite.reports.papers.dossier import Dossier
from barnsite.reports.papers.parts import assumptions, joined, or_blank, size_applied_for, verdict_callout, warning
from barnsite.reports.papers.tree import (
    Aside,
    Blank,
    Block,
    Callout,
    Column,
    Facts,
    Heading,
    PageOf,
    Paragraph,
    Strong,
    Table,
    Text,
    Title,
)
from barnsite.reports.review.outline import Outline
from barnsite.siting.documents.fees import dollars_at, may_be_more
from barnsite.siting.documents.ordinance import Ordinance

TITLE = "Application packet"
_LACKING = {
    PartStatus.MISSING: ("part is missing", "parts are missing"),
    PartStatus.UNFINISHED: ("part is unfinished", "parts are unfinished"),
    PartStatus.UNSIGNED: ("part awaits a signature", "parts await a signature"),
}
_REVIEW_IS_OF_ANSWERS = "The review goes by the answers given, and does not look for these papers."
RECALLED = (
    "barnsite has not seen the state's printed form. The form's questions, the topics of the three plans and what the "
    "maps must show are model-recalled, so check them against the form. barnsite does not read an attached file: what "
    "it holds, and whether it is signed, is the applicant's word."
)


def readiness(entries: Sequence[Entry]) -> Callout:
    counts = Counter(entry.status for entry in entries)
    if lacking := [counted(counts[status], *words) for status, words in _LACKING.items() if counts[status]]:
        tone = next(status.tone for status in _LACKING if counts[status])
        return Callout(tone, "Not ready to hand in", f"{sentence(listed(lacking))} {_REVIEW_IS_OF_ANSWERS}")
    return Callout("good", "Every part is present", "The town or county decides whether the application is complete.")


def file_anchor(position: int) -> str:
    return f"file-{position}"


def cover(dossier: Dossier, entries: Sequence[Entry]) -> Iterator[Block]:
    review, application = dossier.review, dossier.application
    below = f"For local approval of a livestock facility under ch. ATCP 51. Prepared on {long_date(review.as_of)}."
    offices = [_office(dossier, ordinance) for ordinance in application.siting_ordinances]
    yield Title(TITLE, review.title, below, anchor="cover")
    yield Facts(
        [
            ("Applicant", or_blank(application.applicant.name, "applicant's name", 44)),
            ("Location", facility.location(dossier)),
            ("Size applied for", size_applied_for(review, None)),
            ("Hand it in to", joined(offices, "\n") or Blank("town or county", 44)),
        ]
    )
    yield readiness(entries)
    yield verdict_callout(Outline.of(review), "barnsite's review: ")
    yield from warning("What fails", [finding for finding in review.findings if finding.outcome is Outcome.FAILS])
    yield Heading("Cover list")
    yield Paragraph(Aside(RECALLED), introduces=True)
    yield Table([Column("Part", 72), Column("Status", 21), Column("Page", 7, figures=True)], list(map(_row, entries)))
    yield from assumptions(review)


def _row(entry: Entry) -> tuple[Text, Text, Text]:
    anchors = [entry.id] if entry.pages else map(file_anchor, entry.files)
    part = entry.title, Aside(f"\n{entry.remark}") if entry.remark else ""
    return part, Strong(entry.status, entry.status.tone), joined(map(PageOf, anchors), ", ")


def _office(dossier: Dossier, ordinance: Ordinance) -> Text:
    """With what its ordinance asks for. Anything above the state's cap is told, and not hidden."""
    asked = [*_copies(dossier, ordinance), *_fee(dossier, ordinance)]
    name = ", ".join(filter(None, [ordinance.label(), ordinance.contact.address]))
    return or_blank(name, "town or county"), Aside(f"\nIt asks for {listed(asked)}.") if asked else ""


def _copies(dossier: Dossier, ordinance: Ordinance) -> Iterator[str]:
    if isinstance(copies := ordinance.copies, int) and copies:
        cap = dossier.farm.law.number("copies_cap")
        over = "" if cap.holds_for(Decimal(copies)) else f" (the state allows {number(cap.amount)})"
        yield counted(copies, "copy", "copies") + over


def _fee(dossier: Dossier, ordinance: Ordinance) -> Iterator[str]:
    fees, units, cap = ordinance.fees_usd, dossier.farm.size.units, dossier.farm.law.number("fee_cap")
    if isinstance(fees, Nil):
        yield "no fee"
    elif isinstance(fees, dict) and isinstance(units, Decimal) and (dollars := dollars_at(fees, units)):
        over = "" if cap.holds_for(dollars) else f" (the state allows {cap.shown})"
        yield f"a fee of {'at least ' * may_be_more(fees)}{Money.floor(dollars)}{over}"
