"""Keeping what a fact was when a figure that rests on it was entered, until that figure is confirmed or replaced."""

from collections.abc import Callable, Iterator
from datetime import timedelta
from itertools import islice

from django.utils import timezone

from barnsite.core.facts import known_or
from barnsite.core.schema import KeyPath
from barnsite.office.assessing import Assessment
from barnsite.office.cases.models import Case, Revision
from barnsite.office.paths import Data, earlier_position, items_at, label_of, value_at, with_value
from barnsite.office.recent import RecentResults, key_of
from barnsite.siting.documents.application import Application
from barnsite.siting.farm import law_for
from barnsite.siting.outdated_figures import stated_figures
from barnsite.siting.outside_figures import ADDED, FactKey, OutsideFigure
from barnsite.siting.review import farm_of
from barnsite.siting.waste.outside import of_group

KEY = "changed_since"
_FEEDING = ("structures", "site", "herd", "census", "facility", "odor", "plans", "nutrients")
_NAMED: dict[KeyPath, Callable[[str], str]] = {
    ("structures",): str,
    ("odor", "clusters"): str,
    ("nutrients", "groups"): of_group,
}
"""Each list whose items may be renamed, and what the entries call an item of some name."""
_TYPING = timedelta(minutes=2)
_LOOK_BACK = 50
_figures: RecentResults[list[OutsideFigure] | None] = RecentResults(16)


def noting_changes(case: Case, after: Assessment, assess: Callable[[Data], Assessment]) -> Data:
    """The data of `after`, which is to be the case's next revision, with what each changed fact was."""
    data, latest = after.data, next(_latest_first(case)).data
    if all(latest.get(key) == data.get(key) for key in _FEEDING):
        return data
    if (figures := _figures_in(data, lambda _: after)) is None:
        return data
    before, earlier = _last_readable(case, data, assess) if figures else (latest, [])
    names = _new_names(before, data)
    kept, had = ([_renamed(entry, names) for entry in items_at(each, KEY)] for each in (data, latest))
    entries = []
    for figure in figures:
        head = {"figure": figure.name, "of": figure.of, "stated": f"{figure.stated:.2f}"}
        was = {}
        for old in earlier:
            if (old.name, names.get(old.of, old.of), old.stated) == (figure.name, figure.of, figure.stated):
                was = _as_they_were(old, figure, names, is_listed=bool(before.get("structures")))
        settled = _held(had, head)  # one that the new data lacks was confirmed, or an earlier revision is restored
        was = {key: value for key, value in was.items() if key not in settled} | _held(kept, head)
        for (structure, name), value in was.items():
            if not ((fact := figure.facts.get((structure, name))) and fact.is_as(value)):
                entry = head | {"structure": structure, "fact": name, "was": value}
                entries.append({key: text for key, text in entry.items() if text})
    noted: Data = with_value(data, (KEY,), entries or None)
    return noted


def in_question(assessment: Assessment) -> list[tuple[OutsideFigure, str]]:
    """Each figure that a finding waits to have confirmed, with the reason."""
    application = assessment.loaded.document if assessment.loaded else None
    if not (isinstance(application, Application) and application.changed_since and assessment.review):
        return []
    needed = {need.key for finding in assessment.review.findings for need in finding.needs}
    figures = _figures_in(assessment.data, lambda _: assessment) or ()
    return [(each, why) for each in figures if each.key in needed and (why := each.trouble(application.changed_since))]


def confirmed(name: str, of: str, data: Data) -> Data:
    others = [each for each in items_at(data, KEY) if (each.get("figure"), each.get("of", "")) != (name, of)]
    rest: Data = with_value(data, (KEY,), others or None)
    return rest


def _as_they_were(
    old: OutsideFigure, new: OutsideFigure, names: dict[str, str], *, is_listed: bool
) -> dict[FactKey, str]:
    """A fact that is given for the first time is no change, but one more source of odor is."""
    was = {(names.get(id_, id_), name): str(fact.value) for (id_, name), fact in old.facts.items()}
    return {key: str(False) for key in new.facts if key[1] == ADDED and is_listed} | was


def _held(entries: list[Data], head: Data) -> dict[FactKey, str]:
    own = (each for each in entries if all(str(each.get(key, "")) == value for key, value in head.items()))
    return {(str(each.get("structure", "")), str(each.get("fact"))): str(each.get("was")) for each in own}


def _figures_in(data: Data, assess: Callable[[Data], Assessment]) -> list[OutsideFigure] | None:
    """None while the structures, the clusters or the groups cannot be read."""

    def work() -> list[OutsideFigure] | None:
        assessment = assess(data)
        loaded, review = assessment.loaded, assessment.review
        if not (loaded and review and isinstance(application := loaded.document, Application)):
            return None
        read = (known_or(application.structures, ()), application.odor.clusters, application.nutrients.groups)
        if any(len(items) != len(_items(data, path)) for items, path in zip(read, _NAMED, strict=True)):
            return None
        filled = assessment.measured.application if assessment.measured else application
        return stated_figures(farm_of(filled, law_for(application, review.as_of))[0])

    return _figures.get(key_of(with_value(data, (KEY,), None), timezone.localdate()), work)


def _last_readable(case: Case, data: Data, assess: Callable[[Data], Assessment]) -> tuple[Data, list[OutsideFigure]]:
    for revision in islice(_latest_first(case), _LOOK_BACK):
        before = revision.data
        for path in _lengthened(before, data, ()):
            before = with_value(before, path, None) if _is_first_typed(case, path) else before
        if (figures := _figures_in(before, assess)) is not None:
            return before, figures
    return data, []


def _latest_first(case: Case) -> Iterator[Revision]:
    return case.revisions.order_by("-number").iterator(chunk_size=4)


def _lengthened(before: object, after: object, path: KeyPath) -> Iterator[KeyPath]:
    """A form saves at each pause, so 30 may be only the start of 300."""
    if before != after and isinstance(before, str) and isinstance(after, str) and after.startswith(before):
        yield path
    elif before != after and isinstance(after, dict | list):
        for step, inner in after.items() if isinstance(after, dict) else enumerate(after):
            yield from _lengthened(value_at(before, (step,)), inner, (*path, step))


def _is_first_typed(case: Case, path: KeyPath) -> bool:
    """Whether the answer was blank a moment ago."""
    for revision in _latest_first(case):
        if value_at(revision.data, path) is None:
            return True
        if revision.saved_at < timezone.now() - _TYPING:
            break
    return False


def _items(data: Data, path: KeyPath) -> list[Data]:
    items = value_at(data, path)
    return items if isinstance(items, list) else []


def _new_names(before: Data, after: Data) -> dict[str, str]:
    names = {}
    for path, called in _NAMED.items():
        earlier, items = _items(before, path), _items(after, path)
        for position, item in enumerate(items):
            if (at := earlier_position(items, position, earlier)) is not None:
                names[called(label_of(earlier[at]))] = called(label_of(item))
    return names


def _renamed(entry: Data, names: dict[str, str]) -> Data:
    return entry | {key: names[entry[key]] for key in ("of", "structure") if str(entry.get(key)) in names}
