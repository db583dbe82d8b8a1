"""The layers of the application's files that it does not use, each accounted for and read near the farm."""

from collections.abc import Sequence

from barnsite.core.accounts import InputAccount, Tally
from barnsite.core.words import fold, listed, quoted
from barnsite.files.layers.datasets import LayerError
from barnsite.files.layers.excuses import is_a_harmless_layer, kinds_named
from barnsite.files.layers.formats import Address, UnreadPart
from barnsite.files.layers.layer import OpenLayer
from barnsite.geo.site import UnusedLayer
from barnsite.geo.systems import Shape, Shapes, as_array
from barnsite.siting.documents.site import Layer

_WAIVED = "The application says that this shows nothing that matters."
_HARMLESS = "By its name, this shows nothing to which a distance runs."
_UNUSED = (
    "The application does not use this. It is asked about if it shows anything else that is near enough to matter."
)


def read_unused(
    layers: Sequence[tuple[OpenLayer, Layer]], window: Shape | None
) -> tuple[tuple[UnusedLayer, ...], tuple[InputAccount, ...]]:
    """`layers` are all that the application uses. A file of which it uses everything gives nothing."""
    used = {layer.address[:steps] for layer, _ in layers for steps in range(len(layer.address) + 1)}
    files: dict[frozenset[Address], list[tuple[OpenLayer, Layer]]] = {}
    for layer, given in layers:
        if any(part.address not in used for part in layer.rest_of_file):
            parts = frozenset([layer.address, *(part.address for part in layer.rest_of_file)])
            files.setdefault(parts, []).append((layer, given))
    unused, accounts = list[UnusedLayer](), list[InputAccount]()
    for parts, sharing in files.items():
        first, serves = sharing[0][0], frozenset(layer.key.partition(".")[0] for layer, _ in sharing)
        waived = {fold(name) for _, given in sharing for name in given.unused_layers}
        names: dict[str, list[str]] = {}
        for part in (part for part in first.rest_of_file if part.address not in used):
            used.add(part.address)
            why = _WAIVED if fold(part.name) in waived else _HARMLESS if is_a_harmless_layer(part.name) else _UNUSED
            names.setdefault(why, []).append(part.name)
            if why is _UNUSED and window is not None:
                unused.append(UnusedLayer(part.name, serves, kinds_named(part.name), _shapes(first, part, window)))
        tally = Tally(f"The file of the {first.title} layer", f"site.{first.key}.file", "layer", len(parts))
        for why, each in names.items():
            tally.leave_out(listed(map(quoted, each)), why, could_matter=False, count=len(each))
        tally.use(len(parts) - sum(map(len, names.values())))
        accounts.append(tally.close())
    return tuple(unused), tuple(accounts)


def _shapes(beside: OpenLayer, part: UnreadPart, window: Shape) -> Shapes | None:
    try:
        layers = map(beside.alongside, part.datasets())
        rows = [row for it in layers for row in it.within(it.in_feet(it.as_saved((), window)), window)]
    except LayerError:
        return None
    return as_array(row.shape for row in rows if not row.is_annotation)
