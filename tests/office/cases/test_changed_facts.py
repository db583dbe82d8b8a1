"""A figure that was worked out elsewhere gives no pass once a fact that feeds it has changed for the worse."""

from datetime import timedelta

import pytest
from django.utils import timezone

from barnsite.office.cases.revisions import assess_application
from tests.office.pages import AUTOSAVE, text_of

SCORE, BARNY, NEED = "odor.spreadsheet_score", "structures.yard.barny_p_lb", "nutrients.storage_need_cuft"
AWAY = {"navigable_lake": "none", "navigable_stream": "none", "neighbor": "1500"}
STRUCTURES = [
    {"id": "barn", "kind": "housing", "status": "new", "area_sqft": "60000", "distances_ft": AWAY},
    {"id": "yard", "kind": "animal_lot", "status": "existing", "barny_p_lb": "11", "distances_ft": AWAY},
    {"id": "pit", "kind": "waste_storage", "status": "new", "open": False, "volume_cuft": "900000 cu ft"},
]
NEIGHBOR, AREA = "structures.0.distances_ft.neighbor", "structures.0.area_sqft"
FARM = {"herd": {"dairy_cow": "730"}, "structures": STRUCTURES, "nutrients": {"storage_need_cuft": "480000"}}


@pytest.fixture
def case(new_case):
    return new_case(**FARM, odor={"spreadsheet_score": "505"})


@pytest.fixture
def asked(saved):
    def keys(case):
        findings = assess_application(saved(case)).review.findings
        return {need.key for finding in findings for need in finding.needs if "still hold" in need.question}

    return keys


@pytest.fixture
def type_in(post):
    def send(case, page, field, *texts):
        return [text_of(post(case, f"application/{page}/", {field: text}, headers=AUTOSAVE)) for text in texts][-1]

    return send


@pytest.mark.parametrize(
    ("page", "field", "texts", "figures"),
    [
        ("structures/0", NEIGHBOR, ["", "7", "700"], {SCORE}),
        ("structures/0", NEIGHBOR, ["", "2", "2000", "1600"], set()),
        ("structures/0", NEIGHBOR, ["700", "1,500 ft"], set()),
        ("structures/0", AREA, ["120000"], {SCORE}),
        ("structures/0", AREA, ["600000"], {SCORE}),
        ("structures/0", AREA, ["5", "50", "50000"], set()),
        ("structures/1", "structures.1.area_sqft", ["5", "50", "5000"], set()),
        ("structures/1", "structures.1.area_sqft", ["5000", "9000"], {SCORE, BARNY}),
        ("animals", "herd.dairy_cow", ["800"], {BARNY, NEED}),
        ("animals", "herd.dairy_cow", ["", "7", "700"], set()),
        ("nutrients", "nutrients.storage_days", ["180", "240"], {NEED}),
    ],
)
def test_only_a_change_for_the_worse_is_asked_about(case, type_in, asked, page, field, texts, figures):
    shown = type_in(case, page, field, *texts)
    assert (asked(case), "still hold?" in shown) == (figures, bool(figures))


def test_a_digit_that_is_added_later_is_a_change(case, type_in, asked, monkeypatch):
    type_in(case, "structures/1", "structures.1.area_sqft", "5000")
    later = timezone.now() + timedelta(hours=1)
    monkeypatch.setattr(timezone, "now", lambda: later)
    type_in(case, "structures/1", "structures.1.area_sqft", "50000")
    assert asked(case) == {SCORE, BARNY}


def test_it_is_confirmed_for_the_facts_as_they_are(case, client, post, type_in, asked):
    type_in(case, "structures/0", NEIGHBOR, "700")
    page = text_of(client.get(f"/cases/{case.pk}/application/odor/"))
    assert "went from 1,500 to 700 ft" in page
    assert "The odor score of 505 still holds" in page
    post(case, "still-holds/", {"figure": SCORE})
    assert not asked(case)
    type_in(case, "structures/0", NEIGHBOR, "600")
    assert asked(case) == {SCORE}


def test_a_new_figure_settles_it_and_going_back_does_not(case, post, saved, type_in, asked):
    type_in(case, "structures/0", NEIGHBOR, "700")
    type_in(case, "odor", SCORE, "501")
    assert "changed_since" not in saved(case)
    post(case, "history/2/restore/")
    assert asked(case) == {SCORE}


def test_a_new_name_neither_raises_nor_settles_it(case, post, type_in, asked):
    post(case, "structures/0/rename/", {"name": "freestall"})
    assert not asked(case)
    type_in(case, "structures/0", NEIGHBOR, "700")
    post(case, "structures/0/rename/", {"name": "big barn"})
    assert asked(case) == {SCORE}


def test_another_source_of_odor_is_a_change_until_it_is_removed(case, post, asked):
    post(case, "structures/add/", {"id": "lot", "kind": "animal_lot"})
    assert asked(case) == {SCORE}
    post(case, "structures/3/remove/")
    assert not asked(case)


