"""The form for one event, which asks only what bears on this contract."""

from collections.abc import Iterable, Iterator

from django.http import QueryDict
from django.utils import timezone

from barnsite.core.errors import Problem
from barnsite.core.facts import known_or
from barnsite.core.words import spaced
from barnsite.costshare.documents.event import KEYS
from barnsite.costshare.practices import ANNUAL_CROPPING
from barnsite.costshare.standing import Standing
from barnsite.office.contracts.posting import Trial
from barnsite.office.contracts.wording import CERTIFIERS, EVENT_LABELS, EVENTS, PAYEES, sizing_keys
from barnsite.office.forms.document import DocumentForm
from barnsite.office.forms.fields import Node, SelectField
from barnsite.office.forms.groups import Group
from barnsite.office.forms.layout import Layout
from barnsite.office.paths import Data

AT = ("events", 0)
_OF_A_COST_SHARE = ("landowner_paid", "independent_benefit", "certified_by", "requested", "assigned_in_writing")
_FIRST = ("practice", "date", "amount_usd", "check", "id", "final", "independent_benefit", "actual_cost_usd")


def key_of(field: Node, trial: Trial) -> str:
    """The whole key by which a finding asks for one field of the proposed event."""
    events = known_or(trial.document.events, ()) if trial.document else ()
    return f"events.{events[-1].subject}.{field.path[-1]}" if events else ""


class EventForm:
    """`standing` is None for a draft, whose events name no practice."""

    def __init__(self, event_type: str, standing: Standing | None) -> None:
        self._type, self._standing = event_type, standing
        self._required, optional = KEYS.get(event_type, ((), ()))
        keys = {"date": None} | dict.fromkeys(
            [*self._required, *optional, *["id"] * (event_type == "change_order"), "note"]
        )
        self._keys = sorted(keys, key=lambda key: _FIRST.index(key) if key in _FIRST else len(_FIRST))
        self._layout = Layout(
            labels=EVENT_LABELS | EVENTS[event_type].labels,
            choices={"payee": PAYEES, "certified_by": CERTIFIERS},
            unasked=["reverses", "covers", "lines", *["id"] * (event_type == "payment"), *self._beside_the_point()],
        )

    def read(self, answers: QueryDict, *, with_usual: bool) -> Data:
        typed: Data = {"type": self._type} | (dict(self._usual()) if with_usual else {})
        event: Data = self._form(typed).read(answers)["events"][0]
        return event

    def fields(self, typed: Data, trial: Trial) -> Group:
        problems = [Problem("", problem.message, (*AT, *problem.path)) for problem in trial.problems]
        root = self._form(typed, problems).root
        needed = {need.key for finding in trial.obstacles for need in finding.needs}
        for node in root.children:
            node.needed = key_of(node, trial) in needed
        root.children = [self._practice(node) if node.path[-1] == "practice" else node for node in root.children]
        root.children = [node for node in root.children if node.path[-1] != "reverses"]
        return root

    def unplaced(self, trial: Trial) -> list[str]:
        """The problems that no field shows."""
        shown = [(key,) for key in self._keys if key != "reverses"]
        return [problem.message for problem in trial.problems if problem.path not in shown]

    def _form(self, typed: Data, problems: Iterable[Problem] = ()) -> DocumentForm:
        return DocumentForm("contract", {"events": [typed]}, self._keys, at=AT, layout=self._layout, problems=problems)

    def _usual(self) -> Iterator[tuple[str, str]]:
        today = timezone.localdate()
        yield "date", f"{today.month}/{today.day}/{today.year}"
        if self._type == "payment":
            yield "payee", "landowner"
        if self._standing and len(self._standing.accounts) == 1 and "practice" in self._required:
            yield "practice", next(iter(self._standing.accounts))

    def _practice(self, node: Node) -> Node:
        accounts = self._standing.accounts if self._standing else {}
        names = {id_: f"{account.practice.name} ({spaced(id_)})" for id_, account in accounts.items()}
        choices = {"": "Choose one" if "practice" in self._required else "Every practice"} | names
        same = {key: getattr(node, key) for key in ("path", "value", "label", "errors", "asked")}
        return SelectField(**same, choices=choices)

    def _beside_the_point(self) -> Iterator[str]:
        if self._standing is None:
            yield "practice"
            return
        practices = [account.practice for account in self._standing.accounts.values()]
        if self._standing.other_assistance and self._type == "payment":
            yield from _OF_A_COST_SHARE
        if not any(practice.practice in ANNUAL_CROPPING for practice in practices):
            yield "accepted_by_committee"
        if not any(each.includes_nutrient_plan or each.practice == "nutrient_management" for each in practices):
            yield "nutrient_plan_complies"
        if not self._standing.contract.rate_schedule:
            yield "quantity"
            yield from {"acres", "years"}.difference(*(sizing_keys(practice.practice) for practice in practices))
