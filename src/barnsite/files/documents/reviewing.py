"""A loaded file's way to its review: the same for the command line, the API and the web office."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from typing import TYPE_CHECKING, cast

from barnsite.core.errors import InputError
from barnsite.core.findings import Review
from barnsite.files.documents.validating import Loaded
from barnsite.review.accounts import with_accounts
from barnsite.review.documents import review_document

if TYPE_CHECKING:
    from barnsite.files.layers.drawings import Recall
    from barnsite.geo.site import Site
    from barnsite.review.measure.result import Measured
    from barnsite.siting.documents.application import Application


def review_loaded(loaded: Loaded, as_of: date, site: "Site | None" = None) -> Review:
    """`site` saves reading the map layers again."""
    return review_and_measure(loaded, as_of, site or site_of(loaded, as_of))[0]


def review_and_measure(loaded: Loaded, as_of: date, site: "Site | None") -> "tuple[Review, Measured | None]":
    """The review and, for a mapped farm, the measurements behind it."""
    with located_in(loaded):
        if site is None:
            review, measured = review_document(loaded.document, as_of), None
        else:
            from barnsite.review.application import review_mapped

            review, measured = review_mapped(cast("Application", loaded.document), as_of, site)
    return with_accounts(review, loaded.source.accounts), measured


def site_of(
    loaded: Loaded, as_of: date, *, all_drawn: bool = True, recall: "Recall | None" = None, with_unused: bool = True
) -> "Site | None":
    """The map layers of a document that names any. Only then are the GIS libraries loaded."""
    if getattr(loaded.document, "site", None) is None:
        return None
    from barnsite.files.layers.site import read_site
    from barnsite.review.measure.reach import margin_ft
    from barnsite.siting.farm import law_for
    from barnsite.siting.land.exclusions import reach_by_layer

    application = cast("Application", loaded.document)
    with located_in(loaded):
        law = law_for(application, as_of)
        afield = reach_by_layer(law, application.site) if application.site else {}
        margin = margin_ft(application, law)
        return read_site(
            application, loaded.folder, margin, afield, all_drawn=all_drawn, recall=recall, with_unused=with_unused
        )


@contextmanager
def located_in(loaded: Loaded) -> Iterator[None]:
    """Gives each problem that is raised inside its file and line."""
    try:
        yield
    except InputError as error:
        raise loaded.source.located(error.problems) from None
