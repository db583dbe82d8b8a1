"""Drawing a farm's fields, taking them from parcels, and taking them away."""

from barnsite.core.parsers import SQFT_PER_ACRE
from barnsite.core.words import fold, quoted
from barnsite.files.layers.fields import read_fields
from barnsite.geo.fields import SpreadingField
from barnsite.office.maps.edits.land import with_office_layers
from barnsite.office.maps.edits.layer_blocks import FIELDS, block_of, collection, feature, items_at, with_block
from barnsite.office.maps.edits.request import Edited, EditError, EditRequest
from barnsite.office.maps.geometry import in_degrees
from barnsite.office.maps.layers.opening import opened
from barnsite.office.maps.models import LayerRole
from barnsite.office.maps.survey import Survey
from barnsite.office.paths import Data, with_value
from barnsite.office.web import whole_number
from barnsite.review.measure.unused_doubts import UNUSED_LAYERS

_ANSWERS = ("parcels_are_cropland", "far_fields_checked")
_LISTS = ("restrictions", "other_parcels")


def draw_field(survey: Survey, typed: EditRequest) -> Edited:
    name = typed.text("name", "Give the field a name, such as North 40.")
    drawn, parcels = _outlines(survey), items_at(block_of(survey.data, FIELDS), "parcels")
    if fold(name) in (fold(str(id_)) for id_ in (*(each["properties"]["id"] for each in drawn), *parcels)):
        raise EditError(f"The farm already has a field called {quoted(name)}.", "name")
    (outline,) = in_degrees([typed.outline("points", None, survey.system)], survey.system)
    new = feature(outline, id=name, owner=typed.text("owner") if typed["owner"] else "")
    block = _without_outlines(survey.data) | {"geojson": collection([*drawn, new])}
    return Edited(with_fields(survey, block), f"Drew the field {name}", f"{FIELDS}|{name}")


def field_from_parcel(survey: Survey, typed: EditRequest) -> Edited:
    number, block = typed.text("parcel"), block_of(survey.data, FIELDS)
    parcels = list(dict.fromkeys([*items_at(block, "parcels"), number]))
    data = with_fields(survey, block | {"parcels": parcels, "parcels_are_cropland": None})
    return Edited(data, f"Took parcel {number} as a field", f"{FIELDS}|{number}")


def remove_field(survey: Survey, typed: EditRequest) -> Edited:
    name, block = typed["field"], block_of(survey.data, FIELDS)
    if name in (parcels := [str(number) for number in items_at(block, "parcels")]):
        block = block | {"parcels": [number for number in parcels if number != name]}
    else:
        kept = [each for each in _outlines(survey) if each["properties"]["id"] != name]
        block = _without_outlines(survey.data) | {"geojson": collection(kept)}
    return Edited(with_block(survey.data, FIELDS, block), f"Removed the field {name}", "")


def answer_for_fields(survey: Survey, typed: EditRequest) -> Edited:
    key = typed.choice("question", {key: key for key in _ANSWERS})
    block = block_of(survey.data, FIELDS) | {key: True if typed["sure"] else None}
    return Edited(with_block(survey.data, FIELDS, block), "Changed what is known of the fields")


def remove_field_layer(survey: Survey, typed: EditRequest) -> Edited:
    key, gone = typed.choice("key", {key: key for key in _LISTS}), whole_number(typed["position"])
    kept = [block for position, block in enumerate(items_at(survey.data, "site", key)) if position != gone]
    return Edited(with_value(survey.data, ("site", key), kept or None), "Removed a layer of the fields")


def with_fields(survey: Survey, block: Data) -> Data:
    """With more fields. Nobody has yet checked the map around those, and they need the office's layers."""
    data = with_block(survey.data, FIELDS, block | {"far_fields_checked": None})
    had_no_parcels = not block_of(data, LayerRole.PARCELS)
    data = with_office_layers(data, survey.county)
    if had_no_parcels and block_of(data, "structures"):  # parcels would have to say where those stand
        if block.get("parcels"):
            raise EditError("First pick the farm's own land.")
        data = with_block(data, LayerRole.PARCELS, {})
    return data


def _without_outlines(data: Data) -> Data:
    return {key: value for key, value in block_of(data, FIELDS).items() if key in ("parcels", *_ANSWERS)}


def _outlines(survey: Survey) -> list[Data]:
    """The fields that are not whole parcels, as GeoJSON. Those in a file are brought into the application."""
    given = survey.application.site.fields if survey.application.site else None
    if not block_of(survey.data, FIELDS).keys() - {"parcels", *_ANSWERS}:
        return []
    if not (given and (given.file or given.geojson)):
        raise EditError("First correct the answers that the review lists under To correct.")
    if _has_more_in_question(survey):
        raise EditError("The file of the fields holds other layers too. First answer the review's question on those.")
    with opened(FIELDS, given, survey.county) as layer:
        fields = read_fields(layer, given)
    outlines = in_degrees((field.shape for field in fields), survey.system)
    return [feature(outline, **_columns(field)) for field, outline in zip(fields, outlines, strict=True)]


def _has_more_in_question(survey: Survey) -> bool:
    """An edit leaves the file behind, and with it any doubt about its other layers."""
    is_asked = any(each.doubt and each.doubt.id == UNUSED_LAYERS and not each.outcome.ok for each in survey.findings)
    return is_asked and any(FIELDS in layer.serves for layer in (survey.site.unused_layers if survey.site else ()))


def _columns(field: SpreadingField) -> Data:
    """With whatever its layer said against spreading on all of it, so that the review goes on asking about that."""
    columns: Data = {"id": field.id, "owner": field.owner}
    if field.remark and not field.share_left:
        columns["restriction"] = field.remark.removeprefix("restriction: ")
    elif field.remark:
        columns["spreadable_acres"] = round(field.shape.area * field.share_left / SQFT_PER_ACRE, 2)
    return columns
