"""When a maintenance inspection falls due. barnsite knows no interval in the rule, so the county sets its own."""

from dataclasses import dataclass
from datetime import date

from barnsite.core.days import add_years
from barnsite.costshare.documents.event import Event
from barnsite.costshare.maintenance import maintained_from, maintained_until
from barnsite.costshare.standing import PracticeAccount, Standing
from barnsite.law.in_force import Law


@dataclass(frozen=True, slots=True)
class Upkeep:
    """The days on which a practice's next inspection depends."""

    since: date
    until: date | None
    inspected_on: date | None
    repair_by: date | None
    """While a repair or a breach is open: the day set for it or, if none was, the day on which it was found."""

    def inspection_due(self, every_years: int | None) -> date | None:
        """So many years after the last one, and at the latest in the last year of maintenance."""
        if self.repair_by:
            return self.repair_by
        if self.until is None:
            return None
        if (
            every_years
            and (regular := add_years(max(self.since, self.inspected_on or self.since), every_years)) < self.until
        ):
            return regular
        return None if self.inspected_on and add_years(self.inspected_on, 1) > self.until else self.until


def upkeep_of(account: PracticeAccount, law: Law) -> Upkeep | None:
    """None unless the work is in place and money stands paid for it that the committee has not demanded back."""
    if not (account.paid and (since := maintained_from(account))) or account.owed_by_landowner:
        return None
    last, trouble = account.latest.get("inspected"), standing_breach(account, law) or awaited_repair(account)
    repair_by = (trouble.repair_by or trouble.date) if trouble else None
    return Upkeep(since, maintained_until(account, law), last.date if last else None, repair_by)


def standing_breach(account: PracticeAccount, law: Law) -> Event | None:
    """A breach that came before the maintenance ended, and that is neither cured nor followed by a demand."""
    if not (breach := account.latest.get("breach")) or "repayment_demanded" in account.latest:
        return None
    return breach if breach.date <= (maintained_until(account, law) or date.max) else None


def awaited_repair(account: PracticeAccount) -> Event | None:
    """The last inspection, if it asked for a repair and no cure is entered since."""
    last, cure = account.latest.get("inspected"), account.latest.get("breach_cured")
    return last if last and last.result == "needs_repair" and not (cure and cure.date >= last.date) else None


def next_inspection(standing: Standing) -> date | None:
    schedule = standing.contract.rate_schedule
    every_years = schedule.inspect_every_years if schedule else None
    upkeeps = filter(None, (upkeep_of(account, standing.law) for account in standing.accounts.values()))
    return min(filter(None, (upkeep.inspection_due(every_years) for upkeep in upkeeps)), default=None)
