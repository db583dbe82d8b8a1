"""What a request to DATCP asks for: the one that could be sent now, or one that was sent."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from barnsite.core.money import Money
from barnsite.costshare.documents.event import Event
from barnsite.costshare.standing import ContractHistory, PracticeAccount, Standing
from barnsite.costshare.sums import ZERO, total


@dataclass(frozen=True, slots=True)
class ClaimRequest:
    standing: Standing
    """Just before the claim."""
    amounts: Mapping[str, Money]
    """By practice."""
    payments: tuple[Event, ...]
    claim: Event | None = None
    """None until it is entered."""

    @property
    def total(self) -> Money:
        return total(self.amounts.values())


def to_request(standing: Standing, account: PracticeAccount) -> Money:
    """What was paid beyond the most that may be paid is not DATCP's to reimburse."""
    return min(account.to_claim, max(ZERO, standing.payable(account).high - account.claimed))


def next_request(history: ContractHistory, amounts: Mapping[str, Money] | None = None) -> ClaimRequest:
    """For these amounts or, given none, for all that may be claimed."""
    standing = history.now
    if amounts is None:
        amounts = {id_: due for id_, account in standing.accounts.items() if (due := to_request(standing, account))}
    payments = [step.event for step in history.of_type("payment")]
    return ClaimRequest(standing, amounts, _oldest_unclaimed(payments, standing, amounts))


def sent_requests(history: ContractHistory) -> Iterator[ClaimRequest]:
    steps = list(history.of_type("claim"))
    for claim in {id(step.entry): step.entry for step in steps}.values():
        lines = [step for step in steps if step.entry is claim]
        standing, amounts = lines[0].before, {line.event.practice or "": line.event.amount for line in lines}
        payments = [step.event for step in history.of_type("payment") if step.event.date <= claim.date]
        named = tuple(payment for payment in payments if payment.id in (claim.covers or ()))
        yield ClaimRequest(standing, amounts, named or _oldest_unclaimed(payments, standing, amounts), claim)


def _oldest_unclaimed(payments: list[Event], standing: Standing, amounts: Mapping[str, Money]) -> tuple[Event, ...]:
    """Claims take a practice's payments in their order, so what is still unclaimed is of the latest."""
    covered = set()
    for id_, amount in amounts.items():
        account = standing.accounts[id_]
        unclaimed = account.paid - account.claimed
        for payment in (payment for payment in reversed(payments) if payment.practice == id_):
            if unclaimed > ZERO and unclaimed - payment.amount < amount:
                covered.add(payment.id)
            unclaimed -= payment.amount
    return tuple(payment for payment in payments if payment.id in covered)
