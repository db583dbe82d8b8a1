"""One structure. A key's `kinds` and `statuses` say which structures it is asked of."""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from functools import partial
from typing import Annotated, Literal, Self, TypeAlias, get_args

from pydantic import PrivateAttr

from barnsite.core import parsers
from barnsite.core.facts import Unknown, given_both, known_or
from barnsite.core.messages import choice, say
from barnsite.core.schema import (
    OR_NONE,
    Block,
    Choice,
    Conflict,
    CubicFeet,
    DayOrYear,
    Feet,
    Flag,
    Inches,
    Maybe,
    OrNone,
    Parsed,
    Percent,
    Pounds,
    SquareFeet,
    Text,
    Units,
    aliases,
    ask,
    quantity,
    require,
    section,
)
from barnsite.core.words import listed, spaced
from barnsite.engineering.measures import circle_sqft
from barnsite.siting.documents.distances import TARGETS, Distances, Target
from barnsite.siting.documents.odor import PRACTICES, SOURCES, OdorSource
from barnsite.siting.documents.site import GeoJson

Kind: TypeAlias = Literal["housing", "milking_parlor", "animal_lot", "waste_storage", "feed_storage", "manure_pile"]
Status: TypeAlias = Literal["existing", "new", "altered", "closing"]
Construction: TypeAlias = Literal["concrete", "steel", "earthen_lined", "earthen_unlined"]
FeedStructure: TypeAlias = Literal["silo", "liquid_tight", "earthen_trench", "tube"]
STATUSES: tuple[Status, ...] = get_args(Status)

_RANGE = re.compile(r"(\d[\d.]* ?%?) ?(?:-|\u2013|to) ?(\d[\d.]* ?%?)")


def _parse_highest_percent(raw: object) -> Decimal:
    """Of a range such as 65-72, the upper end."""
    ends = match.groups() if isinstance(raw, str) and (match := _RANGE.fullmatch(raw.strip())) else (raw,)
    return max(map(parsers.parse_percent, ends))


_HighestPercent: TypeAlias = Annotated[
    Decimal, Parsed(_parse_highest_percent, {"type": ["number", "string"], "x-kind": "number", "x-unit": "%"})
]


class BareVolume(Decimal):
    """Cubic feet that were typed without a unit, and so may have been meant as gallons."""

    __slots__ = ()


def _parse_volume(raw: object, unit: parsers.Unit) -> Decimal:
    volume = parsers.parse_number(raw, unit)
    return volume if re.search(r"[^\W\d]{2}", str(raw)) else BareVolume(volume)


_Volume: TypeAlias = Annotated[Decimal, quantity(parsers.CUBIC_FEET, _parse_volume)]

_KIND_ALIASES = aliases(
    housing="barn, livestock housing, animal housing, freestall, freestall barn, tiestall barn, calf barn, "
    "heifer barn, hog barn, poultry house, calf hutches",
    milking_parlor="parlor, parlour, milking parlour, milking center",
    animal_lot="lot, feedlot, barnyard, cow yard, exercise lot",
    waste_storage="manure storage, pit, manure pit, lagoon, manure lagoon, manure pond, manure tank, "
    "waste storage facility, waste storage structure, waste storage pond",
    feed_storage="bunker, feed bunker, bunker silo, silo, feed pad, silage pad",
    manure_pile="manure stack, headland stack",
)
_STATUS_ALIASES = aliases(
    new="proposed, planned, to be built",
    altered="substantially altered, expanded, expansion, enlarged",
    closing="to be closed, to be abandoned, to be removed",
)
_CONSTRUCTION_ALIASES = aliases(
    concrete="concrete and steel, reinforced concrete, poured concrete, precast concrete",
    earthen_lined="lined earthen, clay lined, clay lined earthen, HDPE lined, geomembrane lined",
    earthen_unlined="unlined earthen, unlined",
)
_CERTIFIER_ALIASES = aliases(
    engineer="PE, professional engineer, registered professional engineer, licensed engineer",
    practitioner="engineering practitioner, certified agricultural engineering practitioner",
    other="operator, owner, applicant, contractor",
)
_FEED_ALIASES = aliases(silo="upright silo, tower silo", earthen_trench="trench", tube="bag, silage bag, silage tube")

