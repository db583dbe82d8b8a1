import json
import os
import subprocess
import sys

import pytest

from barnsite import __version__, api
from tests.support import ROOT, TODAY

DAIRY, HOGS = ROOT / "examples/dairy/typed.yaml", ROOT / "examples/hogs/farm.yaml"


@pytest.fixture
def draft(tmp_path):
    (tmp_path / "draft.yaml").write_text(
        "format: barnsite-application/1\nname: '[bold]A[/] :cow:'\nherd: {sheep: 6000}\n"
    )
    return tmp_path / "draft.yaml"


def test_the_exit_status_is_the_first_that_applies(run, draft):
    sets = [[DAIRY], [DAIRY, draft], [draft, HOGS], ["missing.yaml", HOGS]]
    assert [run("check", *files).exit_code for files in sets] == [0, 3, 1, 2]


def test_json_has_a_line_a_file_and_a_bad_file_stops_nothing(run):
    result = run("check", "--format", "json", "--as-of", "12/1/2026", "missing.yaml", DAIRY)
    refused, reviewed = map(json.loads, result.stdout.splitlines())
    assert refused["errors"] == [{"where": "missing.yaml", "message": "There is no such file."}]
    assert (reviewed["verdict"], reviewed["figures"]["animal_units"]) == ("meets", "2206")
    assert reviewed == api.to_json(api.check(DAIRY, as_of=TODAY)) | {"file": str(DAIRY)}


def test_the_text_leads_with_the_verdict_and_folds_what_is_met(run):
    text = run("check", HOGS).stdout
    assert text.startswith("FAILS")
    assert text.index("312 ft") < text.index("structures.pit.distances_ft.private_well")
    assert "[meets]" not in text
    assert "[meets]" in run("check", "--all", HOGS).stdout


def test_piped_text_is_plain_and_fits_80_columns(run, draft):
    text = run("check", "--all", HOGS, draft).stdout
    assert "\x1b" not in text
    assert "[bold]A[/] :cow:" in text
    assert "model-recalled" in text
    assert all(len(line) <= 80 or "https://" in line for line in text.splitlines())
    assert all(line == line.rstrip() for line in text.splitlines())


def test_an_ascii_console_prints_any_name(tmp_path):
    (tmp_path / "farm.yaml").write_text(
        "format: barnsite-application/1\nname: \u0141\u0105ka\nherd: {sow: 1}\n", "utf-8"
    )
    command = [sys.executable, "-m", "barnsite", "check", "--all", tmp_path / "farm.yaml"]
    result = subprocess.run(command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "ascii"}, check=False)
    assert (result.returncode, result.stderr) == (3, b"")


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        (["--help"], {"pydantic", "rich", "shapely", "django"}),
        (
            ["check", "--format", "json", str(DAIRY)],
            {"rich", "shapely", "pyproj", "pyogrio", "numpy", "django", "typst"},
        ),
    ],
)
def test_only_what_is_used_is_imported(arguments, unwanted):
    command = [sys.executable, "-X", "importtime", "-m", "barnsite", *arguments]
    report = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    imported = {line.rpartition("|")[2].strip() for line in report.splitlines()}
    assert "click" in imported
    assert not imported & unwanted


def test_version(run):
    assert __version__ in run("--version").stdout


def test_a_fault_in_one_review_stops_no_other(run, monkeypatch):
    real = api.check
    monkeypatch.setattr(api, "check", lambda path, as_of: 1 / 0 if path == HOGS else real(path, as_of=as_of))
    result = run("check", HOGS, DAIRY)
    assert (result.exit_code, result.stdout.strip()[:5]) == (2, "MEETS")
    assert "Please report it" in result.stderr


def test_a_failure_is_measured_to_the_line_that_fails_and_not_to_a_nearer_one_that_is_excused():
    failure = next(finding for finding in api.check(HOGS).findings if finding.outcome == "fails")
    assert (failure.measured, failure.limit) == ("140 ft", "200 ft")


def test_a_fact_that_bears_on_many_paragraphs_names_the_first_few(run, tmp_path):
    run("new", "application", tmp_path / "farm.yaml")
    text = " ".join(run("check", tmp_path / "farm.yaml").stdout.split())
    bears_on = text.partition("facility.wpdes")[2].partition("other paragraphs")[0]
    assert bears_on.count("ATCP") == 3


def test_running_out_of_memory_is_said_plainly(run, monkeypatch):
    def exhausted(*arguments, **options):
        raise MemoryError

    monkeypatch.setattr(api, "check", exhausted)
    result = run("check", DAIRY)
    assert (result.exit_code, "The computer ran out of memory." in result.stderr) == (2, True)
