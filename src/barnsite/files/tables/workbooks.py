"""A workbook's sheets, with each cell as a person sees it or with the reason why that is in doubt."""

import io
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator, Mapping
from decimal import ROUND_HALF_UP, Decimal
from xml.etree.ElementTree import ParseError

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from barnsite.core import limits
from barnsite.core.errors import refusal
from barnsite.files.tables.sheets import Sheet, cell_name
from barnsite.files.tables.xlsx import Package, SheetXml
from barnsite.files.zips import DAMAGE, UnfitZipError, open_zip

_UNREADABLE = "The workbook cannot be read. Save it again as .xlsx, without a password, or as CSV."
_ERROR = "This cell shows an error, such as #REF! or #N/A. Correct its formula, or type the value."
_UNCALCULATED = "This formula was saved without its result. Recalculate the workbook and save it, or type the value."
_MERGED = "This is merged with the number above, which could count once or in each row. Unmerge it, and fill in each."
_AMOUNT = re.compile(r"[-($ ]*\d[\d,.]*\)?( [a-z]+)?", re.IGNORECASE)
_NOISE = Decimal("1e-6")
"""What subtracting binary fractions can leave over, in dollars."""
_TOO_MANY = f"more than the limit of {limits.TABLE_CELLS:,} cells"


def read_workbook(content: bytes, file: str) -> list[Sheet]:
    try:
        package = Package(_opened(content))
        parts = _within_limits(package)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
        shown = {sheet.name: sheet.visible == SheetVisibleEnum.Visible for sheet in workbook.sheets_metadata}
        return [
            _sheet(file, workbook.get_sheet_by_name(name), xml, package, is_hidden=not shown[name])
            for name, xml in parts.items()
        ]
    except UnfitZipError as error:
        raise refusal(file, str(error)) from None
    except (*DAMAGE, CalamineError, ParseError, LookupError, OSError):
        raise refusal(file, _UNREADABLE) from None
    except BaseException as error:
        if type(error).__name__ != "PanicException":  # which Rust raises, and no module exports
            raise
        raise refusal(file, _UNREADABLE) from None


def _opened(content: bytes) -> zipfile.ZipFile:
    archive = open_zip(io.BytesIO(content), limits.WORKBOOK_PARTS)
    if sum(member.file_size for member in archive.infolist()) > limits.TABLE_UNPACKED_BYTES:
        limit = limits.TABLE_UNPACKED_BYTES // limits.MEGABYTE
        raise UnfitZipError(f"The workbook unpacks to more than the limit of {limit} MB.")
    if {"content.xml", "xl/workbook.bin"} & set(archive.namelist()):
        raise UnfitZipError("barnsite reads no .ods or .xlsb workbook. Save it as .xlsx or as CSV.")
    return archive


def _within_limits(package: Package) -> Mapping[str, SheetXml]:
    """The cheapest measures come first."""
    parts, size, filled = {}, 0, 0
    for name, xml in package.sheets():
        parts[name], size, filled = xml, size + len(xml.xml), filled + xml.filled_cells()
        if filled > limits.TABLE_CELLS or size > limits.TABLE_UNPACKED_BYTES:
            raise UnfitZipError(f"The workbook has {_TOO_MANY}.")
    cells = 0
    for name, xml in parts.items():
        height, width = xml.extent()
        if (cells := cells + height * width) > limits.TABLE_CELLS or height > limits.TABLE_ROWS:
            reach = f"The sheet {name} reaches to {cell_name(height - 1, width - 1)}, which makes {_TOO_MANY}."
            raise UnfitZipError(f"{reach} Delete what lies far below or beside its table.")
    lengths, limit = package.text_lengths, limits.TABLE_UNPACKED_BYTES
    if max(lengths, default=0) * filled > limit and sum(xml.text_bytes(lengths) for xml in parts.values()) > limit:
        raise UnfitZipError(f"The workbook's cells hold more than the limit of {limit // limits.MEGABYTE} MB of text.")
    return parts


