"""The terms that the written contract must hold: s. ATCP 50.40(9), or s. ATCP 50.41(4) for other assistance."""

from collections.abc import Iterator
from dataclasses import dataclass

from barnsite.core.facts import Truth, Unknown, all_of, any_of, given, known_or, not_
from barnsite.core.findings import Evidence, Finding
from barnsite.core.messages import choice
from barnsite.core.parsers import is_none
from barnsite.core.words import listed
from barnsite.costshare.documents.contract import TermKey
from barnsite.costshare.screening import ContractRules, passes_unseen
from barnsite.costshare.standing import ContractHistory, Standing
from barnsite.costshare.sums import passes
from barnsite.law.in_force import Rule


@dataclass(frozen=True, slots=True)
class Term:
    key: TermKey
    cite: str
    words: str


_FIRST_TEN = "ATCP 50.40(9)(a)"
_RUNS_WITH_LAND = Term("runs_with_land", "ATCP 50.40(9)(L)", "an agreement that it runs with the land")
_COST_SHARE = (
    Term("name_and_address", _FIRST_TEN, "the landowner's name and address"),
    Term("purpose", _FIRST_TEN, "its purpose"),
    Term("cost", _FIRST_TEN, "the cost"),
    Term("amount", _FIRST_TEN, "the grant"),
    Term("location", _FIRST_TEN, "the location"),
    Term("design", _FIRST_TEN, "the design"),
    Term("retired_land", _FIRST_TEN, "any land that is taken out of production"),
    Term("timetable", _FIRST_TEN, "a timetable"),
    Term("maintenance", _FIRST_TEN, "the upkeep"),
    Term("repayment", "ATCP 50.40(9)(k)", "an agreement to repay the grant if the practice is not maintained"),
    _RUNS_WITH_LAND,
    Term("withholding", "ATCP 50.40(9)(m)", "the committee's right to stop work or withhold payment on a breach"),
    Term("change_approval", "ATCP 50.40(9)(n)", "a procedure for approving changes beforehand"),
)
_OTHER_ASSISTANCE = (
    Term("name_and_address", "ATCP 50.41(4)(a)", "the landowner's name and address"),
    Term("purpose", "ATCP 50.41(4)(b)", "its purpose"),
    Term("amount", "ATCP 50.41(4)(c)", "the rate or amount"),
    Term("timetable", "ATCP 50.41(4)(d)", "a timetable"),
    Term("conditions", "ATCP 50.41(4)(e)", "what the landowner must do to be paid"),
    Term("repayment", "ATCP 50.41(4)(f)", "an agreement to repay it all if the terms are not met"),
    Term("withholding", "ATCP 50.41(4)(g)", "the committee's right to withhold payment on a breach"),
)


COST_SHARE_TERMS = ContractRules[ContractHistory]()
ASSISTANCE_TERMS = ContractRules[ContractHistory]()


def required_terms(standing: Standing) -> tuple[Term, ...]:
    """The terms that this contract needs, or may need while its grant is unknown."""
    terms = _OTHER_ASSISTANCE if standing.other_assistance else _COST_SHARE
    in_force = (term for term in terms if term.cite in standing.law)
    return tuple(term for term in in_force if term is not _RUNS_WITH_LAND or _runs(standing) is not False)


def term_findings(history: ContractHistory) -> Iterator[Finding]:
    rules = ASSISTANCE_TERMS if history.now.other_assistance else COST_SHARE_TERMS
    return rules.apply(history.now.law, None, history)


@ASSISTANCE_TERMS.under("ATCP 50.41(4)")
def holds_each_term(rule: Rule, history: ContractHistory) -> Iterator[Finding]:
    standing = history.now
    return (_term(standing, term, _holds(standing, term)) for term in required_terms(standing))


@COST_SHARE_TERMS.under("ATCP 50.40(9)")
def holds_the_terms_of_every_grant(rule: Rule, history: ContractHistory) -> Iterator[Finding]:
    standing = history.now
    if passes_unseen(rule, not known_or(lacking := standing.contract.missing_terms, ())):
        return
    terms = required_terms(standing)
    if isinstance(lacking, Unknown):
        names = listed(choice(term.key, term.words) for term in terms)
        yield rule.needs(lacking, "The written contract must contain these terms: " + names + ".")
    elif absent := [term for term in terms if term.key in lacking and term is not _RUNS_WITH_LAND]:
        yield from (_term(standing, term, False) for term in absent)
    else:
        yield rule.meets("The written contract contains the terms that every grant needs.")


@COST_SHARE_TERMS.under(_RUNS_WITH_LAND.cite)
def large_grant_runs_with_the_land(rule: Rule, history: ContractHistory) -> Iterator[Finding]:
    threshold = rule.law.number("runs_with_land")
    if passes_unseen(
        rule, not (known_or(history.now.contract.missing_terms, ()) or "change_order" in history.now.first)
    ):
        return
    if (runs := _runs(history.now)) is False:
        message = f"The grant is not more than {threshold.shown}, so the contract need not run with the land."
        yield rule.using(threshold).on(Evidence.COMPUTED).not_applicable(message)
    else:
        yield _term(history.now, _RUNS_WITH_LAND, any_of(not_(runs), _says_it_runs(history)))


def _runs(standing: Standing) -> Truth:
    return passes(standing.highest_state_grant, standing.law.number("runs_with_land"))


def _says_it_runs(history: ContractHistory) -> Truth:
    """A contract that was signed below the threshold did not need this term, so a change order must add it."""
    changes = list(history.of_type("change_order"))
    if any(step.event.runs_with_land is True for step in changes):
        return True
    crossings = [step for step in changes if _runs(step.before) is False and _runs(step.after) is not False]
    return crossings[-1].event.runs_with_land if crossings else _holds(history.now, _RUNS_WITH_LAND)


def _holds(standing: Standing, term: Term) -> Truth:
    """Whether the contract has a term: by `missing_terms` or, without that, because the file states it."""
    contract = standing.contract
    if term.key in known_or(contract.missing_terms, ()):
        return False
    stated: dict[str, list[object]] = {
        "name_and_address": [contract.landowner.name, contract.landowner.address],
        "purpose": [contract.purpose],
        "amount": [standing.grant.exact],
        "timetable": [contract.complete_by],
    }
    facts = stated.get(term.key, [contract.missing_terms])
    return isinstance(contract.missing_terms, tuple) or all_of(
        *(given(fact, lambda it: not is_none(it)) for fact in facts)
    )


def _term(standing: Standing, term: Term, holds: Truth) -> Finding:
    return standing.law.rule(term.cite).judge(
        holds,
        meets=f"The contract has {term.words}.",
        fails=f"The contract lacks {term.words}. Add it in writing.",
        unknown=f"The contract must have {term.words}.",
    )
