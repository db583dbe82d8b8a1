import json

import pytest

from barnsite.law.catalog import article
from barnsite.law.citations import is_within, printed_order


def listing(run, *arguments):
    result = run("law", "list", "--format", "json", *arguments)
    assert result.exit_code == 0
    return [json.loads(line) for line in result.stdout.splitlines()]


def cites(run, *arguments):
    return [provision["cite"] for provision in listing(run, *arguments)]


def test_the_list_is_one_line_a_provision_from_both_books(run):
    provisions = listing(run)
    by_cite = {provision["cite"]: provision for provision in provisions}
    assert len(by_cite) == len(provisions)
    assert {"ATCP 51.12(2)", "ATCP 50.42(1)(a)"} <= by_cite.keys()
    assert all(provision["summary"] for provision in provisions)
    assert {provision["grade"] for provision in provisions} == {"official", "secondary", "recalled"}
    assert {provision["treatment"] for provision in provisions} == {"computed", "attested", "informational"}


def test_filters_combine(run):
    assert cites(run, "51.14", "--grade", "recalled", "--treatment", "computed") == [
        "ATCP 51.14(2)(a)",
        "ATCP 51.14(6)",
    ]
    assert cites(run, "Unconfined", "PILE", "--book", "siting") == ["ATCP 51.01(41)", "ATCP 51.20(6)"]
    assert cites(run, "51.12", "--book", "costshare") == []


def test_a_citation_finds_its_own_paragraphs_and_no_others(run):
    assert cites(run, "51.20(1)") == ["ATCP 51.20(1)"]
    assert cites(run, "51.30") == [cite for cite in cites(run) if cite.startswith("ATCP 51.30")]


def test_citations_sort_as_the_law_prints_them():
    printed = ["ATCP 51.20", "ATCP 51.20(2)", "ATCP 51.20(2)(a)", "ATCP 51.20(2m)", "ATCP 51.20(10)", "ATCP 51 App. A"]
    printed += ["NR 812.08", "Wis. Stat. 93.90(5)", "Wis. Stat. 227.53"]
    assert sorted(printed[4:] + printed[:4], key=printed_order) == printed
    assert not is_within("ATCP 51.20(2m)", "ATCP 51.20(2)")


@pytest.mark.parametrize(
    ("typed", "cite"),
    [
        *[(typed, "ATCP 51.12(2)") for typed in ("51.12(2)", "atcp51.12 (2)", "s. ATCP 51.12 (2)", "51.12 2")],
        ("Wis. Admin. Code § ATCP 51.20 (3) (C) 4", "ATCP 51.20(3)(c)4."),
        ("s. 93.90 (5), Stats.", "Wis. Stat. 93.90(5)"),
        ("Worksheet 2", "ATCP 51 App. A, worksheet 2"),
        ("appendix c", "ATCP 51 App. C"),
        ("storage_setback", "ATCP 51.12(2)"),
    ],
)
def test_a_citation_is_found_however_it_is_typed(typed, cite):
    assert article(typed).versions[0].cite == cite


def test_show_gives_values_grade_link_and_the_paragraphs_beneath(run):
    text = " ".join(run("law", "show", "51.12(2)").stdout.split())
    for expected in ("at least 350 ft", "Grade official", "ATCP%2051.12(2)", "ATCP 51.12(2)(c) [official, computed]"):
        assert expected in text


def test_show_says_that_a_recalled_value_may_be_wrong(run):
    text = " ".join(run("law", "show", "51.14(2)(a)").stdout.split())
    assert "may be wrong" in text
    assert "less than 500 animal units" in text


@pytest.mark.parametrize(
    ("typed", "hint"),
    [("51.12(9)", "Did you mean ATCP 51.12?"), ("93.90", "Wis. Stat. 93.90(3)(a)"), ("zebra", "law list")],
)
def test_an_unknown_citation_gets_a_suggestion(run, typed, hint):
    result = run("law", "show", typed)
    assert result.exit_code == 2
    assert hint in result.stderr


def test_the_text_fits_80_columns(run):
    assert max(map(len, run("law", "list", "51.12").stdout.splitlines())) <= 80
