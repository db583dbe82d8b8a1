"""Parcel numbers as people type them."""

import re
from collections.abc import Sequence

from barnsite.core.words import closest, fold, quoted


def bare_number(number: str) -> str:
    """Without leading zeros, punctuation, or the `.0` that a column of numbers gives it."""
    digits = number.removesuffix(".0")
    return (digits if digits.isdigit() else fold(number)).lstrip("0")


def unknown_number(number: str, near: Sequence[str]) -> str:
    if re.fullmatch(r"\d(\.\d+)?e\+?\d+", number, re.IGNORECASE):
        return f"A spreadsheet has rounded the parcel number {quoted(number)}. Type all of its digits."
    likely = closest(number, near)
    hint = f"Did you mean {likely}?" if likely else "Copy the number from the tax bill or the county's map."
    return f"The layer has no parcel {quoted(number)}. {hint}"
