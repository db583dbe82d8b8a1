"""ATCP 51.30: what the fields layer says of a field and is not used, where the spreading land could turn on it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from barnsite.core.findings import Doubt, Evidence, Finding, Topic
from barnsite.core.parsers import SQFT_PER_ACRE
from barnsite.core.words import number, quoted, some_of
from barnsite.geo.fields import SpreadingField
from barnsite.law.in_force import Rule
from barnsite.law.registry import Rules
from barnsite.review.measure.fields import MeasuredFields
from barnsite.review.measure.result import hundredths
from barnsite.siting.documents.application import Application
from barnsite.siting.documents.mapped_fields import MappedField
from barnsite.siting.documents.spreading import SAME_ACRES
from barnsite.siting.doubts import CONSISTENCY, doubted
from barnsite.siting.review import farm_of
from barnsite.siting.waste.land import some
from barnsite.siting.waste.land_doubts import changes_a_result
from barnsite.siting.waste.least_land import at_the_least

RULES = Rules[Application, MeasuredFields](Topic.NUTRIENTS)


@RULES.under(CONSISTENCY)
def said_of_the_fields(rule: Rule, application: Application, fields: MeasuredFields) -> Iterator[Finding]:
    least, lessened = _cut_to(fields, _share_unremarked)
    if lessened and _turns_on(rule, application, least):
        said = [quoted(field.remark) + f" of {field.id}" * (field.remark != field.id) for field in lessened]
        now, then = _acres(fields.mapped), _acres(least)
        message = (
            f"The fields layer says {some(said)}, which barnsite has not used. If that land takes no manure, or less "
            f"of it does, the map's {now} acres may be as few as {then}, which would change a result."
        )
        doubt = Doubt("remarks on the fields", f"{now} acres", f"perhaps {then} acres")
        cure = "Take land that gets no manure out of the layer, or type fewer acres for it. If it all counts, say so."
        yield doubted(rule.read("doubted_fields").on(Evidence.MEASURED), application, doubt, message, cure)


@RULES.under(CONSISTENCY)
def half_kept(rule: Rule, application: Application, fields: MeasuredFields) -> Iterator[Finding]:
    """The result may turn on these fields only together with those that have remarks."""
    least, lessened = _cut_to(fields, lambda field: field.share_picked)
    if not lessened:
        return
    if not _turns_on(rule, application, least):
        least, _ = _cut_to(fields, lambda field: min(field.share_picked, _share_unremarked(field)))
        remarked, _ = _cut_to(fields, _share_unremarked)
        if _turns_on(rule, application, remarked) or not _turns_on(rule, application, least):
            return
    now, then = _acres(fields.mapped), _acres(least)
    message = (
        "The fields layer is told to keep features by several columns, and a match in any one is enough. So "
        f"{some_of(field.id for field in lessened)} is counted where it matches only some. Without that land, the "
        f"map's {now} acres may be as few as {then}, which would change a result."
    )
    doubt = Doubt("columns that pick the fields", f"{now} acres", f"perhaps {then} acres")
    cure = "If every column must match, keep fields by one column and exclude the rest. If it all counts, say so."
    yield doubted(rule.read("doubted_fields").on(Evidence.MEASURED), application, doubt, message, cure)


def _share_unremarked(field: SpreadingField) -> float:
    return field.share_left if field.remark else 1


def _cut_to(
    fields: MeasuredFields, share_of: Callable[[SpreadingField], float]
) -> tuple[list[MappedField], list[SpreadingField]]:
    """All the fields, each with no more than a share of its outline, and those that lose by it."""
    least, lessened = [], []
    for field, mapped in zip((ground.field for ground in fields.grounds), fields.mapped, strict=True):
        acres = hundredths(share_of(field) * field.shape.area / SQFT_PER_ACRE)
        is_less = share_of(field) < 1 and acres < SAME_ACRES * mapped.spreadable_acres
        least.append(replace(mapped, spreadable_acres=acres) if is_less else mapped)
        lessened += [field] * is_less
    return least, lessened


def _turns_on(rule: Rule, application: Application, least: list[MappedField]) -> bool:
    if "ATCP 51.16" not in rule.law:
        return False
    farm, given = farm_of(application, rule.law)[0], application.nutrients
    return any(changes_a_result(farm, each, each.with_mapped(least)) for each in (given, at_the_least(given)[0]))


def _acres(fields: Iterable[MappedField]) -> str:
    return number(sum(field.spreadable_acres for field in fields), 0)
