"""The datums of the NAD83 family, which barnsite takes for one and the same.

The county systems stand on NAD83(HARN). PROJ needs grid files to reach it from another NAD83, and without them it
goes by way of WGS 84, which moves a survey by 3.4 ft. The true shift is far less, so none is applied, and what it may
come to is added to the layer's accuracy.
"""

import re
from functools import lru_cache

from pyproj import CRS

from barnsite.core.words import fold

_NAD83 = re.compile(r"nad(19)?83|northamerican(datum)?1983")
_SHIFTS_FT = ((re.compile("harn|highaccuracy"), 0.0), (re.compile("2011|2007|cors|fbn|federalbase"), 0.5))
_ORIGINAL_SHIFT_FT = 2.0
"""These allowances are model-recalled, and generous. They only widen the advice to survey."""


@lru_cache(maxsize=256)
def nad83_shift_ft(system: str) -> float | None:
    """How far a system's datum may lie from NAD83(HARN) in Wisconsin. None if it is no NAD83."""
    base = CRS(system).geodetic_crs
    name = fold(base.datum.name) if base and base.datum else ""
    if not _NAD83.search(name):
        return None
    return next((feet for names, feet in _SHIFTS_FT if names.search(name)), _ORIGINAL_SHIFT_FT)
