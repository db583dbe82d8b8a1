"""The short interview."""

import re
from html import unescape

import pytest

from barnsite.office.cases.models import Case
from barnsite.office.cases.profiles import new_profile
from barnsite.office.cases.revisions import assess_application, save_revision
from tests.office.cases.conftest import words_of
from tests.office.cases.interviewing import DAIRY, HOGS, PAPERS, SKIP, Farmer, at, feet, head
from tests.office.pages import Page, downloaded, text_of
from tests.support import TOWN

ASSUMED = "the ordinance keeps to the state's limits"
POULTRY = PAPERS | {
    "kind": "new",
    "structures": {"poultry house": "4"},
    "herd": head("herd", broiler=120_000),
    "ordinance": "assume",
    "property_line:new": "220",
    "road:new": "300",
    "private_well:new": "150",
    "community_well:new": "none",
    "need": {"nutrients.storage_need_cuft": "0"},
    "odor score": {"odor.spreadsheet_score": "640"},
}
BEEF = PAPERS | {
    "kind": "new",
    "structures": {},
    "herd": head("herd", beef_steer_or_cow=800),
    "ordinance": "assume",
    "property_line:new": "220",
    "road:new": "300",
    "private_well:new": "300",
    "community_well:new": "none",
    "need": {"nutrients.storage_need_cuft": "0"},
    "odor score": SKIP,
    "neighbor:0": feet(0, neighbor=2900),
    "neighbor:1": feet(1, neighbor=2700),
}


def result(farmer):
    return unescape(re.search(r'id="result-title"[^>]*>(.*?)</h2>', farmer.page.text)[1])


def saved():
    return Case.objects.get().latest.data


def link(farmer, words):
    return unescape(re.search(rf'href="([^"]*)">{words}', farmer.page.text)[1])


def up_to(client, project, answers, question):
    farmer = Farmer(client, project)
    while farmer.question != question:
        farmer.answer(answers[farmer.question])
    return farmer


@pytest.mark.parametrize(("project", "answers"), [("poultry", POULTRY), ("beef", BEEF)])
def test_an_ordinary_project_reaches_a_verdict_in_thirty_answers(client, project, answers):
    """The dairy and the hog barn are counted in a browser."""
    farmer = Farmer(client, project).go_through(answers)
    assert result(farmer).startswith(f"Meets, if {ASSUMED}")
    assert farmer.count <= 30
    assert Case.objects.get().verdict == "open"


@pytest.mark.parametrize("project", ["hogs", "other"])
def test_knowing_nothing_ends_open_and_asks_nothing_twice(client, project):
    answers = {"structures": {"new barn": "1"}, "ordinance": "assume", "signature": "no"}
    farmer = Farmer(client, project).go_through(answers, otherwise=SKIP)
    assert result(farmer) == "Open"
    assert "Ask again what I left out" in farmer.page.text


@pytest.mark.parametrize("left_out", ["private_well:0", "size:1"])
def test_what_is_not_known_never_meets(client, left_out):
    assert result(Farmer(client, "hogs").go_through(HOGS | {left_out: SKIP}, otherwise=SKIP)) == "Open"


def test_under_an_ordinance_that_the_office_keeps_nothing_is_assumed(client):
    town = new_profile(TOWN)
    farmer = Farmer(client, "dairy").go_through(DAIRY | {"ordinance": str(town.pk)})
    assert "assumed" not in farmer.page.text.lower().replace("assume the", "")
    assert result(farmer).startswith("Meets")


def test_the_gaps_in_a_kept_ordinance_can_be_assumed(client):
    town = new_profile({"name": "Town of Elm", "threshold_au": 500})
    farmer = Farmer(client, "hogs").go_through(HOGS | {"ordinance": str(town.pk), "gaps:0": "assume"})
    assert result(farmer).startswith(f"Meets, if {ASSUMED}")


def test_nothing_is_listed_until_the_usual_structures_are_confirmed(client):
    farmer = up_to(client, "hogs", HOGS, "structures")
    assert "structures" not in saved()
    assert "A liquid-tight concrete pit under the whole of a new barn, closed to the rain." in farmer.page.text
    farmer.answer({})
    assert [(each["id"], each.get("under_housing")) for each in saved()["structures"]] == [
        ("new barn", None),
        ("new barn pit", True),
    ]
    assert not any("checked" in tag for tag in re.findall(r"<input[^>]*>", farmer.page.text))


