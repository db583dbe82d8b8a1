"""The one way in which an application is saved."""

from dataclasses import replace
from datetime import date
from functools import partial

from django.db import transaction
from django.utils import timezone

from barnsite.core.schema import KeyPath
from barnsite.office.assessing import Assessment, assess
from barnsite.office.cases.changed_facts import noting_changes
from barnsite.office.cases.listing import application_in, refresh_listing, stale_cases
from barnsite.office.cases.models import Case, Revision
from barnsite.office.cases.profiles import carry_ties
from barnsite.office.cases.sites import site_for
from barnsite.office.checked_law import withdraw_what_changed
from barnsite.office.forms.checks import HISTORY_CHECKS
from barnsite.office.forms.restoring import with_blocks_restored
from barnsite.office.paths import Data, items_at, value_at, with_value
from barnsite.siting.documents.application import Application
from barnsite.siting.documents.proceedings import ENDINGS

TIMELINE = ("events", "corrections")
"""The keys that say what has happened. No earlier revision takes their place."""
_AFTER_THE_DECISION = frozenset({*TIMELINE, "later_census", "confirmations"})
_UNTIL_ALL_HAVE_DECIDED = frozenset(
    {"submitted", "claimed", "explanations", "notices", "adjacent_owners", "conditions"}
)


class ConflictError(Exception):
    """Somebody else saved first. Nothing was written."""

    def __init__(self, theirs: Revision) -> None:
        super().__init__(f"{theirs.by or 'Somebody else'} saved this application while you were working on it.")
        self.theirs = theirs


class FrozenError(Exception):
    """The application has been decided. Nothing was written."""

    def __init__(self) -> None:
        super().__init__("This application was frozen at its decision. Reopen it to amend it.")


def assess_application(data: Data, as_of: date | None = None) -> Assessment:
    assessment = assess(data, as_of, site_for)
    if any(is_undrawn(problem.path, data) for problem in assessment.problems):  # the others can still be reviewed
        return replace(assess(data, as_of, partial(site_for, all_drawn=False)), problems=assessment.problems)
    return assessment


def is_undrawn(path: KeyPath, data: Data) -> bool:
    """Whether a problem at `path` is that the drawing lacks a structure. The forms refuse any other fault in an id."""
    return path[:1] + path[2:] == ("structures", "id") and value_at(data, ("site", "structures")) is not None


def is_pending(assessment: Assessment) -> bool:
    """Whether some town or county has yet to decide."""
    application = application_in(assessment)
    proceedings = application.proceedings(timezone.localdate()) if application else ()
    return any(not proceeding.current.first(*ENDINGS) for proceeding in proceedings)


def unfrozen_keys(assessment: Assessment) -> frozenset[str]:
    """What may still change in a frozen application. A town that has yet to decide keeps its own work open."""
    return _AFTER_THE_DECISION | _UNTIL_ALL_HAVE_DECIDED if is_pending(assessment) else _AFTER_THE_DECISION


def _as_proposed(data: Data) -> Data:
    """Without what is said of the work once it is built."""
    for position in range(len(items_at(data, "structures"))):
        data = with_value(data, ("structures", position, "deviation"), None)
    return data


def _changed_keys(before: Data, after: Data) -> set[str]:
    before, after = _as_proposed(before), _as_proposed(after)
    return {key for key in before | after if before.get(key) != after.get(key)}


def with_timeline_of(now: Data, answers: Data) -> Data:
    """Other answers, with what has happened since."""
    return {key: value for key, value in answers.items() if key not in TIMELINE} | {
        key: now[key] for key in TIMELINE if key in now
    }


def as_reopened(base: Revision, data: Data) -> Data:
    """`data`, which was made from `base`, with the earlier answers of each block that it opens again."""
    earlier = base.case.revisions.filter(number__lt=base.number).order_by("-number").values_list("data", flat=True)
    return with_blocks_restored(base.data, data, earlier.iterator)


def with_changes_noted(case: Case, assessment: Assessment) -> Assessment:
    """With what each fact was, if it changes under a figure that was worked out elsewhere, or of what stands today."""
    history = case.revisions.order_by("-number").values_list("data", flat=True)
    for check in HISTORY_CHECKS:
        assessment = _assessed_as(assessment, check(assessment.data, partial(history.iterator, chunk_size=4)))
    return _assessed_as(assessment, noting_changes(case, assessment, assess_application))


def _assessed_as(assessment: Assessment, data: Data) -> Assessment:
    return assessment if data == assessment.data else assess_application(data)


def open_case(data: Data, *, note: str, by: str = "") -> Case:
    data = {"format": Application.FORMAT} | data
    assessment = assess_application(data)
    with transaction.atomic():
        case = Case.objects.create()
        save_revision(case, 0, data, note=note, by=by, assessment=assessment)
    return case


def save_revision(
    case: Case, base: int, data: Data, *, note: str, by: str = "", assessment: Assessment | None = None
) -> Revision:
    """Save `data`, which was made from revision number `base`, as the next revision, and bring `case` up to date.

    Data that is the same as the latest revision's adds none. `assessment` saves reviewing `data` again.
    The revision may hold more than `data`: see `with_changes_noted`.
    """
    assessment = assessment or assess_application(data)
    if base and not case.frozen:
        assessment = with_changes_noted(case, assessment)
        data = assessment.data
    with transaction.atomic():
        case.refresh_from_db()
        if latest := case.revisions.filter(number=case.number).first():
            case.latest = latest
            if latest.data == data:
                return latest
            if latest.number != base:
                raise ConflictError(latest)
            if case.frozen and not _changed_keys(latest.data, data) <= unfrozen_keys(assessment):
                raise FrozenError
            withdraw_what_changed(latest.data, data)
        append_revision(case, data, note, assessment.verdict, by)
        refresh_listing(case, assessment)
    return case.latest


def refresh_stale_listings() -> None:
    """Review again what the lists show, where a new version or a new day may have changed it."""
    for case in stale_cases():
        number, assessment = case.number, assess_application(case.latest.data)
        with transaction.atomic():
            if current := Case.objects.filter(pk=case.pk, number=number).first():  # a save meanwhile has listed it
                refresh_listing(current, assessment)


def reopen(case: Case, *, reason: str, by: str = "") -> None:
    """Let a frozen application be amended. A revision records why, and its decisions keep what they rested on."""
    _set_frozen(case, False, f"Reopened for amendment: {reason}", by)


def freeze_again(case: Case, *, by: str = "") -> None:
    _set_frozen(case, True, "Frozen again, as amended", by)


def _set_frozen(case: Case, frozen: bool, note: str, by: str) -> None:
    with transaction.atomic():
        case.refresh_from_db()
        if case.frozen != frozen:
            latest, case.frozen = case.revisions.get(number=case.number), frozen
            append_revision(case, latest.data, note, latest.verdict, by)
            case.save()


def append_revision(case: Case, data: Data, note: str, verdict: str, by: str) -> None:
    """Add a revision unchecked, inside a transaction that goes on to save the case."""
    earlier = case.revisions.filter(number=case.number).first()
    case.number, case.updated_at = case.number + 1, timezone.now()
    case.latest = case.revisions.create(number=case.number, data=data, note=note, verdict=verdict, by=by)
    carry_ties(earlier, case.latest)
