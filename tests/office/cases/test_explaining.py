"""Recording what accounts for a figure that the review doubts."""

import pytest

from barnsite.core.findings import Doubt, Part
from barnsite.law.in_force import Law
from barnsite.office import assessing
from barnsite.siting.doubts import CONSISTENCY, doubted
from tests.office.pages import text_of

PAGE = "explain/?about=Odor+score"


@pytest.fixture(autouse=True)
def doubting_the_score(monkeypatch):
    """Every review doubts the stated score, whichever rules are in force."""
    review_and_measure = assessing.review_and_measure

    def review(loaded, as_of, site):
        doubt = Doubt("odor score", str(loaded.document.odor.spreadsheet_score), "458")
        finding = doubted(Law("siting", as_of).rule(CONSISTENCY), loaded.document, doubt, "They are far apart.")
        found, measured = review_and_measure(loaded, as_of, site)
        return found.joined(Part((finding,))), measured

    monkeypatch.setattr(assessing, "review_and_measure", review)


def test_an_explanation_holds_for_its_two_figures_alone_and_can_be_withdrawn(new_case, post, saved, visit):
    case = new_case(odor={"spreadsheet_score": "900"})
    for words in ("A slip", "A cover"):
        post(case, PAGE, {"explanations.0.text": words})
    assert saved(case)["explanations"] == [{"about": "odor score", "text": "A cover", "figures": "900 against 458"}]
    assert "Explained" in visit(f"/cases/{case.pk}/explain/")
    post(case, PAGE, {"withdraw": ""})
    assert "explanations" not in saved(case)
    post(case, PAGE, {"explanations.0.text": "A cover"})
    post(case, "application/odor/", {"odor.spreadsheet_score": "950"})
    assert "Explained" not in visit(f"/cases/{case.pk}/explain/")


def test_an_empty_or_a_stale_explanation_is_refused_with_what_was_typed(new_case, post):
    case = new_case(odor={"spreadsheet_score": "900"})
    assert "This must be given" in text_of(post(case, PAGE, {"explanations.0.by": "Ann"}))
    assert "Keep me" in text_of(post(case, PAGE, {"explanations.0.text": "Keep me", "base": 9}))
    assert case.revisions.count() == 1
