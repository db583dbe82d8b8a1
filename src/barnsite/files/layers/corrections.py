"""The user's overrides. One that is tied to a place never passes to a feature elsewhere.

Each is of the layer's own features or of those that were added by hand, and never of both.
"""

import re
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import shapely

from barnsite.core.accounts import Tally
from barnsite.core.facts import Unknown, missing, unknown
from barnsite.core.messages import in_files
from barnsite.core.words import fold, quoted, suggestion
from barnsite.files.layers.datasets import LayerError
from barnsite.files.layers.layer import OpenLayer
from barnsite.geo.features import Feature
from barnsite.geo.systems import LONGITUDE_LATITUDE, Shape, reproject
from barnsite.siting.documents.site import Override

SAME_PLACE_FT = 5
"""A feature that is this near to where it was has not moved: a change of datum alone may do that."""
_FARTHEST_MOVE_FT = 5280
_TOLD_APART = re.compile(r" \(\d+\)$")
_TREATED = {
    "left_out": "is left out",
    "moved": "is moved",
    "confirmed": "is confirmed to be where it is shown",
    "same_owner": "is taken for the facility's owner",
    "other_owner": "is taken for another owner",
    "residence": "is counted as a neighbor's residence",
    "high_use": "is counted as a high-use building",
}
_LENIENT = ("left_out", "same_owner")
"""Without these, a distance can only come out shorter."""


def record_corrections(layer: OpenLayer, overrides: Sequence[Override], lost: Sequence[Override]) -> Unknown | None:
    """Tells of each correction, and asks again about those whose feature is gone. Gives what holds back a pass."""
    key, name = f"site.{layer.key}.overrides", layer.title
    for override in (override for override in overrides if override not in lost):
        treated = (
            "one piece of " * bool(override.one_piece) + f"{quoted(override.feature)} {_TREATED[override.treat_as]}"
        )
        layer.notes.append(f"In the {name} layer, {treated}. The reason given: {override.reason}")
    if not lost:
        return None
    tally = Tally(f"The corrections to the {name} layer", key, "correction", len(overrides), len(overrides) - len(lost))
    why = "The layer no longer shows that feature at its place. Take the correction back, or make it again."
    questions = []
    for override in lost:
        tally.leave_out(f"the correction for {quoted(override.feature)}", why, could_matter=True)
        if override.treat_as not in _LENIENT:
            questions.append(unknown(key, f"What has become of {quoted(override.feature)} in the {name} layer?", why))
    layer.accounts.append(tally.close())
    return missing(*questions) if questions else None


class Corrected(NamedTuple):
    features: list[Feature]
    """As the overrides have them."""
    swept_along: list[Feature]
    """The pieces that are left out only for sharing a name with the one to which an override is tied."""
    question: Unknown | None
    """What must be settled before the features can show a pass."""


def corrected(
    layer: OpenLayer, features: list[Feature], overrides: Sequence[Override], window: Shape | None
) -> Corrected:
    lost, as_read = [], features
    swept: list[Feature] = []
    pointed_at: list[Feature] = []
    for position, override in enumerate(overrides):
        if override.at is None:
            found = _by_name(layer, as_read, override, position)
        else:
            found = _by_place(as_read, override, place := layer.place(override.at))
            if not found and (window is None or shapely.intersects(shapely.get_parts(window), place).any()):
                lost.append(override)
        identity = _piece if override.one_piece else _identity
        meant = set(map(identity, found))
        named = [feature for feature in features if identity(feature) in meant]
        features = [feature for feature in features if identity(feature) not in meant]
        if override.treat_as == "left_out":
            swept += named
            pointed_at += found if override.one_piece is None else named
        if any(feature.number for feature in named):
            layer.notes += _sparing(layer, features, override)
        if override.treat_as in ("left_out", "moved") and override.one_piece is None and (places := _places(named)) > 1:
            layer.notes.append(
                f"The {layer.title} layer shows {quoted(override.feature)} in {places} separate places, and the "
                "correction takes them all. If it holds for only one, add the others by hand."
            )
        if override.to:
            features.append(_moved(named, override, layer.place(override.to), position))
        elif override.treat_as == "confirmed":
            features += [replace(each, seen=True) for each in named]
        elif override.treat_as != "left_out":
            features += [
                replace(each, marked=override.treat_as == "high_use", confirmed=True, seen=True) for each in named
            ]
    spoken_for = set(map(_piece, pointed_at))
    swept_along = [piece for piece in swept if _piece(piece) not in spoken_for and not piece.shape.is_empty]
    return Corrected(features, swept_along, record_corrections(layer, overrides, lost))


