"""How the entries of a book of law are put into words, wherever they are shown."""

from typing import Any

from barnsite.core.findings import Basis, Grade
from barnsite.core.words import long_date, spaced
from barnsite.law.entries import Treatment, Value

GRADE_MEANS = {
    Grade.OFFICIAL: "read in the rule or statute, or in its notes or appendices",
    Grade.SECONDARY: "read in a source that reports the law",
    Grade.RECALLED: "model-recalled with no source seen, so it may be wrong",
}
TREATMENT_MEANS = {
    Treatment.COMPUTED: "barnsite works it out from the facts",
    Treatment.ATTESTED: "a person states or certifies it, and barnsite takes their word",
    Treatment.INFORMATIONAL: "barnsite explains it, and tests no more of it than a value that is listed under it",
}


def compared(value: Value[Any]) -> str:
    """A value with its comparator: `at least 350 ft`."""
    return f"{spaced(value.comparator or '')} {value.shown}".strip()


def period(entry: Basis) -> str:
    """When an entry is in force; empty if it always has been."""
    ends = (("from", entry.since), ("through", entry.until))
    return " ".join(f"{word} {long_date(day)}" for word, day in ends if day)


def dated(entry: Basis) -> str:
    """An entry's summary, with its period if it has one."""
    return f"{entry.summary} ({period(entry)})" if period(entry) else entry.summary
