"""Several values that are typed into one box, told apart. What could be read in two ways is refused, never guessed."""

import re
from collections.abc import Collection, Iterator

from barnsite.core.words import fold, quoted

_EXAMPLE = "as in first: 750; second: 250"
_QUOTES = '"\N{LEFT DOUBLE QUOTATION MARK}\N{RIGHT DOUBLE QUOTATION MARK}'
_IN_QUOTES = f"[{_QUOTES}][^{_QUOTES}]+[{_QUOTES}]"
_COLON = re.compile(f"{_IN_QUOTES}(?=\\s*[:=])|(?P<cut>[:=])")
_SEMICOLON = re.compile(f"{_IN_QUOTES}(?=\\s*[:=])|(?P<cut>[;\n])")
_WORDS_BETWEEN = r"(?<!\S)(?:and|plus|[&+/|])(?!\S)"
_BETWEEN = re.compile(rf"(?:\s*(?:(?<!\d),|,(?!\d)|{_WORDS_BETWEEN})\s*)+", re.IGNORECASE)
"""What people put between two items. A comma with a digit on each side belongs to its number."""
_STRAY_NUMBER = re.compile(
    rf"""[\s,(-]\$?\d[\d,.]*(?<![,.])(?:ft|')?[\s,)]+\S   # within a name, as in: north 40 east
    |^\$?\d[\d,.]*?\s*(?:ft\.?|feet|')?\s*(?:,(?!\d)|{_WORDS_BETWEEN})   # before a name, as in: 60, east""",
    re.IGNORECASE | re.VERBOSE,
)
_SPACED_NUMBERS = re.compile(r"\d\s+\d")
_TWO_DISTANCES = re.compile(r"(?<![\d,.])\d{2,3},(?!000)\d{3}|\d,\d{3},\d")
"""Such as 40,300, which is far more likely to be two distances than one of nearly eight miles."""


def items_in(typed: str, *, are_numbers: bool, names: Collection[str] = ()) -> list[str]:
    """The items of a list. Text may hold commas of its own, so it is split at them only into known `names`."""
    items, known = list[str](), set(map(fold, names))
    for part in filter(None, map(str.strip, re.split("[;\n]", typed))):
        pieces = list(filter(None, _BETWEEN.split(part)))
        are_names = fold(part) not in known and all(fold(piece) in known for piece in pieces)
        items += pieces if pieces and (are_numbers or are_names) else [part]
    return items


def pairs_in(typed: str, *, are_distances: bool = False) -> dict[str, str] | str:
    """Each name with its value, or the one value that has no name. Raises `ValueError` with the cause and the cure."""
    parts = list(filter(None, map(_trimmed, _split(_SEMICOLON, typed.removeprefix("{").removesuffix("}")))))
    if len(parts) == 1 and len(_split(_COLON, parts[0])) == 1:
        return _one_value(parts[0], are_distances)
    pairs: dict[str, str] = {}
    for name, value in (pair for part in parts for pair in _pairs_of(part)):
        if fold(name) in map(fold, pairs):
            raise ValueError(f"{quoted(name)} is given twice. Give each its own name.")
        pairs[name] = _one_value(value, are_distances)
    return pairs or typed


def as_typed(name: str) -> str:
    """A name in the form in which `pairs_in` reads it back."""
    is_plain = not (_STRAY_NUMBER.search(name) or re.search("[:=;]", name))
    return name if is_plain else f'"{name}"'


def _split(at: re.Pattern[str], text: str) -> list[str]:
    """Split at each mark that is not within a name in quotes."""
    cuts = [match.start() for match in at.finditer(text) if match["cut"]]
    return [text[start + 1 : end].strip() for start, end in zip([-1, *cuts], [*cuts, len(text)], strict=True)]


def _trimmed(part: str) -> str:
    return re.sub(r"^and\s+", "", part.strip(" ,"), flags=re.IGNORECASE)


def _pairs_of(part: str) -> Iterator[tuple[str, str]]:
    name, *rest = _split(_COLON, part)
    if not rest:
        raise ValueError(f"{quoted(part)} needs a name and a colon before its figure, {_EXAMPLE}.")
    for between in rest[:-1]:
        value, following = _value_and_name(between)
        yield _one_name(name, value), value
        name = following
    yield _one_name(name, rest[-1]), rest[-1]


def _value_and_name(between: str) -> tuple[str, str]:
    """What stands between two colons is one pair's value and then the next pair's name."""
    in_quotes = re.search(f"{_IN_QUOTES}$", between)
    if mark := _BETWEEN.search(between, 0, in_quotes.start() if in_quotes else len(between)):
        return between[: mark.start()], between[mark.end() :]
    value, _, name = between.rpartition(" ")
    if in_quotes:
        return between[: in_quotes.start()].strip(), in_quotes[0]
    if re.search(r"\d", name):
        raise ValueError(f"It is not clear where one pair ends in {quoted(between)}. Put a semicolon there.")
    return value.strip(), name


def _one_name(name: str, value: str) -> str:
    if re.fullmatch(_IN_QUOTES, name):
        return name[1:-1].strip()
    if not name:
        raise ValueError(f"{quoted(value)} needs a name before its colon, {_EXAMPLE}.")
    if _STRAY_NUMBER.search(name):
        raise ValueError(
            f"{quoted(name)} holds a figure that would not be counted. Put a colon after each name and a semicolon "
            f"between the pairs, {_EXAMPLE}. If it is all one name, put it in quotation marks."
        )
    return name


def _one_value(value: str, is_distance: bool) -> str:
    figures = sum(bool(re.search(r"\d", piece)) for piece in _BETWEEN.split(value))
    if figures > 1:
        raise ValueError(f"{quoted(value)} holds several figures. Give each a name and a colon, {_EXAMPLE}.")
    if _SPACED_NUMBERS.search(value) or (is_distance and _TWO_DISTANCES.search(value)):
        raise ValueError(
            f"{quoted(value)} could be one figure or several. Write one figure without a comma or a space in it, "
            f"or give each its name, {_EXAMPLE}."
        )
    return value
