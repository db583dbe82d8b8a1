"""What the pages call each event, and how they ask for a contract's keys."""

from dataclasses import dataclass, field
from functools import cache

from django.utils import timezone

from barnsite.core.facts import known_or
from barnsite.core.messages import in_words
from barnsite.core.words import fold
from barnsite.costshare.documents.contract import Contract
from barnsite.costshare.documents.practice import RESULTS
from barnsite.costshare.documents.values import fund_in_words, fund_phrase
from barnsite.costshare.practices import NAMES, VARIANTS
from barnsite.costshare.standing import PracticeAccount
from barnsite.office.contracts import policy
from barnsite.office.contracts.records import read, standing_of
from barnsite.office.forms.layout import Label, Layout


@dataclass(frozen=True, slots=True)
class EventWording:
    name: str
    action: str
    lead: str
    labels: dict[str, str | Label] = field(default_factory=dict)


EVENTS = {
    "signed": EventWording(
        "Signed",
        "Sign the contract",
        "Signing commits the awards from their funds, and fixes the terms and the rates that apply.",
        {"date": "Date of the county's signature"},
    ),
    "bids_taken": EventWording("Bids taken", "Enter the bids", "Competitive bids were taken for the work."),
    "recorded": EventWording(
        "Recorded",
        "Enter the recording",
        "The contract was recorded with the register of deeds.",
        {"note": "Document number, or a note"},
    ),
    "datcp_approved": EventWording("Approved by DATCP", "Enter DATCP's approval", "DATCP approved the contract."),
    "easement_recorded": EventWording(
        "Easement recorded", "Enter the easement's recording", "The easement was recorded with the register of deeds."
    ),
    "waived": EventWording("Waiver by DATCP", "Enter a waiver", "DATCP waived one of the duties in writing."),
    "change_order": EventWording(
        "Change order",
        "Enter a change order",
        "A change to a practice's award, cost or size. Leave empty whatever stays as it is.",
        {"id": "Change order number, if any"},
    ),
    "hardship_invalidated": EventWording(
        "Hardship invalidated", "Enter DATCP's invalidation", "DATCP found that the hardship is not valid."
    ),
    "installed": EventWording(
        "Installed", "Enter the installation", "The practice is in place. Its maintenance begins."
    ),
    "certified": EventWording(
        "Certified", "Enter the certification", "A qualified person certified the work, or a part of it, in writing."
    ),
    "terms_met": EventWording("Terms met", "Enter that the terms are met", "The landowner did all that was agreed."),
    "payment": EventWording(
        "Payment",
        "Enter a payment",
        "It is checked against the rules as of its date, and is entered only if it may go out.",
        {
            "certified_by": Label(
                "Who certified the work in writing?", "Not needed if the certification is in the ledger."
            )
        },
    ),
    "claim": EventWording(
        "Claim to DATCP",
        "Enter a claim",
        "The county asks DATCP to reimburse what it has paid. One claim covers every practice.",
    ),
    "reimbursement": EventWording("Reimbursement", "Enter a reimbursement", "DATCP paid the county for a claim."),
    "returned": EventWording(
        "Returned to DATCP", "Enter a return to DATCP", "The county gave DATCP back money that DATCP had reimbursed."
    ),
    "inspected": EventWording(
        "Inspected",
        "Enter an inspection",
        "The county checked that the work is maintained. Work that is not maintained is a breach of the contract.",
    ),
    "extended": EventWording(
        "Extended", "Enter an extension", "DATCP extended the project's funds into the next year."
    ),
    "breach": EventWording("Breach found", "Enter a breach", "The landowner has not complied with the contract."),
    "breach_cured": EventWording(
        "Breach cured", "Enter a breach's cure", "The landowner is complying with the contract again."
    ),
    "repayment_demanded": EventWording(
        "Repayment demanded", "Enter a demand for repayment", "The committee demanded the grant back."
    ),
    "repayment": EventWording("Repayment", "Enter a repayment", "The landowner paid money back to the county."),
    "closed": EventWording("Closed", "Close and release", "Whatever is not paid yet goes back to its fund."),
    "difference_settled": EventWording(
        "Difference settled",
        "Settle the difference",
        "A later import differs from this contract. If the spreadsheet is right, correct the contract first.",
        {"note": Label("Which was right, and how do you know?", "Every account can read this.")},
    ),
    "reversal": EventWording(
        "Reversal",
        "Reverse an entry",
        "The entry stays in the ledger, but no longer counts. Money that was really paid back is a repayment.",
    ),
}

