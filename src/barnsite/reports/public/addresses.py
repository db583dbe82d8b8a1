"""The addresses around a farm: how far each is from every structure, and what the odor score makes of it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from enum import Enum

import shapely

from barnsite.core.findings import Evidence, Outcome, Topic
from barnsite.geo.compass import POINTS, bearing, point_of
from barnsite.geo.features import Feature, told_apart
from barnsite.geo.parcels import Parcel
from barnsite.geo.site import Site
from barnsite.geo.systems import Shape
from barnsite.reports.nearest import nearest_of_each
from barnsite.reports.papers.dossier import Dossier
from barnsite.reports.public.grounds import Grounds
from barnsite.siting.documents.distances import evidence_of
from barnsite.siting.odor.worksheet import affected, left_out

_STREET_ADDRESS = re.compile(
    r"(?:[NSEW]? ?\d+[A-Z]? ?){1,2}\s(?:[A-Z\d.'-]+\s){0,4}"
    r"(?:RD|ROAD|ST|STREET|LN|LANE|DR|DRIVE|AVE?|AVENUE|CT|COURT|CIR|CIRCLE|WAY|TRL|TRAIL|BLVD|PKWY|HWY|HIGHWAY|[CS]TH|USH)"
    r"\.?(?:\s(?:[A-Z]{1,2}|\d+))?",
    re.IGNORECASE,
)
"""A layer may call a home by its owner or by a number, so its name is printed only if it is an address and no more."""
_WORD = re.compile(r"\w{2,}")
_COPY = re.compile(r" \(\d+\)$")


class OdorStanding(Enum):
    """Whether a place was counted for odor: the short answer, and the reason."""

    EXEMPT = "No", "On the facts given, this farm needs no odor score, so no home was counted."
    MEASURED_TO = "Yes", "This is the nearest neighbor, so the odor score is measured to it."
    SHOULD_BE = (
        "It should be",
        "On the map this is the nearest neighbor, so the odor score should be measured to it. "
        "Ask the applicant whether it was.",
    )
    LISTED_OUT = (
        "No",
        "The application leaves it out. That is allowed if the farm's operator owns it, if its owner has agreed, or if "
        "it came after an earlier approval. If none of these is so, say so in a comment.",
    )
    ON_THE_FARM = "No", "It stands on the farm's own land. If somebody else owns it, say so in a comment."
    CLOSE = (
        "Only as a nearby home",
        "The odor score is measured to the nearest neighbor, which on the map is another. This one is close enough "
        "that it may bear on the score through the number of homes nearby.",
    )
    FARTHER = "No", "The odor score is measured to the nearest neighbor, which on the map is another."
    NOT_MAPPED = "No home is mapped here", "If there is one, and it is among the nearest to the farm, tell the clerk."
    NO_HOMES = "Not known", "The application's map shows no homes. Ask the applicant which home was counted."


@dataclass(frozen=True, slots=True)
class Address:
    words: str
    shape: Shape
    is_home: bool
    """If not, it is a parcel of land, and distances run to its nearest edge."""
    feet: tuple[float, ...]
    """To each drawn structure."""
    odor: OdorStanding


def addresses_around(dossier: Dossier, grounds: Grounds) -> list[Address]:
    """The nearest first."""
    site, standing = grounds.site, _OdorStandings(dossier)
    homes = [home for home in site.layers.get("neighbor", ()) if grounds.extent.intersects(home.shape)]
    found = [
        Address(words, home.shape, True, grounds.feet_from(home.shape), standing.of(home, grounds))
        for home, words in zip(homes, _addresses_of(homes, grounds), strict=True)
    ]
    taken, lived_on = {each.words.casefold() for each in found}, shapely.STRtree([home.shape for home in homes])
    for parcel in _other_parcels(site):
        is_new = _has_address(parcel) and parcel.site_address.casefold() not in taken
        if is_new and grounds.extent.intersects(parcel.shape) and not len(lived_on.query(parcel.shape, "intersects")):
            found.append(
                Address(parcel.site_address, parcel.shape, False, grounds.feet_from(parcel.shape), standing.elsewhere)
            )
    found.sort(key=lambda address: min(address.feet))
    return [replace(each, words=words) for each, words in zip(found, told_apart(a.words for a in found), strict=True)]


def standing_elsewhere(dossier: Dossier) -> OdorStanding:
    """Of a place at which the map has no home."""
    return _OdorStandings(dossier).elsewhere


def _other_parcels(site: Site) -> Iterator[Parcel]:
    own = site.holding.parcels if site.holding else ()
    return (parcel for parcel in site.parcels if parcel not in own)


def _has_address(parcel: Parcel) -> bool:
    """Some layers put the owner's name in with the address, in any order. Such an address is not printed."""
    words = set(_WORD.findall(parcel.site_address.casefold()))
    names = (set(_WORD.findall(owner.casefold())) for owner in parcel.owners)
    return bool(parcel.site_address) and not any(name and name <= words for name in names)


