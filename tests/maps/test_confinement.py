"""A layer leads to no network address and to no other file. The only address named here is a mock on this machine."""

import json
import sqlite3
import subprocess
import sys
import zipfile
from contextlib import closing, suppress

import pyogrio
import pytest
from shapely import Point

from barnsite.core.errors import InputError
from barnsite.files.disk import Folder
from barnsite.files.documents.loading import load_data
from barnsite.files.documents.reviewing import review_loaded
from barnsite.files.layers import limits
from tests.maps.support import BARN, MIDDLE, VERNON, application, feet, named, placed, refusal
from tests.support import TODAY
from tools.layer_files import as_geojson, write_layer

DRAWN = placed(named(barn=MIDDLE))

# In a process of its own, since GDAL would keep a thread of this one from answering.
MOCK = """
import http.server, sys
class Mock(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        with open(sys.argv[1], "a") as log:
            log.write(self.path + "\\n")
        self.send_error(404)
    do_HEAD = do_GET
server = http.server.HTTPServer(("127.0.0.1", 0), Mock)
print(server.server_port, flush=True)
server.serve_forever()
"""


@pytest.fixture(scope="module")
def mock(tmp_path_factory):
    log = tmp_path_factory.mktemp("mock") / "requests"
    with subprocess.Popen(
        [sys.executable, "-c", MOCK, log], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as server:
        yield f"http://127.0.0.1:{int(server.stdout.readline())}", log
        server.terminate()


@pytest.fixture
def address(mock, monkeypatch):
    """An address on the mock, which the test must leave unvisited."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    root, log = mock
    log.write_text("")
    yield f"{root}/plan.geojson"
    assert log.read_text() == ""


@pytest.fixture
def farm(tmp_path):
    (tmp_path / "farm").mkdir()
    return tmp_path / "farm"


def confined(farm, name, **keys):
    data = application([BARN], {}, structures={"file": name, **keys})
    return feet(review_loaded(load_data(data, Folder(farm, confined=True)), TODAY), "barn", "property_line")


def vrt(source):
    layer = f'<OGRVRTLayer name="plan"><SrcDataSource>{source}</SrcDataSource></OGRVRTLayer>'
    return f"<OGRVRTDataSource>{layer}</OGRVRTDataSource>"


def test_the_mock_hears_gdal_when_nothing_guards_it(farm, address, mock):
    (farm / "plan.shp").write_text(vrt(address))
    with suppress(Exception):
        pyogrio.raw.read(farm / "plan.shp")
    assert "/plan.geojson" in mock[1].read_text()
    mock[1].write_text("")


@pytest.mark.parametrize("suffix", [".vrt", ".shp", ".gpkg", ".gdb", ".geojson", ".kml", ".dxf", ".zip", ".kmz"])
@pytest.mark.parametrize("zipped", [False, True])
@pytest.mark.parametrize("remote", [False, True])
def test_a_vrt_is_refused_under_any_name(farm, address, suffix, zipped, remote):
    content = vrt(address if remote else write_layer(farm.parent / "plan.geojson", DRAWN, VERNON))
    (farm / f"plan{suffix}").write_text(content)
    with zipfile.ZipFile(farm / "packed.zip", "w") as archive:
        archive.writestr(f"plan{suffix}", content)
    assert "site.structures" in refusal(confined, farm, "packed.zip" if zipped else f"plan{suffix}")


def test_a_vrt_in_a_drawings_comment_stays_a_comment(farm, address):
    path = write_layer(farm / "plan.dxf", DRAWN, VERNON)
    path.write_text(f"999\n{vrt(address)}\n{path.read_text()}")
    assert confined(farm, "plan.dxf", crs=8112) == 600


@pytest.mark.parametrize("form", ["{}", "/vsicurl/{}", "GeoJSON:{}", "zip+{}"])
def test_an_address_is_no_file(farm, address, form):
    assert "site.structures" in refusal(confined, farm, form.format(address))


def test_a_linked_coordinate_system_is_not_fetched(farm, address):
    linked = as_geojson(DRAWN, VERNON, VERNON) | {"crs": {"type": "link", "properties": {"href": address}}}
    (farm / "plan.geojson").write_text(json.dumps(linked))
    write_layer(farm / "plan.shp", DRAWN, VERNON).with_suffix(".prj").write_text(address)
    with closing(sqlite3.connect(write_layer(farm / "plan.gpkg", DRAWN, VERNON))) as database, database:
        database.execute("UPDATE gpkg_spatial_ref_sys SET organization = 'NONE', definition = ?", [address])
    for name in ("plan.geojson", "plan.shp", "plan.gpkg"):
        assert "site.structures" in refusal(confined, farm, name)


def test_links_and_entities_in_kml_are_not_followed(farm, address):
    (farm / "link.kml").write_text(f"<kml><NetworkLink><Link><href>{address}</href></Link></NetworkLink></kml>")
    (farm / "entity.kml").write_text(f'<!DOCTYPE kml [<!ENTITY a SYSTEM "{address}">]><kml>&a;</kml>')
    assert "only links to other files" in refusal(confined, farm, "link.kml")
    assert "entities" in refusal(confined, farm, "entity.kml")


def test_a_geopackage_with_a_virtual_table_is_refused(farm, address):
    with closing(sqlite3.connect(write_layer(farm / "plan.gpkg", DRAWN, VERNON))) as database, database:
        database.execute("PRAGMA writable_schema = ON")
        declared = f"CREATE VIRTUAL TABLE afar USING VirtualOGR('{address}')"
        database.execute("INSERT INTO sqlite_master VALUES ('table', 'afar', 'afar', 0, ?)", [declared])
    assert "draws on other sources" in refusal(confined, farm, "plan.gpkg")


def test_strays_in_a_geodatabase_are_not_opened(farm):
    write_layer(farm / "plan.gdb", DRAWN, VERNON)
    write_layer(farm / "plan.gdb" / "structures.shp", placed(named(barn=Point(99, 99).buffer(9))), VERNON)
    assert confined(farm, "plan.gdb") == 600


def test_no_path_leads_out_of_a_confined_folder(farm):
    outside = write_layer(farm.parent / "plan.gpkg", DRAWN, VERNON)
    for name in ("../plan.gpkg", "..\\plan.gpkg", str(outside), ".."):
        assert "outside this application's own files" in refusal(confined, farm, name)


@pytest.mark.parametrize(
    ("name", "linked"),
    [("plan.shp", "plan.shp"), ("plan.shp", "plan.dbf"), ("plan.gdb", "plan.gdb/a00000009.gdbtable")],
)
def test_no_link_leads_out_of_a_confined_folder(farm, name, linked):
    write_layer(farm / name, DRAWN, VERNON)
    outside = (farm / linked).rename(farm.parent / "outside")
    with suppress(OSError):
        (farm / linked).symlink_to(outside)
    if not (farm / linked).is_symlink():  # Wine reports success, and makes none
        pytest.skip("this account may not make links")
    assert "outside this application's own files" in refusal(confined, farm, name)


def test_a_zip_files_own_paths_are_not_used(farm):
    with zipfile.ZipFile(farm / "plan.zip", "w") as archive:
        archive.writestr(
            f"../../../../../../../..{farm.as_posix()}/plan.geojson", json.dumps(as_geojson(DRAWN, VERNON))
        )
    assert confined(farm, "plan.zip") == 600
    assert [file.name for file in farm.iterdir()] == ["plan.zip"]


@pytest.mark.parametrize(
    ("limit", "name"),
    [
        ("FILE_BYTES", "plan.gpkg"),
        ("TEXT_BYTES", "plan.geojson"),
        ("TEXT_BYTES", "plan.kmz"),
        ("TEXT_BYTES", "plan.dxf"),
        ("UNPACKED_BYTES", "plan.zip"),
        ("ARCHIVE_MEMBERS", "plan.zip"),
        ("TEXT_VERTICES", "plan.geojson"),
        ("TEXT_VERTICES", "plan.kml"),
        ("XML_TAGS", "plan.kml"),
        ("VERTICES", "plan.dxf"),
        ("COUNTY_VERTICES", "plan.gpkg"),
        ("STRUCTURE_VERTICES", "plan.shp"),
        ("HOLDING_VERTICES", "plan.shp"),
    ],
)
def test_past_a_limit_a_layer_is_refused(farm, monkeypatch, limit, name):
    write_layer(farm / name, DRAWN, VERNON)
    monkeypatch.setattr(limits, limit, 1)
    with pytest.raises(InputError, match="than the limit of"):
        confined(farm, name)