Certifier: TypeAlias = Annotated[Literal["engineer", "practitioner", "other"], Choice(_CERTIFIER_ALIASES)]
Slope: TypeAlias = Annotated[Decimal, quantity(parsers.SLOPE)]

_storage = partial(ask, kinds=["waste_storage"])
_lot = partial(ask, kinds=["animal_lot"])
_feed = partial(ask, kinds=["feed_storage"])
_pile = partial(ask, kinds=["manure_pile"])
_BUILT = ["existing", "altered", "closing"]


class Shape(Block):
    """A rectangular or round basin with sloping or upright sides."""

    length_ft: Maybe[Feet] = ask("How long is it at the top?")
    width_ft: Maybe[Feet] = ask("How wide is it at the top?")
    diameter_ft: Maybe[Feet] = ask(
        "If it is round: how far is it across the top?", hint="Then leave the length and the width empty."
    )
    depth_ft: Maybe[Feet] = ask("How deep is it?")
    side_slope: Maybe[Slope] = ask("What is the side slope, as run over rise?", hint="Upright walls are 0.")

    def conflicts(self) -> Iterator[Conflict]:
        run = 2 * self.side_slope * self.depth_ft
        sides = [side for side in (self.length_ft, self.width_ft, self.diameter_ft) if isinstance(side, Decimal)]
        if self.is_round and len(sides) > 1:
            yield ("diameter_ft",), "Give either a diameter, or a length and a width, but not both."
        if isinstance(run, Decimal) and any(run > side for side in sides):
            yield (("depth_ft",), "The sloping sides would meet above this depth. Check the depth and the slope.")

    @property
    def is_round(self) -> bool:
        return isinstance(self.diameter_ft, Decimal)

    @property
    def spans_ft(self) -> tuple[Decimal | Unknown, Decimal | Unknown]:
        """Its length and its width. Both are its diameter if it is round."""
        return known_or(self.diameter_ft, self.length_ft), known_or(self.diameter_ft, self.width_ft)

    @property
    def top_area_sqft(self) -> Decimal | Unknown:
        across = self.diameter_ft
        return circle_sqft(across) if isinstance(across, Decimal) else self.length_ft * self.width_ft

    @property
    def volume_cuft(self) -> Decimal | Unknown:
        """A round basin holds the circle's share of the square one around it."""
        length, width = self.spans_ft
        depth, run = self.depth_ft, self.side_slope * self.depth_ft
        squared = length * width * depth - run * depth * (length + width) + 4 * run * run * depth / 3
        return squared * circle_sqft(Decimal(1)) if self.is_round else squared


class Storm(Block):
    rain_in: Maybe[Inches] = ask("How much rain falls here in the 25-year, 24-hour storm?")
    outside_runoff_cuft: Maybe[CubicFeet] = ask(
        "How much runs in from outside in that storm?", hint="Write 0 for none."
    )


class Beside(Block):
    id: Text = require("The id of the older waste storage structure.")
    distance_ft: Maybe[Feet] = ask("How far apart are the two structures?")
    same_parcel: Maybe[Flag] = ask("Are the two on the same tax parcel?")


class Certification(Block):
    by: Maybe[Certifier] = ask("Who certifies: a professional engineer or a certified engineering practitioner?")
    basis: Maybe[Annotated[Literal["a", "b", "c", "d", "e"], Choice()]] = ask(
        "Which paragraph of ATCP 51.18(2) is certified for this existing storage, from a to e?"
    )
    design_attached: Maybe[Flag] = ask("Does the application include the design specifications?")
    closure_plan_attached: Maybe[Flag] = ask("Does the application include the closure plan?")


