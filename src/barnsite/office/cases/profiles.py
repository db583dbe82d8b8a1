"""Ordinance profiles, and the copies of them that applications hold. A copy goes by its profile's name."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from barnsite.core.words import fold
from barnsite.office.assessing import Assessment, assess
from barnsite.office.cases.local_standards import without_answers
from barnsite.office.cases.models import Case, Profile, Revision
from barnsite.office.changes import Change, changes
from barnsite.office.checked_law import withdraw_what_changed
from barnsite.office.paths import Data, items_at, label_of, with_value
from barnsite.siting.documents.ordinance import Ordinance


@dataclass(frozen=True, slots=True)
class Copy:
    """An ordinance in an application, and the office's profile of the same name."""

    data: Data
    profile: Profile | None

    @property
    def name(self) -> str:
        return label_of(self.data) or "Unnamed ordinance"

    @property
    def is_behind(self) -> bool:
        return self.profile is not None and self.refreshed() != _bare(self.data)

    @property
    def differences(self) -> list[Change]:
        """What taking the profile would change."""
        return changes(*({"format": Ordinance.FORMAT} | side for side in (_bare(self.data), self.refreshed())))

    def refreshed(self) -> Data:
        """The profile as it stands, with what this application says of meeting its stricter standards."""
        data = copy_of(self.profile) if self.profile else self.data
        met = {label_of(standard): standard.get("met") for standard in items_at(self.data, "stricter_standards")}
        for position, standard in enumerate(items_at(data, "stricter_standards")):
            data = with_value(data, ("stricter_standards", position, "met"), met.get(label_of(standard)))
        return data


def copy_of(profile: Profile) -> Data:
    return without_answers(_bare(profile.data))


def _bare(ordinance: Data) -> Data:
    return {key: value for key, value in ordinance.items() if key not in ("format", "confirmations")}


def copies_in(data: Data) -> list[Copy]:
    profiles = {fold(profile.name): profile for profile in Profile.objects.exclude(name="")}
    return [Copy(ordinance, profiles.get(fold(label_of(ordinance)))) for ordinance in items_at(data, "ordinance")]


def offered_profiles(data: Data) -> list[Profile]:
    """Those of which an application has no copy yet."""
    held = {fold(label_of(ordinance)) for ordinance in items_at(data, "ordinance")}
    return [profile for profile in Profile.objects.exclude(name="") if fold(profile.name) not in held]


def cases_under(profile: Profile) -> Iterator[tuple[Case, Copy]]:
    """The cases that hold a copy of a profile and are not frozen."""
    name = fold(profile.name)
    latest = Revision.objects.filter(number=F("case__number"), case__frozen=False, case__search_text__contains=name)
    for revision in latest.select_related("case").order_by("-case__updated_at") if name else ():
        for ordinance in items_at(revision.data, "ordinance"):
            if fold(label_of(ordinance)) == name:
                yield revision.case, Copy(ordinance, profile)


def new_profile(data: Data) -> Profile:
    data = {"format": Ordinance.FORMAT} | without_answers(data)
    profile = Profile(data=data, name=label_of(data), verdict=assess(data).verdict)
    with transaction.atomic():
        profile.save()
    return profile


def save_profile(profile: Profile, base: int, assessment: Assessment) -> bool:
    """False if somebody else has saved since save number `base`; `profile` is then as they left it."""
    with transaction.atomic():
        profile.refresh_from_db()
        if profile.data == assessment.data:
            return True
        if profile.number != base:
            return False
        withdraw_what_changed(profile.data, assessment.data)
        profile.data, profile.name, profile.verdict = assessment.data, label_of(assessment.data), assessment.verdict
        profile.number, profile.updated_at = base + 1, timezone.now()
        profile.save()
    return True
