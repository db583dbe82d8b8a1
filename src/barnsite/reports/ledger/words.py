"""The words and sums in which a ledger is shown to a person."""

from collections.abc import Iterator

from barnsite.core.findings import Finding
from barnsite.core.messages import in_files, mention
from barnsite.core.money import Money
from barnsite.core.words import counted, listed, long_date
from barnsite.costshare.balances import Balance, Pot
from barnsite.costshare.ledger import ContractInLedger, FundShare, FundYear, Ledger
from barnsite.costshare.rules.duties import DUTIES
from barnsite.costshare.sums import ZERO, total

AMOUNTS = ("Allocated", "Committed", "Paid", "Claimed", "Reimbursed", "Left")
_DUTY_NAMES: dict[str, str] = {duty.event: duty.name for duty in DUTIES}


def title(ledger: Ledger) -> str:
    return f"{ledger.county} County cost-share ledger" if ledger.county else "Cost-share ledger"


def moved(balance: Balance) -> tuple[Money, ...]:
    return balance.committed, balance.paid, balance.claimed, balance.reimbursed


def amounts(fund: FundYear) -> tuple[Money | None, ...]:
    """A fund's figures, in the order of `AMOUNTS`."""
    return fund.allocated, *moved(fund.balance), fund.left


def fund_shares(ledger: Ledger) -> Iterator[tuple[ContractInLedger, FundShare]]:
    pots = {fund.pot for fund in ledger.funds}
    return ((contract, held) for contract in ledger.contracts for held in contract.fund_shares if held.pot in pots)


def to_claim(ledger: Ledger) -> list[tuple[ContractInLedger, FundShare]]:
    """The practices with payments that are not yet claimed, the most urgent first."""
    unclaimed = ((contract, held) for contract, held in fund_shares(ledger) if held.to_claim)
    return sorted(unclaimed, key=lambda pair: pair[1].claim_by)


def to_claim_by_fund(ledger: Ledger) -> dict[Pot, Money]:
    """A repayment on one practice takes nothing off what may be claimed for another."""
    due = dict.fromkeys((fund.pot for fund in ledger.funds), ZERO)
    for _, held in to_claim(ledger):
        due[held.pot] += held.to_claim
    return due


def flags(ledger: Ledger) -> list[tuple[ContractInLedger, Finding]]:
    return [(contract, flag) for contract in ledger.contracts for flag in contract.flags]


def awaited(contract: ContractInLedger) -> str:
    return listed(_DUTY_NAMES[event] for event in contract.awaits)


def warnings(ledger: Ledger) -> Iterator[str]:
    """What is wrong with the funds themselves, or cannot be known of them."""
    for fund in ledger.funds:
        if fund.left is not None and fund.overcommitted:
            yield f"The {fund.pot.named} is overcommitted by {-fund.left}."
        if not fund.pot.fund:
            yield f"{fund.balance.committed} of {fund.pot.year} is on practices that name no fund. Give each its fund."
        elif fund.allocated is None:
            yield f"No allocation is given for the {fund.pot.named}, so what is left of it is not known."
        if unknown := fund.balance.unknown_awards:
            awards = counted(unknown, "award is", "awards are")
            award = mention("grant_usd", "the award of each practice")
            yield f"In {fund.pot}, {awards} not known, so more is committed than is shown. Give " + award + "."


def deadlines(ledger: Ledger) -> Iterator[str]:
    """What lapses at each year's end, and what is to be claimed by each February."""
    for fund in ledger.funds:
        day, balance = long_date(fund.spend_by), fund.balance
        if fund.lapsing and ledger.as_of > fund.spend_by:
            yield f"{fund.lapsing} of the {fund.pot.named} has lapsed. It was to be spent by {day}."
        elif fund.lapsing:
            promised = min(fund.lapsing, balance.unpaid - balance.extended)
            extension = f" Of that, {promised} is promised: pay it, or ask DATCP to extend it." if promised else ""
            yield f"{fund.lapsing} of the {fund.pot.named} lapses on {day}.{extension}"
        if balance.extended and ledger.as_of.year <= fund.pot.year + 1:
            yield f"{balance.extended} of the {fund.pot.named} is extended through {fund.pot.year + 1}."
    due = to_claim(ledger)
    for last in dict.fromkeys(held.claim_by for _, held in due):
        amount, day = total(held.to_claim for _, held in due if held.claim_by == last), long_date(last)
        yield f"Claim {amount} from DATCP by {day}." if ledger.as_of <= last else f"{amount} was not claimed by {day}."
    if owed := total(held.awaited_from_datcp for _, held in fund_shares(ledger)):
        yield f"DATCP has yet to reimburse {owed} that is claimed."
    if owed := total(held.owed_to_datcp for _, held in fund_shares(ledger)):
        yield f"The county owes DATCP {owed} that was reimbursed and no longer stands paid."


def notes(ledger: Ledger) -> Iterator[str]:
    if not ledger.contracts:
        yield "No contract was found." + in_files(
            " A spreadsheet is read only if the command or the ledger file names it."
        )
    if drafts := sum(contract.signed_on is None for contract in ledger.contracts):
        yield f"Nothing is committed to {counted(drafts, 'contract')} not signed by this day."
    if unchecked := sum(contract.unchecked_payments for contract in ledger.contracts):
        yield f"{counted(unchecked, 'payment')} could not be wholly checked, for lack of a fact that the rules ask for."
    if unchecked := sum(contract.unchecked_awards for contract in ledger.contracts):
        facts = "such as the cost, the other funding or whether a local government owns the land"
        yield f"{counted(unchecked, 'award')} could not be checked against the maximum, for lack of a fact {facts}."
    yield from ledger.notes
