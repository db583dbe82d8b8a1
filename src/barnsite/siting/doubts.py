"""ATCP 51.30: a stated figure that is far from barnsite's own goes to the board until it is explained."""

from collections.abc import Iterable
from dataclasses import replace

from barnsite.core.facts import known_or
from barnsite.core.findings import STANDARDS, Doubt, Finding, Outcome, Topic
from barnsite.core.messages import in_files, say
from barnsite.core.words import fold, long_date, sentence
from barnsite.law.in_force import Rule
from barnsite.siting.documents.application import Application
from barnsite.siting.documents.distances import TARGETS, Target
from barnsite.siting.documents.explanation import Explanation
from barnsite.siting.documents.structure import Kind

CONSISTENCY = "ATCP 51.30, consistency"
ON_THE_GROUND = tuple(topic for topic in STANDARDS if topic is not Topic.SIZE)
"""The standards that may turn on a map."""
TURNS_ON: dict[Target, tuple[Topic, ...]] = {
    **dict.fromkeys(TARGETS, (Topic.LOCATION,)),
    **dict.fromkeys(("navigable_lake", "navigable_stream"), (Topic.LOCATION, Topic.RUNOFF)),
    "neighbor": (Topic.ODOR,),
}
"""The standards that turn on each kind of distance."""
STANDARDS_FOR: dict[Kind, tuple[Topic, ...]] = {
    "housing": (Topic.LOCATION, Topic.ODOR),
    "milking_parlor": (Topic.LOCATION,),
    "animal_lot": (Topic.LOCATION, Topic.ODOR, Topic.RUNOFF),
    "waste_storage": (Topic.LOCATION, Topic.ODOR, Topic.STORAGE),
    "feed_storage": (Topic.LOCATION, Topic.RUNOFF),
    "manure_pile": (Topic.LOCATION, Topic.RUNOFF),
}
"""The standards that each kind of structure must meet."""


def doubted(rule: Rule, application: Application, doubt: Doubt, message: str, *advice: str) -> Finding:
    """The finding on a wide gap, under `CONSISTENCY`.

    `message` gives both figures in a sentence. `advice` is given only until the gap is explained.
    """
    rule = rule.read("doubts").bearing_on(*rule.bears_on or _standards_for(application, rule.subject))
    explanations = [each for each in application.explanations if fold(each.about) == fold(doubt.id)]
    current = [each for each in explanations if each.figures in ("", doubt.figures)]
    if current:
        doubt = replace(doubt, explanation=_in_words(current[-1]))
        rule = replace(rule, bases=tuple(basis for basis in rule.bases if basis.firm))  # it is settled either way
        finding = rule.meets(say(message, " An explanation is recorded, for the board to weigh."))
    else:
        outdated = ["The recorded explanation was given for other figures."] if explanations else []
        how = in_files(f' Add it under explanations, as in {{about: "{doubt.id}", text: ...}}.')
        finding = rule.needs_decision(message).advising(
            *outdated, "Correct the figure, or record what explains the gap." + how, *advice
        )
    return finding.but(doubt=doubt, measured=doubt.stated, limit=doubt.found)


def _standards_for(application: Application, subject: str | None) -> tuple[Topic, ...]:
    """A doubt whose rule names no standard bears on all that its structure must meet or, with none, on every one."""
    kinds = (each.kind for each in known_or(application.structures, ()) if each.id == subject)
    return next((STANDARDS_FOR[kind] for kind in kinds), STANDARDS)


def newly_unmet(as_given: Iterable[Finding], supposed: Iterable[Finding]) -> list[Finding]:
    """The findings that would newly fail or stay open, if some fact were read another way."""
    now, then = _not_met(as_given), _not_met(supposed)
    return [
        finding
        for key, finding in then.items()
        if key not in now or (finding.outcome is Outcome.FAILS and now[key].outcome is not Outcome.FAILS)
    ]


def _not_met(findings: Iterable[Finding]) -> dict[tuple[str | None, ...], Finding]:
    worst_last = sorted((each for each in findings if not each.outcome.ok), key=lambda f: f.outcome is Outcome.FAILS)
    return {(finding.cite, finding.subject, finding.authority): finding for finding in worst_last}


def _in_words(explanation: Explanation) -> str:
    given = ", ".join(filter(None, [explanation.by, long_date(explanation.on) if explanation.on else ""]))
    return sentence(explanation.text) + (f" ({given})" if given else "")
