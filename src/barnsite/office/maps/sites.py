"""The map layers of the office's applications."""

from datetime import date
from typing import TYPE_CHECKING

from barnsite.files.documents import Loaded
from barnsite.files.reviewing import site_of

if TYPE_CHECKING:
    from barnsite.geo.site import Site


def site_for(loaded: Loaded, as_of: date) -> "Site | None":
    return site_of(loaded, as_of)
