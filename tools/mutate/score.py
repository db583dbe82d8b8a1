"""The score by area, and the survivors."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass

from tools.mutate.areas import AREAS
from tools.mutate.mutant import Fate, Mutant, Name

_ROW = "{:<26}{:>8}{:>11}{:>12}{:>8}{:>10}{:>8}{:>8}".format


@dataclass(frozen=True)
class Score:
    fates: Mapping[Mutant, Fate]
    listed: Collection[Name]
    """Those that are said to be equivalent."""
    existing: Collection[Name]
    """Every mutant, whether or not it was tried."""

    @property
    def survivors(self) -> dict[Mutant, Fate]:
        alive = (mutant for mutant, fate in self.fates.items() if fate.alive and mutant.name not in self.listed)
        return {mutant: self.fates[mutant] for mutant in sorted(alive, key=_place)}

    @property
    def wrongly_listed(self) -> list[Name]:
        dead = {mutant.name for mutant, fate in self.fates.items() if not fate.alive}
        return [name for name in self.listed if name in dead or name not in self.existing]

    @property
    def clean(self) -> bool:
        return all(mutant.recalled for mutant in self.survivors) and not self.wrongly_listed

    def lines(self) -> Iterator[str]:
        for mutant, fate in self.survivors.items():
            recalled = " (recalled)" if mutant.recalled else ""
            yield f"{mutant.name.file}:{mutant.line}: {mutant.name.within}{recalled}: {fate}{_change(mutant.name)}"
        for name in self.wrongly_listed:
            yield f"{name.file}: {name.within}: listed as equivalent, but killed or gone{_change(name)}"
        yield "\n" + _ROW("", "mutants", "ill-typed", "equivalent", "killed", "survived", "capped", "score")
        firm = [mutant for mutant in self.fates if not mutant.recalled]
        yield from self._rows_by_area(firm, "")
        yield self._row("All", firm)
        if recalled := [mutant for mutant in self.fates if mutant.recalled]:
            yield "\nOutside the score, since a test that retypes a recalled value proves only the copy:"
            yield from self._rows_by_area(recalled, ", recalled")
        if loops := list(self.fates.values()).count(Fate.TIMED_OUT):
            yield f"\nKilled by running far too long, and not by a failed test: {loops}"

    def _rows_by_area(self, mutants: list[Mutant], suffix: str) -> Iterator[str]:
        for area in AREAS:
            if held := [mutant for mutant in mutants if area.holds(mutant.name.file)]:
                yield self._row(area.title + suffix, held)

    def _row(self, title: str, mutants: list[Mutant]) -> str:
        """The capped are among the survivors. The score is rounded down."""
        fates, survivors = Counter(self.fates[mutant] for mutant in mutants), self.survivors
        alive = [survivors[mutant] for mutant in mutants if mutant in survivors]
        killed, ill_typed = fates[Fate.KILLED] + fates[Fate.TIMED_OUT], fates[Fate.ILL_TYPED]
        equivalent = len(mutants) - ill_typed - killed - len(alive)
        score = f"{1000 * killed // (killed + len(alive)) / 10}%" if killed or alive else "-"
        return _ROW(title, len(mutants), ill_typed, equivalent, killed, len(alive), alive.count(Fate.CAPPED), score)


def _change(name: Name) -> str:
    return f"\n    - {name.before}\n    + {name.after}"


def _place(mutant: Mutant) -> tuple[str, int, Name]:
    return mutant.name.file, mutant.line, mutant.name
