"""The forms about manure, storage and spreading land, whose choices come from the application itself."""

from collections.abc import Iterator
from dataclasses import replace

from barnsite.core.words import listed, upper_first
from barnsite.office.cases.layouts import APPLICATION
from barnsite.office.forms.fields import DONT_KNOW
from barnsite.office.forms.layout import Label, Layout
from barnsite.office.paths import Data, items_at, label_of
from barnsite.siting.documents.herd import ANIMAL_NAMES

_CHOOSE = {"": "Choose one"}
_FOLDED = {
    *("groups.weight_lb", "groups.manure_cuft_per_day", "groups.wastewater_to", "groups.p2o5_lb_per_year"),
    *("storages.days", "storages.emptied_in", "storages.p2o5_lb_per_1000_gal"),
    *("crops.year", "crops.removal_lb_per_acre", "landowners.address"),
}
_NOUNS = {"groups": "group", "drainage": "area", "storages": "storage", "landowners": "owner", "crops": "crop"}


def for_waste(data: Data) -> Layout:
    storages = {name: name for name in _names(data, "waste_storage")}
    herd = data["herd"] if isinstance(data.get("herd"), dict) and data["herd"] else ANIMAL_NAMES
    places = storages | {"solid": "Handled as a solid", "pasture": "Left on pasture"}
    choices = {
        "groups.animal": {animal: upper_first(name) for animal, name in ANIMAL_NAMES.items() if animal in herd},
        "groups.to": {"": f"{DONT_KNOW}, or in shares"} | places,
        "groups.wastewater_to": {"": "It follows the manure"} | storages,
        "drainage.to": _CHOOSE | storages,
        "storages.id": _CHOOSE | storages,
    }
    return replace(
        APPLICATION,
        labels={**APPLICATION.labels, **dict(_labels(data))},
        choices={**APPLICATION.choices, **choices},
        nouns={**APPLICATION.nouns, **_NOUNS},
        folded={*APPLICATION.folded, *_FOLDED},
    )


def _names(data: Data, *kinds: str) -> list[str]:
    return [label_of(structure) for structure in items_at(data, "structures") if structure.get("kind") in kinds]


def _labels(data: Data) -> Iterator[tuple[str, Label]]:
    """The hints that name the farm's own structures."""

    def hinted(key: str, hint: str) -> tuple[str, Label]:
        return key, Label(APPLICATION.label_text(tuple(key.split("."))), hint)

    storages = _names(data, "waste_storage")
    yield hinted("groups.to", "" if storages else "To send it to storage, first add that under Structures.")
    example = f"{storages[0] if storages else 'solid'}: 60%; pasture: 40%"
    yield hinted("groups.shares", f"Write as in {example}. The places are {listed([*storages, 'solid', 'pasture'])}.")
    if drained := _names(data, "animal_lot", "feed_storage"):
        yield hinted("drainage.id", f"Write {listed(drained, 'or')}, or give any other area a name.")
