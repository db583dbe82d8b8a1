"""Whether the structures stand on the facility's land, and what is in doubt about its lines."""

from collections.abc import Iterator, Sequence

from barnsite.core.errors import InputError, Problem
from barnsite.core.findings import Note
from barnsite.core.words import feet, listed, quoted
from barnsite.geo.holding import Holding
from barnsite.geo.mentions import FARM_PARCELS
from barnsite.geo.site import Site
from barnsite.geo.systems import Shape
from barnsite.review.measure.result import Measurement, hundredths
from barnsite.siting.documents.structure import Structure

_CITE = "ATCP 51.12"


def check_placement(structures: Sequence[Structure], site: Site) -> Iterator[Note]:
    """Refuses a structure that is mostly off the holding, and tells of one that is not wholly on the facility."""
    if not (holding := site.holding):
        return
    problems = []
    for position, structure in enumerate(structures):
        if (footprint := site.footprints.get(structure.id)) is None:
            continue
        share = footprint.intersection(holding.shape).area / footprint.area
        if share < 0.5:
            message = _off_its_parcels(footprint, holding, site)
            problems.append(Problem.at_key(f"structures.{structure.id}", message, ("structures", position, "id")))
        elif share < 0.999:
            message = f"As drawn, {structure.name} crosses a property line. Check the drawing against a survey."
            yield Note(message, _CITE, structure.id)
        elif not any(parcel.shape.intersects(footprint) for parcel in holding.facility):
            under = listed(parcel.id for parcel in holding.parcels if parcel.shape.intersects(footprint))
            message = f"Parcel {under} is under {structure.name} and has the same owner. Add it to "
            yield Note(message + FARM_PARCELS + ".", _CITE, structure.id)
    if problems:
        raise InputError(problems)


def _off_its_parcels(footprint: Shape, holding: Holding, site: Site) -> str:
    spot = footprint.difference(holding.shape).point_on_surface()
    if under := next((parcel for parcel in site.parcels if parcel.shape.intersects(spot)), None):
        owned = f" ({under.owner})" if under.owner else ""
        cure = "Move it, or add that parcel to " + FARM_PARCELS + "."
        return f"It is drawn off the facility's parcels, on parcel {under.id}{owned}. " + cure
    away = feet(hundredths(spot.distance(holding.shape)))
    return f"It is drawn {away} off the facility's parcels. Check their numbers, and the drawing's coordinate system."


def open_lines(site: Site, near: Sequence[Measurement]) -> Iterator[Note]:
    """Tells of lines near enough to matter beyond which the layer shows nothing."""
    names = {measurement.feature.name for measurement in near}
    lines = site.holding.lines if site.holding else ()
    if unmapped := [line.feature.name for line in lines if line.feature.name in names and not line.beyond]:
        yield Note(
            f"The parcel layer stops short: it shows no parcel beyond the farm's {listed(map(quoted, unmapped))} edge, "
            "which is taken for a property line. If the same owner's land goes on, get a layer that shows it.",
            _CITE,
        )
