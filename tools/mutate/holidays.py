"""Mutants of the legal holidays: a day sooner or later, on the next weekday, or in other years."""

from collections.abc import Iterator
from datetime import date
from functools import partial
from types import SimpleNamespace
from typing import Any
from unittest.mock import patch

import tomli

from barnsite.law import legal_days
from tools.mutate.law_data import DATA, DAY
from tools.mutate.mutant import Mutant, Name, touched

_PATH = DATA / "holidays.toml"


def holiday_mutants() -> Iterator[Mutant]:
    text = _PATH.read_text("utf-8")
    rules = tomli.loads(text)
    for name, rule in rules.items():
        line = text[: text.index(f'"{name}"')].count("\n") + 1
        for change in _changes(rule):
            before, after = (", ".join(f"{key} = {keys.get(key, False)}" for key in change) for keys in (rule, change))
            keep = partial(_keep, rules | {name: rule | change})
            yield Mutant(Name(_PATH.as_posix(), name, before, after), line, keep, (_PATH,))


def _changes(rule: dict[str, Any]) -> Iterator[dict[str, Any]]:
    day = date(2001, rule["month"], rule["day"])
    yield from ({"month": moved.month, "day": moved.day} for moved in (day - DAY, day + DAY))
    yield {"even_years": not rule.get("even_years")}
    if "weekday" in rule:
        yield {"weekday": legal_days._WEEKDAYS[legal_days._WEEKDAYS.index(rule["weekday"]) + 1]}


def _keep(rules: dict[str, Any]) -> None:
    patch.object(legal_days, "tomli", SimpleNamespace(loads=lambda _: rules)).start()


def note_holidays() -> None:
    """Notes whether the test that has just run, with the caches emptied, asked for a holiday."""
    if legal_days.holidays.cache_info().currsize:
        touched.add(_PATH)
