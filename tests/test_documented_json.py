"""Every key that a command prints as JSON is named in the manual."""

import json

import pytest

from tests.support import ROOT

BY_ID = ("buildable", "buildable_acres", "units")
"""Mappings whose keys are the user's own ids or units."""


def keys_in(value, *, by_id=False):
    if isinstance(value, list):
        return {key for item in value for key in keys_in(item)}
    if not isinstance(value, dict):
        return set()
    inner = {key for name, item in value.items() for key in keys_in(item, by_id=name in BY_ID)}
    return inner if by_id else inner | set(value)


def unnamed(printed, *headings):
    """The keys that neither the opening of the JSON page nor its sections under these headings name."""
    opening, *sections = (ROOT / "docs" / "json.md").read_text("utf-8").split("\n## ")
    by_heading = dict(section.split("\n", 1) for section in sections)
    manual = opening + "".join(by_heading[heading] for heading in headings)
    return sorted(key for key in keys_in(printed) if f"`{key}`" not in manual)


@pytest.mark.parametrize(
    ("heading", "command"),
    [
        ("A plan", "plan examples/hillside/farm.yaml"),
        ("Deadlines", "deadlines examples/case/decided.yaml"),
        ("The ledger", "ledger examples/county"),
        ("The year's end", "year examples/county --year 2026"),
    ],
)
def test_a_commands_section_names_its_keys(heading, command, run, monkeypatch):
    monkeypatch.chdir(ROOT)
    printed = json.loads(run(*command.split(), "--format", "json", "--as-of", "2026-12-01").stdout)
    assert "errors" not in printed
    assert unnamed(printed, heading, "A review") == []


def test_an_estimates_figures_are_named(run):
    figures = json.loads(run("estimate", "roof", "--cost", "1000", "--format", "json").stdout)["figures"]
    assert unnamed(figures, "An estimate") == []
