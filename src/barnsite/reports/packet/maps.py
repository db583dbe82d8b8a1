"""The packet's three maps, and how each stands."""

from collections.abc import Callable, Iterator
from functools import partial

from barnsite.core.facts import Unknown
from barnsite.core.words import listed, spaced
from barnsite.reports.packet import sheets
from barnsite.reports.packet.entries import Entry, PartStatus
from barnsite.reports.papers.dossier import Dossier
from barnsite.reports.papers.tree import Block
from barnsite.siting.documents.packet import PARTS

_ON_BOTH = ("parcels", "roads", "navigable_lakes", "navigable_streams", "neighbors", "contours")
_IN_WORDS = {"parcels": "property lines", "neighbors": "neighboring buildings", "conduits": "karst features"}


def area_map(dossier: Dossier) -> Entry:
    return _of_the_farm(dossier, "area_map", _ON_BOTH, sheets.of_the_area)


def site_map(dossier: Dossier) -> Entry:
    return _of_the_farm(dossier, "site_map", (*_ON_BOTH, "private_wells", "conduits"), sheets.of_the_site)


def spreading_map(dossier: Dossier) -> Entry:
    entry = partial(Entry, "spreading_map", PARTS["spreading_map"])
    if dossier.measured and dossier.measured.fields:
        return entry(PartStatus.PRESENT, pages=partial(sheets.of_the_fields, dossier))
    return entry(PartStatus.MISSING, "No fields are mapped. Map them, or attach the map from your nutrient plan.")


def _of_the_farm(
    dossier: Dossier, part: str, layers: tuple[str, ...], draw: Callable[[Dossier], Iterator[Block]]
) -> Entry:
    entry, site = partial(Entry, part, PARTS[part]), dossier.site
    if not (site and site.footprints):
        return entry(PartStatus.MISSING, "The structures are not drawn. Map the farm, or attach a map of your own.")
    in_sight = (structure for structure in dossier.farm.structures if structure.under_housing is not True)
    undrawn = [structure.name for structure in in_sight if structure.id not in site.footprints]
    given = {key: getattr(dossier.application.site, key) for key in layers}
    absent = [_IN_WORDS.get(key, spaced(key)) for key, layer in given.items() if isinstance(layer, Unknown | None)]
    remarks = [f"It does not show {listed(undrawn, 'or')}, which must be drawn."] * bool(undrawn)
    remarks += [f"It has no layer of {listed(absent, 'or')}, which the form is recalled to ask for."] * bool(absent)
    status = PartStatus.UNFINISHED if undrawn else PartStatus.PRESENT
    return entry(status, " ".join(remarks), partial(draw, dossier))
