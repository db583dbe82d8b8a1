"""The law's data: whole, consistent, and graded as its sources allow."""

from collections import Counter, defaultdict
from datetime import date
from itertools import pairwise
from pathlib import Path

import pytest

from barnsite.law.books import BOOKS, book
from barnsite.law.confirmations import known_spans
from barnsite.law.entries import COMPARATORS

READ_IN_FULL = (Path(__file__).parent / "official_paragraphs.txt").read_text("utf-8").splitlines()
"""The numbered paragraphs of ch. ATCP 51 whose official text the project has read."""
GRADES = {provision.cite: provision.grade for provision in book("siting").provisions}
each_book = pytest.mark.parametrize("law", [book(name) for name in BOOKS], ids=BOOKS)


def test_every_paragraph_that_was_read_is_registered_as_official():
    assert {cite: GRADES.get(cite) for cite in READ_IN_FULL} == dict.fromkeys(READ_IN_FULL, "official")


@pytest.mark.parametrize(
    "paragraph",
    [
        *("01(33)", "01(36)", "01(38)", "01(39)(a)", "01(39)(b)", "01(40)(a)", "01(40)(b)", "01(44)", "08(1)"),
        *("12(5)(a)", "14(2)(a)", "14(6)", "14(7)", "20(9)", "20(10)", "30(5)", "30(6)", "32(2)", "34(4)", "36"),
    ],
)
def test_a_paragraph_that_was_never_seen_is_graded_recalled(paragraph):
    assert GRADES[f"ATCP 51.{paragraph}"] == "recalled"


@each_book
def test_values_and_readings_cite_registered_provisions(law):
    assert {entry.cite for entry in (*law.values, *law.readings)} - {p.cite for p in law.provisions} == set()


@each_book
def test_every_value_has_a_source_and_a_known_comparator(law):
    assert [value.id for value in law.values if not value.source] == []
    assert {value.comparator for value in law.values} <= {None, *COMPARATORS}


@each_book
def test_versions_of_an_entry_never_overlap(law):
    versions = defaultdict(list)
    for entry in (*law.provisions, *law.values):
        versions[entry.id].append((entry.since or date.min, entry.until or date.max))
    assert [id_ for id_, spans in versions.items() if any(a[1] >= b[0] for a, b in pairwise(sorted(spans)))] == []


def test_an_id_names_at_most_one_recalled_entry_so_that_a_confirmation_is_unambiguous():
    entries = [entry for name in BOOKS for entry in (*book(name).provisions, *book(name).values)]
    assert [id_ for id_, count in Counter(e.id for e in entries if not e.firm).items() if count > 1] == []


@each_book
def test_every_link_leads_to_the_legislature_without_spaces(law):
    urls = [provision.url for provision in law.provisions]
    assert [url for url in urls if not url.startswith("https://docs.legis.wisconsin.gov/") or " " in url] == []


@pytest.mark.parametrize(("density", "end"), [("low", 3249), ("high", 1299)])
def test_the_known_rows_of_chart_1_run_from_zero_without_a_gap(density, end):
    spans = known_spans(density)
    assert (spans[0][0], spans[-1][1]) == (0, end)
    assert all(nearer[1] + 1 == farther[0] for nearer, farther in pairwise(spans))
