import json
import re

import pytest

from barnsite.files.documents.loading import load


@pytest.mark.parametrize("kind", ["application", "ordinance", "contract"])
def test_an_untouched_starter_asks_for_facts(run, tmp_path, kind):
    path = tmp_path / "ma ferme é.yaml"
    assert run("new", kind, path).exit_code == 0
    result = run("check", path, "--format", "json")
    review = json.loads(result.stdout)
    assert (result.exit_code, review.get("kind"), review.get("verdict")) == (3, kind, "open")
    assert any(finding["needs"] for finding in review["findings"])


@pytest.mark.parametrize("kind", ["application", "ordinance"])
def test_the_keys_that_are_commented_out_exist(run, tmp_path, kind):
    path = tmp_path / "starter.yaml"
    run("new", kind, path)
    untouched = load(path).document
    path.write_text(re.sub(r"(?m)^#(?=  )", "", path.read_text("utf-8")), "utf-8")
    assert load(path).document != untouched


def test_the_file_is_named_for_its_kind_and_never_written_over(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run("new", "Ordinance")
    path = tmp_path / "ordinance.yaml"
    assert "format: barnsite-ordinance/1" in path.read_text("utf-8")
    path.write_text("mine")
    assert run("new", "ordinance").exit_code == 2
    assert path.read_text() == "mine"


@pytest.mark.parametrize(
    ("name", "problem"), [("farm.xlsx", "End the name with .yaml"), ("no/farm.yaml", "cannot be written")]
)
def test_a_bad_name_is_refused(run, tmp_path, name, problem):
    assert problem in run("new", "application", tmp_path / name).stderr
    assert list(tmp_path.iterdir()) == []


def test_the_examples_in_the_starter_of_rates_can_be_used_as_they_stand(run, tmp_path):
    path = tmp_path / "rates.yaml"
    run("new", "rates", path)
    path.write_text(re.sub(r"(?m)^#(?= -|  )", " ", path.read_text("utf-8")), "utf-8")
    schedule = load(path).document
    assert (len(schedule.costs), [len(fund.rates) for fund in schedule.funds]) == (4, [3])
