"""ATCP 51.30: what every application must hold, whether or not a case is run on it."""

from collections.abc import Iterator
from datetime import date

from barnsite.core.facts import Truth
from barnsite.core.findings import Finding, Part
from barnsite.law.in_force import Rule
from barnsite.law.registry import Rules
from barnsite.siting.farm import Farm

CONTENTS = "ATCP 51.30"

RULES = Rules[Farm]()


def review(farm: Farm) -> Part:
    return Part(tuple(RULES.apply(farm.law, None, farm)))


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
