import json
import os
import shutil
import subprocess
import sys
from datetime import date

import pytest
from icalendar import Calendar

from tests.support import ROOT

EXAMPLES = ROOT / "examples" / "case"


@pytest.fixture
def decided(tmp_path):
    return shutil.copytree(EXAMPLES, tmp_path / "un café") / "decided.yaml"


def entries(path):
    return Calendar.from_ical(path.read_bytes()).walk("VEVENT")


@pytest.mark.parametrize(("as_of", "status", "said"), [("2026-04-16", 0, "today"), ("2026-04-17", 1, "1 day overdue")])
def test_the_exit_status_says_whether_something_is_overdue(run, as_of, status, said):
    result = run("deadlines", EXAMPLES / "deficient.yaml", "--as-of", as_of)
    assert result.exit_code == status
    assert f"Thursday, April 16, 2026  ({said})" in result.stdout


def test_json_has_a_line_a_file_and_one_bad_file_stops_nothing_but_the_calendar(run, tmp_path):
    files = [tmp_path / "absent.yaml", EXAMPLES / "decided.yaml", EXAMPLES / "town.yaml"]
    result = run("deadlines", *files, "--format", "json", "--as-of", "2026-09-20", "--out", tmp_path / "all.ics")
    bad, case, town = map(json.loads, result.stdout.splitlines())
    appeal = next(deadline for deadline in case["deadlines"] if deadline["name"] == "appeal")
    assert (result.exit_code, bool(bad["errors"]), list(tmp_path.iterdir())) == (2, True, [])
    assert [appeal[key] for key in ("day", "safe_day", "status")] == ["2026-10-13", "2026-10-10", "running"]
    assert [(d["day"], d["status"]) for d in town["deadlines"]] == [("2009-06-11", "done")]


def test_the_calendar_holds_what_is_pending_and_a_name_stays_text(run, decided, tmp_path):
    name = "Müller; Sons, Inc.\\nEND:VEVENT"
    decided.write_text(decided.read_text("utf-8").replace("name: Cedar Hollow Beef\n", f'name: "{name}"\n'), "utf-8")
    run("deadlines", decided, "--as-of", "2026-09-20", "--out", tmp_path / "a.ics")
    found = entries(tmp_path / "a.ics")
    assert [entry["dtstart"].dt for entry in found] == [date(2026, 10, 13), date(2028, 9, 11), date(2033, 9, 10)]
    assert "Müller; Sons, Inc." in found[0]["summary"]
    assert "recalled" in found[2]["summary"]


def test_an_entry_keeps_its_identity_when_its_day_changes(run, decided, tmp_path):
    def appeal():
        run("deadlines", decided, "--as-of", "2026-09-20", "--out", tmp_path / "a.ics")
        return entries(tmp_path / "a.ics")[0]

    before = appeal()
    decided.write_text(decided.read_text("utf-8").replace("2026-09-10", "2026-09-14"), "utf-8")
    assert (appeal()["uid"], appeal()["dtstart"].dt) == (before["uid"], date(2026, 10, 14))


def test_the_calendar_never_writes_over_another_kind_of_file(run, decided):
    before = decided.read_bytes()
    assert run("deadlines", decided, "--out", decided).exit_code == 2
    assert decided.read_bytes() == before


def test_an_event_out_of_order_is_refused_at_its_line(run, decided):
    lines = decided.read_text("utf-8").replace("2026-09-17", "2026-09-09").splitlines()
    decided.write_text("\n".join(lines), "utf-8")
    assert f"decided.yaml:{len(lines)}: " in run("deadlines", decided).stderr


def test_a_file_without_events_says_how_to_start(run):
    assert "type: received" in " ".join(run("deadlines", ROOT / "examples/dairy/typed.yaml").stdout.split())


def test_a_review_without_a_case_loads_none_of_its_rules():
    code = "import sys; from barnsite import api; print(api.check(sys.argv[1]).verdict, *sys.modules)"
    command = [sys.executable, "-c", code, ROOT / "examples/dairy/typed.yaml"]
    verdict, *modules = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert verdict == "meets"
    assert [name for name in modules if name.startswith(("barnsite.siting.case", "barnsite.siting.audit"))] == []


def test_an_entry_keeps_its_uid_under_any_file_name_and_a_later_edit_raises_its_sequence(run, decided, tmp_path):
    def appeals(*files):
        run("deadlines", *files, "--as-of", "2026-09-20", "--out", tmp_path / "a.ics")
        return [entry for entry in entries(tmp_path / "a.ics") if "appeal" in entry["summary"]]

    (before,), corrected = appeals(decided), decided.with_name("corrected.yaml")
    corrected.write_text(decided.read_text("utf-8").replace("2026-09-10", "2026-09-14"), "utf-8")
    os.utime(corrected, (0, corrected.stat().st_mtime + 60))
    (after,) = appeals(corrected)
    assert (after["uid"], after["sequence"] > before["sequence"]) == (before["uid"], True)
    assert len({entry["uid"] for entry in appeals(decided, corrected)}) == 2