PRACTICES = dict(sorted(NAMES.items(), key=lambda pair: (pair[0] == "other", pair[1])))
FUNDS = {"bond": "Bond", "seg": "SEG"}
GIVERS = {
    "county": "The county's own",
    "dnr_runoff": "DNR runoff grant",
    "state_program": "Another state program",
    "government": "Other government, such as NRCS",
    "private": "Private",
}
INSPECTION_RESULTS = {
    "maintained": "It is maintained",
    "needs_repair": "It needs repair",
    "not_maintained": "It is not maintained, which is a breach",
}
CERTIFIERS = {
    "engineer": "Professional engineer",
    "practitioner": "Conservation engineering practitioner",
    "well_driller": "Well driller or pump installer",
    "architect": "Architect",
    "other": "Somebody else",
}
PAYEES = {
    "landowner": "The landowner",
    "multi_party": "The landowner and others, by a multi-party check",
    "assignee": "The landowner's assignee",
    "contractor": "A contractor",
    "other": "Somebody else",
}
KINDS = {
    "cost_share": "Cost-share grant",
    "incentive": "Incentive payment",
    "performance": "Performance payment",
    "other": "Other assistance",
}
VARIANT_NAMES = {
    "single_terminated": "Cover crop: one species, terminated",
    "single_not_terminated": "Cover crop: one species, not terminated",
    "multi_species": "Cover crop: several species",
    "new_plan": "Nutrient plan: a new plan",
    "silurian_update": "Nutrient plan: an update for Silurian bedrock",
    "field_strips": "Stripcropping: field strips",
}
EVENT_LABELS: dict[str, str | Label] = {
    "date": "Date",
    "note": "Note",
    "practice": "Practice",
    "amount_usd": "Amount",
    "check": "Check or voucher number, if any",
    "payee": "Paid to",
    "payee_name": "Name on the check",
    "actual_cost_usd": "Actual eligible cost so far, by the bills",
    "change_usd": Label("Added to the award?", "Put a minus sign before what is taken off."),
    "eligible_cost_usd": "New eligible cost",
    "acres": "New acres",
    "years": "New number of years",
    "quantity": "New number of the rate schedule's units",
    "low_bid_usd": "Low bid, with this change",
    "reason": "Reason for the reversal",
    "repair_by": "Deadline for repairs, if any are needed",
}
ANSWER_LABELS: dict[str, str | Label] = {
    "final": Label("Was the practice wholly finished when this payment was made?", "If not, the payment was partial.")
}
SIZING_KEYS = (
    *("variant", "acres", "years", "silurian_area", "required_for_compliance"),
    *("field_acres", "habitat_only", "soil_rental_usd", "old_site_fix_usd", "transport_usd", "item", "quantity"),
)
"""The keys of a practice that only some practices need."""

_ASKED_LATER = {
    "conservation_cover": {"field_acres", "habitat_only"},
    "nutrient_management": {"years", "silurian_area"},
}
"""The keys whose bearing shows only once another is answered."""

