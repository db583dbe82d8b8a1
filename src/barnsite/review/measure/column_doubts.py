"""ATCP 51.30: whatever the drawing says of new work, that barnsite does not use and that is not plainly harmless."""

import re
from collections.abc import Iterator
from decimal import Decimal

from barnsite.core.facts import known_or
from barnsite.core.findings import Doubt, Finding
from barnsite.core.parsers import NO, SQFT_PER_ACRE
from barnsite.core.words import listed, quoted, split_words
from barnsite.engineering.measures import gallons
from barnsite.geo.features import length_and_width
from barnsite.law.in_force import Rule
from barnsite.law.registry import Rules
from barnsite.review.measure.farmstead import Farmstead
from barnsite.review.measure.remark_doubts import without_what_is_read
from barnsite.siting.documents.structure import Shape, Structure
from barnsite.siting.doubts import CONSISTENCY
from barnsite.siting.named_animals import OF_A_HEAD_COUNT
from barnsite.siting.structure_names import as_said, describes, stricter_kind_called, without_places, words_of
from barnsite.siting.written_distances import with_its_unit, without_distances

RULES = Rules[Farmstead]()

_ONLY_FILES_IT = re.compile(
    r"(\w+ )*id|((bldg|building|structure|sheet|job|project|parcel) )?(no|num|number)|((floor|top|ff) )?elev(ation)?|"
    r"objectid( \d+)?|[fgo]id|path|layer|handle|draw ?order|begin|end|"
    r"[xy]|lat\w*|lon\w*|(point|centroid) [xy]|ffe|farm( name)?|operator|county|town\w*|parcel\w*|pin|address|"
    r"project|sheet|engineer|designer|(drawn|checked|designed) by|updated|modified"
)
"""A column of this name numbers, places or files a structure, whatever it holds."""
_SAYS_NOTHING = re.compile(
    r"notes?|remarks?|comments?|desc\w*|text|name|label|struct\w*|type|kind|class|use|status|materials?|constr\w*|"
    r"size|dim\w*|length|len|width|depth|diam\w*|perim\w*|sqft|sqm|cap|capacity|vol|volume|cuft|year|yr|date|slope|"
    r"gal|gallons|mg|yes|true|reinforced|spring|summer|fall|existing|proposed"
)
"""No more is asked of a structure for being existing, so even that word cannot matter."""
_NOTHING = ("", *NO, "none", "null", "na", "n/a", "-")
_MAY_BE_DENIED = re.compile(r"flood|wetland|karst|sinkhole|\bpit\b|note|remark|comment|desc")
"""In a column of this name, a no is good news or no news."""
_ELEVATION = re.compile(r"\b(ffe?|el|elev\w*|floor|top|bottom)\W*\d{3,4}(\.\d+)?(?![\d,])|\b\d+\W?row|#\d+")
_NUMBER = re.compile(r"\d[\d,]*(?:\.\d+)?")
_ALIKE = 0.05
_METER_FT = 3.2808


@RULES.under(CONSISTENCY)
def unused_remarks(rule: Rule, farmstead: Farmstead) -> Iterator[Finding]:
    """A text that marks a well or a sinkhole is asked about as that."""
    drawing = farmstead.site.drawing
    marks = {("", mark.name) for mark in (*drawing.unlisted, *drawing.captions) if not mark.shape.area}
    for each in (each for each in farmstead.standing if each.structure.status != "existing"):
        it, remarks = each.structure, drawing.remarks_on.get(each.structure.id, ())
        unused = [
            remark
            for remark in remarks
            if remark not in marks
            and not any(_is_used_or_harmless(*remark, of, farmstead) for of in _may_be_of(*remark, it, farmstead))
        ]
        if said := listed(quoted(f"{column}: {cell}" if column else cell) for column, cell in unused):
            message = f"The structures layer says {said} of {it.name}, which barnsite has not used."
            cure = (
                "If that tells of anything that the application lacks, such as a pit, a floodplain or another size, "
                "put it in the application. If not, say so."
            )
            yield farmstead.asked(rule, Doubt(f"remarks on {it.id}", "nothing that matters", said), message, cure)


def _may_be_of(column: str, cell: str, it: Structure, farmstead: Farmstead) -> list[Structure]:
    """A text in a barn may be of the pit under it."""
    said, standing = farmstead.site.drawing.said_of, (each.structure for each in farmstead.standing)
    return [it] if column else [other for other in standing if cell in said.get(other.id, ())]


def _is_used_or_harmless(column: str, cell: str, it: Structure, farmstead: Farmstead) -> bool:
    heading = " ".join(split_words(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", column)))
    said, written = as_said(column, cell) or cell, with_its_unit(column, cell)
    if _ONLY_FILES_IT.fullmatch(heading) or stricter_kind_called(without_places(said), it.kind):
        return True
    if cell.casefold() in _NOTHING:
        is_read = not without_what_is_read(it, said).strip()
        return is_read or bool(_MAY_BE_DENIED.search(heading)) or all(map(OF_A_HEAD_COUNT.fullmatch, _telling(heading)))
    if (besides := without_distances(written)) != written:
        heading, said = "", besides
    rest = _ELEVATION.sub(" ", without_what_is_read(it, said).replace(column.casefold(), ""))
    words = _telling(f"{heading} {rest}") - _typed_words(it, farmstead)
    most_head = _head(farmstead) * (1 + _ALIKE) if any(map(OF_A_HEAD_COUNT.fullmatch, words)) else 0
    figures = list(_figures(it, farmstead))
    numbers = (float(found.replace(",", "")) for found in _NUMBER.findall(rest) if found not in _NUMBER.findall(it.id))
    agree = (each <= most_head or any(abs(each - known) <= _ALIKE * known for known in figures) for each in numbers)
    return describes(" ".join(words), it) and all(agree)


def _telling(text: str) -> set[str]:
    return {word for word in words_of(text) if not _SAYS_NOTHING.fullmatch(word)}


def _typed_words(it: Structure, farmstead: Farmstead) -> set[str]:
    facts = (it.kind, it.status, it.construction, it.feed_structure, farmstead.application.shown_name)
    flags = {"liquid tight": it.liquid_tight, "under floor underfloor below": it.under_housing}
    typed = [*(fact for fact in facts if isinstance(fact, str)), *(key for key, flag in flags.items() if flag is True)]
    return words_of(" ".join(typed))


def _head(farmstead: Farmstead) -> int:
    return sum(known_or(head, 0) for head in known_or(farmstead.application.herd, {}).values())


def _figures(it: Structure, farmstead: Farmstead) -> Iterator[float]:
    """Its sizes, as typed and as drawn, in the units that a map may give them in."""
    if (outline := farmstead.site.drawing.as_drawn.get(it.id)) is not None:
        lengths = (*length_and_width(outline), outline.length)
        yield from (*lengths, *(feet / _METER_FT for feet in lengths))
        yield from (outline.area / unit for unit in (1, _METER_FT**2, SQFT_PER_ACRE))
    shape = (*it.shape.spans_ft, it.shape.depth_ft, it.shape.side_slope) if isinstance(it.shape, Shape) else ()
    volume = it.full_volume_cuft
    typed = (*shape, it.top_area_sqft, it.capacity_au, volume, volume * gallons(Decimal(1)))
    yield from (float(figure) for figure in typed if isinstance(figure, Decimal))
