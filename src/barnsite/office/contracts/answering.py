"""Giving a payment the facts that it lacks, as an imported one often does. Nothing that it has can be changed."""

from django.db import transaction

from barnsite.core.errors import InputError, Problem
from barnsite.core.parsers import is_blank
from barnsite.costshare.documents.event import KEYS, PAYEES
from barnsite.office.contracts import caches
from barnsite.office.contracts.models import Contract, Event
from barnsite.office.contracts.posting import HELD, Trial
from barnsite.office.contracts.records import ANSWERS, Record, answers_row
from barnsite.office.paths import Data

_NOT_ASKED = ("check", "remarks_checked")
_FOR_A_PAYEE = {"requested": "multi_party", "assigned_in_writing": "assignee"}
"""The questions that only one kind of payee makes necessary."""


def lacking(record: Record, payment: Event) -> list[str]:
    given = next(event for event in record.data["events"] if event["id"] == payment.key)
    payee = PAYEES.find(given.get("payee") or "")
    apart = {*_NOT_ASKED, *(key for key, its in _FOR_A_PAYEE.items() if payee and payee != its)}
    return [key for key in KEYS["payment"][1] if key not in apart and is_blank(given.get(key))]


def answer(contract: Contract, payment: Event, typed: Data, *, by: str = "") -> Trial:
    """The answers report facts, so they are entered even if a rule then fails the payment."""
    with transaction.atomic():
        record = Record.latest(contract)
        if record.has_pending_correction:
            return Trial((Problem("", HELD),))
        if not (facts := {key: typed[key] for key in lacking(record, payment) if not is_blank(typed.get(key))}):
            return Trial((Problem("", "Answer at least one question that is still open."),))
        row = answers_row(payment, record.free_key(ANSWERS), facts, by=by)
        try:
            document = Record(contract, record.versions, [*record.events, row]).document
        except InputError as error:
            return Trial(tuple(Problem("", problem.reason, problem.path[2:]) for problem in error.problems))
        row.save()
        caches.refresh(contract)
    return Trial(row=row, document=document)
