"""A mutant, and the record of which tests could tell it from the original."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass

touched: set[Hashable] = set()
"""What the running test has touched so far. Probes in the rules and the law add to it."""


@dataclass(frozen=True, eq=False)
class Mutant:
    path: str
    line: int
    change: str
    """What was changed, in words that stay the same when lines move."""
    apply: Callable[[], None]
    """Makes the change, in this process's memory."""
    clues: tuple[Hashable, ...]
    """A test can notice the change only if it touched one of these. The likeliest comes first."""

    @property
    def area(self) -> str:
        package, *rest = self.path.removeprefix("src/barnsite/").split("/")
        return f"{rest[1].removesuffix('.toml')} data" if package == "law" else f"{package} code"
