"""What calamine does not tell of a workbook: how much it would allocate, and which cells are not what they seem.

A sheet's XML is searched and not parsed, which is quick enough to refuse the largest in a second.
"""

import html
import posixpath
import re
import zipfile
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from xml.etree.ElementTree import Element, fromstring

from barnsite.core import limits
from barnsite.files.tables.number_formats import NumberFormat
from barnsite.files.zips import UnfitZipError, open_member

_BUILT_IN_FORMATS: dict[str | None, str] = {
    id_: code
    for code, ids in {"0%": "9 10", "0": "1 3 5 6 37 38 41 42", "0.00": "2 4 7 8 39 40 43 44"}.items()
    for id_ in ids.split()
}
_LITERAL = re.compile(r'"[^"]*"|[\\_*].|\[[^\]]*\]')
_DOLLARS_OR_CENTS = re.compile(r"[$ (]*[#,]*0(\.00)?[$ )]*")
_FINER_THAN_CENTS = re.compile(rb"\.\d{3}\d*+(?:[eE]-\d+)?</v>")
_THREAD_NOTICE = re.compile(r"(?s)^\[Threaded comment\].*?Comment:")
_PRINTED = re.compile(rb"<(?:odd|even|first)(?:Header|Footer)\b[^<>]*+>([^<]++)")
_PRINTING_CODE = re.compile(r'(?i:\bpage )?&P(?: of &N)?|&(?:"[^"]*"|K[\dA-Fa-f+-]{6}|\d+|[A-Z])')
_DRAWN_TEXT = re.compile(rb"<a:t>([^<]*+)|</a:p>")
_TRUE = ("1", "true")

_PREFIX = re.compile(rb"<(\w{1,20}:)(?:worksheet|sst)\b")
_NOT_EMPTY = rb"[^<>]*+(?<!/)>(?!</c>)"
_FILLED = re.compile(rb'<c(?= )[^<>]*? r="([A-Za-z]++)(\d++)"' + _NOT_EMPTY)
_UNPLACED = re.compile(rb'<c(?=[\s>])(?![^<>]*? r="[A-Za-z]++\d++")' + _NOT_EMPTY)
_ROW_NUMBER = re.compile(rb'<row\b[^<>]*? r="(\d+)"')
_SHARED = re.compile(rb't="s"[^<>]*+>\s*<v>(\d{1,9})<')
_ERROR = re.compile(rb'<c( [^<>]*?\bt="e"[^<>]*+)(?<!/)>')
_FORMULA = re.compile(rb"<c( [^<>]*+)>\s*+<f\b[^<>]*+>(?:[^<]*+</f>)?\s*+(?:<v\b[^<>]*+>([^<]*+))?")
_HIDDEN_ROW = re.compile(rb'<row( [^<>]*?\b(?:hidden="(?:1|true)"|ht="0")[^<>]*+)(?<!/)>')
_HIDDEN_COLUMNS = re.compile(rb'<col( [^<>]*?\b(?:hidden="(?:1|true)"|width="0")[^<>]*+)>')
_STYLE = re.compile(rb' s="(\d+)"')
_REFERENCE = re.compile(rb' r="([A-Za-z]+)(\d+)"')


