"""The dashboard, and the same ledger as a workbook."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from django.db.models import F, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_safe

from barnsite.core.money import Money
from barnsite.core.words import counted, long_date
from barnsite.costshare.balances import Balance
from barnsite.costshare.ledger import Ledger
from barnsite.costshare.sums import total
from barnsite.office.contracts import charts, funds
from barnsite.office.contracts.bulk import QUICK_CONTRACTS
from barnsite.office.contracts.export import contracts_of, ledger_workbook
from barnsite.office.contracts.inspections import due_inspections
from barnsite.office.contracts.models import Contract, PracticeBalance, Summary
from barnsite.office.contracts.views.listing import AWAITS
from barnsite.office.contracts.views.shared import token_for
from barnsite.office.web import whole_number
from barnsite.reports.ledger import words

_SHOWN = 5


@dataclass(frozen=True, slots=True)
class QueuedContract:
    contract: Contract
    detail: str
    amount: Money
    late: bool = False


@dataclass(frozen=True, slots=True)
class Queue:
    """The most pressing of the contracts that wait for one thing."""

    key: str
    heading: str
    when_empty: str
    count: int
    lines: list[QueuedContract]


@require_safe
def show(request: HttpRequest) -> HttpResponse:
    every, today = funds.all_funds(), timezone.localdate()
    years = sorted({fund.pot.year for fund in every}, reverse=True)
    asked = whole_number(request.GET.get("year"))
    year = (
        asked
        if asked in years
        else min(years, key=lambda year: (year > today.year, abs(year - today.year)), default=today.year)
    )
    shown = tuple(fund for fund in every if fund.pot.year == year)
    ledger, allocated = Ledger("", today, shown, ()), [fund for fund in shown if fund.allocated is not None]
    context = {
        "year": year,
        "years": years,
        "funds": [(fund, charts.fund_bar(fund)) for fund in shown],
        "balance": sum((fund.balance for fund in shown), Balance()),
        "allocated": total(filter(None, (fund.allocated for fund in allocated))) if allocated else None,
        "left": total(filter(None, (fund.left for fund in allocated))) if allocated else None,
        "warnings": list(words.warnings(ledger)),
        "deadlines": list(words.deadlines(ledger)),
        "inspections": sum(each.due <= date(today.year, 12, 31) for each in due_inspections(today)),
        "queues": list(_queues()),
        "token": token_for(request),
    }
    return render(request, "contracts/overview.html", context)


def _queues() -> Iterator[Queue]:
    summaries, today = Summary.objects.select_related("contract__summary"), timezone.localdate()
    balances = PracticeBalance.objects.select_related("contract__summary")

    def queue(key: str, when_empty: str, lines: list[QueuedContract]) -> Queue:
        heading, test = AWAITS[key]
        return Queue(key, heading, when_empty, Summary.objects.filter(test).count(), lines)

    def first(key: str) -> QuerySet[Summary]:
        return summaries.filter(AWAITS[key][1]).order_by("signed_on", "pk")[:_SHOWN]

    signed = [QueuedContract(row.contract, _signed(row), Money(row.committed)) for row in first("recording")]
    yield queue("recording", "Every contract that must be recorded has been recorded.", signed)

    uncertified = balances.filter(awaits_certificate=True).order_by(F("installed_on").asc(nulls_last=True), "contract")
    work = [QueuedContract(row.contract, _work(row), Money(row.committed - row.paid)) for row in uncertified[:_SHOWN]]
    yield queue("certification", "No open practice lacks its certificate.", work)

    unclaimed = balances.filter(to_claim__gt=0).order_by("claim_by", "contract")[:_SHOWN]
    claims = [
        QueuedContract(row.contract, f"Claim by {long_date(row.claim_by)}", Money(row.to_claim), row.claim_by < today)
        for row in unclaimed
    ]
    yield queue("claim", "Every payment is claimed from DATCP.", claims)

    unsettled = [_unsettled(row) for row in balances.filter(unsettled=True).order_by("contract")[:_SHOWN]]
    yield queue("settling", "No breach is open, and no money must go back.", unsettled)

    flagged = [QueuedContract(row.contract, counted(row.flags, "flag"), Money(row.paid)) for row in first("review")]
    yield queue("review", "Nothing in the ledger fails a rule or needs a decision.", flagged)


def _unsettled(row: PracticeBalance) -> QueuedContract:
    if row.owed_by_landowner:
        return QueuedContract(row.contract, "The landowner owes the county", Money(row.owed_by_landowner))
    if row.owed_to_datcp:
        return QueuedContract(row.contract, "The county owes DATCP", Money(row.owed_to_datcp))
    if row.claimed > row.paid:
        return QueuedContract(row.contract, "Claimed, and since repaid", Money(row.claimed - row.paid))
    return QueuedContract(row.contract, f"{row.name}, in breach", Money(row.paid))


def _signed(summary: Summary) -> str:
    return f"Signed {long_date(summary.signed_on)}" if summary.signed_on else ""


def _work(balance: PracticeBalance) -> str:
    return f"{balance.name}, installed {long_date(balance.installed_on)}" if balance.installed_on else balance.name


@require_safe
def workbook(request: HttpRequest) -> HttpResponseBase:
    year = whole_number(request.GET.get("year")) or None
    title, small = (
        f"Making the auditor's workbook for {year or 'all years'}",
        contracts_of(year).count() <= QUICK_CONTRACTS,
    )
    return ledger_workbook.answer(request, title, {"year": year}, back=reverse("contracts:overview"), small=small)
