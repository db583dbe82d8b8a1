"""The columns of a county's spreadsheet, each with the other headings by which it is found."""

from collections.abc import Mapping, Sequence
from typing import TypeAlias

from barnsite.core.messages import mention
from barnsite.core.words import fold, spaced

Names: TypeAlias = Mapping[str, Sequence[str]]


def _names(**others: str) -> dict[str, Sequence[str]]:
    """A column of dollars is also found without its `_usd`."""
    return {name: [name.removesuffix("_usd"), *filter(None, text.split(", "))] for name, text in others.items()}


_CONTRACT = "contract number, contract no, contract id, cost-share contract, agreement, agreement number, agreement no"
_CLAIMS = _names(claimed_on="date claimed, claim date", reimbursed_on="date reimbursed, reimbursement date")

CONTRACTS = (
    _names(
        contract=_CONTRACT,
        landowner="landowner name, owner",
        address="",
        signed_on="signed, date signed, signing date, contract date",
        kind="",
        farmer="",
        local_government="",
        hardship="economic hardship",
        practice_id="",
        practice="practice name, conservation practice, BMP",
        fund="funding source, fund source",
        grant_year="year, funding year",
        eligible_cost_usd="cost, estimated cost, total cost",
        grant_usd="award, grant amount, cost-share, cost-share amount, contract amount, award amount",
        required_for_compliance="",
        dnr_usd="DNR money",
        government_usd="other government, other government money",
        variant="",
        acres="",
        years="",
        soil_rental_usd="",
        old_site_fix_usd="",
        transport_usd="",
        bids_taken_on="bids taken, bid date",
        recorded_on="recorded, date recorded, recording date",
        paid_on="date paid, payment date",
        paid_usd="amount paid, payment amount, total paid",
    )
    | _CLAIMS
)
"""One row a practice."""

EVENTS = (
    _names(
        contract=_CONTRACT,
        date="paid on, date paid, payment date, date of a payment",
        type="event, event type",
        id="check, check number, check no, payment id, voucher",
        practice="practice id, practice name, BMP",
        amount_usd="paid, amount paid, payment, payment amount, amount of a payment",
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
    )
    | _CLAIMS
)
"""One row a payment or other event."""

ALLOCATIONS = _names(
    grant_year="year, funding year", fund="funding source, fund source", allocated_usd="allocation, amount, amount usd"
)

COLUMNS = tuple(dict.fromkeys([*CONTRACTS, *EVENTS, *ALLOCATIONS]))

MAIN_COLUMNS = {
    "contract": "Contract number",
    "landowner": "Landowner",
    "signed_on": "Date signed",
    "practice": "Practice",
    "fund": "Fund",
    "grant_year": "Grant year",
    "eligible_cost_usd": "Eligible cost",
    "grant_usd": "Award",
    "recorded_on": "Date recorded",
    "date": "Date of a payment",
    "amount_usd": "Amount of a payment",
    "id": "Check number",
}
"""The columns that most spreadsheets have, with what a page calls each."""
LABELS = (
    MAIN_COLUMNS
    | {column: spaced(column.removesuffix("_usd")).capitalize() for column in COLUMNS if column not in MAIN_COLUMNS}
    | {"dnr_usd": "DNR money", "government_usd": "Other government money"}
)
INSTRUCTIONS_SHEET = "Instructions"
"""The one sheet of the blank workbook that holds no records."""


def mention_column(column: str) -> str:
    return mention(column, f"\N{LEFT DOUBLE QUOTATION MARK}{LABELS[column]}\N{RIGHT DOUBLE QUOTATION MARK}")


def with_headings(names: Names, own: Names) -> Names:
    """These columns, where the county's `own` headings outrank the usual ones."""
    taken = {fold(heading) for column in names for heading in own.get(column, ())}
    return {
        column: [*(other for other in others if fold(other) not in taken), *own.get(column, ())]
        for column, others in names.items()
        if fold(column) not in taken or column in own
    }