class Package:
    """The parts of an .xlsx file."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        self._members = {member.filename.replace("\\", "/").lower(): member for member in archive.infolist()}
        self._book = self._tree("xl/workbook.xml")
        self.counts_from_1904 = self._is_set("workbookPr", "date1904")
        self.was_never_calculated = self._is_set("calcPr", "fullCalcOnLoad")

    def sheets(self) -> Iterator[tuple[str, "SheetXml"]]:
        links = {link.get("Id"): link.get("Target", "") for link in self._tree("xl/_rels/workbook.xml.rels")}
        unread = set(links)
        for sheet in self._book.iterfind("{*}sheets/{*}sheet"):
            link = next((id_ for name, id_ in sheet.items() if name.endswith("}id")), None)
            unread.remove(link)
            part = "xl/" + links[link].lstrip("/").removeprefix("xl/")
            xml = _unprefixed(self._part(part))
            yield sheet.attrib["name"], SheetXml(xml, dict(self._comments(part)), tuple(self._text_boxes(part)))

    def _linked(self, sheet_part: str, kind: str) -> Iterator[str]:
        folder, name = posixpath.split(sheet_part)
        links = f"{folder}/_rels/{name}.rels".lower()
        for link in self._tree(links) if links in self._members else ():
            part = posixpath.normpath(posixpath.join(folder, link.get("Target", ""))).lstrip("/").lower()
            if link.get("Type", "").endswith(f"/{kind}") and part in self._members:
                yield part

    def _text_boxes(self, sheet_part: str) -> Iterator[str]:
        for part in dict.fromkeys(self._linked(sheet_part, "drawing")):
            for shape in self._part(part).split(b"txBody>")[1 : 2 * limits.PROBLEMS : 2]:
                if words := " ".join(_text(b"".join(run or b" " for run in _DRAWN_TEXT.findall(shape))).split()):
                    yield words

    def _comments(self, sheet_part: str) -> Iterator[tuple[tuple[int, int], str]]:
        """Excel saves a threaded comment as a plain one too, after a notice of its own."""
        for part in self._linked(sheet_part, "comments"):
            for comment in self._tree(part).iterfind("{*}commentList/{*}comment"):
                text = "".join(run.text or "" for run in comment.iterfind(".//{*}t"))
                words = " ".join(_THREAD_NOTICE.sub("", text[: limits.TEXT_LENGTH]).split())
                yield _place(f' r="{comment.get("ref")}"'.encode()), words

    @cached_property
    def text_lengths(self) -> list[int]:
        """Of each text that cells share, with its markup."""
        xml = _unprefixed(self._part("xl/sharedstrings.xml")) if "xl/sharedstrings.xml" in self._members else b""
        declared = re.search(rb'uniqueCount="(\d{1,30})"', xml[:2_000])
        if max(xml.count(b"<si"), int(declared[1]) if declared else 0) > limits.TABLE_CELLS:
            raise UnfitZipError(f"The workbook has more than the limit of {limits.TABLE_CELLS:,} cells.")
        return list(map(len, xml.split(b"<si")[1:]))

    @cached_property
    def percent_styles(self) -> set[bytes]:
        return {style for style, code in self._number_formats.items() if "%" in code}

    @cached_property
    def money_styles(self) -> dict[bytes, int]:
        """The styles that show a number in whole dollars or in cents, with how many decimals."""
        shown = ((style, _DOLLARS_OR_CENTS.fullmatch(code)) for style, code in self._number_formats.items())
        return {style: 2 if match[1] else 0 for style, match in shown if match}

    @cached_property
    def worded_styles(self) -> dict[bytes, NumberFormat]:
        """The styles that show words or more digits with a value."""
        formats = {id_: each for id_, code in self._own_formats.items() if (each := NumberFormat(code)).has_words}
        ids = ((style, cells.get("numFmtId")) for style, cells in self._cell_styles.items())
        return {style: formats[id_] for style, id_ in ids if id_ in formats}

    @cached_property
    def struck_styles(self) -> set[bytes]:
        strikes = (font.find("{*}strike") for font in self._styles.iterfind("{*}fonts/{*}font"))
        fonts = {str(n) for n, strike in enumerate(strikes) if strike is not None and strike.get("val", "1") in _TRUE}
        return {style for style, cells in self._cell_styles.items() if cells.get("fontId") in fonts}

    @cached_property
    def _number_formats(self) -> dict[bytes, str]:
        """Each style's format for a positive number, without its literal text."""
        own = self._own_formats
        codes = _BUILT_IN_FORMATS | {id_: _LITERAL.sub("", code).partition(";")[0] for id_, code in own.items()}
        return {style: codes.get(cells.get("numFmtId"), "") for style, cells in self._cell_styles.items()}

    @cached_property
    def _own_formats(self) -> dict[str | None, str]:
        formats = self._styles.iterfind("{*}numFmts/{*}numFmt")
        return {each.get("numFmtId"): each.get("formatCode", "") for each in formats}

    @cached_property
    def _cell_styles(self) -> dict[bytes, Element]:
        return {b"%d" % position: style for position, style in enumerate(self._styles.iterfind("{*}cellXfs/{*}xf"))}

    @cached_property
    def _styles(self) -> Element:
        return self._tree("xl/styles.xml") if "xl/styles.xml" in self._members else Element("styleSheet")

    def _is_set(self, tag: str, option: str) -> bool:
        return any(element.get(option) in _TRUE for element in self._book.iterfind(f"{{*}}{tag}"))

    def _part(self, name: str) -> bytes:
        member = self._members[name.lower()]
        with open_member(self._archive, member) as part:
            return part.read(member.file_size)

    def _tree(self, name: str) -> Element:
        if self._members[name].file_size > limits.WORKBOOK_STYLES_BYTES:
            limit = limits.WORKBOOK_STYLES_BYTES // limits.MEGABYTE
            raise UnfitZipError(f"The workbook's styles or names pass the limit of {limit} MB. Save it as CSV.")
        return fromstring(self._part(name))


