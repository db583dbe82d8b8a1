"""What one contract holds of each year's funds. Balances add up, so they can be kept and summed."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from operator import attrgetter
from typing import NamedTuple

from barnsite.core.facts import known_or
from barnsite.core.money import Money
from barnsite.costshare.documents.contract import Contract
from barnsite.costshare.documents.values import fund_in_words, fund_phrase, is_datcp_fund
from barnsite.costshare.standing import PracticeAccount, Standing, law_for, replay
from barnsite.costshare.sums import ZERO, total


class Pot(NamedTuple):
    """One year of one fund. The fund is empty for a practice that names none."""

    year: int
    fund: str

    def __str__(self) -> str:
        return f"{self.year} {fund_in_words(self.fund)}"

    @property
    def named(self) -> str:
        """For a sentence, as in `the 2026 SEG fund`."""
        return f"{self.year} {fund_phrase(self.fund)}"

    @property
    def is_datcps(self) -> bool:
        return is_datcp_fund(self.fund)


@dataclass(frozen=True, slots=True)
class Balance:
    committed: Money = ZERO
    """What is paid, and what is still promised."""
    paid: Money = ZERO
    claimed: Money = ZERO
    reimbursed: Money = ZERO
    extended: Money = ZERO
    """What is still promised on projects that DATCP extended by a year."""
    unknown_awards: int = 0
    """The practices whose award cannot be known, and of which `committed` has only what is paid."""

    @classmethod
    def total(cls, parts: Sequence["Balance"]) -> "Balance":
        sums = {name: total(map(attrgetter(name), parts)) for name in cls.__slots__ if name != "unknown_awards"}
        return cls(**sums, unknown_awards=sum(part.unknown_awards for part in parts))

    def __add__(self, other: "Balance") -> "Balance":
        return Balance.total([self, other])

    @property
    def unpaid(self) -> Money:
        return self.committed - self.paid

    @property
    def unclaimed(self) -> Money:
        return self.paid - self.claimed


def balances(contract: Contract, until: date = date.max) -> dict[Pot, Balance]:
    """A contract's balances after its events up to a day. Until it is signed it has none."""
    if not contract.signing or contract.signing > until:
        return {}
    standing = replay(contract, law_for(contract, until), until).now
    return summed((pot, balance) for _, pot, balance in practice_balances(standing))


def practice_balances(standing: Standing) -> Iterator[tuple[PracticeAccount, Pot, Balance]]:
    for account in standing.accounts.values():
        practice, award = account.practice, account.award.known if account.open else ZERO
        pot = Pot(practice.year_of_funds(standing.law.on), known_or(practice.fund, ""))
        paid = account.paid - account.over_repaid  # the funds follow the money as it was entered
        committed = max(paid, ZERO if award is None else award)
        extended = committed - paid if account.extended else ZERO
        yield account, pot, Balance(committed, paid, account.claimed, account.reimbursed, extended, int(award is None))


def summed(entries: Iterable[tuple[Pot, Balance]]) -> dict[Pot, Balance]:
    by_pot = defaultdict[Pot, list[Balance]](list)
    for pot, balance in entries:
        by_pot[pot].append(balance)
    return {pot: Balance.total(parts) for pot, parts in by_pot.items()}