def test_a_farm_within_its_fifth_is_done_at_once_and_sees_the_sum(client):
    herds = {"herd": head("herd", dairy_cow=480), "earlier herd": head("facility.baseline_herd", dairy_cow=400)}
    farmer = Farmer(client, "dairy").go_through(DAIRY | herds)
    assert (result(farmer), farmer.count) == ("No approval required", 6)
    assert "400 dairy cows, or 560 animal units. Adding 20% gives 560 + 112 = 672." in farmer.page.text


def test_a_failure_is_told_at_once_and_mended_by_changing_the_answer(client):
    near = {"property_line:1": feet(1, property_line=349, road=890)}
    farmer = Farmer(client, "dairy").go_through(DAIRY | near | {"fact:structures.new pit.beside": at(1, beside="none")})
    assert result(farmer) == f"Fails, if {ASSUMED}"
    assert "plans" not in farmer.asked
    farmer.open(farmer.asked["property_line:1"])
    assert Page(farmer.page.text).fields["structures.1.distances_ft.property_line"] == ["349"]
    farmer.answer(feet(1, property_line=350))
    assert result(farmer.go_through(DAIRY)).startswith("Meets, if")


def test_the_other_questions_can_be_answered_after_a_failure(client):
    farmer = Farmer(client, "hogs").go_through(HOGS | {"property_line:0": feet(0, property_line=99, road=180)})
    farmer.open(link(farmer, "Go on with"))
    assert "plans" in farmer.go_through(HOGS).asked
    assert result(farmer).startswith("Fails, if")


def test_a_shared_answer_that_settles_too_little_is_asked_of_those_that_it_leaves_open(client):
    near = {"private_well:new": "60", "private_well:1": feet(1, private_well=300)}
    farmer = Farmer(client, "dairy").go_through(DAIRY | near, otherwise=SKIP)
    assert "private_well:0" not in farmer.asked
    assert [each["distances_ft"]["private_well"] for each in saved()["structures"][:2]] == ["at least 60", "300"]


@pytest.mark.parametrize(("pit", "status"), [(40, 200), (41, 422), (400, 422)])
def test_the_nearest_distance_must_be_true_of_one_structure(client, pit, status):
    near = {"private_well:new": "40", "private_well:1": feet(1, private_well=pit)}
    farmer = up_to(client, "dairy", DAIRY | near | {"private_well:0": feet(0, private_well=120)}, "private_well:1")
    page = farmer.answer(near["private_well:1"])
    assert (page.status_code, "and answered 40 ft" in text_of(page)) == (status, status == 422)


def test_an_old_pit_among_younger_buildings_is_asked_its_own_year(client):
    younger = {"built": "2014", "property_line:old": "260", "road:old": "140", "built:4": at(4, built_on=2001)}
    farmer = Farmer(client, "dairy").go_through(DAIRY | younger)
    assert (result(farmer), farmer.count) == (f"Meets, if {ASSUMED}", 32)
    assert [each["built_on"] for each in saved()["structures"][3:5]] == ["2014 or earlier", "2001"]


def test_a_corrected_distance_reaches_the_pit_under_the_barn(client):
    farmer = Farmer(client, "hogs").go_through(HOGS)
    farmer.open(farmer.asked["property_line:0"])
    farmer.answer(feet(0, road=90))
    assert [each["distances_ft"]["road"] for each in saved()["structures"]] == ["90", "90"]


def test_a_structure_can_be_added_later_and_the_others_keep_their_answers(client):
    farmer = Farmer(client, "hogs").go_through(HOGS)
    farmer.open(farmer.asked["structures"])
    farmer.answer({"new lot": "1"})
    assert saved()["structures"][0]["distances_ft"]["road"] == "180"
    assert farmer.question


def corrected(farmer, question, answer):
    farmer.open(farmer.asked[question])
    return text_of(farmer.answer(answer))


def test_a_lot_that_is_added_later_is_covered_by_neither_the_odor_score_nor_the_signature(client):
    farmer = Farmer(client, "poultry").go_through(POULTRY)
    assert "The odor score of 640 was given before" in corrected(farmer, "structures", {"new lot": "1"})
    assert (saved().get("odor") or {}, saved().get("certified")) == ({}, None)
    farmer.open(farmer.address.replace(f"ask={farmer.question.replace(':', '%3A')}", "ask=neighborhood"))
    farmer.answer(HOGS["neighborhood"])
    assert saved()["odor"] == {"direction": "SW", "density": "low"}


