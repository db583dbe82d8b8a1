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
    "cases": {
        ANY_ACCOUNT: "permit",
        RECORDS: """
            list board case step timeline calendar papers paper exchange record frozen_review
            packet packet_part
            attachments attachment history compare profiles profile audit export_profile explain permits
            profile_history
        """,
        STAFF_ONLY: """
            apply new import reopen delete confirm add_structure remove_structure rename_structure
            add_ordinance change_ordinance remove_event remove_attachment unbind restore delete_profile
            interview confirm_profile checked_law confirm_figure
        """,
    },
    "maps": {
        RECORDS: """
            case state photo contours fixes parcels plan plan_file screening screening_file
            layers layer layer_picture imagery
        """,
        STAFF_ONLY: "preview edit upload remove",
    },
    "fetching": {
        RECORDS: "case",
        STAFF_ONLY: "find parcel answers buildings check county",
        ADMINISTRATORS_ONLY: "services",
    },
    "contracts": {
        ANY_ACCOUNT: "estimate",
        RECORDS: """
            overview workbook list contract papers paper attachment funds fund_terms rates maintenance blank_workbook
        """,
        STAFF_ONLY: """
            from_estimate new terms history signing correct discard confirm event answers attach import
            hardship hardship_event hardship_paper hardship_attach hardship_attachment
        """,
    },
    "year": {
        RECORDS: "inquiries inquiry inquiry_map estimate_paper ranking ranking_paper scoring end workbook contract_map",
        STAFF_ONLY: "new details new_visit visit new_practice practice remove score decide reopen delete",
    },
    "imports": {STAFF_ONLY: "undo"},
    "jobs": {RECORDS: "list job progress file changes_workbook", ANY_ACCOUNT: "cancel again dismiss"},
    "manual": {PUBLIC: "page"},
    "staff": {
        PUBLIC: "sign_in",
        ANY_ACCOUNT: "sign_out password",
        RECORDS: "changes",
        ADMINISTRATORS_ONLY: """
            accounts new_account account reset_password
            backup backup_folder back_up_now backups_off upload_backup restore
        """,
    },
}
ROUTES = {
    f"{namespace}:{name}": access
    for namespace, groups in _DECLARED.items()
    for access, names in groups.items()
    for name in names.split()
}
