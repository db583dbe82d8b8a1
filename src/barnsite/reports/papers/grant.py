"""What the three papers of a grant share."""

from collections.abc import Sequence
from datetime import date

from barnsite.core.facts import known_or
from barnsite.core.messages import in_words
from barnsite.core.money import Money
from barnsite.core.words import listed, spaced, upper_first
from barnsite.costshare.documents.values import fund_in_words, fund_phrase
from barnsite.costshare.practices import CITES
from barnsite.costshare.standing import ContractHistory, PracticeAccount, Standing, law_for, replay
from barnsite.law.entries import link
from barnsite.reports.papers.dossier import Dossier
from barnsite.reports.papers.parts import PROVISIONAL, or_blank
from barnsite.reports.papers.tree import Aside, Facts, Link, Text, Title


def history_of(dossier: Dossier, until: date = date.max) -> ContractHistory:
    return replay(dossier.contract, law_for(dossier.contract, dossier.review.as_of), until)


def at_signing(dossier: Dossier) -> Standing:
    return Standing.at_signing(dossier.contract, law_for(dossier.contract, dossier.review.as_of))


def committee(dossier: Dossier) -> Text:
    return or_blank(dossier.contract.county, "county", 14), " County Land Conservation Committee"


def title(dossier: Dossier, name: str) -> Title:
    return Title(name, committee(dossier), ("Contract ", or_blank(dossier.contract.number, "number", 12)))


def parties(dossier: Dossier, *more: tuple[str, Text]) -> Facts:
    contract = dossier.contract
    parcels = f"{'parcels' if len(contract.parcels) > 1 else 'parcel'} {listed(contract.parcels)}"
    land = known_or(contract.location, ""), parcels if contract.parcels else ""
    return Facts(
        [
            ("Landowner", or_blank(contract.landowner.name, "name", 50)),
            ("Address", or_blank(contract.landowner.address, "mailing address", 50)),
            *([("Grant recipient", contract.recipient)] if contract.recipient else []),
            ("Land", or_blank(upper_first("; ".join(filter(None, land))), "parcel numbers or legal description", 50)),
            *more,
        ]
    )


def practice_named(account: PracticeAccount) -> Text:
    practice = account.practice
    cite = CITES.get(known_or(practice.practice, "")) if account.of_the_state else None
    shows_fund = account.partners or not account.of_the_state
    aside = fund_phrase(known_or(practice.fund, "")) if shows_fund else short_name(account)
    return practice.name, "\n", (Link(cite, link(cite)), "  ") if cite else "", Aside(aside)


def short_name(account: PracticeAccount) -> str:
    practice = account.practice
    if practice.tops_up:
        return f"{spaced(practice.tops_up)} ({fund_in_words(known_or(practice.fund, ''))})"
    return in_words(practice.short_name)


def dollars(amount: Money | None) -> Text:
    return or_blank(amount, "amount", 10)


def award(account: PracticeAccount) -> Text:
    """An award that nobody fixed is the maximum, and is only as firm as the rates behind that."""
    doubtful = account.fixed_award is None and not all(basis.firm for basis in account.maximum.bases)
    return dollars(account.award.known), PROVISIONAL if doubtful else ""


def total(amounts: Sequence[Money | None]) -> Text:
    return dollars(None if None in amounts else sum(filter(None, amounts), Money()))
