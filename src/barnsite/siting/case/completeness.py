"""ATCP 51.30: what an application lacks, and all that a letter of completeness or deficiency reports."""

from collections.abc import Iterator
from dataclasses import dataclass

from barnsite.core.facts import Need, known_or, missing
from barnsite.core.findings import Cure, Finding, Outcome, Remedy, Review, Topic
from barnsite.core.messages import say
from barnsite.core.schema import name_unknowns
from barnsite.core.words import long_date, sentence
from barnsite.law.citations import is_within
from barnsite.law.in_force import Rule
from barnsite.law.registry import Rules
from barnsite.siting.documents.application import Application
from barnsite.siting.documents.case import Submitted, event_type
from barnsite.siting.documents.proceedings import Proceeding
from barnsite.siting.doubts import CONSISTENCY
from barnsite.siting.farm import Farm
from barnsite.siting.logic import unless
from barnsite.siting.odor.section import exemptions as odor_exemptions
from barnsite.siting.plans import CONTENTS, contained

RULES = Rules[Farm, Submitted]()
_NUTRIENTS, _STORAGE, _RUNOFF = "ATCP 51.16(4)", "ATCP 51.18(7)", "ATCP 51.20(10)"
_ITEMS = {
    "form": ("the state's main form, filled in", "ATCP 51 App. A", None),
    "area_map": ("an area map", "ATCP 51.12(6)", None),
    "site_map": ("a site map", "ATCP 51.12(6)", None),
    "worksheet_1": ("worksheet 1 (animal units)", "ATCP 51 App. A, worksheet 1", None),
    "worksheet_2": ("worksheet 2 (odor) or the spreadsheet's output", "ATCP 51.14(1)", None),
    "worksheet_3": ("worksheet 3 (waste and nutrients)", "ATCP 51 App. A, worksheet 3", _NUTRIENTS),
    "worksheet_3_signed": ("the signatures on worksheet 3", "ATCP 51 App. A, worksheet 3", _NUTRIENTS),
    "spreading_map": ("a map of where waste will be spread", "ATCP 51 App. A, worksheet 3", _NUTRIENTS),
    "worksheet_4": ("worksheet 4 (waste storage)", "ATCP 51 App. A, worksheet 4", _STORAGE),
    "worksheet_4_signed": (
        "an engineer's or practitioner's signature on worksheet 4",
        "ATCP 51 App. A, worksheet 4",
        _STORAGE,
    ),
    "worksheet_5": ("worksheet 5 (runoff)", "ATCP 51 App. A, worksheet 5", _RUNOFF),
    "worksheet_5_signed": (
        "the signatures of both the applicant and an engineer or practitioner on worksheet 5",
        "ATCP 51 App. A, worksheet 5",
        _RUNOFF,
    ),
    "copies": ("the copies that the ordinance may ask for", "ATCP 51.30(3)", None),
    "fee": ("the fee that the ordinance may charge", "ATCP 51.30(4)(a)", None),
}
"""Each key of `submitted`: what it is, what asks for it, and the exemption by which a WPDES permit lifts it."""
_CERTIFICATIONS = ("ATCP 51.16(1)(a)2.", "ATCP 51.18(2)", "ATCP 51.18(3)", "ATCP 51.18(4)")
"""The standards that are met by putting a signed paper in the application."""


@dataclass(frozen=True, slots=True)
class Completeness:
    missing: tuple[Finding, ...]
    """What the application lacks, signatures and certifications included."""
    contradictions: tuple[Finding, ...]
    """Stated figures that differ from the recomputed ones, or from each other."""
    unchecked: tuple[Need, ...]
    """The questions about the application's contents that nobody has answered yet."""

    @property
    def complete(self) -> bool | None:
        """False on a firm deficiency; None while something is unchecked, provisional or left to judgment."""
        flaws = (*self.missing, *self.contradictions)
        if any(finding.fails_firmly for finding in flaws):
            return False
        return None if flaws or self.unchecked else True


def completeness(application: Application, review: Review, proceeding: Proceeding | None = None) -> Completeness:
    """An application's review, read for what bears on completeness before a town or county. No failed standard does."""
    proceeding = proceeding or next(application.proceedings())
    review = review.but(findings=tuple(f for f in review.findings if f.authority in (None, proceeding.authority)))
    name = proceeding.ordinance.label() if proceeding.ordinance else None
    contents = [f for f in review.findings if f.cite == CONTENTS or any(is_within(f.cite, c) for c in _CERTIFICATIONS)]
    figures = [finding for finding in review.findings if finding.cite == CONSISTENCY]
    submitted = name_unknowns(application.submitted or Submitted(), "submitted").to(name)
    lifted = {f.cite for f in review.findings if f.outcome is Outcome.EXEMPT}
    unasked = (
        {"worksheet_2"}
        if any(f.topic is Topic.ODOR and f.outcome is Outcome.EXEMPT for f in review.findings)
        else set()
    )
    unasked |= {key for key, (_, _, wpdes) in _ITEMS.items() if wpdes in lifted}
    answers = [getattr(submitted, key) for key in _ITEMS if key not in unasked]
    return Completeness(
        missing=tuple(finding for finding in contents if finding.outcome is Outcome.FAILS),
        contradictions=tuple(f for f in figures if f.outcome in (Outcome.FAILS, Outcome.NEEDS_DECISION)),
        unchecked=missing(*answers, application.certified, *(f.waits_for for f in (*contents, *figures))).needs,
    )


def still_lacking(farm: Farm, proceeding: Proceeding) -> Iterator[Finding]:
    """The town or county judges completeness, so its last word holds until the applicant answers it."""
    if letter := proceeding.unanswered_letter:
        lacking = f", for these reasons: {'; '.join(letter.lacking)}" if letter.lacking else ""
        message = f"{proceeding.who} found the application incomplete on {long_date(letter.date)}{lacking}"
        finding = farm.law.rule(CONTENTS).needs_decision(sentence(message))
        advice = say("Once the applicant has answered, add the event ", event_type("supplemented"), ".")
        finding = finding.advising(advice).cured_by(Cure(Remedy.RECORD_EVENT, "supplemented"))
        yield finding.but(authority=proceeding.authority)


@RULES.under(CONTENTS)
def items_submitted(rule: Rule, farm: Farm, submitted: Submitted) -> Iterator[Finding]:
    """A finding for each item that the user has spoken to, and one for each town or county where they differ."""
    checklists = {farm.authority(each): submitted.to(each.label() if each else None) for each in farm.siting_ordinances}
    for key, (_, cite, _) in _ITEMS.items():
        answers = {authority: known_or(getattr(own, key), None) for authority, own in checklists.items()}
        if len(alike := set(answers.values())) == 1:
            answers = {None: alike.pop()}
        for authority, present in answers.items():
            if present is not None and cite in farm.law:
                yield _item(rule, farm, key, present=present).but(authority=authority)


def _item(rule: Rule, farm: Farm, key: str, *, present: bool) -> Finding:
    item, cite, wpdes = _ITEMS[key]
    its = rule.using(farm.law.provision(cite))
    found = [contained(its, item, present)]
    if wpdes and not present:
        found = farm.unless_wpdes(wpdes, "standards", found)
    if key == "worksheet_2" and not present:
        for lifted, exemption in odor_exemptions(farm):
            found = unless(
                lifted, exemption, found, "This may not be needed if the facility is exempt from the odor standard."
            )
    if (finding := found[0]).outcome is Outcome.EXEMPT:
        return its.using(*finding.rests_on).not_applicable(f"{finding.cite} lifts the need for {item}.")
    return finding
