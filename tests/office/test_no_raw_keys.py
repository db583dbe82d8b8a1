"""No page and no refusal shows a file's keys, a legal value's id or a command."""

from urllib.parse import unquote, urljoin, urlsplit

import pytest
from django.conf import settings
from django.urls import resolve, reverse

from barnsite.files.documents.loading import load
from barnsite.files.examples import EXAMPLES
from barnsite.office.cases.exchange import import_application
from barnsite.office.cases.models import Case
from barnsite.office.cases.revisions import save_revision
from barnsite.office.maps.demo import fill_demo
from barnsite.office.maps.models import CountyLayer
from barnsite.office.paths import with_value
from barnsite.office.sections import sections
from tests.office.pages import Page, raw_keys, upload
from tests.support import ROOT

KINDS = ("housing", "milking_parlor", "animal_lot", "waste_storage", "feed_storage", "manure_pile")
SIGNED = {"by": "Pat Lee", "on": "2026-01-05"}


class Reader:
    """Reads pages, and keeps every raw key that it meets."""

    def __init__(self, client):
        self.client, self.found, self.routes = client, {}, set()

    def note(self, html, address):
        for key, line in raw_keys(html, sparing=[str(settings.DATA_DIR)]).items():
            self.found.setdefault(key, f"{address}: {line}")

    def read(self, response, status=200):
        address = response.request["PATH_INFO"]
        assert response.status_code == status, address
        if response["Content-Type"] == "application/json":
            for key in ("review", "tools", "html", "message"):
                self.note(response.json().get(key) or "", address)
        else:
            self.note(response, address)
        return response

    def get(self, address, status=200):
        return self.read(self.client.get(address), status)

    def post(self, address, fields, status):
        return self.read(self.client.post(address, fields, follow=True), status)

    def walk(self, *addresses, within="/", alike=lambda address: address):
        """Follows links from these pages. Of the addresses that `alike` takes for the same, it reads one."""
        waiting, seen = list(addresses), set()
        while waiting:
            address = waiting.pop()
            path = urlsplit(address).path
            if "." in path or not path.startswith(within) or alike(address) in seen:
                continue
            seen.add(alike(address))
            response = self.client.get(address)
            if response.status_code == 200 and not response.streaming:
                self.routes.add(resolve(path).view_name)
                links = (urljoin(address, link) for link in Page(self.read(response).text).links)
                waiting += [link.partition("#")[0] for link in links if not urlsplit(link).netloc]

    def case(self, case):
        """Every page of a case, without regard to queries."""
        home = case.get_absolute_url()
        self.walk(home, within=home, alike=lambda address: urlsplit(address).path)
        self.get(f"{home}history/compare/?from=1&to={case.number}")
        self.get(f"{home}map/fixes/")

    def assert_no_raw_keys(self):
        assert not self.found, "\n".join(f"{key} at {place}" for key, place in self.found.items())


@pytest.fixture
def reader(client):
    return Reader(client)


def changed(case, *changes):
    for path, value in changes:
        save_revision(case, case.number, with_value(case.latest.data, path, value), note="Changed")
    return case


def test_the_sample_office(reader):
    for section in sections():
        section.fill_demo()

    def alike(address):
        """Each case and contract has its own review, which one page shows. Of any other page, one will do."""
        match = resolve(unquote(urlsplit(address).path))
        is_own = match.view_name in ("cases:case", "cases:timeline", "cases:profile", "contracts:contract")
        rest = {key: value for key, value in match.kwargs.items() if key not in ("pk", "position")}
        return urlsplit(address).path if is_own else (match.view_name, str(rest))

    reader.walk("/", reverse("staff:changes"), reverse("staff:accounts"), alike=alike)
    hillside = Case.objects.get(name="Hillside Farm")
    reader.get(f"/maps/screening/?of={hillside.pk}|pit")
    assert reader.routes >= {"cases:step", "maps:case", "maps:plan", "maps:layer", "contracts:terms", "staff:changes"}
    reader.assert_no_raw_keys()


@pytest.mark.parametrize("name", ["dairy/typed", "hogs/farm", "hogs/odor", "case/decided", "case/deficient"])
def test_an_example_farm(reader, name):
    case = import_application(load(ROOT / "examples" / f"{name}.yaml"), note="Imported")
    for page in ("", "timeline/", "fixes/"):
        reader.get(f"/cases/{case.pk}/{page}")
    reader.assert_no_raw_keys()


def test_the_audit_of_a_flawed_ordinance_and_of_an_empty_one(reader):
    flawed = upload("town.yaml", (ROOT / "examples/case/flawed-ordinance.yaml").read_bytes())
    for fields in ({"import": "", "files": flawed}, {}):
        reader.post("/ordinances/", fields, 200)
    reader.assert_no_raw_keys()


def test_a_farm_of_which_little_is_known(reader, new_case):
    structures = [
        {"id": f"{status} {number}", "kind": kind, "status": status}
        for number, kind in enumerate(KINDS)
        for status in ("new", "existing", "altered", "closing")[: 4 if kind == "waste_storage" else 2]
    ]
    standards = [{"covers": "wells"}, {"covers": "setbacks"}]
    case = changed(
        new_case(),
        (("structures",), structures),
        (("facility",), {"kind": "expanded"}),
        (("ordinance",), [{"name": "Town of Oak", "stricter_standards": standards}, {"name": "Vernon County"}]),
    )
    reader.case(case)
    reader.get(changed(case, (("ordinance",), None), (("herd",), None), (("structures",), None)).get_absolute_url())
    reader.assert_no_raw_keys()


