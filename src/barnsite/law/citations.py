"""Citations as people type them, in the order that the law prints them."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache

_PART = re.compile(r"\d+[a-z]*|[a-z]+", re.ASCII)
_FILLER = frozenset({"wis", "stat", "stats", "adm", "admin", "code", "ch", "sec", "section", "sub", "par"})
_SECTION_SIGN = re.compile(r"^\W*ss?\b\.?")
_SUGGESTIONS = 4


@lru_cache(maxsize=2048)
def parts(cite: str) -> tuple[str, ...]:
    """`s. ATCP 51.12 (2) (a)` as `atcp`, `51`, `12`, `2` and `a`."""
    text = _SECTION_SIGN.sub("", cite.lower()).replace("appendix", "app")
    return tuple(part for part in _PART.findall(text) if part not in _FILLER)


def printed_order(cite: str) -> tuple[bool, list[tuple[bool, int, str]]]:
    """A key that sorts the rules before the statutes, and (2) before (2m) and (10)."""
    numbers = ((re.sub(r"\D", "", part), part) for part in parts(cite))
    return cite.startswith("Wis."), [(not digits, int(digits or 0), part) for digits, part in numbers]


def printed_form(cite: str) -> str:
    """A citation without the tag by which barnsite tells apart one section's duties, as in `ATCP 51.30, consistency`.

    An appendix has no numbered paragraphs, so there the tag is what tells a reader where to look.
    """
    return cite if "app" in parts(cite.partition(",")[0]) else cite.partition(",")[0]


def is_within(cite: str, outer: str) -> bool:
    """Whether a paragraph is `outer` or stands under it."""
    start = parts(outer)
    return parts(cite)[: len(start)] == start


def mentions(cite: str, typed: str) -> bool:
    """Whether the typed parts stand together in a citation, as `51.12` does in `ATCP 51.12(2)`."""
    whole, wanted = parts(cite), parts(typed)
    return bool(wanted) and any(whole[start : start + len(wanted)] == wanted for start in range(len(whole)))


def find(typed: str, cites: Iterable[str]) -> str | None:
    """The one citation that `typed` is, with or without its start: `51.12(2)` or `worksheet 2`."""
    wanted, cites = parts(typed), list(cites)
    exact = [cite for cite in cites if parts(cite) == wanted]
    found = exact or [cite for cite in cites if len(wanted) > 1 and parts(cite)[-len(wanted) :] == wanted]
    return found[0] if len(found) == 1 else None


def similar(typed: str, cites: Iterable[str]) -> list[str]:
    """What `typed` may have meant: the paragraphs that it is part of or stands under, or else is spelt like."""
    cites, wanted = sorted(set(cites), key=printed_order), parts(typed[:100])
    if holding := [cite for cite in cites if mentions(cite, typed)]:
        return holding[:_SUGGESTIONS]
    for length in range(len(wanted) - 1, 1, -1):
        if outer := find(" ".join(wanted[:length]), cites):
            return [outer]
    spellings = {" ".join(parts(cite)): cite for cite in cites}
    return [spellings[match] for match in get_close_matches(" ".join(wanted), spellings, _SUGGESTIONS)]
