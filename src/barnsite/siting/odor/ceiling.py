"""The most that worksheet 2 could give, however the missing facts turn out."""

from decimal import Decimal

from barnsite.core.facts import UNKNOWN, Unknown, known_or
from barnsite.siting.documents.distances import FAR
from barnsite.siting.documents.odor import SOURCES, Scoring
from barnsite.siting.documents.structure import Structure
from barnsite.siting.farm import Farm
from barnsite.siting.odor.charts import Emission, kindest_wind, most_separation, separation_row
from barnsite.siting.odor.worksheet import Worksheet, affected, worksheet

UNMEASURED_FT = Decimal(3000)
"""How far a structure may be from a neighbor who is near enough to the facility for a score to be needed."""


def highest_score(farm: Farm, structures: list[Structure], scoring: Scoring) -> Decimal:
    """It takes no typed separation score on trust."""
    law, sheet = farm.law, worksheet(farm, structures, scoring.but(separation_score=UNKNOWN))
    if isinstance(exact := sheet.score.exact, Decimal):
        return exact
    adjusted_ft = _farthest_ft(farm, sheet) * known_or(sheet.wind, kindest_wind(law).amount)
    row, is_on_chart = separation_row(law, known_or(scoring.density, "low"), adjusted_ft)
    separation = row.amount if is_on_chart else most_separation(law, adjusted_ft)[0]
    return separation + sheet.credits.high - sum(known_or(entry.odor, Decimal(0)) for entry in sheet.emissions)


def _farthest_ft(farm: Farm, sheet: Worksheet) -> Decimal:
    """The greatest weighted distance. A structure of unknown odor counts in full if it is beyond that, or else not."""
    weight = moment = Decimal(0)
    unweighed = []
    for entry, given_ft in zip(sheet.emissions, sheet.distances_ft, strict=True):
        nearby = affected(farm, entry.structure)
        distance = known_or(given_ft, max(UNMEASURED_FT, nearby.at_least_ft or 0, *nearby.known.values()))
        if isinstance(entry.odor, Unknown):
            unweighed.append((distance, _most_odor(farm, entry)))
        else:
            weight, moment = weight + entry.odor, moment + entry.odor * distance
    for distance, odor in sorted(unweighed, reverse=True):
        if not weight or distance * weight > moment:
            if odor == FAR:
                return Decimal(distance)
            weight, moment = weight + odor, moment + odor * distance
    return moment / weight if weight else UNMEASURED_FT


def _most_odor(farm: Farm, entry: Emission) -> Decimal:
    if isinstance(entry.area_sqft, Unknown):
        return FAR
    rows = (farm.law.number(f"odor_number.{code}").amount for code in SOURCES[entry.structure.kind].values())
    return known_or(entry.number, max(rows)) * entry.area_sqft / farm.law.number("odor_area_unit").amount