LAYOUT = Layout(
    labels={
        "number": "Contract number",
        "kind": "Kind of grant",
        "county": "County",
        "name": "Name",
        "address": "Mailing address",
        "practices": "Practices",
        "practices.id": "Short name, for the ledger",
        "practice": "Practice",
        "eligible_cost_usd": "Eligible cost of installing and maintaining it",
        "grant_usd": Label("What does the county award?", "Leave it empty for the maximum."),
        "variant": "Which kind is it?",
        "item": "Item of the rate schedule",
        "fund": "Fund",
        "grant_year": "Grant year",
        "tops_up": Label(
            "Is this a second fund's part of another practice?",
            "Then it needs only its fund and, if you wish, its award.",
        ),
        "recipient": Label("Grant recipient, if not the landowner", "Such as a tenant."),
        "parcels": "Tax parcel numbers",
        "watershed": "Watershed code",
        "practices.watershed": "Watershed code, if not the contract's",
        "nr151_code": "NR 151 code",
        "practices.actual_cost_usd": Label("Actual eligible cost of the finished work", "Only if no entry gives it."),
        "certified_on": Label("Date the finished work was certified", "Only if no entry gives it."),
        "landowner_paid_on": "Date the landowner paid for the finished work",
        "conditions": "The practice's own conditions",
        "other_funding": "Other money that goes toward it",
        "other_funding.source": "Whose money is it?",
        "other_funding.name": "Program or giver",
        "barred_costs": "Does the cost include any that s. ATCP 50.40(3)(b) bars?",
        "missing_terms": Label(
            "Which required terms does it lack?", "The contract that barnsite prints has a place for each."
        ),
    },
    choices={
        "practice": {"": "Choose one"} | PRACTICES,
        "kind": KINDS,
        "fund": {"": "Choose one"} | FUNDS,
        "variant": VARIANT_NAMES,
        "source": {
            "dnr_runoff": "DNR runoff grant",
            "government": "Other government, such as NRCS",
            "state_program": "Another state program",
            "private": "Private",
            "county": "The county, outside this contract",
        },
        "barred_costs": {"wpdes_compliance": "WPDES compliance", "permit_fees": "Permit fees", "other": "Another"},
    },
    nouns={"practices": "practice", "other_funding": "source"},
    unasked=SIZING_KEYS,
    folded=(
        *("project_cost_usd", "county_staff_usd", "engineering_usd", "low_bid_usd", "includes_nutrient_plan"),
        *("separate_work", "toward_installation", "replaces_damage_by", "crep", "landowner_work", "easement"),
        *(
            "first_grant_usd",
            "practices.watershed",
            "practices.actual_cost_usd",
            "certified_on",
            "landowner_paid_on",
            *RESULTS,
        ),
    ),
)


def fund_choices() -> dict[str, str]:
    """DATCP's funds, and then the county's."""
    return FUNDS | {name: name for fund in policy.fund_terms() if (name := fund["name"]) not in FUNDS}


def practice_title(account: PracticeAccount) -> str:
    """Its name, with its fund if another fund shares the work, or else with a short name that says more."""
    practice, short = account.practice, in_words(account.practice.short_name)
    if account.partners:
        return f"{practice.name} ({fund_phrase(fund_of(account))})"
    says_more = fold(short) not in (fold(practice.name), fold(known_or(practice.practice, "")))
    return f"{practice.name} ({short})" if says_more else practice.name


def fund_of(account: PracticeAccount) -> str:
    return f"{known_or(account.practice.grant_year, '')} {fund_in_words(known_or(account.practice.fund, ''))}".strip()


def sizing_keys(practice: object) -> frozenset[str]:
    """Those of `SIZING_KEYS` on which the state's maximum for a practice can turn."""
    return (
        _sizing_keys(practice, timezone.localdate()) if isinstance(practice, str) and practice in NAMES else frozenset()
    )


@cache
def _sizing_keys(practice: str, _day: object) -> frozenset[str]:
    plain = {"hardship": "none", "landowner": {"local_government": False}}
    bare = read({"format": Contract.FORMAT, **plain, "practices": [{"id": "it", "practice": practice}]})
    needed = {need.key for need in standing_of(bare).maximum.doubt.needs}
    keys = {key for key in SIZING_KEYS if f"practices.it.{key}" in needed}
    keys |= _ASKED_LATER.get(practice, {"years"} if "acres" in keys else set())
    return frozenset(keys | ({"variant"} if practice in VARIANTS else set()))
