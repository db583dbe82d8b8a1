"""The questions on where the structures stand. One answer serves for several wherever that is sure to be true."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from barnsite.core.schema import KeyPath
from barnsite.core.words import listed, upper_first
from barnsite.office.cases.interview.bounds import Nearest, Newest
from barnsite.office.cases.interview.filling import Fill
from barnsite.office.cases.interview.projects import PITS_UNDER_A_WHOLE_BARN
from barnsite.office.cases.interview.questions import Prompt
from barnsite.office.forms.layout import Label
from barnsite.office.paths import Data, items_at, label_of, value_at, with_value
from barnsite.siting.documents.structure import name_in_a_sentence

_LINES, _WELLS, _WATERS = (
    ("property_line", "road"),
    ("private_well", "community_well"),
    ("navigable_lake", "navigable_stream"),
)
_NONE_NEAR = "If there is none anywhere near the farm, write none."
_TARGETS = {
    "property_line": Label("a line with another owner's land", "Lines between your own parcels do not count."),
    "road": Label("a public road", "Measure to the edge of the right-of-way, which is nearer than the pavement."),
    "private_well": Label("a private well", "Your own wells count, and so do the neighbors'."),
    "community_well": Label("a community well", f"Such a well serves a village, a city or a subdivision. {_NONE_NEAR}"),
    "navigable_lake": Label("a navigable lake", _NONE_NEAR),
    "navigable_stream": Label("a navigable stream", _NONE_NEAR),
    "neighbor": Label(
        "the neighbor who is nearest to the farm",
        "That is a home, or a building such as a school or a workplace, which you do not own.",
    ),
}
_MAY_BE_NONE = ("community_well", *_WATERS)
_MAP = ("Map the farm, to have the distances measured", "map")


@dataclass(frozen=True, slots=True)
class AskedStructure:
    """A structure, or a barn with the pit that lies under the whole of it."""

    position: int
    structure: Data
    pit: int | None = None

    @property
    def name(self) -> str:
        return name_in_a_sentence(label_of(self.structure)) + " with its pit" * (self.pit is not None)

    def paths(self, *keys: str) -> tuple[KeyPath, ...]:
        return tuple(("structures", at, *keys) for at in (self.position, self.pit) if at is not None)


def places_in(data: Data) -> list[AskedStructure]:
    """A pit goes with a barn only where no other barn of the same status could be the one above it."""
    structures = list(enumerate(items_at(data, "structures")))
    pits: dict[int, int] = {}
    for status in ("new", "existing"):
        alike = [(at, each) for at, each in structures if each.get("status") == status]
        barns = [at for at, each in alike if each.get("kind") == "housing"]
        under = [at for at, each in alike if any(sort.is_one(each) for sort in PITS_UNDER_A_WHOLE_BARN)]
        if len(barns) == len(under) == 1:
            pits[barns[0]] = under[0]
    return [AskedStructure(at, each, pits.get(at)) for at, each in structures if at not in pits.values()]


def with_pits_in_step(before: Data, after: Data) -> Data:
    """A pit that got its barn's answer follows a correction of it, on whatever page that is made."""
    for place in (place for place in places_in(after) if place.pit is not None):
        for keys in (("built_on",), *(("distances_ft", target) for target in _TARGETS)):
            of_the_barn, of_the_pit = place.paths(*keys)
            was, now = value_at(before, of_the_barn), value_at(after, of_the_barn)
            if None not in (was, now) and was == value_at(before, of_the_pit) == value_at(after, of_the_pit):
                after = with_value(after, of_the_pit, now)
    return after


def questions(data: Data) -> Iterator[Prompt]:
    places = places_in(data)
    standing = [place for place in places if place.structure.get("kind") != "manure_pile"]
    old = [place for place in standing if place.structure.get("status") == "existing"]
    to_build = [place for place in standing if place.structure.get("status") in ("new", "altered")]
    storage = [place for place in to_build if place.structure.get("kind") == "waste_storage"]
    yield from _ages(old)
    for name, group in (("old", old), ("storage", storage), ("new", [p for p in to_build if p not in storage])):
        yield from _nearest(name, group, _LINES)
    yield from _nearest("new", to_build, _WELLS)
    for place in places:
        yield _distances(place, "lines and roads", _LINES)
        yield _distances(place, "wells", _WELLS)
        yield _distances(place, "lakes and streams", _WATERS)


def neighbors(data: Data) -> Iterator[Prompt]:
    """One near neighbor rules out the exemption for a remote farm, so one structure is asked before all are."""
    places = [place for place in places_in(data) if place.structure.get("kind") != "manure_pile"]
    each = [_distances(place, "the nearest neighbor", ("neighbor",)) for place in places]
    yield from (*each[:1], *_nearest("rest", places[1:], ("neighbor",)), *each[1:])


def _ages(old: Sequence[AskedStructure]) -> Iterator[Prompt]:
    lead = "A structure that was there before a setback may stay where it is."
    if len(old) > 1:
        yield Newest(
            id="built",
            title="The age of the existing structures",
            ask=f"In what year was the newest of these built: {_names(old)}?",
            hint="If one was added to, give the year of the addition.",
            lead=lead,
            paths=tuple(path for place in old for path in place.paths("built_on")),
            spares=tuple(path for place in old for path in _to(place, _LINES)),
        )
    for place in old:
        path, *copies = place.paths("built_on")
        yield Fill(
            id=f"built:{place.position}",
            title=f"{upper_first(place.name)}: its age",
            lead=lead,
            paths=(path,),
            copies=dict.fromkeys(copies, path),
            spares=_to(place, _LINES),
            labels={
                "built_on": Label("In what year was it built?", "If it was added to, give the year of the addition.")
            },
            asks_all=True,
        )


def _to(place: AskedStructure, targets: Sequence[str]) -> tuple[KeyPath, ...]:
    return tuple(path for target in targets for path in place.paths("distances_ft", target))


def _names(places: Sequence[AskedStructure]) -> str:
    return listed([place.name for place in places])


def _nearest(group: str, places: Sequence[AskedStructure], targets: Sequence[str]) -> Iterator[Prompt]:
    for target in targets if len(places) > 1 else ():
        yield Nearest(
            id=f"{target}:{group}",
            title=f"The distance to {_TARGETS[target].text}",
            ask=f"How near does the nearest of these come to {_TARGETS[target].text}: {_names(places)}?",
            hint=_TARGETS[target].hint,
            paths=tuple(path for place in places for path in _to(place, [target])),
            takes_none=target in _MAY_BE_NONE,
            link=_MAP,
        )


def _distances(place: AskedStructure, to_what: str, targets: Sequence[str]) -> Fill:
    each = [place.paths("distances_ft", target) for target in targets]
    return Fill(
        id=f"{targets[0]}:{place.position}",
        title=f"{upper_first(place.name)}: {to_what}",
        lead="Measure from its nearest edge.",
        paths=tuple(path for path, *_ in each),
        copies={copy: path for path, *copies in each for copy in copies},
        labels={key: Label(f"How far is it from {to.text}?", to.hint) for key, to in _TARGETS.items()},
        link=_MAP,
    )
