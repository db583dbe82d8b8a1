"""A contract's figures, its highlights, and its arithmetic line by line."""

from collections.abc import Iterator

from barnsite.core.facts import known_or
from barnsite.core.figures import Figures, PracticeFigures
from barnsite.core.findings import Highlight, Part, Working
from barnsite.core.messages import choice, in_words, say
from barnsite.core.money import Money
from barnsite.core.words import counted, listed, long_date, lower_first, sentence, upper_first
from barnsite.costshare.documents.practice import Practice
from barnsite.costshare.documents.values import fund_in_words
from barnsite.costshare.fund_limits import COUNTY_SETS_RATES
from barnsite.costshare.inspections import next_inspection
from barnsite.costshare.rules.duties import APPROVAL, BIDDING, DUTIES, RECORDING
from barnsite.costshare.rules.upkeep import maintained_until, maintenance_years
from barnsite.costshare.shares import shares
from barnsite.costshare.standing import ContractHistory, PracticeAccount, Standing
from barnsite.costshare.sums import ZERO, total


def summary(history: ContractHistory) -> Part:
    standing = history.now
    workings = (*_workings(standing), *_money_moved(history))
    return Part(figures=figures(standing), highlights=tuple(_highlights(standing)), workings=workings)


def estimate_summary(standing: Standing) -> Part:
    limits = [
        Highlight("binding_limit", "Set by", _binding(account))
        for account in standing.accounts.values()
        if account.maximum.binding
    ]
    highlights = (_maximum(standing), *limits, *_before_paying(standing))
    return Part(figures=figures(standing), highlights=highlights, workings=tuple(_workings(standing)))


def _maximum(standing: Standing) -> Highlight:
    bases = (basis for account in standing.accounts.values() for basis in account.maximum.bases)
    return Highlight("max_grant", "Maximum grant", str(standing.maximum), not all(basis.firm for basis in bases))


def _workings(standing: Standing) -> Iterator[Working]:
    for account in standing.accounts.values():
        yield arithmetic(account)
        if not account.practice.tops_up:
            yield who_pays(account)


def _binding(account: PracticeAccount) -> str:
    limit = account.maximum.binding
    return f"{limit.words} ({limit.cite})" if limit else "A fact is missing"


def _before_paying(standing: Standing) -> Iterator[Highlight]:
    if actions := [duty.action_for(standing) for duty in DUTIES if duty.outstanding(standing)]:
        yield Highlight("before_paying", "Before paying", sentence(listed(actions)))


def figures(standing: Standing) -> Figures:
    return {
        "max_grant_usd": standing.maximum.known,
        "grant_usd": standing.grant.known,
        "paid_usd": standing.paid,
        "recording_required": known_or(RECORDING.required(standing), None),
        "bidding_required": known_or(BIDDING.required(standing), None),
        "datcp_approval_required": known_or(APPROVAL.required(standing), None),
        "practices": {id_: _practice_figures(standing, account) for id_, account in standing.accounts.items()},
    }


def left_to_pay(standing: Standing, account: PracticeAccount) -> Money | None:
    payable = standing.payable(account).known
    if not account.open:
        return ZERO
    return None if payable is None else max(ZERO, payable - account.paid)


def _practice_figures(standing: Standing, account: PracticeAccount) -> PracticeFigures:
    binding = account.maximum.binding
    return {
        "max_grant_usd": account.maximum.span.known,
        "binding_limit": binding.cite if binding else None,
        "grant_usd": account.award.known,
        "landowner_usd": shares(account)[-1].amount,
        "paid_usd": account.paid,
        "left_to_pay_usd": left_to_pay(standing, account),
        "maintenance_years": maintenance_years(account, standing.law),
        "maintained_until": maintained_until(account, standing.law),
    }


