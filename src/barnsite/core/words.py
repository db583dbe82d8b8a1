"""Names as people type them, and numbers and lists as people read them."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import date
from decimal import ROUND_DOWN, ROUND_HALF_UP, ROUND_UP, Decimal
from functools import lru_cache

from barnsite.core.facts import Unknown
from barnsite.core.messages import Mention, Message, say

_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")
_WITHIN_A_WORD = re.compile(r"(?<=\b\w)\.(?=\w\b)|['\N{RIGHT SINGLE QUOTATION MARK}]")
_ALIKE, _AS_GOOD = 0.7, 0.05
"""How alike a slip is to its name, from 0 to 1, and how far behind the best a name may be and still be offered."""
_FEW, _MANY = 3, 8


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """A name without its case, spaces and punctuation: `Waste storage` and `waste_storage` fold alike."""
    return _NOT_ALPHANUMERIC.sub("", unicodedata.normalize("NFKC", name).casefold())


def split_words(text: str) -> list[str]:
    """Its words and numbers, without their case and the punctuation between them."""
    return _NOT_ALPHANUMERIC.sub(" ", text.casefold()).split()


def name_words(name: str) -> frozenset[str]:
    """The words of a person's or a firm's name, without their case, their order and their punctuation."""
    return frozenset(split_words(_WITHIN_A_WORD.sub("", name))) - {"and", "the"}


def nearest(typed: str, names: Iterable[str]) -> list[str]:
    """The few names that `typed` is most likely a slip for, or another way to say."""
    from difflib import SequenceMatcher

    folded, wanted = {fold(name): name for name in names}, fold(typed)[:100]
    matcher, likeness = SequenceMatcher(b=wanted), {}
    for name in folded:
        matcher.set_seq1(name)
        if matcher.quick_ratio() >= _ALIKE and (ratio := matcher.ratio()) >= _ALIKE:
            likeness[name] = ratio
    best = max(likeness.values(), default=0)
    slips = sorted((name for name in likeness if likeness[name] > best - _AS_GOOD), key=lambda name: -likeness[name])
    within = (name for name in folded if min(len(name), len(wanted)) > 3 and (wanted in name or name in wanted))
    return [folded[name] for name in (slips or list(within))[:_FEW]]


def closest(typed: str, names: Iterable[str]) -> str | None:
    """The name that `typed` is most likely a slip for."""
    return next(iter(nearest(typed, names)), None)


def suggestion(typed: str, names: Iterable[str]) -> str:
    """A sentence that offers the nearest few names or, where none is near and they are not many, all of them."""
    names = list(names)
    if near := nearest(typed, names):
        return say("Did you mean ", listed(near, "or"), "?")
    if len(names) > _MANY:
        return say("Check the spelling. Some that barnsite knows are ", listed(_most_alike(typed, names)), ".")
    return say("Use ", listed(names, "or"), ".") if names else "Check the spelling."


def _most_alike(typed: str, names: list[str]) -> list[str]:
    from difflib import get_close_matches

    folded = {fold(name): name for name in names}
    return [folded[name] for name in get_close_matches(fold(typed)[:100], folded, n=_FEW, cutoff=0)]


def quoted(raw: object) -> str:
    """A user's value, short enough for a message."""
    text = str(raw)
    return f'"{text if len(text) <= 60 else text[:57] + "..."}"'


def listed(items: Iterable[str], conjunction: str = "and") -> str:
    *most, last = [*items] or [""]
    return say(say(*most, between=", "), f" {conjunction} ", last) if most else last


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def spaced(key: str) -> str:
    return key.replace("_", " ")


def upper_first(text: str) -> str:
    return _recased(text, str.upper)


def lower_first(text: str) -> str:
    """For the middle of a sentence. An abbreviation such as DNR keeps its capitals."""
    return text if text[:2].isupper() else _recased(text, str.lower)


def _recased(text: str, recase: Callable[[str], str]) -> str:
    """With another case for its first letter, unless that letter is part of a key."""
    if not isinstance(text, Message):
        return recase(text[:1]) + text[1:]
    first, *rest = text.parts
    if isinstance(first, Mention):
        return Message(replace(first, words=_recased(first.words, recase)), *rest)
    return Message(_recased(first, recase), *rest)


def sentence(text: str) -> str:
    return upper_first(text) + ("" if text.endswith((".", "?")) else ".")


def plain(value: Decimal) -> str:
    """A decimal for programs: no exponent, no separators and no trailing zeros."""
    text = f"{value:f}"
    return text.rstrip("0").rstrip(".") if "." in text else text


@lru_cache(maxsize=1024)
def number(value: Decimal | int | Unknown, places: int = 2, *, against: Decimal | Unknown | None = None) -> str:
    """A number for people, never rounded onto the limit that it is set `against`."""
    if isinstance(value, Unknown):
        return "unknown"
    exact, step = Decimal(value), Decimal(1).scaleb(-places)
    shown = exact.quantize(step, ROUND_HALF_UP) if exact.adjusted() < 20 else exact
    if shown == against and exact != shown:
        shown = exact.quantize(step, ROUND_DOWN if abs(exact) < abs(shown) else ROUND_UP)
    return f"{Decimal(plain(shown)):,f}"


def feet(value: Decimal | int | Unknown, *, against: Decimal | Unknown | None = None) -> str:
    return "an unknown distance" if isinstance(value, Unknown) else f"{number(value, 1, against=against)} ft"


def long_date(day: date) -> str:
    return f"{day:%B} {day.day}, {day.year}"


def some_of(names: Iterable[str], shown: int = 5) -> str:
    """A few of some names, and the number of the rest."""
    distinct = [quoted(name) for name in dict.fromkeys(names)]
    rest = len(distinct) - shown
    return listed([*distinct[:shown], counted(rest, "other")] if rest > 1 else distinct)
