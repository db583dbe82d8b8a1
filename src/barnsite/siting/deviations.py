"""ATCP 51.18(6) and 51.20(9): work that strays from the application bars populating the facility."""

from collections.abc import Iterator

from barnsite.core.facts import Nil, Unknown, any_of, not_
from barnsite.core.findings import Finding
from barnsite.core.words import sentence
from barnsite.law.in_force import Rule
from barnsite.siting.documents.structure import Structure


def deviation(rule: Rule, structure: Structure) -> Iterator[Finding]:
    """Nothing is built at the time of applying, so this is judged only once the user speaks to it."""
    stated, name = structure.deviation, structure.name
    if isinstance(stated, Unknown):
        return
    yield rule.judge(
        isinstance(stated, Nil) or any_of(not_(stated.material), stated.authorized),
        meets=sentence(f"{name} has no material deviation that was not authorized"),
        fails=sentence(f"{name} deviates materially without authorization, so the facility may not be populated"),
        unknown=f"It is not known whether the deviation at {name} is material and unauthorized.",
    )
