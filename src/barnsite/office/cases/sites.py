"""The map layers of the office's applications. A farm's surroundings are read once, and so is its site plan."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date
from functools import partial
from typing import TYPE_CHECKING

from barnsite.core.errors import Problem
from barnsite.files.documents.reviewing import site_of
from barnsite.files.documents.validating import Loaded
from barnsite.office.recent import RecentResults, key_of
from barnsite.siting.documents.application import Application
from barnsite.siting.documents.site import SiteLayers
from barnsite.siting.farm import law_for

if TYPE_CHECKING:
    from barnsite.files.layers.drawings import Drawing
    from barnsite.geo.site import Site

DRAWINGS = ("structures", "previous_structures")
_surroundings: "RecentResults[Site]" = RecentResults(16)
_drawings: "RecentResults[Drawing]" = RecentResults(16)


def site_for(loaded: Loaded, as_of: date, *, all_drawn: bool = True) -> "Site | None":
    """What `site_of` gives."""
    application, read = loaded.document, partial(site_of, as_of=as_of, recall=partial(_recalled, loaded))
    if not (isinstance(application, Application) and application.site and application.site.parcels):
        return read(loaded, all_drawn=all_drawn)  # without land, what is near depends on the drawing
    only_drawn = SiteLayers().but(**{key: getattr(application.site, key) for key in DRAWINGS})
    drawing = read(replace(loaded, document=application.but(site=only_drawn)), all_drawn=all_drawn, with_unused=False)
    assert drawing, "the application has a site block"

    def read_surroundings() -> "Site":
        whole = read(loaded, all_drawn=False)
        assert whole, "the application has a site block"
        return replace(whole, notes=tuple(note for note in whole.notes if note not in drawing.notes))

    sharing = {key: getattr(application.site, key) for key in DRAWINGS if drawing.drawing_at(key).shares_its_file}
    files = [(key, it.file, it.layer, it.crs, it.unused_layers) for key, it in sharing.items()]
    around = _surroundings.get(key_of(surroundings_key(loaded, as_of), files), read_surroundings)
    return replace(
        around,
        footprints=drawing.footprints,
        previous_footprints=drawing.previous_footprints,
        footprint_accuracy_ft=drawing.footprint_accuracy_ft,
        notes=drawing.notes + around.notes,
    )


def _recalled(loaded: Loaded, facts: Sequence[object], read: Callable[[], "Drawing"]) -> "Drawing":
    return _drawings.get(key_of(loaded.folder.path, *facts), read)


def is_outline_question(problem: Problem) -> bool:
    """Whether a problem is that a drawing allows two readings, which the map lets the user choose between."""
    return problem.path[:1] + problem.path[2:] == ("site", "outline_sqft")


def surroundings_key(loaded: Loaded, as_of: date) -> str:
    """The same for two applications whose surroundings are the same."""
    from barnsite.review.measure.reach import margin_ft

    application = loaded.document
    assert isinstance(application, Application)
    given = application.site or SiteLayers()
    ignored = DRAWINGS if given.parcels else ()
    layers = [repr(getattr(given, key)) for key in SiteLayers.model_fields if key not in ignored]
    return key_of(loaded.folder.path, application.county, margin_ft(application, law_for(application, as_of)), layers)
