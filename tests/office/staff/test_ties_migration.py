"""Release 0.1.0 tied a case to an ordinance by name, and kept offering checks that were taken back."""

import json

from tests.office.staff.offices import STORED, sql

TIES = """
    SELECT DISTINCT r.case_id, p.name, p.id FROM cases_revision r
    LEFT JOIN cases_tie t ON t.revision_id = r.id LEFT JOIN cases_profile p ON p.id = t.profile_id ORDER BY r.case_id
"""
MAPLE, QUARRY, BIRCH = ("Town of Maple Ridge", 1), ("Town of Quarry Creek", 2), ("Town of Birch Prairie", 3)


def check(id_, value):
    return json.dumps({"id": id_, "value": value, "by": "Ann", "on": "2026-01-05"})


def test_the_stored_office_is_tied_and_no_revision_changes(run, command, office):
    assert run("restore", STORED[0], "--data", office).exit_code == 0
    slip, sound = check("unit_factor.goat", ".01"), check("unit_factor.sheep", "0.1")
    sql(
        office,
        "INSERT INTO cases_profile (data, number, name, verdict, updated_at) SELECT json_set(data, '$.copies', '1'), 1,"
        " name, verdict, updated_at FROM cases_profile WHERE id = 1",
        f"INSERT INTO office_checkedlaw (entry, data) VALUES ('unit_factor.goat', '{slip}'),"
        f" ('unit_factor.sheep', '{sound}')",
        f"""UPDATE cases_revision SET data = json_set(data, '$.confirmations', json('{{"confirmed": [{slip}]}}'))
            WHERE case_id = 2 AND number = 1""",
    )
    revisions = sql(office, "SELECT * FROM cases_revision")

    assert command("account", "list", "--data", office).returncode == 0

    assert sql(office, "SELECT * FROM cases_revision") == revisions
    # The sixth case's copy equals neither ordinance of its name, and the office keeps none of the seventh's.
    assert [tie[1:] for tie in sql(office, TIES)] == [BIRCH, MAPLE, BIRCH, MAPLE, QUARRY, (None, None), (None, None)]
    assert sql(office, "SELECT count(*) FROM cases_profileversion") == [(4,)]
    assert sql(office, "SELECT entry FROM office_checkedlaw") == [("unit_factor.sheep",)]
