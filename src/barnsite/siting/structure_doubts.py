"""ATCP 51.30: facts of the structures that cannot all be so, where a standard would take the kinder one."""

from collections.abc import Iterator
from decimal import Decimal

from barnsite.core.days import on_that_day
from barnsite.core.facts import Unknown, given_both
from barnsite.core.findings import Doubt, Finding, Note, Part
from barnsite.core.words import feet, number, sentence
from barnsite.engineering.measures import gallons
from barnsite.law.in_force import Rule
from barnsite.law.registry import Rules
from barnsite.siting.documents.structure import BareVolume, Structure
from barnsite.siting.doubts import CONSISTENCY, doubted
from barnsite.siting.farm import Farm
from barnsite.siting.structure_names import KINDS_IN_WORDS, is_called_unbuilt, stricter_kind_called

_DEEPEST_FT = Decimal(50)
"""Deeper than any farm's pit or tank. Gallons that are taken for cubic feet make one over seven times too deep."""
SMALLEST_SQFT = 50
"""A smaller figure is more likely in acres."""
_SMALLEST_CUFT, _SHALLOWEST_IN = 100, 12

_OF_THE_LIST = Rules[Farm]()
_OF_EACH = Rules[Farm, Structure]()


def review(farm: Farm) -> Part:
    each = (finding for it in farm.structures for finding in _OF_EACH.apply(farm.law, it.id, farm, it))
    return Part((*_OF_THE_LIST.apply(farm.law, None, farm), *each), notes=tuple(_only_new_structures(farm)))


@_OF_THE_LIST.under(CONSISTENCY)
def structures_left_out(rule: Rule, farm: Farm) -> Iterator[Finding]:
    """Until the application is signed, its list may be still in the making."""
    if farm.application.certified is not True or isinstance(farm.application.structures, Unknown):
        return
    if not any(place.status != "closing" for place in farm.of_kind("housing", "animal_lot")):
        message = "The application lists no housing and no animal lot for the herd, so none has been checked."
        yield doubted(rule, farm.application, Doubt("lack of housing", "no housing or lot", "a herd"), message)


def _only_new_structures(farm: Farm) -> Iterator[Note]:
    """This is no doubt, since a farm that expands may replace all that it had."""
    if farm.kind == "expanded" and farm.structures and all(each.status == "new" for each in farm.structures):
        yield Note("The facility is an expansion, but every structure listed is new. List any old one that stays, too.")


@_OF_EACH.under(CONSISTENCY)
def not_yet_built(rule: Rule, farm: Farm, it: Structure) -> Iterator[Finding]:
    if it.status != "existing" or isinstance(it.built_on, Unknown):
        return
    if on_that_day(it.built_on, lambda day: day > farm.filed_on) is True:
        message = sentence(f"{it.name} is called existing, but its date of building is after the filing date")
        yield doubted(rule, farm.application, Doubt(f"age of {it.id}", "existing", "built after filing"), message)


@_OF_EACH.under(CONSISTENCY)
def named_as_unbuilt(rule: Rule, farm: Farm, it: Structure) -> Iterator[Finding]:
    if it.status == "existing" and is_called_unbuilt(it.id):
        message = sentence(f"{it.name} is listed as existing, but its name says that it is not built yet")
        doubt = Doubt(f"status of {it.id}", "existing", "not built yet")
        yield doubted(
            rule.read("doubted_structure"),
            farm.application,
            doubt,
            message,
            "List it as new or, if it is built, rename it.",
        )


@_OF_EACH.under(CONSISTENCY)
def named_as_another_kind(rule: Rule, farm: Farm, it: Structure) -> Iterator[Finding]:
    """It matters where the kind in its name has standards to meet that its listed kind has not."""
    if (kind := stricter_kind_called(it.id, it.kind)) and it.status != "closing":
        doubt = Doubt(f"kind of {it.id}", KINDS_IN_WORDS[it.kind], KINDS_IN_WORDS[kind])
        message = sentence(f"{it.name} is listed as {doubt.stated}, but its name suggests {doubt.found}")
        yield doubted(
            rule.read("doubted_structure"),
            farm.application,
            doubt,
            message,
            "Correct its kind or, if that is right, rename it.",
        )


