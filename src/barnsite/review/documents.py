"""The review of any document. Each kind loads only its own rules."""

from datetime import date

from barnsite.core.errors import InputError, Problem
from barnsite.core.findings import Review
from barnsite.core.schema import Document


def review_document(document: Document, as_of: date) -> Review:
    if document.FORMAT == "barnsite-application/1":
        from barnsite.review.application import review_application
        from barnsite.siting.documents.application import Application

        assert isinstance(document, Application)
        return review_application(document, as_of)
    if document.FORMAT == "barnsite-contract/1":
        from barnsite.costshare.documents.contract import Contract
        from barnsite.review.contract import review_contract

        assert isinstance(document, Contract)
        return review_contract(document, as_of)
    message = "This file is not reviewed by itself. Name it in an application or a contract."
    raise InputError([Problem("", message, ("format",))])
