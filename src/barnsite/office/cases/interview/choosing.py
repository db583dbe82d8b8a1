"""Which question comes next: the one for which the most findings wait."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from barnsite.core.facts import Need
from barnsite.core.findings import Finding, Verdict
from barnsite.core.messages import in_words
from barnsite.core.schema import KeyPath
from barnsite.core.words import upper_first
from barnsite.office.assessing import Assessment
from barnsite.office.cases import layouts
from barnsite.office.cases.interview import opening, places, promises, worksheets
from barnsite.office.cases.interview.filling import Fill
from barnsite.office.cases.interview.progress import FAILURE, Bookmark
from barnsite.office.cases.interview.questions import Prompt, is_within
from barnsite.office.cases.steps import step_for
from barnsite.office.paths import Data, label_of, path_of, value_at
from barnsite.office.schemas import schema_at

NAMES = Fill(
    id="names",
    title="The farm's name and place",
    lead="These change no result. The packet prints them.",
    paths=(("name",), ("county",), ("location",), ("applicant", "name"), ("applicant", "address")),
    asks_all=True,
    skip="Not now",
)
_OWN_FIELD = "fact:"


@dataclass(frozen=True)
class Interview:
    assessment: Assessment
    progress: Bookmark

    @property
    def data(self) -> Data:
        return self.assessment.data

    @cached_property
    def needs(self) -> dict[KeyPath, Need]:
        return {path: need for _, needs in self._waiting for path, need in needs.items()}

    @cached_property
    def questions(self) -> list[Prompt]:
        """All that could be asked of this farm. Among equals, the earlier is asked first."""
        data = self.data
        later = (promises.questions, places.questions, worksheets.storage, worksheets.lots, worksheets.odor)
        return [*self._opening, *(question for topic in later for question in topic(data)), NAMES]

    def question(self, id_: str) -> Prompt | None:
        if id_.startswith(_OWN_FIELD):
            return self._for_one_fact(path_of(id_.removeprefix(_OWN_FIELD), self.data), id_.removeprefix(_OWN_FIELD))
        return next((question for question in self.questions if question.id == id_), None)

    def answered(self) -> Iterator[Prompt]:
        """The questions that have an answer, but not those whose answer was given along with an earlier one's."""
        told: list[KeyPath] = []
        for question in self.questions:
            given = question.given_in(self.data)
            if not set(given) <= set(told):
                yield question
                told += given

    def waiting_for(self, question: Prompt) -> list[Finding]:
        return [finding for finding, needs in self._waiting if any(map(question.bears_on, needs))]

    def is_wanted(self, question: Prompt) -> bool:
        """Whether it is unanswered, and its answer could change a finding."""
        is_put_off = question.id in self.progress.passed or all(is_within(p, self._skipped) for p in question.paths)
        shapes_the_rest = question.id == opening.KIND and "structures" not in self.data
        bears = shapes_the_rest or any(map(question.bears_on, self.needs))
        return bears and not is_put_off and question.is_open(self.data, self.needs)

    @property
    def is_decided(self) -> bool:
        """Whether the rest would be advice only, or is held up by a failure that the user has not seen yet."""
        verdict = self.assessment.review.conditional_verdict if self.assessment.review else None
        return verdict is Verdict.NOT_REQUIRED or (verdict is Verdict.FAILS and FAILURE not in self.progress.passed)

    @cached_property
    def most_useful(self) -> Prompt | None:
        """The best question to ask, whether or not the verdict is reached already."""
        if first := next(filter(self.is_wanted, self._opening), None):
            return first
        scripted = list(filter(self.is_wanted, self.questions))
        unscripted = (
            self._for_one_fact(path, need.key)
            for path, need in self.needs.items()
            if not any(question.bears_on(path) for question in scripted)
        )
        wanted = [*scripted, *filter(self.is_wanted, filter(None, unscripted))]
        return max(wanted, key=self._worth, default=None)

    def _worth(self, question: Prompt) -> tuple[bool, int]:
        """An answer that may excuse a figure beyond its limit comes first, since it may settle the whole verdict."""
        waiting = self.waiting_for(question)
        return any(finding.keys_at_fault for finding in waiting), len(waiting)

    @cached_property
    def _opening(self) -> list[Prompt]:
        return list(opening.questions(self.data, self.progress.project))

    @cached_property
    def _waiting(self) -> list[tuple[Finding, dict[KeyPath, Need]]]:
        findings = self.assessment.review.findings if self.assessment.review else ()
        return [(f, {path_of(need.key, self.data): need for need in f.needs}) for f in findings if f.needs]

    @cached_property
    def _skipped(self) -> list[KeyPath]:
        skipped = filter(None, map(self.question, self.progress.skipped))
        return [path for question in skipped for path in question.facts]

    def _for_one_fact(self, path: KeyPath, key: str) -> Prompt | None:
        """The application's own field. A list, and what the map settles, are left to the pages that have them."""
        if not path or isinstance(path[-1], int) or not step_for(path, self.data) or _is_a_list_of_blocks(path):
            return None
        if "before_edit" in path:
            return None
        structure = value_at(self.data, path[:2]) if path[0] == "structures" else None
        if isinstance(structure, dict):
            title = upper_first(worksheets.name_of(structure))
            layout = layouts.for_structure(structure.get("kind", ""), structure.get("status"))
        else:
            title = ", ".join(_owners(path, self.data))
            layout = layouts.ORDINANCE if path[0] == "ordinance" else layouts.APPLICATION
        label = in_words(need.label) if (need := self.needs.get(path)) else ""
        return Fill(id=_OWN_FIELD + key, title=title, paths=(path,), layout=layout, unlabelled=label)


def _is_a_list_of_blocks(path: KeyPath) -> bool:
    schema = schema_at("application", path)
    return bool(schema["x-kind"] == "list" and schema["items"]["x-kind"] == "block")


def _owners(path: KeyPath, data: Data) -> Iterator[str]:
    """The step that asks for a fact, and the names of what it belongs to."""
    if found := step_for(path, data):
        yield found[0].title
    items = (value_at(data, path[:end]) for end, step in enumerate(path, 1) if isinstance(step, int))
    yield from filter(None, map(label_of, items))
