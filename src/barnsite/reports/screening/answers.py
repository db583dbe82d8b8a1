"""What an application says of its own surroundings, which a screening applies to the whole county."""

from collections.abc import Iterator

from barnsite.core.facts import Nil
from barnsite.core.words import counted, listed, some_of, spaced
from barnsite.siting.documents.site import LAYER_OF, FeatureLayer, ParcelLayer, SiteLayers


def applied_countywide(given: SiteLayers) -> Iterator[str]:
    """No setback runs to a neighbor, and a screening uses no correction of a parcel's owner."""
    keys = (*LAYER_OF.values(), "wetlands", "floodplains")
    layers = {spaced(key): getattr(given, key) for key in keys if key != "neighbors"}
    if absent := [name for name, layer in layers.items() if isinstance(layer, Nil)]:
        yield (
            f"The application says that there are no {listed(absent, 'or')}. That was applied to the whole county, "
            "so no land was taken out for them. Give the county's layers if it is true only near the farm."
        )
    for name, layer in layers.items():
        if isinstance(layer, FeatureLayer | ParcelLayer) and (answers := list(_answers(layer))):
            yield f"For the {name}, these answers were applied to the whole county: {listed(answers)}."


def _answers(layer: FeatureLayer | ParcelLayer) -> Iterator[str]:
    if isinstance(layer, FeatureLayer) and layer.overrides:
        yield f"{counted(len(layer.overrides), 'correction')} ({some_of(each.feature for each in layer.overrides)})"
    if layer.only or layer.exclude:
        yield "the choice of which features count"
    if isinstance(layer, FeatureLayer) and layer.added is not None:
        yield "the features added by hand"
    if isinstance(layer, FeatureLayer) and layer.complete is True:
        yield "the statement that the layer is complete"
