"""A local standard that is stricter than the state's, and what an application says of meeting it."""

from functools import partial
from typing import Annotated, Literal, TypeAlias, get_args

from barnsite.core.facts import Truth, Unknown, given
from barnsite.core.messages import in_files, say
from barnsite.core.schema import Block, Choice, Day, Flag, Maybe, OrNone, Several, Text, ask, require
from barnsite.core.words import fold, quoted

SetbackSubject: TypeAlias = Literal["property_line_setback", "road_setback", "waste_storage_setback"]
Subject: TypeAlias = Literal[
    SetbackSubject, "well_setback", "odor", "nutrient_management", "storage_design", "runoff", "other"
]
SETBACK_SUBJECTS: tuple[SetbackSubject, ...] = get_args(SetbackSubject)
"""The setbacks that an ordinance gives in feet, so that barnsite can check them."""

_PLAINLY: dict[str, tuple[Subject, ...]] = {
    **{subject: (subject,) for subject in get_args(Subject)},
    "setback": SETBACK_SUBJECTS,
    "property line and road setback": ("property_line_setback", "road_setback"),
    "setbacks from property lines and road": ("property_line_setback", "road_setback"),
    "manure storage setback": ("waste_storage_setback",),
}
_PLAIN_DESCRIPTIONS = {fold(words + ending): subjects for words, subjects in _PLAINLY.items() for ending in ("", "s")}
"""The descriptions that are themselves a choice. Nothing is read into any other."""

ask_when_filed = partial(ask, "When was a copy of it filed with DATCP?", hint="Write none if it was not.")


class StricterStandard(Block):
    covers: Text = require("What is the standard, in a few words?", hint="The review calls it by these words.")
    subjects: Maybe[Several[Annotated[Subject, Choice()]]] = ask(
        "What does it regulate?", hint="For a setback, also give its distance among the ordinance's setbacks."
    )
    authorized: Maybe[Flag] = ask("Does other law authorize the town or county to adopt this standard?")
    enacted_on: Maybe[Day] = ask("When was this standard enacted by ordinance?")
    findings_adopted: Maybe[Flag] = ask("Did the board adopt reasonable, scientifically defensible findings for it?")
    findings_show_need: Maybe[Flag] = ask("Do the findings clearly show a need to protect public health or safety?")
    filed_with_department_on: OrNone[Day] = ask_when_filed()
    met: Maybe[Flag] = ask(
        "Does the facility meet this local standard?",
        hint="This counts only in an ordinance that is written inside one application. Answer in the application.",
    )

    def label(self) -> str:
        return self.covers

    @property
    def regulated(self) -> tuple[Subject, ...] | Unknown:
        """Its subjects, as they were chosen or as its description plainly gives them."""
        if isinstance(self.subjects, Unknown):
            return _PLAIN_DESCRIPTIONS.get(fold(self.covers), self.subjects)
        return self.subjects

    def regulates(self, *subjects: Subject) -> Truth:
        """Whether it is about any of these."""
        return given(self.regulated, lambda own: any(subject in own for subject in subjects))


class LocalCompliance(Block):
    met: Maybe[Flag] = ask("Does the facility meet this local standard?")


def is_for_the_application(covers: str) -> str:
    """Why an ordinance that may serve many farms cannot say whether a standard is met."""
    return say(
        f"The ordinance says whether a facility meets its standard on {quoted(covers)}, and that answer is not used. ",
        "Each application answers for its own farm",
        in_files(", under local_standards"),
        ".",
    )
