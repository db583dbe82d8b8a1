"""The stages through which a contract passes, from its draft to the end of its maintenance."""

from datetime import date
from enum import StrEnum

from barnsite.costshare.inspections import standing_breach
from barnsite.costshare.maintenance import maintained_until
from barnsite.costshare.rules.documentation import is_a_certificate
from barnsite.costshare.standing import PracticeAccount, Standing
from barnsite.costshare.sums import ZERO
from barnsite.law.in_force import Law


class Stage(StrEnum):
    DRAFT = "draft"
    OPEN = "open"
    TO_SETTLE = "to_settle"
    TO_CLAIM = "to_claim"
    CLAIMED = "claimed"
    MAINTENANCE = "maintenance"
    ENDED = "ended"

    @property
    def label(self) -> str:
        return STAGE_LABELS[self]


STAGE_LABELS = {
    Stage.DRAFT.value: "Draft",
    Stage.OPEN.value: "Under way",
    Stage.TO_CLAIM.value: "To claim",
    Stage.CLAIMED.value: "Awaiting DATCP",
    Stage.MAINTENANCE.value: "In maintenance",
    Stage.TO_SETTLE.value: "To settle",
    Stage.ENDED.value: "Ended",
}


def stage_of_a_draft(*, closed: bool) -> Stage:
    return Stage.ENDED if closed else Stage.DRAFT


def stage_of(standing: Standing) -> Stage:
    """The stage of a signed contract by its events alone. `stage_on` adds what the passing of time does."""
    accounts = standing.accounts.values()
    if any(map(is_under_way, accounts)):
        return Stage.OPEN
    if any(is_unsettled(account, standing.law) for account in accounts):
        return Stage.TO_SETTLE
    if any(account.to_claim for account in accounts):
        return Stage.TO_CLAIM
    if any(account.awaited_from_datcp for account in accounts):
        return Stage.CLAIMED
    return Stage.MAINTENANCE if standing.paid > ZERO else Stage.ENDED


def stage_on(day: date, stage: Stage, last_day_of_maintenance: date | None) -> Stage:
    over = last_day_of_maintenance is not None and last_day_of_maintenance < day
    return Stage.ENDED if stage is Stage.MAINTENANCE and over else stage


def last_day_of_maintenance(standing: Standing) -> date | None:
    """The last day of any paid practice's maintenance, if each one's is known."""
    days = [maintained_until(account, standing.law) for account in standing.accounts.values() if account.paid]
    return None if None in days else max(filter(None, days), default=None)


def is_unsettled(account: PracticeAccount, law: Law) -> bool:
    """Whether a breach is open, or money must go back to the county or to DATCP."""
    return bool(
        account.owed_by_landowner or account.owed_to_datcp or account.overclaimed or standing_breach(account, law)
    )


def is_under_way(account: PracticeAccount) -> bool:
    """A practice whose whole award is paid is done, though a spreadsheet may not say that the payment was final."""
    return account.open and not (account.paid and account.paid >= account.award.high)


def awaits_certificate(standing: Standing, practice: str) -> bool:
    account = standing.accounts[practice]
    needs_one = account.of_the_state and not standing.other_assistance
    certificate = account.latest.get("certified")
    return needs_one and is_under_way(account) and not (certificate and is_a_certificate(certificate))
