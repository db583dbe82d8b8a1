"""The review of any document. Each kind loads only its own rules."""

from datetime import date

from barnsite.core.errors import InputError, Problem
from barnsite.core.findings import Review
from barnsite.core.messages import in_files
from barnsite.core.schema import Document
from barnsite.law.rewording import heeding_rewording


def review_document(document: Document, as_of: date) -> Review:
    if document.FORMAT == "barnsite-application/1":
        from barnsite.review.application import review_application
        from barnsite.siting.documents.application import Application

        assert isinstance(document, Application)
        return review_application(document, as_of)
    if document.FORMAT == "barnsite-ordinance/1":
        from barnsite.siting.audit.review import review_ordinance
        from barnsite.siting.documents.ordinance import Ordinance

        assert isinstance(document, Ordinance)
        return heeding_rewording(review_ordinance(document, as_of))
    if document.FORMAT == "barnsite-contract/1":
        from barnsite.costshare.documents.contract import Contract
        from barnsite.review.contract import review_contract

        assert isinstance(document, Contract)
        return heeding_rewording(review_contract(document, as_of))
    message = "This file is not reviewed by itself. Name it in an application or a contract."
    if document.FORMAT == "barnsite-ledger/1":
        message = "This is a ledger file." + in_files(" Give it to `barnsite ledger`.")
    raise InputError([Problem("", message, ("format",))])
