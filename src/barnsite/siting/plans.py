"""ATCP 51.30: what every application must hold, whether or not a case is run on it."""

from datetime import date

from barnsite.core.facts import Truth
from barnsite.core.findings import Finding, Part
from barnsite.law.in_force import Rule
from barnsite.siting.farm import Farm

CONTENTS = "ATCP 51.30"


def review(farm: Farm) -> Part:
    law, application = farm.law, farm.application
    rule = law.rule(CONTENTS, None, law.provision("ATCP 51 App. A, plans"))
    findings = [
        contained(rule, "an employee training plan", application.plans.training),
        contained(rule, "an environmental incident response plan", application.plans.incident_response),
    ]
    # While the signature is unknown, the duties that it would settle ask for it. A draft has none yet.
    if application.certified is False and (application.events or isinstance(application.filed_on, date)):
        rule = law.rule(CONTENTS, None, law.provision("ATCP 51.12(6)"))
        findings.append(contained(rule, "the applicant's signed certification", False))
    return Part(tuple(findings))


def contained(rule: Rule, item: str, present: Truth) -> Finding:
    return rule.judge(
        present,
        meets=f"The application includes {item}.",
        fails=f"The application lacks {item}.",
        unknown=f"The application must include {item}.",
    )
