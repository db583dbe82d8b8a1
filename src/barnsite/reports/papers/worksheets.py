"""The figures that the state's five worksheets ask for, in their order. A companion to the form, never the form."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from decimal import ROUND_DOWN, Decimal
from functools import partial

from barnsite.core.facts import Nil, Unknown, known_or
from barnsite.core.findings import Finding, Outcome, Review, Topic
from barnsite.core.words import feet, number, spaced, upper_first
from barnsite.engineering.measures import volume_words
from barnsite.geo.compass import POINTS
from barnsite.law.citations import is_within
from barnsite.law.entries import link
from barnsite.reports.level_chart import level_charts
from barnsite.reports.papers.dossier import Dossier
from barnsite.reports.papers.odor_details import chart_rows, neighbors_left_out
from barnsite.reports.papers.parts import (
    bases_of,
    doubts,
    findings_table,
    highlights,
    joined,
    or_blank,
    overall,
    result,
    said,
    working_blocks,
)
from barnsite.reports.papers.tree import (
    Aside,
    Block,
    Callout,
    Facts,
    Figure,
    Heading,
    Link,
    NewPage,
    Paper,
    Paragraph,
    Strong,
    Text,
    Title,
)
from barnsite.siting.approval import baseline_of
from barnsite.siting.documents.distances import FAR, Nearby
from barnsite.siting.documents.nutrients import Checklist
from barnsite.siting.documents.odor import Odor
from barnsite.siting.documents.structure import Certification, Structure
from barnsite.siting.farm import Farm
from barnsite.siting.waste.inflow import storage_need
from barnsite.siting.waste.volumes import storm_rain_in

_FORM = "ATCP 51 App. A"
_WHOLE_UNITS = ("sq ft", "cu ft")
_ONLY_SAID = Aside(" (so the applicant says; only the signed paper can show it)")
_Pairs = list[tuple[str, Text]]


@dataclass(frozen=True, slots=True)
class WorksheetPage:
    number: int
    subject: str
    cite: str
    topic: Topic
    figures: Callable[[Dossier], Iterator[Block]]

    def findings(self, review: Review) -> list[Finding]:
        own = [finding for finding in review.findings if is_within(finding.cite, self.cite)]
        return own + [finding for finding in review.findings if self.topic in finding.bears_on and finding not in own]

    def blocks(self, dossier: Dossier) -> Iterator[Block]:
        """All but its heading. Its own headings are of the second level."""
        if findings := self.findings(dossier.review):
            standing = "Result under ", Link(f"s. {self.cite}", link(self.cite)), ": ", result(overall(findings), ", ")
            yield Paragraph(standing, introduces=True)
        exempting = [finding for finding in findings if finding.outcome is Outcome.EXEMPT and finding.subject is None]
        if remarkable := [finding for finding in findings if not finding.settled or finding in exempting]:
            yield findings_table(finding.but(advice=()) for finding in remarkable)
            yield from doubts(bases_of(remarkable))
        yield from self.figures(dossier)


def paper(dossier: Dossier) -> Paper:
    review = dossier.review
    warning = (
        "Copy these figures onto the application and worksheets of ",
        Link("ch. ATCP 51, Appendix A", link(_FORM)),
        ", and file those. barnsite has not seen the printed form: the five worksheets are in the state's order, but "
        "the lines within each may differ from the state's.",
    )
    blocks: list[Block] = [
        Title(review.title, "Companion to worksheets 1 to 5"),
        Callout("open", "This is not the state's form", warning),
    ]
    for sheet in WORKSHEETS:
        blocks += [Heading(f"For worksheet {sheet.number}: {sheet.subject}"), *sheet.blocks(dossier)]
        blocks += _spreading_maps(dossier) if sheet.figures is _nutrients else ()
    return Paper(f"Companion to the worksheets, not the state's form: {review.title}", blocks, dossier.stamp)


def _workings(dossier: Dossier, *ids: str) -> Iterator[Block]:
    for working in dossier.review.workings:
        if working.id in ids:
            heading, table = working_blocks(working)
            yield from (Heading(working.title, 2) if working.cite.startswith(_FORM) else heading, table)


def _shown(fact: object, unit: str = "") -> Text:
    match fact:
        case bool():
            return "Yes" if fact else "No"
        case Decimal():
            return f"{number(fact, 0 if unit in _WHOLE_UNITS else 2)} {unit}".strip()
        case str():
            return upper_first(spaced(fact))
        case Nil():
            return "None"
    return or_blank(fact, "not given")


def _animal_units(dossier: Dossier) -> Iterator[Block]:
    facility = dossier.application.facility
    earlier: _Pairs = [
        ("Kept when approval began", _shown(baseline_of(dossier.farm).units, "animal units")),
        ("Approved before", _shown(facility.approved_au, "animal units")),
    ]
    kind = dossier.farm.kind
    yield Facts(
        [
            *highlights(dossier.review.highlighted("animal_units")),
            ("Facility", _shown(kind)),
            *(earlier if kind != "new" else []),
        ]
    )
    yield from _workings(dossier, "animal_units")
    on_size = (finding for finding in dossier.review.findings if finding.topic is Topic.SIZE)
    yield from (Paragraph(said(finding)) for finding in on_size if not is_within(finding.cite, "ATCP 51.04"))


def _odor(dossier: Dossier) -> Iterator[Block]:
    plans = dossier.application.plans
    yield Facts(
        [
            *highlights(dossier.review.highlighted("odor_score")),
            *_outlook(dossier.application.odor),
            ("Credit taken for a training plan", _shown(plans.training)),
            ("Credit taken for an incident response plan", _shown(plans.incident_response)),
            ("Credit taken for an odor management plan", _shown(plans.odor_management)),
        ]
    )
    yield from chart_rows(dossier)
    yield from _workings(dossier, "odor_sources", "odor_score")
    yield from neighbors_left_out(dossier)
    yield from _notes(dossier, "ATCP 51.14")


def _outlook(odor: Odor) -> _Pairs:
    direction = known_or(odor.direction, "")
    facts = {
        "Nearest affected neighbor": direction and f"To the {POINTS[direction]}",
        "Density of neighbors": odor.density,
    }
    return [(label, upper_first(fact)) for label, fact in facts.items() if isinstance(fact, str) and fact]


def _nutrients(dossier: Dossier) -> Iterator[Block]:
    checklist = dossier.application.nutrients.checklist
    answers: _Pairs = [("Nutrient checklist", _shown(checklist))]
    if isinstance(checklist, Checklist):
        answers = [
            ("Checklist wholly answered", _shown(checklist.all_answered)),
            ("Planner is qualified", _shown(checklist.planner_qualified)),
            ("Planner is the operator", _shown(checklist.planner_is_operator)),
            (
                "Signed by both",
                (_shown(checklist.signed_by_both), _ONLY_SAID if checklist.signed_by_both is True else ""),
            ),
        ]
    storage = ("Storage needed", _volume(storage_need(dossier.farm)))
    land, capacity = (highlights(dossier.review.highlighted(id_)) for id_ in ("spreading_land", "usable_storage"))
    land = list(land) or [("Spreading land", or_blank(None, "acres"))]
    yield Facts([*land, *_acres_for_each_unit(dossier), storage, *capacity, *answers])
    yield from _workings(dossier, "manure", "spreading")
    yield from _workings(dossier, "spreadable_land", "field_acres")
    yield from _workings(dossier, "consent", "phosphorus", "field_balance", "book_figures")
    yield from _notes(dossier, "ATCP 51.16")


def _acres_for_each_unit(dossier: Dossier) -> _Pairs:
    """Rounded down, so that it never seems to reach a ratio that it falls short of."""
    acres, units = dossier.review.figures.get("spreading_acres"), dossier.review.figures["animal_units"]
    if acres is None or not units:
        return []
    ratio = (acres / units).quantize(Decimal("0.01"), ROUND_DOWN)
    return [("Acres for each animal unit", f"{number(acres)} / {number(units, 4)} = {ratio:,}")]


def _spreading_maps(dossier: Dossier) -> Iterator[Block]:
    if dossier.measured and dossier.measured.fields:
        from barnsite.reports.papers.map_pages import spreading_pages

        yield from spreading_pages(dossier)
        yield NewPage()


def _volume(cuft: Decimal | Unknown) -> Text:
    return volume_words(cuft) if isinstance(cuft, Decimal) else _shown(cuft)


def _notes(dossier: Dossier, *cites: str) -> Iterator[Block]:
    for note in dossier.review.notes:
        if note.cite and any(is_within(note.cite, cite) for cite in cites):
            yield Paragraph((Strong("Note. "), note.message, Aside(f" ({note.cite})")))


def _storage(dossier: Dossier) -> Iterator[Block]:
    farm = dossier.farm
    yield from _structures(farm.of_kind("waste_storage"), "waste storage", partial(_storage_facts, farm))
    yield from _workings(dossier, "storage", "inflow")
    yield from (Figure(*chart) for chart in level_charts(farm))
    yield from _workings(dossier, "levels")
    yield from _notes(dossier, "ATCP 51.18", "NR 151.05", "NR 243.17")


def _runoff(dossier: Dossier) -> Iterator[Block]:
    yield from _structures(dossier.farm.of_kind("animal_lot"), "animal lot", _lot_facts)
    yield from _structures(dossier.farm.of_kind("feed_storage"), "feed storage", _feed_facts)
    yield Paragraph("The applicant and an engineer or certified practitioner both sign the state's worksheet 5.")


def _structures(structures: Sequence[Structure], kind: str, facts: Callable[[Structure], _Pairs]) -> Iterator[Block]:
    if not structures:
        yield Paragraph(f"The application lists no {kind}.")
    for structure in structures:
        built: _Pairs = [] if structure.status == "new" else [("Built", _shown(structure.built_on))]
        yield Heading(f"{upper_first(kind)}: {structure.id}", 2)
        yield Facts([("Status", _shown(structure.status)), *built, *facts(structure)])


def _storage_facts(farm: Farm, storage: Structure) -> _Pairs:
    pairs: _Pairs = [("Construction", _shown(storage.construction)), ("Open to the rain", _shown(storage.open))]
    pairs += [("Under housing", "Yes")] if storage.under_housing is True else []
    if not isinstance(shape := storage.shape, Unknown):
        top = (shape.diameter_ft,) if shape.is_round else (shape.length_ft, shape.width_ft)
        sides = (_shown(side, "ft") for side in (*top, shape.depth_ft))
        pairs.append(("Diameter, depth" if shape.is_round else "Length, width, depth", joined(sides, ", ")))
        pairs.append(("Side slope, run to 1 of rise", _shown(shape.side_slope)))
    pairs.append(("Area at the top", _shown(storage.top_area_sqft, "sq ft")))
    if storage.open is not False:
        storm = _shown(storm_rain_in(farm, storage), "in"), " of rain; outside runoff "
        pairs.append(("25-year, 24-hour storm", (storm, _shown(storage.storm.outside_runoff_cuft, "cu ft"))))
    return [*pairs, ("Certified by", _certifier(storage.certification))]


def _certifier(certification: Certification | Nil | Unknown) -> Text:
    if not isinstance(certification, Certification):
        return _shown(certification)
    basis = certification.basis
    under = f", under s. ATCP 51.18(2)({basis})" if isinstance(basis, str) else ""
    return _shown(certification.by), under, _ONLY_SAID if isinstance(certification.by, str) else ""


def _lot_facts(lot: Structure) -> _Pairs:
    if lot.status in ("new", "altered"):
        return [("Meets NRCS standard 635", _shown(lot.meets_nrcs_635)), *_waters(lot)]
    return [("Phosphorus, by BARNY", _shown(lot.barny_p_lb, "lb a year")), *_waters(lot)]


def _feed_facts(feed: Structure) -> _Pairs:
    pairs = [("Area", _shown(feed.area_sqft, "sq ft")), ("Paved", _shown(feed.paved))]
    pairs.append(("Moisture of the wettest feed", _shown(feed.moisture_pct, "percent")))
    controls = {
        "Runoff is diverted": _if_given(feed.runoff_diverted),
        "Leachate is collected": _if_given(feed.leachate_collected),
        "Floor above water and rock": _if_given(feed.floor_clearance_ft, "ft"),
        "Has a subsurface system": _if_given(feed.subsurface_system),
    }
    return [*pairs, *((label, text) for label, text in controls.items() if text), *_waters(feed)]


def _if_given(fact: object, unit: str = "") -> Text:
    return "" if isinstance(fact, Unknown) else _shown(fact, unit)


def _waters(structure: Structure) -> _Pairs:
    distances = structure.distances_ft
    lake, stream = nearest(distances.to("navigable_lake")), nearest(distances.to("navigable_stream"))
    return [("Nearest navigable lake", lake), ("Nearest navigable stream", stream)]


def nearest(nearby: Nearby, against: Decimal | None = None) -> Text:
    if nearby.at_least_ft:
        return f"At least {feet(nearby.at_least_ft)}"
    if isinstance(distance := nearby.nearest, Unknown):
        return f"{feet(nearby.nearest_known)} to the nearest that is known" if nearby.known else _shown(distance)
    return "None is near" if distance == FAR else feet(distance, against=against)


WORKSHEETS = (
    WorksheetPage(1, "Animal units", "ATCP 51.04", Topic.SIZE, _animal_units),
    WorksheetPage(2, "Odor", "ATCP 51.14", Topic.ODOR, _odor),
    WorksheetPage(3, "Waste and nutrients", "ATCP 51.16", Topic.NUTRIENTS, _nutrients),
    WorksheetPage(4, "Waste storage", "ATCP 51.18", Topic.STORAGE, _storage),
    WorksheetPage(5, "Runoff", "ATCP 51.20", Topic.RUNOFF, _runoff),
)