def _highlights(standing: Standing) -> Iterator[Highlight]:
    yield _maximum(standing)
    for account in standing.accounts.values():
        words = f"{account.maximum.span}: {lower_first(_binding(account))}"
        practice = account.practice
        fund = fund_in_words(known_or(practice.fund, ""))
        yield Highlight(
            "practice", f"And from {fund}" if practice.tops_up else f"For {in_words(practice.short_name)}", words
        )
    if standing.grant.known != standing.maximum.known:
        yield Highlight("grant", "Awarded", str(standing.grant))
    if "payment" in standing.first:
        left = [left_to_pay(standing, account) for account in standing.accounts.values()]
        rest = "" if None in left else f", with {total(filter(None, left))} left to pay"
        yield Highlight("paid", "Paid", f"{standing.paid}{rest}")
    yield from _before_paying(standing)
    if not standing.other_assistance and any(account.open for account in standing.state_accounts):
        needs = "Proof that the landowner has paid, and the work's written certification."
        yield Highlight("payment_needs", "Each payment needs", needs)
    if standing.accounts:
        periods = (_upkeep(account, standing) for id_, account in standing.accounts.items() if id_ == account.project)
        yield Highlight("maintenance", "Maintenance", say(*periods, between="; "))
    if day := next_inspection(standing):
        yield Highlight("next_inspection", "Next inspection", f"Due by {long_date(day)}")
    for id_, label, owed in (
        ("owed_by_landowner", "The landowner owes", total(it.owed_by_landowner for it in standing.accounts.values())),
        ("owed_to_datcp", "Owed to DATCP", total(it.owed_to_datcp for it in standing.accounts.values())),
    ):
        if owed:
            yield Highlight(id_, label, str(owed))


def _upkeep(account: PracticeAccount, standing: Standing) -> str:
    years, until = maintenance_years(account, standing.law), maintained_until(account, standing.law)
    question = Practice.mention("maintenance_years", at=f"practices.{account.practice.id}")
    period = counted(years, "year") if years else "not known (answer " + question + ")"
    return account.practice.short_name + ": " + period + (f", to {long_date(until)}" if until else "")


def _named(account: PracticeAccount) -> str:
    name, id_ = account.practice.name.lower(), account.practice.id
    return name if id_ in ("practice", account.practice.practice) else account.practice.short_name + f", {name}"


def arithmetic(account: PracticeAccount) -> Working:
    maximum, practice = account.maximum, account.practice
    rows = [
        (f"{step.words} (binds)" if step == maximum.binding else step.words, step.cite, str(step.amount))
        for step in maximum.steps
    ]
    rows.append(("Maximum grant", "", str(maximum.span)))
    title = "The maximum for " + _named(account)
    cite = "ATCP 50.42" if account.of_the_state else COUNTY_SETS_RATES
    return Working("maximum", title, cite, ("Step", "Paragraph", "Amount"), tuple(rows), practice.id, total_rows=1)


def who_pays(account: PracticeAccount) -> Working:
    rows = tuple((part.name, "unknown" if part.amount is None else str(part.amount)) for part in shares(account))
    id_ = account.practice.id
    return Working("shares", "Who pays for " + _named(account), "ATCP 50.40(17)", ("Source", "Amount"), rows, id_)


def _money_moved(history: ContractHistory) -> Iterator[Working]:
    rows = []
    for step in history.of_type("change_order", "payment", "repayment", "claim", "reimbursement", "returned"):
        event, before, after = step.event, step.before.grant.known, step.after.grant.known
        change = "unknown" if before is None or after is None else str(after - before)
        what = " ".join(filter(None, [upper_first(event.noun), event.check or event.id, "on "])) + choice(
            event.practice or ""
        )
        amount = change if event.type == "change_order" else str(event.amount)
        rows.append((event.date.isoformat(), what, amount, str(step.after.grant), str(step.after.paid)))
    if rows:
        columns = ("Date", "Event", "Amount", "Grant", "Paid so far")
        yield Working("payments", "Payments and claims", "ATCP 50.40(11)", columns, tuple(rows))
