"""What a county's screening found: a row for each holding, and a summary."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from barnsite.core.words import counted, feet, listed, number, sentence
from barnsite.geo.parcels import outline
from barnsite.geo.site import Site
from barnsite.geo.systems import Shape
from barnsite.planner.area import acres_of, caveats
from barnsite.planner.scenarios import Scenario
from barnsite.planner.screening import Screened
from barnsite.planner.setbacks import Clearance
from barnsite.reports.review.outline import RECALLED_MEANS
from barnsite.reports.workbook import Cell
from barnsite.siting.documents.distances import NOUNS

_NONE = acres_of(0)


@dataclass(frozen=True)
class Screening:
    site: Site
    scenarios: Sequence[Scenario]
    """The application's own and, if one is compared, that one."""
    holdings: Sequence[Screened]
    sliver_ft: float

    @property
    def columns(self) -> list[str]:
        compared = ["compared_buildable_acres", "lost_acres", "gained_acres"] if len(self.scenarios) > 1 else []
        return ["rank", "parcel_ids", "owner", "holding_acres", "buildable_acres", *compared]

    @cached_property
    def acres(self) -> list[list[Decimal]]:
        """For each scenario, those of each holding."""
        return [[acres_of(h.buildable_square_feet[n]) for h in self.holdings] for n in range(len(self.scenarios))]

    @cached_property
    def rows(self) -> list[list[Cell]]:
        rows: list[list[Cell]] = []
        for rank, (holding, own, *other) in enumerate(zip(self.holdings, *self.acres, strict=True), 1):
            ids = ";".join(sorted({parcel.id for parcel in holding.parcels}))
            compared = [*other, max(own - other[0], _NONE), max(other[0] - own, _NONE)] if other else []
            rows.append([rank, ids, holding.parcels[0].owner, acres_of(holding.square_feet), own, *compared])
        return rows

    @cached_property
    def outlines(self) -> list[Shape]:
        return [outline(holding.parcels, self.sliver_ft) for holding in self.holdings]

    def summary(self) -> Iterator[str]:
        structure = self.scenarios[0].structure
        parcels = counted(len(self.site.parcels), "parcel")
        yield f"Screened {counted(len(self.holdings), 'holding')} of {parcels} for {structure.name}."
        for scenario, acres in zip(self.scenarios, self.acres, strict=True):
            kept = listed(f"{feet(s.feet)} from a {NOUNS[s.target]}" for s in self._applied(scenario)) or "no setback"
            room = (
                f"room on {counted(sum(map(bool, acres)), 'holding')}, {number(sum(acres), 0)} buildable acres in all"
            )
            yield sentence(f"under {scenario.name} ({kept}), there is {room}")
            yield from scenario.notes
        if len(self.scenarios) > 1:
            pairs = list(zip(*self.acres, strict=True))
            less, more = sum(new < old for old, new in pairs), sum(new > old for old, new in pairs)
            none = sum(bool(old) and not new for old, new in pairs)
            yield (
                f"The second set of setbacks leaves less room on {counted(less, 'holding')}, and none at all on "
                f"{none:,} of those. It leaves more room on {counted(more, 'holding')}."
            )
        if wet := self.site.ground.unbuildable:
            yield f"Land in a mapped {listed(wet, 'or')} is not counted as buildable."
        yield from dict.fromkeys(
            said for each in self.scenarios for said in caveats(self.site, structure, each.setbacks)
        )
        used = (setback for each in self.scenarios for setback in self._applied(each))
        if recalled := dict.fromkeys(NOUNS[setback.target] for setback in used if setback.provisional):
            yield f"Provisional: the setback from a {listed(recalled)} rests on law that is {RECALLED_MEANS}."
        yield from (note.message for note in self.site.notes)

    def _applied(self, scenario: Scenario) -> list[Clearance]:
        mapped = {"property_line", *(target for target, layer in self.site.layers.items() if layer.items)}
        return [setback for setback in scenario.setbacks if setback.feet and setback.target in mapped]

    def skipped(self) -> Iterator[str]:
        """Every broken parcel."""
        yield from (f"Skipped parcel {id_ or 'without a number'}: {why}." for id_, why in self.site.broken_parcels)
