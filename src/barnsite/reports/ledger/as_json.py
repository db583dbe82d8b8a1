"""A ledger as the JSON that `barnsite ledger --format json` prints."""

from barnsite import __version__
from barnsite.costshare.ledger import Entry, FundYear, Ledger
from barnsite.reports.json_values import jsonable
from barnsite.reports.ledger.words import AMOUNTS, amounts, moved, notes, warnings
from barnsite.reports.review.as_json import finding_as_json

FORMAT = "barnsite-balances/1"


def ledger_as_json(ledger: Ledger) -> object:
    return jsonable(
        {
            "format": FORMAT,
            "version": __version__,
            "county": ledger.county or None,
            "as_of": ledger.as_of,
            "verdict": ledger.verdict.value,
            "funds": [_fund_as_json(fund) for fund in ledger.funds],
            "contracts": [_entry_as_json(entry) for entry in ledger.entries],
            "notes": [*warnings(ledger), *notes(ledger)],
        }
    )


def _fund_as_json(fund: FundYear) -> dict[str, object]:
    return {
        "year": fund.pot.year,
        "fund": fund.pot.fund or None,
        **{f"{name.lower()}_usd": amount for name, amount in zip(AMOUNTS, amounts(fund), strict=True)},
        "unknown_awards": fund.balance.unknown_awards,
        "overcommitted": None if fund.left is None else fund.overcommitted,
        "extended_usd": fund.balance.extended,
        "lapsing_usd": fund.lapsing,
        "spend_by": fund.spend_by,
        "unclaimed_usd": fund.balance.unclaimed,
        "claim_by": fund.claim_by,
    }


def _entry_as_json(entry: Entry) -> dict[str, object]:
    practices = [
        {"id": held.id, "year": held.pot.year, "fund": held.pot.fund or None, "claim_by": held.claim_by}
        | {f"{name.lower()}_usd": amount for name, amount in zip(AMOUNTS[1:-1], moved(held.balance), strict=True)}
        for held in entry.holdings
    ]
    return {
        "number": entry.number,
        "landowner": entry.landowner or None,
        "signed_on": entry.signed_on,
        "practices": practices,
        "awaits": entry.awaits,
        "flags": [finding_as_json(flag) for flag in entry.flags],
    }
