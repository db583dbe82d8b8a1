"""A loaded file's way to its review: the same for the command line, the API and the web office."""

from datetime import date

from barnsite.core.errors import InputError
from barnsite.core.findings import Review
from barnsite.files.documents import Loaded
from barnsite.review.documents import review_document


def review_loaded(loaded: Loaded, as_of: date) -> Review:
    try:
        return review_document(loaded.document, as_of)
    except InputError as error:
        raise loaded.source.located(error.problems) from None
