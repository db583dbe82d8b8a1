"""No value of an option is dropped without a word."""

import json

import pytest

WATERWAY = ("estimate", "waterway", "--cost", "10000")
WARNING = " is given more than once, with different values. Only the last one is used.\n"


@pytest.mark.parametrize(
    "option", ["--cost", "--dnr", "--government", "--private", "--soil-rental", "--old-site-fix", "--transport"]
)
def test_two_sums_are_refused(run, option):
    result = run(*WATERWAY, option, "4000", option, "2000", "--format", "json")
    refusal = json.loads(result.stdout)
    assert (result.exit_code, refusal["file"], [error["where"] for error in refusal["errors"]]) == (2, None, [option])


def test_the_same_value_twice_is_taken_once(run):
    once = run(*WATERWAY, "--government", "4000")
    twice = run(*WATERWAY, "--government", "4000", "--government", "$4,000", "--format", "text", "--format", "text")
    assert (twice.exit_code, twice.stdout, twice.stderr) == (once.exit_code, once.stdout, "")


@pytest.mark.parametrize(
    ("command", "dropped", "kept", "named"),
    [
        (WATERWAY, ["--format=text"], ["--format", "json"], "--format"),
        (WATERWAY, ["--silurian-area"], ["--no-silurian-area"], "--silurian-area or --no-silurian-area"),
        (("law", "list"), ["--book", "siting"], ["--book", "costshare"], "--book"),
    ],
)
def test_of_other_options_the_last_is_used_with_a_warning(run, command, dropped, kept, named):
    once, twice = run(*command, *kept), run(*command, *dropped, *kept)
    assert (twice.exit_code, twice.stdout, twice.stderr) == (once.exit_code, once.stdout, named + WARNING)
