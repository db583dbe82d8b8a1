"""The contract as it is signed, with the terms of s. ATCP 50.40(9) or, for other assistance, of s. ATCP 50.41(4)."""

from collections.abc import Iterator
from decimal import Decimal

from barnsite.core.facts import known_or
from barnsite.core.findings import Finding, Outcome
from barnsite.core.messages import in_words
from barnsite.core.words import counted, number
from barnsite.costshare.documents.contract import TermKey
from barnsite.costshare.rules.duties import APPROVAL, BIDDING, RECORDING
from barnsite.costshare.rules.terms import Term, required_terms
from barnsite.costshare.rules.upkeep import maintenance_years
from barnsite.costshare.standing import PracticeAccount, Standing
from barnsite.law.citations import is_within
from barnsite.law.entries import link
from barnsite.reports.papers import grant
from barnsite.reports.papers.dossier import Dossier
from barnsite.reports.papers.parts import doubts, joined, or_blank, warning
from barnsite.reports.papers.tree import (
    Aside,
    Blank,
    Block,
    Column,
    Heading,
    Items,
    Link,
    Paper,
    Paragraph,
    Room,
    Signatures,
    Strong,
    Table,
    Text,
)

_NAMES = {
    "cost_share": "Cost-share contract",
    "incentive": "Incentive payment contract",
    "performance": "Performance payment contract",
    "other": "Financial assistance contract",
}
_REQUIRED_TERMS = ("ATCP 50.40(9)", "ATCP 50.41(4)")


def paper(dossier: Dossier) -> Paper:
    contract, standing = dossier.contract, grant.at_signing(dossier)
    terms = required_terms(standing)
    about_events = {event.subject for event in known_or(contract.events, ())}
    failures = [f for f in dossier.review.findings if f.outcome is Outcome.FAILS and f.subject not in about_events]
    opening = (
        f"This contract{' under ch. ATCP 50, Wis. Adm. Code,' * standing.has_state_money} is between the ",
        grant.committee(dossier),
        " (the committee) and the landowner named here. It takes effect when the county signs it.",
    )
    recipient = [f"Grant recipient: {contract.recipient}"] if contract.recipient else []
    rates = [basis for account in standing.accounts.values() for basis in account.maximum.bases]
    required = [standing.law.provision(term.cite) for term in terms if standing.has_state_money]
    blocks = [
        grant.title(dossier, _NAMES[contract.kind]),
        *warning("Correct this before signing", [f for f in failures if not _is_about_a_term(f)]),
        Paragraph(opening),
        grant.parties(dossier, ("Purpose", or_blank(contract.purpose, "what the grant is for", 50))),
        Heading("Practices and grant"),
        _practices(standing),
        Heading("Terms"),
        Items([*_terms(standing, terms), *_duties(standing)], "number"),
        Room("Further terms of the committee, if any", 2),
        Heading("Signatures"),
        Signatures(
            [f"Landowner: {known_or(contract.landowner.name, '')}".strip(": "), *recipient, "For the committee"]
        ),
        *_acknowledgment(standing),
        Paragraph(Aside("This is not DATCP's form, which DATCP may require. Have the county's counsel read it first.")),
        *doubts([*required, *rates], "Provisional: part of this contract"),
    ]
    return Paper(f"{_NAMES[contract.kind]} {known_or(contract.number, '')}".strip(), blocks, dossier.stamp)


def _is_about_a_term(finding: Finding) -> bool:
    """This paper has every required term, so the lack of one is nothing to mend before signing it."""
    return any(is_within(finding.cite, subsection) for subsection in _REQUIRED_TERMS)


def _practices(standing: Standing) -> Table:
    columns = [
        Column("Practice", 40),
        Column("Extent", 22),
        Column("Eligible cost", 19, True),
        Column("Grant", 19, True),
    ]
    rows: list[tuple[Text, ...]] = [
        (grant.practice_named(account), _extent(account), _cost(account, standing), grant.award(account))
        for account in standing.accounts.values()
    ]
    blank = (Blank("practice", 30), "", grant.dollars(None), grant.dollars(None))
    cost = or_blank(standing.cost.known, "amount", 10) if standing.cost.known or not standing.other_assistance else ""
    return Table(columns, rows or [blank], [("Total", "", cost, grant.dollars(standing.grant.known))])


def _cost(account: PracticeAccount, standing: Standing) -> Text:
    if account.practice.tops_up:
        return "The same work"
    cost = known_or(account.practice.eligible_cost_usd, None)
    return "" if cost is None and standing.other_assistance else grant.dollars(cost)


def _extent(account: PracticeAccount) -> str:
    acres, years = account.practice.acres, account.practice.years
    size = [f"{number(acres)} acre{'s' * (acres != 1)}"] if isinstance(acres, Decimal) else []
    return ", ".join([*size, *([counted(years, "year")] if isinstance(years, int) else [])]) or "As designed"