def _sheet(file: str, read: CalamineSheet, xml: SheetXml, package: Package, *, is_hidden: bool) -> Sheet:
    rows: list[list[object]] = [
        [cell.strip() if type(cell) is str else cell for cell in cells]
        for cells in read.to_python(skip_empty_area=False)
    ]
    for row, column in xml.styled(package.percent_styles):
        if row < len(rows) and column < len(rows[row]) and isinstance(share := rows[row][column], float):
            rows[row][column] = f"{share * 100:.15g}%"
    merged = list(_merge_down(read, rows))
    for row, column, style in xml.with_styles(package.worded_styles):
        if row < len(rows) and column < len(rows[row]):
            rows[row][column] = package.worded_styles[style].shown(rows[row][column])
    doubts = defaultdict[int, dict[int, str]](dict)
    uncalculated = xml.uncalculated(zeros_too=package.was_never_calculated)
    for places, doubt in ((merged, _MERGED), (xml.errors(), _ERROR), (uncalculated, _UNCALCULATED)):
        for row, column in places:
            doubts[row][column] = doubt
    rows += [[]] * (min(max(doubts, default=0), limits.TABLE_ROWS) + 1 - len(rows) if doubts else 0)
    return Sheet(
        file,
        read.name,
        rows,
        doubts=dict(doubts),
        is_hidden=is_hidden,
        hidden_rows=xml.hidden_rows(),
        hidden_columns=xml.hidden_columns(),
        counts_from_1904=package.counts_from_1904,
        rounded=_rounded(rows, xml, package),
        struck=_struck(rows, xml, package),
        comments=xml.comments,
        printed=tuple(dict.fromkeys(xml.printed())),
        text_boxes=xml.text_boxes,
    )


def _rounded(rows: list[list[object]], xml: SheetXml, package: Package) -> dict[int, dict[int, str]]:
    """A spreadsheet works to 15 digits, and rounds a half away from zero."""
    rounded = defaultdict[int, dict[int, str]](dict)
    for row, column, style in xml.finer_than_cents() if package.money_styles else ():
        cell = rows[row][column] if row < len(rows) and column < len(rows[row]) else None
        if isinstance(cell, float) and style in package.money_styles and abs(cell) < limits.LARGEST_NUMBER:
            exact = Decimal(f"{cell:.15g}")
            if exact != round(exact, 2):
                is_noise = abs(exact - round(exact, 2)) < _NOISE
                step = Decimal(1).scaleb(-2 if is_noise else -package.money_styles[style])
                rounded[row][column] = str(exact.quantize(step, ROUND_HALF_UP))
    return dict(rounded)


def _struck(rows: list[list[object]], xml: SheetXml, package: Package) -> dict[int, frozenset[int]]:
    struck = defaultdict[int, set[int]](set)
    for row, column in xml.styled(package.struck_styles):
        if row < len(rows) and column < len(rows[row]) and rows[row][column] != "":
            struck[row].add(column)
    return {row: frozenset(columns) for row, columns in struck.items()}


def _merge_down(read: CalamineSheet, rows: list[list[object]]) -> Iterator[tuple[int, int]]:
    """Repeats a merged name or date in each row that has cells of its own. Yields the cells under a merged number."""
    covered = []
    for (top, column), (bottom, _) in read.merged_cell_ranges or ():
        if top < len(rows) and column < len(rows[top]):
            covered += [(row, column, rows[top][column]) for row in range(top + 1, min(bottom + 1, len(rows)))]
            if len(covered) > len(rows) * len(rows[top]):
                raise ValueError("merged cells overlap")
    for row, column, _ in covered:
        rows[row][column] = ""
    in_use = {row for row in {row for row, _, _ in covered} if any(cell != "" for cell in rows[row])}
    for row, column, value in (cell for cell in covered if cell[0] in in_use):
        if isinstance(value, float | int) or (isinstance(value, str) and _AMOUNT.fullmatch(value[:40])):
            yield row, column
        else:
            rows[row][column] = value
