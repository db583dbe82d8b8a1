"""How large a herd the site supports, and the head count at which each legal threshold trips.

The animal that makes up most of the herd is varied, and the others are kept as they are.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import cache, partial

from barnsite.core.facts import Unknown, known_or
from barnsite.core.findings import Finding, Outcome, Remedy
from barnsite.core.words import listed, number
from barnsite.law.citations import is_within
from barnsite.law.entries import Value
from barnsite.planner.changes import Amendment, Edit
from barnsite.planner.proposal import Proposal, Question, gravity
from barnsite.planner.search import first
from barnsite.siting import approval
from barnsite.siting.animal_units import factor, herd_size, own_size
from barnsite.siting.documents.herd import head_of
from barnsite.siting.documents.ordinance import Ordinance
from barnsite.siting.farm import Farm
from barnsite.siting.waste.balance import Spreading
from barnsite.siting.waste.land_words import NO_PLAN

_OF_THE_SITE = ("ATCP 51.12", "ATCP 51.14", "ATCP 51.16(1)(a)1.", "ATCP 51.18(5)")
"""The standards that ask for more room, storage or land as a herd grows."""
_MOST_UNITS = 100_000
_GROWS_WITH_THE_HERD = {"storage_need_cuft": "storage need", "manure_tons_per_year": "tons of manure"}


@dataclass(frozen=True, slots=True)
class HerdThreshold:
    head: int
    """The least count at which it applies."""
    words: str
    cite: str
    provisional: bool


@dataclass(frozen=True, slots=True)
class HerdLimits:
    animal: str
    head: int
    """As proposed."""
    largest: int | None
    """None if no fact that was given sets a limit."""
    beyond: str
    """What stands in the way of one more."""
    provisional: bool
    thresholds: tuple[HerdThreshold, ...]
    caveats: tuple[str, ...]
    is_cap: bool
    """False where only missing facts stand in the way of more."""
    balanced: int | None
    """The most whose phosphorus the crops remove, which is no legal limit. None while there is no such balance."""

    @property
    def balance_words(self) -> str:
        if self.balanced is None:
            return ""
        carried = f"at most {head_of(self.balanced, self.animal)}"
        return f"With any other animals as they are, the crops remove the phosphorus of {carried}. {NO_PLAN}"

    @property
    def lead(self) -> str:
        """The words before the largest herd."""
        return "As planned, the site is shown to support" if self.is_cap else "The facts so far settle it only up to"


class Resizing:
    """The same farm with more or fewer of its main animal."""

    def __init__(self, proposal: Proposal, herd: dict[str, int]) -> None:
        self.proposal, self.herd, self.law = proposal, herd, proposal.farm.law
        self.animal = max(herd, key=lambda animal: herd[animal] * factor(self.law, animal).amount)
        self.head = herd[self.animal]
        self.most = max(math.ceil(_MOST_UNITS / factor(self.law, self.animal).amount), self.head)
        nutrients = proposal.application.nutrients
        self._stated = {key: v for key in _GROWS_WITH_THE_HERD if isinstance(v := getattr(nutrients, key), Decimal)}
        self._tried: dict[tuple[int, bool], Proposal] = {}

    @classmethod
    def of(cls, proposal: Proposal) -> "Resizing | None":
        herd = known_or(own_size(proposal.farm.law, proposal.application).herd, {})
        counted = {animal: head for animal, head in herd.items() if isinstance(head, int)}
        known = counted == herd and any(counted.values()) and not isinstance(proposal.farm.size.units, Unknown)
        return cls(proposal, counted) if known else None

    def change(self, head: int, *, scaled: bool) -> Amendment:
        """`scaled` also makes worksheet 3's stated figures follow the animal units."""
        herd = self.herd | {self.animal: head}
        edits = [Edit(("herd",), herd)]
        if not isinstance(self.proposal.application.census, Unknown):
            edits.append(Edit(("census",), None))
        share = self._units(herd) / self._units(self.herd)
        for key, stated in self._stated.items() if scaled and head != self.head else ():
            edits.append(Edit(("nutrients", key), Decimal(math.ceil(round(stated * share, 6)))))
        return Amendment(tuple(edits))

    def at(self, head: int, *, scaled: bool = True) -> Proposal:
        if (head, scaled) not in self._tried:
            self._tried[head, scaled] = self.proposal.supposing(self.change(head, scaled=scaled))
        return self._tried[head, scaled]

    @property
    def scaling(self) -> tuple[str, ...]:
        stated = listed(_GROWS_WITH_THE_HERD[key] for key in self._stated)
        said = f"This scales worksheet 3's {stated} with the animal units. Have the planner work it out again."
        return (said,) if stated else ()

    def _units(self, herd: dict[str, int]) -> Decimal:
        return known_or(herd_size(self.law, dict(herd)).units, Decimal(0))


def site_troubles(proposal: Proposal) -> dict[Question, Finding]:
    """What fails or is open under the standards that a smaller herd may meet, and any doubt of the land."""
    troubles = ((question, f) for question, f in proposal.answers.items() if gravity(f))
    return {question: f for question, f in troubles if _is_of_the_site(f.cite) or _doubts_the_land(f)}


