"""ATCP 51.10(4): the filing of an ordinance's provisions with DATCP."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date

from barnsite.core.facts import Nil, Unknown, known_or
from barnsite.core.findings import Finding
from barnsite.core.words import long_date, sentence
from barnsite.law.in_force import Law, Rule
from barnsite.law.registry import Rules
from barnsite.siting.case import duties
from barnsite.siting.case.deadline import Clock, Deadline, Status
from barnsite.siting.documents.local_standard import StricterStandard
from barnsite.siting.documents.ordinance import Ordinance

RULES = Rules[Ordinance]()


@dataclass(frozen=True, slots=True)
class Filing:
    subject: str | None
    provision: str
    filed_on: date | Nil | Unknown
    deadline: Deadline | Unknown


def filings(ordinance: Ordinance, law: Law) -> Iterator[Filing]:
    clock = Clock(law, law.on, ordinance.who)
    if ordinance.incorporates_state_standards is not False:
        yield _filing(clock, ordinance, None, "the provision that incorporates the state standards")
    for standard in known_or(ordinance.stricter_standards, ()):
        yield _filing(clock, standard, standard.covers, f'the stricter standard on "{standard.covers}"')


def _filing(clock: Clock, source: Ordinance | StricterStandard, subject: str | None, provision: str) -> Filing:
    filed, enacted = source.filed_with_department_on, source.enacted_on
    if isinstance(enacted, Unknown):
        return Filing(subject, provision, filed, enacted)
    is_too_early = isinstance(filed, date) and filed < enacted
    expired = Status.UNRECORDED if isinstance(filed, Unknown) or is_too_early else Status.OVERDUE
    title = f"File the standard on {subject} with DATCP" if subject else duties.ORDINANCE.title
    duty = replace(duties.ORDINANCE, title=title, what=f"File a copy of {provision} with DATCP.", expired=expired)
    clock = replace(clock, scope=f"{subject or ''} {enacted}")
    done = filed if isinstance(filed, date) and not is_too_early else None
    return Filing(subject, provision, filed, clock.run(duty, enacted, done=done))


def _why_impossible(filed_on: date, deadline: Deadline | Unknown, today: date) -> str:
    if filed_on > today:
        return "that day has not come yet"
    if isinstance(deadline, Deadline) and deadline.since and filed_on < deadline.since:
        return f"it was not enacted until {long_date(deadline.since)}"
    return ""


@RULES.under("ATCP 51.10(4)")
def filed_with_datcp(rule: Rule, ordinance: Ordinance) -> Iterator[Finding]:
    """A missed filing voids nothing, so it is judged only once the user speaks to it."""
    rule = rule.using(rule.law.number("ordinance_filing_days"))
    for filing in filings(ordinance, rule.law):
        rule = rule.about(filing.subject)
        it, deadline = filing.provision, filing.deadline
        if isinstance(filing.filed_on, date) and (why := _why_impossible(filing.filed_on, deadline, rule.law.on)):
            message = f"{it} is said to have been filed with DATCP on {long_date(filing.filed_on)}, but {why}"
            yield rule.needs_decision(sentence(message)).advising("Correct the date, or write none if it is not filed.")
        elif isinstance(filing.filed_on, date):
            late = isinstance(deadline, Deadline) and deadline.status is Status.LATE
            when = long_date(filing.filed_on) + (", which was late but leaves it valid" if late else "")
            yield rule.meets(sentence(f"{it} was filed with DATCP on {when}"))
        elif isinstance(filing.filed_on, Unknown):
            continue
        elif isinstance(deadline, Unknown):
            yield rule.needs(deadline, sentence(f"{it} is not filed with DATCP, and may be overdue"))
        elif deadline.day and deadline.status is Status.OVERDUE:
            overdue = rule.fails(sentence(f"{it} was due at DATCP by {long_date(deadline.day)}, and is not filed"))
            yield overdue.advising("It stays valid. Send DATCP a copy now, by mail or email.")
        elif deadline.day:
            yield rule.not_applicable(sentence(f"{it} is not due at DATCP until {long_date(deadline.day)}"))
