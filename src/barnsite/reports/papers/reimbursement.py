"""The county's request to DATCP for what it has paid on a contract and has not yet claimed."""

from collections.abc import Iterator

from barnsite.core.facts import known_or
from barnsite.core.money import Money
from barnsite.core.words import long_date, spaced
from barnsite.costshare.rules.claims import last_day_to_claim
from barnsite.costshare.standing import PracticeAccount, Standing
from barnsite.costshare.sums import ZERO, total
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
    standing, signed = grant.history_of(dossier, dossier.review.as_of).now, grant.at_signing(dossier)
    accounts = list(standing.accounts.values())
    asked = total(_to_claim(standing, account) for account in accounts)
    final = all(not account.open for account in accounts)
    blocks = [
        grant.title(dossier, "Reimbursement request"),
        *warning("Settle this before sending", [f for f in dossier.review.findings if not f.outcome.ok]),
        Callout("good", f"{asked} requested", f"A {'final' if final else 'partial'} request to DATCP.", large=True)
        if asked
        else Callout("quiet", "Nothing to request", "No payment that the county has made is left to claim.", True),
        grant.parties(dossier, ("Kind of land", _land(dossier))),
        *_tables(standing, signed),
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


def _to_claim(standing: Standing, account: PracticeAccount) -> Money:
    """What was paid beyond the most that may be paid is not DATCP's to reimburse."""
    return max(ZERO, min(account.paid, standing.payable(account).high) - account.claimed)


def _land(dossier: Dossier) -> Text:
    owner = dossier.contract.landowner
    if owner.local_government is True:
        return "Local government"
    if owner.local_government is False and isinstance(owner.farmer, bool):
        return "Farm" if owner.farmer else "Other"
    return Blank("local government, farm or other", 34)


def _tables(standing: Standing, signed: Standing) -> Iterator[Block]:
    amounts, funds, sums = [], [], []
    for id_, account in standing.accounts.items():
        original, now = signed.accounts[id_].award.known, account.award.known
        changes = None if original is None or now is None else now - original
        sums.append((original, changes, account.paid, account.claimed, _to_claim(standing, account)))
        amounts.append(
            (grant.practice_named(account), grant.award(signed.accounts[id_]), *map(grant.dollars, sums[-1][1:]))
        )
        funds.append((spaced(id_), *_fund(standing, account), Blank("NR 151 code", 13), Blank("watershed code", 14)))
    headings = ("Original grant", "Changes", "County has paid", "Claimed before", "This request")
    totals = [("Total", *map(grant.total, zip(*sums, strict=True)))] if len(sums) > 1 else []
    yield Table([Column("Practice", 30), *(Column(heading, 14, True) for heading in headings)], amounts, totals)
    shares = {"Practice": 14, "Fund": 12, "Grant year": 13, "Claim by": 25, "Standard": 18, "Watershed": 18}
    yield Table([Column(*column) for column in shares.items()], funds)


def _fund(standing: Standing, account: PracticeAccount) -> tuple[Text, Text, Text]:
    practice, law = account.practice, standing.law
    due: Text = Blank("date", 14)
    if isinstance(year := practice.grant_year, int):
        day = last_day_to_claim(year, law, extended=account.extended)
        due = long_date(day), "" if law.number("claim_days").firm else PROVISIONAL
    return or_blank(_FUNDS.get(known_or(practice.fund, "")), "fund", 8), or_blank(year, "year", 8), due
