"""How each deadline is met in the office: what to fill in, what to print and what to record."""

from dataclasses import dataclass
from typing import TypeAlias

from django.urls import reverse

from barnsite.office.cases.models import Case
from barnsite.siting.case import duties
from barnsite.siting.case.deadline import Deadline, Status


@dataclass(frozen=True, slots=True)
class TaskLink:
    words: str
    route: str
    arguments: tuple[str, ...] = ()
    event: str = ""

    def url(self, case: Case, authority: str | None) -> str:
        query = {key: value for key, value in {"type": self.event, "authority": authority}.items() if value}
        return reverse(f"cases:{self.route}", args=[case.pk, *self.arguments], query=query)


Task: TypeAlias = tuple[TaskLink, ...]
"""One thing to do, in any of these ways."""


def _fill_in(words: str, step: str) -> Task:
    return (TaskLink(words, "step", (step,)),)


def _print(words: str, paper: str, ending: str = "pdf") -> Task:
    return (TaskLink(words, "paper", (paper, ending)),)


def _issue(**letters: str) -> Task:
    return tuple(TaskLink(words, "papers", (letter,)) for letter, words in letters.items())


def _record(**events: str) -> Task:
    return tuple(TaskLink(words, "timeline", event=event) for event, words in events.items())


_COMPLETENESS = (
    _fill_in("Check what was handed in", "completeness"),
    _issue(completeness="Issue the letter of completeness", deficiency="the letter of deficiency"),
)
_FILING = ((TaskLink("Export the record", "record"),), _record(filed_with_department="Record the filing"))
_TASKS: dict[str, tuple[Task, ...]] = {
    duties.COMPLETENESS.name: _COMPLETENESS,
    duties.CONFIRMATION.name: _COMPLETENESS,
    duties.NEIGHBORS.name: (
        _fill_in("Say where and when to comment", "permit"),
        _print("Check the mailing list against the tax roll", "mailing-list"),
        _issue(notice="Issue the notices, and mail them"),
        _print("Post the page for neighbors on your website", "public", "html"),
    ),
    duties.DECISION.name: (
        _record(hearing="Set a hearing", comment="log a public comment"),
        _print("Give the board its brief", "brief"),
        _fill_in("List any conditions", "permit"),
        _print("Give the board the draft findings and decision", "decision", "docx"),
        _record(approved="Record the approval", denied="the denial", extended="an extension"),
    ),
    duties.DEPARTMENT.name: _FILING,
    duties.WITHDRAWAL.name: _FILING[1:],
    duties.APPEAL.name: (_issue(appeal="Issue the notice of appeal rights"),),
    duties.RECORD.name: (
        (TaskLink("Print the record, and certify it", "record", ("pdf",)),),
        _record(record_filed="Record the filing"),
    ),
    duties.START.name: (
        _record(construction_started="Record that building has begun"),
        _record(populating_started="Record that populating has begun"),
    ),
}
_WHILE_WAITING: dict[str, tuple[Task, ...]] = {
    duties.CONFIRMATION.name: (_record(supplemented="Record when the missing items arrive"),)
}


def tasks_for(case: Case, deadline: Deadline) -> list[list[tuple[str, str]]]:
    """In order, each task as the words and the address of its links."""
    tasks = {Status.RUNNING: _TASKS, Status.OVERDUE: _TASKS, Status.WAITING: _WHILE_WAITING}.get(deadline.status, {})
    return [
        [(link.words, link.url(case, deadline.authority)) for link in task] for task in tasks.get(deadline.name, ())
    ]
