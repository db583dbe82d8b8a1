"""One contract: where it stands, what comes next, and its ledger."""

from dataclasses import dataclass
from datetime import date

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from barnsite.core.facts import known_or
from barnsite.core.money import Money
from barnsite.costshare.balances import FUND_NAMES
from barnsite.costshare.documents.contract import Contract as Document
from barnsite.costshare.rules.upkeep import maintained_until, maintenance_years
from barnsite.costshare.stages import STAGE_LABELS
from barnsite.costshare.standing import PracticeAccount, Standing
from barnsite.office.assessing import Assessment, assess
from barnsite.office.contracts import charts, journal
from barnsite.office.contracts.posting import may_have
from barnsite.office.contracts.records import HARDSHIP_EVENT, Record, standing_of
from barnsite.office.contracts.views.shared import contract_page, event_url, panel_for, record_or_404
from barnsite.office.contracts.wording import EVENTS, KINDS

_NOT_IN_THE_MENU = ("signed", "reversal", HARDSHIP_EVENT)


@dataclass(frozen=True, slots=True)
class PracticeCard:
    account: PracticeAccount
    fund: str
    left: Money | None
    bar: charts.Bar | None
    maintenance_years: int | None
    maintained_until: date | None


def standing_in(assessment: Assessment) -> Standing | None:
    """Where a contract stands on its readable answers."""
    document = assessment.loaded and assessment.loaded.document
    return standing_of(document) if isinstance(document, Document) else None


def practice_cards(standing: Standing | None) -> list[PracticeCard]:
    return [_card(standing, account) for account in standing.accounts.values()] if standing else []


def _card(standing: Standing, account: PracticeAccount) -> PracticeCard:
    practice, law = account.practice, standing.law
    fund = f"{known_or(practice.grant_year, '')} {FUND_NAMES[known_or(practice.fund, '')]}".strip()
    upkeep = maintenance_years(account, law), maintained_until(account, law)
    return PracticeCard(account, fund, journal.still_to_pay(standing, account), charts.who_pays(account), *upkeep)


@require_safe
def show(request: HttpRequest, pk: int) -> HttpResponse:
    record = record_or_404(pk)
    contract, assessment = record.contract, assess(record.data)
    standing = standing_in(assessment)
    tasks = journal.tasks(standing) if standing and record.signed else ()
    types = [type_ for type_ in EVENTS if type_ not in _NOT_IN_THE_MENU and may_have(record, type_)]
    context = {
        "panel": panel_for(request, contract, assessment),
        "stages": STAGE_LABELS.items(),
        "tasks": [(task, _task_url(record, task)) for task in tasks],
        "cards": practice_cards(standing),
        "lines": journal.rows(record, assessment.review),
        "menu": [(type_, EVENTS[type_].name) for type_ in types],
        "facts": _facts(standing.contract) if standing else [],
        "versions": journal.public_versions(record),
    }
    return contract_page(request, "contract", record, context)


def _task_url(record: Record, task: journal.Task) -> str:
    answers = {"practice": task.practice, "amount_usd": task.amount}
    return event_url(record.contract, task.type, then="", **{key: value for key, value in answers.items() if value})


def _facts(document: Document) -> list[tuple[str, object]]:
    facts = {
        "Kind": KINDS[document.kind],
        "Signed": document.signing,
        "Work due by": known_or(document.complete_by, None),
        "County": known_or(document.county, None),
        "Purpose": known_or(document.purpose, None),
        "Land": known_or(document.location, None),
        "Address": known_or(document.landowner.address, None),
    }
    return [(label, value) for label, value in facts.items() if value]
