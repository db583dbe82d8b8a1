"""The few values that show that a feature does not count. Only a whole cell does, so "Not sealed" shows nothing."""

import re

from barnsite.core.parsers import flag_in


def _phrase(telling: str, before: str, after: str) -> str:
    """One or more words that tell, with none around them but some that change nothing."""
    return rf"(({before}) )*({telling})(( and | & | ?/ ?| )({telling}))*( ({after}))*"


_SIDES = r"north|south|east|west"
_NUMBERED = r"( (no\.? |# ?)?(\d+[a-z]?|[a-z]))?"
_SEALED = (
    _phrase("abandoned|filled|sealed|plugged|monitoring", "old|former|well|properly", "well")
    + r"( (in (?=\d))?\d+)?|not (a )?well"
)
_A_PRIVATE_ROAD = _phrase("private|pvt", "gravel|dirt|paved", "gravel|dirt|paved|farm|access|road|drive|driveway|lane")
_AN_OUTBUILDING = _phrase(
    "ag|agricultural|accessory|utility|barn|shed|silo|bin|garage|outbuilding|tower",
    "old|detached|machine|pole|grain|storage|dairy|hay|farm",
    "building",
)
_NOT_NAVIGABLE = r"no[nt] ?navigable( (water|stream|lake))?"
_DOES_NOT_COUNT = {
    "roads": rf"{_A_PRIVATE_ROAD}|driveway|(farm|field) (road|lane)|trail|path|railroad|"
    r"(vacated|discontinued|abandoned)( road)?|no[nt] ?public|not (a )?(public )?road|not built",
    "private_wells": _SEALED,
    "community_wells": _SEALED,
    "conduits": _SEALED + r"|not (a )?(conduit|sinkhole)",
    "navigable_lakes": _NOT_NAVIGABLE,
    "navigable_streams": _NOT_NAVIGABLE,
    "neighbors": rf"{_AN_OUTBUILDING}|demolished|razed|removed|not built",
    "floodplains": r"((un)?shaded )?(zone )?(x|b|c|x500)( (un)?shaded)?|out|upland|(area of )?minimal flood hazard|"
    r"0\.2 ?(pct|percent|%) annual chance( flood hazard)?|500 year( flood ?plain)?|not (in )?(a )?flood ?plain|"
    r"not sfha( tf)?",
    "wetlands": r"u|upland|filled(/drained)?( wetland)?|no[nt] (a )?wetland",
    "restrictions": r"(not |un)restricted",
}
"""By the key of the layer."""
_PRIVATE_WELL = _phrase(
    r"private|pvt|domestic|home|(farm)?house|household|residential|residence|farm|barn|dairy|livestock|stock|cattle|"
    r"agricultural|(high cap(acity)? )?irrigation|non ?potable|((non ?)?transient )?non ?community",
    rf"old|new|existing|neighbou?r('?s)?|{_SIDES}",
    r"potable|water|watering|supply|use|well",
)
_NO_OWNER = r"no[nt]?|former|formerly|was|pump|well|club|town|row|bunk|boarding|rooming|apartment|guest|\w*ed"
_SOMEBODYS_WELL = rf"(?!({_NO_OWNER}) )[a-z]+('s)? (farm)?house well"
"""As in "Olson house well"."""
_NO_WELL = _phrase(
    r"(sink ?hole|inlet|intake|riser|outlet|outcrop|spring|culvert|home|house|residence)s?",
    rf"tile|drain|drainage|surface|open|field|rock|bedrock|{_SIDES}",
    rf"point|location|{_SIDES}",
)
_GAPS = re.compile(r"[\s_,()-]+|(?<=[a-z])(?=[A-Z])")


def is_rightly_left_out(key: str, cell: str, column: str = "") -> bool:
    """A yes or a no says what its column asks, so a no excuses a road under PUBLIC and not under PAVED."""
    values, said = _DOES_NOT_COUNT.get(key), [cell]
    if column and (flag := flag_in(cell)) is not None:
        said.append("not " * (not flag) + _plain(column).removeprefix("is "))
    return values is not None and any(re.fullmatch(values, _plain(each)) for each in said)


def is_no_well(name: str) -> bool:
    return bool(re.fullmatch(rf"{_SEALED}|{_NO_WELL}{_NUMBERED}", _plain(name)))


def is_plainly_private(cell: str) -> bool:
    """Whether a cell says that its well serves no community."""
    return bool(re.fullmatch(rf"({_PRIVATE_WELL}|{_SOMEBODYS_WELL}){_NUMBERED}", _plain(cell)))


def _plain(text: str) -> str:
    return _GAPS.sub(" ", text).strip(" .").casefold().removesuffix("s")
