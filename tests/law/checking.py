"""Filling in the exported workbook, as somebody with the printed law would."""

from datetime import date

import openpyxl

from barnsite.law.books import BOOKS
from barnsite.reports.law.as_workbook import recalled_tabs
from barnsite.reports.workbook import write_workbook

CHECKER, CHECKED_ON = "A. Checker", date(2025, 3, 4)
MATCHES, PRINTED, RECALLED = "Matches the print?", "If not, the print says", "barnsite recalls"


def records(sheet):
    """Each row under a sheet's header, as its cells by heading."""
    header = next(row for row in sheet.iter_rows() if row[1].value)
    rows = sheet.iter_rows(min_row=header[0].row + 1)
    return [{heading.value: cell for heading, cell in zip(header, row, strict=True)} for row in rows]


class Checking:
    def __init__(self, path, by=CHECKER, on=CHECKED_ON):
        write_workbook(path, recalled_tabs(BOOKS))
        self.path, self.workbook = path, openpyxl.load_workbook(path)
        self.rows = {row["Id"].value: row for name in ("Values", "Provisions") for row in records(self.workbook[name])}
        (self.signature,) = records(self.workbook["Start here"])
        self.signature["Checked by"].value, self.signature["Date checked"].value = by, on
        self._spare = [row for row in records(self.workbook["Chart 1 rows"]) if row["From (ft)"].value is None]

    def answer(self, id_, matches, printed=None):
        self.rows[id_][MATCHES].value, self.rows[id_][PRINTED].value = matches, printed
        return self

    def confirm_all(self):
        for id_ in self.rows:
            self.answer(id_, "yes")
        return self

    def chart_row(self, *cells):
        for cell, value in zip(self._spare.pop(0).values(), cells, strict=True):
            cell.value = value
        return self

    def place(self, id_, heading):
        cell = self.rows[id_][heading]
        return f"{cell.parent.title}!{cell.coordinate}"

    def save(self):
        self.workbook.save(self.path)
        return self.path