class SeparatingLayer(Block):
    thickness_ft: Maybe[Feet] = ask("How thick is the soil layer above groundwater and bedrock?")
    fines_pct: Maybe[Percent] = ask("What share of that layer is fine particles?")


class Ground(Block):
    """The facts from which a site is found susceptible to groundwater contamination."""

    upslope_of_karst_ft: OrNone[Feet] = ask("How far upslope of a karst feature is the site?", hint=OR_NONE)
    downslope_of_karst_ft: OrNone[Feet] = ask("How far downslope of a karst feature is the site?", hint=OR_NONE)
    karst_channel_sqft: OrNone[SquareFeet] = ask("The cross-section of a channel here that flows to one?", hint=OR_NONE)
    soil_depth_ft: Maybe[Feet] = ask("How deep is the soil to groundwater or bedrock?")
    separating_layer: OrNone[SeparatingLayer] = ask("What soil layer separates the site from both?", hint=OR_NONE)


class WellSeparation(Block):
    private_well: Maybe[Feet] = ask("What distance does ch. NR 812 require between this and a private well?")
    community_well: Maybe[Feet] = ask("What distance does ch. NR 811 require between this and a community well?")


class Deviation(Block):
    material: Maybe[Flag] = ask("Does the work deviate materially from the application's design or closure plan?")
    authorized: Maybe[Flag] = ask("Has the town or county expressly authorized the deviation?")


class BeforeEdit(Block):
    """What an existing structure was said to be, before somebody edited it in the office."""

    outline: GeoJson | None = ask("Its outline before the edit, in GeoJSON.", None)
    area_sqft: Maybe[SquareFeet] = ask("Its area before the edit.")
    volume_cuft: Maybe[CubicFeet] = ask("Its volume before the edit.")
    capacity_au: Maybe[Units] = ask("The animal units that it held before the edit.")
    shape: Maybe[Shape] = ask("Its dimensions before the edit.")
    distances_ft: Distances = section(Distances, "Its distances before the edit")


def name_in_a_sentence(id_: str) -> str:
    """`the pit`, but `Barn 2`."""
    is_common_noun = len(id_) > 2 and id_.islower() and not any(map(str.isdigit, id_))
    return f"the {id_}" if is_common_noun else id_


