"""A spreadsheet's row may give a practice as a change order in the office has left it, which is no difference."""

from barnsite.core.facts import known_or
from barnsite.costshare.documents.contract import Contract as Document
from barnsite.costshare.documents.event import CHANGEABLE
from barnsite.costshare.documents.practice import Practice
from barnsite.costshare.standing import PracticeAccount, law_for, replay
from barnsite.office.paths import Data, items_at


def keys_as_ordered(ours: Document, theirs: Document) -> dict[str, set[str]]:
    """For each practice, the keys in which the spreadsheet agrees with the office's last change order."""
    if not ours.signing or not any(event.type == "change_order" for event in known_or(ours.events, ())):
        return {}
    history = replay(ours, law_for(ours, ours.signing))
    keys: dict[str, set[str]] = {}
    for practice in (each for each in known_or(theirs.practices, ()) if each.id in history.now.accounts):
        signed, now = (_figures(each.accounts[practice.id]) for each in (history.at_signing, history.now))
        keys[practice.id] = {key for key, value in now.items() if signed[key] != value == getattr(practice, key)}
        if practice.first_grant_usd == signed["grant_usd"] and "grant_usd" in keys[practice.id]:
            keys[practice.id].add("first_grant_usd")
        if "grant_usd" in keys[practice.id] and _is_the_actual_cost(practice, theirs):
            keys[practice.id].add("eligible_cost_usd")
    return keys


def _is_the_actual_cost(practice: Practice, theirs: Document) -> bool:
    """A row whose award was raised is read with its actual cost in place of a lower estimate."""
    entries = (event for event in known_or(theirs.events, ()) if event.practice == practice.id)
    return practice.eligible_cost_usd in (practice.actual_cost_usd, *(event.actual_cost_usd for event in entries))


def _figures(account: PracticeAccount) -> dict[str, object]:
    return {key: getattr(account.practice, key) for key in CHANGEABLE} | {"grant_usd": account.award.known}


def without_keys(terms: Data, keys: dict[str, set[str]]) -> Data:
    practices = [
        {key: value for key, value in practice.items() if key not in keys.get(practice["id"], ())}
        for practice in items_at(terms, "practices")
    ]
    return terms | {"practices": practices}