def _places(pieces: Sequence[Feature]) -> int:
    return len(shapely.get_parts(shapely.union_all([piece.shape.buffer(SAME_PLACE_FT) for piece in pieces])))


def _piece(feature: Feature) -> Hashable:
    return feature.name, feature.number, feature.added_number


def _identity(feature: Feature) -> Hashable:
    """What the pieces of one feature share. One that was added by hand is no piece of its namesake in the layer."""
    return feature.name, not feature.number


def _sparing(layer: OpenLayer, features: Sequence[Feature], override: Override) -> Iterator[str]:
    if any(not feature.number and fold(feature.name) == fold(override.feature) for feature in features):
        yield (
            f"The correction for {quoted(override.feature)} is of the one in the {layer.title} layer, and not of the "
            "one that was added by hand." + in_files(" To correct that one, give the correction added: true.")
        )


def _called(features: Sequence[Feature], name: str) -> list[Feature]:
    return (
        [f for f in features if fold(f.name) == name]
        or [f for f in features if name in map(fold, f.other_names)]
        or [f for f in features if fold(f.given_name) == name][:1]
    )


def _by_name(layer: OpenLayer, features: Sequence[Feature], override: Override, position: int) -> list[Feature]:
    """The layer's own come first, unless the override says that it is of one that was added."""
    name, added = fold(override.feature), [feature for feature in features if not feature.number]
    features = added if override.added else features
    named = _called([feature for feature in features if feature.number], name) or _called(added, name)
    if not named:
        hint = suggestion(override.feature, dict.fromkeys(feature.name for feature in features))
        among = "that was added to" if override.added else "near the farm in"
        message = f"Nothing {among} this layer is called {quoted(override.feature)}. {hint}"
        raise LayerError(message, "overrides", position, "feature")
    first = named[0]
    if first.unnamed and first.number and name == fold(f"no. {first.number}") and not first.shape.is_empty:
        spot = reproject(first.spot, layer.system, LONGITUDE_LATITUDE)
        layer.notes.append(
            f"The correction for {quoted(override.feature)} goes by its order in the {layer.title} layer, "
            "so a new layer could pass it to another feature. Tie it to its place"
            + in_files(f" with at: [{spot.y:.6f}, {spot.x:.6f}]")
            + "."
        )
    return named


def _by_place(features: Sequence[Feature], override: Override, place: Shape) -> list[Feature]:
    """The feature at a place, unless it has a name of its own that is another one."""

    def stem(name: str) -> str:
        return fold(_TOLD_APART.sub("", name))

    there = [f for f in features if bool(f.number) != override.added and f.shape.dwithin(place, SAME_PLACE_FT)]
    alike = [f for f in there if f.unnamed or stem(override.feature) in (stem(f.name), stem(f.alias))]
    return sorted(alike, key=lambda feature: feature.shape.distance(place))[:1]


def _moved(named: Sequence[Feature], override: Override, to: Shape, position: int) -> Feature:
    """Its true place is known even if the layer has lost it."""
    if not named:
        return Feature(f"{override.feature}, as moved", to)
    if not (named[0].shape.is_empty or to.dwithin(named[0].shape, _FARTHEST_MOVE_FT)):
        raise LayerError("This is over a mile from where the layer has it. Check it.", "overrides", position, "to")
    return replace(named[0], shape=to, seen=True)
