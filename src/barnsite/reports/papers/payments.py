"""The record of a contract's payments, each with the conditions that had to be documented for it."""

from collections.abc import Iterator

from barnsite.core.facts import known_or
from barnsite.core.findings import Outcome
from barnsite.core.words import long_date, spaced, upper_first
from barnsite.costshare.documents.event import Event
from barnsite.costshare.standing import ContractHistory, ReplayedEvent
from barnsite.costshare.summary import left_to_pay
from barnsite.reports.papers import grant
from barnsite.reports.papers.dossier import Dossier
from barnsite.reports.papers.parts import bases_of, doubts, findings_table, or_blank
from barnsite.reports.papers.tree import Aside, Block, Column, Heading, Items, Paper, Paragraph, Signatures, Table, Text


def paper(dossier: Dossier) -> Paper:
    history = grant.history_of(dossier)
    blocks = [
        grant.title(dossier, "Payment record"),
        grant.parties(dossier, ("Signed", or_blank(dossier.contract.signing, "not yet signed"))),
        Heading("Balances"),
        _balances(history),
        *_events(dossier, history),
        *_conditions(dossier, history),
        Signatures(["Checked for the committee by"]),
    ]
    return Paper(f"Payment record: {dossier.review.title}", blocks, dossier.stamp)


def _balances(history: ContractHistory) -> Table:
    standing = history.now
    accounts = list(standing.accounts.values())
    sums = [(a.award.known, a.paid, left_to_pay(standing, a), a.claimed, a.reimbursed) for a in accounts]
    rows = [
        (grant.practice_named(account), grant.award(account), *map(grant.dollars, amounts[1:]))
        for account, amounts in zip(accounts, sums, strict=True)
    ]
    totals = [("Total", *map(grant.total, zip(*sums, strict=True)))] if len(rows) > 1 else []
    headings = ("Grant", "Paid", "Left to pay", "Claimed", "Reimbursed")
    return Table([Column("Practice", 30), *(Column(heading, 14, figures=True) for heading in headings)], rows, totals)


def _events(dossier: Dossier, history: ContractHistory) -> Iterator[Block]:
    yield Heading("Events")
    if not history.steps:
        yield Paragraph("Nothing has been entered.")
        return
    columns = [Column("Date", 21), Column("Event", 47), Column("Amount", 16, True), Column("Paid so far", 16, True)]
    yield Table(columns, [_row(dossier, step) for step in history.steps])
    if history.reversed:
        yield Heading("Reversed, and not counted", 2)
        yield Items(
            [
                f"{_number(e) or e.subject}, reversed on {long_date(undo.date)}: {undo.reason}"
                for e, undo in history.reversed
            ]
        )


def _row(dossier: Dossier, step: ReplayedEvent) -> tuple[Text, ...]:
    event = step.event
    stage = {True: "final ", False: "partial ", None: ""}[known_or(event.final, None)] * (event.type == "payment")
    what = upper_first(stage + event.noun)
    payee = event.payee_name or spaced(known_or(event.payee, ""))
    practice = event.practice and f"for {grant.short_name(step.after.account_of(event))}"
    details = [_number(event), practice, payee and f"to {payee}", spaced(event.result or ""), event.note]
    planned = Aside("\nplanned") if event.date > dossier.review.as_of else ""
    amount = event.change_usd if event.type == "change_order" else event.amount_usd
    return (
        (long_date(event.date), planned),
        (what, Aside("  " + ", ".join(filter(None, details)))),
        "" if amount is None else str(amount),
        str(step.after.paid) if event.type in ("payment", "repayment") else "",
    )


def _number(event: Event) -> str:
    return f"check {event.check}" if event.check else event.id or ""


def _conditions(dossier: Dossier, history: ContractHistory) -> Iterator[Block]:
    payments = [step.event for step in history.of_type("payment")]
    about = {payment.subject for payment in payments}
    findings = [finding for finding in dossier.review.findings if finding.subject in about]
    if payments:
        yield Heading("Conditions of each payment")
    for payment in payments:
        name = f"Check {payment.check}" if payment.check else payment.subject
        yield Heading(f"{name}: {payment.amount} on {long_date(payment.date)}", 2)
        yield findings_table(f.but(subject=None) for f in findings if f.subject == payment.subject)
    undecided = [f for f in dossier.review.findings if f.outcome is Outcome.NEEDS_DECISION]
    if payments and (around := [f for f in undecided if f.subject in (None, *history.now.accounts)]):
        yield Heading("Still to be decided on this contract")
        yield findings_table(around)
        findings += around
    yield from doubts(bases_of(findings))
