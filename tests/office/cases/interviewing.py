"""A farmer who answers the interview from what is so of the farm, and counts the answers."""

from urllib.parse import parse_qs, urlsplit

from tests.office.pages import Page, assert_no_raw_keys

SKIP = {"skip": ""}
PAPERS = {"wpdes": "no", "signature": "yes", "checklist": "yes", "certifier": "engineer", "plans": "yes"}


def at(position, **facts):
    return {f"structures.{position}.{key}": str(value) for key, value in facts.items()}


def feet(position, **distances):
    return {f"structures.{position}.distances_ft.{key}": str(value) for key, value in distances.items()}


def head(key, **animals):
    return {f"{key}.{animal}": str(number) for animal, number in animals.items()}


DAIRY = PAPERS | {
    "structures": {},
    "herd": head("herd", dairy_cow=560, dairy_heifer_800_1200=120, dairy_calf=90),
    "ordinance": "assume",
    "approved": "no",
    "earlier herd": head("facility.baseline_herd", dairy_cow=300, dairy_heifer_800_1200=70, dairy_calf=50),
    "built": "2001",
    "property_line:0": feet(0, property_line=380, road=420),
    "property_line:1": feet(1, property_line=455, road=890),
    "private_well:new": "300",
    "community_well:new": "none",
    "size:1": at(1, volume_cuft="4,500,000 gal", area_sqft="60,000"),
    "size:4": at(4, volume_cuft="1,500,000 gal", area_sqft="24,000"),
    "runoff": "no",
    "need": {"nutrients.storage_need_cuft": "4,200,000 gal"},
    "basis:4": "c",
}
HOGS = PAPERS | {
    "kind": "new",
    "structures": {},
    "herd": head("herd", pig_55_to_market=2400),
    "ordinance": "assume",
    "property_line:0": feet(0, property_line=240, road=180),
    "private_well:0": feet(0, private_well=160, community_well="none"),
    "size:1": at(1, volume_cuft="1,150,000 gal"),
    "need": {"nutrients.storage_need_cuft": "950,000 gal"},
    "odor score": SKIP,
    "neighbor:0": feet(0, neighbor=1900),
    "odor:0": {"structures.0.odor.source": "pork_finishing_slatted", "structures.0.odor.practices": "none"},
    "area:0": at(0, area_sqft="19,700"),
    "neighborhood": {"odor.direction": "SW", "odor.density": "low"},
}


def asked_at(address):
    return parse_qs(urlsplit(address).query).get("ask", [""])[0]


class Farmer:
    def __init__(self, client, project):
        self.client, self.asked, self.count = client, {}, 1
        self._arrive(client.post("/apply/", {"project": project}, follow=True))

    def _arrive(self, response):
        self.page = response
        self.address = response.wsgi_request.get_full_path()
        self.question = asked_at(self.address)
        assert_no_raw_keys(response)

    def open(self, address):
        self._arrive(self.client.get(address, follow=True))

    def answer(self, answer):
        """Confirming what stands on the page counts as one answer, and so does leaving a question out."""
        fields = {"answer": answer} if isinstance(answer, str) else answer
        self.asked[self.question], self.count = self.address, self.count + max(len(fields), 1)
        self._arrive(self.client.post(self.address, Page(self.page.text).fields | fields, follow=True))
        return self.page

    def go_through(self, answers, otherwise=None):
        while self.question:
            assert self.question not in self.asked, f"{self.question} is asked twice"
            answer = answers.get(self.question, otherwise)
            assert answer is not None, f"no answer for {self.question}"
            assert self.answer(answer).status_code == 200, self.question
        return self
