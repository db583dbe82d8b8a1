"""ATCP 51.30: what the fields layer says of a field and is not used, where the spreading land could turn on it."""

from collections.abc import Iterator
from dataclasses import replace

from barnsite.core.findings import Doubt, Evidence, Finding, Topic
from barnsite.core.parsers import SQFT_PER_ACRE
from barnsite.core.words import number, quoted
from barnsite.law.in_force import Rule
from barnsite.law.registry import Rules
from barnsite.review.measure.fields import MeasuredFields
from barnsite.review.measure.result import hundredths
from barnsite.siting.documents.application import Application
from barnsite.siting.documents.spreading import SAME_ACRES
from barnsite.siting.doubts import CONSISTENCY, doubted
from barnsite.siting.review import farm_of
from barnsite.siting.waste.land import some
from barnsite.siting.waste.land_doubts import changes_a_result
from barnsite.siting.waste.least_land import at_the_least

RULES = Rules[Application, MeasuredFields](Topic.NUTRIENTS)


@RULES.under(CONSISTENCY)
def said_of_the_fields(rule: Rule, application: Application, fields: MeasuredFields) -> Iterator[Finding]:
    least, said = [], []
    for field, mapped in zip((ground.field for ground in fields.grounds), fields.mapped, strict=True):
        acres = hundredths(field.share_left * field.shape.area / SQFT_PER_ACRE)
        is_less = bool(field.remark) and acres < SAME_ACRES * mapped.spreadable_acres
        least.append(replace(mapped, spreadable_acres=acres) if is_less else mapped)
        said += [quoted(field.remark) + f" of {field.id}" * (field.remark != field.id)] * is_less
    if not said or "ATCP 51.16" not in rule.law:
        return
    farm, _ = farm_of(application, rule.law)
    given = application.nutrients
    if any(changes_a_result(farm, each, each.with_mapped(least)) for each in (given, at_the_least(given)[0])):
        now, then = (number(sum(field.spreadable_acres for field in each), 0) for each in (fields.mapped, least))
        message = (
            f"The fields layer says {some(said)}, which barnsite has not used. If that land takes no manure, or less "
            f"of it does, the map's {now} acres may be as few as {then}, which would change a result."
        )
        doubt = Doubt("remarks on the fields", f"{now} acres", f"perhaps {then} acres")
        cure = "Take land that gets no manure out of the layer, or type fewer acres for it. If it all counts, say so."
        yield doubted(rule.read("doubted_fields").on(Evidence.MEASURED), application, doubt, message, cure)
