"""barnsite's public Python API. Every other module is private."""

import os
from datetime import date
from pathlib import Path

from barnsite.core.errors import InputError
from barnsite.core.findings import Finding, Outcome, Review, Verdict
from barnsite.files.documents.loading import load
from barnsite.files.documents.reviewing import review_loaded
from barnsite.reports.review.as_json import review_as_json

__all__ = ["Finding", "InputError", "Outcome", "Review", "Verdict", "check", "to_json"]


def check(path: str | os.PathLike[str], *, as_of: date | None = None) -> Review:
    """Review an application, an ordinance or a contract, as of a day or of today.

    Raises `InputError`, with everything that is wrong, if the file is refused.
    """
    return review_loaded(load(Path(path)), as_of or date.today())


def to_json(review: Review) -> dict[str, object]:
    """A review as `barnsite check --format json` prints it, ready for `json.dumps`."""
    return review_as_json(review)
