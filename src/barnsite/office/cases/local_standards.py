"""What an application says of meeting its ordinances' stricter standards.

An answer stands under its standard's name in `local_standards`, and that name changes when the standard or the list of
ordinances does. So for the length of such a change, each answer is put inside its standard as `met`. That is also where
an application from release 0.1.0 holds it.
"""

from collections import Counter
from collections.abc import Callable, Iterator

from barnsite.core.facts import UNKNOWN
from barnsite.core.schema import KeyPath
from barnsite.core.words import fold
from barnsite.office.paths import Data, items_at, label_of, value_at, with_value
from barnsite.siting.documents.application import Application
from barnsite.siting.documents.local_standard import StricterStandard
from barnsite.siting.documents.ordinance import Ordinance

KEY = "local_standards"


def names_in(data: Data) -> list[str]:
    """`Application.local_standard_names`, even while other answers cannot be read."""
    return [name for name, _ in _standards(data)]


def with_answers_by_name(data: Data) -> Data:
    """With every answer under its standard's name. Where a standard holds one too, the one by name counts."""
    return _taken_out(_put_inside(data))


def keeping_answers(change: Callable[[Data], Data], data: Data) -> Data:
    """Change the ordinances, so that each answer follows its standard, and goes if the standard does."""
    before = _put_inside(data)
    after = change(before)
    return data if after == before else _taken_out(after)


def without_answers(ordinance: Data) -> Data:
    """An ordinance as it may serve any farm."""
    for position in range(len(items_at(ordinance, "stricter_standards"))):
        ordinance = with_value(ordinance, ("stricter_standards", position, "met"), None)
    return ordinance


def _standards(data: Data) -> Iterator[tuple[str, KeyPath]]:
    """The name and the place of each standard that has been described."""
    typed = items_at(data, "ordinance")
    ordinances = tuple(Ordinance().but(name=label_of(ordinance) or UNKNOWN) for ordinance in typed)
    application = Application().but(ordinance=ordinances)
    for number, ordinance in enumerate(ordinances):
        for position, standard in enumerate(items_at(typed[number], "stricter_standards")):
            if covers := label_of(standard):
                name = application.local_standard_name(ordinance, StricterStandard.model_construct(covers=covers))
                yield name, ("ordinance", number, "stricter_standards", position)


def _put_inside(data: Data) -> Data:
    """An answer that no standard's name matches stays where it is, for the form to show."""
    answers, standards = data.get(KEY), list(_standards(data))
    if not isinstance(answers, dict):
        return data
    for typed, answer in answers.items():
        for name, path in standards:
            if fold(name) == fold(typed):
                met = value_at(answer, ("met",))
                data = with_value(data if met is None else with_value(data, (*path, "met"), met), (KEY, typed), None)
    return data if data[KEY] else {key: value for key, value in data.items() if key != KEY}


def _taken_out(data: Data) -> Data:
    """Two standards of one name, as there may be while one is being typed, each keep their own answer."""
    standards = list(_standards(data))
    uses = Counter(fold(name) for name, _ in standards)
    for name, path in standards:
        if uses[fold(name)] == 1 and (met := value_at(data, (*path, "met"))) is not None:
            data = with_value(with_value(data, (*path, "met"), None), (KEY, name), {"met": met})
    return data
