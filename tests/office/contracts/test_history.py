from barnsite.office.contracts import drafting
from barnsite.office.contracts.models import Contract
from tests.office.pages import assert_no_raw_keys


def send(client, page, fields):
    contract = Contract.objects.get()
    client.post(contract.get_absolute_url() + page, {"base": contract.version} | fields)
    return Contract.objects.get().draft


def test_a_draft_keeps_its_history_and_goes_back_under_its_present_number(client, visit):
    contract = drafting.start({"landowner": {"name": "Ann"}, "practices": [{"id": "way", "eligible_cost_usd": "900"}]})
    history = f"{contract.get_absolute_url()}terms/history/"
    assert "Nothing has changed yet" in visit(history)
    assert "practices" not in send(client, "terms/", {"remove": "practices.0", "number": "A-1", "landowner.name": "Bo"})
    assert "<del>Ann</del> to <ins>Bo</ins>" in visit(history)
    assert_no_raw_keys(visit(history))
    first = contract.draft_versions.last()
    assert send(client, "terms/history/", {"version": first.pk, "base": 1})["landowner"] == {"name": "Bo"}
    draft = send(client, "terms/history/", {"version": first.pk})
    assert (draft["number"], draft["landowner"], draft["practices"]) == (
        "A-1",
        {"name": "Ann"},
        first.data["practices"],
    )
    assert contract.draft_versions.count() == 3


def test_a_hardship_that_is_denied_and_claimed_again_has_its_answers(client):
    drafting.start({"hardship": {"affidavit": True}})
    assert send(client, "hardship/", {"hardship": "none"})["hardship"] == "none"
    assert send(client, "hardship/", {"hardship": "yes"})["hardship"] == {"affidavit": True}
