"""The fields on the map, and in the panel beside it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

import shapely

from barnsite.core.words import listed, number
from barnsite.geo.systems import Shape
from barnsite.office.cases.models import Case
from barnsite.office.maps.edits.layer_blocks import FIELDS, block_of, items_at
from barnsite.office.maps.fields.claims import RivalClaim, rival_claims
from barnsite.office.maps.survey import Survey
from barnsite.office.paths import Data
from barnsite.siting.documents.mapped_fields import MappedField
from barnsite.siting.documents.site import FieldLayer

_MOST_LISTED = 12
"""More fields than this are chosen from a list that drops down."""


@dataclass(frozen=True, slots=True)
class FieldRow:
    """One field, with the parts that it has for several owners added up."""

    id: str
    owners: str
    gross_acres: Decimal
    spreadable_acres: Decimal
    winter_acres: Decimal
    unchecked: str
    rivals: Sequence[RivalClaim]


def field_tools(case: Case, survey: Survey, selected: str) -> Data:
    """`selected` is the id of the field that is being looked at."""
    claims, parts = rival_claims(case, survey), dict[str, list[MappedField]]()
    for part in survey.measured.fields.mapped if survey.measured and survey.measured.fields else ():
        parts.setdefault(part.id, []).append(part)
    rows = [_row(id_, own, claims.by_field.get(id_, ())) for id_, own in parts.items()]
    site = survey.application.site
    return {
        "rows": rows,
        "listed": [row for row in rows if row.rivals or row.id == selected or len(rows) <= _MOST_LISTED],
        "selected": selected,
        "total": _row("", [part for own in parts.values() for part in own], ()),
        "claimed": len(claims.by_field),
        "unread": claims.unread,
        "parcels": items_at(block_of(survey.data, FIELDS), "parcels"),
        "questions": list(_questions(site.fields)) if site and site.fields else [],
        "uploads": list(_own_layers(survey.data)),
    }


def _row(id_: str, parts: Sequence[MappedField], rivals: Sequence[RivalClaim]) -> FieldRow:
    return FieldRow(
        id_,
        listed(dict.fromkeys(part.owner for part in parts if part.owner)),
        sum((part.gross_acres for part in parts), Decimal(0)),
        sum((part.spreadable_acres for part in parts), Decimal(0)),
        sum((part.winter_acres for part in parts), Decimal(0)),
        listed(dict.fromkeys(noun for part in parts for noun in part.unchecked)),
        rivals,
    )


def _questions(given: FieldLayer) -> Iterator[tuple[str, str, bool]]:
    """Each key with the words for its box, and whether it is ticked."""
    if given.parcels:
        yield (
            "parcels_are_cropland",
            "The whole parcels are all cropland or pasture",
            given.parcels_are_cropland is True,
        )
    words = "What the map says of wells, waters and wetlands holds for the far fields too"
    yield "far_fields_checked", words, given.far_fields_checked is True


def _own_layers(data: Data) -> Iterator[tuple[str, int, str]]:
    """The layers that were uploaded for this farm's fields: each one's key, position and name."""
    for key, unnamed in (("restrictions", "Restricted ground"), ("other_parcels", "Another county's parcels")):
        for position, block in enumerate(items_at(data, "site", key)):
            yield key, position, (block.get("name") if isinstance(block, dict) else "") or unnamed


def field_entries(survey: Survey) -> Iterator[tuple[Shape, Data]]:
    """Each field, with the ground of it that may take manure on top, and its name."""
    measured = survey.measured.fields if survey.measured else None
    for ground, mapped in zip(measured.grounds, measured.mapped, strict=True) if measured else ():
        field, acres = ground.field, f"{number(mapped.spreadable_acres, 1)} acres"
        most = "" if mapped.is_complete else "at most "
        yield (
            field.shape,
            {"look": "field", "select": f"{FIELDS}|{field.id}", "title": f"{field.id}: {most}{acres} spreadable"},
        )
        yield ground.spreadable, {"look": "spreadable"}
        yield field.shape.point_on_surface(), {"look": "field_name", "label": f"{field.id}, {acres}"}


def field_shape(survey: Survey, id_: str) -> Shape | None:
    fields = survey.site.cropland.fields if survey.site and survey.site.cropland else ()
    parts = [field.shape for field in fields if field.id == id_]
    return shapely.union_all(parts) if parts else None
