"""The score by area, and the survivors."""

from collections import Counter
from fnmatch import fnmatchcase
from pathlib import Path

import tomli

from tools.mutate.mutant import Mutant

_EQUIVALENT = Path(__file__).parent / "equivalent.toml"


def report(mutants: list[Mutant], survivors: list[Mutant]) -> bool:
    """Prints the result. True if all that survived are listed as equivalent, and all that are listed survived."""
    paths = {mutant.path for mutant in mutants}
    files = tomli.loads(_EQUIVALENT.read_text("utf-8"))
    listed = [(path, change) for path, reasons in files.items() for change in reasons if path in paths]
    equivalent = [mutant for mutant in survivors if any(_names(*entry, mutant) for entry in listed)]
    alive = [mutant for mutant in survivors if mutant not in equivalent]
    stale = [entry for entry in listed if not any(_names(*entry, mutant) for mutant in equivalent)]
    for mutant in sorted(alive, key=lambda mutant: (mutant.path, mutant.line)):
        print(f"{mutant.path}:{mutant.line}: survived: {mutant.change}")
    for path, change in stale:
        print(f"{path}: listed in {_EQUIVALENT.name}, but killed or gone: {change}")
    _print_table(*map(_by_area, (mutants, equivalent, alive)))
    return not alive and not stale


def _names(path: str, change: str, mutant: Mutant) -> bool:
    return mutant.path == path and fnmatchcase(mutant.change, change)


def _by_area(mutants: list[Mutant]) -> Counter[str]:
    return Counter(area for mutant in mutants for area in (mutant.area, "all"))


def _print_table(mutants: Counter[str], equivalent: Counter[str], alive: Counter[str]) -> None:
    row = "{:<16}{:>9}{:>12}{:>8}{:>10}{:>8}".format
    print("\n" + row("", "mutants", "equivalent", "killed", "survived", "score"))
    for area in sorted(mutants, key=lambda area: (area == "all", area)):
        killable = mutants[area] - equivalent[area]
        killed = killable - alive[area]
        score = f"{1000 * killed // killable / 10}%" if killable else "-"
        print(row(area, mutants[area], equivalent[area], killed, alive[area], score))
