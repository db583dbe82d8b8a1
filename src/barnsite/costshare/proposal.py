"""Whether a new event may be entered: what it would break, and what it lacks."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from barnsite.core.facts import known_or, missing
from barnsite.core.findings import Cure, Evidence, Finding, Outcome, Remedy, Topic
from barnsite.core.money import Money
from barnsite.core.words import long_date
from barnsite.costshare.balances import Balance, Pot, balances, practice_balances
from barnsite.costshare.cures import recording
from barnsite.costshare.documents.contract import Contract
from barnsite.costshare.documents.event import Event
from barnsite.costshare.findings import (
    all_findings,
    contract_findings,
    counted_twice,
    doubts_of_the_work,
    event_findings,
)
from barnsite.costshare.split_projects import BESIDE_OTHERS, ProjectAward
from barnsite.costshare.standing import ContractHistory, law_for, replay
from barnsite.costshare.sums import ZERO
from barnsite.law.in_force import Rule
from barnsite.law.registry import Rules

_ACTS = frozenset(
    {"signed", "change_order", "payment", "claim", "reimbursement", "repayment", "returned", "closed", "reversal"}
)
"""The county's own acts, which can be refused. Any other event reports a fact, and is always entered."""
_STOPPING = (Outcome.FAILS, Outcome.NEEDS_FACTS)
_RESTS_ON_IT = {"payment": "claim", "claim": "reimbursement"}

FUNDS = Rules[ContractHistory, Mapping[Pot, Balance], Mapping[Pot, Money]]()


@dataclass(frozen=True, slots=True)
class Ruling:
    findings: tuple[Finding, ...]
    """The event's own findings, and those that it would upset."""
    obstacles: tuple[Finding, ...]
    """The ones among them for which it is refused."""

    @property
    def accepted(self) -> bool:
        return not self.obstacles


def rule_on_last_event(
    contract: Contract, as_of: date, left: Mapping[Pot, Money] | None = None, others: Sequence[ProjectAward] = ()
) -> Ruling:
    """Judge the last of a contract's events as a proposal, whatever its date.

    `left` is what each fund has uncommitted without that event. Where it is given, no fund can be overcommitted.
    `others` are the awards of other contracts, beside which the same work may not be promised or paid again.
    """
    *earlier, event = known_or(contract.events, ())
    without = contract.but(events=tuple(earlier))
    history = replay(contract, law_for(contract, as_of))
    if event.type == "signed":
        findings = [finding for finding in contract_findings(history) if not _awaits_an_event(finding)]
    else:
        findings = [f for step in history.steps if step.entry is event for f in event_findings(step, history)]
        findings += _upset(event, findings, history, replay(without, history.now.law))
    if event.type == "payment":
        ids = dict.fromkeys((history.now.account_of(event).project, event.practice or ""))
        findings += (doubt for id_ in ids for doubt in doubts_of_the_work(history.now.accounts[id_], history))
        findings += counted_twice(history, event.practice)
    if left is not None and contract.signing:
        findings += FUNDS.apply(history.now.law, event.subject, history, balances(without), left)
    if event.type in ("signed", "payment") or (event.change_usd or ZERO) > ZERO:
        findings += _beside_others(event, history, others)
    if event.type == "certified":  # a certificate is a fact, unless it is itself worth nothing
        return Ruling(tuple(findings), tuple(f for f in findings if f.subject == event.subject and _stops(f)))
    return Ruling(tuple(findings), tuple(filter(_stops, findings)) if event.type in _ACTS else ())


def left_open(contract: Contract, ruling_on_it: Iterable[Finding], as_of: date) -> list[Finding]:
    """What is unsettled about an accepted last event, its practice or the whole contract, though it stops nothing."""
    event, history = known_or(contract.events, ())[-1], replay(contract, law_for(contract, as_of))
    around = (f for f in contract_findings(history) if not event.practice or f.subject in (None, event.practice))
    unsettled = (*ruling_on_it, *(finding for finding in around if not _awaits_an_event(finding)))
    return list({(f.cite, f.message): f for f in unsettled if not f.outcome.ok}.values())


def _beside_others(event: Event, history: ContractHistory, others: Sequence[ProjectAward]) -> Iterator[Finding]:
    standing = history.now
    projects = {account.project for id_, account in standing.accounts.items() if event.practice in (None, id_)}
    findings = BESIDE_OTHERS.apply(standing.law, None, standing.contract, others)
    return (finding for finding in findings if finding.subject in projects)