@dataclass(frozen=True, slots=True)
class SheetXml:
    """Rows and columns count from 0."""

    xml: bytes
    comments: Mapping[tuple[int, int], str]
    text_boxes: Sequence[str]

    def printed(self) -> Iterator[str]:
        """The left, middle and right of each header and footer, without page numbers, dates and fonts."""
        start = self.xml.rfind(b"<headerFooter")
        for line in _PRINTED.findall(self.xml, start)[:6] if start >= 0 else ():
            for part in re.split("&[LCR]", _text(line).replace("&&", " and ")):
                if words := " ".join(_PRINTING_CODE.sub("", part).split()):
                    yield words

    def filled_cells(self) -> int:
        return self.xml.count(b"</c>") - self.xml.count(b'"></c>')

    def extent(self) -> tuple[int, int]:
        """The rows and columns up to the farthest value. calamine allocates every cell between."""
        height = width = 0
        for piece in self._pieces():
            if places := _FILLED.findall(piece):
                letters, numbers = map(set, zip(*places, strict=True))
                height, width = max(height, *map(int, numbers)), max(width, *map(_column_number, letters))
        if _UNPLACED.search(self.xml):
            rows = self.xml.split(b"<row")
            height = max([height, *map(int, _ROW_NUMBER.findall(self.xml))]) + len(rows)
            width += max(row.count(b"<c") for row in rows[1:] or rows)
        return height, width

    def text_bytes(self, lengths: list[int]) -> int:
        """calamine copies a shared text into each cell that shows it."""
        return sum(lengths[int(index)] for piece in self._pieces() for index in _SHARED.findall(piece))

    def errors(self) -> Iterator[tuple[int, int]]:
        return (_place(cell[1]) for cell in _ERROR.finditer(self.xml if b't="e"' in self.xml else b""))

    def uncalculated(self, *, zeros_too: bool) -> Iterator[tuple[int, int]]:
        """Formulas without a result. Some programs that cannot calculate write 0 for it."""
        for cell in _FORMULA.finditer(self.xml if b"</f>" in self.xml else b""):
            is_empty_text = cell[2] is not None and b't="str"' in cell[1]
            if (zeros_too and cell[2] == b"0") or not (cell[2] or is_empty_text):
                yield _place(cell[1])

    def styled(self, styles: set[bytes]) -> Iterator[tuple[int, int]]:
        return ((row, column) for row, column, _ in self.with_styles(styles))

    def with_styles(self, styles: Collection[bytes]) -> Iterator[tuple[int, int, bytes]]:
        if styles:
            cells = re.finditer(rb'<c((?= )[^<>]*? s="(\d+)"[^<>]*+)(?<!/)>', self.xml)
            yield from ((*_place(cell[1]), cell[2]) for cell in cells if cell[2] in styles)

    def finer_than_cents(self) -> Iterator[tuple[int, int, bytes]]:
        """The numbers with more than two decimals, each with its style."""
        for number in _FINER_THAN_CENTS.finditer(self.xml):
            start = self.xml.rfind(b"<c ", max(0, number.start() - limits.TEXT_LENGTH), number.start())
            attributes = self.xml[start + 2 : self.xml.find(b">", start)] if start >= 0 else b""
            if (style := _STYLE.search(attributes)) and _REFERENCE.search(attributes):
                yield *_place(attributes), style[1]

    def hidden_rows(self) -> set[int]:
        is_any = b"hidden=" in self.xml or b'ht="0"' in self.xml
        return {_number(row[1], b"r") - 1 for row in _HIDDEN_ROW.finditer(self.xml if is_any else b"")}

    def hidden_columns(self) -> set[int]:
        spans = _HIDDEN_COLUMNS.findall(self.xml, 0, max(0, self.xml.find(b"<sheetData")))
        bounds = {(_number(span, b"min") - 1, min(_number(span, b"max"), limits.TABLE_COLUMNS)) for span in spans}
        return {column for first, past in bounds for column in range(first, past)}

    def _pieces(self) -> Iterator[bytes]:
        """Whole rows, a megabyte or so at a time."""
        start = 0
        while start < len(self.xml):
            end = self.xml.find(b"<row", start + limits.MEGABYTE)
            yield self.xml[start : (start := len(self.xml) if end < 0 else end)]


def _unprefixed(xml: bytes) -> bytes:
    if prefix := _PREFIX.search(xml[:2_000]):
        return xml.replace(b"<" + prefix[1], b"<").replace(b"</" + prefix[1], b"</")
    return xml


def _text(xml: bytes) -> str:
    return html.unescape(xml[: limits.TEXT_LENGTH].decode(errors="replace"))


def _column_number(letters: bytes) -> int:
    return reduce(lambda number, letter: number * 26 + letter - ord("A") + 1, letters[:8].upper(), 0)


def _place(attributes: bytes) -> tuple[int, int]:
    if not (reference := _REFERENCE.search(attributes)):
        raise ValueError("a cell does not say where it is")
    return int(reference[2]) - 1, _column_number(reference[1]) - 1


def _number(attributes: bytes, name: bytes) -> int:
    if not (found := re.search(rb' %b="(\d+)"' % name, attributes)):
        raise ValueError("a row or column does not say where it is")
    return int(found[1])
