"""Worksheet 2: the odor score of a facility or of one cluster."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from barnsite.core.facts import NONE, Truth, Unknown, all_of, any_of, given, known_or, missing, unknown
from barnsite.core.findings import Basis, Working
from barnsite.core.schema import OR_NONE
from barnsite.core.spans import NOTHING, Span
from barnsite.core.words import feet, number
from barnsite.siting.documents.distances import FAR, UNNAMED, Nearby
from barnsite.siting.documents.odor import Scoring
from barnsite.siting.documents.structure import Structure
from barnsite.siting.farm import Farm
from barnsite.siting.odor.charts import WORKSHEET, Emission, emission, emits, separation_row

_SECTION = "ATCP 51.14"


@dataclass(frozen=True, slots=True)
class Worksheet:
    emissions: tuple[Emission, ...]
    distances_ft: tuple[Decimal | Unknown, ...]
    """From each emitting structure to the one nearest affected neighbor."""
    predicted: Decimal | Unknown
    wind: Decimal | Unknown
    adjusted_ft: Decimal | Unknown
    separation: Span[Decimal]
    credits: Span[Decimal]
    neighbors_complete: Truth
    """Whether no nearer neighbor may have been missed."""
    bases: tuple[Basis, ...]

    @property
    def score(self) -> Span[Decimal]:
        if isinstance(self.predicted, Unknown):
            return Span(-FAR, FAR, missing(self.predicted, self.separation.exact, self.credits.exact))
        return self.separation + self.credits + Span.of(-self.predicted)


def left_out(farm: Farm) -> set[str]:
    """The named neighbors that are not affected neighbors."""
    return newer_neighbors(farm) | {
        neighbor.id
        for neighbor in farm.application.odor.neighbors
        if neighbor.owned_by_operator or neighbor.agreed_to_exclusion
    }


def newer_neighbors(farm: Farm) -> set[str]:
    newer = {neighbor.id for neighbor in farm.application.odor.neighbors if neighbor.since_earlier_approval}
    return newer if newer and was_approved(farm) is not False else set()


def was_approved(farm: Farm) -> Truth:
    """Whether any town or county has approved the facility before."""
    facility = farm.application.facility
    apart = (known_or(each.approved_au, NONE) for each in facility.by_authority)
    approvals = (given(units, lambda known: known not in (NONE, 0)) for units in (facility.approved_au, *apart))
    return farm.kind != "new" and any_of(*approvals)


def affected(farm: Farm, structure: Structure) -> Nearby:
    everyone = structure.distances_ft.to("neighbor")
    counted = everyone.without(left_out(farm))
    if everyone.features and not counted.features and everyone.accuracy_ft is None:
        question = "Every neighbor named here is left out. How far is the nearest one that counts?"
        rest = unknown(f"structures.{structure.id}.distances_ft.neighbor", question, OR_NONE)
        return Nearby(complete_to_ft=Decimal(0), rest=rest)
    return counted


def worksheet(farm: Farm, structures: list[Structure], scoring: Scoring) -> Worksheet:
    law = farm.law
    emissions = tuple(emission(law, structure) for structure in structures if emits(structure))
    nearest_ft, neighbor, complete = _nearest_neighbor(farm, structures)
    distances = tuple(_distance(farm, entry.structure, neighbor) for entry in emissions)
    predicted = sum(
        (entry.odor for entry in emissions), missing(farm.application.structures) if not farm.structures else Decimal(0)
    )
    bases: list[Basis] = [law.provision(f"{WORKSHEET} method"), *(b for entry in emissions for b in entry.bases)]
    if any(s.kind == "waste_storage" and not s.is_storage_structure for s in structures):
        bases.append(law.provision("ATCP 51.01(44)"))
    wind = scoring.wind_multiplier
    if isinstance(wind, Unknown):
        row = given(scoring.direction, lambda direction: law.number(f"wind.{direction}"))
        wind = given(row, lambda known: known.amount)
        bases += [] if isinstance(row, Unknown) else [row]
    moment = sum((entry.odor * distance for entry, distance in zip(emissions, distances, strict=True)), Decimal(0))
    adjusted = nearest_ft * wind if predicted == 0 else moment * wind / predicted
    separation = _separation(farm, scoring, adjusted, bases)
    credits = sum(_credits(farm, bases), NOTHING)
    return Worksheet(emissions, distances, predicted, wind, adjusted, separation, credits, complete, tuple(bases))


def _nearest_neighbor(farm: Farm, structures: list[Structure]) -> tuple[Decimal | Unknown, str, Truth]:
    """Its distance and name, and whether it is sure to be the nearest."""
    around = [affected(farm, structure) for structure in structures if structure.is_livestock_structure]
    known = ((distance, name) for nearby in around for name, distance in nearby.known.items())
    distance, name = min(known, default=(FAR, UNNAMED))
    mapped = (nearby.complete_within(distance) for nearby in around if nearby.accuracy_ft is not None)
    unmeasured = (d for nearby in around for d in nearby.features.values() if isinstance(d, Unknown))
    nowhere = missing(*(nearby.nearest for nearby in around), farm.application.odor.spreadsheet_score)
    return distance if distance < FAR else nowhere, name, all_of(*mapped, *unmeasured)


def _distance(farm: Farm, structure: Structure, neighbor: str) -> Decimal | Unknown:
    nearby = affected(farm, structure)
    for name in (neighbor, UNNAMED):
        if name in nearby.features:
            return nearby.features[name]
    if neighbor == UNNAMED and nearby.features:
        return nearby.nearest
    question = "How far is it from the neighbor that is nearest to the facility, however far that is?"
    return nearby.rest if nearby.rest.needs else unknown(f"structures.{structure.id}.distances_ft.neighbor", question)


def _separation(farm: Farm, scoring: Scoring, adjusted_ft: Decimal | Unknown, bases: list[Basis]) -> Span[Decimal]:
    if isinstance(scoring.separation_score, Decimal):
        return Span.of(scoring.separation_score)
    if isinstance(adjusted_ft, Unknown):
        return Span.of(missing(adjusted_ft, scoring.density))
    densities = ("low", "high") if isinstance(scoring.density, Unknown) else (scoring.density,)
    rows, on_chart = zip(*(separation_row(farm.law, density, adjusted_ft) for density in densities), strict=True)
    bases += rows
    scores = [row.amount for row in rows]
    if all(on_chart) or isinstance(scoring.density, Unknown):
        return Span(min(scores), max(scores) if all(on_chart) else FAR, missing(scoring.density))
    return Span(min(scores), FAR, scoring.separation_score)


def _credits(farm: Farm, bases: list[Basis]) -> Iterator[Span[Decimal]]:
    plans = farm.application.plans
    required = all_of(plans.training, plans.incident_response)
    for name, earned in (("required_plans_credit", required), ("odor_plan_credit", plans.odor_management)):
        credit = farm.law.number(name)
        if earned is not False:
            bases.append(credit)
            yield Span(Decimal(0), credit.amount, earned) if isinstance(earned, Unknown) else Span.of(credit.amount)


def workings(sheet: Worksheet, cluster: str | None) -> Iterator[Working]:
    suffix = f", cluster {cluster}" if cluster else ""
    rows = tuple(
        (
            entry.structure.id,
            number(entry.number),
            number(entry.area_sqft, 0),
            number(entry.multiplier, 4),
            number(entry.odor),
            "unknown" if isinstance(share := _share(entry, sheet), Unknown) else f"{number(share, 0)}%",
            number(distance, 0),
        )
        for entry, distance in zip(sheet.emissions, sheet.distances_ft, strict=True)
    )
    columns = ("Structure", "Odor number", "Area, sq ft", "Practices", "Odor", "Share", "Neighbor, ft")
    sources = tuple(entry.structure.id for entry in sheet.emissions)
    yield Working("odor_sources", f"Predicted odor{suffix}", WORKSHEET, columns, rows, cluster, _SECTION, sources)
    steps = (
        ("Wind multiplier", number(sheet.wind)),
        ("Weighted distance, times the wind multiplier", known_or(given(sheet.adjusted_ft, feet), "unknown")),
        ("Separation score", shown(sheet.separation)),
        ("Plus credits for plans", shown(sheet.credits)),
        ("Less predicted odor", number(sheet.predicted)),
        ("Odor score", shown(sheet.score)),
    )
    yield Working("odor_score", f"Odor score{suffix}", WORKSHEET, ("Step", "Figure"), steps, cluster, _SECTION)


def _share(entry: Emission, sheet: Worksheet) -> Decimal | Unknown:
    return Decimal(0) if sheet.predicted == 0 else entry.odor * 100 / sheet.predicted


def shown(span: Span[Decimal], against: Decimal | None = None) -> str:
    if span.low == span.high:
        return number(span.low, against=against)
    return f"at least {number(span.low, against=against)}" if span.low > 0 else "unknown"
