"""A Shapefile cuts a column's name to ten letters, often in the middle of the word that says what it holds."""

import re
from functools import lru_cache

SHAPEFILE_NAME_LENGTH = 10
_SOUGHT = (
    "righto|fway roadrig|htofway totalrig|htofway rto|fway w|idth me|thod locationm|ethod acc|uracy "
    "horizontal|accuracy positional|accuracy prec|ision conf|idence err|or unc|ertainty sou|rce rem|arks comme|nts "
    "us|age ty|pe cla|ss cat|egory pur|pose sys|tem commu|nity mun|icipal pub|lic pri|vate "
    "sta|tus dep|th bui|lt ye|ar ga|llons prop|osed"
)
"""The words that are looked for within a column's name. What comes before the bar is the least that tells one."""
_WORDS = [(least, least + rest) for least, rest in (word.split("|") for word in _SOUGHT.split())]
_WORD_START = re.compile(r"(?<![A-Za-z])(?<!_[RrOo]_)[A-Za-z]|(?<=[a-z])[A-Z]")
"""The last letter of `R_O_W` starts none."""
_TOLD_APART = re.compile(r"[\W_\d]*$")
"""Two names that are cut alike are numbered, as in `RIGHT_OF_1`."""


@lru_cache(maxsize=1024)
def uncut(column: str) -> str:
    """A column's name, with the rest of its last word if that may have been cut off."""
    if len(column) != SHAPEFILE_NAME_LENGTH:
        return column
    stem = _TOLD_APART.sub("", column)
    for start in _WORD_START.finditer(stem):
        tail = re.sub(r"[\W_]", "", stem[start.start() :]).lower()
        if word := next((word for least, word in _WORDS if tail.startswith(least) and word.startswith(tail)), ""):
            rest = word.removeprefix(tail)
            return stem + (rest.upper() if column.isupper() else rest) + column.removeprefix(stem)
    return column
