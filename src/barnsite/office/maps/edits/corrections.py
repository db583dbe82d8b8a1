"""Corrections to a layer. Each is tied to its feature's place, so that a new layer cannot pass it to another."""

from collections.abc import Mapping

from barnsite.core.parsers import flag_in
from barnsite.core.words import fold
from barnsite.geo.features import Feature, Features
from barnsite.geo.systems import Shape
from barnsite.office.maps.edits.layer_blocks import (
    TARGET_OF,
    WET_GROUND,
    added_to,
    block_of,
    features_of,
    is_in_the_layer,
    items_at,
    placed_as,
    with_block,
)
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
    correction: Data = {"feature": name, "treat_as": typed["treat_as"], "reason": reason}
    placed, block = _placed_and_meant(survey, typed, role), block_of(survey.data, role)
    if placed:
        correction |= {"feature": placed, "added": True}
        others = items_at(without_corrections_of_placed(survey, role, placed), "overrides")
    else:
        correction = _tied(survey, role, correction) | _extent(survey, typed, role)
        others = [each for each in _overrides(survey, block, role) if not _is_replaced_by(each, correction)]
    if typed["treat_as"] == "moved":
        correction["to"] = place_text(typed.points("points", survey.county, survey.system)[0], survey.system)
    data = with_block(survey.data, role, block | {"overrides": [*others, correction]})
    return Edited(data, f"Corrected the map for {name}", "")


def _placed_and_meant(survey: Survey, typed: EditRequest, role: str) -> str | None:
    """The feature that was placed by hand, if the correction is of one."""
    placed = placed_as(survey.site, survey.data, role, typed["feature"])
    if placed and is_in_the_layer(survey.site, role, typed["feature"]):
        return typed.choice("which", {"layer": None, "placed": placed})
    return placed


def pieces_of(survey: Survey, role: str, name: str) -> dict[str, Feature]:
    """By their places, the pieces in which a layer shows one road or water."""
    own = (each for each in features_of(survey.site, role) if each.number and each.name == name)
    return {place_text(each.spot, survey.system): each for each in own}


def _extent(survey: Survey, typed: EditRequest, role: str) -> Data:
    """Nothing if the page did not ask. The review then does, where it matters."""
    if not typed["piece"]:
        return {}
    pieces: dict[str, Data] = {at: {"at": at, "one_piece": True} for at in pieces_of(survey, role, typed["feature"])}
    return typed.choice("piece", {"all": {"one_piece": False}} | pieces)


def _is_replaced_by(old: Data, new: Data) -> bool:
    """By a new correction of one of the layer's own features."""
    if is_of_placed(old):
        return False
    return bool(old["at"] == new.get("at") if old.get("at") else old.get("feature") == new["feature"])


def is_of_placed(correction: Data) -> bool:
    return bool(flag_in(str(correction.get("added"))))


def is_of_one_piece(correction: Data) -> bool:
    return bool(flag_in(str(correction.get("one_piece"))))


def remove_override(survey: Survey, typed: EditRequest) -> Edited:
    """Two corrections share a name if a new layer has numbered its features anew, or one was placed by hand."""
    role, name = typed.choice("role", _ROLES | {"conduits": "conduits"}), typed["feature"]
    block, meant = block_of(survey.data, role), (name, bool(typed["added"]))
    kept = [
        each
        for each in items_at(block, "overrides")
        if (each.get("feature"), is_of_placed(each)) != meant or typed["at"] not in ("", str(each.get("at")))
    ]
    return Edited(with_block(survey.data, role, block | {"overrides": kept}), f"Took back the correction for {name}")


def without_corrections_of_placed(survey: Survey, role: str, name: str) -> Data:
    """A layer's keys, still with any correction of its own feature of that name."""
    block = block_of(survey.data, role)
    overrides = _overrides(survey, block, role)
    kept = [each for each in overrides if not (is_of_placed(each) and fold(str(each.get("feature"))) == fold(name))]
    return block | {"overrides": kept}


def with_all_tied(survey: Survey, data: Data, role: str) -> Data:
    """For corrections that were typed in a file or made by an earlier release, before their layer is replaced."""
    block = block_of(data, role)
    overrides = [
        each if each.get("at") or is_of_placed(each) else _tied(survey, role, each)
        for each in _overrides(survey, block, role)
    ]
    return with_block(data, role, block | {"overrides": overrides}) if overrides else data


def _overrides(survey: Survey, block: Data, role: str) -> list[Data]:
    """Of which each that lands on a feature that was placed by hand now says so."""
    overrides = items_at(block, "overrides")
    if not added_to(survey.data, role):
        return overrides
    return [each if each.get("at") or is_of_placed(each) else _marked(survey, role, each) for each in overrides]


def _marked(survey: Survey, role: str, correction: Data) -> Data:
    after = _features_with(survey, role, [correction | {"treat_as": "left_out", "to": None}])
    placed = [each for each in _features_with(survey, role, []) or () if not each.number]
    taken = [each for each in placed if after is not None and each not in after.items]
    return correction | {"feature": taken[0].given_name, "added": True} if taken else correction


def _tied(survey: Survey, role: str, correction: Data) -> Data:
    spot = _spot_of(survey, role, str(correction.get("feature")))
    return correction | {"at": place_text(spot, survey.system)} if spot else correction


def _spot_of(survey: Survey, role: str, name: str) -> Shape | None:
    """Where the layer itself shows a feature, before any correction."""
    if role == "parcels":
        parcels = survey.site.parcels if survey.site else ()
        return next((parcel.shape.point_on_surface() for parcel in parcels if parcel.id == name), None)
    features = _features_with(survey, role, []) or ()
    return next((each.spot for each in features if each.number and name in (each.name, *each.other_names)), None)


def _features_with(survey: Survey, role: str, overrides: list[Data]) -> Features | None:
    """As they are under other corrections, if they can then be read."""
    site = survey_of(with_block(survey.data, role, block_of(survey.data, role) | {"overrides": overrides})).site
    return features_of(site, role) if site else None
