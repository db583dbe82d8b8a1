"""The questions that come first, since they shape the rest and may show that no approval is required."""

from collections.abc import Iterator

from barnsite.law.confirmations import entries
from barnsite.office.cases.interview.filling import Fill, HeadCount
from barnsite.office.cases.interview.inventory import Inventory
from barnsite.office.cases.interview.projects import Project
from barnsite.office.cases.interview.questions import Option, Pick, Prompt
from barnsite.office.cases.profiles import copy_of, named_apart
from barnsite.office.forms.fields import NONE
from barnsite.office.forms.layout import Label
from barnsite.office.paths import Data, items_at, label_of, value_at

KIND, ORDINANCE = "kind", "ordinance"
_ASSUME = (
    "The ordinance is assumed to go as far as the state allows and no farther. Every result says so, and you get the "
    "questions to send to the clerk."
)


def questions(data: Data, project: Project | None) -> Iterator[Prompt]:
    kind, herd = value_at(data, ("facility", "kind")), data.get("herd")
    animals = project.animals if project else ()
    yield _kind()
    yield Inventory(
        id="structures",
        title="The structures",
        lead="List every barn, parlor, lot, manure storage, feed storage and manure pile that the farm will have, old "
        "and new. The result holds only for what is listed.",
        paths=(("structures",),),
        usual=project.usual_structures(kind) if project else (),
        skip="",
        link=("Name them yourself, or list another sort", "structures"),
    )
    yield HeadCount(
        id="herd",
        title="The animals",
        ask="How many will the farm keep at full size, counting those that it has now?",
        lead="Include other sites with the same owner or manager that adjoin this one, or share its manure structures "
        "or spreading land.",
        paths=(("herd",),),
        usual=animals,
    )
    yield _ordinance()
    yield from _gaps_in_ordinances(data)
    yield from _earlier_size((*animals, *(herd if isinstance(herd, dict) else ())))


def _kind() -> Pick:
    path = ("facility", "kind")
    return Pick(
        id=KIND,
        title="New or expanded",
        ask=f"Have livestock been kept at this site in the last {entries()['idle_years'].shown}?",
        paths=(path,),
        options={
            "expanded": Option("Yes, so this is an expansion", {path: "expanded"}),
            "new": Option("No, so this is a new facility", {path: "new"}),
        },
    )


def _ordinance() -> Pick:
    """Each of the office's ordinances is offered under its number."""
    path = ("ordinance",)
    kept = {str(each.pk): Option(words, {path: [copy_of(each)]}) for each, words in named_apart()}
    return Pick(
        id=ORDINANCE,
        title="The local ordinance",
        ask="Which ordinance covers the farm?",
        lead="Approval is needed only where the town's or the county's ordinance requires it.",
        paths=(path,),
        options={
            **kept,
            "assume": Option(
                "I have not read it, so assume the state's limits", {path: [{"assume_state_limits": True}]}, _ASSUME
            ),
            NONE: Option("The town and the county have both told me that they have none", {path: NONE}),
        },
        skip="",
        link=("Type in the ordinance, or list both the town's and the county's", "ordinance"),
    )


def _gaps_in_ordinances(data: Data) -> Iterator[Pick]:
    for position, ordinance in enumerate(items_at(data, "ordinance")):
        path = ("ordinance", position, "assume_state_limits")
        if ordinance.keys() != {path[-1]}:
            yield Pick(
                id=f"gaps:{position}",
                title=f"The ordinance of {label_of(ordinance) or 'the town or county'}",
                ask="Some facts of this ordinance are not known. What should barnsite do about them?",
                paths=(path,),
                spares=(path[:2],),
                options={
                    "assume": Option("Assume the state's limits for those", {path: True}, _ASSUME),
                    "ask": Option("Ask me for them"),
                },
                skip="",
            )


def _earlier_size(animals: tuple[str, ...]) -> Iterator[Prompt]:
    approved = ("facility", "approved_au")
    yield Pick(
        id="approved",
        title="Earlier approval",
        ask="Has the town or county ever approved this facility as a whole?",
        lead="A permit for one building or one pit does not count.",
        paths=(approved,),
        options={"no": Option("No, never", {approved: NONE}), "yes": Option("Yes")},
    )
    yield Fill(
        id="approved size",
        title="The size that was approved",
        paths=(approved,),
        labels={
            "approved_au": Label(
                "For how many animal units was it approved?",
                "The permit gives the number. Give animal units, not head: 400 dairy cows are 560 animal units.",
            )
        },
    )
    yield HeadCount(
        id="earlier herd",
        title="The earlier animals",
        ask="How many were kept on May 1, 2006, or when approval first became required if that is later?",
        lead=f"A farm may grow by {entries()['expansion_share'].shown} over that herd without approval. If it kept "
        "none then, write 0.",
        paths=(("facility", "baseline_herd"),),
        usual=animals,
    )
