"""Tables saved in a scratch folder, and what is said against them."""

import zipfile

import openpyxl
import pytest

from barnsite.core.errors import InputError


def saved(folder, content, change=None):
    """Text or bytes as a CSV file, or rows as a workbook whose sheet `change` may alter."""
    if not isinstance(content, list):
        (folder / "table.csv").write_bytes(content if isinstance(content, bytes) else content.encode())
        return folder / "table.csv"
    book = openpyxl.Workbook()
    for row in content:
        book.active.append(row)
    if change:
        change(book.active)
    book.save(folder / "table.xlsx")
    return folder / "table.xlsx"


def rewritten(path, change, part="xl/worksheets/sheet1.xml"):
    """The zip file, with one part's bytes put through `change`."""
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in (parts | {part: change(parts[part])}).items():
            archive.writestr(name, content)
    return path


def refused(read, *arguments):
    with pytest.raises(InputError) as caught:
        read(*arguments)
    return str(caught.value)
