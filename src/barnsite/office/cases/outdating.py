"""Answers that were given for the farm as it was. Once that has changed, the interview asks for them again."""

from collections.abc import Callable, Iterator

from barnsite.core.schema import KeyPath
from barnsite.office.assessing import Assessment
from barnsite.office.cases.changed_facts import in_question
from barnsite.office.paths import Data, path_of, value_at, with_value

Outdating = tuple[KeyPath, str]
"""An answer that a change leaves behind, and what to say of it."""


def without_outdated(
    before: Data, after: Assessment, find: Callable[[Data, Data], Iterator[Outdating]]
) -> tuple[Data, list[str]]:
    """`after` without the answers that were given for `before` and may no longer hold, and a remark on each."""
    data, remarks = after.data, []
    figures = [(path_of(figure.key, data), f"{why} Give it again.") for figure, why in in_question(after)]
    for path, remark in (*figures, *find(before, after.data)):
        if (answer := value_at(data, path)) is not None and answer == value_at(before, path):
            data = with_value(data, path, None)
            remarks.append(remark)
    return data, remarks
