"""What a case adds to an application: its events, what was submitted and claimed, and what its papers print."""

from collections.abc import Iterator
from typing import Annotated, Literal

from barnsite.core.findings import Topic
from barnsite.core.messages import choice, say
from barnsite.core.parsers import Choices
from barnsite.core.schema import (
    Block,
    Choice,
    Conflict,
    CubicFeet,
    Day,
    Flag,
    Maybe,
    OrNone,
    Several,
    Signed,
    Text,
    Units,
    ask,
    one_name,
    require,
)
from barnsite.core.words import fold, listed, long_date
from barnsite.law.books import book
from barnsite.siting.documents.distances import Distances

EVENT_TITLES = {
    "received": "Application received",
    "found_incomplete": "Applicant told what is missing",
    "supplemented": "Applicant supplied what was missing",
    "found_complete": "Application found complete",
    "declared_complete": "Applicant told that the application is complete",
    "neighbors_notified": "Notice mailed to adjacent owners",
    "extended": "Time to decide extended",
    "comment": "Public comment received",
    "hearing": "Hearing",
    "withdrawn": "Application withdrawn by the applicant",
    "approved": "Approved",
    "denied": "Denied",
    "appeal_rights_sent": "Notice of appeal rights sent",
    "filed_with_department": "Filed with DATCP",
    "local_appeal": "Appealed locally",
    "local_appeal_concluded": "Local appeal concluded",
    "appealed": "Appealed to the state review board, or on to court",
    "board_notice_received": "Review board's notice received",
    "record_filed": "Record filed with the review board",
    "board_extended": "Review board extended its time",
    "appeal_concluded": "Appeal concluded",
    "reconsidered": "Review board reconsidered its decision",
    "reopened": "Case reopened",
    "construction_started": "Construction begun",
    "populating_started": "Populating begun",
    "inspected": "Facility inspected",
    "transferred": "Facility changed hands",
    "approval_withdrawn": "Approval withdrawn",
}
"""Every type of event, in the order of an ordinary case."""
_OTHER_WORDS = {
    "received": "filed, submitted, applied, application filed, application received, refiled, resubmitted",
    "found_incomplete": "declared incomplete, deemed incomplete, incomplete, deficiency letter",
    "supplemented": "supplement, supplement received",
    "declared_complete": "completeness notice, notice of completeness",
    "neighbors_notified": "neighbours notified, notice mailed, notices mailed, adjacent owners notified",
    "extended": "extension",
    "comment": "commented, public comment, written comment",
    "hearing": "public hearing, heard",
    "withdrawn": "application withdrawn",
    "approved": "granted, approved with conditions, conditionally approved, permit issued, license issued",
    "denied": "rejected, refused, disapproved",
    "filed_with_department": "filed with DATCP",
    "appealed": "appeal, appeal filed",
    "appeal_concluded": "appeal decided, review board decided",
    "reconsidered": "board reconsidered, review board reconsidered",
    "construction_started": "construction begun, building begun",
    "populating_started": "populated, populating begun",
    "inspected": "inspection",
    "transferred": "sold",
    "approval_withdrawn": "rescinded, revoked, approval rescinded, approval revoked, permit revoked",
}
_ALIASES = {word: name for name, words in _OTHER_WORDS.items() for word in words.split(", ")}
_Outcome = Literal["upheld", "modified", "reversed", "dismissed", "reinstated"]
_OUTCOMES = {
    **dict.fromkeys(["affirmed", "sustained"], "upheld"),
    **dict.fromkeys(["affirmed as modified", "upheld in part", "affirmed in part", "amended"], "modified"),
    **dict.fromkeys(["overturned", "vacated"], "reversed"),
    "restored": "reinstated",
}
COMMENT_TOPICS = {
    Topic.SIZE: "The number of animals",
    Topic.LOCAL_STANDARDS: "A local standard",
    Topic.LOCATION: "Setbacks and wells",
    Topic.ODOR: "Odor",
    Topic.NUTRIENTS: "Spreading waste",
    Topic.STORAGE: "Waste storage",
    Topic.RUNOFF: "Runoff",
    Topic.APPLICATION: "Whether the application is complete and credible",
}
"""The standards against which a public comment can be logged."""
_TOPIC_ALIASES = {"setbacks": "location", "wells": "location", "smell": "odor", "credibility": "application"}
FARM_EVENTS = ("construction_started", "populating_started", "transferred")
"""What happens on the farm, and so is the same for every town and county."""
NOTED_EVENTS = ("comment", "inspected")
"""What may come at any stage of a case, and moves no clock."""
JOINT_EVENTS = ("received", "supplemented", "withdrawn", "hearing", *NOTED_EVENTS, *FARM_EVENTS)
"""What counts for every town and county unless it names one."""
CONCLUSIONS = ("local_appeal_concluded", "appeal_concluded", "reconsidered")
"""What ends an appeal."""
EVENT_KEYS = {
    "until": ["extended", "board_extended"],
    "approved_au": ["approved", *CONCLUSIONS],
    "outcome": [*CONCLUSIONS],
    "structure": ["construction_started"],
    "time": ["hearing"],
    "place": ["hearing"],
    "deficiencies": ["found_incomplete"],
    "by": ["comment", "inspected"],
    "standards": ["comment"],
}
"""The keys that only some types of event take."""
_AUTHORITY = "The ordinance's name, where the farm is subject to more than one."


