"""ATCP 51.30: a stated figure that is far from barnsite's own goes to the board until it is explained."""

from dataclasses import replace

from barnsite.core.findings import Doubt, Finding
from barnsite.core.messages import in_files, say
from barnsite.core.words import fold, long_date, sentence
from barnsite.law.in_force import Rule
from barnsite.siting.documents.application import Application
from barnsite.siting.documents.explanation import Explanation

CONSISTENCY = "ATCP 51.30, consistency"


def doubted(rule: Rule, application: Application, doubt: Doubt, message: str, *advice: str) -> Finding:
    """The finding on a wide gap, under `CONSISTENCY`.

    `message` gives both figures in a sentence. `advice` is given only until the gap is explained.
    """
    rule, explanations = rule.read("doubts"), [e for e in application.explanations if fold(e.about) == fold(doubt.id)]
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


def _in_words(explanation: Explanation) -> str:
    given = ", ".join(filter(None, [explanation.by, long_date(explanation.on) if explanation.on else ""]))
    return sentence(explanation.text) + (f" ({given})" if given else "")
