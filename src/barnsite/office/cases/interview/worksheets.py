"""The questions on storage, lots and odor, for which the worksheets want figures."""

from collections.abc import Iterator

from barnsite.core.schema import KeyPath
from barnsite.core.words import listed, upper_first
from barnsite.law.confirmations import entries
from barnsite.office.cases import layouts
from barnsite.office.cases.interview import places
from barnsite.office.cases.interview.filling import Fill, InGallons
from barnsite.office.cases.interview.questions import Option, Pick, Prompt
from barnsite.office.forms.fields import NONE
from barnsite.office.forms.layout import Label
from barnsite.office.paths import Data, items_at, label_of
from barnsite.siting.documents.odor import SOURCES
from barnsite.siting.documents.structure import name_in_a_sentence

_NEED: KeyPath = ("nutrients", "storage_need_cuft")
_SCORE: KeyPath = ("odor", "spreadsheet_score")
_IN_GALLONS = "Give gallons, or write cu ft after the number."
_WORK_IT_OUT = "I have no such figure, so work it out"


def storage_in(data: Data) -> dict[int, Data]:
    structures = enumerate(items_at(data, "structures"))
    return {at: each for at, each in structures if each.get("kind") == "waste_storage"}


def name_of(structure: Data) -> str:
    return name_in_a_sentence(label_of(structure))


def storage(data: Data) -> Iterator[Prompt]:
    pits = storage_in(data)
    for at, pit in pits.items():
        yield InGallons(
            id=f"size:{at}",
            title=f"{upper_first(name_of(pit))}: its size",
            paths=(("structures", at, "volume_cuft"), ("structures", at, "area_sqft")),
            instead=(("structures", at, "shape"),),
            labels={
                "volume_cuft": Label("How much does it hold when brim full?", _IN_GALLONS),
                "area_sqft": Label("What is the area of its top?", "That is its length times its width."),
            },
        )
    if open_pits := {at: pit for at, pit in pits.items() if pit.get("open") is not False}:
        paths: tuple[KeyPath, ...] = tuple(("structures", at, "storm", "outside_runoff_cuft") for at in open_pits)
        yield Pick(
            id="runoff",
            title="Storm water",
            ask=f"Does water from a lot, a roof or the land run into {listed(map(name_of, open_pits.values()), 'or')}?",
            paths=paths,
            spares=(("nutrients", "storm_rain_in"),),
            options={
                "no": Option("No, only the rain that falls on it", dict.fromkeys(paths, "0")),
                "yes": Option("Yes"),
            },
        )
    yield InGallons(
        id="need",
        title="The storage that is needed",
        paths=(_NEED,),
        labels={
            "storage_need_cuft": Label(
                "How much manure and wash water must be stored between spreadings?",
                f"Your nutrient planner has this figure. Write 0 if none is stored. {_IN_GALLONS}",
            )
        },
        skip=_WORK_IT_OUT,
    )
    yield Fill(
        id="days", title="The days of storage", paths=(("nutrients", "storage_days"),), spares=(_NEED,), asks_all=True
    )


def lots(data: Data) -> Iterator[Prompt]:
    structures = enumerate(items_at(data, "structures"))
    found = {
        at: each for at, each in structures if each.get("kind") == "animal_lot" and each.get("status") != "closing"
    }
    if len(found) < 2:
        return
    paths: tuple[KeyPath, ...] = tuple(("structures", at, "lot_group") for at in found)
    options = {
        "apart": Option("No, the runoff of each stays apart", dict.fromkeys(paths, NONE)),
        "one": Option("Yes, they all count as one", dict.fromkeys(paths, "all lots")),
    }
    yield Pick(
        id="lots",
        title="The runoff from the lots",
        ask=f"Do {listed(map(name_of, found.values()))} count as one lot?",
        lead=entries()["ATCP 51.01(3)"].summary,
        paths=paths,
        options=options
        | ({"some": Option("Only some do", hint="You are then asked about each.")} if len(found) > 2 else {}),
    )


def _what_makes_density_high() -> str:
    many, near = (entries()[f"density_{name}"].shown for name in ("residences", "radius"))
    return f"As barnsite recalls worksheet 2, it is high with {many} or more, or any high-use building, within {near}."


def odor(data: Data) -> Iterator[Prompt]:
    yield Fill(
        id="odor score",
        title="The odor score",
        paths=(_SCORE,),
        labels={"spreadsheet_score": "What odor score does DATCP's spreadsheet give?"},
        skip=_WORK_IT_OUT,
    )
    yield from places.neighbors(data)
    for at, structure in enumerate(items_at(data, "structures")):
        if (kind := structure.get("kind")) in SOURCES and not structure.get("under_housing"):
            yield Fill(
                id=f"odor:{at}",
                title=f"{upper_first(name_of(structure))}: its odor",
                paths=(("structures", at, "odor", "source"), ("structures", at, "odor", "practices")),
                spares=(_SCORE, ("structures", at, "odor")),
                layout=layouts.for_structure(kind, structure.get("status")),
                labels={
                    "source": "Which of these describes it best?",
                    "practices": Label("What will be done to control its odor?", "If nothing, tick None."),
                },
                asks_all=True,
            )
        if kind in ("housing", "animal_lot", "feed_storage"):
            yield Fill(
                id=f"area:{at}",
                title=f"{upper_first(name_of(structure))}: its area",
                paths=(("structures", at, "area_sqft"),),
                labels={"area_sqft": Label("What area does it cover?", "That is its length times its width.")},
            )
    yield Fill(
        id="neighborhood",
        title="The neighborhood",
        paths=(("odor", "direction"), ("odor", "density")),
        labels={
            "direction": "In which direction from the farm is the nearest neighbor?",
            "density": Label("Is the density of neighbors low or high?", _what_makes_density_high()),
        },
    )
