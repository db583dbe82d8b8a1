"""The words in which a plan is shown to a person, on any page or paper."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from barnsite.core.findings import Finding
from barnsite.core.words import listed
from barnsite.planner.fixes.proof import Fix
from barnsite.reports.review.outline import RECALLED_MEANS

if TYPE_CHECKING:
    from barnsite.planner.places import Place


PROVISIONAL = f"What is marked provisional rests on values that are {RECALLED_MEANS}."


def marked(words: str, provisional: bool) -> str:
    return words + " [provisional]" if provisional else words


def fix_words(fix: Fix) -> str:
    return marked(fix.words + f" It costs {fix.price}." if fix.price is not None else fix.words, fix.provisional)


def named(findings: Sequence[Finding]) -> str:
    labels = (
        f"{f.cite} ({whose})" if (whose := listed(filter(None, [f.subject, f.authority]))) else f.cite for f in findings
    )
    return listed(dict.fromkeys(labels))


def fit_words(place: "Place") -> str:
    if place.structure.status in ("existing", "altered"):
        return "That is for a new structure. The existing one may be exempt."
    if place.fits is None:
        return "Draw it to learn whether it fits."
    if place.fits_as_drawn:
        return "It fits where it is drawn."
    if place.placement is None:
        return "It fits nowhere, however it is turned."
    return f"It fits{' elsewhere' if place.drawn else ''}{', if turned' if place.placement.clockwise else ''}."
