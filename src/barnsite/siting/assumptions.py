"""An ordinance that nobody has read yet, taken to go as far as the state allows and no farther."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal

from barnsite.core.facts import NONE, Nil, Unknown, known_or
from barnsite.core.findings import Assumption, Finding, Review
from barnsite.core.schema import Block, name_unknowns
from barnsite.core.words import long_date
from barnsite.law.books import book
from barnsite.law.in_force import Law
from barnsite.siting.documents.application import Application
from barnsite.siting.documents.ordinance import Ordinance, Setbacks, Threshold
from barnsite.siting.setbacks.lines import BOUNDARIES, cap


@dataclass(frozen=True, slots=True)
class _Limit:
    """What is taken for one key of an ordinance, or of its setbacks, while that key is empty."""

    key: str
    value: object
    words: str
    question: str


def _of_the_ordinance(law: Law) -> Iterator[_Limit]:
    threshold, since = law.number("state_threshold"), book("siting").since
    yield _Limit(
        "threshold_au",
        Threshold(threshold.amount),
        f"It requires approval from {threshold.shown}.",
        "Does an ordinance require approval of livestock facilities here, and from what size? If the size is under "
        f"{threshold.shown}: is it in a zoning ordinance, and when was it adopted?",
    )
    yield _Limit(
        "effective_on",
        since,
        f"It has required approval since {long_date(since)}.",
        "When did the approval requirement take effect?",
    )
    yield _Limit(
        "incorporates_state_standards",
        True,
        "It incorporates the state's standards.",
        "Does the ordinance incorporate the standards and the application of ch. ATCP 51?",
    )
    yield _Limit(
        "stricter_standards",
        (),
        "None of its standards is stricter than the state's.",
        "Is any local standard stricter than the state's? If so, please send its text.",
    )


def _of_the_setbacks(law: Law, given: Setbacks) -> Iterator[_Limit]:
    large, since = law.number("large_facility").shown, book("siting").since
    for boundary, what in zip(BOUNDARIES, ("property lines", "roads"), strict=True):
        for is_large, size in ((False, f"under {large}"), (True, f"of {large} or more")):
            key = f"{boundary}_1000au_ft" if is_large else f"{boundary}_ft"
            most = cap(law, boundary, large=is_large)
            usual = known_or(getattr(given, f"{boundary}_ft"), NONE)
            if is_large and isinstance(usual, Decimal) and usual > most.amount:
                continue  # a longer setback is known, and nothing says that a larger farm is spared it
            yield _Limit(
                key,
                most.amount,
                f"Its setback from {what} is {most.shown} for a farm {size}.",
                f"What is the setback from {what} for a farm {size}?",
            )
    yield _Limit(
        "waste_storage_ft",
        NONE,
        f"It leaves the setback of waste storage at the state's {law.number('storage_setback').shown}.",
        "Does the ordinance have a setback that is written for waste storage alone?",
    )
    yield _Limit(
        "effective_on", since, f"Its setbacks took effect on {long_date(since)}.", "When did the setbacks take effect?"
    )


def _wanting(block: Block, limits: Iterator[_Limit]) -> list[_Limit]:
    return [limit for limit in limits if isinstance(getattr(block, limit.key), Unknown)]


def _filled(law: Law, ordinance: Ordinance, at: str, authority: str | None) -> tuple[Ordinance, list[Assumption]]:
    if not ordinance.assume_state_limits:
        return ordinance, []
    own = _wanting(ordinance, _of_the_ordinance(law))
    values, keyed = {limit.key: limit.value for limit in own}, [(f"{at}.{limit.key}", limit) for limit in own]
    if not isinstance(ordinance.setbacks, Nil):
        setbacks = known_or(ordinance.setbacks, name_unknowns(Setbacks(), f"{at}.setbacks"))
        wanting = _wanting(setbacks, _of_the_setbacks(law, setbacks))
        values["setbacks"] = setbacks.but(**{limit.key: limit.value for limit in wanting})
        keyed += [(f"{at}.setbacks.{limit.key}", limit) for limit in wanting]
    return ordinance.but(**values), [Assumption(key, each.words, each.question, authority) for key, each in keyed]


def at_the_state_limits(application: Application, law: Law) -> tuple[Application, tuple[Assumption, ...]]:
    """The application with the gaps filled in each ordinance that asks for it. A given fact always stands."""
    ordinances = known_or(application.ordinance, ())
    filled = [
        _filled(law, each, f"ordinance.{each.label() or position}", each.label() if len(ordinances) > 1 else None)
        for position, each in enumerate(ordinances, 1)
    ]
    if not (assumptions := tuple(assumption for _, made in filled for assumption in made)):
        return application, ()
    return application.but(ordinance=tuple(ordinance for ordinance, _ in filled)), assumptions


def marked(assumed: Review, as_given: Review, assumptions: tuple[Assumption, ...]) -> Review:
    """The review of the filled application, with a mark on each finding that the given facts alone do not bear out."""
    borne_out = set(map(_result, as_given.findings))
    findings = tuple(each if _result(each) in borne_out else each.but(assumed=True) for each in assumed.findings)
    figures = assumed.figures.copy()
    figures["approval_required"] = as_given.figures["approval_required"]
    figures["approval_required_by"] = as_given.figures["approval_required_by"]
    highlights = tuple(
        each if each in as_given.highlights else replace(each, words=each.words + ", as assumed")
        for each in assumed.highlights
    )
    return assumed.but(
        findings=findings,
        figures=figures,
        highlights=highlights,
        assumptions=assumptions,
        assumes_no_approval=assumed.figures["approval_required"] is False and figures["approval_required"] is None,
    )


def _result(finding: Finding) -> tuple[object, ...]:
    return finding.cite, finding.subject, finding.authority, finding.outcome, finding.measured
