"""What farmers usually build, and the structures and animals that usually go with it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from barnsite.office.paths import Data, value_at, with_value


@dataclass(frozen=True, slots=True)
class UsualStructure:
    """A structure that can be listed with one number. Its words must say all that its facts do."""

    name: str
    kind: str
    status: str
    words: str
    facts: Mapping[str, object] = field(default_factory=dict)

    def named(self, id_: str) -> Data:
        return {"id": id_, "kind": self.kind, "status": self.status, **self.facts}

    def is_one(self, structure: Data) -> bool:
        """Whether a listed structure goes by this name, with or without a number, and is still of this sort."""
        stem = str(structure.get("id", "")).rstrip("0123456789").rstrip()
        return (stem, structure.get("kind"), structure.get("status")) == (self.name, self.kind, self.status)


_OPEN = {"under_housing": False, "open": True}
_COVERED = {"under_housing": False, "open": False}
_UNDER_A_BARN = {"under_housing": True, "open": False}
_TIGHT = {"construction": "concrete", "liquid_tight": True}

STRUCTURES = {
    each.name: each
    for each in (
        UsualStructure("new barn", "housing", "new", "Housing for animals."),
        UsualStructure("poultry house", "housing", "new", "Housing for birds."),
        UsualStructure(
            "new barn pit",
            "waste_storage",
            "new",
            "A liquid-tight concrete pit under the whole of a new barn, closed to the rain.",
            _UNDER_A_BARN | _TIGHT,
        ),
        UsualStructure("new pit", "waste_storage", "new", "Manure storage outdoors, open to the rain.", _OPEN),
        UsualStructure(
            "new covered tank", "waste_storage", "new", "Covered manure storage that is not under a barn.", _COVERED
        ),
        UsualStructure("new lot", "animal_lot", "new", "An outdoor feedlot or yard, which is not pasture."),
        UsualStructure("new parlor", "milking_parlor", "new", "A milking parlor."),
        UsualStructure("new feed pad", "feed_storage", "new", "A bunker, pad or silo for feed."),
        UsualStructure("manure pile", "manure_pile", "new", "A stack of manure or litter."),
        UsualStructure("enlarged barn", "housing", "altered", "A barn that stands now and will be added to."),
        UsualStructure("old barn", "housing", "existing", "Housing for animals or birds."),
        UsualStructure("parlor", "milking_parlor", "existing", "A milking parlor."),
        UsualStructure("old pit", "waste_storage", "existing", "Manure storage outdoors, open to the rain.", _OPEN),
        UsualStructure(
            "old barn pit",
            "waste_storage",
            "existing",
            "A pit under the whole of an old barn, closed to the rain.",
            _UNDER_A_BARN,
        ),
        UsualStructure("old lot", "animal_lot", "existing", "An outdoor feedlot or yard, which is not pasture."),
        UsualStructure("feed pad", "feed_storage", "existing", "A bunker, pad or silo for feed."),
    )
}
PITS_UNDER_A_WHOLE_BARN = (STRUCTURES["new barn pit"], STRUCTURES["old barn pit"])


@dataclass(frozen=True, slots=True)
class Project:
    title: str
    animals: tuple[str, ...] = ()
    builds: tuple[str, ...] = ()
    has_already: tuple[str, ...] = ()
    """The structures that usually stand there, if it is an expansion."""
    is_an_expansion: bool = False
    """Whether its title says so."""

    def begun(self, data: Data) -> Data:
        """The application with what the title says of it. An answer that was given stands."""
        path = ("facility", "kind")
        begun: Data = with_value(data, path, value_at(data, path) or "expanded") if self.is_an_expansion else data
        return begun

    def usual_structures(self, kind: object) -> tuple[str, ...]:
        return self.builds + (self.has_already if kind == "expanded" else ())


PROJECTS = {
    "dairy": Project(
        "A dairy expansion",
        ("dairy_cow", "dairy_heifer_800_1200", "dairy_heifer_400_800", "dairy_calf"),
        ("new barn", "new pit"),
        ("old barn", "parlor", "old pit", "feed pad"),
        is_an_expansion=True,
    ),
    "hogs": Project(
        "A hog barn over its pit",
        ("pig_55_to_market", "pig_under_55", "sow", "boar"),
        ("new barn", "new barn pit"),
        ("old barn", "old barn pit"),
    ),
    "poultry": Project("A poultry house", ("broiler", "layer", "pullet", "turkey"), ("poultry house",), ("old barn",)),
    "beef": Project(
        "A beef lot", ("beef_steer_or_cow", "beef_calf", "beef_bull"), ("new lot", "new feed pad"), ("old lot",)
    ),
    "other": Project("Something else"),
}
