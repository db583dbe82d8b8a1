import unicodedata

import pytest

from barnsite.files.disk import Folder, decode
from barnsite.files.yaml.reading import parse_yaml
from tests.files.support import refused


@pytest.mark.parametrize(
    ("text", "data"),
    [
        ("{sow: 1,200, boar: 3}", {"sow": "1,200", "boar": "3"}),
        ("{need: 8,200,000 gal}", {"need": "8,200,000 gal"}),
        ("{amount_usd: $14,000.00}", {"amount_usd": "$14,000.00"}),
        ("{date: March 2, 2026, type: claim}", {"date": "March 2, 2026", "type": "claim"}),
        ("{101: 50,102: 60}", {"101": "50", "102": "60"}),
        ("facility: [004007650000, 1.10, 12E3]", {"facility": ["004007650000", "1.10", "12E3"]}),
        ("facility: [101, 102]", {"facility": ["101", "102"]}),
        ("coordinates: [[500,300]]", {"coordinates": [["500", "300"]]}),
        ("id: 'Barn #2'", {"id": "Barn #2"}),
        ("id: Barn  #2 is the other one", {"id": "Barn"}),
        ("id: Barn # 2 years old", {"id": "Barn"}),
        ("id: Barn #ask Joe", {"id": "Barn"}),
        ("sow: 700 #2025 count", {"sow": "700"}),
    ],
)
def test_values_arrive_whole(text, data):
    assert parse_yaml(text, "farm.yaml").data == data


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (
            "a: b\nid: Caf\N{LATIN SMALL LETTER E WITH ACUTE} barn #2",
            "farm.yaml:2: YAML drops everything from the # on",
        ),
        ("address: 12 Main St #B", 'leaves "12 Main St"'),
        ("id: pit # 2", 'leaves "pit"'),
        ("id: #1041\nsow: 5", "drops everything from the #"),
        ("lines: [1,200]", '"1,200" could be one value or two'),
        ("name: !Viva Farm", "starts with !"),
        ("{north:85, south: 90}", "colon"),
        ("a: &a " + "[" * 15 + "]" * 15 + "\nb: " + "[" * 15 + "*a" + "]" * 15, "limit of 20 levels"),
        (f"a: &a {'x' * 100_000}\nb: [{'*a, ' * 200}]", "aliases counted"),
        ("a: 1\n" * 1_000, "farm.yaml:202: The lines below were not checked"),
    ],
    ids=lambda value: value[:30],
)
def test_what_yaml_would_cut_short_or_multiply_is_refused(text, said):
    assert said in refused(parse_yaml, text, "farm.yaml")


def test_lines_in_two_encodings():
    name = "Jos\N{LATIN SMALL LETTER E WITH ACUTE}\n"
    assert decode(name.encode("utf-8-sig") + name.encode("cp1252"), "farm.yaml") == name * 2


def test_a_path_as_another_system_spells_it(tmp_path):
    name = "Caf\N{LATIN SMALL LETTER E WITH ACUTE} maps"
    (folder := tmp_path / unicodedata.normalize("NFD", name)).mkdir()
    (folder / "Herd.CSV").touch()
    typed = f"\N{LEFT DOUBLE QUOTATION MARK}{name}\\herd.csv\N{RIGHT DOUBLE QUOTATION MARK}"
    assert Folder(tmp_path, confined=True).file(typed).samefile(folder / "Herd.CSV")
