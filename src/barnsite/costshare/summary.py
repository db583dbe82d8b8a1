"""A contract's figures, its highlights, and its arithmetic line by line."""

from collections.abc import Iterator

from barnsite.core.facts import known_or
from barnsite.core.figures import Figures, PracticeFigures
from barnsite.core.findings import Highlight, Part, Working
from barnsite.core.messages import say
from barnsite.core.money import Money
from barnsite.core.words import counted, listed, long_date, lower_first, sentence, spaced
from barnsite.costshare.bounds import ZERO, total
from barnsite.costshare.rules.duties import APPROVAL, BIDDING, DUTIES, RECORDING
from barnsite.costshare.rules.upkeep import maintained_until, maintenance_years
from barnsite.costshare.shares import shares
from barnsite.costshare.standing import Account, History, Standing


def summary(history: History) -> Part:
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
        yield from (arithmetic(account), who_pays(account))


def _binding(account: Account) -> str:
    line = account.maximum.binding
    return f"{line.words} ({line.cite})" if line else "A fact is missing"


def _before_paying(standing: Standing) -> Iterator[Highlight]:
    if actions := [duty.action for duty in DUTIES if duty.outstanding(standing)]:
        yield Highlight("before_paying", "Before paying", sentence(listed(actions)))


def figures(standing: Standing) -> Figures:
    return {
        "max_grant_usd": standing.maximum.amount,
        "grant_usd": standing.grant.amount,
        "paid_usd": standing.paid,
        "recording_required": known_or(RECORDING.required(standing), None),
        "bidding_required": known_or(BIDDING.required(standing), None),
        "datcp_approval_required": known_or(APPROVAL.required(standing), None),
        "practices": {id_: _practice_figures(standing, account) for id_, account in standing.accounts.items()},
    }


def left_to_pay(standing: Standing, account: Account) -> Money | None:
    payable = standing.payable(account).amount
    if not account.open:
        return ZERO
    return None if payable is None else max(ZERO, payable - account.paid)


def _practice_figures(standing: Standing, account: Account) -> PracticeFigures:
    binding = account.maximum.binding
    return {
        "max_grant_usd": account.maximum.bounds.amount,
        "binding_limit": binding.cite if binding else None,
        "grant_usd": account.award.amount,
        "landowner_usd": shares(account)[-1].amount,
        "paid_usd": account.paid,
        "left_to_pay_usd": left_to_pay(standing, account),
        "maintenance_years": maintenance_years(account, standing.law),
        "maintained_until": maintained_until(account, standing.law),
    }


def _highlights(standing: Standing) -> Iterator[Highlight]:
    yield _maximum(standing)
    for id_, account in standing.accounts.items():
        yield Highlight("practice", f"For {id_}", f"{account.maximum.bounds}: {lower_first(_binding(account))}")
    if standing.grant.amount != standing.maximum.amount:
        yield Highlight("grant", "Awarded", str(standing.grant))
    if "payment" in standing.first:
        left = [left_to_pay(standing, account) for account in standing.accounts.values()]
        rest = "" if None in left else f", with {total(filter(None, left))} left to pay"
        yield Highlight("paid", "Paid", f"{standing.paid}{rest}")
    yield from _before_paying(standing)
    if not standing.other_assistance and any(account.open for account in standing.accounts.values()):
        needs = "Proof that the landowner has paid, and the work's written certification."
        yield Highlight("payment_needs", "Each payment needs", needs)
    if standing.accounts:
        periods = (_upkeep(account, standing) for account in standing.accounts.values())
        yield Highlight("maintenance", "Maintenance", say(*periods, between="; "))


def _upkeep(account: Account, standing: Standing) -> str:
    years, until = maintenance_years(account, standing.law), maintained_until(account, standing.law)
    period = counted(years, "year") if years else "not known (give maintenance_years)"
    return f"{account.practice.id}: {period}" + (f", to {long_date(until)}" if until else "")


def _named(account: Account) -> str:
    name, id_ = account.practice.name.lower(), account.practice.id
    return name if id_ in ("practice", account.practice.practice) else f"{id_}, {name}"


def arithmetic(account: Account) -> Working:
    maximum, practice = account.maximum, account.practice
    rows = [
        (f"{line.words} (binds)" if line == maximum.binding else line.words, line.cite, str(line.amount))
        for line in maximum.lines
    ]
    rows.append(("Maximum grant", "", str(maximum.bounds)))
    title = f"The maximum for {_named(account)}"
    return Working("maximum", title, "ATCP 50.42", ("Step", "Paragraph", "Amount"), tuple(rows), practice.id)


def who_pays(account: Account) -> Working:
    rows = tuple((part.name, "unknown" if part.amount is None else str(part.amount)) for part in shares(account))
    id_ = account.practice.id
    return Working("shares", f"Who pays for {_named(account)}", "ATCP 50.40(17)", ("Source", "Amount"), rows, id_)


def _money_moved(history: History) -> Iterator[Working]:
    rows = []
    for step in history.of_type("change_order", "payment", "repayment", "claim", "reimbursement"):
        event, before, after = step.event, step.before.grant.amount, step.after.grant.amount
        change = "unknown" if before is None or after is None else str(after - before)
        what = " ".join(filter(None, [spaced(event.type).capitalize(), event.id, f"on {event.practice}"]))
        amount = change if event.type == "change_order" else str(event.amount)
        rows.append((event.date.isoformat(), what, amount, str(step.after.grant), str(step.after.paid)))
    if rows:
        columns = ("Date", "Event", "Amount", "Grant", "Paid so far")
        yield Working("payments", "Payments and claims", "ATCP 50.40(11)", columns, tuple(rows))
