import pytest

from barnsite.office.cases.models import Case
from barnsite.office.cases.revisions import ConflictError, save_revision
from barnsite.office.changes import Change, changes
from barnsite.office.joining import joined
from tests.office.pages import AUTOSAVE, Page, text_of

BARN, PIT, LOT = ({"id": name, "kind": "housing"} for name in ("barn", "pit", "lot"))
SEP = " \N{SINGLE RIGHT-POINTING ANGLE QUOTATION MARK} "


def test_a_save_from_a_stale_revision_is_a_conflict(new_case):
    case = new_case()
    stale, first = Case.objects.get(), case.latest.data
    save_revision(case, 1, first | {"name": "Theirs"}, note="Farm", by="Ann")
    with pytest.raises(ConflictError, match="Ann saved"):
        save_revision(stale, 1, first | {"name": "Mine"}, note="Farm")
    assert [revision.data["name"] for revision in case.revisions.order_by("number")] == ["Test farm", "Theirs"]


def test_a_conflict_keeps_what_was_typed_and_can_be_joined(new_case, post, saved):
    case = new_case()
    post(case, "application/farm/", {"location": "Their road"})
    response = post(case, "application/farm/", {"base": 1, "name": "My name"}, headers=AUTOSAVE)
    fields = Page(response.content.decode()).fields
    assert (response.status_code, fields["name"], fields["base"]) == (409, ["My name"], ["1"])
    assert "Their road" in text_of(response)
    assert saved(case)["name"] == "Test farm"

    post(case, "application/farm/", fields | {"join": 2})
    assert (saved(case)["name"], saved(case)["location"]) == ("My name", "Their road")


def test_a_stale_button_changes_nothing(new_case, post, saved):
    case = new_case(structures=[BARN, PIT])
    post(case, "structures/0/remove/")
    response = post(case, "structures/0/remove/", {"base": 1}, follow=True)
    assert "Nothing was changed" in text_of(response)
    assert saved(case)["structures"] == [PIT]


def test_joining_follows_an_item_that_has_moved():
    mine, theirs = [BARN, PIT | {"status": "new"}], [PIT, LOT]
    assert joined({"structures": [BARN, PIT]}, {"structures": mine}, {"structures": theirs}) == {
        "structures": [PIT | {"status": "new"}, LOT]
    }


def test_changes_go_by_name_and_not_by_position():
    before, after = {"structures": [BARN, PIT]}, {"structures": [PIT | {"open": False}, BARN]}
    assert changes(before, after) == [Change(SEP.join(["Structures", "pit", "open"]), "", "no")]


def test_two_revisions_are_compared_by_their_answers_and_findings(new_case, post, visit):
    case = new_case()
    post(case, "application/animals/", {"herd.beef_steer_or_cow": "499"})
    page = visit(f"/cases/{case.pk}/history/compare/", **{"from": 1, "to": 2})
    assert "<del>700</del>" in page
    assert "<ins>499</ins>" in page
    assert "No approval required" in page


def test_going_back_adds_a_revision_and_keeps_later_events(new_case, post, saved):
    case = new_case()
    post(case, "application/farm/", {"name": "Renamed"})
    post(case, "timeline/", {"events.0.type": "received", "events.0.date": "3/2/2026"})
    post(case, "history/1/restore/")
    assert (saved(case)["name"], len(saved(case)["events"]), case.revisions.count()) == ("Test farm", 1, 4)


def test_a_change_to_an_item_that_they_renamed_does_not_bring_it_back():
    base, mine, theirs = ([{"id": "barn"}, {"id": id_, "ft": ft}] for id_, ft in (("pit", 1), ("pit", 2), ("pond", 1)))
    assert joined(base, mine, theirs) == joined(base, theirs, mine) == [{"id": "barn"}, {"id": "pond", "ft": 2}]
