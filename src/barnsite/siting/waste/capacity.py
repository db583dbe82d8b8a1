"""ATCP 51.18(5): storage capacity, and the reserve that open storage keeps."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from barnsite.core.facts import Truth, Unknown, given_both, known_or, missing, not_
from barnsite.core.figures import Figures, StorageFigures
from barnsite.core.findings import Cure, Evidence, Finding, Highlight, Outcome, Part, Remedy
from barnsite.core.spans import Span
from barnsite.core.words import listed, number, sentence
from barnsite.engineering.measures import DAYS_PER_YEAR, gallons, total, volume_words
from barnsite.law.in_force import Details, Rule
from barnsite.law.registry import Rules
from barnsite.siting.documents.waste_sources import MONTHS
from barnsite.siting.doubts import CONSISTENCY
from barnsite.siting.farm import Farm
from barnsite.siting.outside_figures import unless_outdated
from barnsite.siting.waste import outside, storage_notes, storage_tables
from barnsite.siting.waste.inflow import Basin, basins
from barnsite.siting.waste.set_aside import doubts_of_figures_set_aside
from barnsite.siting.waste.stated_need import beside_the_stated_need, need_beyond_the_storage
from barnsite.siting.waste.storage_doubts import doubts_of_the_need
from barnsite.siting.waste.volumes import Capacity, capacity, takes_rain_alone, usable_storage

__all__ = ["RULES", "figures", "usable_storage"]

RULES = Rules[Farm]()
_MORE_STORAGE = Cure(Remedy.ADD_STORAGE)
_BY_THE_BOOK = (
    "The shortfall rests on barnsite's estimate, which is not enough to fail the application. "
    "Ask for the farm's own figures."
)


@RULES.under("ATCP 51.18(5)(a)")
def enough_storage(rule: Rule, farm: Farm) -> Iterator[Finding]:
    """Storage does not meet the standard while another stated figure would overfill it, until that is explained."""
    every = basins(farm)
    doubts = (
        list(doubts_of_figures_set_aside(farm.law.rule(CONSISTENCY), farm, every)) if CONSISTENCY in farm.law else []
    )
    for finding in _against_each_need(rule, farm, every):
        own = (each for each in doubts if finding.subject is None or each.subject in (None, finding.subject))
        if finding.outcome.ok and (doubt := next((each.doubt for each in own if not each.settled), None)):
            message = f"{finding.message} But by another figure in the application, the storage is too small."
            finding = finding.but(message=message, outcome=Outcome.NEEDS_DECISION).cured_by(_MORE_STORAGE)
            finding = finding.advising(f"Correct that figure, or explain the doubt about the {doubt.id}.")
        yield finding


def _against_each_need(rule: Rule, farm: Farm, every: Sequence[Basin]) -> Iterator[Finding]:
    """A stated need is set against all the storage, and each storage against what is sent to it."""
    rule, nutrients = rule.read("capacity"), farm.application.nutrients
    stated, whole = nutrients.storage_need_cuft, ("The usable storage", "the need is")
    computed = rule.read("storage_need").on(Evidence.COMPUTED)
    pool = next((basin for basin in every if basin.is_pooled), None)
    if isinstance(stated, Decimal):
        finding = _with_the_other_figures(_against(rule, usable_storage(farm), Span.of(stated), *whole), farm, every)
        yield unless_outdated(farm, _between_emptyings(finding, pool) if pool else finding, outside.need(farm))
    elif pool and isinstance(pool.days, Unknown) and not nutrients.groups:
        yield _between_emptyings(_against(computed, pool.usable, Span.of(stated), *whole), pool)
    elif pool:
        finding = _between_emptyings(_holds_its_waste(computed, pool), pool)
        yield finding if nutrients.groups else unless_outdated(farm, finding, outside.tons(farm))
    for basin in () if pool else every:
        if isinstance(stated, Unknown) or isinstance(basin.days, int) or basin.emptied:
            yield _between_emptyings(_holds_its_waste(computed.about(basin.id), basin), basin)


def _with_the_other_figures(finding: Finding, farm: Farm, every: Sequence[Basin]) -> Finding:
    """A stated need does not meet the standard against a larger one, until the gap is explained."""
    if not (finding.outcome.ok and any(basin.storages for basin in every)):
        return finding
    if (larger := need_beyond_the_storage(farm, every)) is None:
        return finding.but(message=finding.message + beside_the_stated_need(every))
    finding = finding.but(message=f"{finding.message} But {larger.beyond(usable_storage(farm).high)}.")
    if all(doubt.settled for doubt in doubts_of_the_need(farm.law.rule(CONSISTENCY), farm, every)):
        return finding.but(message=f"{finding.message} An explanation is recorded.")
    advice = "Correct the stated need, or explain the doubt about it."
    return finding.but(outcome=Outcome.NEEDS_DECISION).advising(advice).cured_by(_MORE_STORAGE)


def holds(usable: Span[Decimal], need: Span[Decimal]) -> Truth:
    if usable.low >= need.high or usable.high < need.low:
        return usable.low >= need.high
    return missing(usable.exact, need.exact)


def _against(
    rule: Rule, usable: Span[Decimal], need: Span[Decimal], whose: str, need_is: str, *, is_firm: bool = True
) -> Finding:
    """A shortfall that is not firm is left to the board."""
    enough = holds(usable, need)
    held, wanted = usable.shown_for(enough), need.shown_for(not_(enough))
    has, wants = _bound(usable, held), _bound(need, wanted)
    message = f"{whose} is {has}{volume_words(held, wanted)}, and {need_is} {wants}{volume_words(wanted, held)}."
    details: Details = {"measured": has + _cuft(held, wanted), "limit": wants + _cuft(wanted, held)}
    if enough is False and not is_firm:
        return rule.needs_decision(message, **details).advising(_BY_THE_BOOK).cured_by(_MORE_STORAGE)
    return rule.judge(enough, meets=message, fails=message, unknown=message, **details).cured_by(_MORE_STORAGE)


def _bound(span: Span[Decimal], shown: Decimal | Unknown) -> str:
    if span.low == span.high or isinstance(shown, Unknown):
        return ""
    return "at least " if shown == span.low else "at most "


def _holds_its_waste(rule: Rule, basin: Basin) -> Finding:
    is_firm = holds(basin.usable, basin.inflow.without_estimates.need(basin.days)) is False
    period = f" for {number(basin.days)} days" if isinstance(basin.days, int) else ""
    by_the_book = ", by barnsite's estimate," * any(term.is_estimate for term in basin.inflow.terms)
    whose = "The usable storage" if basin.is_pooled else f"The usable capacity of {basin.name}"
    return _against(rule, basin.usable, basin.need, whose, f"the need{period}{by_the_book} is", is_firm=is_firm)


def _between_emptyings(finding: Finding, basin: Basin) -> Finding:
    """The months of emptying may leave a longer wait than the days of storage allow for."""
    levels = [level.low for level in basin.levels]
    if not levels or (peak := max(levels)) <= basin.usable.high:
        return finding
    months = listed(MONTHS[at].capitalize() for at in sorted(basin.emptied))
    message = (
        f"{finding.message} If it is emptied only in {months}, it must hold {volume_words(peak, basin.usable.high)} "
        f"by the end of {MONTHS[levels.index(peak)].capitalize()}, which it cannot."
    )
    outcome = Outcome.NEEDS_DECISION if finding.outcome.ok else finding.outcome
    return finding.but(message=message, outcome=outcome).cured_by(_MORE_STORAGE)


@RULES.under("ATCP 51.18(5)(b)")
def reserves(rule: Rule, farm: Farm) -> Iterator[Finding]:
    for storage in farm.of_kind("waste_storage"):
        own = rule.about(storage.id).using(farm.law.number("reserve_depth"))
        yield _reserve_finding(own, farm, capacity(farm, storage))


def _reserve_finding(rule: Rule, farm: Farm, held: Capacity) -> Finding:
    storage = held.storage
    if storage.open is False or storage.status == "closing":
        why = "is being closed" if storage.status == "closing" else "is covered"
        return rule.not_applicable(sentence(f"{storage.name} {why}, so it keeps no reserve"))
    reserve = held.reserve.high if held.reserve.high.is_finite() else held.reserve.exact
    volume = storage.full_volume_cuft
    keeps = f"{'' if storage.open is True else 'if it is open, '}{storage.name} must keep {_cuft(reserve)} unused"
    return (
        rule.read("storm", when=takes_rain_alone(farm, storage))
        .on(Evidence.COMPUTED)
        .judge(
            held.reserve.test(lambda kept: given_both(kept, volume, Decimal.__le__)),
            meets=sentence(f"{keeps}, which its usable capacity leaves out"),
            fails=sentence(
                f"{storage.name} holds only {_cuft(volume)}, less than the reserve that it must keep unused"
            ),
            unknown=f"The reserve that {storage.name} must keep unused is not known.",
            limit=_cuft(reserve),
        )
    )


def figures(farm: Farm) -> Part:
    every, usable = basins(farm), usable_storage(farm).exact
    worked_out = total(basin.need for basin in every).exact
    need, days = known_or(farm.application.nutrients.storage_need_cuft, worked_out), _days_held(every)
    yearly = total(basin.inflow.over(DAYS_PER_YEAR) for basin in every).exact
    found: Figures = {
        "usable_storage_cuft": known_or(usable, None),
        "storage_need_cuft": known_or(need, None),
        "estimated_storage_need_cuft": known_or(worked_out, None),
        "storage_days": known_or(days, None),
        "stored_gal_per_year": None if isinstance(yearly, Unknown) else gallons(yearly),
        "storages": {basin.id: _figures_of(basin) for basin in every if basin.id},
    }
    lasts = f", about {number(days, 0)} days" if isinstance(days, Decimal) else ""
    shown = Highlight("usable_storage", "Usable storage", volume_words(usable) + lasts)
    return Part(
        figures=found,
        highlights=(shown,) if farm.of_kind("waste_storage") else (),
        notes=tuple(storage_notes.notes(farm, every)),
        workings=tuple(storage_tables.workings(farm, every)),
    )


def _days_held(every: Sequence[Basin]) -> Decimal | Unknown:
    """Until the first storage is full."""
    days = [basin.days_held for basin in every if basin.inflow.terms]
    known = [each for each in days if isinstance(each, Decimal)]
    return min(known) if days and len(known) == len(days) else missing(*days)


def _figures_of(basin: Basin) -> StorageFigures:
    return {
        "usable_cuft": known_or(basin.usable.exact, None),
        "inflow_cuft_per_day": known_or(basin.inflow.over(1).exact, None),
        "need_cuft": known_or(basin.need.exact, None),
        "days": known_or(basin.days_held, None),
    }


def _cuft(volume: Decimal | Unknown, against: Decimal | Unknown | None = None) -> str:
    return "unknown" if isinstance(volume, Unknown) else f"{number(volume, 0, against=against)} cu ft"
