"""The file formats, each loaded only when it is met."""

from barnsite.core.schema import Document

FORMATS = ("application", "ordinance", "contract", "rates", "ledger", "confirmations", "services")


def model_for(name: str) -> type[Document]:
    """The model of the format that `FORMATS` calls `name`."""
    if name == "application":
        from barnsite.siting.documents.application import Application

        return Application
    if name == "ordinance":
        from barnsite.siting.documents.ordinance import Ordinance

        return Ordinance
    if name == "contract":
        from barnsite.costshare.documents.contract import Contract

        return Contract
    if name == "rates":
        from barnsite.costshare.documents.schedule import RateSchedule

        return RateSchedule
    if name == "ledger":
        from barnsite.costshare.documents.ledger import LedgerFile

        return LedgerFile
    if name == "services":
        from barnsite.geo.services import Services

        return Services
    from barnsite.law.confirmations import Confirmations

    return Confirmations
