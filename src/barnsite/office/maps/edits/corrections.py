"""Corrections to a layer. Each is tied to its feature's place, so that a new layer cannot pass it to another."""

from collections.abc import Mapping

from barnsite.geo.systems import Shape
from barnsite.office.maps.edits.layer_blocks import TARGET_OF, WET_GROUND, block_of, features_of, items_at, with_block
from barnsite.office.maps.edits.request import Edited, EditRequest
from barnsite.office.maps.geometry import place_text
from barnsite.office.maps.survey import Survey, survey_of
from barnsite.office.paths import Data
from barnsite.siting.documents.site import FeatureLayer, Layer, NeighborLayer, ParcelLayer, RoadLayer, Treatment

TREATMENTS: Mapping[Treatment, str] = {
    "left_out": "Leave it out",
    "moved": "It stands elsewhere",
    "confirmed": "It is there, as shown",
    "residence": "Count it as a neighbor's home",
    "high_use": "Count it as a high-use building",
    "same_owner": "The farm's owner owns it",
    "other_owner": "Somebody else owns it",
}
_ROLES = {role: role for role in (*TARGET_OF, *WET_GROUND)}


def treatments_for(role: str) -> dict[str, str]:
    models: dict[str, type[Layer]] = {"parcels": ParcelLayer, "roads": RoadLayer, "neighbors": NeighborLayer}
    return {treatment: TREATMENTS[treatment] for treatment in models.get(role, FeatureLayer).TREATMENTS}


def override(survey: Survey, typed: EditRequest) -> Edited:
    role, name = typed.choice("role", _ROLES), typed.text("feature")
    typed.choice("treat_as", treatments_for(role))
    reason = typed.text("reason", "Say why. The review shows the reason.")
    correction = _tied(survey, role, {"feature": name, "treat_as": typed["treat_as"], "reason": reason})
    if typed["treat_as"] == "moved":
        correction["to"] = place_text(typed.points("points", survey.county, survey.system)[0], survey.system)
    block, place = block_of(survey.data, role), correction.get("at")
    others = [
        each
        for each in items_at(block, "overrides")
        if (each["at"] != place if each.get("at") else each.get("feature") != name)
    ]
    data = with_block(survey.data, role, block | {"overrides": [*others, correction]})
    return Edited(data, f"Corrected the map for {name}", "")


def remove_override(survey: Survey, typed: EditRequest) -> Edited:
    role, name = typed.choice("role", _ROLES | {"conduits": "conduits"}), typed["feature"]
    block = without_override(block_of(survey.data, role), name, typed["at"])
    return Edited(with_block(survey.data, role, block), f"Took back the correction for {name}")


def without_override(block: Data, name: str, place: str = "") -> Data:
    """Two corrections share a name if a new layer has numbered its features anew. `place` tells them apart."""
    overrides = items_at(block, "overrides")
    kept = [each for each in overrides if each.get("feature") != name or place not in ("", str(each.get("at")))]
    return block | {"overrides": kept}


def with_all_tied(survey: Survey, data: Data, role: str) -> Data:
    """For corrections that were typed in a file or made by an earlier release, before their layer is replaced."""
    block = block_of(data, role)
    overrides = [each if each.get("at") else _tied(survey, role, each) for each in items_at(block, "overrides")]
    return with_block(data, role, block | {"overrides": overrides}) if overrides else data


def _tied(survey: Survey, role: str, correction: Data) -> Data:
    spot = _spot_of(survey, role, str(correction.get("feature")))
    return correction | {"at": place_text(spot, survey.system)} if spot else correction


def _spot_of(survey: Survey, role: str, name: str) -> Shape | None:
    """Where the layer itself shows a feature, before any correction. One that was placed by hand needs no tie."""
    if role == "parcels":
        parcels = survey.site.parcels if survey.site else ()
        return next((parcel.shape.point_on_surface() for parcel in parcels if parcel.id == name), None)
    site = survey_of(with_block(survey.data, role, block_of(survey.data, role) | {"overrides": None})).site
    features = features_of(site, role)
    return next((each.spot for each in features if each.number and name in (each.name, *each.other_names)), None)