def test_a_mapped_farm_with_notes_and_corrections(reader):
    fill_demo()
    case = Case.objects.get(name="Hillside Farm")
    changed(case, *((("site", layer, "complete"), None) for layer in ("roads", "private_wells", "neighbors")))
    reader.case(case)
    edits = [
        ({"edit": "move", "id": "pit", "feet": "5000", "towards": "N"}, 422),
        ({"edit": "add_parcel", "parcel": "999"}, 422),
        ({"edit": "override", "role": "neighbors", "feature": "Nobody", "treat_as": "high_use", "reason": "Seen"}, 422),
        ({"edit": "best_fixes"}, 200),
    ]
    for fields, status in edits:
        reader.post(f"/cases/{case.pk}/map/edit/", fields | {"base": case.number}, status)
    case = Case.objects.get(pk=case.pk)
    changed(case, (("structures", len(case.latest.data["structures"])), {"id": "shed", "kind": "housing"}))
    for page in ("", "map/", "fixes/", "history/"):
        reader.get(f"/cases/{case.pk}/{page}")
    reader.get(f"/cases/{case.pk}/papers/review.pdf", 422)
    reader.assert_no_raw_keys()


def test_answers_that_cannot_be_used(reader, new_case):
    structures = [
        {"id": "pit", "kind": "waste_storage", "status": "old", "construction": "tin", "beside": {"id": "lagoon"}},
        {"id": "barn", "kind": "housing", "barny_p_lb": "3", "odor": {"source": "smelly", "practices": ["fans"]}},
        {"id": "lot", "kind": "animal_lot", "status": "new", "previous_area_sqft": "10", "area_sqft": "1,2"},
    ]
    case = new_case(structures=structures, filed_on="soon", herd={"milking_cows": "lots"})
    changed(case, (("facility",), {"kind": "new", "baseline_au": "100"}), (("odor",), {"clusters": [{}]}))
    reader.case(case)
    reader.get(f"/cases/{case.pk}/papers/review.pdf", 422)
    reader.assert_no_raw_keys()


@pytest.mark.parametrize("paper", ["completeness", "notice", "mailing-list", "decision", "appeal"])
def test_a_paper_that_cannot_be_written_yet(reader, new_case, paper):
    for case in (new_case(), new_case(ordinance=[{"name": "Town of Oak"}, {"name": "Vernon County"}])):
        response = reader.client.get(f"/cases/{case.pk}/papers/{paper}.pdf")
        assert response.streaming or reader.read(response, 422)
    reader.assert_no_raw_keys()


def test_events_in_and_out_of_order(reader, new_case):
    case = new_case()
    timeline = f"/cases/{case.pk}/timeline/"
    events = [
        ({"type": "received", "date": "1/5/2026"}, 200),
        ({"type": "neighbors_notified", "date": "1/1/2026"}, 422),
        ({"type": "declared_complete", "date": "1/9/2026"}, 200),
        ({"type": "found_incomplete", "date": "1/12/2026"}, 422),
        ({"type": "extended", "date": "1/12/2026"}, 422),
        ({"type": "", "date": ""}, 422),
        ({"type": "approved", "date": "2/9/2026"}, 200),
        ({"type": "denied", "date": "2/10/2026"}, 422),
    ]
    for event, status in events:
        fields = {f"events.0.{key}": value for key, value in event.items()}
        reader.post(timeline, fields | {"base": Case.objects.get(pk=case.pk).number}, status)
    for address in (f"/cases/{case.pk}/history/", "/deadlines/", "/office/changes/"):
        reader.get(address)
    reader.assert_no_raw_keys()


def test_checked_law(reader, new_case):
    case = new_case()
    confirm, printed = f"/cases/{case.pk}/confirm/", "printed:odor_number.PFSF"
    reader.post(confirm, {"base": 1, printed: "0", **SIGNED}, 422)
    reader.post(confirm, {"base": 1, printed: "46", **SIGNED}, 200)
    case = changed(Case.objects.get(pk=case.pk), (("confirmations", "confirmed", 1), {"id": "separation_low.0-99"}))
    for page in ("application/law/", "history/", "history/compare/?from=1&to=3"):
        reader.get(f"/cases/{case.pk}/{page}")
    reader.get("/office/changes/")
    reader.assert_no_raw_keys()


@pytest.mark.parametrize(
    "content",
    [
        "",
        "name: Farm",
        "format: barnsite-contract/1",
        "format: barnsite-application/1\nfiled_om: 2026-01-05\nstructures: [{id: pit, kind: wastestore}, 7]",
        "format: barnsite-application/1\nherd: {heifers: 10}\nevents: [{type: declared_complete}]",
        "format: barnsite-application/1\nsite: {parcels: {file: gone.gpkg}, roads: {id_field: NAME}}",
        "format: barnsite-ordinance/1\nthreshold_au: many\nstricter_standards: [{authorized: yes}]",
    ],
)
def test_an_import_that_is_refused(reader, content):
    for address in ("/cases/import/", "/ordinances/"):
        reader.post(address, {"import": "", "files": upload("farm.yaml", content.encode())}, 422)
    reader.assert_no_raw_keys()


def test_a_layer_that_is_refused(reader):
    hillside = load(EXAMPLES / "hillside" / "farm.yaml")
    roads = hillside.folder.file(hillside.document.site.roads.file)
    fields = {"county": "Vernon", "role": "roads"}
    reader.post("/maps/upload/", fields | {"upload": upload("roads.geojson", b"{}"), "crs": "feet"}, 422)
    reader.post("/maps/upload/", fields | {"upload": upload("roads.geojson", b"{}")}, 422)
    reader.post("/maps/upload/", fields | {"county": "Door", "upload": upload(roads.name, roads.read_bytes())}, 422)
    fill_demo()
    reader.post(CountyLayer.objects.get(role="roads").get_absolute_url(), {"complete": "yes"}, 422)
    reader.assert_no_raw_keys()
