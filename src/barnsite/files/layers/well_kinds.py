"""What the columns of a layer of private wells say that may make one of them a community well."""

import re
from collections.abc import Mapping

from barnsite.core.words import fold
from barnsite.files.layers.excuses import A_WELL, words_in
from barnsite.files.layers.flags import plainly
from barnsite.files.layers.plain_values import is_plainly_private

_PUBLIC_WELL = re.compile(
    r"(?i)\b(muni|municipal|(?<!non-)(?<!non )(community|public)|village|city|utility|utilities|mobile|water ?works|"
    r"(sanitary|water) (dist|district|dept|department|assn|association|commission))\b"
)
_A_UTILITY = re.compile(r"(?i)(?<!water )utilit(y|ies)")
_A_SYSTEMS_NUMBER = re.compile(r"[1-9]\d{4}")
_FLAGS_IT_PUBLIC = re.compile(r"(?i)(?<!non)(?<!non.)(muni|commun|public)|pws")
_FLAGS_IT_PRIVATE = re.compile(r"(?i)(?<!non)(?<!non.)priv")
_OF_ANY_WELL = re.compile(
    r"wells?|water|no|ex|existing|new|old|north|south|east|west|drilled|driven|dug|replacement|[a-z]{2}"
)
_ITS_USE = re.compile(r"(well|water|pws|sys|system)?(use|usage|type|class|kind|category|purpose|system)(code|desc)?")
_OF_USE = re.compile(r"(?i)use|usage|type|class|kind|categ|purpose|system|serv")
_COMMUNITY_CODES, _PRIVATE_CODES = ("MC", "OC"), ("NN", "TN", "PR", "PV")
"""DNR's codes for municipal and other community wells, and those for wells that serve no community."""


def is_said_to_be_no_private_well(cells: Mapping[str, str]) -> bool:
    """Whether it is called public, or the column of its use holds anything that is not plainly private."""
    cells = _with_flags_in_words(cells)
    uses = ({column: cell} for column, cell in cells.items() if _ITS_USE.fullmatch(fold(column)))
    return _is_called_a_public_well(cells) or any(map(_says_more_than_private, uses))


def names_a_community_well(text: str) -> bool:
    """On a drawing, a utility is only the kind of layer that any well is put on."""
    return bool(A_WELL.search(text)) and _is_called_a_public_well({"name": _A_UTILITY.sub("", text.replace("_", " "))})


def _with_flags_in_words(cells: Mapping[str, str]) -> dict[str, str]:
    return {column: _flag_in_words(column, cell) for column, cell in cells.items()}


def _flag_in_words(column: str, cell: str) -> str:
    """A yes or a no says of a well what its column asks. In a column of its use, a letter or a digit is a code."""
    if (answer := plainly(column, cell)) not in ("yes", "no"):
        return cell
    if _FLAGS_IT_PUBLIC.search(column):
        return "public" if answer == "yes" else ""
    if _FLAGS_IT_PRIVATE.search(column):
        return "private" if answer == "yes" else "public"
    return cell if cell.isdigit() or _OF_USE.search(column) else answer


def _is_called_a_public_well(cells: Mapping[str, str]) -> bool:
    """The number of a public water system says so, unless a code shows that the system serves no community."""
    codes = _codes_of_use(cells)
    if _PUBLIC_WELL.search(" ".join(cells.values())) or not codes.isdisjoint(_COMMUNITY_CODES):
        return True
    numbers = (cell for column, cell in cells.items() if "pws" in column.casefold())
    return any(map(_A_SYSTEMS_NUMBER.search, numbers)) and codes.isdisjoint(_PRIVATE_CODES)


def _codes_of_use(cells: Mapping[str, str]) -> set[str]:
    """In a column of a well's use or type, even a letter or a number says something."""
    codes = (cell.upper() for column, cell in cells.items() if _OF_USE.search(column))
    return {code for code in codes if code.isalnum() and (len(code) <= 2 or code.isdigit())}


def may_be_a_community_well(cells: Mapping[str, str]) -> bool:
    """Whether a layer says something of a well, and not that it is private."""
    return is_said_to_be_no_private_well(cells) or _says_more_than_private(_with_flags_in_words(cells))


def _says_more_than_private(cells: Mapping[str, str]) -> bool:
    said, codes = " ".join(cells.values()), _codes_of_use(cells)
    says_something = bool(codes) or not all(map(_OF_ANY_WELL.fullmatch, words_in([said])))
    return says_something and not any(map(is_plainly_private, cells.values())) and codes.isdisjoint(_PRIVATE_CODES)