def event_type(name: str) -> str:
    """A type of event, for a message."""
    return choice(name, f"\N{LEFT DOUBLE QUOTATION MARK}{EVENT_TITLES[name]}\N{RIGHT DOUBLE QUOTATION MARK}")


class CaseEvent(Block):
    """Something that happened in a case."""

    date: Day = require("When did it happen?")
    type: Annotated[str, one_name(Choices(EVENT_TITLES, _ALIASES))] = require("What happened?")
    authority: Text = ask(_AUTHORITY, "")
    until: Day | None = ask("For an extension: the new last day.", None, types=EVENT_KEYS["until"])
    approved_au: Units | None = ask(
        "For an approval: the animal units authorized, if not those applied for.",
        None,
        hint="If an appeal modifies the approval, give the number that stands after it, even if it is the same.",
        types=EVENT_KEYS["approved_au"],
    )
    outcome: Annotated[_Outcome, Choice(_OUTCOMES)] | None = ask(
        "At the end of an appeal: was the decision that was appealed upheld, modified or reversed, or the appeal "
        "dismissed?",
        None,
        hint="After a reversal, upheld means that the reversal stands, and reinstated that the decision that was last "
        "reversed stands again.",
        types=EVENT_KEYS["outcome"],
    )
    structure: Text = ask("For construction: the structure's id, if not all.", "", types=EVENT_KEYS["structure"])
    time: Text = ask("For a hearing: at what time?", "", hint="Such as 7:00 p.m.", types=EVENT_KEYS["time"])
    place: Text = ask("For a hearing: where?", "", types=EVENT_KEYS["place"])
    deficiencies: Several[Text] = ask(
        "For an incomplete application: what does it lack?",
        (),
        hint="Name anything that the state's form requires, such as a scale on the site map.",
        types=EVENT_KEYS["deficiencies"],
    )
    by: Text = ask("For a comment or an inspection: who made it?", "", types=EVENT_KEYS["by"])
    standards: Several[Annotated[str, one_name(Choices([t.value for t in COMMENT_TOPICS], _TOPIC_ALIASES))]] = ask(
        "For a comment: which standards does it concern?",
        (),
        hint="A comment on something else, such as traffic, concerns none.",
        types=EVENT_KEYS["standards"],
    )
    note: Text = ask("Anything else for the record, such as what a comment says or an extension's reason.", "")

    def conflicts(self) -> Iterator[Conflict]:
        for key, types in EVENT_KEYS.items():
            if getattr(self, key) not in (None, "", ()) and self.type not in types:
                yield (key,), say("Only an event of type ", listed(map(event_type, types), "or"), " takes this.")
        if self.type in EVENT_KEYS["until"] and self.until is None:
            yield ("until",), "An extension needs its new last day."
        elif self.until and self.until < self.date:
            yield ("until",), "The dates are out of order: the new last day is before the extension itself."
        if self.type in CONCLUSIONS and self.approved_au is not None and self.outcome != "modified":
            yield ("approved_au",), "Only an appeal that modified the approval gives a number of animal units."
        if self.type == "comment" and not self.note:
            yield ("note",), "Write down what the comment says, in its own words or in short."

    @property
    def title(self) -> str:
        return EVENT_TITLES[self.type]

    @property
    def lacking(self) -> tuple[str, ...]:
        """What a finding of incompleteness names. The lines of its note stand in for the list."""
        lines = self.note.splitlines() if self.type == "found_incomplete" else []
        return self.deficiencies or tuple(filter(None, map(str.strip, lines)))

    @property
    def topics(self) -> tuple[Topic, ...]:
        """The standards that a comment concerns."""
        return tuple(topic for topic in COMMENT_TOPICS if topic in self.standards)


