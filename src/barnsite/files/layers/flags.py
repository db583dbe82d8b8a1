"""The cells of a layer that answer yes or no, however they are spelled."""

import re

from barnsite.core.parsers import NO, YES, flag_in

_OF_A_NUMBER = re.compile(
    r"(?i)(id|no|nr|#)$|num|code|count|phase|type|class|kind|categ|status|area|sq_?ft|elev|length|width|depth|deep|"
    r"perim|head|stalls|year|yr|gal|cu_?ft"
)
"""In a column of this name, a lone digit or letter is a figure or a code."""


def plainly(column: str, cell: str) -> str:
    """A cell, or else `yes` or `no` if that is what it says."""
    if (flag := flag_in(cell)) is None or (len(cell) == 1 and _OF_A_NUMBER.search(column)):
        return cell
    return "yes" if flag else "no"


def spellings(value: str) -> frozenset[str]:
    """What a value that the user names may look like in a cell. A lone letter or digit may be a code."""
    return next((each for each in (YES, NO) if value in each and len(value) > 1), frozenset([value]))
