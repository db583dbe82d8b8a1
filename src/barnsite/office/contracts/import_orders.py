"""What a spreadsheet's row gives of a practice that the office has in an entry, and so not in its terms."""

from collections.abc import Collection, Iterator

from barnsite.core.facts import known_or
from barnsite.costshare.documents.contract import Contract as Document
from barnsite.costshare.documents.event import CHANGEABLE
from barnsite.costshare.documents.practice import Practice
from barnsite.costshare.standing import PracticeAccount, law_for, replay
from barnsite.office.paths import Data, items_at


def keys_in_entries(ours: Document, theirs: Document, finished: Collection[str]) -> dict[str, set[str]]:
    """For each practice, the keys that are neither compared with the terms nor taken into them.

    The rows of the `finished` practices say that their work is done.
    """
    done = {*finished, *(event.practice for event in known_or(theirs.events, ()) if event.type == "installed")}
    ordered = _keys_as_ordered(ours, theirs)
    return {
        it.id: {*ordered.get(it.id, ()), *_keys_of_a_part(ours, it, is_done=it.id in done)}
        for it in known_or(theirs.practices, ())
    }


def _keys_of_a_part(ours: Document, practice: Practice, *, is_done: bool) -> Iterator[str]:
    """The bills and the papers of a partial payment do not become those of the finished work."""
    payments = [it for it in ours.unreversed_events if (it.type, it.practice) == ("payment", practice.id)]
    parts = [payment for payment in payments if payment.final is False]
    if (
        not is_done
        and (cost := practice.actual_cost_usd) is not None
        and any(it.actual_cost_usd == cost for it in parts)
    ):
        yield "actual_cost_usd"
    for key in ("certified_on", "landowner_paid_on"):
        if (day := getattr(practice, key)) and any(ours.signing <= day <= it.date for it in parts):
            yield key


def _keys_as_ordered(ours: Document, theirs: Document) -> dict[str, set[str]]:
    """Those that agree with a change order. It need not be the last, since a spreadsheet may be behind."""
    if not ours.signing or not any(event.type == "change_order" for event in known_or(ours.events, ())):
        return {}
    history = replay(ours, law_for(ours, ours.signing))
    standings = [history.at_signing, *(step.after for step in history.of_type("change_order")), history.now]
    keys: dict[str, set[str]] = {}
    for practice in (each for each in known_or(theirs.practices, ()) if each.id in history.now.accounts):
        signed, *later = (_figures(each.accounts[practice.id]) for each in standings)
        pairs = (pair for figures in later for pair in figures.items())
        keys[practice.id] = {key for key, value in pairs if signed[key] != value == getattr(practice, key)}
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
