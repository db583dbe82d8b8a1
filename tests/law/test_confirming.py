"""From `law export` through a person's answers and `law import` to the law that a review uses."""

from datetime import date
from decimal import Decimal

import pytest

from barnsite.core.errors import InputError
from barnsite.core.findings import Signature
from barnsite.files.disk import Folder
from barnsite.files.documents.loading import load, load_data
from barnsite.files.yaml.writing import write_yaml
from barnsite.law.confirmations import recalled
from barnsite.law.in_force import Law
from tests.law.checking import CHECKED_ON, CHECKER, MATCHES, PRINTED, RECALLED, Checking, records
from tests.support import FARM, TODAY, TOWN

SHEEP, EXEMPTION = "unit_factor.sheep", "ATCP 51.14(2)(a)"
SIGNED = {"by": CHECKER, "on": CHECKED_ON}


@pytest.fixture
def checking(tmp_path):
    return Checking(tmp_path / "vérifié 1.xlsx")


@pytest.fixture
def out(tmp_path):
    return tmp_path / "confirmations.yaml"


@pytest.fixture
def take_back(run, out):
    return lambda checking, *options: run("law", "import", checking.save(), "--out", out, *options)


def law_of(path):
    return Law("siting", TODAY, load(path).document)


def test_the_workbook_lists_all_that_is_recalled_and_nothing_else(checking):
    assert checking.rows.keys() == recalled().keys()
    assert {SHEEP, EXEMPTION, "separation_low.0-99", "odor_multiplier.F5"} <= checking.rows.keys()
    assert "unit_factor.dairy_cow" not in checking.rows


def test_the_workbook_offers_the_missing_rows_of_chart_1(checking):
    rows = [tuple(cell.value for cell in row.values()) for row in records(checking.workbook["Chart 1 rows"])]
    assert {("high", 1300, 1399, None), ("high", 3000, 3249, None), ("low", 3250, None, None)} <= set(rows)
    assert ("high", 1200, 1299, None) not in rows


def test_export_never_writes_over_a_workbook(run, tmp_path):
    path = tmp_path / "law.xlsx"
    assert run("law", "export", "--out", path).exit_code == 0
    path.write_bytes(b"a day's work")
    assert run("law", "export", "--out", path).exit_code == 2
    assert path.read_bytes() == b"a day's work"


def test_a_whole_workbook_makes_everything_firm(checking, take_back, out):
    assert "0 of the" in take_back(checking.confirm_all()).stdout
    confirmations = load(out).document
    assert {item.id for item in confirmations.confirmed} == recalled().keys()
    assert not any(item.corrects for item in confirmations.confirmed)


def test_a_part_confirms_and_corrects_only_its_own_rows(checking, take_back, out):
    checking.answer(SHEEP, "No", 0.15).answer(EXEMPTION, "Yes").answer("ATCP 51.14(6)", None, "Only within 5 years.")
    result = take_back(checking.chart_row("High", "1,300 ft", 1399, 678))
    assert "Corrected unit_factor.sheep: 0.15 (recalled as 0.1)" in result.stdout
    assert "1 confirmed, 2 corrected, 1 row of Chart 1" in result.stdout
    law = law_of(out)
    assert law.number(SHEEP).amount == Decimal("0.15")
    assert law.number(SHEEP).confirmed == Signature(CHECKER, CHECKED_ON, corrected=True)
    assert law.provision(EXEMPTION).confirmed == Signature(CHECKER, CHECKED_ON)
    assert law.provision("ATCP 51.14(6)").summary == "Only within 5 years."
    assert not law.number("unit_factor.goat").firm
    assert [(row.density, row.span, row.score) for row in law.confirmations.chart_rows] == [("high", (1300, 1399), 678)]


@pytest.mark.parametrize(("matches", "printed"), [("x", None), ("✓", None), (True, 250), ("Y", "250 feet")])
def test_answers_are_read_as_people_write_them(checking, take_back, out, matches, printed):
    take_back(checking.answer("susceptible_private_well", matches, printed))
    assert law_of(out).number("susceptible_private_well").confirmed == Signature(CHECKER, CHECKED_ON)


def test_every_unclear_answer_is_reported_at_its_cell_and_nothing_is_written(checking, take_back, out):
    checking.answer(SHEEP, "no").answer("wind.N", "yes", 1.5).answer("wind.E", "maybe").answer("wind.S", "no", "1,2")
    checking.answer(EXEMPTION, "no").rows["wind.W"][RECALLED].value = 1.4
    result = take_back(checking)
    cells = [(SHEEP, PRINTED), ("wind.N", MATCHES), ("wind.E", MATCHES), ("wind.S", PRINTED), ("wind.W", RECALLED)]
    assert result.exit_code == 2
    assert len(result.stderr.splitlines()) == 6
    assert all(f"{checking.place(*cell)}:" in result.stderr for cell in [*cells, (EXEMPTION, PRINTED)])
    assert not out.exists()


def test_zero_is_no_correction(checking, take_back):
    result = take_back(checking.answer("odor_area_unit", "no", 0))
    assert checking.place("odor_area_unit", PRINTED) in result.stderr
    assert "above 0" in result.stderr


@pytest.mark.parametrize(("by", "on"), [(None, None), (CHECKER, None), (None, CHECKED_ON), (CHECKER, "March")])
def test_a_name_and_a_date_are_required(tmp_path, take_back, by, on):
    result = take_back(Checking(tmp_path / "law.xlsx", by, on).answer(SHEEP, "yes"))
    assert result.exit_code == 2
    assert "Start here!" in result.stderr


def test_an_empty_workbook_is_refused(checking, take_back):
    assert "Nothing is filled in" in take_back(checking).stderr


