"""The columns of a county's spreadsheet, each with the other headings by which it is found."""

from collections.abc import Mapping, Sequence
from typing import TypeAlias

from barnsite.core.messages import mention
from barnsite.core.words import spaced

Names: TypeAlias = Mapping[str, Sequence[str]]


def _names(**others: str) -> dict[str, Sequence[str]]:
    """A column of dollars is also found without its `_usd`."""
    return {name: [name.removesuffix("_usd"), *filter(None, text.split(", "))] for name, text in others.items()}


_CONTRACT = (
    "contract no, contract id, cost-share contract, cost-share contract no, cost-share no, C/S no, CSA no, "
    "agreement, agreement no, project no, project id"
)
_FUND = "funding, funding source, fund source, source of funds, fund type, funding type, funds, bond/SEG, bond or SEG"
_YEAR = "year, funding year, fund year, allocation year, program year, fiscal year, FY"
_PRACTICE = "practice name, practice type, conservation practice, BMP, practice code, NRCS code, NRCS practice"
_PAID_ON = "paid on, date paid, paid date, payment date, date of a payment, date of payment, check date, date issued"
_PAID = "paid, amount paid, paid amount, payment, payment amount, amount of a payment, check amount, cost-share paid"
_SHARED = _names(
    check="check no, ck no, check/ACH, check/ACH no, voucher, voucher no",
    status="contract status, project status, payment status, stage",
    cancelled="canceled, void, voided, withdrawn, date cancelled, date canceled",
    claimed_on="date claimed, claim date, submitted to DATCP, sent to DATCP, date submitted, reimbursement requested",
    claimed_usd="amount claimed, claim amount, amount requested",
    reimbursed_on="date reimbursed, reimbursement date, received from DATCP, reimbursement received, DATCP paid",
    reimbursed_usd="amount reimbursed, reimbursement amount, amount received",
)
PAPERS_FOR_PAYING = ("work_certified", "own_share_paid")
OF_THE_FINISHED_WORK = ("actual_cost_usd", "installed_on", *PAPERS_FOR_PAYING)
"""What a practice's row may say of the work that its last payment was for."""
OTHER_MONEY = {"dnr_usd": "dnr_runoff", "government_usd": "government"}
"""Each with its source. A table may have several of either."""

CONTRACTS = (
    _names(
        contract=_CONTRACT,
        landowner="landowner name, owner, owner name, name, cooperator, producer, applicant, participant",
        address="",
        signed_on="signed, date signed, signed date, signing date, contract date, contract signed, agreement date, "
        "date executed",
        kind="",
        farmer="",
        local_government="",
        owner_checked="",
        hardship="economic hardship",
        practice_id="",
        practice=_PRACTICE,
        fund=_FUND,
        grant_year=_YEAR,
        eligible_cost_usd="cost, estimated cost, total cost, total estimated cost, cost estimate, project cost",
        grant_usd="award, grant amount, cost-share, cost-share amount, contract amount, award amount, amount awarded, "
        "C/S, C/S amount, committed, amount committed, encumbered, amount encumbered, obligated, amount approved, "
        "approved amount, original award, original amount",
        required_for_compliance="",
        dnr_usd="DNR money",
        government_usd="other government, other government money",
        variant="",
        acres="",
        years="",
        soil_rental_usd="",
        old_site_fix_usd="",
        transport_usd="",
        separate_work="",
        bids_taken_on="bids taken, bid date",
        recorded_on="recorded, date recorded, recording date",
        paid_on=_PAID_ON,
        paid_usd=_PAID,
        total_paid_usd="paid to date, total payments",
        final="",
        bond_usd="bond amount, bond award, bond funds, bond cost-share",
        seg_usd="SEG amount, SEG award, SEG funds, SEG cost-share",
        change_usd="change order, change order amount, amendment, amendment amount",
        revised_usd="revised award, revised amount, amended award, amended amount",
    )
    | _SHARED
    | dict.fromkeys((*OF_THE_FINISHED_WORK, "low_bid_usd", "units_installed", "left_usd"), ())
)
"""One row a practice."""

