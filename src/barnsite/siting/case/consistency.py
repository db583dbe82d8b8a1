"""ATCP 51.30: the applicant's figures beside the recomputed ones, and beside each other."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from barnsite.core.facts import Unknown, given_both, known_or, missing
from barnsite.core.findings import Doubt, Evidence, Finding, Outcome, Part, Review, Topic, Working
from barnsite.core.words import listed, number, spaced, upper_first
from barnsite.law.entries import Value
from barnsite.law.in_force import Details, Rule
from barnsite.law.registry import Registry, Rules
from barnsite.siting.animal_units import own_size
from barnsite.siting.documents.application import Application
from barnsite.siting.documents.case import Claimed
from barnsite.siting.documents.distances import FAR, TARGETS
from barnsite.siting.documents.structure import Shape
from barnsite.siting.doubts import CONSISTENCY, TURNS_ON, doubted
from barnsite.siting.farm import Farm
from barnsite.siting.readings.other_sizes import SHAPE_SLACK
from barnsite.siting.size_doubts import STATED_UNITS
from barnsite.siting.waste.capacity import usable_storage

_VOLUME_SLACK = Decimal("0.01")


@dataclass(frozen=True, slots=True)
class Comparison:
    rule: Rule
    id: str
    """What an explanation calls it by."""
    what: str
    stated: Decimal
    found: Decimal | Unknown
    unit: str = ""
    source: str = "it works out to"
    slack: Decimal = Decimal(0)
    """How far the two may differ, beyond rounding."""
    limits: Sequence[Value[Decimal]] = ()
    """The legal limits that rounding may not cross."""
    less_is_cautious: bool = True

    def shown(self, figure: Decimal | Unknown) -> str:
        if figure == FAR:
            return "none"
        digits = number(figure, 3 if self.limits else 1, against=self.stated)
        return digits if isinstance(figure, Unknown) else f"{digits} {self.unit}".strip()

    def agrees_with(self, found: Decimal) -> bool:
        if FAR in (self.stated, found):
            return self.stated == found
        last_place = Decimal(1).scaleb(min(0, int(self.stated.as_tuple().exponent)))
        close = abs(self.stated - found) < last_place or abs(self.stated - found) <= self.slack
        return close and all(limit.holds_for(self.stated) is limit.holds_for(found) for limit in self.limits)

    def finding(self, application: Application) -> Finding:
        rule, states = self.rule.read("agreement"), f"The application gives {self.what} as {self.shown(self.stated)}"
        if isinstance(self.found, Unknown):
            return rule.needs(self.found, f"{states}, which cannot be checked yet.")
        details: Details = {"measured": self.shown(self.stated), "limit": self.shown(self.found)}
        if self.agrees_with(self.found):
            return rule.meets(f"{states}, and {self.source} {self.shown(self.found)}.", **details)
        differs = f"{states}, but {self.source} {self.shown(self.found)}."
        if self.stated == FAR:
            differs += " The applicant may have meant that none is near."
        elif self.less_is_cautious and self.stated < self.found:
            differs += " The stated figure is the more cautious one."
        return doubted(rule, application, Doubt(self.id, self.shown(self.stated), self.shown(self.found)), differs)


_COMPARISONS = Registry[[Farm, Claimed, Review], Comparison]()
RULES = Rules[Farm, Claimed]()


def review(farm: Farm, standards: Review) -> Part:
    """`standards` holds the recomputed figures."""
    claimed = farm.application.claimed or Claimed.model_construct()
    compared = list(_COMPARISONS.apply(farm.law, None, farm, claimed, standards))
    rows = tuple((upper_first(c.what), c.shown(c.stated), c.shown(c.found)) for c in compared)
    working = Working("claims", "The applicant's figures", CONSISTENCY, ("Figure", "Stated", "Set against"), rows)
    return Part(
        (*(c.finding(farm.application) for c in compared), *RULES.apply(farm.law, None, farm, claimed)),
        workings=(working,) if rows else (),
    )


@_COMPARISONS.under(CONSISTENCY)
def animal_units(rule: Rule, farm: Farm, claimed: Claimed, standards: Review) -> Iterator[Comparison]:
    if isinstance(claimed.animal_units, Decimal):
        limits = [farm.law.number("state_threshold"), farm.law.number("large_facility")]
        rule, found = rule.using(*farm.size.bases).on(Evidence.COMPUTED).bearing_on(Topic.SIZE), farm.size.units
        stated, what = claimed.animal_units, STATED_UNITS
        yield Comparison(rule, what, f"the {what}", stated, found, limits=limits, less_is_cautious=False)


@_COMPARISONS.under(CONSISTENCY)
def odor_score(rule: Rule, farm: Farm, claimed: Claimed, standards: Review) -> Iterator[Comparison]:
    scored = [finding for finding in standards.findings if finding.topic is Topic.ODOR]
    if isinstance(claimed.odor_score, Unknown) or all(finding.outcome is Outcome.EXEMPT for finding in scored):
        return
    score: Decimal | Unknown | None = standards.figures["odor_score"]
    if score is None:
        score = missing(*(finding.waits_for for finding in scored))
        if not score.needs:
            score = missing(farm.application.odor.spreadsheet_score, farm.application.odor.separation_score)
    rule = rule.using(*(basis for finding in scored for basis in finding.rests_on)).bearing_on(Topic.ODOR)
    if any(finding.evidence is Evidence.COMPUTED for finding in scored):
        rule = rule.on(Evidence.COMPUTED)
    limits = [farm.law.number("odor_score"), farm.law.number("odor_score_floor")]
    has_spreadsheet = isinstance(farm.application.odor.spreadsheet_score, Decimal)
    id_ = "claimed odor score" if has_spreadsheet else "odor score"
    yield Comparison(rule, id_, "the odor score", claimed.odor_score, score, limits=limits)


@_COMPARISONS.under(CONSISTENCY)
def storage(rule: Rule, farm: Farm, claimed: Claimed, standards: Review) -> Iterator[Comparison]:
    rule = rule.bearing_on(Topic.STORAGE)
    computed, usable = rule.on(Evidence.COMPUTED), usable_storage(farm).exact
    third, fourth = claimed.worksheet_3_storage_cuft, claimed.worksheet_4_storage_cuft
    if isinstance(fourth, Decimal):
        what = "storage on worksheet 4"
        yield Comparison(computed, what, f"the {what}", fourth, usable, "cu ft", slack=fourth * _VOLUME_SLACK)
    if isinstance(third, Decimal):
        alone, what = isinstance(fourth, Unknown), "storage on worksheet 3"
        source = "it works out to" if alone else "worksheet 4 has"
        found, slack = known_or(fourth, usable), third * _VOLUME_SLACK
        yield Comparison(
            computed if alone else rule,
            what,
            f"the {what}",
            third,
            found,
            "cu ft",
            source,
            slack,
            less_is_cautious=alone,
        )


@_COMPARISONS.under(CONSISTENCY)
def distances(rule: Rule, farm: Farm, claimed: Claimed, standards: Review) -> Iterator[Comparison]:
    """A stated `none` is not contradicted by something that is too far off for any standard."""
    farthest = farm.law.number("odor_exempt_distance").amount
    for structure in (structure for structure in farm.structures if structure.id in claimed.distances_ft):
        for target in TARGETS:
            stated, nearby = claimed.distances_ft[structure.id].to(target).nearest, structure.distances_ft.to(target)
            if isinstance(stated, Unknown) or (stated == FAR and farthest < nearby.nearest_known < FAR):
                continue
            found = nearby.nearest
            if (
                isinstance(found, Unknown)
                and nearby.known
                and nearby.nearest_known <= stated + (nearby.accuracy_ft or 0)
            ):
                found = nearby.nearest_known  # a layer that may miss some still bears out, or refutes, this figure
            what = f"the distance from {structure.name} to the nearest {spaced(target)}"
            rule = rule.about(structure.id).on(nearby.evidence()).bearing_on(*TURNS_ON[target])
            id_ = f"claimed distance from {structure.id} to {spaced(target)}"
            yield Comparison(rule, id_, what, stated, found, "ft", slack=nearby.accuracy_ft or Decimal(0))


@_COMPARISONS.under(CONSISTENCY)
def shapes(rule: Rule, farm: Farm, claimed: Claimed, standards: Review) -> Iterator[Comparison]:
    """A top area and a depth say how much it could hold at most, whatever its sides."""
    for each in farm.of_kind("waste_storage"):
        if not isinstance(shape := each.shape, Shape):
            continue
        area, volume, its = shape.top_area_sqft, shape.volume_cuft, rule.about(each.id).on(Evidence.COMPUTED)
        sizes = [("area", each.area_sqft, area, "sq ft", "give"), ("volume", each.volume_cuft, volume, "cu ft", "give")]
        box = known_or(area, each.area_sqft) * shape.depth_ft
        if isinstance(volume, Unknown) and given_both(each.volume_cuft, box, Decimal.__gt__) is True:
            sizes.append(("volume", each.volume_cuft, box, "cu ft", "give at most"))
        for what, stated, found, unit, give in sizes:
            if isinstance(stated, Decimal) and isinstance(found, Decimal):
                names = f"{what} of {each.id}", f"the {what} of {each.name}"
                source, slack = f"its dimensions {give}", found * SHAPE_SLACK
                yield Comparison(its, *names, stated, found, unit, source, slack, less_is_cautious=False)


@RULES.under(CONSISTENCY)
def housing(rule: Rule, farm: Farm, claimed: Claimed) -> Iterator[Finding]:
    """Judged once every barn has a capacity. Animals may be on pasture, so a shortfall is a question."""
    places = [structure for structure in farm.of_kind("housing", "animal_lot") if structure.status != "closing"]
    sized = {place.id: place.capacity_au for place in places if isinstance(place.capacity_au, Decimal)}
    if not sized or any(place.kind == "housing" and place.id not in sized for place in places):
        return
    own = own_size(farm.law, farm.application)
    herd = own.units if farm.application.facility.others else known_or(claimed.animal_units, own.units)
    if isinstance(herd, Unknown):
        return
    room, rule = sum(sized.values(), Decimal(0)), rule.using(*own.bases).on(Evidence.COMPUTED)
    has, wants = number(room, 3, against=herd), number(herd, 3, against=room)
    details: Details = {"measured": f"{has} animal units", "limit": f"{wants} animal units"}
    if room >= herd:
        yield rule.meets(f"The housing and lots hold {has} animal units, enough for the {wants} claimed.", **details)
        return
    unsized = listed([place.name for place in places if place.id not in sized])
    message = f"The housing and lots hold {has} animal units, fewer than the {wants} claimed."
    finding = rule.needs_decision(f"{message} The applicant should say where the rest will be kept.", **details)
    yield finding.advising(f"No capacity is given for {unsized}.") if unsized else finding