def test_another_kind_of_file_is_refused(run, tmp_path, out):
    (tmp_path / "herd.csv").write_text("animal,head\nsheep,4\n")
    (tmp_path / "town.yaml").write_text("format: barnsite-ordinance/1\n")
    assert "law export" in run("law", "import", tmp_path / "herd.csv", "--out", out).stderr
    assert "not a file of confirmations" in run("law", "import", tmp_path / "town.yaml", "--out", out).stderr


def test_an_import_never_writes_over_another_document(checking, take_back, out):
    out.write_text("format: barnsite-ordinance/1\n")
    assert take_back(checking.answer(SHEEP, "yes")).exit_code == 2
    assert out.read_text() == "format: barnsite-ordinance/1\n"


def test_a_later_import_adds_and_keeps_the_earlier_names(checking, take_back, out, tmp_path):
    take_back(checking.answer(SHEEP, "yes"))
    later = Checking(tmp_path / "later.xlsx", "B. Later", date(2025, 6, 1))
    take_back(later.answer(SHEEP, "yes").answer(EXEMPTION, "yes"))
    assert [(item.id, item.by) for item in load(out).document.confirmed] == [(SHEEP, CHECKER), (EXEMPTION, "B. Later")]
    assert "has all of this already" in take_back(later).stdout


def test_a_contradiction_needs_replace(checking, take_back, out, tmp_path):
    take_back(checking.answer(SHEEP, "yes").chart_row("low", 3250, 3499, 1400))
    earlier = out.read_bytes()
    later = Checking(tmp_path / "later.xlsx", "B. Later").answer(SHEEP, "no", 0.2).chart_row("low", 3250, 3749, 1450)
    refused = take_back(later)
    assert (refused.exit_code, out.read_bytes()) == (2, earlier)
    assert refused.stderr.count(f"what {CHECKER} found on March 4, 2025") == 2
    assert take_back(later, "--replace").stdout.count(f"Replaced what {CHECKER} found") == 2
    assert law_of(out).number(SHEEP).amount == Decimal("0.2")
    assert [row.score for row in load(out).document.chart_rows] == [1450]


def problems(**lists):
    try:
        load_data({"format": "barnsite-confirmations/1"} | lists, Folder(None))
    except InputError as error:
        return str(error)
    return ""


@pytest.mark.parametrize(
    ("spans", "problem"),
    [
        ([("high", 1300, 1399), ("high", 1400, 1499), ("low", 3250, 3499), ("high", 3250, 3499)], ""),
        ([("high", 1299, 1399)], "overlaps the row from 1,200 to 1,299 ft"),
        ([("low", 1300, 1399)], "which barnsite has"),
        ([("high", 1400, 1499), ("high", 1300, 1400)], "overlaps the row from 1,300 to 1,400 ft"),
        ([("high", 1399, 1300)], "ends before it starts"),
    ],
)
def test_chart_rows_may_not_overlap(spans, problem):
    rows = [SIGNED | {"density": density, "from_ft": a, "to_ft": b, "score": 700} for density, a, b in spans]
    assert problem in problems(chart_rows=rows) if problem else not problems(chart_rows=rows)


@pytest.mark.parametrize(
    ("entry", "problem"),
    [
        ({"id": "unit_factor.shep", "value": 0.1}, "Did you mean unit_factor.sheep?"),
        ({"id": SHEEP}, "Give the printed number"),
        ({"id": SHEEP, "value": "2020-01-01"}, "Give the printed number"),
        ({"id": SHEEP, "value": 0.1, "wording": "A tenth"}, "takes no wording"),
        ({"id": EXEMPTION, "value": 500}, "takes no value"),
        ({"id": "storage_setback", "value": 100}, "Only recalled law can be corrected"),
    ],
)
def test_a_typed_confirmation_must_fit_its_entry(entry, problem):
    assert problem in problems(confirmed=[SIGNED | entry])


def test_a_confirmation_that_agrees_with_firm_law_does_no_harm():
    assert not problems(confirmed=[SIGNED | {"id": "storage_setback", "value": 350}])


@pytest.mark.parametrize(("printed", "is_queried"), [(0.01, True), (0.15, False)])
def test_a_figure_far_from_the_recalled_one_is_queried(checking, take_back, printed, is_queried):
    assert ("is far from the recalled 0.1" in take_back(checking.answer(SHEEP, "no", printed)).stdout) is is_queried


def test_a_check_that_is_dated_ahead_is_refused(take_back, out, tmp_path):
    refused = take_back(Checking(tmp_path / "ahead.xlsx", "B. Later", date(2190, 1, 1)).answer(SHEEP, "yes"))
    assert (refused.exit_code, out.exists()) == (2, False)
    assert "has not come yet" in refused.stderr


def test_an_ordinances_checks_serve_its_audit_and_no_application(run, tmp_path):
    checks = {"confirmed": [{"id": SHEEP, "value": "0.1", "by": "Ann", "on": "2025-03-04"}]}
    town = TOWN | {"format": "barnsite-ordinance/1", "threshold_au": "5000 sheep", "confirmations": checks}
    write_yaml(tmp_path / "town.yaml", town)
    write_yaml(tmp_path / "named.yaml", FARM | {"ordinance": "town.yaml", "herd": {"sheep": 6000}})
    write_yaml(tmp_path / "inside.yaml", FARM | {"ordinance": town})
    assert "Confirmed by Ann" in run("check", tmp_path / "town.yaml").stdout
    named = " ".join(run("check", tmp_path / "named.yaml", "--all").stdout.split())
    assert "Confirmed by Ann" not in named
    assert "It serves the ordinance's audit" in named
    assert "at the top of the application" in run("check", tmp_path / "inside.yaml").stderr