def _doubts_the_land(finding: Finding) -> bool:
    return bool(finding.doubt) and any(cure.remedy is Remedy.ADD_LAND for cure in finding.cures)


@cache
def _is_of_the_site(cite: str) -> bool:
    return any(is_within(cite, standard) for standard in _OF_THE_SITE)


def herd_limits(proposal: Proposal) -> HerdLimits | None:
    """None while the herd is not wholly known."""
    if not (resizing := Resizing.of(proposal)):
        return None
    at_any_size = resizing.at(1).answers

    def obstacles(head: int) -> list[Finding]:
        found = site_troubles(resizing.at(head))
        worse = (f for question, f in found.items() if gravity(f) > gravity(at_any_size.get(question)))
        return sorted(worse, key=gravity, reverse=True)

    limits, unsettled_from = list(_housing_limit(resizing)), None
    if too_many := first(lambda head: bool(obstacles(head)), 1, resizing.most):
        obstacle = obstacles(too_many)[0]
        unsettled_from = too_many if obstacle.outcome is Outcome.NEEDS_FACTS else None
        lead = "With more, facts are missing" if unsettled_from else "With one more"
        limits.append((too_many - 1, f"{lead} ({obstacle.cite}): " + obstacle.message, obstacle.provisional))
    largest, beyond, provisional = min(limits) if limits else (None, "", False)
    caveats = list(resizing.scaling)
    if site_troubles(resizing.at(1)):
        caveats.append("What fails or is open at any size is left out here.")
    if not any(_housing_limit(resizing)):
        caveats.append(
            "Whether the barns hold so many is not checked. Give each one's capacity in animal units for that."
        )
    provisional |= not all(basis.firm for basis in proposal.farm.size.bases)
    at_the_limit = resizing.at(largest or resizing.head).review.findings
    provisional |= any(f.provisional and f.outcome.ok and _is_of_the_site(f.cite) for f in at_the_limit)
    thresholds = tuple(sorted(_thresholds(resizing), key=lambda threshold: threshold.head))
    is_cap = largest is None or largest + 1 != unsettled_from
    animal, head, balanced = resizing.animal, resizing.head, _balanced_head(resizing)
    return HerdLimits(animal, head, largest, beyond, provisional, thresholds, tuple(caveats), is_cap, balanced)


def _balanced_head(resizing: Resizing) -> int | None:
    def is_short(head: int) -> bool:
        balance = Spreading.of(resizing.at(head).farm).balance
        return bool(balance and balance.manure_lb > balance.taken_lb)

    too_many = first(is_short, 1, resizing.most) if Spreading.of(resizing.proposal.farm).balance else None
    return too_many and too_many - 1


def _housing_limit(resizing: Resizing) -> Iterator[tuple[int, str, bool]]:
    pens = [s.capacity_au for s in resizing.proposal.farm.of_kind("housing", "animal_lot") if s.status != "closing"]
    held = sum(pens, Decimal(0))
    if pens and isinstance(held, Decimal):
        rest = herd_size(resizing.law, {**resizing.herd, resizing.animal: 0}).units
        head = (held - known_or(rest, Decimal(0))) // factor(resizing.law, resizing.animal).amount
        yield max(int(head), 0), f"The housing and lots hold {number(held)} animal units.", False


def _thresholds(resizing: Resizing) -> Iterator[HerdThreshold]:
    farm = resizing.proposal.farm

    def trips(holds: Callable[[Farm], bool]) -> int | None:
        """None also where the other animals alone trip it."""
        return first(lambda head: holds(resizing.at(head, scaled=False).farm), 0, resizing.most) or None

    for ordinance in farm.ordinances:
        if head := trips(partial(_needs_approval, ordinance)):
            finding = approval.decide(resizing.at(head, scaled=False).farm, ordinance)
            words = f"Approval by {ordinance.who} is required."
            yield HerdThreshold(head, words, finding.cite, finding.provisional)
    sizes = {
        "nutrient_exempt_size": "A nutrient management checklist is needed, however much land there is.",
        "large_facility": "The setbacks for a large facility apply.",
    }
    for kind in ("new", "expanded") if isinstance(farm.kind, Unknown) else (farm.kind,):
        sizes[f"odor_exempt_{kind}"] = f"The {kind} facility is no longer exempt from the odor standard by its size."
    for id_, words in sizes.items():
        limit = farm.law.number(id_)
        if head := trips(partial(_is_past, limit)):
            firm = limit.firm and all(basis.firm for basis in farm.size.bases)
            yield HerdThreshold(head, words, limit.cite, not firm)


def _needs_approval(ordinance: Ordinance, farm: Farm) -> bool:
    return approval.is_required(approval.decide(farm, ordinance)) is True


def _is_past(limit: Value[Decimal], farm: Farm) -> bool:
    return limit.holds_for(farm.size.units) is not limit.holds_for(Decimal(0))
