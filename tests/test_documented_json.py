"""Every key that a command prints as JSON is named in the manual."""

import json

import pytest

from tests.support import ROOT

BY_ID = ("buildable", "buildable_acres")
"""Mappings whose keys are the user's own ids."""


def keys_in(value, *, by_id=False):
    if isinstance(value, list):
        return {key for item in value for key in keys_in(item)}
    if not isinstance(value, dict):
        return set()
    inner = {key for name, item in value.items() for key in keys_in(item, by_id=name in BY_ID)}
    return inner if by_id else inner | set(value)


@pytest.mark.parametrize(
    ("page", "command"),
    [
        ("planning.md", "plan examples/hillside/farm.yaml"),
        ("reviewer.md", "deadlines examples/case/decided.yaml"),
        ("ledger.md", "ledger examples/county"),
    ],
)
def test_a_commands_page_names_its_keys(page, command, run, monkeypatch):
    monkeypatch.chdir(ROOT)
    printed = json.loads(run(*command.split(), "--format", "json", "--as-of", "2026-12-01").stdout)
    manual = "".join((ROOT / "docs" / name).read_text("utf-8") for name in (page, "api.md"))
    assert "errors" not in printed
    assert [key for key in keys_in(printed) if f"`{key}`" not in manual] == []


def test_the_conservationists_page_names_an_estimates_figures(run):
    figures = json.loads(run("estimate", "roof", "--cost", "1000", "--format", "json").stdout)["figures"]
    manual = (ROOT / "docs" / "conservationist.md").read_text("utf-8")
    assert [key for key in keys_in(figures) if f"`{key}`" not in manual] == []
