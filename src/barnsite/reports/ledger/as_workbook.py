"""A ledger as a workbook, and the blank workbook in which a county can keep its contracts."""

from collections.abc import Sequence
from typing import get_args

from barnsite.core.findings import Finding
from barnsite.core.messages import in_words
from barnsite.core.words import long_date, spaced
from barnsite.costshare.balances import Balance
from barnsite.costshare.documents.contract import Kind
from barnsite.costshare.documents.event import Certifier, EventType, Payee
from barnsite.costshare.documents.practice import Variant
from barnsite.costshare.documents.values import fund_in_words
from barnsite.costshare.ledger import ContractInLedger, FundShare, Ledger
from barnsite.costshare.practices import CITES, NAMES
from barnsite.costshare.sums import total
from barnsite.files.ledger.columns import CONTRACTS, EVENTS, INSTRUCTIONS_SHEET, OF_THE_FINISHED_WORK
from barnsite.reports.ledger import words
from barnsite.reports.review.outline import OUTCOME_WORDS
from barnsite.reports.workbook import Cell, SheetColumn, Tab

_CONTRACT = (SheetColumn("Contract"), SheetColumn("Landowner", 28))
_PRACTICE = (*_CONTRACT, SheetColumn("Practice", 32), SheetColumn("Year", 8), SheetColumn("Fund", 11))

_BLANK_ROWS = 200
_OF_TRACKING_SHEETS = {"status", "cancelled", "claimed_on", "claimed_usd", "reimbursed_on", "reimbursed_usd"}
_KEPT_AS_EVENTS = {"bids_taken_on", "recorded_on", "paid_on", "paid_usd", "total_paid_usd", "final", "check"}
_KEPT_AS_EVENTS |= {
    "bond_usd",
    "seg_usd",
    "change_usd",
    "revised_usd",
    "left_usd",
    "low_bid_usd",
    "units_installed",
    *OF_THE_FINISHED_WORK,
}
_FLAGS = "farmer local_government hardship required_for_compliance final landowner_paid independent_benefit "
_FLAGS += "accepted_by_committee nutrient_plan_complies requested assigned_in_writing approved_beforehand owner_checked"
_CHOICES: dict[str, tuple[str, ...]] = {
    "fund": ("bond", "seg"),
    "kind": get_args(Kind),
    "variant": get_args(Variant),
    "type": tuple(type_ for type_ in get_args(EventType) if type_ != "difference_settled"),  # no sheet has remarks
    "payee": get_args(Payee),
    "certified_by": (*get_args(Certifier), "none"),
    **dict.fromkeys(_FLAGS.split(), ("yes", "no")),
}
_INSTRUCTIONS = (
    "Fill in Allocations, Contracts and Events, and give this file to: barnsite ledger",
    "An empty cell is unknown. Write 0 or none where there is none. Delete any column that you do not use, except "
    "contract, signed_on, date and amount_usd.",
    "Contracts has one row for each practice, so repeat the number for a contract with several. Give practice_id only "
    "to tell apart two practices of the same kind. dnr_usd and government_usd are other governments' money.",
    "Events has one row for each payment, claim, reimbursement, change order, recording and so on. A change order's "
    "amount is what it adds, or a negative one what it takes off. To correct a mistake, add a reversal that gives the "
    "wrong event's id under reverses, with a reason.",
    "A practice may be given by its key, its name or its section, as listed below.",
)


def ledger_tabs(ledger: Ledger) -> list[Tab]:
    return [_funds(ledger), _practices(ledger), _claims(ledger), _movements(ledger), _flags(ledger)]


def _funds(ledger: Ledger) -> Tab:
    headings = (*words.AMOUNTS, "Lapses unspent", "Spend by", "To claim", "Claim by")
    due = words.to_claim_by_fund(ledger)
    rows = [
        (
            str(fund.pot),
            *words.amounts(fund),
            *((fund.lapsing, fund.spend_by, due[fund.pot], fund.claim_by) if fund.pot.is_datcps else [None] * 4),
        )
        for fund in ledger.funds
    ]
    notes = [
        f"As of {long_date(ledger.as_of)}.",
        *ledger.queries,
        *words.warnings(ledger),
        *words.deadlines(ledger),
        *words.notes(ledger),
    ]
    return Tab(
        "Funds", [SheetColumn("Fund"), *map(SheetColumn, headings)], rows, words.title(ledger), [*map(in_words, notes)]
    )


