"""Applying the edit that a page asks for to a copy of the application."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from barnsite.core.errors import Problem
from barnsite.core.messages import in_words
from barnsite.core.words import counted, fold, listed, upper_first
from barnsite.files.fixes.edits import fixed_data
from barnsite.office.cases.interview.places import with_pits_in_step
from barnsite.office.cases.models import Case
from barnsite.office.cases.sites import is_outline_question
from barnsite.office.cases.steps import step_for
from barnsite.office.maps.edits import corrections, features, fields, land, outlines, overlaps, standing, structures
from barnsite.office.maps.edits.newer_layers import update_layers, with_its_reason
from barnsite.office.maps.edits.omitted import ask_before_clearing, without_what_is_lost
from barnsite.office.maps.edits.redrawn import noting_what_stood_there
from barnsite.office.maps.edits.request import Edited, EditError, EditRequest
from barnsite.office.maps.edits.revised_plans import following_new_outlines, last_outlines
from barnsite.office.maps.fixes import can_be_planned, id_of, remedies_for
from barnsite.office.maps.survey import Survey, survey_of
from barnsite.office.paths import value_at
from barnsite.office.references import in_quotes
from barnsite.office.web import whole_number
from barnsite.planner.changes import Amendment
from barnsite.planner.fixes import ranking
from barnsite.planner.fixes.proof import Fix


def fix(survey: Survey, typed: EditRequest) -> Edited:
    """Release 0.1.0 asked for a fix by its words, so they still serve as its name."""
    offered = {name: each for each in remedies_for(survey).fixes for name in (each.words, id_of(each))}
    if not (chosen := offered.get(typed["fix"])):
        raise EditError("This fix is no longer offered.")
    return Edited(fixed_data(survey.data, survey.proposal, chosen.change), f"Made a fix: {_told([chosen])}")


def best_fixes(survey: Survey, typed: EditRequest) -> Edited:
    if not (fixes := ranking.best_fixes(survey.proposal) if can_be_planned(survey) else []):
        raise EditError("There is no fix to make.")
    data = fixed_data(survey.data, survey.proposal, sum((each.change for each in fixes), Amendment()))
    return Edited(data, f"Made {counted(len(fixes), 'fix', 'fixes')}: {_told(fixes)}")


def _told(fixes: Iterable[Fix]) -> str:
    return " ".join(in_words(each.words) for each in fixes).rstrip(".")


_BY_HAND = (structures.add, structures.place, structures.shape, structures.move, structures.turn, structures.outline)
"""The edits by which a person sets a structure down."""
_AFTER_A_GAP = (outlines.choose_outline, structures.place)
"""The edits that may give an outline to a structure that has had another."""
_EDITS: dict[str, Callable[[Survey, EditRequest], Edited]] = {
    edit.__name__: edit
    for edit in (
        *_BY_HAND,
        *(structures.keep_outline, structures.trust_map, structures.remove, outlines.choose_outline),
        *(land.county, land.add_parcel, land.remove_parcel, land.draw_land, update_layers, land.clear),
        *(features.add_feature, features.remove_feature, features.vouch, features.check_unplaced),
        *(corrections.override, corrections.remove_override),
        *(fields.draw_field, fields.field_from_parcel, fields.remove_field),
        *(fields.answer_for_fields, fields.remove_field_layer),
        *(standing.account_for_edit, fix, best_fixes),
    )
}


def apply_edit(case: Case, before: Survey, typed: EditRequest) -> tuple[Edited, Survey]:
    """Nothing is saved. Raises `EditError`, also for a change that would leave the application unreadable."""
    if typed["edit"] == "restore":
        if not (revision := case.revisions.filter(number=whole_number(typed["revision"])).first()):
            raise EditError("There is no such revision.")
        return Edited(revision.data, f"Went back to revision {revision.number}"), survey_of(revision.data)
    edit = typed.choice("edit", _EDITS)
    if not before.county and edit not in (land.county, land.clear, standing.account_for_edit, fix, best_fixes):
        raise EditError("First say which county the farm is in.")
    edited, after = _with_what_follows(case, before, edit, edit(before, typed))
    if edit is structures.remove:
        _refuse_while_named(before, after, typed["id"])
    if edit is not outlines.choose_outline:  # what is wrong with a plan may show only once it can be read
        refuse_harm(before, after)
    if edit in _BY_HAND and (overlap := overlaps.new_overlap(before, after)):
        raise EditError(overlap)
    if edit is land.clear:
        ask_before_clearing(case, before, typed)
    if edit is update_layers:
        edited = with_its_reason(before, after, typed, edited)
    return edited, after


def _with_what_follows(case: Case, before: Survey, edit: object, edited: Edited) -> tuple[Edited, Survey]:
    """With the typed facts kept in step, and each existing structure that it changes holding what it was."""
    earlier = before.footprints
    if edit in _AFTER_A_GAP:
        edited = following_new_outlines(earlier := last_outlines(case, before), edited)
    if edit is outlines.choose_outline and not before.footprints:
        edited = without_what_is_lost(before, earlier, edited)
    if edit is land.clear:  # work that was recorded only as an earlier outline is asked about again
        earlier = dict(before.site.previous_footprints) if before.site else {}
    edited = replace(edited, data=with_pits_in_step(before.data, edited.data))
    if edit in (structures.add, structures.place):
        edited = noting_what_stood_there(case, before, edited)
    if edit in (*_BY_HAND, outlines.choose_outline, land.clear):
        return standing.noting_edits(before, earlier, edited)
    return edited, survey_of(edited.data)


def refuse_harm(before: Survey, after: Survey) -> None:
    if strays := sorted(after.strays & before.footprints.keys() - before.strays if before.holding else ()):
        raise EditError(f"That would leave {after.structures[strays[0]].name} off the farm's land, so it was not done.")
    for problem in _new_problems(before, after):
        raise EditError(problem.reason)


def _refuse_while_named(before: Survey, after: Survey, id_: str) -> None:
    """Only the user can say where the waste is to go, or what else is to take a removed structure's place."""
    problems = (each for each in _new_problems(before, after) if _names(value_at(after.data, each.path), id_))
    steps = (found[0] for problem in problems if (found := step_for(problem.path, after.data)))
    if titles := list(dict.fromkeys(in_quotes(step.title) for step in steps)):
        raise EditError(
            f"{upper_first(before.structures[id_].name)} was not removed, because the application still names it "
            f"under {listed(titles)}. Choose something else there, or take that entry out. Then remove it."
        )


def _names(answer: object, id_: str) -> bool:
    return any(fold(str(each)) == fold(id_) for each in (answer if isinstance(answer, dict | list) else [answer]))


def _new_problems(before: Survey, after: Survey) -> Iterator[Problem]:
    known = {problem.path for problem in before.assessment.problems}
    for problem in after.assessment.problems:
        if problem.path not in known and problem not in after.unplaced and not is_outline_question(problem):
            yield problem
