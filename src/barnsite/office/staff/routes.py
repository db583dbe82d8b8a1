"""Who may use each route. In an office with accounts, a route that is not named here is closed to everybody."""

from dataclasses import dataclass

from barnsite.office.staff.models import Role


@dataclass(frozen=True, slots=True)
class Access:
    """The roles that may ask for a page, and those that may send its form. `None` is somebody not signed in."""

    get: frozenset[str | None]
    post: frozenset[str | None]


_ADMINISTRATORS = frozenset({Role.ADMINISTRATOR})
_STAFF = _ADMINISTRATORS | {Role.STAFF}
_SIGNED_IN = _STAFF | {Role.READ_ONLY}

PUBLIC = Access(_SIGNED_IN | {None}, _SIGNED_IN | {None})
ANY_ACCOUNT = Access(_SIGNED_IN, _SIGNED_IN)
"""Its form only answers a question, or concerns the sender's own account."""
RECORDS = Access(_SIGNED_IN, _STAFF)
STAFF_ONLY = Access(_STAFF, _STAFF)
ADMINISTRATORS_ONLY = Access(_ADMINISTRATORS, _ADMINISTRATORS)

_DECLARED = {
    "cases": {RECORDS: "home list case"},
    "staff": {
        PUBLIC: "sign_in",
        ANY_ACCOUNT: "sign_out password",
        RECORDS: "changes changes_workbook",
        ADMINISTRATORS_ONLY: "accounts new_account account reset_password backup",
    },
}
ROUTES = {
    f"{namespace}:{name}": access
    for namespace, groups in _DECLARED.items()
    for access, names in groups.items()
    for name in names.split()
}
