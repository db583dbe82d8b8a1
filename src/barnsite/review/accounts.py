"""What a reader left out keeps a review open, if it could matter."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from barnsite.core.accounts import InputAccount
from barnsite.core.facts import unknown
from barnsite.core.findings import STANDARDS, Finding, Note, Part, Review, Topic
from barnsite.core.messages import say
from barnsite.law.in_force import Law
from barnsite.siting.documents.application import Application
from barnsite.siting.documents.site import FOR_FIELDS, LAYER_OF
from barnsite.siting.doubts import ON_THE_GROUND, TURNS_ON
from barnsite.siting.odor.section import turns_on_neighbors
from barnsite.siting.review import farm_of

_WORKSHEET = "ATCP 51 App. A, worksheet 1"
_READ_FOR = {
    "nutrients": (Topic.NUTRIENTS,),
    **{f"site.{layer}": (Topic.NUTRIENTS,) for layer in ("fields", *FOR_FIELDS)},
    **{f"site.{layer}": TURNS_ON[target] for target, layer in LAYER_OF.items()},
    "site": ON_THE_GROUND,
}
"""The standards that an input serves, by the start of its key. A herd list serves them all."""


def with_accounts(review: Review, accounts: Sequence[InputAccount]) -> Review:
    findings = [finding for account in accounts for finding in _unread(review, account)]
    notes = tuple(Note(say(each.source, ": ", each.reading), _WORKSHEET) for each in accounts if each.read_as)
    return review.joined(Part(tuple(findings), notes=notes, accounts=tuple(accounts))) if accounts else review


def as_they_matter(accounts: Sequence[InputAccount], application: Application, law: Law) -> Iterator[InputAccount]:
    """No neighbor can change a result for a facility whose size exempts it from the odor standard."""
    for account in accounts:
        is_open = account.key == "site.neighbors" and any(item.could_matter for item in account.left_out)
        if is_open and not turns_on_neighbors(farm_of(application, law)[0]):
            yield replace(account, left_out=tuple(replace(item, could_matter=False) for item in account.left_out))
        else:
            yield account


def _unread(review: Review, account: InputAccount) -> Iterator[Finding]:
    """Only an application names herd lists and map layers, so the finding is on its completeness."""
    serves = next((topics for key, topics in _READ_FOR.items() if account.key.startswith(key)), STANDARDS)
    for item in account.left_out:
        if item.could_matter:
            need = unknown(account.key, say(account.source, ": can you correct or remove ", item.what, "?"))
            message = say(account.source, ": ", item.what, " could not be used, and might change a result. ", item.why)
            yield Law("siting", review.law_date).rule("ATCP 51.30").bearing_on(*serves).needs(need, message)