def test_fewer_structures_and_fewer_animals_keep_the_figures_that_were_given(client):
    farmer = Farmer(client, "poultry").go_through(POULTRY)
    corrected(farmer, "structures", {"poultry house": "3"})
    corrected(farmer, "herd", head("herd", broiler=119_999))
    assert result(farmer).startswith("Meets, if")


def test_a_bigger_herd_is_asked_for_its_storage_need_again(client):
    farmer = Farmer(client, "hogs").go_through(HOGS)
    assert "before the number of pigs" in corrected(farmer, "herd", head("herd", pig_55_to_market=4800))
    assert farmer.question == "need"


def test_answers_for_all_are_corrected_for_all_after_a_structure_is_added(client):
    farmer = Farmer(client, "dairy").go_through(DAIRY)
    corrected(farmer, "structures", {"new pit": "2"})
    corrected(farmer, "community_well:new", "80")
    corrected(farmer, "runoff", "yes")
    barn, pit, *_ = saved()["structures"]
    assert [each["distances_ft"]["community_well"] for each in (barn, pit)] == ["at least 80"] * 2
    assert not pit.get("storm")


def test_an_old_page_does_not_answer_for_the_structure_that_took_its_place(client):
    farmer = up_to(client, "dairy", DAIRY, "property_line:1")
    address, fields = farmer.address, Page(farmer.page.text).fields | DAIRY["property_line:1"]
    corrected(farmer, "structures", {"new barn": "0"})
    page = text_of(client.post(address, fields, follow=True))
    assert ("your answer was not saved" in page, "send it again" in page) == (True, False)


def test_a_checklist_that_is_not_just_so_does_not_get_back_the_answers_of_one_that_was(client):
    farmer = Farmer(client, "poultry").go_through(POULTRY)
    for answer in ("no", "partly"):
        corrected(farmer, "checklist", answer)
    assert saved()["nutrients"]["checklist"] == {}


def test_a_shared_answer_that_no_structure_would_take_is_refused(client):
    own = {f"property_line:{n}": feet(n, property_line=far) for n, far in enumerate((300, 300, 300, 50))}
    farmer = Farmer(client, "poultry").go_through(POULTRY | own | {"property_line:new": "50"})
    assert "Each of these has a figure of its own" in corrected(farmer, "property_line:new", "40")


@pytest.mark.parametrize(
    ("question", "slip", "said"),
    [
        ("structures", {"new barn": "two"}, "Give a whole number from 0 to 20 for: new barn."),
        ("structures", {"new barn": "21"}, "Give a whole number from 0 to 20 for: new barn."),
        ("herd", head("herd", dairy_cow="5oo"), "is not a"),
        ("herd", {}, "Give an answer, or choose"),
        ("ordinance", {}, "Choose one of the answers."),
        ("built", "98", "is not a year"),
    ],
)
def test_a_slip_is_shown_as_it_was_typed_and_is_not_saved(client, question, slip, said):
    farmer = up_to(client, "dairy", DAIRY, question)
    before, page = saved(), farmer.answer(slip)
    assert (page.status_code, saved()) == (422, before)
    assert said in text_of(page)
    typed = {"answer": slip} if isinstance(slip, str) else slip
    assert all(Page(page.text).fields[name] == [value] for name, value in typed.items())


@pytest.mark.parametrize(("typed", "kept"), [("900,000", "900,000 gal"), ("120,000 cu ft", "120,000 cu ft")])
def test_a_bare_volume_is_taken_as_the_gallons_that_stand_beside_its_field(client, typed, kept):
    farmer = up_to(client, "hogs", HOGS, "size:1")
    assert '<span class="unit" aria-hidden="true">gal</span>' in farmer.page.text
    farmer.answer(at(1, volume_cuft=typed))
    assert saved()["structures"][1]["volume_cuft"] == kept


def test_not_knowing_keeps_what_was_typed_and_takes_back_a_choice(client):
    farmer = up_to(client, "hogs", HOGS, "property_line:0")
    farmer.answer(feet(0, road=180) | SKIP)
    farmer.open(farmer.asked["wpdes"])
    farmer.answer(SKIP)
    assert saved()["structures"][0]["distances_ft"] == {"road": "180"}
    assert "wpdes" not in saved()["facility"]


