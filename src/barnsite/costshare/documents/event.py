"""What happens to a contract. Events are only ever added: a mistake is mended by a `reversal`."""

import re
from collections.abc import Iterator
from typing import Annotated, Literal, TypeAlias, get_args

from pydantic import model_validator

from barnsite.core.facts import Unknown, known_or
from barnsite.core.messages import in_files, mention
from barnsite.core.money import Money
from barnsite.core.parsers import Choices
from barnsite.core.schema import (
    OR_NONE,
    Acres,
    Block,
    Choice,
    Conflict,
    Count,
    Day,
    Dollars,
    Flag,
    Maybe,
    Number,
    OrNone,
    Pounds,
    Several,
    Text,
    Tons,
    ask,
    one_name,
    repeated_ids,
    require,
)
from barnsite.core.words import listed, spaced
from barnsite.costshare.documents.practice import RESULTS
from barnsite.costshare.documents.values import DollarChange, Years
from barnsite.costshare.units import with_its_unit_apart

EventType: TypeAlias = Literal[
    "signed",
    "bids_taken",
    "recorded",
    "datcp_approved",
    "easement_recorded",
    "waived",
    "change_order",
    "hardship_invalidated",
    "installed",
    "certified",
    "terms_met",
    "payment",
    "claim",
    "reimbursement",
    "returned",
    "extended",
    "inspected",
    "breach",
    "breach_cured",
    "repayment_demanded",
    "repayment",
    "closed",
    "difference_settled",
    "reversal",
]
Certifier: TypeAlias = Literal["engineer", "practitioner", "well_driller", "architect", "other"]
Payee: TypeAlias = Literal["landowner", "multi_party", "assignee", "contractor", "other"]
InspectionResult: TypeAlias = Literal["maintained", "needs_repair", "not_maintained"]

EVENT_TYPES = Choices(
    get_args(EventType),
    {"paid": "payment", "claimed": "claim", "reimbursed": "reimbursement", "inspection": "inspected"},
)
EVENT_NOUNS = {type_: spaced(type_) for type_ in get_args(EventType)} | {
    "signed": "signing",
    "bids_taken": "taking of bids",
    "recorded": "recording",
    "datcp_approved": "approval by DATCP",
    "easement_recorded": "recording of an easement",
    "waived": "waiver",
    "hardship_invalidated": "invalidation of the hardship",
    "installed": "installation",
    "certified": "certification",
    "terms_met": "proof that the terms are met",
    "returned": "return of money to DATCP",
    "extended": "extension",
    "inspected": "inspection",
    "breach_cured": "cure of a breach",
    "repayment_demanded": "demand for repayment",
    "closed": "closing",
    "difference_settled": "settling of a difference",
}
"""What a sentence calls each type of event."""
_CERTIFIERS = {"PE": "engineer", "professional engineer": "engineer", "pump installer": "well_driller"}
_PAYEES = {"multi-party check": "multi_party", "joint check": "multi_party", "owner": "landowner"}
PAYEES = Choices(get_args(Payee), _PAYEES)

_SUM = ("practice", "amount_usd")
_PROOF = ("final", "nutrient_plan_complies", "accepted_by_committee")
_PAYEE = ("payee", "payee_name", "names_landowner", "requested", "assigned_in_writing")
_PAYMENT = (*_PAYEE, "landowner_paid", "independent_benefit")
CHANGEABLE = ("eligible_cost_usd", "acres", "years", "quantity", "low_bid_usd")
KEYS: dict[str, tuple[tuple[str, ...], tuple[str, ...]]] = {
    "waived": (("cite",), ()),
    "change_order": (("practice",), ("change_usd", *CHANGEABLE, "approved_beforehand", "runs_with_land")),
    "installed": (("practice",), ("actual_cost_usd", *RESULTS)),
    "certified": (("practice", "certified_by"), _PROOF),
    "payment": (("id", *_SUM), ("check", *_PAYMENT, "certified_by", *_PROOF, "actual_cost_usd", "remarks_checked")),
    "reversal": (("reverses", "reason"), ()),
    "difference_settled": (("note", "remarks_checked"), ()),
    "inspected": (("result",), ("practice", "inspector", "repair_by")),
    "breach": ((), ("practice", "repair_by")),
    "claim": (_SUM, ("covers", "lines", "remarks_checked")),
    "reimbursement": (_SUM, ("covers", "lines")),
    **dict.fromkeys(("repayment", "returned"), (_SUM, ("check",))),
    **dict.fromkeys(
        ("easement_recorded", "terms_met", "extended", "breach_cured", "repayment_demanded", "closed"),
        ((), ("practice",)),
    ),
}
"""The keys that each type requires and those that it may have, beyond `COMMON_KEYS`."""
COMMON_KEYS = ("date", "type", "id", "note")
_KEY_SETS = {
    type_: (frozenset(required), frozenset({*COMMON_KEYS, *required, *optional}))
    for type_ in get_args(EventType)
    for required, optional in [KEYS.get(type_, ((), ()))]
}


