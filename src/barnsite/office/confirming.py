"""Confirming or correcting recalled law, from the form in the review panel."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from django.http import QueryDict
from django.utils import timezone

from barnsite.core.errors import InputError
from barnsite.core.findings import Basis
from barnsite.core.parsers import parse_date
from barnsite.files.documents.loading import load_data
from barnsite.law.confirmations import Confirmations, recalled
from barnsite.office import store
from barnsite.office.models import CheckedLaw
from barnsite.office.paths import Data, value_at, with_value

_LIST = ("confirmations", "confirmed")


@dataclass(frozen=True, slots=True)
class RecalledEntry:
    """One piece of recalled law in the form."""

    basis: Basis
    typed: str
    """The printed value or, for a provision, its wording if that differs."""
    agrees: bool
    error: str
    earlier: Data | None
    """What somebody in this office found for another case."""
    uses_earlier: bool


class ConfirmForm:
    def __init__(self, post: QueryDict | None = None) -> None:
        self._post = post or QueryDict()
        self.by = self._post.get("by", "").strip()
        self.on = self._post.get("on", timezone.localdate().isoformat()).strip()

    def rows(self, bases: Iterable[Basis]) -> list[RecalledEntry]:
        return [
            RecalledEntry(
                basis,
                typed=self._typed(basis.id),
                agrees=f"agrees:{basis.id}" in self._post,
                error=self.errors.get(basis.id, ""),
                earlier=self._earlier.get(basis.id),
                uses_earlier=not self._post or f"earlier:{basis.id}" in self._post,
            )
            for basis in bases
        ]

    @cached_property
    def errors(self) -> dict[str, str]:
        """Under an entry's id, or `by` or `on`, or `all` for the form as a whole."""
        if not self._post:
            return {}
        if not self._entries:
            return {"all": "Type a printed value, or tick a provision, for at least one."}
        try:
            load_data({"format": Confirmations.FORMAT, "confirmed": self._new}, store.folder())
        except InputError as error:
            return {self._owner(problem.path): problem.reason for problem in error.problems}
        if self._new and parse_date(self.on) > timezone.localdate():
            return {"on": "This day has not come yet."}
        return {}

    def applied_to(self, data: Data) -> Data:
        """A document with these confirmations in place of any that it had of the same things."""
        ids = {entry["id"] for entry in self._entries}
        had = value_at(data, _LIST)
        kept = [entry for entry in had if entry.get("id") not in ids] if isinstance(had, list) else []
        confirmed: Data = with_value(data, _LIST, [*kept, *self._entries])
        return confirmed

    def remember(self) -> None:
        """Offer what was found to the office's other cases."""
        for entry in self._new:
            CheckedLaw.objects.update_or_create(entry=entry["id"], defaults={"data": entry})

    @cached_property
    def _new(self) -> list[Data]:
        entries: list[Data] = []
        for id_, basis in recalled().items():
            if (typed := self._typed(id_)) or f"agrees:{id_}" in self._post:
                found = {"wording" if basis.shown is None else "value": typed} if typed else {}
                entries.append({"id": id_, **found, "by": self.by, "on": self.on})
        return entries

    @cached_property
    def _entries(self) -> list[Data]:
        new = {entry["id"] for entry in self._new}
        reused = [data for id_, data in self._earlier.items() if f"earlier:{id_}" in self._post and id_ not in new]
        return [*self._new, *reused]

    @cached_property
    def _earlier(self) -> dict[str, Data]:
        return dict(CheckedLaw.objects.values_list("entry", "data"))

    def _typed(self, id_: str) -> str:
        return self._post.get(f"printed:{id_}", "").strip()

    def _owner(self, path: tuple[str | int, ...]) -> str:
        return str(path[-1] if path[-1] in ("by", "on") else self._new[int(path[1])]["id"])
