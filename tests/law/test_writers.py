"""The shared writers of workbooks and YAML."""

import io
from datetime import date, datetime
from decimal import Decimal

import openpyxl
from hypothesis import given
from hypothesis import strategies as st

from barnsite.core.facts import NONE, UNKNOWN
from barnsite.core.money import Money
from barnsite.files.yaml.reading import parse_yaml
from barnsite.files.yaml.writing import yaml_text
from barnsite.reports.workbook import SheetColumn, Tab, workbook_bytes

TEXTS = ["=1+1", "{=A1}", "+1", "@x", "012", "mailto:a@example.com"]


def one_column(cells):
    return [Tab("Sheet", [SheetColumn("Heading")], [(cell,) for cell in cells])]


def cells_of(tabs):
    return [row[0] for row in openpyxl.load_workbook(io.BytesIO(workbook_bytes(tabs))).active.iter_rows(min_row=2)]


def test_text_stays_text_in_a_workbook():
    cells = cells_of(one_column(TEXTS))
    assert [(cell.value, cell.data_type, cell.hyperlink) for cell in cells] == [(text, "s", None) for text in TEXTS]


def test_figures_stay_figures_in_a_workbook():
    cells = cells_of(one_column([Decimal("0.033"), Money.floor(Decimal("14000.05")), date(2026, 3, 2), True]))
    assert [cell.value for cell in cells] == [0.033, 14000.05, datetime(2026, 3, 2), "yes"]


def test_a_workbook_does_not_depend_on_the_clock():
    content = workbook_bytes(one_column(TEXTS))
    assert content == workbook_bytes(one_column(TEXTS))
    assert openpyxl.load_workbook(io.BytesIO(content)).properties.created.year == 2000


def test_yaml_is_written_as_a_person_would_type_it():
    data = {"parcel": "004007", "feet": Decimal("350.50"), "on": date(2026, 3, 2), "wpdes": NONE, "county": UNKNOWN}
    assert (
        yaml_text(data, "A farm") == "# A farm\nparcel: '004007'\nfeet: 350.5\non: 2026-03-02\nwpdes: none\ncounty:\n"
    )


_TEXT = st.text("aé0 .:-#'\"\n\t\x85", max_size=12) | st.sampled_from(
    ["null", "~", "51.10", "no", "a: b", "# c", "1,200", " a\n"]
)


@given(st.dictionaries(st.sampled_from(["name", "on", "012"]), _TEXT | st.lists(_TEXT, max_size=3), min_size=1))
def test_any_text_reads_back_unchanged(data):
    assert parse_yaml(yaml_text(data), "written").data == data
