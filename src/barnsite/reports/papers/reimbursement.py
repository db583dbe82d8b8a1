"""The county's request to DATCP for what it has paid on a contract from DATCP's funds."""

from collections.abc import Iterator

from barnsite.core.facts import known_or
from barnsite.core.words import long_date, number
from barnsite.costshare.requests import ClaimRequest, next_request, sent_requests, to_request
from barnsite.costshare.rules.claims import last_day_to_claim
from barnsite.costshare.rules.eligibility import state_projects
from barnsite.costshare.stages import is_under_way
from barnsite.costshare.standing import PracticeAccount, Standing
from barnsite.costshare.sums import ZERO
from barnsite.law.entries import link
from barnsite.reports.papers import grant
from barnsite.reports.papers.dossier import Dossier
from barnsite.reports.papers.parts import PROVISIONAL, or_blank, warning
from barnsite.reports.papers.tree import (
    Aside,
    Blank,
    Block,
    Callout,
    Column,
    Heading,
    Items,
    Link,
    Paper,
    Paragraph,
    Signatures,
    Table,
    Text,
)

_RULE = "ATCP 50.34(3)"
_FUNDS = {"bond": "Bond", "seg": "SEG"}


def paper(dossier: Dossier) -> Paper:
    """The request for what is left to claim or, if nothing is, the last one that was sent."""
    history = grant.history_of(dossier, dossier.review.as_of)
    request, sent = next_request(history), list(sent_requests(history))
    return _paper(dossier, request if request.total or not sent else sent[-1])


def paper_of_claim(dossier: Dossier, claim: str) -> Paper:
    sent = sent_requests(grant.history_of(dossier, dossier.review.as_of))
    return _paper(dossier, next(request for request in sent if request.claim and request.claim.id == claim))


def _paper(dossier: Dossier, request: ClaimRequest) -> Paper:
    blocks = [
        grant.title(dossier, "Reimbursement request"),
        *warning("Settle this before sending", [f for f in dossier.review.findings if not f.outcome.ok]),
        _headline(request),
        grant.parties(dossier, ("Kind of land", _land(dossier))),
        *_tables(request, grant.at_signing(dossier)),
        Heading("Certification"),
        Paragraph(("Under ", Link(f"s. {_RULE}", link(_RULE)), ", the committee certifies that:"), introduces=True),
        Items(
            [
                "The work for which reimbursement is asked is installed and paid for.",
                "The terms of the contract are met, and the contract is filed with DATCP.",
                "The certification of the work and the calculations of the payment are enclosed.",
            ],
            "box",
        ),
        Signatures(["For the committee"]),
        Paragraph(Aside("This is not DATCP's form. Copy its figures onto the current form, or send it with the form.")),
    ]
    return Paper(f"Reimbursement request: {dossier.review.title}", blocks, dossier.stamp)


def _headline(request: ClaimRequest) -> Callout:
    if not request.total:
        return Callout("quiet", "Nothing to request", "No payment of DATCP's money is left to claim.", True)
    final = all(
        not is_under_way(account)
        and to_request(request.standing, account) <= request.amounts.get(account.practice.id, ZERO)
        for account in request.standing.state_accounts
    )
    sent = f", claimed on {long_date(request.claim.date)}" if request.claim else ""
    return Callout(
        "good", f"{request.total} requested", f"A {'final' if final else 'partial'} request to DATCP{sent}.", True
    )


def _land(dossier: Dossier) -> Text:
    owner = dossier.contract.landowner
    if owner.local_government is True:
        return "Local government"
    if owner.local_government is False and isinstance(owner.farmer, bool):
        return "Farm" if owner.farmer else "Other"
    return Blank("local government, farm or other", 34)


def _tables(request: ClaimRequest, signed: Standing) -> Iterator[Block]:
    if signed.state_accounts:
        yield from (_amounts(request, signed), *_payments(request), *_codes_and_results(request.standing))


def _amounts(request: ClaimRequest, signed: Standing) -> Table:
    rows, sums = [], []
    for account in request.standing.state_accounts:
        at_signing = signed.accounts[account.practice.id]
        original, now = at_signing.award.known, account.award.known
        changes = None if original is None or now is None else now - original
        sums.append((original, changes, account.paid, account.claimed, request.amounts.get(account.practice.id, ZERO)))
        rows.append((grant.practice_named(account), grant.award(at_signing), *map(grant.dollars, sums[-1][1:])))
    headings = ("Original grant", "Changes", "County has paid", "Claimed before", "This request")
    totals = [("Total", *map(grant.total, zip(*sums, strict=True)))] if len(sums) > 1 else []
    return Table([Column("Practice", 30), *(Column(heading, 14, True) for heading in headings)], rows, totals)


def _payments(request: ClaimRequest) -> Iterator[Block]:
    if request.payments:
        columns = [Column("Paid on", 24), Column("Check", 24), Column("Practice", 36), Column("Amount", 16, True)]
        rows = [
            (
                long_date(it.date),
                it.check or it.id or "",
                grant.short_name(request.standing.account_of(it)),
                str(it.amount),
            )
            for it in request.payments
        ]
        yield from (Heading("Payments that it covers"), Table(columns, rows))


def _codes_and_results(standing: Standing) -> Iterator[Block]:
    accounts = standing.state_accounts
    shares = {"Practice": 18, "Fund": 9, "Grant year": 12, "Claim by": 23, "NR 151 code": 18, "Watershed": 20}
    codes = [
        (
            grant.short_name(account),
            *_fund(standing, account),
            or_blank(account.practice.nr151_code, "NR 151 code", 13),
            or_blank(account.practice.watershed, "watershed code", 14),
        )
        for account in accounts
    ]
    yield from (Heading("Codes and results"), Table([Column(*column) for column in shares.items()], codes))
    reductions = ("Phosphorus, lb a year", "Nitrogen, lb a year", "Sediment, tons a year")
    columns = [Column("Practice", 18), Column("Installed", 18), *(Column(heading, 21, True) for heading in reductions)]
    yield Table(columns, [(grant.short_name(account), *_results(account)) for _, account in state_projects(standing)])


def _results(account: PracticeAccount) -> Iterator[Text]:
    practice = account.practice
    units = practice.units_installed
    yield Blank("units", 12) if units is None else f"{number(units)} {practice.unit or ''}".strip()
    for reduction in (practice.phosphorus_lb, practice.nitrogen_lb, practice.sediment_tons):
        yield Blank("if known", 9) if reduction is None else number(reduction)


def _fund(standing: Standing, account: PracticeAccount) -> tuple[Text, Text, Text]:
    practice, law = account.practice, standing.law
    due: Text = Blank("date", 14)
    if isinstance(year := practice.grant_year, int):
        day = last_day_to_claim(year, law, extended=account.extended)
        due = long_date(day), "" if law.number("claim_days").firm else PROVISIONAL
    return or_blank(_FUNDS.get(known_or(practice.fund, "")), "fund", 8), or_blank(year, "year", 8), due
