"""Ordinance profiles, and the copies of them that applications hold."""

from collections import Counter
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
from barnsite.office.paths import Data, earlier_position, items_at, label_of, value_at, with_value
from barnsite.siting.documents.ordinance import Ordinance

_BY_AUTHORITY = (
    ("events",),
    ("notices",),
    ("conditions",),
    ("submitted", "by_authority"),
    ("facility", "by_authority"),
)
"""The lists whose items call an ordinance by its name."""


@dataclass(frozen=True, slots=True)
class Copy:
    """An ordinance in an application, and the office's profile to which it is tied."""

    data: Data
    profile: Profile | None
    keeps_its_name: bool
    """Whether the application's record calls it by its name, so that it cannot take the profile's new one."""

    @classmethod
    def at(cls, application: Data, position: int, profile: Profile | None) -> "Copy":
        data = items_at(application, "ordinance")[position]
        lists = (items for path in _BY_AUTHORITY if isinstance(items := value_at(application, path), list))
        named = {fold(str(item["authority"])) for items in lists for item in items if item.get("authority")}
        return cls(data, profile, fold(label_of(data)) in named)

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
        """The profile as it stands, with what this application assumes, and says of meeting its stricter standards."""
        data = copy_of(self.profile) if self.profile else self.data
        for key in ("assume_state_limits", *["name"] * self.keeps_its_name):
            data = with_value(data, (key,), self.data.get(key))
        met = {label_of(standard): standard.get("met") for standard in items_at(self.data, "stricter_standards")}
        for position, standard in enumerate(items_at(data, "stricter_standards")):
            data = with_value(data, ("stricter_standards", position, "met"), met.get(label_of(standard)))
        return data


def copy_of(profile: Profile) -> Data:
    return without_answers(_bare(profile.data))


def _bare(ordinance: Data) -> Data:
    return {key: value for key, value in ordinance.items() if key not in ("format", "confirmations")}


def copies_in(revision: Revision) -> list[Copy]:
    tied = {each.position: each.profile for each in revision.ties.select_related("profile")}
    return [Copy.at(revision.data, at, tied.get(at)) for at in range(len(items_at(revision.data, "ordinance")))]


def cases_under(profile: Profile) -> Iterator[tuple[Case, Copy]]:
    """The cases that hold a copy of a profile and are not frozen."""
    ties = profile.ties.filter(revision__number=F("revision__case__number"), revision__case__frozen=False)
    for each in ties.select_related("revision__case").order_by("-revision__case__updated_at"):
        yield each.revision.case, Copy.at(each.revision.data, each.position, profile)


def tie(revision: Revision, position: int, profile: Profile | None) -> None:
    with transaction.atomic():
        revision.ties.filter(position=position).delete()
        if profile:
            revision.ties.create(position=position, profile=profile)


def carry_ties(earlier: Revision | None, revision: Revision) -> None:
    """Each copy keeps the tie that it had in `earlier`. One that is new is tied to the profile that it comes from."""
    had, copies = items_at(earlier.data, "ordinance") if earlier else [], items_at(revision.data, "ordinance")
    tied = {each.position: each.profile for each in earlier.ties.select_related("profile")} if earlier else {}
    for position, copy in enumerate(copies):
        was_at = earlier_position(copies, position, had)
        tie(revision, position, _source_of(copy) if was_at is None else tied.get(was_at))


def _source_of(copy: Data) -> Profile | None:
    """The only profile of its name or, among several, the only one that it equals."""
    namesakes = profiles_named(label_of(copy))
    found = [profile for profile in namesakes if copy_of(profile) == _bare(copy)] or namesakes
    return found[0] if len(found) == 1 else None


def profiles_named(name: str) -> list[Profile]:
    return [profile for profile in Profile.objects.exclude(name="") if fold(profile.name) == fold(name)]


def named_apart() -> list[tuple[Profile, str]]:
    """Each profile with the words for it in a list of choices, where two of one name must not look alike."""
    profiles = list(Profile.objects.exclude(name=""))
    uses = Counter(fold(profile.name) for profile in profiles)
    return [(each, each.name if uses[fold(each.name)] == 1 else _in_full(each)) for each in profiles]


def _in_full(profile: Profile) -> str:
    return ", ".join(filter(None, (profile.name, profile.data.get("title"), f"no. {profile.pk}")))


def offered_profiles(profiles: list[tuple[Profile, str]], copies: list[Copy]) -> list[tuple[Profile, str]]:
    """Those that an application can still take. It cannot hold two ordinances of one name."""
    tied, names = [copy.profile for copy in copies], {fold(copy.name) for copy in copies}
    return [(profile, words) for profile, words in profiles if profile not in tied and fold(profile.name) not in names]


def new_profile(data: Data, *, by: str = "") -> Profile:
    """If no other has its name, the copies of that name which are tied to nothing become its own."""
    data = {"format": Ordinance.FORMAT} | with_value(without_answers(data), ("assume_state_limits",), None)
    profile = Profile(data=data, name=label_of(data), verdict=assess(data).verdict)
    with transaction.atomic():
        profile.save()
        profile.versions.create(data=data, by=by)
        if profiles_named(profile.name) == [profile]:
            _adopt_copies(profile)
    return profile


def _adopt_copies(profile: Profile) -> None:
    name = fold(profile.name)
    for revision in Revision.objects.filter(number=F("case__number"), case__search_text__contains=name):
        for position, copy in enumerate(copies_in(revision)):
            if copy.profile is None and fold(label_of(copy.data)) == name:
                tie(revision, position, profile)


def save_profile(profile: Profile, base: int, assessment: Assessment, *, by: str = "") -> bool:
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
        profile.versions.create(data=profile.data, by=by)
    return True
