"""Every paper tells the same of where a case stands."""

import pytest

from barnsite.reports.papers.kinds import render
from tests.case.cases import events
from tests.papers.support import application, text
from tests.support import TODAY, TOWN, structure

APPROVED = ("2026-03-02 received", "2026-05-08 approved")
REVERSED = ("2026-05-20 local_appeal", "2026-07-10 local_appeal_concluded outcome=reversed")
WAS_REVERSED = "That was reversed on appeal on July 10, 2026"


def printed(loaded, kind):
    return render(loaded, TODAY, kind, "html").decode() if kind == "public" else text(loaded, kind)


@pytest.mark.parametrize("kind", ["brief", "appeal", "public"])
@pytest.mark.parametrize(
    ("lines", "words"),
    [
        (["2026-07-01 approval_withdrawn"], "The approval was withdrawn on July 1, 2026"),
        (REVERSED, WAS_REVERSED),
        ([*REVERSED, "2026-08-03 appealed"], f"{WAS_REVERSED}. A further appeal is pending"),
        ([*REVERSED, "2026-08-03 appealed", "2026-10-01 appeal_concluded outcome=upheld"], WAS_REVERSED),
        ([*REVERSED, "2026-08-03 reopened"], WAS_REVERSED),
        (["2026-05-20 appealed", "2026-10-01 appeal_concluded"], "It is not clear from the record what stands"),
    ],
)
def test_a_paper_says_what_became_of_the_approval(kind, lines, words):
    assert words in printed(application(events=events(*APPROVED, *lines)), kind)


@pytest.mark.parametrize("kind", ["brief", "appeal", "public"])
def test_an_approval_that_was_upheld_is_only_approved(kind):
    upheld = events(*APPROVED, "2026-05-20 appealed", "2026-10-01 appeal_concluded outcome=upheld")
    paper = printed(application(events=upheld), kind)
    assert ("Approved" in paper, "That was reversed" in paper, "It is not clear" in paper) == (True, False, False)


def test_the_brief_takes_no_planned_decision_for_one_that_was_made():
    assert "Approved on" not in text(application(events=events("2026-11-02 received", "2026-12-15 approved")), "brief")


@pytest.mark.parametrize("kind", ["brief", "decision"])
@pytest.mark.parametrize(("feet", "fails"), [(349, True), (350, False)])
def test_the_countys_paper_tells_what_fails_before_the_town(kind, feet, fails):
    loaded = application(
        ordinance=[TOWN, TOWN | {"name": "County"}],
        facility={"kind": "expanded", "baseline_au": 100, "approved_au": "none"}
        | {"by_authority": [{"authority": "County", "approved_au": 1200}]},
        structures=[structure("waste_storage", id="pit", open=True, distances_ft={"property_line": feet, "road": 900})],
    )
    paper = text(loaded, kind, authority="County")
    assert ("Town, pit: The pit is 349 ft from the property line and needs 350 ft." in paper) is fails
    if kind == "brief":
        assert ("barnsite's review: Fails" in paper, "Location of structures Fails" in paper) == (fails, fails)


@pytest.mark.parametrize("kind", ["brief", "appeal", "public"])
@pytest.mark.parametrize(
    ("lines", "words"),
    [
        (
            ["2026-06-01 reopened", "2026-06-01 received", "2026-08-03 denied"],
            "The earlier approval of May 8, 2026 still stands",
        ),
        (
            [*REVERSED, "2026-07-20 denied", "2026-08-03 appealed", "2026-10-01 appeal_concluded outcome=reinstated"],
            "The approval of May 8, 2026 was then reinstated on appeal",
        ),
        (
            ["2026-05-20 appealed", "2026-10-01 appeal_concluded outcome=modified approved_au=650"],
            "That was modified on appeal, to at most 650 animal units",
        ),
    ],
)
def test_a_paper_says_which_approval_stands(kind, lines, words):
    assert words in printed(application(events=events(*APPROVED, *lines)), kind)
