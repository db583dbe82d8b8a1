"""A command that is asked for JSON tells of bad input in JSON too."""

import json

import pytest

from tests.support import ROOT

FARM = ROOT / "examples" / "hogs" / "farm.yaml"


@pytest.mark.parametrize(("command", "format_"), [("check", "review"), ("deadlines", "deadlines"), ("plan", "plan")])
def test_a_missing_file(run, tmp_path, command, format_):
    file = str(tmp_path / "absent.yaml")
    result = run(command, file, "--format", "json")
    assert (result.exit_code, result.stderr) == (2, "")
    assert json.loads(result.stdout) == {
        "format": f"barnsite-{format_}/1",
        "file": file,
        "errors": [{"where": file, "message": "There is no such file."}],
    }


@pytest.mark.parametrize(("command", "ending"), [("deadlines", ".ics"), ("plan", ".png")])
def test_an_output_with_the_wrong_ending(run, tmp_path, command, ending):
    out = tmp_path / "out.txt"
    result = run(command, FARM, "--out", out, "--format", "json")
    (error,) = json.loads(result.stdout)["errors"]
    assert (result.exit_code, error["where"], out.exists()) == (2, str(out), False)
    assert error["message"].startswith(f"End the name with {ending}")