@_OF_EACH.under(CONSISTENCY)
def open_but_enclosed(rule: Rule, farm: Farm, it: Structure) -> Iterator[Finding]:
    if it.kind == "waste_storage" and it.open is True and not it.is_storage_structure:
        stated = "a pit under housing" if it.under_housing is True else "a sealed digester"
        message = sentence(
            f"{it.name} is called {stated}, which exempts it from the setback, but it is open to the rain"
        )
        yield doubted(rule, farm.application, Doubt(f"cover of {it.id}", stated, "open to the rain"), message)


@_OF_EACH.under(CONSISTENCY)
def tight_but_not(rule: Rule, farm: Farm, it: Structure) -> Iterator[Finding]:
    if it.kind == "feed_storage" and it.feed_structure == "liquid_tight" and it.liquid_tight is False:
        message = sentence(f"{it.name} is called a liquid-tight bunker or pad, and is also said not to be liquid-tight")
        yield doubted(rule, farm.application, Doubt(f"tightness of {it.id}", "liquid-tight", "not so"), message)


def is_too_deep(it: Structure) -> bool:
    is_deeper = given_both(it.full_volume_cuft, it.top_area_sqft * _DEEPEST_FT, Decimal.__gt__)
    return it.is_storage_structure and it.status != "closing" and is_deeper is True


@_OF_EACH.under(CONSISTENCY)
def too_deep(rule: Rule, farm: Farm, it: Structure) -> Iterator[Finding]:
    if is_too_deep(it):
        stated, top = f"{number(it.full_volume_cuft, 0)} cu ft", f"{number(it.top_area_sqft, 0)} sq ft"
        message = f"To hold {stated} under a top of {top}, {it.name} would be more than {feet(_DEEPEST_FT)} deep."
        doubt = Doubt(f"depth of {it.id}", stated, f"a top of {top}")
        yield doubted(
            rule.read("doubted_structure"),
            farm.application,
            doubt,
            message,
            'If the volume is in gallons, write "gal" after it.',
        )


@_OF_EACH.under(CONSISTENCY)
def larger_before(rule: Rule, farm: Farm, it: Structure) -> Iterator[Finding]:
    """An earlier volume in gallons would hide that it grows."""
    before, now = it.previous_volume_cuft, it.full_volume_cuft
    if it.kind != "waste_storage" or it.status == "closing" or not isinstance(before, BareVolume):
        return
    if isinstance(now, Decimal) and now < before < gallons(now) and not isinstance(now, BareVolume):
        doubt = Doubt(f"earlier volume of {it.id}", f"{number(before, 0)} cu ft", f"{number(now, 0)} cu ft afterwards")
        message = (
            f"The earlier volume of {it.name} has no unit, so it is read as {doubt.stated}. That is more than the "
            f"{doubt.found}."
        )
        yield doubted(
            rule.read("doubted_structure"), farm.application, doubt, message, 'Write "cu ft" or "gal" after it.'
        )


@_OF_EACH.under(CONSISTENCY)
def too_small(rule: Rule, farm: Farm, it: Structure) -> Iterator[Finding]:
    """A figure in acres, tons or feet that lacks its unit is read as a far smaller one."""
    sizes = (
        ("area", it.top_area_sqft, SMALLEST_SQFT, "sq ft"),
        ("volume", it.full_volume_cuft, _SMALLEST_CUFT, "cu ft"),
        ("depth", it.depth_in, _SHALLOWEST_IN, "in"),
    )
    for what, size, least, unit in sizes if it.status != "closing" else ():
        if isinstance(size, Decimal) and size < least:
            stated = f"{number(size)} {unit}"
            message = f"The {what} of {it.name} is read as only {stated}, which is very small for such a structure."
            doubt = Doubt(f"small {what} of {it.id}", stated, f"at least {least} {unit}")
            yield doubted(
                rule.read("doubted_structure"),
                farm.application,
                doubt,
                message,
                "If it is in another unit, write that after it.",
            )
