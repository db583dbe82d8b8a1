"""The form on which recalled law is confirmed or corrected from the printed text."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from django.http import QueryDict
from django.utils import timezone

from barnsite.core.errors import InputError
from barnsite.core.findings import Basis
from barnsite.core.schema import KeyPath
from barnsite.files.documents.loading import load_data
from barnsite.law.confirmations import NOT_YET, Confirmation, Confirmations, entries, recalled
from barnsite.law.entries import Value
from barnsite.office import store
from barnsite.office.checked_law import CHECKS, checks_in, is_to_come, office_checks, query_on, read_check
from barnsite.office.paths import Data, label_of, with_value


@dataclass(frozen=True, slots=True)
class RecalledEntry:
    """One piece of recalled law in the form."""

    basis: Basis
    typed: str
    """The printed value or, for a provision, its wording if that differs."""
    agrees: bool
    error: str
    query: str
    """Why what was typed may be a slip."""
    is_sure: bool
    earlier: Confirmation | None
    """What somebody in this office found for other work."""
    uses_earlier: bool
    own: Confirmation | None
    """The check that this work has already."""
    is_removed: bool


class ConfirmForm:
    """The checks of the document `data`, and what was posted to change them."""

    def __init__(self, data: Data, post: QueryDict, by: str = "") -> None:
        self._post = post
        self._own = {label_of(check): check for check in checks_in(data)}
        self.by = post.get("by", by).strip()
        self.on = post.get("on", timezone.localdate().isoformat()).strip()

    def open_rows(self, bases: Iterable[Basis]) -> list[RecalledEntry]:
        """What is unchecked among `bases`, and anything else that was posted."""
        ids = dict.fromkeys([*(basis.id for basis in bases if not basis.firm), *map(label_of, self._taken)])
        return [self._row(entries()[id_]) for id_ in ids if id_ not in self._own]

    @property
    def checked_rows(self) -> list[RecalledEntry]:
        return [self._row(basis) for id_, basis in recalled().items() if id_ in self._own]

    def _row(self, basis: Basis) -> RecalledEntry:
        id_, own = basis.id, self._own.get(basis.id)
        earlier = read_check(self._earlier[id_]) if id_ in self._earlier and not own else None
        is_safe = earlier is not None and not earlier.corrects  # a correction is taken only by somebody's own tick
        return RecalledEntry(
            basis,
            typed=self._typed(id_),
            agrees=f"agrees:{id_}" in self._post,
            error=self.errors.get(id_, ""),
            query=self._queries.get(id_, ""),
            is_sure=self._is_sure(id_),
            earlier=earlier,
            uses_earlier=f"earlier:{id_}" in self._post if self._post else is_safe,
            own=read_check(own) if own else None,
            is_removed=id_ in self._removed,
        )

    @cached_property
    def errors(self) -> dict[str, str]:
        """Under an entry's id, or `by` or `on`, or `all` for the form as a whole."""
        if not self._post:
            return {}
        if not (self._taken or self._removed):
            return {"all": "For at least one item, tick that the printed law agrees, or type what it says."}
        errors = {id_: "Look at the printed law again." for id_ in self._queries if not self._is_sure(id_)}
        for check in self.new:
            if f"agrees:{check['id']}" in self._post and (found := read_check(check)) and found.corrects:
                errors[check["id"]] = "It is ticked as agreeing, yet something else is typed. Clear one of the two."
        if self.new and is_to_come(self.on):
            errors["on"] = NOT_YET
        try:
            load_data({"format": Confirmations.FORMAT, "confirmed": self.new}, store.folder())
        except InputError as error:
            errors |= {self._owner(problem.path): problem.reason for problem in error.problems}
        return errors

    def applied_to(self, data: Data) -> Data:
        """A document with these checks in place of any that it had of the same things."""
        replaced = self._removed | set(map(label_of, self._taken))
        kept = [check for check in checks_in(data) if label_of(check) not in replaced]
        checked: Data = with_value(data, CHECKS, [*kept, *self._taken] or None)
        return checked if checked[CHECKS[0]] else with_value(checked, CHECKS[:1], None)

    @cached_property
    def new(self) -> list[Data]:
        """What the sender found in the print."""
        checks: list[Data] = []
        for id_, basis in recalled().items():
            if (typed := self._typed(id_)) or f"agrees:{id_}" in self._post:
                found = {"value": typed or str(basis.amount)} if isinstance(basis, Value) else {"wording": typed}
                signed = {"id": id_, **found, "by": self.by, "on": self.on}
                checks.append({key: text for key, text in signed.items() if text})
        return checks

    @cached_property
    def _taken(self) -> list[Data]:
        new = set(map(label_of, self.new))
        reused = [check for id_, check in self._earlier.items() if f"earlier:{id_}" in self._post and id_ not in new]
        return [*self.new, *reused]

    @cached_property
    def _removed(self) -> set[str]:
        return set(self._post.getlist("remove"))

    @cached_property
    def _earlier(self) -> dict[str, Data]:
        return office_checks()

    @cached_property
    def _queries(self) -> dict[str, str]:
        return {check["id"]: query for check in self.new if (query := query_on(check))}

    def _is_sure(self, id_: str) -> bool:
        """The tick holds the figure that was queried, so it does not vouch for another."""
        return self._post.get(f"sure:{id_}") == self._typed(id_)

    def _typed(self, id_: str) -> str:
        return self._post.get(f"printed:{id_}", "").strip()

    def _owner(self, path: KeyPath) -> str:
        return str(path[-1] if path[-1] in ("by", "on") else self.new[int(path[1])]["id"])