def test_another_ordinance_takes_the_place_of_the_first_and_of_its_tie(client):
    first, second = new_profile(TOWN), new_profile(TOWN | {"threshold_au": 600})
    farmer = up_to(client, "hogs", HOGS | {"ordinance": str(first.pk)}, "wpdes")
    farmer.open(farmer.asked["ordinance"])
    farmer.answer(str(second.pk))
    assert [each.profile for each in Case.objects.get().latest.ties.all()] == [second]


def test_an_answer_from_a_stale_page_is_kept_and_asked_again(client, post):
    farmer = up_to(client, "hogs", HOGS, "herd")
    post(Case.objects.get(), "application/farm/", {"name": "Elm Hogs"})
    assert farmer.answer(HOGS["herd"]).status_code == 409
    farmer.answer({})
    assert (saved()["name"], saved()["herd"]) == ("Elm Hogs", {"pig_55_to_market": "2400"})


def test_a_case_that_was_begun_elsewhere_is_asked_what_is_being_built(client):
    client.post("/cases/new/")
    address = f"/cases/{Case.objects.get().pk}/interview/"
    assert "What are you building?" in client.get(address).text
    assert "Old pit" in client.post(address, {"project": "dairy", "base": 1}, follow=True).text
    assert saved()["facility"] == {"kind": "expanded"}


def test_the_assumption_is_marked_on_the_review_and_in_its_paper(client):
    Farmer(client, "hogs").go_through(HOGS)
    case = Case.objects.get()
    assert f"Meets, if {ASSUMED}" in text_of(client.get(case.get_absolute_url()))
    assert "There are none" in client.get(f"/cases/{case.pk}/application/ordinance/0/").text
    paper = words_of(downloaded(client.get(f"/cases/{case.pk}/papers/review.pdf")))
    assert "Meets, if the ordinance keeps to" in paper
    assert "Is any local standard stricter than the state" in paper
    assert "ordinance assumed" in paper


@pytest.mark.parametrize(("cows", "answer"), [(357, "No"), (358, "Yes")])
def test_the_first_page_can_assume_too(client, cows, answer):
    page = client.post("/", {"ordinance": "assume", "facility.kind": "new", "herd.dairy_cow": cows})
    assert f"<h2>{answer}, if the ordinance keeps to" in page.text


def test_a_pit_under_a_barn_can_be_added_as_such_among_the_steps(client, post):
    client.post("/cases/new/")
    post(Case.objects.get(), "structures/add/", {"id": "pit", "kind": "pit_under_housing", "status": "new"})
    assert saved()["structures"] == [{"id": "pit", "kind": "waste_storage", "status": "new", "under_housing": True}]


@pytest.mark.parametrize(("answer", "verdict"), [("apart", "Meets"), ("one", "Fails")])
def test_two_old_lots_are_asked_whether_they_count_as_one(client, answer, verdict):
    farmer = Farmer(client, "beef").go_through(BEEF)
    case = Case.objects.get()
    distances = {"property_line": 300, "road": 300, "navigable_lake": "none", "navigable_stream": "none"}
    lot = {"kind": "animal_lot", "status": "existing", "barny_p_lb": 9, "distances_ft": distances | {"neighbor": 3000}}
    data = saved()
    save_revision(
        case,
        case.number,
        data | {"structures": [*data["structures"], lot | {"id": "east lot"}, lot | {"id": "west lot"}]},
        note="Two old lots",
    )
    farmer.open(farmer.address)
    assert farmer.question == "lots"
    farmer.answer(answer)
    assert result(farmer).startswith(verdict)


@pytest.mark.parametrize(("typed", "pit", "verdict"), [("55", "55", "fails"), ("300", "300", "meets")])
def test_a_pit_under_the_whole_barn_follows_the_barns_own_page(client, typed, pit, verdict):
    Farmer(client, "hogs").go_through(HOGS)
    case = Case.objects.get()
    address = f"/cases/{case.pk}/application/structures/0/"
    client.post(address, Page(client.get(address).text).fields | {"structures.0.distances_ft.private_well": typed})
    data = Case.objects.get().latest.data
    wells = [each for each in assess_application(data).review.findings if each.cite.startswith("ATCP 51.12(5)")]
    assert data["structures"][1]["distances_ft"]["private_well"] == pit
    assert any(each.outcome == "fails" for each in wells) is (verdict == "fails")
