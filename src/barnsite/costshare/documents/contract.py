"""A county's contract with a landowner, and all that has happened to it."""

from collections.abc import Iterator
from datetime import date
from typing import Annotated, Literal, TypeAlias

from barnsite.core.counties import County
from barnsite.core.facts import known_or
from barnsite.core.messages import in_files, mention
from barnsite.core.schema import (
    OR_NONE,
    Block,
    Choice,
    Conflict,
    Day,
    Document,
    Flag,
    Maybe,
    OrNone,
    Several,
    Text,
    ask,
    require,
    section,
)
from barnsite.costshare import limits
from barnsite.costshare.documents.event import Event
from barnsite.costshare.documents.practice import Practice
from barnsite.costshare.documents.references import event_conflicts, practice_conflicts
from barnsite.costshare.documents.schedule import RateSchedule
from barnsite.law.books import book
from barnsite.law.confirmations import Confirmations

Kind: TypeAlias = Literal["cost_share", "incentive", "performance", "other"]
TermKey: TypeAlias = Literal[
    "name_and_address",
    "purpose",
    "cost",
    "amount",
    "location",
    "design",
    "retired_land",
    "timetable",
    "conditions",
    "maintenance",
    "repayment",
    "runs_with_land",
    "withholding",
    "change_approval",
]

_SIGNED_ON = mention("signed_on", "the date of the signing", "signed_on")
ONLY_ONCE_SIGNED = ("payment", "claim", "reimbursement", "repayment", "returned", "change_order", "recorded")


class Landowner(Block):
    name: Maybe[Text] = ask("What is the landowner's name?")
    address: Maybe[Text] = ask("What is the landowner's address?")
    farmer: Maybe[Flag] = ask("Does the landowner or the grant's recipient operate a farm?")
    local_government: Maybe[Flag] = ask("Does a local governmental unit own the land?")
    owner_checked: Flag = ask("If the name could be a government's, have you checked that none owns the land?", False)


class Hardship(Block):
    accountant_certified: Maybe[Flag] = ask(
        "Has a CPA or accredited financial institution certified, from the farm's financial statement, that the "
        "landowner cannot pay the usual share but can pay the hardship share?"
    )
    affidavit: Maybe[Flag] = ask("Has the landowner sworn to a full financial disclosure, on DATCP's form?")


class KeptRemark(Block):
    text: Text = require("What did the county's spreadsheet say?")
    to_check: Flag = ask("Could it bear on a payment?", False)
    is_difference: Flag = ask("Does it tell of a later import that differs from the contract?", False)


class Contract(Document):
    """A grant of cost-sharing or other assistance under ch. ATCP 50."""

    FORMAT = "barnsite-contract/1"

    number: Maybe[Text] = ask("What is the contract's number?")
    kind: Annotated[Kind, Choice()] = ask(
        "What kind of grant is it?",
        "cost_share",
        hint=in_files("Any kind but cost_share is other assistance, under s. ATCP 50.41."),
    )
    county: Maybe[County] = ask("Which county makes the grant?")
    signed_on: Maybe[Day] = ask("When did the county sign it?", hint="Leave it empty for a draft.")
    landowner: Landowner = section(Landowner, "The landowner")
    recipient: Text | None = ask("Who receives the grant, if not the landowner?", None, hint="Such as a tenant.")
    purpose: Maybe[Text] = ask("What is the grant for?")
    location: Maybe[Text] = ask("Where is the land?", hint="Give its legal description, or say where it lies.")
    parcels: Several[Text] = ask("The numbers of its tax parcels.", ())
    watershed: Text | None = ask("The code of its watershed, for the reimbursement request.", None)
    complete_by: Maybe[Day] = ask("By when must the work be done?")
    hardship: OrNone[Hardship] = ask(
        "Does the landowner claim an economic hardship?", hint=in_files("Give its papers, or none.")
    )
    missing_terms: Maybe[Several[Annotated[TermKey, Choice()]]] = ask(
        "Which of the required terms does the written contract lack?", hint=OR_NONE
    )
    practices: Maybe[Several[Practice]] = ask("Which practices does the contract pay for?")
    events: Maybe[Several[Event]] = ask("What has happened so far: bids, recording, payments?", hint=OR_NONE)
    untracked: Several[Annotated[Literal["recorded", "bids_taken"], Choice()]] = ask(
        "Kinds of event that these records do not keep. If one is absent, barnsite asks whether it happened.", ()
    )
    remarks: Several[KeptRemark] = ask("What an imported spreadsheet held that barnsite did not read, or doubted.", ())
    rate_schedule: RateSchedule | None = ask(
        "The file of the county's own highest costs and funds.", None, file="rates"
    )
    confirmations: Confirmations | None = ask(
        "The file of recalled law that was checked against the printed text.", None, file="confirmations"
    )

    @property
    def signing(self) -> date | None:
        """The day of `signed_on` or of the `signed` event. None for a draft."""
        if isinstance(self.signed_on, date):
            return self.signed_on
        return next((event.date for event in known_or(self.events, ()) if event.type == "signed"), None)

    @property
    def unreversed_events(self) -> list[Event]:
        events = known_or(self.events, ())
        undone = {event.reverses for event in events if event.reverses}
        return [event for event in events if event.id not in undone]

    def conflicts(self) -> Iterator[Conflict]:
        practices, events = known_or(self.practices, ()), known_or(self.events, ())
        if len(practices) > limits.PRACTICES:
            yield ("practices",), f"There are more than the limit of {limits.PRACTICES} practices."
        elif len(events) > limits.EVENTS:
            yield ("events",), f"There are more than the limit of {limits.EVENTS:,} events."
        else:
            yield from practice_conflicts(practices, self.rate_schedule)
            yield from self._signing_conflicts(events)
            yield from event_conflicts(events, [practice.id for practice in practices])

    def _signing_conflicts(self, events: tuple[Event, ...]) -> Iterator[Conflict]:
        signing, since = self.signing, book("costshare").since
        if signing and signing < since:
            yield ("signed_on",), too_early()
        for position, event in enumerate(events):
            if event.type != "signed" and signing and event.date >= signing:
                continue
            where, what = ("events", position, "date"), event.noun
            if event.type == "signed" and event.date != signing:
                yield where, f"The contract was signed on {signing} already."
            elif event.type in ONLY_ONCE_SIGNED and signing is None:
                yield where, f"There can be no {what} before the contract is signed. Give " + _SIGNED_ON + "."
            elif event.type in ONLY_ONCE_SIGNED and signing and event.date < signing:
                yield where, f"This {what} is dated before the signing: the contract was signed on {signing}."


def too_early() -> str:
    since = book("costshare").since
    return f"barnsite knows the cost-share law only for contracts signed on or after {since}."
