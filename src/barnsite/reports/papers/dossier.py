"""All that a paper is drawn from."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import TYPE_CHECKING, cast

from barnsite import __version__
from barnsite.core.findings import Review
from barnsite.core.words import long_date
from barnsite.files.documents.reviewing import located_in, review_loaded, site_of
from barnsite.files.documents.validating import Loaded
from barnsite.reports.papers.fingerprint import fingerprint
from barnsite.review.accounts import with_accounts

if TYPE_CHECKING:
    from barnsite.costshare.documents.contract import Contract
    from barnsite.geo.site import Site
    from barnsite.review.measure.result import Measured
    from barnsite.siting.documents.application import Application
    from barnsite.siting.farm import Farm


@dataclass(frozen=True)
class Dossier:
    loaded: Loaded
    review: Review
    fingerprint: str
    site: "Site | None" = None
    measured: "Measured | None" = None
    authority: str | None = None
    """The one town or county whose letters are wanted, where there are several."""

    @classmethod
    def of(cls, loaded: Loaded, as_of: date, site: "Site | None" = None, authority: str | None = None) -> "Dossier":
        if (site := site or site_of(loaded, as_of)) is None:
            return cls(loaded, review_loaded(loaded, as_of), fingerprint(loaded), authority=authority)
        from barnsite.review.application import review_mapped

        with located_in(loaded):
            review, measured = review_mapped(cast("Application", loaded.document), as_of, site)
        return cls(
            loaded, with_accounts(review, loaded.source.accounts), fingerprint(loaded), site, measured, authority
        )

    @property
    def application(self) -> "Application":
        """With whatever the map measured filled in."""
        return self.measured.application if self.measured else cast("Application", self.loaded.document)

    @cached_property
    def farm(self) -> "Farm":
        from barnsite.siting.farm import law_for
        from barnsite.siting.review import farm_of

        return farm_of(self.application, law_for(self.application, self.review.as_of))[0]

    @property
    def contract(self) -> "Contract":
        return cast("Contract", self.loaded.document)

    @property
    def stamp(self) -> str:
        days = f"law of {long_date(self.review.law_date)} · as of {long_date(self.review.as_of)}"
        assumed = " · ordinance assumed" * bool(self.review.assumptions)
        return f"barnsite {__version__} · {days} · input {self.fingerprint}{assumed}"