class Correction(Block):
    """An entry of the timeline that was wrong. It sets no deadline, and stays for the record."""

    was: CaseEvent = require("What did the entry say?")
    now: CaseEvent | None = ask("If it was corrected rather than removed, what took its place?", None)
    on: Day | None = ask("When was it corrected?", None)
    by: Text = ask("Who corrected it?", "")
    why: Text = ask("Why was it corrected?", "")


class Contact(Block):
    """Whom a letter goes to, or comes from."""

    name: Text = ask("The person's or the business's name.", "")
    title: Text = ask("The person's office, such as Town Clerk; for a business, whom to write to.", "")
    address: Text = ask("The mailing address.", "")
    phone: Text = ask("The telephone number.", "")
    email: Text = ask("The email address.", "")


class Notice(Block):
    """What the notice to adjacent owners says of this case."""

    authority: Text = ask(_AUTHORITY, "")
    comments_due_on: Day | None = ask("By when are comments due?", None, hint="The law sets no length.")
    inspect_at: Text = ask("Where and when may the application be read, if not at the office's address?", "")
    hearing: Text = ask(
        "When and where is the hearing, if the timeline has none?",
        "",
        hint="If the timeline has a hearing, that is used instead.",
    )


class HandedIn(Block):
    """The checklist of an application's contents."""

    form: Maybe[Flag] = ask("Is the state's main form there, and filled in?")
    area_map: Maybe[Flag] = ask("Is there an area map?")
    site_map: Maybe[Flag] = ask("Is there a site map?")
    worksheet_1: Maybe[Flag] = ask("Is worksheet 1, on animal units, there?")
    worksheet_2: Maybe[Flag] = ask("Is worksheet 2, on odor, or the odor spreadsheet's output there?")
    worksheet_3: Maybe[Flag] = ask("Is worksheet 3, on waste and nutrients, there?")
    worksheet_3_signed: Maybe[Flag] = ask("Have the operator and, if one is needed, the planner signed worksheet 3?")
    spreading_map: Maybe[Flag] = ask("Is there a map of where waste will be spread?")
    worksheet_4: Maybe[Flag] = ask("Is worksheet 4, on waste storage, there?")
    worksheet_4_signed: Maybe[Flag] = ask("Has an engineer or a certified practitioner signed worksheet 4?")
    worksheet_5: Maybe[Flag] = ask("Is worksheet 5, on runoff, there?")
    worksheet_5_signed: Maybe[Flag] = ask("Have the applicant and an engineer or practitioner signed worksheet 5?")
    copies: Maybe[Flag] = ask("Were the copies that the ordinance asks for handed in, up to the state's cap?")
    fee: Maybe[Flag] = ask("Is the ordinance's fee paid, up to the state's cap?")


class _ToOneAuthority(Block):
    authority: Text = require("Which town or county is it?", hint="Give its name as its ordinance does.")


class SubmittedTo(HandedIn, _ToOneAuthority):
    """What one town or county found in its own copy. For a key that is left out, the common answer counts."""


class Submitted(HandedIn):
    """What the town or county found in the application. A key that is left out is not judged."""

    by_authority: Several[SubmittedTo] = ask(
        "Where a town and a county were handed different things: each one's own answers.",
        (),
        hint="Answer only what differs, such as the fee or the copies.",
    )

    def to(self, authority: str | None) -> "Submitted":
        """With that town's or county's own answers in place of the common ones."""
        own = (each for each in self.by_authority if fold(each.authority) == fold(authority or ""))
        return self.but(**{key: answer for each in own for key, answer in each if isinstance(answer, bool)})


class Claimed(Block):
    """The applicant's own figures, to set beside the recomputed ones. A key that is left out is not judged."""

    animal_units: Maybe[Units] = ask("How many animal units does the application state?")
    odor_score: Maybe[Signed] = ask("What odor score does it state?")
    worksheet_3_storage_cuft: Maybe[CubicFeet] = ask("What usable storage capacity does worksheet 3 state?")
    worksheet_4_storage_cuft: Maybe[CubicFeet] = ask("What usable storage capacity does worksheet 4 state?")
    distances_ft: dict[Text, Distances] = ask("The distances that it states, under each structure's id.", {})


class Condition(Block):
    """A condition that is proposed for the permit."""

    text: Text = require("What would the condition require?")
    rests_on: OrNone[Text] = ask(
        "On which standard does the condition rest?",
        hint="Give a state citation such as ATCP 51.18(5), what a stricter local standard covers, or none.",
    )
    goes_further: Flag = ask("Does it ask more than that standard does?", False)
    authority: Text = ask(_AUTHORITY, "")


def too_early(what: str) -> str:
    return f"{what} is before {long_date(book('siting').since)}, when ch. ATCP 51 took effect."
