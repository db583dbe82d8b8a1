"""The entries of the list of fields that keep land from being counted, and would let it count if they went."""

from decimal import Decimal

from barnsite.core.facts import known_or
from barnsite.siting.documents.nutrients import Nutrients
from barnsite.siting.documents.spreading import SAME_ACRES, field_key
from barnsite.siting.waste.land import Tract, spreading_land
from barnsite.siting.waste.least_land import at_the_least


def limiting_the_map(nutrients: Nutrients) -> set[str]:
    """The key of each listed field without which more of the map's ground would count, or would not be doubted."""
    if nutrients.mapped is None:
        return set()
    least = at_the_least(nutrients)[0]  # it may take a listed field for one that the map spells otherwise
    listed_as = {now.id: was.id for now, was in zip(least.spreading_land, nutrients.spreading_land, strict=True)}
    listed, unlisted = (spreading_land(each).tracts for each in (least, least.but(spreading_land=())))
    return {
        field_key(listed_as[tract.typed.id])
        for tract, alone in zip(listed, unlisted, strict=True)
        if tract.typed and _counted(tract) < SAME_ACRES * _counted(alone)
    }


def refused_in_the_total(nutrients: Nutrients) -> set[str]:
    """The key of each listed field that is refused, where its acres are taken off a stated total."""
    land = spreading_land(nutrients)
    return {field_key(tract.id) for tract in land.refused} if isinstance(land.stated, Decimal) else set()


def _counted(tract: Tract) -> Decimal:
    return Decimal(0) if tract.consent is False else known_or(tract.acres, Decimal(0))