class Structure(Block):
    id: Text = require("A short name for the structure, such as barn or pit.")
    kind: Annotated[Kind, Choice(_KIND_ALIASES)] = require("What kind of structure is it?")
    status: Maybe[Annotated[Status, Choice(_STATUS_ALIASES)]] = ask(
        "Is it existing, new, substantially altered, or closing?"
    )
    built_on: Maybe[DayOrYear] = ask("When was it built?", hint="The year will often do.", statuses=_BUILT)
    area_sqft: Maybe[SquareFeet] = ask("What area does it cover?", hint="For storage, give the area at the top.")
    volume_cuft: Maybe[_Volume] = ask("What is its volume?", kinds=["waste_storage", "manure_pile", "feed_storage"])
    capacity_au: Maybe[Units] = ask("How many animal units can it hold?", kinds=["housing", "animal_lot"])
    distances_ft: Distances = section(Distances, "Distances from its nearest edge")
    well_separation_ft: WellSeparation = section(
        WellSeparation, "Well separations that barnsite does not know", statuses=["new", "altered"]
    )
    odor: OrNone[OdorSource] = ask("What is its odor source, and what controls it?", kinds=list(SOURCES))

    previous_distances_ft: Distances = section(
        Distances, "If it grows: its distances before", statuses=["existing", "altered"]
    )
    previous_area_sqft: Maybe[SquareFeet] = ask("If it grows: what area did it cover before?", statuses=_BUILT)
    previous_volume_cuft: Maybe[_Volume] = ask(
        "If it grows: what was its volume before?", kinds=["waste_storage", "feed_storage"], statuses=_BUILT
    )
    previous_capacity_au: Maybe[Units] = ask(
        "If it grows: how many animal units did it hold before?", kinds=["housing", "animal_lot"], statuses=_BUILT
    )
    before_edit: BeforeEdit | None = ask(
        "Is the change to it a correction, or planned work?",
        None,
        hint="The office keeps here what an existing structure was, from an edit until that is answered.",
    )
    deviation: OrNone[Deviation] = ask(
        "Once it is built or closed: does the work deviate from the application?",
        kinds=["waste_storage", "animal_lot", "feed_storage"],
        statuses=["new", "altered", "closing"],
    )

    under_housing: Maybe[Flag] = _storage("Is it a pit under livestock housing?")
    construction: Maybe[Annotated[Construction, Choice(_CONSTRUCTION_ALIASES)]] = _storage("What is it built of?")
    liquid_tight: Maybe[Flag] = ask("Is it liquid-tight?", kinds=["waste_storage", "feed_storage"])
    open: Maybe[Flag] = _storage("Is its top open to the rain?")
    shape: Maybe[Shape] = _storage(
        "In place of its volume and area: its size at the top, its depth and its side slope."
    )
    storm: Storm = section(Storm, "The 25-year, 24-hour storm", kinds=["waste_storage"])
    beside: OrNone[Beside] = _storage("Which waste storage from before May 2006 does it stand beside?", hint=OR_NONE)
    certification: OrNone[Certification] = _storage("Who certifies it in the application, and on what basis?")
    susceptible_site: Maybe[Flag] = _storage("Is its site susceptible to groundwater contamination?")
    ground: Maybe[Ground] = _storage("In place of that answer: the karst and the soil at the site.")
    structurally_sound: Maybe[Flag] = _storage("Is it free of any sign of structural failure?")
    significant_leakage: Maybe[Flag] = _storage("Does it show significant leakage?")
    good_repair: Maybe[Flag] = _storage("Is it in good condition and repair?", statuses=["existing"])
    built_to_nrcs_standards: Maybe[Flag] = _storage("Was it built to the NRCS standards of its day?", statuses=_BUILT)
    above_ground: Maybe[Flag] = _storage("Is it entirely above ground?")
    overflows: Maybe[Flag] = _storage("Does it overflow?")
    liner_added: Flag = _storage("Is a liner being added?", False, statuses=_BUILT)
    sealed_digester: Flag = _storage("Is it a sealed digester?", False)

    barny_p_lb: Maybe[Pounds] = _lot("How many pounds of phosphorus a year does BARNY predict?", statuses=["existing"])
    lot_group: OrNone[Text] = _lot(
        "Which other lot does it count as one with, because their runoff meets?",
        hint="Name that lot, or give all such lots one name. Write none if its runoff stays apart.",
    )
    meets_nrcs_635: Maybe[Flag] = _lot("Does it comply with NRCS standard 635?", statuses=["new", "altered"])
    drains_to_conduit: Maybe[Flag] = _lot("Does its runoff reach a direct conduit to groundwater, like a sinkhole?")
    runoff_diverted: Maybe[Flag] = ask(
        "Is surface runoff diverted from it?", kinds=["animal_lot", "waste_storage", "feed_storage", "manure_pile"]
    )

    feed_structure: Maybe[Annotated[FeedStructure, Choice(_FEED_ALIASES)]] = _feed(
        "Is it a silo, a liquid-tight bunker or pad, an earthen trench, or a tube?", statuses=["new", "altered"]
    )
    paved: Maybe[Flag] = ask("Is it paved?", kinds=["feed_storage", "animal_lot"])
    moisture_pct: Maybe[_HighestPercent] = _feed(
        "What is the moisture of the wettest feed that it may hold?",
        hint="Give the share of water, not of dry matter. Silage with 30% dry matter has 70% moisture.",
    )
    leachate_collected: Maybe[Flag] = _feed("Is leachate collected before it leaves?")
    leachate_disposed_safely: Maybe[Flag] = _feed("Is collected leachate kept out of surface water and groundwater?")
    floor_clearance_ft: Maybe[Feet] = _feed("How far is its floor above groundwater and bedrock?")
    subsurface_system: Maybe[Flag] = _feed("Does it have drainfill, tile and a sub-liner to catch what leaks through?")
    significant_discharge: Maybe[Flag] = _feed("Does significant leachate or runoff reach waters of the state?")

    depth_in: Maybe[Inches] = _pile("How deep is the pile?")
    confined_or_covered: Maybe[Flag] = _pile("Is it confined, or covered or contained against runoff and leaching?")
    temporary: Maybe[Flag] = _pile("Is it a temporary stack?")

    _shallow_soil: str = PrivateAttr("")

    @property
    def shallow_soil(self) -> str:
        """What the soil survey shows too near the surface under feed storage, in words. Nobody types this."""
        return self._shallow_soil

    def on_shallow_soil(self, shown: str) -> Self:
        copy = self.but()
        copy._shallow_soil = shown
        return copy

    def conflicts(self) -> Iterator[Conflict]:
        if not isinstance(self.odor, OdorSource) or self.kind not in SOURCES:
            return
        sources, practices = SOURCES[self.kind], PRACTICES[self.kind]
        if isinstance(self.odor.source, str) and self.odor.source not in sources:
            yield ("odor", "source"), self._use(sources)
        for position, practice in enumerate(known_or(self.odor.practices, ())):
            if practice not in practices:
                yield (("odor", "practices", position), self._use(practices))

    def _use(self, names: Iterable[str]) -> str:
        return say(f"For {spaced(self.kind)}, use ", listed(map(choice, names), "or"), ".")

    @property
    def name(self) -> str:
        return name_in_a_sentence(self.id)

    @property
    def group_name(self) -> str:
        """Empty unless it is said to count as one with another lot."""
        return self.lot_group if isinstance(self.lot_group, str) else ""

    @property
    def is_livestock_structure(self) -> bool:
        """Whether it will stand as a livestock structure, which a manure pile is not."""
        return self.kind != "manure_pile" and self.status != "closing"

    @property
    def is_storage_structure(self) -> bool:
        """Whether it is a waste storage structure as the setback and the odor standard mean it."""
        return self.kind == "waste_storage" and not (self.under_housing is True or self.sealed_digester)

    @property
    def is_drawn(self) -> bool:
        """Whether any of its distances was measured on a map."""
        return any(self.distances_ft.to(target).accuracy_ft is not None for target in TARGETS)

    @property
    def is_edit_in_question(self) -> bool:
        """Whether it may claim an age for more than stands there today."""
        return self.before_edit is not None and self.status not in ("new", "closing")

    def expands(self, target: Target) -> bool:
        """Whether its footprint may change on the side of `target`, substantially or not."""
        sizes = ((self.top_area_sqft, self.previous_area_sqft), (self.full_volume_cuft, self.previous_volume_cuft))
        grows = any(given_both(now, before, Decimal.__gt__) is True for now, before in sizes)
        return self.status == "altered" or grows or bool(self.previous_distances_ft.to(target).known)

    @property
    def top_area_sqft(self) -> Decimal | Unknown:
        """From a whole shape, since the volume comes from it too; else as stated."""
        if isinstance(self.shape, Unknown):
            return self.area_sqft
        by_shape = self.shape.top_area_sqft
        return known_or(self.area_sqft, by_shape) if isinstance(self.shape.volume_cuft, Unknown) else by_shape

    @property
    def full_volume_cuft(self) -> Decimal | Unknown:
        if isinstance(self.shape, Unknown):
            return self.volume_cuft
        return known_or(self.shape.volume_cuft, known_or(self.volume_cuft, self.shape.volume_cuft))
