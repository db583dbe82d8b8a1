"""Every exported table is written by `sheet_bytes` or by the workbook writer under it."""

import csv
import io

import openpyxl
import pytest

from barnsite.reports.mail_merge import sheet_bytes
from barnsite.reports.workbook import SheetColumn, Tab


@pytest.mark.parametrize("text", ["=1+1", "+1+1", "-1+1", "@SUM(A1)"])
def test_a_cell_that_looks_like_a_formula_stays_text(text):
    tab = Tab("Owners", [SheetColumn(text)], [[text]], title=text, notes=[text], total=[text])
    sheet = openpyxl.load_workbook(io.BytesIO(sheet_bytes(tab, "xlsx"))).active
    assert [(cell.value, cell.data_type) for cell in sheet["A"] if cell.value] == [(text, "s")] * 5
    assert list(csv.reader(io.StringIO(sheet_bytes(tab, "csv").decode("utf-8-sig")))) == [[f"'{text}"]] * 2
