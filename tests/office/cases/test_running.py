"""A case from its receipt to its decision: events, deadlines, freezing, attachments, papers and lists."""

import io

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from pypdf import PdfReader

from barnsite.office.cases.apps import Cases
from barnsite.office.cases.models import Case, Deadline, Profile
from barnsite.office.cases.profiles import new_profile
from barnsite.office.sections import sections
from tests.office.cases.conftest import ago
from tests.office.pages import AUTOSAVE, Page, downloaded, text_of, upload
from tests.support import TOWN


def test_receipt_files_the_case_and_starts_45_days(new_case, record, visit):
    case = new_case(filed_on=None)
    record(case, "received", "3/2/2026")
    assert "March 2, 2026" in visit(case.get_absolute_url())
    assert (Case.objects.get().status, str(Deadline.objects.get().due)) == ("filed", "2026-04-16")
    assert "Thu, April 16, 2026" in visit("/deadlines/")


def test_drawing_the_event_form_again_records_nothing(new_case, post):
    case = new_case()
    response = post(case, "timeline/", {"events.0.type": "extended", "events.0.date": "2026-05-01"}, headers=AUTOSAVE)
    assert "events.0.until" in Page(response.content.decode()).ids
    assert case.revisions.count() == 1


@pytest.mark.parametrize(
    ("type_", "day", "complaint"),
    [
        ("appealed", "2026-05-01", "out of order"),
        ("hearing", "May", "not a whole date"),
        ("extended", "2026-05-01", "needs its new last day"),
        ("approved", "2190-01-01", "has not come yet"),
        ("", "2026-05-01", "must be given"),
    ],
)
def test_an_impossible_event_is_refused_with_what_was_typed(new_case, record, type_, day, complaint):
    case = new_case()
    response = record(case, type_, day, note="Keep me")
    assert (response.status_code, case.revisions.count()) == (422, 1)
    assert complaint in text_of(response)
    assert "Keep me" in text_of(response)


def test_no_decision_is_frozen_on_unreadable_answers(new_case, record):
    response = record(new_case(herd={"goat": "lots"}), "approved", "2026-06-01")
    assert "First correct 1 answer" in text_of(response)
    assert not Case.objects.get().frozen


def test_a_decision_freezes_the_application_and_its_review(decided, post, record, saved, client):
    decision = decided.decisions.get()
    assert (decided.status, decision.review["as_of"], decision.revision.number) == ("approved", "2026-06-01", 4)
    assert post(decided, "application/farm/", {"name": "Changed"}).status_code == 409
    assert record(decided, "appealed", "2026-06-10").status_code == 302
    assert (saved(decided)["name"], Case.objects.get().status) == ("Test farm", "appealed")

    post(decided, "reopen/", {"reason": "Remanded"})
    post(decided, "application/animals/", {"herd.beef_steer_or_cow": "950"})
    assert saved(decided)["herd"] == {"beef_steer_or_cow": "950"}
    frozen = downloaded(client.get(f"/cases/{decided.pk}/decisions/{decision.pk}/review.pdf"))
    assert "700 animal units" in " ".join(
        " ".join(p.extract_text() for p in PdfReader(io.BytesIO(frozen)).pages).split()
    )


def test_what_was_filed_cannot_be_deleted(decided, new_case, post):
    post(decided, "delete/")
    post(new_case(filed_on=None), "delete/")
    assert list(Case.objects.all()) == [decided]


def test_an_event_that_others_rest_on_stays(decided, post, record, saved):
    record(decided, "appealed", "2026-06-10")
    assert "Remove those first" in text_of(post(decided, "timeline/2/remove/", follow=True))
    post(decided, "timeline/3/remove/")
    assert [event["type"] for event in saved(decided)["events"]] == ["received", "declared_complete", "approved"]


def test_the_time_to_appeal_ends_and_is_never_overdue(new_case, visit):
    new_case(filed_on=ago(60), events=[{"type": "received", "date": ago(60)}, {"type": "denied", "date": ago(1)}])
    assert "Time to appeal" in visit("/deadlines/")
    Deadline.objects.update(due=ago(1))
    board = visit("/deadlines/")
    assert "Time to appeal" not in board
    assert "File with DATCP" in board


def test_deadlines_stay_on_the_board_while_the_events_cannot_be_read(new_case, post):
    case = new_case(events=[{"type": "received", "date": "2026-03-02"}, {"type": "found_complete", "date": ago(0)}])
    before = list(Deadline.objects.values_list("title", "due"))
    post(case, "ordinances/add/", {"profile": new_profile(TOWN | {"name": "Second"}).pk})
    assert Case.objects.get().verdict == "unreadable"  # whose finding of completeness was it?
    assert list(Deadline.objects.values_list("title", "due")) == before != []


def test_a_new_version_reviews_the_listed_cases_again(new_case):
    verdict = new_case().verdict
    Case.objects.update(verdict="meets", reviewed_with="0.0.1")
    next(section for section in sections() if isinstance(section, Cases)).opened()
    assert Case.objects.get().verdict == verdict != "meets"


