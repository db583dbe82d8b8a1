import json
import shutil

import pyogrio
import pytest
from pypdf import PdfReader
from shapely import Point, box

from barnsite.files.fixes.edits import with_edits
from barnsite.files.yaml.reading import parse_yaml
from barnsite.files.yaml.splicing import spliced
from barnsite.files.yaml.writing import yaml_text
from barnsite.planner.changes import Edit
from tests.maps.support import BARN, VERNON, application, layer, named, placed
from tests.planner.support import HILLSIDE, HOGS
from tools.layer_files import write_layer


def as_json(result):
    return json.loads(result.stdout)


def failing(run, file):
    findings = as_json(run("check", file, "--format", "json"))["findings"]
    return [finding["cite"] for finding in findings if finding["outcome"] == "fails"]


def test_the_json_has_the_acres_and_the_fixes(run):
    result = run("plan", HILLSIDE, "--format", "json")
    plan = as_json(result)
    assert result.exit_code == 0
    assert 0 < float(plan["buildable_acres"]["pit"]) < float(plan["buildable_acres"]["new barn"]) < 80
    assert {(fix["subject"], fix["mends"][0]["cite"]) for fix in plan["fixes"]} == {
        ("new barn", "ATCP 51.12(1)"),
        ("pit", "ATCP 51.12(2)"),
    }


def test_a_typed_application_has_fixes_and_no_acres(run):
    assert as_json(run("plan", HOGS, "--format", "json"))["buildable_acres"] == {"old barn": None, "pit": None}
    text = " ".join(run("plan", HOGS).stdout.split())
    assert "The pit is 38 ft too close." in text
    assert "Keep 2,499 pigs" in text


def test_the_applied_file_passes_from_another_folder_and_keeps_its_comments(run, tmp_path):
    shutil.copytree(HILLSIDE.parent, tmp_path / "Café farm")
    original, out = tmp_path / "Café farm" / "farm.yaml", tmp_path / "fixed, v2.yaml"
    assert run("plan", original, "--apply", out).exit_code == 0
    assert run("check", out).exit_code == 0
    assert original.read_bytes() == HILLSIDE.read_bytes()
    kept = [line for line in original.read_text().splitlines() if "file:" not in line and "town.yaml" not in line]
    assert set(kept) <= set(out.read_text(encoding="utf-8").splitlines())


@pytest.mark.parametrize(("home", "expected"), [(Point(650, 1900), "needs_facts"), (Point(650, -1200), "meets")])
def test_a_move_toward_a_neighbor_outdates_the_odor_score_in_the_new_file(run, tmp_path, home, expected):
    homes, odor = layer(named(home=home), complete=True), {"odor": {"spreadsheet_score": 533}}
    data = application([BARN], {"barn": box(600, 40, 700, 140)}, odor, neighbors=homes)
    (tmp_path / "farm.yaml").write_text(json.dumps(data))
    run("plan", tmp_path / "farm.yaml", "--apply", tmp_path / "new.yaml")
    findings = as_json(run("check", tmp_path / "new.yaml", "--format", "json"))["findings"]
    assert [each["outcome"] for each in findings if each["cite"] == "ATCP 51.14(1)"] == [expected]


def test_only_the_chosen_fix_is_applied(run, tmp_path):
    assert run("plan", HOGS, "--apply", tmp_path / "deep.yaml", "--fix", 1).exit_code == 1
    assert set(failing(run, HOGS)) - set(failing(run, tmp_path / "deep.yaml")) == {"ATCP 51.18(5)(a)"}


def test_a_herd_in_a_file_is_written_in_place(run, tmp_path):
    (tmp_path / "herd.csv").write_text("animal,head\nfinishers,2500\n")
    text = HOGS.read_text().replace("{pig_55_to_market: 2500}", "herd.csv")
    (tmp_path / "farm.yaml").write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    run("plan", tmp_path / "farm.yaml", "--apply", tmp_path / "new.yaml")
    assert b"herd: {pig_55_to_market: 2499}  # one pig fewer stays under 1,000 animal units\r\n" in (
        (tmp_path / "new.yaml").read_bytes()
    )


@pytest.mark.parametrize("taken", ["new.yaml", "new-structures.geojson"])
def test_no_file_is_written_over(run, tmp_path, taken):
    (tmp_path / taken).write_text("mine")
    result = run("plan", HILLSIDE, "--apply", tmp_path / "new.yaml")
    assert (result.exit_code, [path.read_text() for path in tmp_path.iterdir()]) == (2, ["mine"])
    assert "exists already" in result.stderr