def _terms(standing: Standing, terms: tuple[Term, ...]) -> Iterator[Text]:
    wording = _assistance_wording(standing) if standing.other_assistance else _cost_share_wording(standing)
    cites = {term.key: term.cite for term in terms}
    for key, (heading, text) in wording.items():
        if key in cites:
            firm = standing.law.provision(cites[key]).firm
            if standing.has_state_money:
                yield _clause(heading, text, cites[key] if firm else "ATCP 50.40(9)")
            else:
                yield Strong(f"{heading}. "), text


def _clause(heading: str, text: Text, cite: str) -> Text:
    return Strong(f"{heading}. "), text, " (", Link(cite, link(cite)), ")"


def _timetable(standing: Standing) -> tuple[str, Text]:
    day = or_blank(standing.contract.complete_by, "date", 16)
    return "Timetable", ("The landowner will complete what this contract requires by ", day, ".")


def _periods(standing: Standing) -> Text:
    periods = []
    for account in (account for account in standing.accounts.values() if not account.practice.tops_up):
        years = maintenance_years(account, standing.law)
        period = or_blank(years and counted(years, "year"), "years", 10)
        periods.append((f"{account.practice.name.lower()} ({in_words(account.practice.short_name)}), ", period))
    return joined(periods, "; ") or Blank("years", 10)


def _limits(standing: Standing) -> str:
    if len(standing.state_accounts) == len(standing.accounts):
        return "the limits of s. ATCP 50.42"
    return "its terms for each fund" + " and, for DATCP's money, the limits of s. ATCP 50.42" * standing.has_state_money


def _cost_share_wording(standing: Standing) -> dict[TermKey, tuple[str, Text]]:
    threshold = standing.law.number("runs_with_land").shown
    return {
        "amount": (
            "Grant",
            f"The committee will pay up to the grant shown for each practice, within {_limits(standing)}, once it has "
            "documented that the practice is properly installed and that the landowner has paid the landowner's share.",
        ),
        "design": (
            "Design",
            (
                "The landowner will have each practice designed and installed according to subch. VIII of ch. "
                "ATCP 50 and these specifications, which are part of this contract: ",
                Blank("plans and technical standards", 44),
                ".",
            ),
        ),
        "retired_land": (
            "Land out of production",
            ("The land that is taken out of agricultural production is: ", Blank("acres and place, or none", 26), "."),
        ),
        "timetable": _timetable(standing),
        "maintenance": (
            "Maintenance",
            ("The landowner will maintain each practice for its maintenance period: ", _periods(standing), "."),
        ),
        "repayment": (
            "Repayment",
            "If a practice is not maintained as this contract requires, the landowner will repay the whole grant on "
            "the committee's demand.",
        ),
        "runs_with_land": (
            "Later owners",
            f"If the grant is more than {threshold}, this contract runs with the land, and binds later owners for the "
            "maintenance period.",
        ),
        "withholding": (
            "Breach",
            "If the committee finds that the landowner has breached this contract, it may stop work or withhold "
            "payment.",
        ),
        "change_approval": (
            "Changes",
            "A change to a practice, its cost or its grant must be asked for in writing, and approved in writing by "
            "the committee before the changed work begins.",
        ),
    }


def _assistance_wording(standing: Standing) -> dict[TermKey, tuple[str, Text]]:
    return {
        "amount": (
            "Assistance",
            "The committee will pay the amount shown, once it has documented that the terms are met.",
        ),
        "timetable": _timetable(standing),
        "conditions": (
            "Conditions",
            (
                (
                    "To receive the assistance, the landowner must maintain each practice (",
                    _periods(standing),
                    ") and: ",
                ),
                (Blank("what else the landowner must do", 60), "."),
            ),
        ),
        "repayment": (
            "Repayment",
            "If the landowner fails to meet the terms of this contract, the landowner will repay the whole assistance "
            "at once on the committee's demand.",
        ),
        "withholding": (
            "Breach",
            "If the committee finds that the landowner has breached this contract, it may withhold the assistance.",
        ),
    }


def _duties(standing: Standing) -> Iterator[Text]:
    duties = (
        (BIDDING, "Bids", "The work is subject to competitive bidding.", "ATCP 50.40(16)(b)"),
        (APPROVAL, "DATCP's approval", "This contract is subject to DATCP's approval.", "ATCP 50.40(8)"),
        (
            RECORDING,
            "Recording",
            "This contract will be recorded with the register of deeds before any payment.",
            "ATCP 50.40(14)",
        ),
    )
    for duty, heading, text, cite in duties:
        if (required := duty.required(standing)) is not False:
            yield _clause(heading, (text, "" if required is True else (" ", Blank("keep or strike", 14))), cite)


def _acknowledgment(standing: Standing) -> Iterator[Block]:
    """A contract that is to be recorded is notarized."""
    if RECORDING.required(standing) is not False:
        yield Heading("Acknowledgment, for recording", 2)
        venue = "State of Wisconsin, ", Blank("county", 16), " County. Acknowledged before me on ", Blank("date", 16)
        yield Paragraph((venue, " by ", Blank("names of those who signed", 40), "."), introduces=True)
        yield Signatures(["Notary public, with seal and the end of the commission"])
