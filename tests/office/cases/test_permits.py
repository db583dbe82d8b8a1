"""The list of permits holds the approval that the review takes to stand."""

import pytest

from barnsite.office.cases.models import Case, Permit

APPROVED = (("received", "2026-03-02", {}), ("approved", "2026-05-01", {"approved_au": "700"}))
APPEALED = (*APPROVED, ("appealed", "2026-05-20", {}))
REINSTATED_DENIAL = (
    ("denied", "2026-05-01", {}),
    ("appealed", "2026-05-20", {}),
    ("appeal_concluded", "2026-07-01", {"outcome": "reversed"}),
    ("approved", "2026-07-10", {}),
    ("appealed", "2026-07-20", {}),
    ("appeal_concluded", "2026-09-01", {"outcome": "reinstated"}),
)


@pytest.mark.parametrize(
    ("events", "status", "listed"),
    [
        (
            (*APPROVED, ("reopened", "2026-06-01", {}), ("received", "2026-06-02", {}), ("denied", "2026-08-03", {})),
            "denied",
            [("700", "")],
        ),
        (REINSTATED_DENIAL, "denied", []),
        ((*APPEALED, ("appeal_concluded", "2026-07-01", {"outcome": "upheld"})), "approved", [("700", "")]),
        (
            (*APPEALED, ("appeal_concluded", "2026-07-01", {})),
            "approved",
            [("700", "It is not known whether it stands after the appeal.")],
        ),
        (
            (*APPEALED, ("appeal_concluded", "2026-07-01", {"outcome": "modified", "approved_au": "650"})),
            "approved",
            [("650", "Modified on appeal.")],
        ),
    ],
)
def test_the_permit_follows_all_the_events(new_case, record, events, status, listed):
    case = new_case()
    for type_, day, keys in events:
        record(case, type_, day, **keys)
    assert Case.objects.get().status == status
    assert list(Permit.objects.values_list("animal_units", "remark")) == listed
