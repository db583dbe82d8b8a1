"""Entries of a contract that may not all be so, where the rules would take the kinder one.

A name only ever raises a question here or spares one, and never fails or passes anything.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import date

from barnsite.core.facts import Unknown, known_or
from barnsite.core.findings import Finding
from barnsite.core.words import long_date, name_words, quoted
from barnsite.costshare.cures import awaiting, recording
from barnsite.costshare.documents.contract import Contract, Landowner
from barnsite.costshare.documents.event import Event
from barnsite.costshare.documents.fund import CountyFund
from barnsite.costshare.documents.practice import Funding, Practice
from barnsite.costshare.owner_names import is_named_like_a_government
from barnsite.costshare.screening import ContractRules
from barnsite.costshare.stacking import DATCP, StackedMoney
from barnsite.costshare.standing import ContractHistory, PracticeAccount, ReplayedEvent, Standing
from barnsite.costshare.sums import ZERO, span_of
from barnsite.law.in_force import Rule

DOUBTED_TERMS = ContractRules[Standing]()

A_RUNOFF_GRANT = re.compile(r"(?i)\b(w?dnr|trm|nod|targeted runoff|notice of discharge|urban nonpoint|281\.6[56])\b")
_FEDERAL = (
    r"nrcs|eqip|usda|fsa|csp|crp|crep|rcpp|usfws|federal|natural resources? conservation service|farm service agency"
    r"|environmental quality incentives?|conservation (stewardship|reserve( enhancement)?) program"
    r"|regional conservation partnership|fish (and|&) wildlife service"
)
_PUBLIC_MONEY = re.compile(
    rf"(?i)\b({_FEDERAL}|glri|epa|datcp|government)\b"
    r"|^(the )?(town|village|city|county|state) of\b|\b(county|district)$"
)
_ONLY_FEDERAL = re.compile(rf"(?i)(\W|\d|\b({_FEDERAL}|the|u\.?s|cost|share|grant|funds?|contract|payment|program)\b)*")
DATCPS_MONEY = re.compile(r"(?i)\b(datcp|swrm|soil (and|&) water resources?|bond(s|ing)?|seg|segregated|atcp ?50)\b")
_DATCPS_COST_SHARE = re.compile(r"(?i)\b(swrm|atcp ?50)\b|^(?=.*\bdatcp\b).*\b(bond(s|ing)?|seg|segregated)\b")
"""No other program of DATCP's, and no county's bond, goes by such a name."""


@DOUBTED_TERMS.under("ATCP 50.42(1)(dr)")
def named_like_a_government(rule: Rule, standing: Standing) -> Iterator[Finding]:
    landowner = standing.contract.landowner
    if landowner.local_government is True or (landowner.local_government is False and landowner.owner_checked):
        return
    if not is_named_like_a_government(name := known_or(landowner.name, "")):
        return
    public = landowner.but(local_government=True)
    if any(standing.allows_less(account, landowner=public) for account in standing.state_accounts):
        rate = rule.law.number("local_government_rate")
        message = (
            f"The landowner is called {quoted(name)}, and on a local government's land the grant stops at "
            f"{rate.shown}. Check the answer to "
            + Landowner.mention("local_government", "landowner")
            + ". If it is no, also answer yes to "
            + Landowner.mention("owner_checked", "landowner")
            + "."
        )
        yield rule.needs_decision(message)


@DOUBTED_TERMS.under("ATCP 50.42(1)")
def other_money_is_not_datcps(rule: Rule, standing: Standing) -> Iterator[Finding]:
    """The rates limit all of DATCP's cost-share money together, wherever it is listed."""
    for account in standing.state_accounts:
        others = known_or(account.practice.other_funding, ())
        if not (doubted := [other for other in others if _is_named_like_datcps(other)]):
            continue
        first = (*account.counted_first, *(StackedMoney(DATCP, it.name, span_of(it.amount_usd)) for it in doubted))
        rest = account.size.but(other_funding=tuple(other for other in others if other not in doubted))
        if not standing.is_lowered(account, standing, standing.resized(replace(account, counted_first=first), rest)):
            continue
        cure = "answer yes to " + Funding.mention("source_checked") + " for that money."
        yield rule.about(account.practice.id).needs_decision(
            f"{quoted(doubted[0].name)} is named like DATCP's cost-share money, which would count toward the same "
            "maximum as this grant. If it is, list it as a second fund's part of this practice. If not, "
            + ("correct its name." if _DATCPS_COST_SHARE.search(doubted[0].name) else cure)
        )


def _is_named_like_datcps(other: Funding) -> bool:
    return bool((_DATCPS_COST_SHARE if other.source_checked else DATCPS_MONEY).search(other.name))


@DOUBTED_TERMS.under("ATCP 50.40(17)")
def other_money_is_whose_it_seems(rule: Rule, standing: Standing) -> Iterator[Finding]:
    for account in standing.state_accounts:
        if known_or(account.practice.other_funding, ()) and (doubt := _doubt_of_sources(standing, account)):
            settle = "Correct whose money it is. If that is right, answer yes to " + Funding.mention("source_checked")
            yield rule.about(account.practice.id).needs_decision(doubt + " " + settle + " for that money.")


