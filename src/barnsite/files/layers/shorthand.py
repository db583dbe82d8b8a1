"""What drafters and surveyors abbreviate, in the words by which something harmless is excused."""

import re
from functools import lru_cache

_STANDARD_LAYER = re.compile(r"[a-z]{1,2}-([a-z]{4})((?:-\w+)*)")
"""The National CAD Standard names a layer by a discipline, a major group and minor groups, as in `V-POWR-OVHD`."""
_MAJOR_GROUPS = {
    **dict.fromkeys(("powr", "comm", "ngas", "sswr", "lite", "irrg"), "utility"),
    **dict.fromkeys(("ctrl", "bore"), "benchmark"),
    "eros": "erosion",
    "tinn": "topo",
    "prkg": "parking",
    "swlk": "sidewalk",
    "driv": "drive",
    "plnt": "tree",
}
"""`STRM` and `WATR` are not among them, since some use those for streams and waters. A storm pipe is neither."""
_MINOR_GROUPS = {
    **dict.fromkeys(("ovhd", "ugnd", "undr", "mhol", "inst", "eqpm"), "utility"),
    **dict.fromkeys(("bmrk", "bore", "hcpt", "vcpt", "tpit"), "benchmark"),
    **dict.fromkeys(("brkl", "ewrk"), "topo"),
    **dict.fromkeys(("iden", "labl", "symb", "nplt", "ttlb"), "label"),
    "vege": "tree",
    "fenc": "fence",
    "culv": "culvert",
    "otln": "outline",
    "cntr": "contour",
    "dtch": "ditch",
}
_A_SOIL_TEST = re.compile(r"\b((tp|sb|tb)[- #]*\d+|test (pit|hole)s?|(soil )?borings?)\b")


@lru_cache(maxsize=4096)
def in_full(name: str) -> str:
    """In small letters. A group that is not known to be harmless is left as it is."""
    name = name.casefold()
    if found := _STANDARD_LAYER.fullmatch(name):
        major, minors = found[1], found[2].split("-")
        major = "culvert" if major == "strm" and "pipe" in minors else major
        return " ".join([_MAJOR_GROUPS.get(major, major), *(_MINOR_GROUPS.get(each, each) for each in minors)])
    return _A_SOIL_TEST.sub("benchmark", name)
