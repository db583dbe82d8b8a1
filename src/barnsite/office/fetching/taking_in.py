"""Putting what has arrived into a case, as one revision. Somebody may be working on the case meanwhile."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress

from barnsite.core.errors import refusal
from barnsite.core.messages import in_words
from barnsite.core.parsers import is_blank, is_none
from barnsite.core.words import listed
from barnsite.geo.systems import reproject
from barnsite.office.cases.models import Case
from barnsite.office.cases.revisions import ConflictError, FrozenError, save_revision
from barnsite.office.fetching.arrivals import Arrival
from barnsite.office.fetching.progress import Reporter
from barnsite.office.maps.edits.corrections import with_all_tied
from barnsite.office.maps.edits.dropped import dropped
from barnsite.office.maps.edits.layer_blocks import TARGET_OF, WET_GROUND, block_of, items_at, with_block
from barnsite.office.maps.survey import Survey, survey_of
from barnsite.office.paths import Data, value_at, with_value
from barnsite.sources.arcgis import SYSTEM
from barnsite.sources.locating import Candidate
from barnsite.sources.saving import place_of, renewed

_TRIES = 10
_NEVER_VOUCHED_FOR = ("parcels", "soils", "conduits", *WET_GROUND)
"""A structure may pass on these layers though nobody has said that they are complete."""


def open_to_change(pk: int) -> Case:
    """Raises `InputError`."""
    if not (case := Case.objects.filter(pk=pk).first()):
        raise refusal("", "The case has been deleted.")
    if case.frozen:
        raise refusal("", str(FrozenError()))
    return case


def take_in(
    pk: int,
    arrivals: Sequence[Arrival],
    report: Reporter,
    by: str,
    start: Callable[[Survey], Data] = lambda survey: survey.data,
    reason: str = "",
) -> bool:
    """Whether any was saved. `start` gives the application to which they are added. Raises `InputError`.

    `reason` is why they are right even where they drop something that stood against the farm.
    """
    for _ in range(_TRIES + len(arrivals)):
        if not arrivals:
            return False
        case = open_to_change(pk)
        before = survey_of(case.latest.data)
        data = first = start(before)
        for arrival in arrivals:
            data = _with_arrival(before, data, arrival)
        after = survey_of(data)
        if unusable := _unusable(before, after, arrivals):
            for key, why in unusable.items():
                report.failed(key, f"What it sent cannot be used. {why}")
            arrivals = [arrival for arrival in arrivals if arrival.key not in unusable]
            continue
        if not reason and (dropping := _dropping(before, first, arrivals)):
            for key, gone in dropping.items():
                report.held_back(key, f"With the new layer, the review would no longer find this: {gone}")
            arrivals = [arrival for arrival in arrivals if arrival.key not in dropping]
            continue
        with suppress(ConflictError, FrozenError):  # the next round starts from the case as it then is
            note = f"Fetched from public services: {listed(each.service.title.lower() for each in arrivals)}"
            note += f". {reason}" * bool(reason)
            save_revision(case, case.number, data, note=note, by=by, assessment=after.assessment)
            for arrival in arrivals:
                _tell(report, arrival, *(value_at(each, place_of(arrival.key)) for each in (first, data)))
            return True
    raise refusal("", "The case kept changing while the layers were being saved. Try again.")


def on_parcel(survey: Survey, farm: Candidate, filled: Collection[str]) -> Data:
    """The application, about to get this parcel. `filled` are the keys of the answers that an earlier fetch gave."""
    data, earlier = survey.data | {"county": farm.county}, block_of(survey.data, "parcels")
    inside = reproject(farm.shape.point_on_surface(), SYSTEM, survey.system) if survey.holding else None
    is_same_farm = bool(survey.holding and survey.holding.shape.intersects(inside))
    if survey.holding and not is_same_farm:
        data = _without_the_old_place(data, filled)
    kept = earlier if is_same_farm and "fetched" in earlier else {}
    facility = list(dict.fromkeys([*items_at(kept, "facility"), farm.number]))
    with_facility: Data = with_value(data, ("site", "parcels"), kept | {"facility": facility})
    return with_facility


def _without_the_old_place(data: Data, filled: Collection[str]) -> Data:
    """If a layer of the new place then failed, the old one would pass for it."""
    for role, layer in data["site"].items():
        if is_none(layer) or value_at(layer, ("fetched",)):
            data = with_block(data, role, {"added": value_at(layer, ("added",))})
    for key in filled:
        data = with_value(data, place_of(key), None)
    return data


def _with_arrival(survey: Survey, data: Data, arrival: Arrival) -> Data:
    place, answer = place_of(arrival.key), arrival.answer
    if not isinstance(answer, dict):
        answer = answer if is_blank(typed := value_at(data, place)) else typed
    elif arrival.is_empty and is_none(value_at(data, place)):
        return data
    else:
        if arrival.key in (*TARGET_OF, *WET_GROUND):
            data = with_all_tied(survey, data, arrival.key)
        answer = renewed(value_at(data, place), answer)
    changed: Data = with_value(data, place, answer)
    return changed


def _unusable(before: Survey, after: Survey, arrivals: Sequence[Arrival]) -> dict[str, str]:
    """By its key, why the review refuses each layer that it does."""
    problems = [problem for problem in after.assessment.problems if problem not in before.assessment.problems]
    places = {arrival.key: place_of(arrival.key) for arrival in arrivals}
    return {key: in_words(p.reason) for key, place in places.items() for p in problems if p.path[: len(place)] == place}


def _dropping(before: Survey, start: Data, arrivals: Sequence[Arrival]) -> dict[str, str]:
    """By its key, the first thing that would go with each layer that is replaced."""
    replacing = (each for each in arrivals if each.key in _NEVER_VOUCHED_FOR and block_of(before.data, each.key))
    gone = {each.key: dropped(before, survey_of(_with_arrival(before, start, each))) for each in replacing}
    return {key: found[0] for key, found in gone.items() if found}


def _tell(report: Reporter, arrival: Arrival, old: object, new: object) -> None:
    said, is_layer = f"{arrival.said}.", isinstance(arrival.answer, dict)
    if not is_layer and new != arrival.answer:
        said += f" The application's own answer, {new}, was kept."
    elif is_layer and is_none(old) and not is_none(new):
        said += " This takes the place of your answer that there are none."
    elif value_at(old, ("complete",)):
        said += " Check it again, and say whether it is complete."
    report.came(arrival.key, said, None if is_layer or new != arrival.answer else new)
