"""One project under two contracts' numbers. Each contract keeps to the state's share, but together they may not."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from itertools import combinations, islice
from typing import NamedTuple

from barnsite.core.facts import known_or
from barnsite.core.messages import mention
from barnsite.core.money import Money
from barnsite.costshare.documents.contract import Contract
from barnsite.costshare.documents.fund import CountyFund
from barnsite.costshare.owner_names import words_of
from barnsite.costshare.practices import REDUCED_RATE
from barnsite.costshare.screening import screening_law
from barnsite.costshare.stacking import whole_practices
from barnsite.costshare.sums import share, total
from barnsite.law.books import book

SPLIT_PROJECT = (
    "These contracts have the same landowner, practice, cost and day of signing. If they are one project, their awards "
    "together may be more than it can be paid. If so, put the awards under one contract number. If they are separate "
    "jobs, answer yes to "
    + mention("separate_work", "\N{LEFT DOUBLE QUOTATION MARK}Separate work\N{RIGHT DOUBLE QUOTATION MARK}")
    + "."
)
_PAIRS = 1_000


class ProjectKey(NamedTuple):
    owner: frozenset[str]
    practice: str
    cost: Money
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


def project_of(landowner: str, practice: str, cost: Money, signed_on: date) -> ProjectKey:
    return ProjectKey(frozenset(words_of(landowner)), practice, cost, signed_on)


def awards_of(contract: Contract) -> Iterator[ProjectAward]:
    """Other than those that are said to be separate work, and those that were closed with nothing paid."""
    owner, signing, events = contract.landowner, contract.signing, known_or(contract.events, ())
    for practice, terms in whole_practices(contract):
        kind, cost = practice.practice, practice.eligible_cost_usd
        types = {event.type for event in events if event.practice in (None, practice.id)}
        if practice.separate_work is True or ("closed" in types and "payment" not in types):
            continue
        if signing and isinstance(owner.name, str) and isinstance(kind, str) and isinstance(cost, Money):
            yield ProjectAward(
                known_or(contract.number, ""),
                project_of(owner.name, kind, cost, signing),
                known_or(practice.grant_usd, None),
                known_or(practice.fund, None),
                terms,
                (known_or(practice.variant, None), known_or(practice.acres, None)),
                getattr(contract.hardship, "affidavit", None) is True,
                owner.local_government is True,
                practice.required_for_compliance is True,
            )


def split_projects(awards: Iterable[ProjectAward]) -> Iterator[list[ProjectAward]]:
    """The awards of each project that may be split, and would then be paid too much."""
    projects = defaultdict[ProjectKey, list[ProjectAward]](list)
    for award in awards:
        projects[award.project].append(award)
    for project, alike in projects.items():
        may_be_one = any(_may_be_one(*pair) for pair in islice(combinations(alike, 2), _PAIRS))
        if may_be_one and project.signed_on >= book("costshare").since and _is_too_much(project, alike):
            yield alike


def _may_be_one(first: ProjectAward, second: ProjectAward) -> bool:
    """Under one fund, another size shows other work."""
    sizes = zip(first.size, second.size, strict=True)
    is_other_work = first.fund == second.fund and any(None not in pair and pair[0] != pair[1] for pair in sizes)
    return first.number.casefold() != second.number.casefold() and not is_other_work


def _is_too_much(project: ProjectKey, awards: Sequence[ProjectAward]) -> bool:
    """DATCP's and DNR's money is held to the lowest share that may apply, and all the money to the whole cost."""
    names = ["hardship_rate" if all(award.hardship for award in awards) else "usual_rate"]
    names += ["local_government_rate"] * any(award.local_government for award in awards)
    names += ["reduced_rate"] * (project.practice in REDUCED_RATE and not all(award.required for award in awards))
    law = screening_law(project.signed_on)
    most = min(share(law.number(name), project.cost) for name in names if name in law)
    amounts = [(most if award.amount is None else award.amount, award.terms) for award in awards]
    states = (amount for amount, fund in amounts if not fund or fund.is_datcps or fund.source == "dnr_runoff")
    return total(states) > most or total(amount for amount, _ in amounts) > project.cost