EVENTS = (
    _names(
        contract=_CONTRACT,
        date=_PAID_ON,
        type="event, event type, payment type, transaction type",
        id="payment id",
        practice=f"practice id, {_PRACTICE}",
        amount_usd=_PAID,
        final="final payment",
        payee="",
        landowner_paid="",
        independent_benefit="",
        certified_by="",
        accepted_by_committee="",
        nutrient_plan_complies="",
        actual_cost_usd="",
        requested="",
        assigned_in_writing="",
        eligible_cost_usd="",
        approved_beforehand="",
        reverses="",
        reason="",
        cite="",
        note="notes, comment, comments",
        fund=_FUND,
    )
    | _SHARED
)
"""One row a payment or other event."""

ALLOCATIONS = _names(
    grant_year=_YEAR,
    fund=_FUND,
    allocated_usd="allocation, amount, amount usd, amount allocated, DATCP allocation, budget",
    committed_usd="encumbered, obligated",
    spent_usd="paid, expended",
    left_usd="remaining, balance, available, uncommitted",
)
"""One row a year and fund. The last three are the county's own sums, which are only set beside barnsite's."""

COLUMNS = tuple(dict.fromkeys([*CONTRACTS, *EVENTS, *ALLOCATIONS]))
OF_A_PAYMENT = ("paid_on", "paid_usd", "check")
"""A practice's row may repeat these for each of its payments. The second set is called `paid_on 2` and so on."""

MAIN_COLUMNS = {
    "contract": "Contract number",
    "landowner": "Landowner",
    "signed_on": "Date signed",
    "practice": "Practice",
    "fund": "Fund",
    "grant_year": "Grant year",
    "eligible_cost_usd": "Eligible cost",
    "grant_usd": "Award",
    "status": "Status",
    "recorded_on": "Date recorded",
    "paid_on": "Date paid",
    "paid_usd": "Amount paid",
    "date": "Date of a payment",
    "amount_usd": "Amount of a payment",
    "check": "Check number",
    "claimed_on": "Date claimed",
    "reimbursed_on": "Date reimbursed",
    "allocated_usd": "Allocation",
}
"""The columns that most spreadsheets have, with what a page calls each."""
LABELS = (
    {column: spaced(column.removesuffix("_usd")).capitalize() for column in COLUMNS}
    | MAIN_COLUMNS
    | {
        "dnr_usd": "DNR money",
        "government_usd": "Other government money",
        "installed_on": "Date installed",
        "work_certified": "Work certified (yes, no or a date)",
        "own_share_paid": "Landowner has paid (yes, no or a date)",
        "left_usd": "Balance left",
        "bond_usd": "Award from bond",
        "seg_usd": "Award from SEG",
        "change_usd": "Change to the award",
        "revised_usd": "Revised award",
        "claimed_usd": "Amount claimed",
        "reimbursed_usd": "Amount reimbursed",
        "bids_taken_on": "Date of the bids",
        "final": "Final payment (yes or no)",
        "cancelled": "Cancelled (yes or no)",
        "id": "Id of the entry",
        "type": "Type of the entry",
    }
)
INSTRUCTIONS_SHEET = "Instructions"
"""The one sheet of the blank workbook that holds no records."""


def mention_column(column: str) -> str:
    return mention(column, f"\N{LEFT DOUBLE QUOTATION MARK}{LABELS[column]}\N{RIGHT DOUBLE QUOTATION MARK}")


def nth(column: str, count: int) -> str:
    """The name of one of the columns `OF_A_PAYMENT`, for the payment at this position in the row."""
    return f"{column} {count + 1}" if count else column


def how_to_answer(typed: str, words: str) -> str:
    """The end of a query: what to write in a ledger file, or what to do on the page that shows the table."""
    return mention(f"In the ledger file, give this sheet {typed} under tables.", words)
