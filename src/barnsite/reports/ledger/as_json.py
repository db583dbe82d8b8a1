"""A ledger as the JSON that `barnsite ledger --format json` prints."""

from dataclasses import asdict

from barnsite import __version__
from barnsite.core.money import Money
from barnsite.costshare.balances import Balance
from barnsite.costshare.ledger import ContractInLedger, FundYear, Ledger
from barnsite.reports.json_values import jsonable
from barnsite.reports.ledger.words import notes, to_claim_by_fund, warnings
from barnsite.reports.review.as_json import finding_as_json

FORMAT = "barnsite-balances/1"


def ledger_as_json(ledger: Ledger) -> object:
    due = to_claim_by_fund(ledger)
    return jsonable(
        {
            "format": FORMAT,
            "version": __version__,
            "county": ledger.county or None,
            "as_of": ledger.as_of,
            "verdict": ledger.verdict.value,
            "funds": [_fund_as_json(fund, due[fund.pot]) for fund in ledger.funds],
            "contracts": [_contract_as_json(contract) for contract in ledger.contracts],
            "notes": [*warnings(ledger), *notes(ledger)],
            "queries": ledger.queries,
            "accounts": [asdict(account) for account in ledger.accounts],
        }
    )


def _fund_as_json(fund: FundYear, to_claim: Money) -> dict[str, object]:
    return {
        "year": fund.pot.year,
        "fund": fund.pot.fund or None,
        "allocated_usd": fund.allocated,
        **_balance_as_json(fund.balance),
        "left_usd": fund.left,
        "unknown_awards": fund.balance.unknown_awards,
        "overcommitted": None if fund.left is None else fund.overcommitted,
        "extended_usd": fund.balance.extended,
        "lapsing_usd": fund.lapsing,
        "spend_by": fund.spend_by if fund.pot.is_datcps else None,
        "unclaimed_usd": to_claim,
        "claim_by": fund.claim_by if fund.pot.is_datcps else None,
    }


def _balance_as_json(balance: Balance) -> dict[str, object]:
    return {
        "committed_usd": balance.committed,
        "paid_usd": balance.paid,
        "claimed_usd": balance.claimed,
        "reimbursed_usd": balance.reimbursed,
    }


def _contract_as_json(contract: ContractInLedger) -> dict[str, object]:
    practices = [
        {"id": held.id, "year": held.pot.year, "fund": held.pot.fund or None, "claim_by": held.claim_by}
        | _balance_as_json(held.balance)
        for held in contract.fund_shares
    ]
    return {
        "number": contract.number,
        "landowner": contract.landowner or None,
        "signed_on": contract.signed_on,
        "practices": practices,
        "awaits": contract.awaits,
        "flags": [finding_as_json(flag) for flag in contract.flags],
    }
