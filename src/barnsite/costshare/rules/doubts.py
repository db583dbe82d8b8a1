"""Entries of a contract that cannot all be so, where the rules would take the kinder one.

A name only ever raises a question here, and never fails or passes anything.
"""

import re
from collections.abc import Iterator

from barnsite.core.facts import Unknown, known_or
from barnsite.core.findings import Finding
from barnsite.core.words import long_date, quoted
from barnsite.costshare.cures import recording
from barnsite.costshare.documents.contract import Landowner
from barnsite.costshare.fund_limits import COUNTY_SETS_RATES
from barnsite.costshare.screening import ContractRules
from barnsite.costshare.standing import ContractHistory, ReplayedEvent, Standing
from barnsite.costshare.sums import ZERO
from barnsite.law.in_force import Rule

DOUBTED_TERMS = ContractRules[Standing]()
DOUBTED_PAYEE = ContractRules[ReplayedEvent]()
DOUBTED_PAYMENT = ContractRules[ReplayedEvent, ContractHistory]()

_A_GOVERNMENT = re.compile(
    r"(?i)\b(town|village|city|county) of\b|\b(township|twp|district|dept|department|commission|authority)\b"
    r"|\bcounty\b(?! line)(?!.*\b(llc|inc|farms?|dairy|acres|cattle)\b)|\bco\.? (highway|hwy|forest|park|land)"
)
_A_RUNOFF_GRANT = re.compile(r"(?i)\b(trm|nod|targeted runoff|notice of discharge|urban nonpoint|281\.6[56])\b")
_PUBLIC_MONEY = re.compile(
    r"(?i)\b(nrcs|eqip|usda|fsa|csp|crp|crep|rcpp|glri|epa|usfws|w?dnr|datcp|federal|government)\b"
    r"|^(the )?(town|village|city|county|state) of\b|\b(county|district)$"
)
_IN_MANY_NAMES = frozenset({"and", "the", "llc", "inc", "farm", "farms", "dairy", "family", "trust", "sons"})


@DOUBTED_TERMS.under("ATCP 50.42(1)(dr)")
def named_like_a_government(rule: Rule, standing: Standing) -> Iterator[Finding]:
    landowner = standing.contract.landowner
    if landowner.local_government is False and _A_GOVERNMENT.search(name := known_or(landowner.name, "")):
        rate, answer = rule.law.number("local_government_rate"), Landowner.mention("local_government", "landowner")
        yield rule.needs_decision(
            f"The landowner is called {quoted(name)}, but the land is said not to be a local government's, for which "
            f"the grant stops at {rate.shown}. Correct " + answer + ", or name whoever does own the land."
        )


@DOUBTED_TERMS.under("ATCP 50.40(17)")
def named_like_a_runoff_grant(rule: Rule, standing: Standing) -> Iterator[Finding]:
    for account in (account for account in standing.state_accounts if not account.practice.tops_up):
        for other in known_or(account.practice.other_funding, ()):
            if other.source != "dnr_runoff" and other.amount_usd != ZERO and _A_RUNOFF_GRANT.search(other.name):
                yield rule.about(account.practice.id).needs_decision(
                    f"{quoted(other.name)} is named like a DNR runoff grant under s. 281.65 or 281.66, which counts "
                    "toward this grant's limit, but is entered as other money. Correct its source or its name."
                )


@DOUBTED_TERMS.under("ATCP 50.40(17)")
def named_like_public_money(rule: Rule, standing: Standing) -> Iterator[Finding]:
    """Private money limits nothing, so the source decides."""
    for account in (account for account in standing.state_accounts if not account.practice.tops_up):
        for other in known_or(account.practice.other_funding, ()):
            is_public = _PUBLIC_MONEY.search(other.name) and not _A_RUNOFF_GRANT.search(other.name)
            if other.source == "private" and other.amount_usd != ZERO and is_public:
                yield rule.about(account.practice.id).needs_decision(
                    f"{quoted(other.name)} is named like government money, which limits this grant, but is entered "
                    "as private. Correct its source or its name."
                )


@DOUBTED_PAYEE.under("ATCP 50.40(13)")
def check_is_in_another_name(rule: Rule, step: ReplayedEvent) -> Iterator[Finding]:
    payment, landowner = step.event, step.before.contract.landowner.name
    if payment.payee != "landowner" or not payment.payee_name or isinstance(landowner, Unknown):
        return
    on_the_check, own = _words(payment.payee_name), _words(landowner)
    if on_the_check and own and on_the_check.isdisjoint(own):
        yield rule.needs_decision(
            f"The payment is said to go to the landowner, {landowner}, but the check is made out to "
            f"{payment.payee_name}. Enter it again with the landowner's name, or as a multi-party check or a payment "
            "to an assignee."
        ).cured_by(recording("reversal"))


def _words(name: str) -> set[str]:
    return set(re.findall(r"[^\W_]{2,}", name.casefold())) - _IN_MANY_NAMES


@DOUBTED_PAYMENT.under(COUNTY_SETS_RATES)
def follows_the_final_payment(rule: Rule, step: ReplayedEvent, _: ContractHistory) -> Iterator[Finding]:
    """A final payment escapes the limit on partial ones. More may follow it on a change order, or for another year."""
    payment, account = step.event, step.before.account_of(step.event)
    last, change = account.latest.get("payment"), account.latest.get("change_order")
    if not (last and last.is_final and last.date < payment.date) or known_or(account.practice.years, 1) > 1:
        return
    if not (change and change.date >= last.date):
        yield rule.needs_decision(
            f"The payment of {last.amount} on {long_date(last.date)} was this practice's final one, yet this follows "
            "it. If that one was partial, reverse it and enter it again as a partial payment. If more is owed, "
            "record a change order first."
        ).cured_by(recording("reversal"), recording("change_order"))
