"""The words for an estimate and a ranking, which the pages and the papers share."""

from collections.abc import Iterator, Mapping
from datetime import date

from barnsite.core.money import Money
from barnsite.core.words import counted, listed, long_date, sentence
from barnsite.costshare.balances import Pot
from barnsite.costshare.estimates import PracticeEstimate
from barnsite.costshare.ranking import Applicant, Holdup, Purse, RankedApplicant, Ranking, Reach
from barnsite.costshare.sums import ZERO

NO_PROMISE = "This is an estimate, not a promise. The committee decides, and only a signed contract binds the county."
_GAPS = {Holdup.ESTIMATE: "its estimate is not complete", Holdup.SCORE: "it is not scored on every criterion"}
_REACHES = {
    Reach.FITS: "Fits",
    Reach.FITS_OUT_OF_TURN: "Fits if a higher one waits",
    Reach.SHORT: "Does not fit",
    Reach.UNKNOWN: "Not known",
}


def lacking(practice: PracticeEstimate) -> Iterator[str]:
    """What is still to be answered before a practice's grant is known."""
    if practice.cost is None:
        yield "What will it cost? Give its quantity or its items."
    else:
        yield from (need.label for need in practice.needs)
    if not practice.names_its_fund:
        yield "Which fund would pay for it?"


def _by_fund(amounts: Mapping[Pot, Money], between: str) -> str:
    return listed(f"{amount} {between} {pot}" for pot, amount in amounts.items())


def asked(applicant: Applicant) -> str:
    """Empty until the estimate is complete."""
    return "" if Holdup.ESTIMATE in applicant.gaps else _by_fund(applicant.asks, "from")


def gaps(applicant: Applicant) -> str:
    return sentence(listed(_GAPS[gap] for gap in applicant.gaps))


def next_step(applicant: Applicant) -> str:
    if Holdup.ESTIMATE in applicant.gaps:
        if applicant.practices:
            return "Finish the estimate"
        return "Make the estimate" if applicant.visited_on else "Visit the site"
    return "Score it" if applicant.gaps else "Ready for the committee"


def reach(row: RankedApplicant) -> tuple[str, str]:
    """Whether the money reaches an inquiry, and the figures behind that."""
    if row.reach is Reach.UNKNOWN:
        detail = f"No allocation for {listed(str(pot) for pot in row.applicant.asks if pot not in row.left_after)}"
    else:
        detail = f"Short by {_by_fund(row.short, 'in')}" if row.short else f"Leaves {_by_fund(row.left_after, 'in')}"
    return _REACHES[row.reach], detail


def method(*, scored: bool) -> str:
    order = "The highest score comes first. If scores are equal, the one who asked first comes first."
    order = order if scored else "The county has no scoring, so the one who asked first comes first."
    return (
        f"{order} Each inquiry that fits takes its whole grant from what is left. One that does not fit takes nothing."
    )


def _lapsed(purse: Purse, as_of: date) -> Iterator[str]:
    if purse.spend_by and purse.spend_by < as_of and purse.pot.fund:
        yield f"The {purse.pot.named} ended on {long_date(purse.spend_by)}. Move its inquiries to a later grant year."


def warnings(ranking: Ranking, as_of: date) -> Iterator[str]:
    for purse in ranking.purses:
        yield from _lapsed(purse, as_of)
        if not purse.pot.fund:
            yield f"{purse.committed} is committed to practices that name no fund, so less is left than is shown."
        elif purse.left is None:
            yield f"No allocation is entered for the {purse.pot.named}, so what is left of it is not known."
        elif purse.left < ZERO:
            yield f"{-purse.left} more is committed or approved than the {purse.pot.named} holds."
        if purse.unknown_awards:
            awards = counted(purse.unknown_awards, "award is", "awards are")
            yield f"In {purse.pot}, {awards} not known, so less is left than is shown."


def before_approving(applicant: Applicant, ranking: Ranking, as_of: date) -> Iterator[str]:
    if Holdup.ESTIMATE in applicant.gaps:
        yield "The estimate is not complete, so it cannot be approved yet."
        return
    yield from (said for purse in ranking.purses if purse.pot in applicant.asks for said in _lapsed(purse, as_of))
    left = {purse.pot: purse.left for purse in ranking.purses}
    for pot, amount in applicant.asks.items():
        if (room := left.get(pot)) is None:
            yield f"It is not known what is left of the {pot.named}."
        elif amount > room:
            only = f"The {pot.named} has only {max(ZERO, room)} left."
            yield f"{only} The committee may approve it, but the contract cannot be signed without the money."
    if applicant.gaps:
        yield "It is not scored on every criterion, so it is not on the ranked list."
