"""What a neighbor's unused columns and its shape say that it may be, besides one residence."""

import re
from collections.abc import Collection, Mapping
from dataclasses import replace

import shapely

from barnsite.core.parsers import flag_in
from barnsite.core.words import fold, split_words
from barnsite.files.layers.excuses import may_describe, words_in
from barnsite.files.layers.plain_values import is_rightly_left_out
from barnsite.geo.features import Feature
from barnsite.geo.systems import Shape

_TOUCHING_FT = 1
_OF_ITS_PLACE = re.compile(r"(?i)street|road|^(st|rd)_|dist|city|town|village|county|muni|subdiv")
_OF_ITS_USE = re.compile(
    r"(bldg|building|struct|structure|site|place|land|prop|property|addr|address|feature|occ|prim)?"
    r"(use|usage|type|class|cls|kind|category|occ|occupancy|amenity)(code|desc)?|building"
)
_OF_ITS_UNITS = re.compile(r"units|dwell|apts|apartments|families|households|homes|residences|(num|no)unit|^dus?$")
_ONE_HOME = re.compile(
    r"r|res|sfr?|sfd|residen\w+|single|one|family|dwelling|(farm)?house|home|mobile|manufactured|cabin|detached|"
    r"rural|farm|private|primary|building|structure|yes|none|unknown|unclassified"
)
_HIGH_USE = re.compile(
    r"(high ?use|school|academy|elementary|college|education|church|hospital|clinic|(day|child) ?care|"
    r"(nursing|care|group) (home|center|facility)|assisted living|restaurant|tavern|cafe|supper club|[hm]otel|inn|"
    r"lodging|apartment|apt|multi ?family( dwelling)?|commercial|industrial|business|factory|office|store)s?$"
)


def as_more_than_a_home(home: Feature, cells: Mapping[str, str], sorted_by: Collection[str]) -> Feature | None:
    """`sorted_by` are the columns by which the user tells high-use buildings from homes."""
    said = {column: cell for column, cell in cells.items() if cell and may_describe(column)}
    marked = any(_may_say_high_use(column, cell, is_read=column in sorted_by) for column, cell in said.items())
    homes = max([_buildings(home.shape), *(_units(column, cell) for column, cell in said.items())])
    return replace(home, marked=marked, homes=homes) if marked or homes > 1 else None


def _may_say_high_use(column: str, cell: str, *, is_read: bool) -> bool:
    """A yes says what its column asks. An unread column of its use says so unless it plainly says something else."""
    if _OF_ITS_PLACE.search(column) or flag_in(cell) is False:
        return False
    if _HIGH_USE.search(" ".join(split_words(column if flag_in(cell) else cell))):
        return True
    if is_read or not _OF_ITS_USE.fullmatch(fold(column)) or is_rightly_left_out("neighbors", cell):
        return False
    return not all(map(_ONE_HOME.fullmatch, words_in([cell]) or [fold(cell)]))


def _units(column: str, cell: str) -> int:
    """Of a range such as 5-9, the upper end."""
    counts = re.findall(r"(?<![\d.])\d{1,4}(?!\d)", cell) if _OF_ITS_UNITS.search(fold(column)) else []
    return max(map(int, counts), default=1)


def _buildings(shape: Shape) -> int:
    """Outlines that stand apart may be a house and its garage, or several houses."""
    is_whole = isinstance(shape, shapely.Point | shapely.Polygon)
    return 1 if is_whole else len(shapely.get_parts(shape.buffer(_TOUCHING_FT)))
