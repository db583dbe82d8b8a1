import json

import pytest


@pytest.mark.parametrize(
    ("options", "dollars"),
    [
        (["50.64", "--cost", "$40,000"], "28000.00"),
        (["Roofs", "--cost", 10_000, "--hardship", "--dnr", 1000], "8000.00"),
        (["access road", "--cost", 10_000], "5000.00"),
        (["cover_crop", "--cost", 1, "--variant", "multi species", "--acres", 10, "--years", 2], "1500.00"),
    ],
)
def test_a_maximum_from_options(run, options, dollars):
    result = run("estimate", *options, "--signed-on", "2026-04-15", "--format", "json")
    assert (result.exit_code, json.loads(result.stdout)["figures"]["max_grant_usd"]) == (0, dollars)


def test_it_names_the_options_that_it_needs_and_what_it_assumes(run):
    result = run("estimate", "relocation", "--cost", 50_000)
    assert result.exit_code == 3
    assert all(words in result.stdout for words in ("--old-site-fix", "--transport", "there is no hardship"))


def test_bad_options_are_named(run):
    result = run("estimate", "rof", "--acres", "-3")
    assert result.exit_code == 2
    assert [line.partition(":")[0] for line in result.stderr.splitlines()] == ["PRACTICE", "--acres"]


def test_a_practice_that_is_not_known_brings_the_list(run):
    assert all(key in run("estimate", "manure pit").stderr for key in ("manure_storage", "waterway"))


@pytest.mark.parametrize(
    ("options", "places"),
    [
        (["rof", "--acres", "-3"], ["PRACTICE", "--acres"]),
        (["roof", "--cost", "much", "--dnr", "0", "--private", "some"], ["--cost", "--private"]),
        (["roof", "--signed-on", "soon"], ["--signed-on"]),
        (["roof", "--signed-on", "2014-04-30"], ["--signed-on"]),
    ],
)
def test_bad_options_are_told_as_json(run, options, places):
    result = run("estimate", *options, "--format", "json")
    assert (result.exit_code, result.stderr) == (2, "")
    assert [error["where"] for error in json.loads(result.stdout)["errors"]] == places


def test_an_amount_that_is_given_as_unknown_is_asked_for_by_its_option(run):
    result = run("estimate", "roof", "--cost", 100, "--dnr", 0, "--government", "unknown")
    assert (result.exit_code, "--government" in result.stdout) == (3, True)