def test_a_cluster_answers_for_its_own_structures(new_case, post, type_in, asked):
    members = {"north": ["barn"], "south": ["yard", "pit"]}
    clusters = [
        {"id": id_, "structures": own, "separation_ft": "900", "spreadsheet_score": "510"}
        for id_, own in members.items()
    ]
    case = new_case(**FARM, odor={"clusters": clusters})
    post(case, "structures/add/", {"id": "shed", "kind": "housing"})
    type_in(case, "odor", "odor.clusters.0.structures", "barn; shed")
    assert asked(case) == {"odor.clusters.north.spreadsheet_score"}


TONS = "nutrients.manure_tons_per_year"
MILKERS = {"id": "milkers", "animal": "dairy_cow", "head": "300", "to": "pit", "wastewater_cuft_per_day": "3 gal"}
WASTE = {
    "groups": [MILKERS, {"id": "others", "animal": "dairy_cow", "to": "solid"}],
    "drainage": [{"id": "yard", "to": "pit", "area_sqft": "4000", "runoff_in": "8"}],
    "storages": [{"id": "pit", "solids_cuft": "900", "added_cuft_per_day": "20"}],
    "manure_tons_per_year": "20000",
    "spreading_acres": "2000",
    "checklist": dict.fromkeys(("all_answered", "planner_qualified", "signed_by_both"), True)
    | {"planner_is_operator": False},
}


@pytest.fixture
def grouped(new_case):
    structures = [STRUCTURES[0], STRUCTURES[1] | {"area_sqft": "5000"}, STRUCTURES[2]]
    return new_case(**FARM | {"structures": structures, "nutrients": FARM["nutrients"] | WASTE})


@pytest.mark.parametrize(
    ("field", "texts", "figures"),
    [
        ("groups.0.wastewater_cuft_per_day", ["40 gal"], {NEED}),
        ("groups.0.wastewater_cuft_per_day", ["2 gal"], set()),
        ("groups.0.wastewater_cuft_per_day", ["40 gal", "", "3 gal"], set()),
        ("groups.0.bedding_cuft_per_day", ["1"], set()),
        ("groups.0.bedding_cuft_per_day", ["1", "2"], {NEED}),
        ("groups.0.head", ["400"], {NEED}),
        ("groups.0.head", ["200"], set()),
        ("groups.0.id", ["cows"], set()),
        ("groups.0.to", ["solid"], set()),
        ("groups.0.manure_cuft_per_day", ["4"], {NEED, TONS}),
        ("groups.1.to", ["pit"], {NEED}),
        ("groups.1.to", ["pasture"], set()),
        ("groups.1.manure_cuft_per_day", ["4"], {TONS}),
        ("drainage.0.runoff_in", ["9"], {NEED}),
        ("drainage.0.area_sqft", ["4500"], {NEED}),
        ("drainage.0.area_sqft", ["3000"], {BARNY}),
        ("storages.0.solids_cuft", ["2000"], {NEED}),
        ("storages.0.added_cuft_per_day", ["30"], {NEED}),
    ],
)
def test_what_is_sent_to_storage_feeds_the_figures(grouped, type_in, asked, field, texts, figures):
    type_in(grouped, "manure" if field.startswith("groups") else "storage", f"nutrients.{field}", *texts)
    assert asked(grouped) == figures


def test_renaming_a_group_settles_nothing(grouped, type_in, asked):
    type_in(grouped, "manure", "nutrients.groups.0.wastewater_cuft_per_day", "40 gal")
    type_in(grouped, "manure", "nutrients.groups.0.id", "cows")
    assert asked(grouped) == {NEED}


@pytest.mark.parametrize(("texts", "figures"), [(["3 gal"], set()), (["40 gal"], {NEED})])
def test_a_group_is_followed_when_one_before_it_goes(new_case, post, type_in, asked, texts, figures):
    groups = [{"id": "dry", "animal": "dairy_cow", "head": "430", "to": "solid"}, MILKERS]
    case = new_case(**FARM | {"nutrients": FARM["nutrients"] | WASTE | {"groups": groups}})
    type_in(case, "manure", "nutrients.groups.1.wastewater_cuft_per_day", *texts)
    post(case, "application/manure/", {"remove": "nutrients.groups.0"})
    type_in(case, "animals", "herd.dairy_cow", "300")
    assert asked(case) == figures


def test_a_group_is_not_renamed_with_a_structure_of_its_name(grouped, post, type_in, asked, saved):
    type_in(grouped, "manure", "nutrients.groups.0.id", "barn")
    type_in(grouped, "manure", "nutrients.groups.0.wastewater_cuft_per_day", "40 gal")
    post(grouped, "structures/0/rename/", {"name": "shed"})
    assert "groups.barn" in [each.get("structure") for each in saved(grouped)["changed_since"]]
    assert asked(grouped) == {NEED}