def _stops(finding: Finding) -> bool:
    """A practice's conditions may wait for its design, so only one that is known to be unmet stops anything."""
    return finding.outcome is Outcome.FAILS or (bool(finding.needs) and finding.topic is not Topic.PRACTICES)


def _awaits_an_event(finding: Finding) -> bool:
    return bool(finding.needs) and all(need.key == "events" for need in finding.needs)


def _upset(event: Event, own: list[Finding], history: ContractHistory, without: ContractHistory) -> list[Finding]:
    """What the event would newly break elsewhere: a backdated payment can put a later one over the award."""
    adds_money = event.type in ("payment", "claim", "reimbursement")

    def key(finding: Finding) -> tuple[object, ...]:
        return finding.cite, finding.subject, finding.outcome, finding.measured if adds_money else None

    seen = {key(finding) for finding in (*all_findings(without), *own)}
    told = {finding.cite for finding in own if finding.outcome in _STOPPING}
    of_events = (f for step in history.steps for f in event_findings(step, history) if f.outcome in _STOPPING)
    of_contract = (f for f in contract_findings(history) if f.outcome is Outcome.FAILS and f.cite not in told)
    reworded = _as_reversed if event.type == "reversal" else _as_proposed
    return [reworded(f, event, history) for f in (*of_events, *of_contract) if key(f) not in seen]


def _as_reversed(finding: Finding, reversal: Event, history: ContractHistory) -> Finding:
    """A claim or a reimbursement that the reversal would leave too large is already entered, and cannot be lowered."""
    undone = next((event for event, by in history.reversed if by is reversal), None)
    if not (undone and undone.type in _RESTS_ON_IT and finding.measured):
        return finding
    resting = (step.event for step in history.of_type(_RESTS_ON_IT[undone.type]))
    if not (later := next((event for event in resting if event.subject == finding.subject), None)):
        return finding
    message = (
        f"The {later.noun} of {long_date(later.date)} rests on this {undone.noun}. Reverse that {later.noun} first."
    )
    return finding.but(message=message, cures=(recording("reversal"),))


def _as_proposed(finding: Finding, event: Event, history: ContractHistory) -> Finding:
    """A payment that is only proposed has not gone out, so there is nothing of it to recover."""
    if event.type != "payment" or finding.subject != event.practice or recording("repayment") not in finding.cures:
        return finding
    account = history.now.account_of(event)
    if finding.limit != str(due := history.now.payable(account).high):
        return finding
    message = (
        f"With this payment, {account.paid} is paid, but an entry that comes after it leaves only {due} to be paid "
        f"in all. Pay {account.paid - due} less, or correct whichever entry is wrong."
    )
    return finding.but(message=message, cures=(recording("reversal"),))


@FUNDS.under("ATCP 50.34(2)")
def within_the_allocation(
    rule: Rule, history: ContractHistory, before: Mapping[Pot, Balance], left: Mapping[Pot, Money]
) -> Iterator[Finding]:
    rule = rule.on(Evidence.COMPUTED)
    for pot, balance in balances(history.now.contract).items():
        was = before.get(pot, Balance())
        more, room = balance.committed - was.committed, left.get(pot, ZERO)
        accounts = [account for account, its_pot, _ in practice_balances(history.now) if its_pot == pot]
        if balance.unknown_awards > was.unknown_awards:
            awards = (account.award.doubt for account in accounts if account.award.known is None)
            yield rule.needs(missing(*awards), "An award must be known before funds can be set aside for it.")
        elif more > ZERO and not pot.fund:
            yield rule.needs(missing(*(account.practice.fund for account in accounts)), "No fund is named for it.")
        elif more > max(room, ZERO):
            has = f"only {max(room, ZERO)} left" if pot in left else "no allocation"
            cure = "Lower the award, release another contract's, or enter the right allocation."
            message = f"It commits {more}, but the {pot.named} has {has}. {cure}"
            yield rule.fails(message, measured=str(more), limit=str(room)).cured_by(Cure(Remedy.FIND_FUNDS))
        elif more > ZERO:
            yield rule.meets(f"It commits {more} of the {room} left in the {pot.named}.")
