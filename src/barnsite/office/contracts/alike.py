"""A contract beside the office's others, of which one may be for the same work."""

from contextlib import suppress
from dataclasses import replace

from django.utils import timezone

from barnsite.core.errors import InputError
from barnsite.core.findings import Finding
from barnsite.core.words import name_words
from barnsite.costshare.documents.contract import Contract as Document
from barnsite.costshare.split_projects import BESIDE_OTHERS, ProjectAward, awards_of
from barnsite.costshare.standing import law_for
from barnsite.office.assessing import Assessment, assess
from barnsite.office.contracts.models import Contract, Summary
from barnsite.office.contracts.rates import with_inspections
from barnsite.office.contracts.records import Record, records
from barnsite.office.paths import Data


def awards_beside(contract: Contract, document: Document) -> list[ProjectAward]:
    """Those of the other contracts that its landowner signed on the same day."""
    if not document.signing or not isinstance(name := document.landowner.name, str):
        return []
    that_day = Summary.objects.filter(signed_on=document.signing).exclude(contract=contract)
    same = [pk for pk, owner in that_day.values_list("contract", "landowner") if name_words(owner) == name_words(name)]
    awards = list[ProjectAward]()
    for other in records(Contract.objects.filter(pk__in=same)):
        with suppress(InputError):  # `barnsite verify` tells of a contract that cannot be read
            awards += awards_of(other.document)
    return awards


def findings_beside(contract: Contract, document: Document) -> list[Finding]:
    law = law_for(document, timezone.localdate())
    return list(BESIDE_OTHERS.apply(law, None, document, awards_beside(contract, document)))


def assess_among_others(record: Record, data: Data | None = None) -> Assessment:
    """The review of a contract as it stands, or as `data` has it, with what only the other contracts show."""
    assessment = assess(data or with_inspections(record.data))
    document, review = assessment.loaded and assessment.loaded.document, assessment.review
    if not (review and isinstance(document, Document)):
        return assessment
    return replace(assessment, review=review.adding(findings_beside(record.contract, document)))
