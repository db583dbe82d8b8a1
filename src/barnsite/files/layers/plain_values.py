"""The few values that show that a feature does not count. Only a whole cell does, so "Not sealed" shows nothing."""

import re

from barnsite.core.parsers import flag_in

_SEALED = r"(abandoned|filled|sealed|plugged|filled (and|&) sealed|monitoring)( well)?|not (a )?well"
_NOT_NAVIGABLE = r"no[nt] ?navigable( (water|stream|lake))?"
_DOES_NOT_COUNT = {
    "roads": r"(private|pvt)( (road|drive|driveway|lane))?|driveway|(farm|field) (road|lane)|trail|path|railroad|"
    r"(vacated|discontinued|abandoned)( road)?|no[nt] ?public|not (a )?(public )?road|not built",
    "private_wells": _SEALED,
    "community_wells": _SEALED,
    "conduits": _SEALED + r"|not (a )?(conduit|sinkhole)",
    "navigable_lakes": _NOT_NAVIGABLE,
    "navigable_streams": _NOT_NAVIGABLE,
    "neighbors": r"(ag|agricultural|accessory|utility)( building)?|barn|shed|silo|bin|garage|outbuilding|tower|"
    r"demolished|razed|removed|not built",
    "floodplains": r"((un)?shaded )?(zone )?(x|b|c|x500)( (un)?shaded)?|out|upland|(area of )?minimal flood hazard|"
    r"0\.2 ?(pct|percent|%) annual chance( flood hazard)?|500 year( flood ?plain)?|not (in )?(a )?flood ?plain|"
    r"not sfha( tf)?",
    "wetlands": r"u|upland|filled(/drained)?( wetland)?|no[nt] (a )?wetland",
    "restrictions": r"(not |un)restricted",
}
"""By the key of the layer."""
_PRIVATE_WELL = (
    r"((private|domestic|home|house|residential|residence|farm|barn|livestock|irrigation)( potable)?|"
    r"(private )?non ?potable|((non ?)?transient )?non ?community)( well)?"
)
_NO_WELL = rf"({_SEALED}|sink ?hole|(tile |surface )?(inlet|outlet)|spring|culvert|home|house|residence)( \d+)?"
_GAPS = re.compile(r"[\s_,()-]+|(?<=[a-z])(?=[A-Z])")


def is_rightly_left_out(key: str, cell: str, column: str = "") -> bool:
    """A yes or a no says what its column asks, so a no excuses a road under PUBLIC and not under PAVED."""
    values, said = _DOES_NOT_COUNT.get(key), [cell]
    if column and (flag := flag_in(cell)) is not None:
        said.append("not " * (not flag) + _plain(column).removeprefix("is "))
    return values is not None and any(re.fullmatch(values, _plain(each)) for each in said)


def is_no_well(name: str) -> bool:
    return bool(re.fullmatch(_NO_WELL, _plain(name)))


def is_plainly_private(cell: str) -> bool:
    """Whether a cell says that its well serves no community."""
    return bool(re.fullmatch(_PRIVATE_WELL, _plain(cell)))


def _plain(text: str) -> str:
    return _GAPS.sub(" ", text).strip(" .").casefold().removesuffix("s")
