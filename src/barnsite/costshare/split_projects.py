"""One project under two contracts' numbers. Each contract keeps to the state's share, but together they may not."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from itertools import chain, combinations, islice
from typing import NamedTuple

from barnsite.core.facts import Unknown, known_or
from barnsite.core.findings import Finding
from barnsite.core.messages import mention
from barnsite.core.money import Money
from barnsite.core.words import listed, name_words
from barnsite.costshare.documents.contract import Contract
from barnsite.costshare.documents.fund import CountyFund
from barnsite.costshare.documents.practice import Practice
from barnsite.costshare.fund_limits import COUNTY_SETS_RATES
from barnsite.costshare.screening import screening_law
from barnsite.costshare.stacking import whole_practices
from barnsite.costshare.sums import ZERO, total
from barnsite.costshare.sure_share import sure_share
from barnsite.law.books import book
from barnsite.law.in_force import Rule
from barnsite.law.registry import Rules

SPLIT_PROJECT = (
    "These contracts have the same landowner, practice and day of signing, and the same cost or award. If they are one "
    "project, their awards together may be more than it can be paid. If so, put the awards under one contract number. "
    "If they are separate jobs, answer yes to "
    + mention("separate_work", "\N{LEFT DOUBLE QUOTATION MARK}Separate work\N{RIGHT DOUBLE QUOTATION MARK}")
    + "."
)
_PAIRS = 1_000


class ProjectKey(NamedTuple):
    owner: frozenset[str]
    practice: str
    cost: Money | None
    signed_on: date


class ProjectAward(NamedTuple):
    number: str
    project: ProjectKey
    amount: Money | None
    """None stands for the maximum."""
    fund: str | None
    terms: CountyFund | None
    size: tuple[object, ...]
    """Its variant and its acres, each None if it is not given."""
    hardship: bool
    local_government: bool
    required: bool
    practice_id: str = ""
    """Of the practice that describes the work, in a contract file."""


BESIDE_OTHERS = Rules[Contract, Sequence[ProjectAward]]()
"""For a contract whose landowner's other awards are at hand."""


def project_of(landowner: str, practice: str, cost: Money | None, signed_on: date) -> ProjectKey:
    return ProjectKey(name_words(landowner), practice, cost, signed_on)


def awards_of(contract: Contract) -> Iterator[ProjectAward]:
    """Other than those that are said to be separate work, and those that were closed with nothing paid."""
    owner, signing, entered = contract.landowner, contract.signing, contract.unreversed_events
    for practice, terms in whole_practices(contract):
        kind, cost = practice.practice, practice.eligible_cost_usd
        events = [event for event in entered if event.practice in (None, practice.id)]
        types, changes = {event.type for event in events}, total(event.change_usd or ZERO for event in events)
        if practice.separate_work is True or ("closed" in types and "payment" not in types):
            continue
        if signing and isinstance(owner.name, str) and isinstance(kind, str):
            yield ProjectAward(
                known_or(contract.number, ""),
                project_of(owner.name, kind, known_or(cost, None), signing),
                practice.grant_usd + changes if isinstance(practice.grant_usd, Money) else None,
                known_or(practice.fund, None),
                terms,
                (known_or(practice.variant, None), known_or(practice.acres, None)),
                getattr(contract.hardship, "affidavit", None) is True,
                owner.local_government is True,
                practice.required_for_compliance is True,
                practice.tops_up or practice.id,
            )


@BESIDE_OTHERS.under(COUNTY_SETS_RATES)
def is_no_other_contracts_work(rule: Rule, contract: Contract, others: Sequence[ProjectAward]) -> Iterator[Finding]:
    own = list(awards_of(contract)) if others else []
    answers = {practice.id: practice.separate_work for practice in known_or(contract.practices, ())}
    for alike in split_projects([*own, *others]):
        numbers = dict.fromkeys(award.number for award in alike if award not in own)
        for id_ in dict.fromkeys(award.practice_id for award in alike if award in own):
            same = f"This has the same landowner, practice and day of signing as contract {listed(numbers)}, "
            same += "and the same cost or award. "
            cure = "Close one of the contracts, or lower its award."
            ask = "If it is other work, answer yes to " + Practice.mention("separate_work", f"practices.{id_}") + ". "
            too_much = "the awards together are more than it can be paid. "
            if isinstance(answer := answers[id_], Unknown):
                yield rule.about(id_).needs(answer, same + ask + f"If it is one project, {too_much}{cure}")
            else:
                yield rule.about(id_).fails(f"{same}It is said to be the same work, and {too_much}{cure}")


def split_projects(awards: Iterable[ProjectAward]) -> Iterator[list[ProjectAward]]:
    """The awards of each project that may be split, and would then be paid too much."""
    projects = defaultdict[ProjectKey, list[ProjectAward]](list)
    repeats = defaultdict[tuple[object, ...], list[ProjectAward]](list)
    for award in awards:
        projects[award.project].append(award)
        repeats[award.project._replace(cost=None), award.fund, award.amount].append(award)
    with_one_cost = (alike for project, alike in projects.items() if project.cost is not None)
    with_one_award = (alike for alike in repeats.values() if alike[0].amount and _lack_one_cost(alike))
    return (alike for alike in chain(with_one_cost, with_one_award) if _any_may_be_one(alike) and _is_too_much(alike))


def _lack_one_cost(awards: Sequence[ProjectAward]) -> bool:
    """As a contract does that is entered twice, with another estimate or with none."""
    costs = {award.project.cost for award in awards}
    return len(costs) > 1 or None in costs


def _any_may_be_one(awards: Sequence[ProjectAward]) -> bool:
    return any(_may_be_one(*pair) for pair in islice(combinations(awards, 2), _PAIRS))


def _may_be_one(first: ProjectAward, second: ProjectAward) -> bool:
    """Under one fund, another size shows other work."""
    sizes = zip(first.size, second.size, strict=True)
    is_other_work = first.fund == second.fund and any(None not in pair and pair[0] != pair[1] for pair in sizes)
    return first.number.casefold() != second.number.casefold() and not is_other_work


def _is_too_much(awards: Sequence[ProjectAward]) -> bool:
    """DATCP's and DNR's money is held to the lowest share that may apply, and all the money to the whole cost."""
    project, costs = awards[0].project, [award.project.cost for award in awards if award.project.cost is not None]
    if project.signed_on < book("costshare").since:
        return False
    if (cost := min(costs, default=None)) is None:
        return True
    most = sure_share(
        cost,
        project.practice,
        screening_law(project.signed_on),
        hardship=all(award.hardship for award in awards),
        local_government=any(award.local_government for award in awards),
        required=all(award.required for award in awards),
    )
    amounts = [(most if award.amount is None else award.amount, award.terms) for award in awards]
    states = (amount for amount, fund in amounts if not fund or fund.is_datcps or fund.source == "dnr_runoff")
    return total(states) > most or total(amount for amount, _ in amounts) > cost
