"""A fund that may be DNR's or DATCP's money, though it is not listed as such. A name only ever raises a question."""

from collections.abc import Iterator

from barnsite.core.facts import Unknown
from barnsite.core.findings import Finding
from barnsite.core.messages import choice
from barnsite.costshare.documents.fund import CountyFund
from barnsite.costshare.documents.values import fund_phrase
from barnsite.costshare.fund_limits import COUNTY_SETS_RATES
from barnsite.costshare.rules.doubts import DATCPS_MONEY, may_be_a_runoff_grant
from barnsite.costshare.screening import ContractRules
from barnsite.costshare.standing import PracticeAccount, Standing
from barnsite.law.in_force import Rule

DOUBTED_FUND = ContractRules[Standing, PracticeAccount]()

_IF_IT_IS_RIGHT = "If the fund is entered correctly, answer yes to " + CountyFund.mention("source_checked") + " for it."


@DOUBTED_FUND.under(COUNTY_SETS_RATES)
def named_like_datcps_money(rule: Rule, _: Standing, account: PracticeAccount) -> Iterator[Finding]:
    if (fund := account.fund) and not fund.source_checked and DATCPS_MONEY.search(fund.name):
        yield rule.needs_decision(
            f"The {fund_phrase(fund.name)} is named like DATCP's money, but the state's rules were not applied to it. "
            "If it is DATCP's cost-share money, pay the practice from bond or "
            + choice("seg", "SEG")
            + " instead. "
            + _IF_IT_IS_RIGHT
        )


@DOUBTED_FUND.under("ATCP 50.40(17)")
def fund_is_whose_it_seems(rule: Rule, standing: Standing, account: PracticeAccount) -> Iterator[Finding]:
    """A missing source is put as a decision, since a ledger lists those and must not pass over this."""
    if not (account.partners and (fund := account.fund)):
        return
    if isinstance(fund.source, Unknown):
        cure = "In the fund's terms, answer " + CountyFund.mention("source") + "."
    elif may_be_a_runoff_grant(fund) and not fund.source_checked:
        cure = "Check whose money the fund's terms say it is. " + _IF_IT_IS_RIGHT
    else:
        return
    for id_ in standing.lowered_by(fund.but(source="dnr_runoff"), account.project):
        yield rule.about(id_).needs_decision(
            f"If the {fund_phrase(fund.name)} is a DNR runoff grant under s. 281.65 or 281.66, less may be paid for "
            "this project. " + cure
        )
