from urllib.parse import unquote

import pytest

from barnsite.office.cases.models import Case
from barnsite.office.cases.pages import panel_for
from barnsite.office.cases.revisions import assess_application, open_case
from barnsite.office.cases.steps import STEPS, own_keys, step_for
from barnsite.office.schemas import keys_in, schema_at
from barnsite.siting.documents.structure import STATUSES
from tests.office.pages import AUTOSAVE, Page, text_of

KINDS = ("housing", "milking_parlor", "animal_lot", "waste_storage", "feed_storage", "manure_pile")
PIT = {"id": "pit", "kind": "waste_storage", "status": "new"}
FORMS = [f"application/{step.name}/" for step in STEPS if not step.items]
FORMS += ["application/ordinance/0/", "application/structures/0/", "application/structures/1/"]


def test_every_key_of_the_format_is_asked_somewhere():
    unasked = [key for key in keys_in("application", schema_at("application", ())) if not step_for((key,), {})]
    assert unasked == ["site", "explanations", "changed_since", "events", "corrections"]  # each has its own place
    for kind in KINDS:
        asked = {*own_keys(kind), *(key for step in STEPS if kind in step.kinds for key in step.structure_keys)}
        assert asked | {"id"} == set(keys_in("application", schema_at("application", ("structures", 0))))


@pytest.mark.parametrize("status", [None, *STATUSES])
def test_every_open_question_links_to_its_field(new_case, rf, visit, status):
    structures = [{"id": f"a.{kind}", "kind": kind} | ({"status": status} if status else {}) for kind in KINDS]
    case = new_case(structures=structures, ordinance=[{"name": "T. of X"}], facility={"kind": "expanded"})
    needs, pages = panel_for(rf.get("/"), case).needs, {}
    assert len(needs) > 5
    for need in needs:
        address, _, field = need.url.partition("#")
        pages[address] = pages.get(address) or Page(visit(address)).ids
        assert unquote(field) in pages[address], need


@pytest.mark.parametrize("name", ["hogs/farm.yaml", "case/decided.yaml"])
def test_posting_a_page_unchanged_changes_nothing(example, post, visit, saved, name):
    case = example(name)
    Case.objects.update(frozen=False)
    for address in FORMS:
        page = Page(visit(f"/cases/{case.pk}/{address}"))
        assert len(page.ids) == len(set(page.ids))
        assert post(case, address, page.fields).status_code == 302
    assert case.revisions.count() == 1


@pytest.mark.parametrize("typed", ['<b>"1,2x', "none", "0"])
def test_whatever_is_typed_is_kept_and_nothing_crashes(example, post, visit, typed):
    case = example("hogs/farm.yaml")
    for address in FORMS:
        html = visit(f"/cases/{case.pk}/{address}")
        texts = [name for name in Page(html).fields if f'<input id="{name}-input"' in html]
        response = post(case, address, dict.fromkeys(texts, typed), headers=AUTOSAVE)
        assert response.status_code == 200
        assert '<b>"1,2x' not in response.content.decode()
        shown = Page(response.content.decode()).fields
        assert {name: shown[name] for name in texts} == {name: [typed] for name in texts}


def test_a_bad_value_is_explained_at_its_field_and_the_rest_is_still_reviewed(new_case, post, saved):
    case = new_case(structures=[PIT])
    typed = {"structures.0.distances_ft.road": "3oo", "structures.0.distances_ft.property_line": "349 feet"}
    page = text_of(post(case, "application/structures/0/", typed, headers=AUTOSAVE))
    assert '<div id="structures.0.distances_ft.road-remarks"><p class="field-error">"3oo" is not a number' in page
    assert "349 ft from the property line" in page
    assert saved(case)["structures"][0]["distances_ft"] == {"road": "3oo", "property_line": "349 feet"}
    assert Case.objects.get().verdict == "unreadable"


def test_an_unreadable_item_never_lets_the_others_pass_for_the_whole_list(new_case):
    assessment = assess_application(new_case().latest.data | {"structures": [PIT, {"id": "no kind"}]})
    assert [problem.path for problem in assessment.problems] == [("structures", 1, "kind")]
    assert "structures" in {need.key for finding in assessment.review.findings for need in finding.needs}


def test_only_what_applies_is_asked_unless_it_holds_an_answer(new_case, visit):
    case = new_case(structures=[PIT, PIT | {"id": "other", "built_on": "1999-01-01"}])
    first, second = (Page(visit(f"/cases/{case.pk}/application/structures/{n}/")).fields for n in (0, 1))
    assert "structures.0.built_on" not in first
    assert "structures.0.moisture_pct" not in first
    assert second["structures.1.built_on"] == ["1999-01-01"]


@pytest.mark.parametrize(
    ("page", "typed", "key", "expected"),
    [
        ("facility", {"facility.wpdes": "yes"}, "facility", {"kind": "new", "wpdes": {}}),
        ("facility", {"facility.wpdes": "", "facility.kind": ""}, "facility", None),
        ("animals", {"herd.beef_steer_or_cow": "", "herd.goat": "?"}, "herd", {"goat": "?"}),
        ("animals", {"herd.beef_steer_or_cow": ""}, "herd", None),
        ("plans", {"certified": "no"}, "certified", False),
        ("permit", {"add": "conditions"}, "conditions", [{}]),
        ("odor", {"structures.0.odor.practices": ["", "none"]}, "structures", [PIT | {"odor": {"practices": "none"}}]),
        (
            "structures/0",
            {"structures.0.distances_ft.road": "north: 40; east: 1,060"},
            "structures",
            [PIT | {"distances_ft": {"road": {"north": "40", "east": "1,060"}}}],
        ),
    ],
)
def test_what_each_kind_of_field_stores(new_case, post, saved, page, typed, key, expected):
    case = new_case(structures=[PIT])
    post(case, f"application/{page}/", typed)
    assert saved(case).get(key) == expected


def test_an_empty_application_has_all_its_pages(visit):
    case = open_case({}, note="Started")
    pages = ["", "timeline/", "papers/", "attachments/", "history/", "history/compare/"]
    for address in [*pages, *(f"application/{step.name}/" for step in STEPS)]:
        assert "Unnamed farm" in visit(f"/cases/{case.pk}/{address}")


def test_a_structure_needs_a_kind_and_a_name_of_its_own(new_case, post, saved):
    case = new_case(structures=[PIT])
    response = post(case, "structures/add/", {"id": "PIT"})
    assert response.status_code == 422
    assert all(words in text_of(response) for words in ('called "PIT" already', "Choose its kind", 'value="PIT"'))
    assert post(case, "structures/add/", {"id": "barn", "kind": "housing"}).url.endswith("/structures/1/")
    assert saved(case)["structures"][1] == {"id": "barn", "kind": "housing"}


def test_renaming_a_structure_renames_its_mentions(new_case, post, saved):
    case = new_case(structures=[PIT, PIT | {"id": "second", "beside": {"id": "pit"}}])
    post(case, "structures/0/rename/", {"name": "old pit"})
    assert saved(case)["structures"][1]["beside"] == {"id": "old pit"}
    assert not assess_application(saved(case)).problems


def test_a_structure_that_is_not_drawn_yet_leads_to_the_map_and_hides_no_failure(example, post, rf):
    case = example("hillside/farm.yaml")
    post(case, "structures/add/", {"id": "lot", "kind": "animal_lot"})
    panel = panel_for(rf.get("/"), Case.objects.get())
    assert [pointer.url for pointer in panel.problems] == [f"/cases/{case.pk}/map/#structures-group"]
    assert {finding.subject for finding in panel.outline.failures} >= {"pit", "new barn"}
