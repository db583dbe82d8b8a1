"""A ledger as text."""

from collections.abc import Iterable
from itertools import groupby

from barnsite.core.findings import Outcome
from barnsite.core.words import counted
from barnsite.costshare.ledger import Ledger
from barnsite.reports.ledger import words
from barnsite.reports.terminal import Page

_MOST_LISTED = 20


def print_ledger(ledger: Ledger) -> None:
    page = Page()
    page.line(words.title(ledger), style="bold")
    page.line(f"{counted(len(ledger.contracts), 'contract')}, as of {ledger.as_of}", style="dim")
    _section(page, "Settle these before you rely on the totals", ledger.queries, "yellow")
    for _, group in groupby(ledger.funds, key=lambda fund: fund.pot.year):
        funds = list(group)
        figures = [["unknown" if amount is None else str(amount) for amount in words.amounts(fund)] for fund in funds]
        page.line()
        page.table(["", *(str(fund.pot) for fund in funds)], zip(words.AMOUNTS, *figures, strict=True))
    _section(page, "Funds that need attention", words.warnings(ledger), "red")
    _section(page, "Deadlines", words.deadlines(ledger))
    waiting = (
        f"{contract.number} awaits {words.awaited(contract)}." for contract in ledger.contracts if contract.awaits
    )
    _section(page, "Before the next payment", waiting, "yellow")
    for outcome, heading, color in [
        (Outcome.FAILS, "Fails", "red"),
        (Outcome.NEEDS_FACTS, "Above the ordinary rates", "yellow"),
        (Outcome.NEEDS_DECISION, "Needs a decision", "yellow"),
    ]:
        lines = (
            f"{', '.join(filter(None, [contract.number, flag.subject]))}: {flag.message} "
            f"({flag.cite}{', provisional' if flag.provisional else ''})"
            for contract, flag in words.flags(ledger)
            if flag.outcome is outcome
        )
        _section(page, heading, lines, color)
    _section(page, "Notes", words.notes(ledger))
    if ledger.accounts:
        page.heading("What was read")
    for account in ledger.accounts:
        page.line(account.summary, indent=2)
        for item in account.left_out:
            page.line(f"Left out: {item.what}. {item.why}", indent=4)


def _section(page: Page, heading: str, sentences: Iterable[str], color: str = "") -> None:
    if lines := list(sentences):
        page.heading(heading, color)
    for line in lines[:_MOST_LISTED]:
        page.line(line, indent=2)
    if len(lines) > _MOST_LISTED:
        page.line(
            f"And {len(lines) - _MOST_LISTED:,} more. --out writes them all to a workbook.", indent=2, style="dim"
        )