def test_search_ignores_case_and_punctuation_and_joins_the_status(new_case, visit):
    new_case(name="Müller-Lüdenscheid Farms", filed_on=None)
    new_case(name="Other", applicant={"name": "Ann MÜLLER"})

    def found(**query):
        return [name for name in ("Lüdenscheid", ">Other<") if name in visit("/cases/", **query)]

    assert found(q="müller vernon") == ["Lüdenscheid", ">Other<"]
    assert found(q="MÜLLER", status="filed") == [">Other<"]
    assert "No case matches" in visit("/cases/", q="nobody", page="x")


@pytest.mark.parametrize("address", ["/cases/", "/deadlines/"])
def test_a_list_asks_as_many_queries_of_many_cases_as_of_one(new_case, client, address):
    counts = []
    for more in (1, 55):
        for _ in range(more):
            new_case(events=[{"type": "received", "date": "2026-03-02"}])
        with CaptureQueriesContext(connection) as queries:
            page = text_of(client.get(address))
        counts.append(len(queries))
    assert counts[0] == counts[1]
    assert "1 to 50 of 56" in page


def test_an_attachment_comes_back_as_a_download_and_never_as_a_page(new_case, post, client):
    case, content = new_case(), b"<script>alert(1)</script>"
    post(case, "attachments/", {"files": [upload("Plän: 1.html", content)], "description": "Site plan"})
    response = client.get(f"/cases/{case.pk}/attachments/{case.attachments.get().pk}/")
    assert downloaded(response) == content
    assert response["X-Content-Type-Options"] == "nosniff"
    assert client.get(f"/cases/{new_case().pk}/attachments/{case.attachments.get().pk}/").status_code == 404


def test_one_bad_attachment_is_refused_by_name_and_none_is_kept(new_case, post, monkeypatch):
    monkeypatch.setattr("barnsite.office.limits.ATTACHMENT_BYTES", 5)
    case = new_case()
    files = [upload("fits.txt", b"12345"), upload("large.txt", b"123456"), upload("empty.txt", b"")]
    page = text_of(post(case, "attachments/", {"files": files}))
    assert "large.txt: The file is larger" in page
    assert "empty.txt: The file is empty" in page
    assert not case.attachments.exists()


def test_every_link_among_the_papers_gives_a_file(example, visit, client):
    case = example("case/deficient.yaml")
    offered = Page(visit(f"/cases/{case.pk}/papers/")).links
    links = [link for link in offered if link.startswith("/cases/") and "." in link]
    assert len(links) > 12
    for link in [*links, f"/cases/{case.pk}/deadlines.ics"]:
        assert downloaded(client.get(link))


def test_no_paper_is_written_from_unreadable_answers(new_case, client):
    response = client.get(f"/cases/{new_case(herd={'goat': 'lots'}).pk}/papers/decision.pdf")
    assert response.status_code == 422
    assert '"lots" is not a number' in text_of(response)


def test_a_profile_is_audited_and_a_stale_save_is_a_conflict(client):
    address = new_profile(TOWN).get_absolute_url()
    audit = text_of(client.post(address, {"base": 1, "fees_usd": "review: 1,000; hearing: 1"}, headers=AUTOSAVE))
    assert "$1,001.00" in audit
    assert Profile.objects.get().verdict == "fails"
    assert client.post(address, {"base": 1, "fees_usd": "none"}).status_code == 409
    assert Profile.objects.get().data["fees_usd"] == {"review": "1,000", "hearing": "1"}


def test_a_case_keeps_its_copy_of_an_ordinance_until_it_takes_the_new_one(new_case, client, post, saved, visit):
    case, profile = new_case(), new_profile(TOWN)
    assert "differs from" not in visit(f"/cases/{case.pk}/")
    client.post(profile.get_absolute_url(), {"base": 1, "threshold_au": "750"})
    assert "differs from" in visit(f"/cases/{case.pk}/")
    assert "1 undecided case" in visit(profile.get_absolute_url())
    post(case, "ordinances/0/", {"do": "refresh"})
    assert (saved(case)["ordinance"][0]["threshold_au"], Case.objects.get().verdict) == ("750", "not_required")


def test_a_profile_is_exported_and_imported(client):
    exported = downloaded(client.get(f"/ordinances/{new_profile(TOWN).pk}/ordinance.yaml"))
    client.post("/ordinances/", {"import": "", "files": [upload("town.yaml", exported)]})
    first, second = Profile.objects.order_by("pk")
    assert (second.name, second.verdict, second.data.keys()) == (first.name, first.verdict, first.data.keys())


def test_the_recalled_law_of_a_deadline_is_checked_on_the_sheet(new_case, post, visit):
    case = new_case(events=[{"type": "received", "date": ago(9)}, {"type": "declared_complete", "date": ago(1)}])
    assert Deadline.objects.filter(provisional=True).exists()
    boxes = [name for name in Page(visit(f"/cases/{case.pk}/confirm/")).ids if name.startswith("agrees:")]
    post(case, "confirm/", dict.fromkeys(boxes, "on") | {"printed:neighbor_notice_days": "14", "by": "Ann"})
    assert not Deadline.objects.filter(provisional=True).exists()