def _practice(contract: ContractInLedger, held: FundShare) -> tuple[Cell, ...]:
    return contract.number, contract.landowner, held.name, str(held.pot.year), fund_in_words(held.pot.fund)


def _practices(ledger: Ledger) -> Tab:
    pairs = list(words.fund_shares(ledger))
    rows: list[Sequence[Cell]] = [
        (*_practice(contract, held), contract.signed_on, *words.moved(held.balance), words.awaited(contract))
        for contract, held in pairs
    ]
    columns = [*_PRACTICE, SheetColumn("Signed", 13), *map(SheetColumn, words.AMOUNTS[1:-1]), SheetColumn("Awaits", 24)]
    whole = Balance.total([held.balance for _, held in pairs])
    return Tab(
        "Practices", columns, rows, "Every signed contract", total=["Total", *[None] * 5, *words.moved(whole), None]
    )


def _claims(ledger: Ledger) -> Tab:
    due = words.to_claim(ledger)
    rows = [
        (*_practice(contract, held), held.balance.paid, held.balance.claimed, held.to_claim, held.claim_by)
        for contract, held in due
    ]
    columns = [*_PRACTICE, *map(SheetColumn, ("Paid", "Claimed", "To claim", "Claim by"))]
    last = ["Total", *[None] * 6, total(held.to_claim for _, held in due), None]
    return Tab("To claim", columns, rows, "Paid, and not yet claimed from DATCP", total=last)


def _movements(ledger: Ledger) -> Tab:
    rows = [
        (
            contract.number,
            contract.landowner,
            spaced(move.practice),
            move.on,
            spaced(move.type),
            move.check or move.id,
            move.amount,
        )
        for contract in ledger.contracts
        for move in contract.movements
    ]
    columns = [
        *_CONTRACT,
        SheetColumn("Practice", 24),
        SheetColumn("Date", 13),
        SheetColumn("Event"),
        SheetColumn("Check or id", 20),
        SheetColumn("Amount"),
    ]
    return Tab("Money moved", columns, rows, "Payments, repayments, claims and reimbursements")


def _flags(ledger: Ledger) -> Tab:
    rows = [
        (
            contract.number,
            contract.landowner,
            _subject(contract, flag),
            _outcome(flag),
            flag.cite,
            in_words(flag.message),
        )
        for contract, flag in words.flags(ledger)
    ]
    columns = [
        *_CONTRACT,
        SheetColumn("Subject", 20),
        SheetColumn("Outcome", 18),
        SheetColumn("Paragraph", 22),
        SheetColumn("Finding", 70),
    ]
    return Tab("Flags", columns, rows, "What fails, needs a decision or is above the ordinary rates")


def _subject(contract: ContractInLedger, flag: Finding) -> str | None:
    """A practice's id is often its key, and is shown with spaces. A check's number stays as it is."""
    return next((spaced(held.id) for held in contract.fund_shares if held.id == flag.subject), flag.subject)


def _outcome(flag: Finding) -> str:
    return OUTCOME_WORDS[flag.outcome] + (", provisionally" if flag.provisional else "")


def template_tabs() -> list[Tab]:
    practices = [(key, NAMES[key], cite) for key, cite in CITES.items()]
    key = [SheetColumn("Key", 30), SheetColumn("Name", 50), SheetColumn("Section", 20)]
    return [
        Tab(INSTRUCTIONS_SHEET, key, practices, "A county's cost-share records", _INSTRUCTIONS),
        _blank("Allocations", ["grant_year", "fund", "allocated_usd"], 10),
        _blank("Contracts", [column for column in CONTRACTS if column not in _KEPT_AS_EVENTS], _BLANK_ROWS),
        _blank("Events", [column for column in EVENTS if column != "fund"], _BLANK_ROWS),
    ]


def _blank(name: str, names: Sequence[str], rows: int) -> Tab:
    columns = [
        SheetColumn(heading, max(16, len(heading) + 5), entry=True, choices=_CHOICES.get(heading, ()))
        for heading in names
        if heading not in _OF_TRACKING_SHEETS
    ]
    return Tab(name, columns, [[None] * len(columns)] * rows)
