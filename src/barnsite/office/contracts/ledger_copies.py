"""What the ledger keeps of a contract, as JSON beside its summary, so that a workbook need not replay every contract.

A contract with a flag has no such copy, since its findings are worded anew each time.
"""

from datetime import date
from typing import Any

from barnsite.core.money import Money
from barnsite.costshare.balances import Balance, Pot
from barnsite.costshare.ledger import ContractInLedger, FundShare, Movement
from barnsite.office.contracts.records import Record
from barnsite.office.paths import Data


def copy_of(kept: ContractInLedger, record: Record) -> Data | None:
    if kept.flags or not kept.signed_on:
        return None
    return {
        "rows": _rows_in(record),
        "contract": [kept.number, kept.landowner, kept.signed_on.isoformat()],
        "shares": [_plain_share(share) for share in kept.fund_shares],
        "movements": [
            [it.on.isoformat(), it.type, it.id, it.practice, it.amount.cents, it.check] for it in kept.movements
        ],
        "awaits": list(kept.awaits),
        "unchecked": [kept.unchecked_payments, kept.unchecked_awards],
    }


def from_its_copy(record: Record) -> ContractInLedger | None:
    """None, too, if the contract gained a row between the reading of the copy and of the record."""
    copy = record.contract.summary.in_ledger if hasattr(record.contract, "summary") else None
    if not copy or copy["rows"] != _rows_in(record):
        return None
    number, landowner, signed_on = copy["contract"]
    return ContractInLedger(
        number,
        landowner,
        date.fromisoformat(signed_on),
        tuple(_share(*share) for share in copy["shares"]),
        tuple(_movement(*movement) for movement in copy["movements"]),
        (),
        tuple(copy["awaits"]),
        *copy["unchecked"],
    )


def _rows_in(record: Record) -> int:
    return len(record.versions) + len(record.events)


def _plain_share(share: FundShare) -> list[object]:
    held = share.balance
    sums = (held.committed, held.paid, held.claimed, held.reimbursed, held.extended)
    dues = (share.to_claim, share.awaited_from_datcp, share.owed_to_datcp)
    cents = ([each.cents for each in amounts] for amounts in (sums, dues))
    return [share.id, share.name, list(share.pot), share.claim_by.isoformat(), held.unknown_awards, *cents]


def _share(id_: str, name: str, pot: Any, claim_by: str, unknown: int, sums: list[int], dues: list[int]) -> FundShare:
    committed, paid, claimed, reimbursed, extended = map(Money, sums)
    balance = Balance(committed, paid, claimed, reimbursed, extended, unknown)
    return FundShare(id_, name, Pot(*pot), balance, date.fromisoformat(claim_by), *map(Money, dues))


def _movement(on: str, type_: str, id_: str | None, practice: str, cents: int, check: str | None) -> Movement:
    return Movement(date.fromisoformat(on), type_, id_, practice, Money(cents), check)
