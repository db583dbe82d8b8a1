from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from django.db.models import Count, F, Max, Model

from barnsite.core.words import counted
from barnsite.office import sections
from barnsite.office.forms.checks import ANSWER_CHECKS

if TYPE_CHECKING:
    from barnsite.office.paths import Data


class Cases(sections.Section):
    default = True
    name = "barnsite.office.cases"
    entries = (
        sections.MenuEntry("Do I need a permit?", "cases:permit"),
        sections.MenuEntry("Cases", "cases:list"),
        sections.MenuEntry("Deadlines", "cases:board"),
        sections.MenuEntry("Permits", "cases:permits"),
        sections.MenuEntry("Ordinances", "cases:profiles"),
    )

    def ready(self) -> None:
        ANSWER_CHECKS.extend((_checks_of_law_are_no_slips, _pits_follow_their_barns, _refusals_are_not_lost))

    def opened(self) -> None:
        """A new version may know the law better, so it reviews again what the lists show."""
        from barnsite.office.assessing import assess
        from barnsite.office.cases.models import Profile
        from barnsite.office.cases.revisions import refresh_stale_listings

        refresh_stale_listings()
        for profile in Profile.objects.all():
            if (verdict := assess(profile.data).verdict) != profile.verdict:
                profile.verdict = verdict
                profile.save()

    def fill_demo(self) -> None:
        from barnsite.office.cases.demo import fill

        fill()

    def logged_models(self) -> Iterable[type[Model]]:
        """A deadline or a permit is only a copy from its case's review, and a tie or a version has its owner's line."""
        unlogged = list(map(self.get_model, ("Deadline", "Permit", "Tie", "ProfileVersion")))
        return [model for model in self.get_models() if model not in unlogged]

    def log_subject(self, row: Model, *, removed: bool) -> str | None:
        from barnsite.office.cases import models

        match row:
            case models.Case():  # it changes only with a revision or a decision, which has its own line
                return f"Case {row.pk}, {row}" if removed else None
            case models.Revision():
                return f"{row} of {row.data.get('name') or row.case}" + (f": {row.note}" if row.note else "")
            case models.Decision():
                return f"Decision on {row.case}: {row.outcome}"
            case models.Attachment():
                return None if row.removed_at and not removed else f"Attachment of {row.case}: {row}"
            case models.IssuedPaper():
                return f"Paper issued on {row.case}: {row}"
            case models.Profile():
                return f"Ordinance: {row}"
        return str(row)

    def problems(self) -> Iterator[str]:
        from barnsite.office.cases.models import Case

        cases = Case.objects.annotate(kept=Count("revisions"), last=Max("revisions__number", default=0))
        for case in cases.exclude(kept=F("number"), last=F("number"), number__gt=0):
            yield f"Case {case.pk}, {case}, is at revision {case.number} but holds {counted(case.kept, 'revision')}."

    def counts(self) -> dict[str, int]:
        from barnsite.office.cases.models import Case

        return {"case": Case.objects.count()}


def _checks_of_law_are_no_slips(before: "Data", after: "Data") -> "Data":
    from barnsite.office.checked_law import holding_back_slips

    return holding_back_slips(before, after)


def _pits_follow_their_barns(before: "Data", after: "Data") -> "Data":
    from barnsite.office.cases.interview.places import with_pits_in_step

    return after if before.get("structures") == after.get("structures") else with_pits_in_step(before, after)


def _refusals_are_not_lost(before: "Data", after: "Data") -> "Data":
    if before.get("nutrients") == after.get("nutrients"):
        return after
    from barnsite.office.cases.refusals import without_overruled_consent

    return without_overruled_consent(before, after)
