"""What makes a case's keys unusable: names that match nothing, and events that are out of order."""

from collections.abc import Iterator

from barnsite.core.facts import known_or
from barnsite.core.schema import Conflict
from barnsite.core.words import listed, quoted, suggestion
from barnsite.law.books import book
from barnsite.siting.case.history import case_ordinances, histories, is_for
from barnsite.siting.documents.application import Application
from barnsite.siting.documents.case import FARM_EVENTS, JOINT_EVENTS
from barnsite.siting.farm import too_early

MOST_ITEMS = 500
"""The limit on a case's events, on its notices and on its conditions."""
_LISTS = ("events", "notices", "conditions")


def case_conflicts(application: Application) -> Iterator[Conflict]:
    if too_long := [key for key in _LISTS if len(getattr(application, key)) > MOST_ITEMS]:
        yield from (((key,), f"There are more than the limit of {MOST_ITEMS} {key}.") for key in too_long)
        return
    yield from _structures(application)
    yield from _before_the_law(application)
    # An event under the wrong name would make sound ones look out of order.
    misnamed = list(_authorities(application))
    yield from misnamed or (fault for history in histories(application) for fault in history.faults)


def _before_the_law(application: Application) -> Iterator[Conflict]:
    since = book("siting").since
    for position, event in enumerate(application.events):
        if event.date < since and event.type not in FARM_EVENTS:
            yield ("events", position, "date"), too_early("This")


def _authorities(application: Application) -> Iterator[Conflict]:
    ordinances = case_ordinances(application)
    names = [ordinance.label() or "" for ordinance in ordinances]
    for key in _LISTS if ordinances else ():
        for position, item in enumerate(getattr(application, key)):
            where = (key, position, "authority")
            if not any(is_for(item.authority, ordinance) for ordinance in ordinances):
                yield where, f"No siting ordinance has this name. {suggestion(item.authority, names)}"
            elif key == "events" and len(ordinances) > 1 and not item.authority and item.type not in JOINT_EVENTS:
                yield where, f"Each town and county runs its own clocks. Say whose this is: {listed(names, 'or')}."


def _structures(application: Application) -> Iterator[Conflict]:
    ids = [structure.id for structure in known_or(application.structures, ())]
    named: list[Conflict] = [(("events", at, "structure"), e.structure) for at, e in enumerate(application.events)]
    if application.claimed:
        named += [(("claimed", "distances_ft", id_), id_) for id_ in application.claimed.distances_ft]
    for where, id_ in named:
        if id_ and id_ not in ids:
            yield where, f"{quoted(id_)} is no structure. {suggestion(id_, ids)}"
