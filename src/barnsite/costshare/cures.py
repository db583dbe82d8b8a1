"""Telling people and programs which event would put a finding right."""

from barnsite.core.facts import Unknown, unknown
from barnsite.core.findings import Cure, Remedy
from barnsite.core.messages import mention
from barnsite.costshare.documents.event import EventType


def recording(event_type: EventType) -> Cure:
    return Cure(Remedy.RECORD_EVENT, event_type)


def enter_that(event_type: EventType) -> str:
    """The end of a sentence that has just said what must happen."""
    return mention(f"add an event of type {event_type} with its date", "enter that in the ledger")


def awaiting(event_type: EventType, action: str) -> Unknown:
    """The unknown that an event of this type would settle."""
    return unknown("events", f"{action}, and " + enter_that(event_type) + ".")
