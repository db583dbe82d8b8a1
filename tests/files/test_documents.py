import pytest

from barnsite.api import InputError, check, to_json
from barnsite.files.documents.loading import load
from tests.support import ROOT, TODAY

HEADER = "format: barnsite-application/1\n"
HOGS = (
    (ROOT / "examples/hogs/farm.yaml")
    .read_text("utf-8")
    .replace("Quarry Road", "Caf\N{LATIN SMALL LETTER E WITH ACUTE}")
)


@pytest.fixture
def problems(tmp_path):
    def refused(content, **options):
        (tmp_path / "farm.yaml").write_bytes(content if isinstance(content, bytes) else content.encode())
        with pytest.raises(InputError) as caught:
            load(tmp_path / "farm.yaml", **options)
        return [str(problem).removeprefix(str(tmp_path))[1:] for problem in caught.value.problems]

    return refused


@pytest.mark.parametrize(
    "saved",
    [
        HOGS.encode("utf-8-sig"),
        HOGS.encode("utf-16"),
        HOGS.encode("utf-16-le"),
        HOGS.encode("cp1252"),
        HOGS.replace("\n", "\r\n").encode(),
        HOGS.replace("distances_ft", "Distances (ft)")
        .replace("filed_on: 2026-05-11", "Filed On: May 11, 2026")
        .encode(),
        f"---\n{HOGS}...\n".encode(),
    ],
    ids=["BOM", "UTF-16", "UTF-16 without BOM", "Windows-1252", "CRLF", "other spellings", "markers"],
)
def test_a_file_as_people_save_it_gives_the_clean_result(saved, tmp_path):
    (tmp_path / "clean.yaml").write_text(HOGS, "utf-8")
    (tmp_path / "r\N{LATIN SMALL LETTER E WITH ACUTE}el farm.yaml").write_bytes(saved)
    first, second = (to_json(check(path, as_of=TODAY)) for path in tmp_path.iterdir())
    assert first == second


def test_every_error_comes_at_once_with_its_line(problems):
    found = problems(
        HEADER + "county: Vernn\nherd: {heifer: 5, horses: 2, sow: 1, 200}\nordinance: lost.yaml\nstructures:\n"
        "- id: a\n  kind: barn\n  stats: new\n  distances_ft: {road: -3}\n- {kind: housing}\n"
    )
    expected = [
        (2, "Did you mean Vernon?"),
        (3, "dairy heifers 800 to 1200 lb"),
        (3, "not livestock"),
        (3, "Put a number like 1,200 in quotes"),
        (4, 'no file "lost.yaml"'),
        (8, "Did you mean status?"),
        (9, "structures.a.distances_ft.road"),
        (10, "structures.2.id: This must be given."),
    ]
    for problem, (line, words) in zip(found, expected, strict=True):
        assert problem.startswith(f"farm.yaml:{line}: ")
        assert words in problem


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "empty"),
        ("- a", "no barnsite file"),
        ("name: x", "does not say what it is"),
        ("format: barnsite-application/2", "newer version"),
        (b"\x89PNG\r\n\x1a\n\0\0\0", "not a text file"),
        (HEADER + "name: a\nname: b", 'farm.yaml:3: "name" is given twice'),
        (HEADER + "filed_on: 1/1/2026\nFiled On: 1/2/2026", "repeats filed_on"),
        (HEADER + "herd: {dairy_cow: 1, dairy cows: 2}", '"dairy cows" again'),
        (HEADER + "plans:\n\ttraining: yes", "farm.yaml:3: This is not valid YAML"),
        (HEADER + 'county: "a\\e[31m\\nb"', '"a [31m b"'),
        (HEADER + "name: *farm", "refers to nothing"),
        (HEADER + "---\n" + HEADER, "second document"),
        (HEADER + "plans: yes", "should hold keys such as training"),
        (HEADER + "structures: [{id: a, kind: housing}, {id: A, kind: housing}]", "used twice"),
        (HEADER + "structures: [{id: a, kind: waste_storage, beside: {id: b}}]", "no other waste storage"),
        (HEADER + "structures: {id: a, kind: housing, odor: {practices: [natural_crust]}}", "For housing, use"),
        (HEADER + "ordinance: [{name: Town}, {kind: zoning}]", "each needs a name"),
        (HEADER + "ordinance: farm.yaml", "does not belong here"),
        (HEADER + "herd: none\ncensus: [{from: 1/1/2026, to: 2/1/2026}]", "Keep one"),
        (HEADER + "name: " + "[" * 30, "limit of 20 levels"),
        (
            HEADER + "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(9)),
            "aliases counted",
        ),
        (HEADER + "#" * 2_000_000, "limit of 2 MB"),
    ],
    ids=lambda value: value[-30:] if isinstance(value, str) else None,
)
def test_bad_input_is_refused_with_its_cause(problems, content, words):
    assert words in " ".join(problems(content))


def test_an_error_in_a_named_file_gives_that_files_line(problems, tmp_path):
    (tmp_path / "town.yaml").write_text("format: barnsite-ordinance/1\nname: Town\nsetbacks:\n  road_ft: far\n")
    assert problems(HEADER + "ordinance: town.yaml")[0].startswith("town.yaml:4: ordinance.setbacks.road_ft")


def test_a_confined_document_reads_nothing_outside_its_folder(problems):
    outside = (ROOT / "examples/dairy/town.yaml").as_posix()
    for path in (outside, "../town.yaml", "..\\town.yaml"):
        assert "outside" in problems(f"{HEADER}ordinance: '{path}'", confined=True)[0]


def test_scalars_stay_as_typed_and_anchors_merge(tmp_path):
    text = HEADER + "name: no\nstructures:\n- &a {id: 012, kind: housing, status: new}\n- {<<: *a, id: 1.10}\n"
    (tmp_path / "farm.yaml").write_text(text)
    document = load(tmp_path / "farm.yaml").document
    assert [document.name, *((s.id, s.status) for s in document.structures)] == ["no", ("012", "new"), ("1.10", "new")]
