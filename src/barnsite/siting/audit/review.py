"""The review of an ordinance."""

from collections.abc import Iterator
from datetime import date

from barnsite.core.errors import refusal
from barnsite.core.facts import known_or
from barnsite.core.findings import Finding, Note, Review
from barnsite.core.words import long_date, spaced
from barnsite.law.books import book
from barnsite.law.citations import printed_order
from barnsite.law.confirmations import Confirmations
from barnsite.law.in_force import Law
from barnsite.siting.audit import demands, filing, setbacks, standards, threshold
from barnsite.siting.documents.case import too_early
from barnsite.siting.documents.local_standard import is_for_the_application
from barnsite.siting.documents.ordinance import Ordinance
from barnsite.siting.logic import Answer, unless

SECTIONS = (threshold, standards, filing, setbacks, demands)


def law_on(as_of: date, confirmations: Confirmations | None = None) -> Law:
    """An ordinance stays in force, so it is held against the law of the day, not that of its enactment."""
    if as_of < book("siting").since:
        raise refusal("", too_early(long_date(as_of)))
    return Law("siting", as_of, confirmations)


def review_ordinance(ordinance: Ordinance, as_of: date) -> Review:
    law = law_on(as_of, ordinance.confirmations)
    findings = [finding for section in SECTIONS for finding in section.RULES.apply(law, None, ordinance)]
    findings = sorted(_by_kind(ordinance, law, findings), key=lambda finding: printed_order(finding.cite))
    return Review(
        kind="ordinance",
        title=ordinance.shown_name,
        as_of=as_of,
        law_date=as_of,
        findings=tuple(findings),
        notes=tuple(_answers_for_a_farm(ordinance)),
    )


def _answers_for_a_farm(ordinance: Ordinance) -> Iterator[Note]:
    for standard in known_or(ordinance.stricter_standards, ()):
        if isinstance(standard.met, bool):
            yield Note(is_for_the_application(standard.covers), "ATCP 51.10(3)", standard.covers)


def _by_kind(ordinance: Ordinance, law: Law, findings: list[Finding]) -> list[Finding]:
    if ordinance.kind == "operations":
        message = (
            "Whether an operations ordinance falls under the siting law is contested. It is audited as if it does."
        )
        return [law.rule("ATCP 51.02(1)").needs_decision(message).advising("Ask a lawyer."), *findings]
    if ordinance.kind == "building_code":
        message = "This chapter does not govern a building code that is consistent with the state's."
        exemption, consistent = law.rule("ATCP 51.02(2)(c)").exempt(message), ordinance.consistent_with_state_code
        return unless(Answer(consistent), exemption, findings, "A code that is consistent with the state's is exempt.")
    if not ordinance.governs_siting:
        message = f"This chapter does not govern {spaced(str(ordinance.kind))} ordinances."
        return [law.rule("ATCP 51.02(2)(b)").exempt(message)]
    return findings
