"""The smallest sets of odor practices that reach the standard, the cheapest first where prices are given."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from decimal import Decimal
from functools import cache
from itertools import groupby, product

from barnsite.core.facts import Unknown, known_or, missing
from barnsite.core.findings import Finding, Remedy
from barnsite.core.money import Money
from barnsite.core.schema import KeyPath
from barnsite.core.words import listed, number, sentence, spaced
from barnsite.planner.changes import Amendment, Edit
from barnsite.planner.fixes.odor_sets import Additions, smallest
from barnsite.planner.fixes.proof import Attempt, Idea, Obstacle, prove
from barnsite.planner.proposal import Proposal
from barnsite.siting.documents.odor import PRACTICES, OdorSource, Scoring
from barnsite.siting.documents.structure import Structure
from barnsite.siting.odor.charts import counted_practices, emission, separation_row
from barnsite.siting.odor.fit import against_practice
from barnsite.siting.odor.worksheet import worksheet

_NAMES = {
    "bio_filter": "a bio-filter",
    "bio_cover": "a bio-cover",
    "additives": "chemical or biological additives",
    "compost": "composting",
    "drag_lot": "dragging",
    "air_dam": "an air dam",
    "impermeable_cover": "an impermeable cover",
    **{name: f"a {spaced(name)}" for name in ("windbreak", "geotextile_cover", "natural_crust")},
}


_PLAN = ("", "odor_management")


def attempts(proposal: Proposal) -> Iterator[Attempt]:
    farm, odor = proposal.farm, proposal.measured.odor
    for finding in proposal.curable_by(Remedy.REDUCE_ODOR):
        position = next((n for n, cluster in enumerate(odor.clusters) if cluster.id == finding.subject), None)
        if position is None:
            yield from _Scored(proposal, list(farm.structures), odor, ("odor",), finding).attempts()
        else:
            cluster = odor.clusters[position]
            members = [structure for structure in farm.structures if structure.id in cluster.structures]
            yield from _Scored(proposal, members, cluster, ("odor", "clusters", position), finding).attempts()


class _Scored:
    """A facility or a cluster whose score may be too low."""

    def __init__(
        self, proposal: Proposal, structures: list[Structure], scoring: Scoring, path: KeyPath, finding: Finding
    ) -> None:
        self._proposal, self._scoring, self._path, self._aim = proposal, scoring, path, (finding,)
        self._law, self._sheet = proposal.farm.law, worksheet(proposal.farm, structures, scoring)
        self._structures = {structure.id: structure for structure in structures}
        self._standard, self._plan = self._law.number("odor_score"), self._law.number("odor_plan_credit")
        self._has_plan = proposal.application.plans.odor_management is not False

    def attempts(self) -> Iterator[Attempt]:
        ours, theirs = self._sheet.score.exact, self._scoring.spreadsheet_score
        now = known_or(theirs, ours)
        if isinstance(now, Unknown) or self._standard.holds_for(now):
            return
        if isinstance(ours, Unknown) or not self._sheet.emissions:
            yield Obstacle(self._aim, self._without_sources(now), missing(ours).needs)
            return
        # Where the spreadsheet scores lower than the recalled charts, the difference must be made up too.
        goal, score = float(self._standard.amount + max(ours - now, Decimal(0))) - 1e-9, self._scorer()
        choices = list(self._choices())
        if not (found := smallest(choices, lambda each: score(each) >= goal)):
            best = sum((max(sets, key=lambda each: each.gain) for sets in choices), Additions())
            reached = number(math.floor(score(best) - goal + float(self._standard.amount)))
            why = f"All the practices that barnsite can add give only {reached}. It takes more distance or less area."
            yield Obstacle(self._aim, why)
        for chosen in found:
            yield prove(self._proposal, self._idea(chosen, score(chosen)), self._aim)

    def _without_sources(self, score: Decimal) -> str:
        short = self._standard.amount - score
        enough = not self._has_plan and self._plan.amount >= short
        recalled = "" if self._plan.firm else ", as recalled"
        plan = f" An odor management plan earns {self._plan.shown}{recalled}: try it in the spreadsheet."
        ask = "To have practices weighed here, give each structure's odor source and its distance to the neighbor."
        return f"The score is {number(short)} short.{plan if enough else ''} {ask}"

    def _scorer(self) -> Callable[[Additions], float]:
        """The worksheet's last steps in floats, for speed. The proof redoes them exactly."""
        sheet, density = self._sheet, self._scoring.density
        fixed = isinstance(self._scoring.separation_score, Decimal)
        predicted, wind, credits = _float(sheet.predicted), _float(sheet.wind), float(sheet.credits.low)
        moment = sum(_float(e.odor) * _float(ft) for e, ft in zip(sheet.emissions, sheet.distances_ft, strict=True))

        @cache
        def separation(adjusted_ft: int) -> float:
            if fixed or isinstance(density, Unknown):
                return float(sheet.separation.low)
            return float(separation_row(self._law, density, Decimal(adjusted_ft))[0].amount)

        def score(added: Additions) -> float:
            odor = predicted + added.odor
            adjusted = (moment + added.moment) * wind / odor if odor > 0 else _float(sheet.adjusted_ft)
            return separation(int(adjusted + 1e-9)) + credits + added.credit - odor

        return score

    def _choices(self) -> Iterator[list[Additions]]:
        """For the plan and for each structure, everything that could be added there, and nothing."""
        if not self._has_plan:
            yield [Additions(), Additions((_PLAN,), math.inf, credit=float(self._plan.amount))]
        yield from (sets for sets in map(self._sets_at, range(len(self._sheet.emissions))) if sets)

    def _sets_at(self, position: int) -> list[Additions]:
        sheet = self._sheet
        structure, now = sheet.emissions[position].structure, _float(sheet.emissions[position].odor)
        source, codes = structure.odor, PRACTICES[structure.kind]
        if not isinstance(source, OdorSource) or not isinstance(source.multipliers, Unknown):
            return []
        prices = known_or(self._proposal.application.odor.practice_prices_usd, dict[str, Money]())

        def change(added: Sequence[str]) -> float:
            odor = source.but(practices=self._practices(structure, added))
            return _float(emission(self._law, structure.but(odor=odor)).odor) - now

        covered = structure.but(open=False)  # as it is once it has an impermeable cover
        fitting = (name for name in codes if not against_practice(self._proposal.farm, covered, name))
        helpful = [name for name in fitting if counted_practices(self._law, structure, (name,)) and change([name]) < 0]
        letters = [[None, *names] for _, names in groupby(helpful, lambda name: codes[name][0])]
        sets = []
        for added in ([name for name in names if name] for names in product(*letters)):
            cents = sum(prices[name].cents if name in prices else math.inf for name in added)
            odor, picks = change(added), tuple((structure.id, name) for name in added)
            sets.append(Additions(picks, cents, odor, odor * _float(sheet.distances_ft[position])))
        return sets

    @staticmethod
    def _practices(structure: Structure, added: Sequence[str]) -> tuple[str, ...]:
        """Only one counts for each letter, so an added practice replaces any under its own."""
        assert isinstance(structure.odor, OdorSource)
        codes = PRACTICES[structure.kind]
        letters = {codes[name][0] for name in added}
        return (*(name for name in known_or(structure.odor.practices, ()) if codes[name][0] not in letters), *added)

    def _idea(self, chosen: Additions, score: float) -> Idea:
        edits, steps, uses, caveats = [], [], [], []
        for id_, picks in groupby(chosen.picks, lambda pick: pick[0]):
            added = [name for _, name in picks]
            if id_ == _PLAN[0]:
                edits.append(Edit(("plans", "odor_management"), True))
                steps.append("write an odor management plan")
                continue
            structure, (path, _) = self._structures[id_], self._proposal.as_typed(id_)
            assert isinstance(structure.odor, OdorSource)
            practices = self._practices(structure, added)
            gone = [name for name in known_or(structure.odor.practices, ()) if name not in practices]
            edits.append(Edit((*path, "odor", "practices"), practices))
            if "impermeable_cover" in added and structure.open is True:
                edits.append(Edit((*path, "open"), False))
            uses.append(f"{_named(added)} at {structure.name}{f' in place of {_named(gone)}' if gone else ''}")
        if isinstance(self._scoring.spreadsheet_score, Decimal):
            edits.append(Edit((*self._path, "spreadsheet_score"), None))
            caveats.append("The spreadsheet's score is for the old practices, and is taken out. Run it again.")
        reached = Decimal(f"{score:.1f}")
        price = Money(round(chosen.cents)) if math.isfinite(chosen.cents) else None
        if uses:
            several_at_one_structure = len(uses) < len(chosen.picks) - len(steps)
            steps.append(f"use {'; '.join(uses) if several_at_one_structure else listed(uses)}")
        words = sentence(f"{listed(steps)}, for an odor score of {number(reached)}")
        subject, figures = self._aim[0].subject, (("odor_score", reached),)
        return Idea("odor", subject, words, Amendment(tuple(edits)), tuple(caveats), figures, price)


def _named(practices: Iterable[str]) -> str:
    return listed(_NAMES.get(name, spaced(name)) for name in practices)


def _float(amount: Decimal | Unknown) -> float:
    """What a typed separation score makes needless may be unknown."""
    return float(amount) if isinstance(amount, Decimal) and amount.is_finite() else 0
