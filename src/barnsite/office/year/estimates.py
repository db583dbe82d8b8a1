"""An inquiry's rows as the draft contract that it would become, and as the committee's ranking takes it."""

from collections.abc import Iterator, Sequence
from datetime import date

from django.db.models import QuerySet
from django.utils import timezone

from barnsite.core.errors import InputError
from barnsite.core.words import spaced
from barnsite.costshare.documents.contract import Contract
from barnsite.costshare.estimates import ProjectEstimate, cost_of, estimate
from barnsite.costshare.ranking import Applicant, Mark, Ranking, rank
from barnsite.costshare.stages import Stage
from barnsite.office.contracts import drafting, funds
from barnsite.office.contracts.rates import with_rates
from barnsite.office.contracts.records import Record, read
from barnsite.office.paths import Data
from barnsite.office.year.models import Criterion, Inquiry, InquiryStatus, ProposedPractice

AT_THE_USUAL_RATES = {"format": Contract.FORMAT, "hardship": "none"}


def inquiries() -> QuerySet[Inquiry]:
    return Inquiry.objects.select_related("draft__summary").prefetch_related("practices", "visits")


def usual_county() -> Data:
    """The county of the last contract that names one or, in a new office, of the last inquiry."""
    county = Inquiry.objects.filter(terms__has_key="county").values_list("terms__county", flat=True).last()
    return drafting.usual_county() or ({"county": county} if county else {})


def draft_terms(inquiry: Inquiry) -> Data:
    """An open inquiry follows the county's present rates, and a decided one keeps those of its day."""
    if inquiry.as_decided:
        return dict(inquiry.as_decided["terms"])
    practices = [part for id_, row in _by_id(inquiry).items() for part in parts_of(row, id_, inquiry.year)]
    return with_rates(AT_THE_USUAL_RATES | inquiry.terms | ({"practices": practices} if practices else {}))


def _by_id(inquiry: Inquiry) -> dict[str, ProposedPractice]:
    """A practice goes by its key in words, with a number if the inquiry has it more than once."""
    rows = dict[str, ProposedPractice]()
    for row in inquiry.practices.all():
        key = row.data["practice"]
        earlier = sum(other.data["practice"] == key for other in rows.values())
        rows[spaced(key) + (f" {earlier + 1}" if earlier else "")] = row
    return rows


def parts_of(row: ProposedPractice, id_: str, year: int) -> list[Data]:
    """The practice as a contract lists it, and then each further fund's part of it."""
    cost = cost_of(row.lines)
    priced = {} if cost is None else {"eligible_cost_usd": f"{cost.dollars:,}"}
    top_ups = [{"id": f"{id_}, {part['fund']}", "tops_up": id_, **part} for part in row.top_ups]
    return [{"id": id_, **row.data, **priced, "grant_year": str(year)}, *top_ups]


def estimate_of(inquiry: Inquiry) -> ProjectEstimate:
    """Raises `InputError` if the county's rates have changed so that a practice must be mended."""
    lines = {id_: row.lines for id_, row in _by_id(inquiry).items()}
    day = date.fromisoformat(inquiry.as_decided["as_of"]) if inquiry.as_decided else timezone.localdate()
    return estimate(read(draft_terms(inquiry)), day, lines)


def marks_of(inquiry: Inquiry, criteria: Sequence[Criterion]) -> tuple[Mark, ...]:
    if inquiry.as_decided:
        return tuple(Mark(**mark) for mark in inquiry.as_decided["marks"])
    return tuple(Mark(each.name, each.most, inquiry.scores.get(str(each.pk))) for each in criteria)


def applicant(inquiry: Inquiry, criteria: Sequence[Criterion]) -> Applicant:
    try:
        estimated = estimate_of(inquiry)
    except InputError:
        estimated = None
    visited = max((visit.date for visit in inquiry.visits.all() if visit.date <= timezone.localdate()), default=None)
    names, marks = inquiry.practice_names, marks_of(inquiry, criteria)
    return Applicant(inquiry.pk, inquiry.landowner, names, inquiry.received_on, visited, estimated, marks)


def ranking_of(year: int) -> Ranking:
    criteria = list(Criterion.objects.all())
    applicants = [applicant(each, criteria) for each in inquiries().filter(year=year, status=InquiryStatus.OPEN)]
    return rank(year, applicants, funds.all_funds(), map(_promised, awaiting_signature()))


def awaiting_signature() -> QuerySet[Inquiry]:
    return inquiries().filter(draft__summary__stage=Stage.DRAFT)


def _promised(inquiry: Inquiry) -> ProjectEstimate:
    """What its draft asks now or, while that cannot be known, what the committee approved."""
    assert inquiry.draft, "it awaits its signature"
    try:
        drafted = estimate(Record.of(inquiry.draft).document, timezone.localdate(), {})
    except InputError:
        return estimate_of(inquiry)
    return drafted if drafted.grant is not None and drafted.names_its_funds else estimate_of(inquiry)


def problems() -> Iterator[str]:
    """The county's rates are left aside: an inquiry that no longer fits them is whole, and its page says so."""
    for inquiry in inquiries():
        if inquiry.is_open == bool(inquiry.as_decided) or (inquiry.is_open and inquiry.draft):
            yield f"{inquiry} is {inquiry.status}, which the record of its decision does not bear out."
        try:
            marks_of(inquiry, ())
            read(AT_THE_USUAL_RATES | inquiry.terms)
            read(AT_THE_USUAL_RATES | {"practices": [_without_rates(*pair) for pair in _by_id(inquiry).items()]})
            if inquiry.as_decided:
                estimate_of(inquiry)
        except InputError as error:
            yield f"{inquiry} cannot be read: {error.problems[0]}"
        except (ArithmeticError, LookupError, TypeError, ValueError):
            yield f"{inquiry} has a damaged estimate or score."


def _without_rates(id_: str, row: ProposedPractice) -> Data:
    return parts_of(row, id_, row.inquiry.year)[0] | {"fund": None}
