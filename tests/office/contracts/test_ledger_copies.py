"""The stored copy of a contract's place in the ledger is what replaying it gives."""

from dataclasses import replace
from datetime import date

from barnsite.costshare.ledger import ruled_in_full
from barnsite.office.contracts.demo import fill
from barnsite.office.contracts.ledger_copies import from_its_copy
from barnsite.office.contracts.models import Contract
from barnsite.office.contracts.records import records


def test_a_copy_is_the_replay_unless_the_contract_has_a_flag_or_has_changed():
    fill()
    signed = [record for record in records(Contract.objects.select_related("summary")) if record.signed]
    replayed = [ruled_in_full(record.document, date.max) for record in signed]
    assert {bool(each.flags) for each in replayed} == {True, False}
    assert [from_its_copy(record) for record in signed] == [None if each.flags else each for each in replayed]
    assert {from_its_copy(replace(record, events=[*record.events, None])) for record in signed} == {None}