def test_a_map_is_not_written_over_a_layer_that_is_read(run, tmp_path):
    shutil.copytree(HILLSIDE.parent, tmp_path / "farm")
    result = run("plan", tmp_path / "farm" / "farm.yaml", "--out", tmp_path / "farm" / "layers" / "parcels.gpkg")
    assert "left as it is" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([HILLSIDE, "--out", "map.tif"], "End the name with"),
        ([HILLSIDE, "--out", "map.png", "--structure", "pitt"], "Did you mean pit?"),
        ([HILLSIDE, "--out", "map.png", "--odor"], "A map of the odor score needs"),
        ([HILLSIDE, "--apply", "new.yaml", "--fix", 9], "There is no fix 9"),
        ([HILLSIDE, "--apply", "new.yaml", "--fix", 1, "--fix", 2], "do not go together"),
        ([HILLSIDE.with_name("town.yaml")], "takes an application"),
        ([HOGS, "--out", "map.png"], "needs a parcel layer"),
    ],
)
def test_what_cannot_be_done_is_refused_and_writes_nothing(run, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    result = run("plan", *arguments)
    assert (result.exit_code, list(tmp_path.iterdir())) == (2, [])
    assert message in result.stderr


def test_every_format_is_read_back_by_a_gis(run, tmp_path):
    outs = [tmp_path / f"plan.{ending}" for ending in ("gpkg", "kml", "geojson", "png", "svg")]
    run("plan", HILLSIDE, "--structure", "pit", *(word for out in outs for word in ("--out", out)))
    for out in outs[:2]:
        assert list(pyogrio.list_layers(out)[:, 0]) == ["buildable", "excluded", "structures", "suggested"]
    assert pyogrio.read_info(outs[0], layer="buildable")["crs"] == "EPSG:8112"
    in_kml = pyogrio.read_info(outs[1], layer="excluded", force_total_bounds=True)["total_bounds"]
    assert in_kml == pytest.approx(pyogrio.read_info(outs[2])["total_bounds"], abs=1e-3)
    assert outs[3].read_bytes().startswith(b"\x89PNG")
    assert "Suggested place for the pit" in outs[4].read_text(encoding="utf-8")


def test_the_review_shows_where_to_build(run, tmp_path):
    run("report", HILLSIDE, "--out", tmp_path / "review.pdf")
    text = " ".join(" ".join(page.extract_text() for page in PdfReader(tmp_path / "review.pdf").pages).split())
    assert "Where the pit may be built" in text
    assert "south, away from the property line" in text


@pytest.mark.parametrize(
    ("text", "edits", "expected"),
    [
        ("A b: 012  # why\nc: 1\n", {("a_b",): 5}, "A b: 5  # why\nc: 1\n"),
        ("a: {x: 1,\n    y: 2}\n", {("a", "z"): True}, "a: {x: 1,\n    y: 2, z: true}\n"),
        (
            "a:\n  x: 1  # why\n# next\nb: 2",
            {("a", "y"): 3, ("c",): 4},
            "a:\n  x: 1  # why\n  y: 3\n# next\nb: 2\nc: 4",
        ),
        ("a:\n  x: 1\n", {("a", "y"): 3, ("c",): 4}, "a:\n  x: 1\n  y: 3\nc: 4\n"),
        ("a:\n- x\n# next\nb: 2\n", {("a",): ("x", "y, z")}, 'a: [x, "y, z"]\n# next\nb: 2\n'),
        ("a:\nb: 2\n", {("a", "x"): 1}, "a: {x: 1}\nb: 2\n"),
        ("a:\n  id: alone\n", {("a", 0, "id"): None}, "a:\n  id: null\n"),
        ("a: &same {x: 1}\nb: *same\n", {("b", "x"): 2}, None),
    ],
)
def test_only_the_changed_values_are_rewritten(text, edits, expected):
    wanted = with_edits(parse_yaml(text, "").data, [Edit(*edit) for edit in edits.items()])
    assert spliced(text, wanted) == expected


@pytest.mark.parametrize(
    ("besides", "doubt"),
    [([(box(900, 900, 1000, 1000), {"id": "heifer shed"})], "unlisted outlines"), ([], "kind of barn on the drawing")],
)
def test_an_applied_move_settles_no_doubt_of_the_drawing(run, tmp_path, besides, doubt):
    barn = (box(50, 600, 150, 700), {"id": "barn", "use": "manure pit"})
    write_layer(tmp_path / "farm" / "plan.geojson", placed([barn, *besides]), VERNON)
    (original := tmp_path / "farm" / "farm.yaml").write_text(
        yaml_text(application([BARN], {}, structures="plan.geojson"))
    )
    assert "ATCP 51.12(1)" in failing(run, original)
    run("plan", original, "--apply", out := tmp_path / "new.yaml")
    assert "ATCP 51.12(1)" not in failing(run, out)
    assert doubt in run("check", out, "--format", "json").stdout