def _doubt_of_sources(standing: Standing, account: PracticeAccount) -> str | None:
    """DNR's runoff money limits the grant most, other government money less, and private money not at all."""
    others = known_or(account.practice.other_funding, ())
    unchecked = [other for other in others if not other.source_checked and other.amount_usd != ZERO]

    def matters(is_doubted: Callable[[Funding], bool], source: str) -> bool:
        supposed = tuple(it.but(source=source) if it in unchecked and is_doubted(it) else it for it in others)
        return supposed != others and standing.allows_less(account, other_funding=supposed)

    if matters(may_be_a_runoff_grant, "dnr_runoff"):
        name = next(filter(may_be_a_runoff_grant, unchecked)).name
        return (
            f"If {quoted(name) if name else 'the other money'} is a DNR runoff grant under s. 281.65 or 281.66, "
            "it lowers this grant."
        )
    for other in unchecked:
        if other.source == "private" and (_PUBLIC_MONEY.search(other.name) or A_RUNOFF_GRANT.search(other.name)):
            return f"{quoted(other.name)} is entered as private, but is named like a government's money."
    if matters(lambda other: other.source == "private", "government"):
        return (
            "With the money that is entered as private, more than the whole cost may be paid. That is allowed only if "
            "none of that money is from a government, or from a program that the state authorizes."
        )
    return None


def may_be_a_runoff_grant(other: Funding | CountyFund) -> bool:
    """Such a grant is both a state program and a government's money, so neither answer rules it out."""
    if other.source == "government":
        return not _ONLY_FEDERAL.fullmatch(other.name)
    return other.source == "state_program" or (other.source != "dnr_runoff" and bool(A_RUNOFF_GRANT.search(other.name)))


@DOUBTED_TERMS.under("ATCP 50.40(11)(b)")
def cost_shared_work_was_in_time(rule: Rule, standing: Standing) -> Iterator[Finding]:
    return iter(()) if standing.other_assistance else _late_work(rule.read("late_work"), standing)


@DOUBTED_TERMS.under("ATCP 50.41(5)")
def assisted_work_was_in_time(rule: Rule, standing: Standing) -> Iterator[Finding]:
    return _late_work(rule, standing) if standing.other_assistance else iter(())


def _late_work(rule: Rule, standing: Standing) -> Iterator[Finding]:
    if isinstance(due := standing.contract.complete_by, Unknown):
        return
    if (signing := standing.contract.signing) and due < signing:
        yield rule.needs_decision(
            f"The contract requires the work by {long_date(due)}, which is before its signing on {long_date(signing)}. "
            "Correct the day of the signing, or " + Contract.mention("complete_by") + "."
        )
        return
    for account in standing.state_accounts:
        if account.installed_on and account.installed_on > due:
            yield rule.about(account.practice.id).needs_decision(
                f"The work was installed on {long_date(account.installed_on)}, but the contract required it by "
                f"{long_date(due)}. If the committee has allowed more time, give the new date under "
                + Contract.mention("complete_by")
                + "."
            )
        elif not account.installed_on and (certified := _certified_only_after(due, account)):
            yield (
                rule.about(account.practice.id)
                .needs(
                    awaiting("installed", "Find when the work was finished"),
                    f"The contract required the work by {long_date(due)}. It was certified on {long_date(certified)}, "
                    "and the day on which it was finished is not given.",
                )
                .cured_by(recording("installed"))
            )


def _certified_only_after(due: date, account: PracticeAccount) -> date | None:
    """A certificate may follow the work, so it shows only that the work was done by then."""
    certified = account.practice.certified_on
    if not (certified or account.work):
        return None
    done = (certified, account.finished_on, *(event.date for event in account.work if event.final is not False))
    if any(day and day <= due for day in done):
        return None
    last = certified or account.work[-1].date
    return last if last > due else None


@DOUBTED_TERMS.under("ATCP 50.40(11)(b)")
def finished_before_it_was_certified(rule: Rule, standing: Standing) -> Iterator[Finding]:
    for account in standing.state_accounts:
        if not (certified := account.practice.certified_on) or standing.other_assistance:
            continue
        installed = next((event.date for event in account.work if event.type == "installed"), None)
        if installed and certified < installed:
            yield rule.about(account.practice.id).needs_decision(
                f"The finished work was certified on {long_date(certified)}, but it was not installed until "
                f"{long_date(installed)}. Correct the installation's date, or "
                + Practice.mention("certified_on", f"practices.{account.project}")
                + "."
            )


def check_is_in_another_name(rule: Rule, step: ReplayedEvent, _: ContractHistory) -> Iterator[Finding]:
    payment, landowner = step.event, step.before.contract.landowner.name
    if payment.payee not in ("landowner", "multi_party") or payment.names_landowner is True:
        return
    if payment.names_landowner is False:
        message = "The check is not made out to the landowner. Pay the landowner, or an assignee named in writing."
        yield rule.fails(message).cured_by(recording("reversal"))
    elif payment.payee_name and isinstance(landowner, Unknown):
        message = f"The check is made out to {quoted(payment.payee_name)}, and the landowner's name is not known."
        yield rule.needs(landowner, message)
    elif payment.payee_name and isinstance(landowner, str):
        on_the_check, own = name_words(payment.payee_name), name_words(landowner)
        if own != on_the_check and not (payment.payee == "multi_party" and own < on_the_check):
            yield rule.needs_decision(
                f"The landowner is {quoted(landowner)}, but the check is made out to {quoted(payment.payee_name)}. If "
                "that is the landowner under another form of the name, enter the payment with yes for "
                + Event.mention("names_landowner")
                + ". If not, enter it as a multi-party check that names the landowner, or as a payment to an assignee."
            ).cured_by(recording("reversal"))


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
