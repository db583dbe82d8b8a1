"""The JSON Schemas, as an editor or another program would use them."""

import json
from functools import cache
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator
from ruamel.yaml import YAML

from barnsite.files.documents.formats import FORMATS
from barnsite.files.documents.json_schema import schema_for
from barnsite.reports.review.json_schema import review_schema
from tests.support import FARM, ROOT, merged

FOLDERS = [Path(__file__).parent / "samples", ROOT / "examples", ROOT / "src" / "barnsite" / "starters"]
FILES = [path for folder in FOLDERS for path in sorted(folder.rglob("*.yaml"))]


@cache
def validator(name):
    return Draft202012Validator(schema_for(name))


def complaints(data):
    name = data["format"].removeprefix("barnsite-").removesuffix("/1")
    as_json = json.loads(json.dumps(data, default=str))
    return [f"{error.json_path}: {error.message}" for error in validator(name).iter_errors(as_json)]


@pytest.mark.parametrize("name", [*FORMATS, "review", "barnsite-ordinance/1"])
def test_the_command_prints_a_valid_schema(run, name):
    schema = json.loads(run("schema", name).stdout)
    Draft202012Validator.check_schema(schema)
    assert name in schema["title"]


def test_an_unknown_format_gets_a_suggestion(run):
    assert "Did you mean application?" in run("schema", "aplication").stderr


@pytest.mark.parametrize("path", FILES, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_samples_examples_and_starters_are_valid(path):
    assert complaints(YAML(typ="safe").load(path)) == []


@pytest.mark.parametrize(
    "given",
    [
        {"herd": "herd.csv", "ordinance": ["town.yaml", {"name": "County"}], "confirmations": "checked.xlsx"},
        {"site": {"parcels": "parcels.gpkg", "private_wells": {"type": "FeatureCollection", "features": []}}},
        {"ordinance": "none", "structures": "none", "facility": None, "filed_on": None},
        {"structures": {"id": "pit", "kind": "waste_storage", "beside": "None", "odor": {"practices": "compost"}}},
    ],
)
def test_paths_none_empty_keys_and_lone_items_are_valid(given):
    assert complaints(merged(FARM, given)) == []


@pytest.mark.parametrize(
    ("given", "named"),
    [
        ({"conuty": "Vernon"}, "conuty"),
        ({"herd": {"dairy_cwo": 700}}, "dairy_cwo"),
        ({"ordinance": {"setbacks": {"raod_ft": 100}}}, "raod_ft"),
        ({"structures": [{"id": "pit", "kind": "waste_storage", "distances_ft": {"raod": 400}}]}, "raod"),
        ({"structures": [{"id": "pit"}]}, "'kind' is a required"),
        ({"facility": {"wpdes": "yes"}}, "wpdes"),
        ({"site": {"roads": {"flie": "roads.gpkg"}}}, "flie"),
        ({"name": ["a", "b"]}, "name"),
    ],
)
def test_a_mistake_gets_one_complaint_that_names_it(given, named):
    (complaint,) = complaints(merged(FARM, given))
    assert named in complaint


def test_a_key_keeps_what_a_form_needs():
    keys = schema_for("application")["$defs"]["Structure"]["properties"]
    assert keys["barny_p_lb"] == {
        "description": "How many pounds of phosphorus a year does BARNY predict?",
        "x-label": "How many pounds of phosphorus a year does BARNY predict?",
        "type": ["number", "string", "null"],
        "x-kind": "number",
        "x-unit": "lb",
        "x-kinds": ["animal_lot"],
        "x-statuses": ["existing"],
    }
    assert keys["status"]["examples"] == ["existing", "new", "altered", "closing"]
    assert keys["beside"]["x-none"] is True
    assert keys["sealed_digester"]["default"] is False


@pytest.mark.parametrize("name", FORMATS)
def test_every_key_has_a_question_and_a_kind(name):
    schema = schema_for(name)
    keys = [item for block in (schema, *schema["$defs"].values()) for item in block["properties"].items()]
    assert [name for name, key in keys if not (key.get("description") and key.get("x-kind"))] == []


def closed(schema):
    """The same schema, refusing any key that it does not describe."""
    if not isinstance(schema, dict):
        return schema
    inner = {keyword: closed(value) for keyword, value in schema.items()}
    return inner | {"additionalProperties": False} if "properties" in schema else inner


def test_the_review_schema_describes_all_that_check_prints(run):
    lines = run("check", *FILES, "missing.yaml", "--format", "json").stdout.splitlines()
    printed = [json.loads(line) for line in lines]
    assert {"errors" in line for line in printed} == {True, False}
    strict = Draft202012Validator(closed(review_schema()))
    assert [error.message for line in printed for error in strict.iter_errors(line)] == []
