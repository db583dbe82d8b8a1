"""The form of a contract's terms, fitted to its practices and to the county's funds."""

from collections.abc import Iterable
from dataclasses import replace

from django.http import QueryDict
from django.utils import timezone

from barnsite.core.errors import Problem
from barnsite.core.findings import Review
from barnsite.core.words import spaced
from barnsite.costshare.documents.conditions import conditions_of
from barnsite.costshare.documents.practice import OF_ONE_FUND
from barnsite.costshare.practices import NAMES
from barnsite.office.contracts.rates import practices_in, with_named_funds, with_rates_for_new_kinds
from barnsite.office.contracts.records import Record, free_key
from barnsite.office.contracts.wording import FUNDS, LAYOUT, fund_choices, sizing_keys
from barnsite.office.forms.document import DocumentForm
from barnsite.office.forms.fields import Node, SelectField
from barnsite.office.forms.layout import Layout
from barnsite.office.paths import Data, value_at, with_value

_PARTS = {
    "The contract": ("number", "kind", "county", "purpose", "complete_by", "location", "parcels", "watershed"),
    "The landowner": (
        "landowner.name",
        "landowner.address",
        "landowner.farmer",
        "landowner.local_government",
        "landowner.owner_checked",
        "recipient",
    ),
    "The work": ("practices",),
    "The written contract": ("missing_terms",),
}


def forms_for(
    record: Record, terms: Data, problems: Iterable[Problem] = (), review: Review | None = None
) -> dict[str, DocumentForm]:
    forms, layout = {}, _layout(terms)
    for heading, keys in _PARTS.items():
        asked = [key for key in keys if key != "number" or not record.signed]
        forms[heading] = DocumentForm("contract", terms, asked, layout=layout, problems=problems, review=review)
    for node in forms["The work"].root.walk():
        if len(node.path) > 2:
            _fit(node, value_at(terms, node.path[:2]), terms)
    return forms


def _layout(terms: Data) -> Layout:
    funds = fund_choices() | {fund["name"]: fund["name"] for fund in value_at(terms, ("rate_schedule", "funds")) or ()}
    return replace(
        LAYOUT, choices={**LAYOUT.choices, "fund": {"": "Choose one"} | funds | FUNDS, "tops_up": {"": "No"}}
    )


def _fit(node: Node, practice: Data, terms: Data) -> None:
    """Fit one of a practice's questions to that practice and to the county's rates for it."""
    key, kind = node.path[2], practice.get("practice")
    if key == "id" and _is_made_of_a_name(node.value):  # an open page would keep showing it after a change of practice
        node.value, node.hint = None, "While this is empty, the practice goes by its own name."
    elif key == "tops_up" and isinstance(node, SelectField):
        mains = [other for other in practices_in(terms) if other is not practice and "tops_up" not in other]
        names = {str(other["id"]): f"Yes, of {spaced(str(other['id']))}" for other in mains if "id" in other}
        node.choices, node.asked = {"": "No"} | names, bool(names)
    elif "tops_up" in practice:
        node.asked, node.needed = key in OF_ONE_FUND, node.needed and key in OF_ONE_FUND
    elif key == "conditions":
        asked = conditions_of(kind) if isinstance(kind, str) else ()
        node.asked = bool(asked) if len(node.path) == 3 else node.path[3] in asked
    elif len(node.path) == 3:
        node.asked |= key in sizing_keys(kind) and key != "silurian_area"  # a finding asks for that where it counts
    if key == "quantity":
        rates = [cost for cost in value_at(terms, ("rate_schedule", "costs")) or () if cost["practice"] == kind]
        node.hint = " ".join(
            f"The rate is ${cost['cost_usd']} per {cost['per']} {cost['item']}".strip() + "." for cost in rates
        )


def as_typed(answers: QueryDict, record: Record, terms: Data) -> Data:
    for form in forms_for(record, terms).values():
        terms = form.root.read(answers, terms)
    if answers.get("add") == "practices":
        *others, _ = practices_in(terms)
        terms = with_value(terms, ("practices", len(others)), new_practice({other.get("id", "") for other in others}))
    return _with_what_is_newly_named(record, terms) if record.signed else _renamed(terms)


def _with_what_is_newly_named(record: Record, terms: Data) -> Data:
    """A signed contract keeps the terms that it had, and takes today's only for a fund or a practice new to it."""
    signed = [practice.get("fund") for practice in practices_in(record.terms)]
    is_moved = any(practice.get("fund") not in signed for practice in practices_in(terms))
    return with_rates_for_new_kinds(record.terms, with_named_funds(terms) if is_moved else terms)


def _is_made_of_a_name(id_: object) -> bool:
    return str(id_).replace(" ", "_") in NAMES


def _renamed(terms: Data) -> Data:
    """A short name that the estimator made of a practice's name follows a change of the practice."""
    practices = practices_in(terms)
    for practice in practices:
        old, kind = str(practice.get("id", "")), str(practice.get("practice"))
        taken = {other.get("id") for other in practices}
        if kind in NAMES and _is_made_of_a_name(old) and old != kind and spaced(kind) not in taken:
            practices = [
                other | {key: spaced(kind) for key in ("id", "tops_up") if other.get(key) == old} for other in practices
            ]
            terms = terms | {"practices": practices}
    return terms


def new_practice(taken: set[str]) -> Data:
    return {"id": free_key("practice", taken), "grant_year": str(timezone.localdate().year)}
