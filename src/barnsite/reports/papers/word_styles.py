"""The page and the styles of a Word file, made to look like the PDF."""

from typing import Any

from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_TAB_ALIGNMENT, WD_TAB_LEADER
from docx.oxml.ns import qn
from docx.oxml.parser import OxmlElement
from docx.shared import Pt, RGBColor

from barnsite.reports.papers.tree import ACCENT, INK, RULE, TONES

TEXT_WIDTH = 486
_FONT = "Calibri"
_QUIET = TONES["quiet"][0]

_PARAGRAPHS = {
    "Normal": (10.5, INK, False, 0, 7),
    "Title": (21, ACCENT, True, 0, 2),
    "Subtitle": (10.5, _QUIET, False, 0, 2),
    "Heading 1": (13.5, ACCENT, True, 12, 4),
    "Heading 2": (11, ACCENT, True, 9, 3),
    **dict.fromkeys(["List Bullet", "List Number", "Choice"], (10.5, INK, False, 0, 4)),
    "Cell": (9.5, INK, False, 2, 2),
    "Total": (9.5, INK, True, 2, 2),
    "Column Heading": (9, ACCENT, True, 2, 2),
    "Gap": (4, INK, False, 0, 2),
    "Writing Line": (10.5, _QUIET, False, 3, 6),
    "Signature Line": (10.5, INK, False, 18, 0),
    "Signer": (10.5, INK, False, 0, 4),
    "Header": (8, _QUIET, False, 0, 0),
    "Footer": (7.5, _QUIET, False, 0, 0),
    **{f"Callout {tone}": (10, INK, False, 6, 10) for tone in TONES},
}
"""Each style's size, colour, boldness, and space before and after."""
_LETTER_TEXT = (11, INK, False, 0, 10)
_AFTER_BORDERS = ("w:shd", "w:tabs", "w:spacing", "w:ind", "w:contextualSpacing", "w:jc", "w:outlineLvl", "w:rPr")


def color(hexadecimal: str) -> RGBColor:
    return RGBColor.from_string(hexadecimal.removeprefix("#"))


def add_element(parent: Any, tag: str, *, before: tuple[str, ...] = (), **attributes: str) -> Any:
    """What python-docx has no method for. Word wants each element `before` certain others."""
    element = OxmlElement(f"w:{tag}", {qn(f"w:{name}"): value for name, value in attributes.items()})
    following = next((child for child in parent if child.tag in map(qn, before)), None)
    parent.insert(len(parent) if following is None else parent.index(following), element)
    return element


def apply_style(element: Any, name: str) -> None:
    """By its id, since python-docx searches every style each time that it is given a name."""
    element.style = name.replace(" ", "")


def add_rule(paragraph_properties: Any, side: str, shade: str, eighths: int, *, gap: int) -> None:
    borders = add_element(paragraph_properties, "pBdr", before=_AFTER_BORDERS)
    add_element(borders, side, val="single", sz=str(eighths), space=str(gap), color=str(color(shade)))


def new_list(document: Any) -> int:
    """The id of a numbering that starts at 1."""
    numbering = document.part.numbering_part.element
    usual = numbering.num_having_numId(document.styles["List Number"].element.pPr.numPr.numId.val)
    fresh = numbering.add_num(usual.abstractNumId.val)
    fresh.add_lvlOverride(0).add_startOverride(1)
    return int(fresh.numId)


def number_in(list_id: int, paragraph: Any) -> None:
    numbering = paragraph._p.get_or_add_pPr().get_or_add_numPr()
    numbering.get_or_add_ilvl().val, numbering.get_or_add_numId().val = 0, list_id


def set_up(document: Document, letters: bool) -> None:
    page = document.sections[0]
    page.page_width, page.page_height, page.footer_distance = Pt(612), Pt(792), Pt(32)
    page.left_margin = page.right_margin = Pt((612 - TEXT_WIDTH) / 2)
    page.top_margin = page.bottom_margin = Pt(58)
    for name, look in _PARAGRAPHS.items():
        _paragraph_style(document.styles, name, *look)
    if letters:
        _paragraph_style(document.styles, "Normal", *_LETTER_TEXT)
    _tabs_and_rules(document.styles)
    _character_styles(document.styles)
    _table_style(document.styles)
    for setting in document.settings.element.xpath('.//w:compatSetting[@w:name="compatibilityMode"]'):
        setting.set(qn("w:val"), "15")


def _paragraph_style(styles: Any, name: str, size: float, shade: str, bold: bool, before: int, after: int) -> None:
    style = styles[name] if name in styles else styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
    for inherited in style.element.xpath("w:rPr | w:pPr/w:pBdr | w:pPr/w:tabs | w:pPr/w:contextualSpacing"):
        inherited.getparent().remove(inherited)
    style.font.name, style.font.size, style.font.bold, style.font.color.rgb = _FONT, Pt(size), bold, color(shade)
    layout = style.paragraph_format
    layout.space_before, layout.space_after, layout.line_spacing = Pt(before), Pt(after), 1


def _tabs_and_rules(styles: Any) -> None:
    line = WD_TAB_LEADER.LINES
    item, writing, signature, signer, heading, footer = (
        styles[name].paragraph_format
        for name in ("Choice", "Writing Line", "Signature Line", "Signer", "Column Heading", "Footer")
    )
    item.left_indent, item.first_line_indent = Pt(18), Pt(-18)
    writing.tab_stops.add_tab_stop(Pt(TEXT_WIDTH), WD_TAB_ALIGNMENT.RIGHT, line)
    for position, leader in ((345, line), (370, WD_TAB_LEADER.SPACES), (TEXT_WIDTH - 1, line)):
        signature.tab_stops.add_tab_stop(Pt(position), leader=leader)
    signer.tab_stops.add_tab_stop(Pt(370))
    signature.keep_with_next = heading.keep_with_next = True
    footer.tab_stops.add_tab_stop(Pt(TEXT_WIDTH), WD_TAB_ALIGNMENT.RIGHT)
    add_rule(styles["Footer"].element.pPr, "top", RULE, 4, gap=4)
    for tone, (shade, ground) in TONES.items():
        style = styles[f"Callout {tone}"]
        style.paragraph_format.left_indent, style.paragraph_format.keep_together = Pt(11), True
        add_element(style.element.pPr, "shd", before=_AFTER_BORDERS, val="clear", fill=str(color(ground)))
        add_rule(style.element.pPr, "left", shade, 24, gap=8)


def _character_styles(styles: Any) -> None:
    aside, citation, blank = (
        styles.add_style(name, WD_STYLE_TYPE.CHARACTER) for name in ("Aside", "Citation", "Blank")
    )
    aside.font.size, aside.font.color.rgb = Pt(9), color(_QUIET)
    citation.font.color.rgb = color(ACCENT)
    blank.font.underline = True
    add_element(blank.element.rPr, "shd", val="clear", fill=str(color(TONES["open"][1])))


def _table_style(styles: Any) -> None:
    properties = add_element(styles.add_style("Ruled", WD_STYLE_TYPE.TABLE).element, "tblPr")
    borders = add_element(properties, "tblBorders")
    for side in ("bottom", "insideH"):
        add_element(borders, side, val="single", sz="4", color=str(color(RULE)))
    margins = add_element(properties, "tblCellMar")
    for side, twentieths in (("left", "0"), ("right", "120")):
        add_element(margins, side, w=twentieths, type="dxa")
