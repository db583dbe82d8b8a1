"""The rows of a list of fields that add up others, and what a total says of the fields above it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise, takewhile

from barnsite.files.land_remarks import Remark, spelled

_TOTAL = re.compile(r"\b((sub)?totals?|sum|all (fields|land|acres|farms)|^all$|^net( acres)?$|^acres (owned|rented))\b")
_OF_A_TOTAL = re.compile(
    r"(sub)?totals?|sum|all|net|grand|sub|of|for|the|ac|acres?|acreage|area|fields?|land|cropland|tillable|spreadable|"
    r"available|use?able|suitable|after|setbacks?|manure|spreading|owned|rented|leased|home|farms?|\d{4}"
)
_OF_A_MEASURE = re.compile(
    r"((manure|spreading|land) )?(net|acres|acreage|tillable|spreadable|available|use?able|suitable)\b"
)
"""How the heading of a column of acres begins, and the name of a field hardly does."""
_OF_SOME = re.compile(r"\b(owned|rented|leased)\b")
_OF_A_PART = re.compile(rf"sub|home|{_OF_SOME.pattern}")
_ROUNDING = 0.5
"""The acres by which a total may miss the sum of its rows."""
_SAME = 0.051
_MOST_BENEATH = 50
_NUMBERED = re.compile(r"(.*\D|)(\d{1,9})")
_LARGEST_STEP = 3
"""A list may skip a few numbers."""


@dataclass(frozen=True, slots=True)
class Line:
    """A row's label and acres."""

    index: int
    label: str
    acres: float
    is_farmed: bool
    """Whether it gives a crop or a soil test, which no total does."""
    has_owner: bool
    has_consent: bool
    """Whether it says yes or no to that."""


def totals_among(lines: Sequence[Line]) -> set[int]:
    """The rows that are called totals, or the part of all those above that takes manure.

    One like "Total Ag" must also be the sum of the fields above it.
    """
    totals, whole, section = set(), 0.0, 0.0
    for at, line in enumerate(lines):
        is_plain = _is_plain(line.label)
        is_net = is_plain and _names_a_measure(line) and not _may_be_more_land(line) and at > 1 and line.acres <= whole
        adds_up = min(abs(line.acres - whole), abs(line.acres - section)) <= _ROUNDING
        if is_net or (is_called_a_total(line.label) and (adds_up or is_plain)):
            totals.add(line.index)
            section = 0
        else:
            whole, section = whole + line.acres, section + line.acres
    return totals


def is_called_a_total(label: str) -> bool:
    return bool(_TOTAL.search(spelled(label)))


def _is_plain(label: str) -> bool:
    """Whether it names nothing but land and its sums."""
    return all(map(_OF_A_TOTAL.fullmatch, spelled(label).split()))


def _names_a_measure(line: Line) -> bool:
    return bool(_OF_A_MEASURE.match(spelled(line.label))) and not line.is_farmed


def _may_be_more_land(line: Line) -> bool:
    """Such a row is counted and asked about, since to drop a field would fail a farm that has enough."""
    return line.has_owner or line.has_consent or bool(_OF_SOME.search(spelled(line.label)))


def doubts_of_totals(lines: Sequence[Line], totals: set[int]) -> Iterator[tuple[Line, Remark]]:
    """Fields that may be totals, and those whose total is less than they add up to. Each field is one line."""
    fields = [line for line in lines if line.index not in totals]
    footers = list(_footers(lines, totals))
    for line in (*_sums(fields), *footers):
        yield line, Remark(_perhaps_a_total(line))
    yield from _short_of_their_rows(lines, totals, footers)


def _perhaps_a_total(line: Line) -> str:
    return f"{line.label}: {line.acres:g} (perhaps a total)"


def _footers(lines: Sequence[Line], totals: set[int]) -> Iterator[Line]:
    """Rows below any totals that are named like a column of acres, or stand with no owner below that of all.

    Several there that each give a consent are fields that were added later.
    """
    last = next((line for line in reversed(lines) if line.index in totals), None)
    is_closed = last is not None and last is not lines[0] and _is_of_all(last.label)
    below = list(takewhile(lambda line: line is not last, reversed(lines[1:])))
    were_added = sum(line.has_consent and not _names_a_measure(line) for line in below) > 1
    for line in below:
        is_a_field = line.is_farmed or line.has_owner or (were_added and line.has_consent)
        if _names_a_measure(line) or (is_closed and not is_a_field):
            yield line


def _is_of_all(label: str) -> bool:
    return _is_plain(label) and not _OF_A_PART.search(spelled(label))


def _short_of_their_rows(
    lines: Sequence[Line], totals: set[int], footers: Sequence[Line]
) -> Iterator[tuple[Line, Remark]]:
    sums = totals | {line.index for line in footers}
    fields = [line for line in lines if line.index not in sums]
    start = end = 0
    for line in lines:
        if line.index not in sums:
            end += 1
            continue
        section, label, start = fields[start:end], spelled(line.label), end
        covered = section if section and "sub" in label else fields[:end] or fields
        whole = _acres(covered)
        is_right = abs(line.acres - _acres(section)) <= _ROUNDING or _OF_SOME.search(label)
        if not is_right and line.acres < whole - _ROUNDING:
            short = f"{line.label}: {line.acres:g} (its rows make {whole:g})"
            text = short if line.index in totals else _perhaps_a_total(line)
            yield from ((field, Remark(text, field.acres * line.acres / whole)) for field in covered)


def _acres(lines: Sequence[Line]) -> float:
    return sum(line.acres for line in lines)


def _sums_beneath(fields: Sequence[Line], at: int) -> list[float]:
    """Those that a row may head. Whole acres often add up by chance, unless the names go together."""
    line, beneath = fields[at], fields[at + 1 : at + 1 + _MOST_BENEATH]
    if line.acres % 1 == 0:
        stem = next(iter(spelled(line.label).split()), "")
        is_kin = stem and stem != "field"
        beneath = list(takewhile(lambda each: is_kin and spelled(each.label).startswith(stem), beneath))
    return list(accumulate(each.acres for each in beneath))[1:]


def _follows(line: Line, next_line: Line) -> bool:
    """As "Olson 4" follows "Olson 3"."""
    one, other = (_NUMBERED.fullmatch(each.label) for each in (line, next_line))
    return bool(one and other and one[1] == other[1] and 0 < int(other[2]) - int(one[2]) <= _LARGEST_STEP)


def _sums(fields: Sequence[Line]) -> Iterator[Line]:
    """A row that equals all those above it, all since the last such row, or those just beneath it.

    Some run of a long list often adds up by chance, so one of a numbered series is held only to the first two.
    """
    above: list[Line] = []
    whole, section, count = 0.0, 0.0, 0
    for at, line in enumerate(fields):
        is_numbered = any(_follows(*pair) for pair in pairwise(fields[max(at - 1, 0) : at + 2]))
        sums = [whole] * (len(above) > 1) + [section] * (count > 1) + ([] if is_numbered else _sums_beneath(fields, at))
        if line is fields[-1] and not is_numbered:
            sums += list(accumulate(each.acres for each in reversed(above)))[1:]
        if line is fields[0] and len(fields) > 2:
            sums.append(_acres(fields[1:]))
        if is_called_a_total(line.label) or (not line.is_farmed and any(abs(line.acres - s) < _SAME for s in sums)):
            section, count = 0, 0
            yield line
        else:
            above.append(line)
            whole, section, count = whole + line.acres, section + line.acres, count + 1
