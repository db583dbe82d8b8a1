"""The copies that let lists and balances be shown without replaying a contract, and the check that they are true."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from django.db import connection, models, transaction

from barnsite import __version__
from barnsite.core.errors import InputError
from barnsite.core.findings import Finding
from barnsite.costshare.inspections import upkeep_of
from barnsite.costshare.ledger import FundShare, contract_in_ledger
from barnsite.costshare.maintenance import maintenance_years
from barnsite.costshare.practices import NAMES, PRACTICE_CHOICES
from barnsite.costshare.stages import (
    Stage,
    awaits_certificate,
    is_unsettled,
    last_day_of_maintenance,
    stage_of,
    stage_of_a_draft,
)
from barnsite.costshare.standing import Standing
from barnsite.costshare.sums import total
from barnsite.office.contracts.ledger_copies import copy_of
from barnsite.office.contracts.models import APPEND_ONLY, Contract, PracticeBalance, Summary
from barnsite.office.contracts.rates import practices_in
from barnsite.office.contracts.records import Record, records, standing_of, unreversed
from barnsite.office.paths import value_at


@dataclass(frozen=True, slots=True)
class ContractCopies:
    """A contract's unsaved copies."""

    summary: Summary
    balances: Sequence[PracticeBalance] = ()
    flags: Sequence[Finding] = ()


def cached(record: Record) -> ContractCopies:
    if not record.signed:
        return ContractCopies(_of_a_draft(record))
    replayed, standing = contract_in_ledger(record.document, date.max), standing_of(record.document)
    summary = _summary(record, replayed.landowner, [held.name for held in replayed.fund_shares], stage_of(standing))
    summary.signed_on, summary.maintained_until = replayed.signed_on, last_day_of_maintenance(standing)
    summary.committed = total(held.balance.committed for held in replayed.fund_shares).cents
    summary.paid, summary.flags = standing.paid.cents, len(replayed.flags)
    summary.in_ledger = copy_of(replayed, record)
    summary.awaits = " ".join(replayed.awaits) if summary.stage == Stage.OPEN else ""
    return ContractCopies(
        summary, [_practice_balance(record.contract, held, standing) for held in replayed.fund_shares], replayed.flags
    )


def _of_a_draft(record: Record) -> Summary:
    """From the answers as they were typed, since they may not be readable yet."""
    draft = record.contract.draft or {}
    keys = (PRACTICE_CHOICES.find(str(practice.get("practice", ""))) for practice in practices_in(draft))
    closed = any(event.type == "closed" for event in unreversed(record.events))
    landowner = str(value_at(draft, ("landowner", "name")) or "")
    return _summary(record, landowner, [NAMES[key] for key in keys if key], stage_of_a_draft(closed=closed))


def _summary(record: Record, landowner: str, names: list[str], stage: Stage) -> Summary:
    practices = ", ".join(dict.fromkeys(names))
    checks = (record.check_of(event) or event.key for event in record.events if event.type == "payment")
    return Summary(
        contract=record.contract,
        landowner=landowner,
        practices=practices,
        search_text=" ".join([record.contract.number, landowner, practices, *checks]).casefold(),
        stage=stage.value,
        committed=0,
        paid=0,
        flags=0,
        built_with=__version__,
    )


def _practice_balance(contract: Contract, held: FundShare, standing: Standing) -> PracticeBalance:
    balance, account = held.balance, standing.accounts[held.id]
    upkeep = upkeep_of(account, standing.law)
    return PracticeBalance(
        contract=contract,
        practice=held.id,
        name=held.name,
        year=held.pot.year,
        fund=held.pot.fund,
        committed=balance.committed.cents,
        paid=balance.paid.cents,
        claimed=balance.claimed.cents,
        reimbursed=balance.reimbursed.cents,
        extended=balance.extended.cents,
        unknown_awards=balance.unknown_awards,
        claim_by=held.claim_by,
        installed_on=account.installed_on,
        awaits_certificate=awaits_certificate(standing, held.id),
        to_claim=account.to_claim.cents,
        owed_to_datcp=account.owed_to_datcp.cents,
        owed_by_landowner=account.owed_by_landowner.cents,
        unsettled=is_unsettled(account, standing.law),
        lacks_period=bool(balance.committed)
        and account.practice.has_upkeep
        and not maintenance_years(account, standing.law),
        maintained_from=upkeep.since if upkeep else None,
        maintained_until=upkeep.until if upkeep else None,
        inspected_on=upkeep.inspected_on if upkeep else None,
        repair_by=upkeep.repair_by if upkeep else None,
    )


def store(copies: Sequence[ContractCopies]) -> None:
    """Put these in place of their contracts' copies."""
    contracts = [copy.summary.contract for copy in copies]
    for model in (Summary, PracticeBalance):
        model.objects.filter(contract__in=contracts).delete()
    Summary.objects.bulk_create(copy.summary for copy in copies)
    PracticeBalance.objects.bulk_create(balance for copy in copies for balance in copy.balances)


def refresh(contract: Contract) -> None:
    store([cached(Record.of(contract))])


def rebuild(*, outdated_only: bool = False) -> None:
    """Make the copies anew. An unreadable contract keeps those that it has, and `problems` tells of it."""
    contracts = Contract.objects.exclude(summary__built_with=__version__) if outdated_only else Contract.objects.all()
    with transaction.atomic():
        for record in list(records(contracts)):
            try:
                store([cached(record)])
            except InputError:
                continue


def problems() -> Iterator[str]:
    """Whatever shows that the ledger is unguarded, unreadable, or out of step with its events."""
    yield from _missing_triggers()
    for record in records(Contract.objects.select_related("summary").prefetch_related("practice_balances")):
        if _problem(record):
            with transaction.atomic():  # it may only have been written to while it was read
                again = Contract.objects.filter(pk=record.contract.pk).first()
                problem = again and _problem(Record.of(again))
            if problem:
                yield f"{record.contract} {problem}"


def _problem(record: Record) -> str:
    contract = record.contract
    try:
        true = cached(Record(Contract(contract.pk, contract.number, contract.draft), record.versions, record.events))
    except InputError as error:
        return f"cannot be read: {error.problems[0]}"
    kept = [contract.summary, *contract.practice_balances.all()] if hasattr(contract, "summary") else []
    same = sorted(map(_figures, kept)) == sorted(map(_figures, [true.summary, *true.balances]))
    return "" if same else "has stored balances that differ from its events."


def _figures(row: models.Model) -> list[str]:
    names = (field.attname for field in row._meta.fields if field.name not in ("id", "built_with"))
    return [str(getattr(row, name)) for name in names]


def _missing_triggers() -> Iterator[str]:
    with connection.cursor() as cursor:
        triggers = {name for (name,) in cursor.execute("SELECT name FROM sqlite_master WHERE type = 'trigger'")}
    for table in (model._meta.db_table for model in APPEND_ONLY):
        if not {f"{table}_no_update", f"{table}_no_delete"} <= triggers:
            yield f"The table {table} is no longer append-only: a trigger that guards it is gone."
