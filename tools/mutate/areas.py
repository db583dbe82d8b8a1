"""What is mutated, and the tests that must notice."""

from dataclasses import dataclass
from pathlib import Path

_RULE_TESTS = (
    "tests/siting",
    "tests/case",
    "tests/costshare",
    "tests/test_cases.py",
    "tests/maps/test_surroundings.py",
    "tests/maps/test_property_lines.py",
    "tests/maps/test_never_guess.py",
)
"""Not tests/law, which lists the data and pins the pages made from it, and so would fail on any change."""
_MAP_TESTS = ("tests/maps", "tests/planner")
PACKAGE = Path("src/barnsite")


@dataclass(frozen=True)
class Area:
    title: str
    places: tuple[str, ...]
    """Files and folders in the package."""
    tests: tuple[str, ...]

    def holds(self, file: str) -> bool:
        return any(Path(file).is_relative_to(PACKAGE / place) for place in self.places)

    def is_tested_by(self, file: str) -> bool:
        return any(Path(file).is_relative_to(tests) for tests in self.tests)

    def modules(self) -> list[Path]:
        return [module for module in sorted(PACKAGE.rglob("*.py")) if self.holds(module.as_posix())]


AREAS = (
    Area("Siting rules", ("siting",), _RULE_TESTS),
    Area("Cost-share rules", ("costshare",), _RULE_TESTS),
    Area("Manure arithmetic", ("engineering",), ("tests/engineering", *_RULE_TESTS)),
    Area("Measuring", ("review/measure", "geo"), _MAP_TESTS),
    Area("Planning", ("planner",), _MAP_TESTS),
    Area("Siting law", ("law/data/siting",), _RULE_TESTS),
    Area("Cost-share law", ("law/data/costshare",), _RULE_TESTS),
    Area("Holidays", ("law/data/holidays.toml",), _RULE_TESTS),
)


def area_of(file: str) -> Area:
    return next(area for area in AREAS if area.holds(file))
