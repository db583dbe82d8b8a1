"""A sized storage, as `barnsite size` prints it."""

from typing import TYPE_CHECKING

from barnsite import __version__
from barnsite.core.findings import Verdict
from barnsite.core.words import number
from barnsite.planner.sizing import StorageDesign
from barnsite.reports.json_values import jsonable
from barnsite.reports.plan.words import marked
from barnsite.reports.review.outline import VERDICT_WORDS

if TYPE_CHECKING:
    from barnsite.reports.terminal import Page

FORMAT = "barnsite-size/1"


def design_as_json(design: StorageDesign, file: str) -> dict[str, object]:
    place = design.place
    return {
        "format": FORMAT,
        "file": file,
        "version": __version__,
        "structure": design.storage.id,
        "message": design.fix.words,
        "figures": jsonable(design.fix.figures),
        "fits": place and place.fits,
        "caveats": [*design.fix.caveats, *(place.area.caveats if place else ())],
    }


def place_words(design: StorageDesign) -> str:
    """Empty for a farm without a map."""
    if not (place := design.place):
        return ""
    if design.storage.under_housing is True:
        return "It takes the outline of its barn."
    room = f"the {number(place.area.acres, 1)} acres that the mapped setbacks leave"
    return f"It fits within {room}." if place.fits else f"It fits nowhere in {room}. Make it deeper, or narrower."


def print_design(page: "Page", design: StorageDesign, verdict: str | None) -> None:
    from barnsite.reports.review.as_text import print_working

    page.line(design.fix.words, style="bold")
    for caveat in design.fix.caveats:
        page.line(caveat, style="dim")
    if place := design.place:
        page.heading("On the map")
        page.line(marked(place_words(design), place.area.provisional), indent=2)
        for caveat in place.area.caveats:
            page.line(caveat, indent=2, style="dim")
    for working in design.workings:
        print_working(page, working)
    if verdict:
        page.line()
        page.line(f"The verdict on the new file: {VERDICT_WORDS[Verdict(verdict)].lower()}.", style="bold")
