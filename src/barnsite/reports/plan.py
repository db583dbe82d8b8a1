"""A plan as text and as JSON."""

from collections.abc import Iterator, Sequence
from textwrap import wrap
from typing import TYPE_CHECKING

from barnsite import __version__
from barnsite.core.findings import Finding, Verdict
from barnsite.core.words import counted, listed, number, sentence
from barnsite.planner.fixes.proof import Fix
from barnsite.planner.herd import HerdLimits, head_of
from barnsite.planner.plan import Plan
from barnsite.reports.as_json import finding_as_json, jsonable
from barnsite.reports.outline import RECALLED_MEANS, VERDICT_WORDS

if TYPE_CHECKING:
    from barnsite.planner.places import Place
    from barnsite.reports.terminal import Page

FORMAT = "barnsite-plan/1"
PROVISIONAL = f"What is marked provisional rests on values that are {RECALLED_MEANS}."


def plan_as_json(plan: Plan, file: str) -> dict[str, object]:
    review, places = plan.proposal.review, {place.structure.id: place for place in plan.places}
    standing = [structure.id for structure in plan.proposal.farm.structures if structure.status != "closing"]
    return {
        "format": FORMAT,
        "file": file,
        "version": __version__,
        "as_of": review.as_of.isoformat(),
        "verdict": review.verdict.value,
        "buildable_acres": {id_: jsonable(places[id_].area.acres) if id_ in places else None for id_ in standing},
        "buildable": {id_: _place_as_json(place) for id_, place in places.items()},
        "fixes": [fix_as_json(fix) for fix in plan.remedies.fixes],
        "unfixed": [{"finding": finding_as_json(each.finding), "why": each.why} for each in plan.remedies.unfixed],
        "herd": plan.herd and _herd_as_json(plan.herd),
    }


def _place_as_json(place: "Place") -> object:
    excluded = [
        {
            "target": zone.setback.target,
            "cite": zone.setback.cite,
            "setback_ft": zone.setback.feet,
            "acres": zone.acres,
            "provisional": zone.setback.provisional,
        }
        for zone in place.area.zones
    ]
    return {
        "fits": place.fits,
        "fits_as_drawn": place.fits_as_drawn if place.drawn else None,
        "provisional": place.area.provisional,
        "excluded": jsonable(excluded),
        "layers_not_supplied": list(place.area.unchecked),
        "caveats": list(place.area.caveats),
    }


def fix_as_json(fix: Fix) -> dict[str, object]:
    return {
        "kind": fix.kind,
        "subject": fix.subject,
        "message": fix.words,
        "provisional": fix.provisional,
        "figures": jsonable(fix.figures),
        "price_usd": jsonable(fix.price),
        "mends": [{"cite": f.cite, "subject": f.subject, "authority": f.authority} for f in fix.mends],
        "caveats": list(fix.caveats),
        "recalled": [basis.id for basis in fix.recalled],
    }


def _herd_as_json(herd: HerdLimits) -> dict[str, object]:
    return {
        "animal": herd.animal,
        "head": herd.head,
        "largest": herd.largest,
        "beyond": herd.beyond or None,
        "provisional": herd.provisional,
        "thresholds": [
            {"head": each.head, "message": each.words, "cite": each.cite, "provisional": each.provisional}
            for each in herd.thresholds
        ],
        "caveats": list(herd.caveats),
    }


def marked(words: str, provisional: bool) -> str:
    return f"{words} [provisional]" if provisional else words


def fix_words(fix: Fix) -> str:
    return marked(f"{fix.words} It costs {fix.price}." if fix.price is not None else fix.words, fix.provisional)


def named(findings: Sequence[Finding]) -> str:
    labels = (
        f"{f.cite} ({whose})" if (whose := listed(filter(None, [f.subject, f.authority]))) else f.cite for f in findings
    )
    return listed(dict.fromkeys(labels))


def fit_words(place: "Place") -> str:
    if place.structure.status in ("existing", "altered"):
        return "That is for one built new. The one that stands may be excused."
    if place.fits is None:
        return "Draw it to learn whether it fits."
    if place.fits_as_drawn:
        return "It fits where it is drawn."
    if place.placement is None:
        return "It fits nowhere, however it is turned."
    return f"It fits{' elsewhere' if place.drawn else ''}{', if turned' if place.placement.clockwise else ''}."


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
        page.line(f"Mends {named(fix.mends)}.", indent=5)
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
    parts = [f"{counted(mended, 'finding')} can be mended"] if mended else []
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
    page.pairs((f"From {t.head:,}", marked(f"{t.words} ({t.cite})", t.provisional)) for t in herd.thresholds)


def print_applied(page: "Page", fixes: Sequence[Fix], verdict: str | None) -> None:
    page.heading("Applied")
    for fix in fixes:
        page.line(fix_words(fix), indent=2)
    if verdict is None:
        page.line("There is no fix to make, so no file was written.", indent=2)
    else:
        page.line(f"The verdict on the new file: {VERDICT_WORDS[Verdict(verdict)].lower()}.", indent=2, style="bold")
