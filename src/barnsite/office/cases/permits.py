"""The approvals that stand, with what each authorizes and what has been done under it."""

from collections.abc import Iterator
from datetime import date
from decimal import Decimal

from barnsite.core.errors import InputError
from barnsite.core.facts import known_or
from barnsite.core.words import number
from barnsite.files.documents.loading import load_data
from barnsite.office import store
from barnsite.office.cases.models import Case, Permit
from barnsite.siting.case import duties
from barnsite.siting.case.after_approval import authorized_units
from barnsite.siting.case.clocks import clocks
from barnsite.siting.case.happenings import inspections
from barnsite.siting.documents.application import Application
from barnsite.siting.documents.case import CaseEvent, Condition
from barnsite.siting.documents.proceedings import Proceeding, is_for
from barnsite.siting.farm import law_for
from barnsite.siting.review import farm_of


def permits_of(case: Case, application: Application, today: date) -> Iterator[Permit]:
    for proceeding in application.proceedings(today):
        governing = proceeding.governing
        if approval := governing.first("approved") if governing.may_be_approved else governing.approval:
            own = next(
                c for c in clocks(application, law_for(application, today), today) if c.proceeding.who == proceeding.who
            )
            start = next((deadline for deadline in own.deadlines if deadline.name == duties.START.name), None)
            inspected = [event for event in inspections(application, proceeding) if event.date <= today]
            units = approved_units(case, application, approval) if governing.stated_au is None else governing.stated_au
            adopted = [each.text for each in _own_conditions(_as_decided(case, application, approval), proceeding)]
            conditions = _conditions(application, proceeding, adopted)
            changed = "Its conditions were changed after the decision." * (conditions != adopted)
            yield Permit(
                case=case,
                authority=proceeding.ordinance.label() or "" if proceeding.ordinance else "",
                approved_on=approval.date,
                animal_units="" if units is None else number(units, 4),
                conditions=conditions,
                remark=f"{_remark(proceeding)} {changed}".strip(),
                start_by=start.day if start else None,
                started_on=start.done_on if start else None,
                inspected_on=inspected[-1].date if inspected else None,
                inspection=inspected[-1].note if inspected else "",
            )


def approved_units(case: Case, application: Application, approval: CaseEvent) -> Decimal | None:
    """The number that the approval states, or else the one that was applied for when it was given."""
    if approval.approved_au is not None:
        return approval.approved_au
    decided = _as_decided(case, application, approval)
    farm, _ = farm_of(decided, law_for(decided, approval.date))
    return known_or(authorized_units(farm, approval), None)


def _as_decided(case: Case, application: Application, approval: CaseEvent) -> Application:
    decision = case.decision_for(approval)
    try:
        document = load_data(decision.revision.data, store.folder()).document if decision else application
    except InputError:
        return application
    assert isinstance(document, Application)
    return document


def _conditions(application: Application, proceeding: Proceeding, adopted: list[str]) -> list[str]:
    """One that was added later for the other town or county, without saying so, is no part of this permit."""
    own = _own_conditions(application, proceeding)
    return [each.text for each in own if not proceeding.authority or each.authority or each.text in adopted]


def _own_conditions(application: Application, proceeding: Proceeding) -> list[Condition]:
    return [each for each in application.conditions if is_for(each.authority, proceeding.ordinance)]


def _remark(proceeding: Proceeding) -> str:
    governing = proceeding.governing
    ruling = governing.modification
    remarks = {
        "It is not known whether it stands after the appeal.": governing.may_be_approved,
        "A later approval was withdrawn. Check that this one was not.": proceeding.later_withdrawal,
        "Under appeal.": governing.under_appeal,
        f"Modified on appeal. {ruling.note if ruling else ''}".strip(): ruling,
    }
    return " ".join(words for words, holds in remarks.items() if holds)
