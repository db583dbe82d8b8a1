"""One contract: where it stands, what comes next, and its ledger."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from barnsite.core.facts import known_or
from barnsite.core.money import Money
from barnsite.costshare.documents.contract import Contract as Document
from barnsite.costshare.inspections import next_inspection
from barnsite.costshare.maintenance import maintained_until, maintenance_years
from barnsite.costshare.stages import STAGE_LABELS, Stage
from barnsite.costshare.standing import PracticeAccount, Standing
from barnsite.office.assessing import Assessment
from barnsite.office.contracts import charts, journal
from barnsite.office.contracts.alike import assess_among_others
from barnsite.office.contracts.posting import may_have
from barnsite.office.contracts.records import HARDSHIP_EVENT, SETTLING, Record, standing_of
from barnsite.office.contracts.tasks import Task, still_to_pay, tasks
from barnsite.office.contracts.views.shared import contract_page, event_url, panel_for, record_or_404, stage_today
from barnsite.office.contracts.wording import EVENTS, KINDS, fund_of
from barnsite.office.staff.access import is_read_only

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
    upkeep = maintenance_years(account, standing.law), maintained_until(account, standing.law)
    bar = None if account.practice.tops_up else charts.who_pays(account)
    return PracticeCard(account, fund_of(account), still_to_pay(standing, account), bar, *upkeep)


@require_safe
def show(request: HttpRequest, pk: int) -> HttpResponse:
    record = record_or_404(pk)
    contract, assessment = record.contract, assess_among_others(record)
    standing, stage = standing_in(assessment), stage_today(contract.summary)
    guarded = record.confidential and is_read_only(request)  # a cost beside the award would give away the rate
    waiting = tasks(standing) if standing and record.signed else ()
    left_out = (*_NOT_IN_THE_MENU, *[SETTLING] * (not record.unsettled_remarks))
    types = [type_ for type_ in EVENTS if type_ not in left_out and may_have(record, type_)]
    context = {
        "panel": panel_for(request, contract, assessment),
        "guarded": guarded,
        "stages": [pair for pair in STAGE_LABELS.items() if pair[0] != Stage.TO_SETTLE or stage is Stage.TO_SETTLE],
        "tasks": [(task.text, list(_task_links(record, task))) for task in waiting],
        "next_inspection": standing and next_inspection(standing),
        "reimbursed": standing and any(account.reimbursed for account in standing.state_accounts),
        "cards": practice_cards(standing),
        "lines": journal.rows(record, assessment.review, with_costs=not guarded),
        "menu": [(type_, EVENTS[type_].name) for type_ in types],
        "facts": _facts(standing.contract) if standing else [],
        "versions": journal.public_versions(record),
    }
    return contract_page(request, "contract", record, context)


def _task_links(record: Record, task: Task) -> Iterator[tuple[str, str]]:
    answers = {key: value for key, value in {"practice": task.practice, "amount_usd": task.amount}.items() if value}
    return ((action, event_url(record.contract, type_, then="", **answers)) for type_, action in task.actions)


def _facts(document: Document) -> list[tuple[str, object]]:
    facts = {
        "Kind": KINDS[document.kind],
        "Signed": document.signing,
        "Work due by": known_or(document.complete_by, None),
        "County": known_or(document.county, None),
        "Purpose": known_or(document.purpose, None),
        "Land": known_or(document.location, None),
        "Parcels": ", ".join(document.parcels),
        "Watershed": document.watershed,
        "Address": known_or(document.landowner.address, None),
        "Grant recipient": document.recipient,
    }
    return [(label, value) for label, value in facts.items() if value]
