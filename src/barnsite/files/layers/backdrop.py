"""The aerial photo and the contour lines."""

import shapely
from pyproj.exceptions import ProjError

from barnsite.core.errors import InputError
from barnsite.core.limits import MEGABYTE
from barnsite.core.parsers import FEET, parse_number
from barnsite.files.disk import Folder, read_bytes
from barnsite.files.layers.datasets import LayerError
from barnsite.files.layers.layer import OpenLayer
from barnsite.files.layers.opener import LayerOpener
from barnsite.files.layers.sifting import sift
from barnsite.files.pictures import describe_photo
from barnsite.geo.backdrop import Backdrop, Contour, Photo
from barnsite.geo.systems import Shape, county_system, grown, reaches, reproject
from barnsite.siting.documents.site import ContourLayer, PhotoLayer, SiteLayers

_PHOTO_BYTES = 50 * MEGABYTE
_PAST_THE_WINDOW_FT = 10_560
"""An area map shows two miles around the farm."""
_ELEVATIONS = ("elevation_ft", "elevation", "elev", "contour")


def read_backdrop(opener: LayerOpener, given: SiteLayers, folder: Folder, around: Shape | None) -> Backdrop:
    photo, contours = None, tuple[Contour, ...]()
    if given.imagery:
        with opener.problems_of("imagery", given.imagery):
            photo = _photo(given.imagery, folder, opener.county)
    if given.contours:
        with opener.problems_of("contours", given.contours):
            layer = opener.open("contours", given.contours)
            contours = _contours(layer, given.contours, around) if around else ()
    return Backdrop(photo, contours, given.contours.fetched.credit if given.contours and given.contours.fetched else "")


def _photo(given: PhotoLayer, folder: Folder, county: str) -> Photo:
    try:
        content = read_bytes(folder.file(given.file), _PHOTO_BYTES)
        media_type, width, height = describe_photo(content)
    except InputError as error:
        raise LayerError(error.problems[0].reason, "file") from None
    except ValueError as error:
        raise LayerError(str(error), "file") from None
    west, south, east, north = given.bounds
    try:
        is_here = reaches((west, south, east, north), given.crs, county)
    except ProjError:
        raise LayerError(f"{given.crs} is not a coordinate system for maps. Check the code.", "crs") from None
    if not is_here:
        raise LayerError(f"Read as {given.crs}, the photo lies outside {county} County. Check its edges.", "bounds")
    corners = shapely.MultiPoint([(west, north), (east, north), (west, south)])
    first, second, third = ((point.x, point.y) for point in reproject(corners, given.crs, county_system(county)).geoms)
    return Photo(
        content, media_type, width, height, (first, second, third), given.fetched.credit if given.fetched else ""
    )


def _contours(layer: OpenLayer, given: ContourLayer, around: Shape) -> tuple[Contour, ...]:
    column = layer.column(given.elevation_field, "elevation_field", _ELEVATIONS)
    if not column and layer.dataset.count:
        raise LayerError("Say which column gives each line's elevation in feet.", "elevation_field")
    sifted = sift(layer, [column], shapely.box(*grown(around.bounds, _PAST_THE_WINDOW_FT)))
    sifted.leave_out_labels()
    sifted.tally.use(len(sifted.rows))
    why = "A line without a shape cannot be drawn."
    sifted.tally.leave_out("lines without a shape", why, could_matter=False, count=len(sifted.unplaced))
    layer.accounts.append(sifted.tally.close())
    feet = {}
    for text, row in {row[column]: row for row in sifted.rows}.items():
        try:
            feet[text] = float(parse_number(text, FEET))
        except ValueError as error:
            raise LayerError(f"The elevation of line no. {row.number}: " + str(error), "elevation_field") from None
    return tuple(Contour(feet[row[column]], row.shape) for row in sifted.rows)
