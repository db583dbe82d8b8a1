"""ATCP 51.30: what the drawing says of an existing structure's runoff, soundness or animals."""

import re
from collections.abc import Iterator
from decimal import Decimal

from barnsite.core.facts import known_or
from barnsite.core.findings import Doubt, Finding
from barnsite.core.parsers import flag_in
from barnsite.core.words import listed, quoted
from barnsite.geo.ground import A_CONDUIT
from barnsite.law.in_force import Rule
from barnsite.law.registry import Rules
from barnsite.review.measure.farmstead import Farmstead
from barnsite.siting.documents.application import Application
from barnsite.siting.documents.structure import Structure
from barnsite.siting.doubts import CONSISTENCY, newly_unmet
from barnsite.siting.farm import Farm
from barnsite.siting.named_animals import OF_A_HEAD_COUNT, animals_in
from barnsite.siting.review import farm_of
from barnsite.siting.runoff import section as runoff
from barnsite.siting.structure_names import words_of
from barnsite.siting.waste import storage

RULES = Rules[Farmstead, Application]()
"""Each is given the application with its measured facts."""

_PHOSPHORUS = re.compile(r"(?:barny|phos|\bp lb)(?:(?!date|year|yr|run|ver)[^\d])*(\d+(?:\.\d+)?)")
_A_LEAK = re.compile(r"\b(leak\w*\b(?! (test|detect|check))|seep\w*|breach\w*|crack\w*|fail(s|ed|ing|ure)|unsound)")
_DENIED = re.compile(r"\b(no|not|never|without)\b[^,;.]*")
_ALIKE = 1.05


@RULES.under(CONSISTENCY)
def remarks_on_what_stands(rule: Rule, farmstead: Farmstead, measured: Application) -> Iterator[Finding]:
    remarks = farmstead.site.drawing.remarks_on
    if not any(remarks.values()):
        return
    farm = farm_of(measured, rule.law)[0]
    for it in (it for it in farm.structures if it.status == "existing"):
        telling = [remark for remark in remarks.get(it.id, ()) if _could_matter(*remark, it, farm)]
        if said := listed(quoted(f"{column}: {cell}" if column else cell) for column, cell in telling):
            message = (
                f"The structures layer says {said} of {it.name}. The application does not say so, and it could "
                "change a result."
            )
            cure = "Correct the application or the layer, whichever is wrong."
            yield farmstead.asked(rule, Doubt(f"remarks on {it.id}", "nothing that matters", said), message, cure)


def _could_matter(column: str, cell: str, it: Structure, farm: Farm) -> bool:
    heading, value = column.casefold().replace("_", " "), cell.casefold()
    if _is_more_than_the_herd(heading, value, farm.application):
        return True
    return any(_changes_a_result(farm, other) for other in _as_it_may_be(it, heading, value))


def _is_more_than_the_herd(heading: str, value: str, application: Application) -> bool:
    """Nothing is more than a herd whose size is not known."""
    counts = list(known_or(application.herd, {}).values())
    known = [head for head in counts if isinstance(head, int)]
    is_a_count = any(map(OF_A_HEAD_COUNT.fullmatch, words_of(heading))) and value[:1].isdigit()
    most = max((each.head or 0 for each in animals_in(f"{value} head" if is_a_count else value, ())), default=0)
    return bool(known) and known == counts and most > _ALIKE * sum(known)


def _as_it_may_be(it: Structure, heading: str, value: str) -> Iterator[Structure]:
    """A yes says what its column asks."""
    said = _DENIED.sub("", heading if flag_in(value) else value)
    if it.kind == "animal_lot":
        yield from (it.but(barny_p_lb=Decimal(pounds)) for pounds in _PHOSPHORUS.findall(f"{heading} {value}"))
        if A_CONDUIT.search(said):
            yield it.but(drains_to_conduit=True)
    elif it.kind == "waste_storage" and _A_LEAK.search(said):
        yield it.but(significant_leakage=True)
    elif it.kind == "feed_storage" and _A_LEAK.search(said):
        yield it.but(significant_discharge=True)


def _changes_a_result(farm: Farm, other: Structure) -> bool:
    supposed = farm.with_changed(other)
    return bool(newly_unmet(*((*runoff.review(each).findings, *storage.findings(each)) for each in (farm, supposed))))
