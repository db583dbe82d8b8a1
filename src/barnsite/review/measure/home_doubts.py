"""ATCP 51.30: a home that the drawing may show off the farm, and that the odor standard has not counted."""

from collections.abc import Iterator

from barnsite.core.facts import Unknown
from barnsite.core.findings import Doubt, Finding, Topic
from barnsite.geo.features import Feature
from barnsite.law.in_force import Rule
from barnsite.law.registry import Rules
from barnsite.review.measure.farmstead import Farmstead, named
from barnsite.review.measure.result import hundredths
from barnsite.siting.documents.application import Application
from barnsite.siting.doubts import CONSISTENCY
from barnsite.siting.farm import Farm
from barnsite.siting.odor.section import turns_on_neighbors
from barnsite.siting.odor.worksheet import affected
from barnsite.siting.review import farm_of

RULES = Rules[Farmstead, Application](Topic.ODOR)
"""Each is given the application with its measured facts."""

_SAME_HOME_FT = 50
_DRIVEWAY_FT = 300
"""An address point may lie this far from its home."""


@RULES.under(CONSISTENCY)
def homes_on_the_drawing(rule: Rule, farmstead: Farmstead, measured: Application) -> Iterator[Finding]:
    site = farmstead.site
    near = farmstead.near(site.drawing.homes, farmstead.reach["neighbor"])
    homes = [home for home in near if site.holding and not site.holding.shape.intersects(home.spot)]
    if not homes or not turns_on_neighbors(farm := farm_of(measured, rule.law)[0]):
        return
    if found := [home for home in homes if _is_nearer(home, farmstead, farm) or _adds_one(home, farmstead, farm)]:
        message = (
            f"The structures layer shows {named(found)} off the farm's land, where no neighbor is counted. A home or "
            "a high-use building there would be near enough to matter to the odor standard."
        )
        cure = "If it is one of those, add it to the neighbors or correct its place. If not, say what it is."
        yield farmstead.asked(rule, Doubt("homes on the drawing", "no affected neighbor", named(found)), message, cure)


def _is_nearer(home: Feature, farmstead: Farmstead, farm: Farm) -> bool:
    """Whether it is nearer to a structure than the nearest neighbor, and is none that is mapped or typed."""
    footprints, reach = farmstead.site.footprints, farmstead.reach["neighbor"]
    if _is_mapped(home, farmstead, _SAME_HOME_FT):
        return False
    for it in (it for it in farm.structures if it.is_livestock_structure and it.id in footprints):
        feet, nearest = hundredths(home.shape.distance(footprints[it.id])), affected(farm, it).nearest
        given = it.distances_ft.to("neighbor")
        typed = given.known.values() if given.accuracy_ft is None else ()
        is_typed = any(abs(each - feet) <= _SAME_HOME_FT and each < reach for each in typed)
        if not (is_typed or isinstance(nearest, Unknown)) and feet < min(nearest, reach):
            return True
    return False


def _adds_one(home: Feature, farmstead: Farmstead, farm: Farm) -> bool:
    """Whether it could make a density high that the map finds low, as one high-use building does."""
    odor = farm.application.odor
    if "neighbor" not in farmstead.site.layers or all(each.density != "low" for each in (odor, *odor.clusters)):
        return False
    is_close = farmstead.near([home], farm.law.number("density_radius").amount)
    return bool(is_close) and not _is_mapped(home, farmstead, _DRIVEWAY_FT)


def _is_mapped(home: Feature, farmstead: Farmstead, within_ft: float) -> bool:
    """A point that lies too far off to count does not stand for a home that is near enough."""
    same = (it for it in farmstead.site.layers.get("neighbor", ()) if it.shape.dwithin(home.shape, within_ft))
    return bool(farmstead.near(same, farmstead.reach["neighbor"]))
