"""The acceptance cases in `cases/`. Each `given` is merged over its file's `base`."""

import json
from decimal import Decimal, InvalidOperation
from pathlib import Path

import pytest
from ruamel.yaml import YAML

from barnsite.core.findings import Outcome

yaml = YAML(typ="safe")
yaml.representer.ignore_aliases = lambda *_: True
HERE = Path(__file__).parent / "cases"
SUITES = {
    path.stem: yaml.load(path.read_text("utf-8").replace("{here}", HERE.as_posix()))
    for path in sorted(HERE.glob("*.yaml"))
}
CASES = [
    pytest.param(suite["base"], case, id=f"{name}: {case['name']}")
    for name, suite in SUITES.items()
    for case in suite["cases"]
]
OK = [outcome for outcome in Outcome if outcome.ok]
GROUPS = {"ok": OK, "not_ok": [outcome for outcome in Outcome if not outcome.ok], "clear": [*OK, None]}


def overlaid(base, given):
    if isinstance(base, dict) and isinstance(given, dict):
        return base | {key: overlaid(base.get(key), value) for key, value in given.items()}
    return given


def agrees(figure, expected):
    expected, tolerance = expected if isinstance(expected, list) else (expected, 0)
    try:
        return abs(Decimal(str(figure)) - Decimal(str(expected))) <= Decimal(str(tolerance))
    except InvalidOperation:
        return figure == expected


@pytest.mark.parametrize(("base", "case"), CASES)
def test_case(base, case, run, tmp_path):
    yaml.dump(overlaid(base, case.get("given", {})), tmp_path / "case.yaml")
    review = json.loads(run("check", "--format", "json", tmp_path / "case.yaml").stdout)
    if "error" in case:
        assert case["error"] in " ".join(error["message"] for error in review["errors"])
        return
    for name, expected in case.get("figures", {}).items():
        figure = review["figures"]
        for key in name.split("."):
            figure = figure[key]
        assert agrees(figure, expected), f"{name} is {figure}"
    for cite, subject, expected in case.get("findings", []):
        found = [f for f in review["findings"] if f["cite"].startswith(cite) and subject in ("*", f["subject"])]
        worst = min((Outcome(f["outcome"]) for f in found), key=list(Outcome).index, default=None)
        assert worst in GROUPS.get(expected, [expected]), f"{cite} for {subject} is {worst}"
        assert worst != "fails" or any(f["outcome"] == "fails" and not f["provisional"] for f in found)
    if "provisional" in case:
        cite, expected = case["provisional"]
        assert any(f["provisional"] for f in review["findings"] if f["cite"].startswith(cite)) is expected
