"""What worksheet 2 asks, of each structure and of the facility."""

from collections.abc import Iterator
from typing import Annotated, Literal, TypeAlias

from barnsite.core.facts import Unknown
from barnsite.core.parsers import Choices
from barnsite.core.schema import (
    Block,
    Choice,
    Conflict,
    Dollars,
    Feet,
    Flag,
    Maybe,
    Number,
    Several,
    Signed,
    SquareFeet,
    Text,
    ask,
    one_name,
    repeated_ids,
    require,
)

SOURCES = {
    "housing": {
        "dairy_stanchion": "DSDC",
        "dairy_slatted": "DBSS",
        "dairy_scrape": "DBSC",
        "dairy_alley_flush": "DBAF",
        "dairy_bedded_pack": "DBBP",
        "beef_slatted": "BFSF",
        "beef_scrape": "BFSC",
        "beef_bedded_pack": "BFBP",
        "pork_gestation_slatted": "PGSF",
        "pork_gestation_pull_plug": "PGPP",
        "pork_finishing_slatted": "PFSF",
        "pork_finishing_pull_plug": "PFPP",
        "pork_finishing_scrape": "PFSS",
        "pork_finishing_deep_bedded": "PFDB",
        "broiler_litter": "PBLT",
        "duck_liquid": "PDLQ",
        "layers": "PLAY",
        "turkey_duck_litter": "PTDL",
    },
    "waste_storage": {"storage_solid_stack": "WSSS", "storage_long_term": "WSLT", "storage_short_term": "WSST"},
    "animal_lot": {"lot_paved": "ALPV", "lot_unpaved_cattle": "UPDB", "lot_unpaved_swine_poultry": "UPSW"},
}
"""Chart 2's codes, by kind of structure. Only these kinds count toward the score."""
_SPECIES_BY_INITIALS = {"DS": "cattle", "DB": "cattle", "BF": "cattle", "PG": "swine", "PF": "swine"}
SPECIES_OF_SOURCE = {name: _SPECIES_BY_INITIALS.get(code[:2], "poultry") for name, code in SOURCES["housing"].items()}

PRACTICES = {
    "housing": {
        "diet_manipulation": "A1",
        "bio_filter": "B1",
        "oil_sprinkling": "B2",
        "fresh_water_flush": "B3",
        "treated_water_flush": "B4",
        "air_dam": "B5",
        "windbreak": "C1",
        "frequent_cleaning": "D1",
    },
    "waste_storage": {
        "anaerobic_digestion": "E1",
        "additives": "E2",
        "compost": "E3",
        "solids_separation": "E4",
        "water_treatment": "E5",
        "aeration": "F1",
        "bio_cover": "F2",
        "geotextile_cover": "F3",
        "impermeable_cover": "F4",
        "natural_crust": "F5",
        "bottom_fill": "F6",
        "windbreak": "G1",
    },
    "animal_lot": {"frequent_cleaning": "H1", "drag_lot": "H2", "moisture_control": "I1", "windbreak": "J1"},
}
"""Chart 3's codes, by kind of structure. One practice counts for each letter."""
SWINE_ONLY = frozenset({"oil_sprinkling", "air_dam"})


def _by_name_or_code(chart: dict[str, dict[str, str]]) -> Choices:
    codes = {code: name for rows in chart.values() for name, code in rows.items()}
    return Choices(dict.fromkeys(codes.values()), codes)


Source: TypeAlias = Annotated[str, one_name(_by_name_or_code(SOURCES))]
Practice: TypeAlias = Annotated[str, one_name(_by_name_or_code(PRACTICES))]
_COMPASS = {"north": "N", "east": "E", "south": "S", "west": "W"}
_COMPASS |= {f"{a}{b}": _COMPASS[a] + _COMPASS[b] for a in ("north", "south") for b in ("east", "west")}
Direction: TypeAlias = Annotated[Literal["N", "NE", "E", "SE", "S", "SW", "W", "NW"], Choice(_COMPASS)]
Density: TypeAlias = Annotated[Literal["low", "high"], Choice()]


class OtherPractice(Block):
    """A control practice that Chart 3 does not list."""

    id: Text = require("What is the practice called?")
    preapproved: Maybe[Flag] = ask("Has DATCP approved this practice beforehand?")
    multiplier: Maybe[Number] = ask("What multiplier did DATCP give it?")

    def conflicts(self) -> Iterator[Conflict]:
        if not isinstance(self.multiplier, Unknown) and not 0 < self.multiplier <= 1:
            yield ("multiplier",), "A multiplier is above 0 and at most 1."


class OdorSource(Block):
    source: Maybe[Source] = ask("Which row of Chart 2 describes this structure and its management?")
    practices: Maybe[Several[Practice]] = ask("Which odor control practices of Chart 3 does it use?")
    number: Maybe[Number] = ask("In place of the source: the odor number on the printed Chart 2.")
    multipliers: Maybe[Several[Number]] = ask("In place of the practices: the multipliers on the printed Chart 3.")
    other_practices: Several[OtherPractice] = ask("Practices that Chart 3 does not list.", ())
    area_sqft: Maybe[SquareFeet] = ask(
        "The area that gives off odor, if it is less than the whole: housing without its feed alleys, holding "
        "areas and parlor, or the surface of storage when full."
    )

    def conflicts(self) -> Iterator[Conflict]:
        for position, multiplier in enumerate(() if isinstance(self.multipliers, Unknown) else self.multipliers):
            if not 0 < multiplier <= 1:
                yield ("multipliers", position), "A multiplier is above 0 and at most 1."


class Scoring(Block):
    """What is asked of a whole facility, or of each of its clusters."""

    spreadsheet_score: Maybe[Signed] = ask("What odor score does DATCP's spreadsheet give?")
    direction: Maybe[Direction] = ask("In which direction from the facility is the nearest affected neighbor?")
    density: Maybe[Density] = ask("Is the density of neighbors low or high, as worksheet 2 defines it?")
    wind_multiplier: Maybe[Number] = ask("In place of the direction: the multiplier on the printed worksheet.")
    separation_score: Maybe[Number] = ask("In place of the density: the separation score on the printed Chart 1.")


class Cluster(Scoring):
    id: Text = require("What is the cluster called?")
    structures: Several[Text] = require("The ids of its structures.")
    separation_ft: Maybe[Feet] = ask("How far is this cluster from the nearest structure of any other?")


class Neighbor(Block):
    """A neighbor that the distances name, and why it may not count."""

    id: Text = require("The name that the distances use for it.")
    owned_by_operator: Flag = ask("Does the operator own it?", False)
    agreed_to_exclusion: Flag = ask("Has its owner affirmatively agreed to be left out?", False)
    since_earlier_approval: Flag = ask("Did it come after an earlier approval that scored the odor?", False)


class Odor(Scoring):
    clusters: Several[Cluster] = ask("Groups of structures that are to be scored apart.", ())
    neighbors: Several[Neighbor] = ask("Named neighbors that do not count.", ())
    approved_below_standard: Maybe[Flag] = ask(
        "Has the town or county chosen, with written reasons, to accept a score under the standard?"
    )
    practice_prices_usd: Maybe[dict[Practice, Dollars]] = ask("What each practice would cost, to rank the fixes.")

    def conflicts(self) -> Iterator[Conflict]:
        yield from repeated_ids("clusters", self.clusters)
        yield from repeated_ids("neighbors", self.neighbors)
        if len(self.clusters) == 1:
            yield ("clusters",), "One cluster is the whole facility. Give two or more, or leave this out."
