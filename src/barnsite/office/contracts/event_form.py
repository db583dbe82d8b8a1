"""The form for one event, which asks only what bears on this contract."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace

from django.http import QueryDict
from django.utils import timezone

from barnsite.core.errors import Problem
from barnsite.core.facts import known_or
from barnsite.core.parsers import parse_money
from barnsite.costshare.documents.event import KEYS
from barnsite.costshare.practices import NOT_ENGINEERED
from barnsite.costshare.requests import to_request
from barnsite.costshare.standing import Standing
from barnsite.office.contracts.posting import Trial
from barnsite.office.contracts.records import CHECKING_REMARKS
from barnsite.office.contracts.wording import (
    ANSWER_LABELS,
    CERTIFIERS,
    EVENT_LABELS,
    EVENTS,
    INSPECTION_RESULTS,
    PAYEES,
    practice_title,
    sizing_keys,
)
from barnsite.office.forms.document import DocumentForm
from barnsite.office.forms.fields import Node, SelectField, TextField, as_text
from barnsite.office.forms.groups import Group
from barnsite.office.forms.layout import Layout
from barnsite.office.paths import Data, field_name

AT = ("events", 0)
_OF_A_COST_SHARE = (
    "names_landowner",
    "landowner_paid",
    "independent_benefit",
    "certified_by",
    "requested",
    "assigned_in_writing",
)
_FIRST = ("practice", "date", "amount_usd", "check", "id", "final", "independent_benefit", "actual_cost_usd")
_BY_LINES = ("claim", "reimbursement")


def key_of(field: Node, trial: Trial) -> str:
    """The whole key by which a finding asks for one field of the proposed event."""
    events = known_or(trial.document.events, ()) if trial.document else ()
    return f"events.{events[-1].subject}.{field.path[-1]}" if events else ""


def form_for(event_type: str, standing: Standing | None, answers: QueryDict) -> "EventForm":
    """A claim or a reimbursement is asked for by lines, unless the answers are already those of one practice."""
    if standing and event_type in _BY_LINES and not {"events.0.practice", "events.0.amount_usd"} & set(answers):
        return LinesForm(event_type, standing)
    return EventForm(event_type, standing)


class EventForm:
    """`standing` is None for a draft, whose events name no practice."""

    def __init__(self, event_type: str, standing: Standing | None) -> None:
        self._type, self._standing = event_type, standing
        self._required, optional = KEYS.get(event_type, ((), ()))
        keys = {"date": None} | dict.fromkeys(
            [*self._required, *optional, *["id"] * (event_type == "change_order"), "note"]
        )
        self._keys = sorted(
            (key for key in keys if key not in ("covers", "lines", "remarks_checked")),
            key=lambda key: _FIRST.index(key) if key in _FIRST else len(_FIRST),
        )
        self._layout = Layout(
            labels=EVENT_LABELS | EVENTS[event_type].labels,
            choices={"payee": PAYEES, "certified_by": CERTIFIERS, "result": INSPECTION_RESULTS},
            unasked=["reverses", *["id"] * (event_type == "payment"), *self._beside_the_point()],
        )

    def read(self, answers: QueryDict, *, with_usual: bool) -> Data:
        typed: Data = {"type": self._type} | (dict(self._usual()) if with_usual else {})
        event: Data = self._form(typed).read(answers)["events"][0]
        checked = answers.get(field_name((*AT, "remarks_checked"))) if self._type in CHECKING_REMARKS else None
        return event | {"remarks_checked": checked} if checked else event

    def answers(self, typed: Data) -> dict[str, str]:
        """What would fill this form in again."""
        return {field_name((*AT, key)): as_text(value) for key, value in typed.items() if key != "type"}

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
        names = {id_: practice_title(account) for id_, account in accounts.items()}
        choices = {"": "Choose one" if "practice" in self._required else "Every practice"} | names
        same = {key: getattr(node, key) for key in ("path", "value", "label", "errors", "asked")}
        return SelectField(**same, choices=choices)

    def _beside_the_point(self) -> Iterator[str]:
        if self._standing is None:
            yield "practice"
            return
        practices = [account.practice for account in self._standing.accounts.values()]
        if (self._standing.other_assistance or not self._standing.state_accounts) and self._type == "payment":
            yield from _OF_A_COST_SHARE
        if not any(practice.practice in NOT_ENGINEERED for practice in practices):
            yield "accepted_by_committee"
        if not any(each.includes_nutrient_plan or each.practice == "nutrient_management" for each in practices):
            yield "nutrient_plan_complies"
        if not any(practice.low_bid_usd for practice in practices):
            yield "low_bid_usd"
        if not self._standing.contract.rate_schedule:
            yield "quantity"
            yield from {"acres", "years"}.difference(*(sizing_keys(practice.practice) for practice in practices))


class AnswersForm(EventForm):
    """Only what a payment in the ledger lacks."""

    def __init__(self, standing: Standing | None, lacking: Collection[str]) -> None:
        super().__init__("payment", standing)
        self._keys = [key for key in self._keys if key in lacking]
        self._layout = replace(self._layout, labels={**self._layout.labels, **ANSWER_LABELS})


class LinesForm(EventForm):
    """One amount for each practice of DATCP's, filled in with what is due."""

    def __init__(self, event_type: str, standing: Standing) -> None:
        super().__init__(event_type, standing)
        self._keys, self._required = ["date", "note"], ()
        self._due = {
            account.practice.id: (
                account,
                to_request(standing, account) if event_type == "claim" else account.awaited_from_datcp,
            )
            for account in standing.state_accounts
        }

    def read(self, answers: QueryDict, *, with_usual: bool) -> Data:
        usual = {id_: f"{due.dollars:,}" if due and with_usual else "" for id_, (_, due) in self._due.items()}
        typed = {id_: answers.get(self._name(id_), usual[id_]).strip() for id_ in self._due}
        lines = [{"practice": id_, "amount_usd": amount} for id_, amount in typed.items() if not _is_nothing(amount)]
        return super().read(answers, with_usual=with_usual) | {"lines": lines}

    def answers(self, typed: Data) -> dict[str, str]:
        amounts = dict.fromkeys(self._due, "") | _amounts_in(typed)
        others = super().answers({key: value for key, value in typed.items() if key != "lines"})
        return others | {self._name(id_): amount for id_, amount in amounts.items()}

    def fields(self, typed: Data, trial: Trial) -> Group:
        root, amounts = super().fields(typed, trial), _amounts_in(typed)
        faults = [(list(amounts)[int(p.path[1])], p.message) for p in trial.problems if _is_about_a_line(p)]
        root.children[1:1] = (
            TextField(
                path=(self._name(id_),),
                value=amounts.get(id_),
                label=practice_title(account),
                hint=f"{due} is " + ("left to claim." if self._type == "claim" else "awaited from DATCP."),
                errors=[message for at, message in faults if at == id_],
                kind="number",
                unit="dollars",
            )
            for id_, (account, due) in self._due.items()
        )
        return root

    def unplaced(self, trial: Trial) -> list[str]:
        return super().unplaced(Trial(tuple(problem for problem in trial.problems if not _is_about_a_line(problem))))

    def _name(self, practice: str) -> str:
        return f"line-{list(self._due).index(practice) + 1}"


def _amounts_in(typed: Data) -> dict[str, str]:
    return {line["practice"]: line["amount_usd"] for line in typed["lines"]}


def _is_about_a_line(problem: Problem) -> bool:
    return problem.path[:1] == ("lines",) and len(problem.path) > 1


def _is_nothing(typed: str) -> bool:
    with suppress(ValueError):  # the contract's model tells of it
        return not typed or not parse_money(typed)
    return False
