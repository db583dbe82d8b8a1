"""Fields that another application in the office also counts on. It is read from the applications, and never stored."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import partial

import shapely
from django.db.models import F

from barnsite.core.errors import InputError
from barnsite.files.documents.loading import load_data
from barnsite.files.documents.reviewing import site_of
from barnsite.geo.site import Site
from barnsite.geo.systems import Shape, as_array, reproject
from barnsite.office import store
from barnsite.office.cases.models import Case, CaseStatus, Revision
from barnsite.office.maps.edits.layer_blocks import block_of
from barnsite.office.maps.survey import Survey
from barnsite.office.paths import Data
from barnsite.office.recent import RecentResults, key_of
from barnsite.planner.area import acres_of
from barnsite.siting.documents.application import Application

_ENDED = (CaseStatus.DENIED, CaseStatus.WITHDRAWN)
_SLIVER_FT = 30
"""Two maps of one fence line may overlap by this much."""

_sites: RecentResults[Site | None] = RecentResults(256)
_overlaps: RecentResults[dict[str, Decimal] | None] = RecentResults(1024)


@dataclass(frozen=True, slots=True)
class RivalClaim:
    case: Case
    acres: Decimal


@dataclass(frozen=True, slots=True)
class RivalClaims:
    by_field: dict[str, list[RivalClaim]]
    unread: list[Case]
    """The cases whose fields cannot be read, and so could not be compared."""


def rival_claims(case: Case, survey: Survey) -> RivalClaims:
    """A case that was denied or withdrawn claims nothing."""
    claims = RivalClaims({}, [])
    if not (survey.site and survey.site.cropland):
        return claims
    latest = Revision.objects.filter(number=F("case__number"), data__site__has_key="fields")
    for revision in latest.exclude(case=case).exclude(case__status__in=_ENDED).select_related("case").order_by("case"):
        theirs = _fields_alone(revision.data)
        shared = _overlaps.get(
            key_of(survey.surroundings_key, theirs), partial(_shared, survey.site, theirs, survey.as_of)
        )
        if shared is None:
            claims.unread.append(revision.case)
        for id_, acres in (shared or {}).items():
            claims.by_field.setdefault(id_, []).append(RivalClaim(revision.case, acres))
    return claims


def _fields_alone(data: Data) -> Data:
    """An application with nothing but its fields, and the parcel layers that any of them are taken from."""
    site = {"fields": data["site"]["fields"]}
    if block_of(data, "fields").get("parcels"):
        parcels = {
            key: value for key, value in block_of(data, "parcels").items() if key not in ("facility", "overrides")
        }
        site |= {"parcels": parcels or None, "other_parcels": data["site"].get("other_parcels")}
    return {"format": Application.FORMAT, "county": data.get("county"), "site": site}


def _shared(site: Site, data: Data, as_of: date) -> dict[str, Decimal] | None:
    """The acres of each of a site's fields that are also another application's."""
    if not (other := _sites.get(key_of(data), partial(_read, data, as_of))):
        return None
    theirs = reproject(as_array(shape for _, shape in _fields_of(other)), other.system, site.system)
    tree, acres = shapely.STRtree(theirs), dict[str, Decimal]()
    for id_, shape in _fields_of(site):
        common = shape.intersection(shapely.union_all(shapely.make_valid(theirs[tree.query(shape, "intersects")])))
        if not common.buffer(-_SLIVER_FT / 2).is_empty:
            acres[id_] = acres.get(id_, Decimal(0)) + acres_of(common.area)
    return acres


def _read(data: Data, as_of: date) -> Site | None:
    try:
        return site_of(load_data(data, store.folder()), as_of)
    except InputError:
        return None


def _fields_of(site: Site) -> Iterator[tuple[str, Shape]]:
    return ((field.id, field.shape) for field in (site.cropland.fields if site.cropland else ()))
