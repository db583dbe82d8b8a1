"""A later import that differs from a contract, until somebody settles it. Only staff may see its words."""

from collections.abc import Iterator

from barnsite.core.findings import Finding
from barnsite.core.words import counted
from barnsite.costshare.cures import awaiting, enter_that, recording
from barnsite.costshare.documents.contract import Contract
from barnsite.costshare.fund_limits import COUNTY_SETS_RATES
from barnsite.costshare.screening import ContractRules
from barnsite.law.in_force import Rule

DIFFERENCES = ContractRules[Contract]()
CLAIM_DESPITE_DIFFERENCES = ContractRules[Contract]()


def unsettled_differences(contract: Contract) -> int:
    """A settling counts the remarks that were there, and a later import adds its own after those."""
    if not contract.remarks:
        return 0
    counts = (it.remarks_checked or 0 for it in contract.unreversed_events if it.type == "difference_settled")
    return sum(remark.is_difference for remark in contract.remarks[max(counts, default=0) :])


@DIFFERENCES.under(COUNTY_SETS_RATES)
def agrees_with_the_spreadsheet(rule: Rule, contract: Contract) -> Iterator[Finding]:
    if count := unsettled_differences(contract):
        yield rule.needs_decision(
            f"A later import of the county's spreadsheet differs from this contract on {counted(count, 'point')}. Find "
            "out which is right, and correct the contract if it is wrong. Once that is settled, "
            + enter_that("difference_settled")
            + "."
        ).cured_by(recording("difference_settled"))


@CLAIM_DESPITE_DIFFERENCES.under("ATCP 50.34(3)")
def claims_nothing_in_dispute(rule: Rule, contract: Contract) -> Iterator[Finding]:
    if unsettled_differences(contract):
        yield rule.needs(
            awaiting("difference_settled", "Settle the difference from the spreadsheet"),
            "A claim certifies that the work is paid for and the terms are met, but the county's spreadsheet differs "
            "from this contract.",
        ).cured_by(recording("difference_settled"))
