"""A plan as text."""

from collections.abc import Iterator, Sequence
from textwrap import wrap
from typing import TYPE_CHECKING

from barnsite.core.findings import Verdict
from barnsite.core.words import counted, number, sentence
from barnsite.planner.fixes.proof import Fix
from barnsite.planner.herd import HerdLimits
from barnsite.planner.plan import Plan
from barnsite.reports.plan.words import PROVISIONAL, fit_words, fix_words, marked, named
from barnsite.reports.review.outline import ASSUMED_MEANS, VERDICT_WORDS
from barnsite.siting.documents.herd import head_of

if TYPE_CHECKING:
    from barnsite.reports.terminal import Page


def print_plan(page: "Page", plan: Plan, file: str) -> None:
    review, found = plan.proposal.review, plan.remedies
    page.line(f"PLAN  {review.title}", style="bold")
    page.line(_summary(plan))
    page.line(f"{file}, as of {review.as_of}, under the law of {review.law_date}", style="dim")
    if found.fixes:
        page.heading("Fixes", "green")
    for position, fix in enumerate(found.fixes, 1):
        for line in wrap(f"{position}. {fix_words(fix)}", page.console.width - 2, subsequent_indent="   "):
            page.line(line, indent=2, style="bold")
        page.line(f"Fixes {named(fix.mends)}.", indent=5)
        for caveat in fix.caveats:
            page.line(caveat, indent=5, style="dim")
    if found.unfixed:
        page.heading("No fix found", "red")
    for unfixed in found.unfixed:
        page.line(named([unfixed.finding]), indent=2, style="bold")
        page.line(unfixed.finding.message, indent=4)
        page.line(unfixed.why, indent=4)
    _print_places(page, plan)
    if plan.herd:
        _print_herd(page, plan.herd)
    if review.assumptions:
        page.line()
        page.line(f"{ASSUMED_MEANS}. `barnsite check` lists the questions for the clerk.")
    if any(_provisional(plan)):
        page.line()
        page.line(f"{PROVISIONAL} To confirm them, run `barnsite law export`.", style="dim")


def _provisional(plan: Plan) -> Iterator[bool]:
    yield from (fix.provisional for fix in plan.remedies.fixes)
    yield from (place.area.provisional for place in plan.places)
    if plan.herd:
        yield plan.herd.provisional or any(threshold.provisional for threshold in plan.herd.thresholds)


def _summary(plan: Plan) -> str:
    fixes, unfixed = plan.remedies.fixes, plan.remedies.unfixed
    if not fixes and not unfixed:
        is_open = not all(finding.settled for finding in plan.proposal.review.findings)
        return "Nothing fails. Some findings are open: `barnsite check` lists them." if is_open else "Nothing fails."
    mended = len({id(finding) for fix in fixes for finding in fix.mends})
    parts = [f"{counted(mended, 'finding')} can be fixed"] if mended else []
    if unfixed:
        parts.append(f"for {counted(len(unfixed), 'finding')} no fix was found")
    proved = " Each fix was proved by reviewing the application with that change." if fixes else ""
    return sentence(", and ".join(parts)) + proved


def _print_places(page: "Page", plan: Plan) -> None:
    page.heading("Buildable area")
    if not plan.places:
        page.line("It takes a parcel layer, as site.parcels, and the structures to be placed.", indent=2)
    to_build = [place for place in plan.places if place.structure.status != "existing"]
    for place in to_build or plan.places:
        acres = marked(f"{place.structure.id}: {number(place.area.acres, 1)} acres", place.area.provisional)
        page.line(acres, indent=2, style="bold")
        page.line(fit_words(place), indent=4)
        for zone in place.area.zones:
            cite = f" ({zone.setback.cite})" if zone.setback.cite else ""
            page.line(f"{zone.setback.words}: {number(zone.acres, 1)} acres{cite}", indent=4)
        for caveat in place.area.caveats:
            page.line(caveat, indent=4, style="dim")
    if any(len(place.area.zones) > 1 for place in plan.places):
        page.line("The excluded parts may overlap.", indent=2, style="dim")


def _print_herd(page: "Page", herd: HerdLimits) -> None:
    page.heading(f"Herd size, now {head_of(herd.head, herd.animal)}")
    if herd.largest is None:
        page.line("No fact that was given limits the herd.", indent=2)
    else:
        supports = f"{herd.lead} {head_of(herd.largest, herd.animal)}."
        page.line(marked(supports, herd.provisional), indent=2, style="bold")
        page.line(herd.beyond, indent=4)
    for caveat in herd.caveats:
        page.line(caveat, indent=4, style="dim")
    if herd.balance_words:
        page.line(herd.balance_words, indent=2)
    page.pairs((f"From {t.head:,}", marked(f"{t.words} ({t.cite})", t.provisional)) for t in herd.thresholds)


def print_applied(page: "Page", fixes: Sequence[Fix], verdict: str | None) -> None:
    page.heading("Applied")
    for fix in fixes:
        page.line(fix_words(fix), indent=2)
    if verdict is None:
        page.line("There is no fix to make, so no file was written.", indent=2)
    else:
        page.line(f"The verdict on the new file: {VERDICT_WORDS[Verdict(verdict)].lower()}.", indent=2, style="bold")
