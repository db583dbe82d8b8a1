import pytest
from django.template.loader import render_to_string

from barnsite.office.cases.models import Case
from barnsite.office.cases.pages import panel_for
from barnsite.office.cases.revisions import ConflictError, save_revision


def test_a_save_from_a_stale_revision_is_a_conflict(new_case, rf, visit):
    case = new_case()
    stale, first = Case.objects.get(), case.latest.data
    save_revision(case, 1, first | {"name": "Theirs"}, note="Farm", by="Ann")
    with pytest.raises(ConflictError, match="Ann saved"):
        save_revision(stale, 1, first | {"name": "Mine"}, note="Farm")
    assert [revision.data["name"] for revision in case.revisions.order_by("number")] == ["Test farm", "Theirs"]
    assert "Open questions" in render_to_string("office/review.html", {"panel": panel_for(rf.get("/"), case)})
    visit("/cases/")
