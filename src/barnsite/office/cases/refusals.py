"""An owner's refusal outweighs a consent that a field gives. Losing the refusal must not bring that consent back."""

from contextlib import suppress

from barnsite.core.parsers import parse_flag
from barnsite.office.cases.revisions import assess_application
from barnsite.office.cases.spreading_fields import FIELDS, fields_in, owners_in
from barnsite.office.cases.waste_figures import farm_in
from barnsite.office.paths import Data, label_of, with_value
from barnsite.siting.documents.spreading import field_key, owner_key


def without_overruled_consent(before: Data, after: Data) -> Data:
    """`after` without the consent of each field whose owner had refused, and is no longer listed under that name."""
    refusing = {owner_key(label_of(owner)) for owner in owners_in(before) if _consent(owner) is False}
    if not (gone := refusing - {"", *(owner_key(label_of(owner)) for owner in owners_in(after))}):
        return after
    farm = farm_in(assess_application(before))
    mapped = (farm and farm.application.nutrients.mapped) or ()
    theirs = {field_key(field.id) for field in mapped if owner_key(field.owner) in gone}
    for position, field in enumerate(fields_in(after)):
        if _consent(field) and (field_key(label_of(field)) in theirs or owner_key(str(field.get("owner", ""))) in gone):
            after = with_value(after, (*FIELDS, position, "consent"), None)
    return after


def _consent(row: Data) -> bool | None:
    with suppress(KeyError, ValueError):
        return parse_flag(row["consent"])
    return None
