"""Whether the farm may add the animals that needed approval."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from barnsite.core.facts import Unknown, given_both
from barnsite.core.findings import Highlight, Note, Part, Review
from barnsite.core.words import listed, long_date, number
from barnsite.siting.case.after_approval import DEVIATIONS, is_reissued_without_its_number, units_in_force
from barnsite.siting.documents.proceedings import Proceeding
from barnsite.siting.farm import Farm


def review(farm: Farm, proceedings: Sequence[Proceeding], standards: Review) -> Part:
    required = {proceeding.who: _is_required(proceeding, standards) for proceeding in proceedings}
    needed = [proceeding for proceeding in proceedings if required[proceeding.who] is not False]
    lacking = [each.who for each in needed if not (each.governing.approval or each.governing.may_be_approved)]
    answers = [
        *(answer for each in needed for answer in _short_of_the_herd(farm, each)),
        _answer(farm, needed, standards),
    ]
    may, words = min(answers, key=lambda answer: (False, None, True).index(answer[0]))
    if lacking:
        may = False if any(required[who] for who in lacking) else None
        words = f"{'no' if may is False else 'unknown'}: it needs approval by {listed(lacking)}"
    early = [_too_early(farm, proceeding) for proceeding in needed if required[proceeding.who]]
    return Part(
        figures={"may_populate": may},
        highlights=(Highlight("may_populate", "May populate", words),),
        notes=tuple(filter(None, early)),
    )


def _is_required(proceeding: Proceeding, standards: Review) -> bool | None:
    figures = standards.figures
    required: bool | None = figures["approval_required_by"].get(proceeding.who, figures["approval_required"])
    return required


def _short_of_the_herd(farm: Farm, proceeding: Proceeding) -> Iterator[tuple[bool | None, str]]:
    """The answer, where an approval is on record that may not stand, or may be for an earlier application."""
    approval, who = proceeding.governing.approval, proceeding.who
    if proceeding.governing.may_be_approved:
        yield None, f"unknown: it is not clear whether the approval by {who} stands after the appeal"
    if is_reissued_without_its_number(farm, proceeding):
        yield None, f"unknown: the approval by {who} was given again, and does not say for how many animal units"
    if approval and proceeding.rounds_after(approval):
        most = units_in_force(farm, proceeding.governing)
        beyond = farm.size.test(lambda units: given_both(units, most, Decimal.__gt__)).truth
        if isinstance(beyond, Unknown):
            yield None, f"unknown: the case was taken up again, and the approval by {who} may not cover this herd"
        elif beyond:
            yield False, f"no: more than {number(most, 3)} animal units need a further approval by {who}"


def _up_to(farm: Farm, approved: Sequence[Proceeding]) -> str:
    """The limit, where an approval states fewer animal units than the herd has."""
    stated = [units for each in approved if (units := each.governing.stated_au) is not None]
    is_fewer = stated and given_both(farm.size.units, min(stated), Decimal.__gt__) is True
    return f", up to {number(min(stated), 3)} animal units" if is_fewer else ""


def _answer(farm: Farm, approved: Sequence[Proceeding], standards: Review) -> tuple[bool | None, str]:
    if not approved:
        return True, "yes: no approval is required"
    names = {structure.id: structure.name for structure in farm.structures}
    doubts = [finding for finding in standards.findings if finding.cite in DEVIATIONS and not finding.outcome.ok]
    if barred := [str(f.subject) for f in doubts if f.fails_firmly]:
        return (
            False,
            f"no: not until the deviation at {listed(names[id_] for id_ in barred)} is corrected or authorized",
        )
    appeal = ", though the approval is under appeal" if any(h.governing.under_appeal for h in approved) else ""
    modified = ", as modified on appeal" if any(each.governing.modification for each in approved) else ""
    limits = _up_to(farm, approved) + modified + appeal
    judged = {f.subject for f in standards.findings if f.cite in DEVIATIONS}
    exempt = any(finding.cite == "ATCP 51.18(7)" for finding in standards.findings)
    unseen = [
        s.id for s in farm.of_kind("waste_storage") if s.status != "existing" and s.id not in judged and not exempt
    ]
    if unsettled := [*unseen, *(str(finding.subject) for finding in doubts)]:
        return None, f"only if the work on {listed(names[id_] for id_ in unsettled)} follows the application{limits}"
    return True, f"yes{limits}"


def _too_early(farm: Farm, proceeding: Proceeding) -> Note | None:
    began = min((event.date for event in farm.application.events if event.type == "populating_started"), default=None)
    approval = next(filter(None, (round_.first("approved") for round_ in proceeding.rounds)), None)
    if began is None or (approval and approval.date <= began):
        return None
    return Note(
        f"Populating is dated {long_date(began)}, with no approval by {proceeding.who} before it.", "ATCP 51.02(1)"
    )
