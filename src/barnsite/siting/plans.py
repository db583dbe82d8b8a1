"""ATCP 51.30: what every application must hold, whether or not a case is run on it."""

from collections.abc import Iterator
from datetime import date
from decimal import Decimal

from barnsite.core.facts import Truth
from barnsite.core.findings import Finding, Note, Part
from barnsite.core.money import Money
from barnsite.law.in_force import Rule
from barnsite.law.registry import Rules
from barnsite.siting.documents.fees import dollars_at, go_by_size, may_be_more
from barnsite.siting.farm import Farm

CONTENTS = "ATCP 51.30"

RULES = Rules[Farm]()


def review(farm: Farm) -> Part:
    return Part(tuple(RULES.apply(farm.law, None, farm)), notes=tuple(_fees_by_size(farm)))


def _fees_by_size(farm: Farm) -> Iterator[Note]:
    """A fee over the cap is a flaw of the ordinance, never of the application."""
    for ordinance in farm.ordinances:
        fees, units = ordinance.fees_usd, farm.size.units
        if isinstance(fees, dict) and go_by_size(fees) and isinstance(units, Decimal):
            cap, dollars = farm.law.number("fee_cap"), dollars_at(fees, units)
            charged = ("at least " if may_be_more(fees) else "") + str(Money.floor(dollars))
            verdict = "The state allows" if cap.holds_for(dollars) else "That is too much: the state allows only"
            message = f"At {farm.size}, the fees of {ordinance.who} come to {charged}. {verdict} {cap.shown}."
            yield Note(message, cap.cite)


@RULES.under(CONTENTS)
def plans(rule: Rule, farm: Farm) -> Iterator[Finding]:
    rule, plans = rule.using(farm.law.provision("ATCP 51 App. A, plans")), farm.application.plans
    yield contained(rule, "an employee training plan", plans.training)
    yield contained(rule, "an environmental incident response plan", plans.incident_response)


@RULES.under(CONTENTS)
def signature(rule: Rule, farm: Farm) -> Iterator[Finding]:
    """While the signature is unknown, the duties that it would settle ask for it. A draft has none yet."""
    application = farm.application
    if application.certified is False and (application.events or isinstance(application.filed_on, date)):
        yield contained(rule.using(farm.law.provision("ATCP 51.12(6)")), "the applicant's signed certification", False)


def contained(rule: Rule, item: str, present: Truth) -> Finding:
    return rule.judge(
        present,
        meets=f"The application includes {item}.",
        fails=f"The application lacks {item}.",
        unknown=f"The application must include {item}.",
    )