def _addresses_of(homes: Sequence[Feature], grounds: Grounds) -> Iterator[str]:
    parcels = [parcel for parcel in grounds.site.parcels if _has_address(parcel)]
    tree = shapely.STRtree([parcel.shape for parcel in parcels])
    for home in homes:
        if _STREET_ADDRESS.fullmatch(name := _COPY.sub("", home.name)):
            yield name
        elif len(under := tree.query(home.shape.centroid, "intersects")):
            yield parcels[min(under)].site_address
        else:
            way = POINTS[point_of(bearing(grounds.centre, home.shape.centroid.coords[0]))]
            what = "A high-use building" if home.marked else "A home"
            yield f"{what} {min(grounds.feet_from(home.shape)):,.0f} ft {way} of the farm"


class _OdorStandings:
    """Homes are matched by place, since the page reads more of the map than the review, and may number them anew."""

    def __init__(self, dossier: Dossier) -> None:
        farm, odor = dossier.farm, dossier.application.odor
        reviewed = dossier.site.layers.get("neighbor", ()) if dossier.site else ()
        self._names = {home.shape.wkb: home.name for home in reviewed}
        self._listed_out = left_out(farm)
        measurements = dossier.measured.measurements if dossier.measured else ()
        to_homes = (m for m in measurements if m.target == "neighbor" and m.feature.name not in self._listed_out)
        self._nearest = {m.feature.name for m in nearest_of_each(to_homes).values()}
        self._close_ft = float(farm.law.number("density_radius").amount)
        self._is_exempt = any(f.topic is Topic.ODOR and f.outcome is Outcome.EXEMPT for f in dossier.review.findings)
        around = (affected(farm, structure) for structure in farm.structures if structure.is_livestock_structure)
        self._is_scored_on_the_map = (
            dossier.review.figures.get("odor_score") is not None
            and not any(isinstance(scoring.spreadsheet_score, Decimal) for scoring in (odor, *odor.clusters))
            and evidence_of(around) is Evidence.MEASURED
        )
        has_layer = bool(dossier.site and "neighbor" in dossier.site.layers)
        unmapped = OdorStanding.NOT_MAPPED if has_layer else OdorStanding.NO_HOMES
        self.elsewhere = OdorStanding.EXEMPT if self._is_exempt else unmapped

    def of(self, home: Feature, grounds: Grounds) -> OdorStanding:
        name, holding = self._names.get(home.shape.wkb), grounds.site.holding
        if self._is_exempt:
            return OdorStanding.EXEMPT
        if name in self._listed_out:
            return OdorStanding.LISTED_OUT
        if name in self._nearest:
            return OdorStanding.MEASURED_TO if self._is_scored_on_the_map else OdorStanding.SHOULD_BE
        if holding and holding.shape.contains(home.shape) and not home.confirmed:
            return OdorStanding.ON_THE_FARM
        return OdorStanding.CLOSE if min(grounds.feet_from(home.shape)) <= self._close_ft else OdorStanding.FARTHER