def check_number(check: object) -> str:
    """The same for "#5512", "05512" and "5512". It is empty for a word such as ACH, which tells no two checks apart."""
    return "-".join(digits.lstrip("0") for digits in re.findall(r"\d+", str(check or "")))


def are_one_check(first: object, second: object) -> bool:
    return "" != check_number(first) == check_number(second)


class ClaimLine(Block):
    practice: Text = require("The id of the practice.")
    amount_usd: Dollars = require("How much is it for this practice?")

    def label(self) -> str:
        return self.practice


class Event(Block):
    date: Day = require("On what day?")
    type: Annotated[EventType, one_name(EVENT_TYPES)] = require("What happened?")
    id: Text | None = ask("A name of its own, by which other events and the findings refer to it.", None)
    note: Text | None = ask("Anything worth keeping with it.", None)
    practice: Text | None = ask("The id of the practice. Where it may be left out, every practice is meant.", None)
    amount_usd: Dollars | None = ask("How much?", None)
    check: Text | None = ask("The number of the check or voucher, which other payments may share.", None)
    covers: Several[Text] | None = ask("The ids of the payments that it claims, or of the claims that it pays.", None)
    lines: Several[ClaimLine] | None = ask(
        "The amount for each practice.", None, hint="Without this, it is the whole of what it covers."
    )

    final: Maybe[Flag] = ask("Is the practice wholly finished?", hint="If not, a payment on it is partial.")
    payee: Maybe[Annotated[Payee, Choice(_PAYEES)]] = ask("To whom is it paid?")
    payee_name: Text | None = ask("The name on the check.", None)
    names_landowner: Flag | None = ask("If that name differs from the contract's, is it still the landowner's?", None)
    requested: Maybe[Flag] = ask("Did the landowner or a contractor ask for the multi-party check?")
    assigned_in_writing: Maybe[Flag] = ask("Did the landowner name the assignee in writing?")
    landowner_paid: Maybe[Flag] = ask("Has the landowner made every payment that the landowner owes for this work?")
    independent_benefit: Maybe[Flag] = ask("Does the completed part have a conservation benefit of its own?")
    certified_by: OrNone[Annotated[Certifier, Choice(_CERTIFIERS)]] = ask(
        "Who certified the work in writing?", hint=OR_NONE
    )
    accepted_by_committee: Maybe[Flag] = ask(
        "Has the committee accepted other proof of a cropping or grazing practice?"
    )
    nutrient_plan_complies: Maybe[Flag] = ask("Does the nutrient management plan comply with s. ATCP 50.04(3)?")
    actual_cost_usd: Dollars | None = ask("The eligible cost of all the practice's work so far, by its bills.", None)
    remarks_checked: Count | None = ask("How many of the contract's remarks had been checked for this entry?", None)

    change_usd: DollarChange | None = ask("What is added to the award; negative for what is taken off.", None)
    eligible_cost_usd: Dollars | None = ask("The practice's new eligible cost.", None)
    acres: Acres | None = ask("The practice's new acres.", None)
    years: Years | None = ask("The practice's new number of years.", None)
    quantity: Number | None = ask("The practice's new number of the rate schedule's units.", None)
    low_bid_usd: Dollars | None = ask("The low bid with this change, where the grant is based on that.", None)
    approved_beforehand: Maybe[Flag] = ask("Was the change approved beforehand, as the contract provides?")
    runs_with_land: Maybe[Flag] = ask("With this change, does the contract say that it runs with the land?")

    units_installed: Number | None = ask("How many units were installed?", None)
    unit: Text | None = ask("What is the unit?", None, hint="Such as feet, acres or wells.")
    phosphorus_lb: Pounds | None = ask("How much phosphorus does it keep out of the water in a year?", None)
    nitrogen_lb: Pounds | None = ask("How much nitrogen does it keep out of the water in a year?", None)
    sediment_tons: Tons | None = ask("How much sediment does it keep out of the water in a year?", None)

    result: Annotated[InspectionResult, Choice()] | None = ask("What did the inspection find?", None)
    inspector: Text | None = ask("Who inspected it?", None)
    repair_by: Day | None = ask("By when must the landowner correct it?", None)

    reverses: Text | None = ask("The id of the event that was entered by mistake.", None)
    reason: Text | None = ask("Why is it reversed?", None)
    cite: Text | None = ask("The paragraph that DATCP waived in writing, such as ATCP 50.40(16)(b).", None)

    _unit_apart = model_validator(mode="before")(with_its_unit_apart)

    @property
    def subject(self) -> str:
        """What findings call this event."""
        return self.id or f"{spaced(self.type)} of {self.date}" + (f" on {self.practice}" if self.practice else "")

    @property
    def noun(self) -> str:
        return EVENT_NOUNS[self.type]

    @property
    def amount(self) -> Money:
        return self.amount_usd or Money()

    @property
    def is_final(self) -> bool:
        return known_or(self.final, False)

    def conflicts(self) -> Iterator[Conflict]:
        least, most = _KEY_SETS[self.type]
        if not least <= self.model_fields_set <= most:
            yield from self._key_conflicts()
        if self.lines or self.covers:
            yield from self._line_conflicts()
        if self.repair_by and self.repair_by < self.date:
            yield ("repair_by",), f"This is before the {self.noun} itself, which is dated {self.date}."
        if self.cite is not None and not re.fullmatch(r"ATCP 50\.40(\(\w+\))+(\d+\.)?", self.cite):
            yield ("cite",), "barnsite takes waivers of the duties in s. ATCP 50.40, written as in ATCP 50.40(16)(b)."
        if self.type == "change_order" and all(getattr(self, key) is None for key in ("change_usd", *CHANGEABLE)):
            keys = listed(["change_usd", *CHANGEABLE], "or")
            changes = mention(keys, "a change to the award, or a new cost, acreage, number of years or quantity")
            yield ("type",), "This changes nothing. Give " + changes + "."

    def _key_conflicts(self) -> Iterator[Conflict]:
        required, optional = KEYS.get(self.type, ((), ()))
        given = [key for key, value in self if value is not None and not isinstance(value, Unknown)]
        this = mention(f"An event of type {self.type}", f"This {self.noun}")
        for key in required:
            if key not in given and not (key in _SUM and (self.covers or self.lines)):
                yield (key,), this + " must give " + self.mention(key) + "."
        for key in given:
            if key not in (*COMMON_KEYS, *required, *optional):
                takes = listed([*COMMON_KEYS, *required, *optional][:12])
                yield (key,), this + " does not take " + self.mention(key) + "." + in_files(f" It takes {takes}.")

    def _line_conflicts(self) -> Iterator[Conflict]:
        if self.lines:
            yield from repeated_ids("lines", self.lines)
            if self.practice:
                yield ("practice",), "The lines name their practices. Leave this out."
            if self.amount_usd not in (None, whole := sum((line.amount_usd for line in self.lines), Money())):
                yield ("amount_usd",), f"The lines come to {whole}."
        elif self.covers and (self.practice is None) != (self.amount_usd is None):
            yield ("covers",), "Give both the practice and the amount, or neither for the whole of what it covers."
