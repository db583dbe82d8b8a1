"""What `layer`, `only` or `exclude` leaves out of the layers of ground, to be asked about like an unused layer."""

from collections.abc import Iterator, Sequence

from barnsite.core.words import fold
from barnsite.files.layers.datasets import LayerRow
from barnsite.files.layers.excuses import is_a_harmless_layer, kinds_named
from barnsite.files.layers.layer import OpenLayer
from barnsite.geo.site import UnusedLayer
from barnsite.geo.systems import Shape, as_array
from barnsite.siting.documents.site import Layer

_OF_THE_GROUND = ("fields", "floodplains", "wetlands", "conduits", "restrictions")
"""The layers to which a distance runs ask about their own."""


def read_unpicked(layers: Sequence[tuple[OpenLayer, Layer]], window: Shape) -> Iterator[UnusedLayer]:
    """`layers` are all that the application uses. What one passes over may count in another from the same file."""
    found: dict[tuple[object, ...], UnusedLayer] = {}
    for layer, given in layers:
        kind = layer.key.partition(".")[0]
        sharing = [other for other, _ in layers if layer.address and other.address == layer.address] or [layer]
        serves = frozenset(other.key.partition(".")[0] for other in sharing)
        is_a_site_plan = layer.dataset.is_cad and "structures" in serves
        is_picked = given.only or given.exclude or (given.layer and layer.dataset.is_drawing)
        if kind not in _OF_THE_GROUND or is_a_site_plan or not is_picked:
            continue
        waived = set(map(fold, given.unused_layers))
        for (name, is_of_its_kind), rows in _left_out(layer, sharing, window).items():
            if fold(name) not in waived and not is_a_harmless_layer(name):
                called = frozenset([layer.key]) if is_of_its_kind else kinds_named(name)
                title = f"{layer.title} marked {name or 'blank'}" if is_of_its_kind else name or "no folder"
                part = UnusedLayer(title, serves, called, as_array(row.shape for row in rows))
                found.setdefault((layer.address or layer.key, name, called), part)
    return iter(found.values())


def _left_out(layer: OpenLayer, sharing: Sequence[OpenLayer], window: Shape) -> dict[tuple[str, bool], list[LayerRow]]:
    """By what they are called, and whether they are of the layer's own kind. An excluded patch may lie on a field."""
    columns = list(dict.fromkeys(column for each in sharing for column in each.needed(())))
    groups: dict[tuple[str, bool], list[LayerRow]] = {}
    for row in layer.within(layer.in_feet(layer.as_saved(columns, window)), window):
        is_a_patch = layer.key == "fields" and row.shape.area and not row.is_annotation
        is_in_question = layer.passes_over(row) or is_a_patch or (layer.key != "fields" and layer.is_half_excluded(row))
        is_asked = is_in_question and not layer.is_plainly_left_out(row)
        if is_asked and not any(each.keeps(row) for each in sharing):
            is_of_its_kind = layer.is_in_its_folder(row) or not layer.passes_over(row)
            groups.setdefault((layer.left_out_as(row), is_of_its_kind), []).append(row)
    return groups
