"""Damages an example at random, and takes it through its reader to every output. Only an `InputError` may come of it.

`python -m tests.files.fuzzing SECONDS` goes on for that long, and prints the seed of each fault.
"""

import contextlib
import io
import json
import random
import re
import shutil
import sys
import tempfile
import time
import traceback
import zipfile
from pathlib import Path

import xlsxwriter

from barnsite.core.errors import InputError
from barnsite.costshare.ledger import contract_in_ledger, ledger_of
from barnsite.files.documents.loading import load
from barnsite.files.documents.reviewing import review_loaded
from barnsite.files.ledger.gathering import read_records
from barnsite.files.yaml.reading import read_yaml
from barnsite.reports.ledger.as_json import ledger_as_json
from barnsite.reports.ledger.as_text import print_ledger
from barnsite.reports.ledger.as_workbook import ledger_tabs
from barnsite.reports.papers.kinds import render
from barnsite.reports.review.as_json import review_as_json
from barnsite.reports.review.as_text import print_review
from barnsite.reports.workbook import workbook_bytes
from tests.files.support import rewritten
from tests.support import ROOT, TODAY

NUMBERS = ["0", "1", "2", "0.000001", "0.01", "349.999", "1000", "99999", "999999999999", "-1", "1e-12", "1e999"]
DATES = ["1800-01-01", "2199-12-31", "2024-02-29", "2006-05-01", "2026-12-01", "2027-02-15", "1/1/70"]
WORDS = ["none", "?", "yes", "no", "=1+1", "#x[$*_`<b>\\", '"', "\u05d0\U0001f404", "x" * 300, "a b " * 900, "."]
ODD = [None, [], {}, [[]], {"a": None}, [None], "\0", "\ud800"]
BYTES = [b"", b",", b'"', b"\n", b"\xff", b"<", b"[", b"{", b"&a ", b"*a", b" #1", b"-", b":", b"\t", b"nan", b"null"]

DOCUMENTS = [
    *(
        "hogs/farm.yaml",
        "hogs/packet.yaml",
        "dairy/typed.yaml",
        "dairy/town.yaml",
        "county/rates.yaml",
        "county/guide/draft.yaml",
    ),
    *("case/decided.yaml", "case/deficient.yaml", "case/flawed-ordinance.yaml", "hillside/farm.yaml"),
    *(f"county/contracts/2026-01{number}.yaml" for number in (4, 5, 6, 7)),
]
TARGETS = {
    **{name: name for name in DOCUMENTS},
    "dairy/herd.csv": "dairy/typed.yaml",
    "dairy/fields.csv": "dairy/farm.yaml",
    "dairy/layers/fields.geojson": "dairy/farm.yaml",
    "census.xlsx": "census.yaml",
    "hogs.zip": "hogs.zip",
    **{f"dairy/layers/{name}": "dairy/farm.yaml" for name in ("homes.geojson", "wells.kml", "site-plan.dxf")},
    "hillside/layers/structures.geojson": "hillside/farm.yaml",
    "hillside/layers/roads.zip": "hillside/farm.yaml",
    **{
        f"county/spreadsheet/{name}": "county/spreadsheet/ledger.yaml"
        for name in ("projects.csv", "checks.csv", "ledger.yaml")
    },
}
"""Each file to damage, and the one to open."""


def prepared(folder):
    """A copy of the examples, with a census in a workbook and an exchange archive."""
    shutil.copytree(ROOT / "examples", folder, dirs_exist_ok=True)
    shutil.make_archive(folder / "hogs", "zip", folder / "hogs")
    (folder / "census.yaml").write_text("format: barnsite-application/1\ncensus: census.xlsx\n")
    with xlsxwriter.Workbook(folder / "census.xlsx") as book:
        sheet, dated = book.add_worksheet(), book.add_format({"num_format": "m/d/yyyy"})
        sheet.write_row("A1", ["From", "To", "Animal", "Head"])
        sheet.merge_range("A2:A3", 45658, dated)
        sheet.write_column("B2", [45900, 45950], dated)
        sheet.write_column("C2", ["Sows", "Boars"])
        sheet.write_formula("D2", "=700*2", None, 1400)
        sheet.write_row("D3", [12, 0.5], book.add_format({"num_format": "0"}))
    return folder


def _slots(data):
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        yield data, key
        if isinstance(value, dict | list):
            yield from _slots(value)


def _other_values(chance, data):
    """Mostly of the same kind, so that the review is reached."""
    slots = list(_slots(data))
    for holder, key in chance.sample(slots, chance.randint(1, 3)):
        old = str(holder[key])
        kin = [other[name] for other, name in slots if name == key]
        alike = DATES if re.match(r"\d{4}-\d\d-", old) else NUMBERS if re.match(r"[-$\d]", old) else WORDS
        holder[key] = json.loads(json.dumps(chance.choice(chance.choice([alike] * 4 + [kin, [None], ODD]))))
    return json.dumps(data, ensure_ascii=False).encode(errors="backslashreplace")


def _other_bytes(chance, content):
    for _ in range(chance.randint(1, 3)):
        words = [word.span() for word in re.finditer(rb"[\w./$]+", content)] or [(0, 0)]
        (start, end), (first, last) = chance.choice(words), chance.choice(words)
        typed = chance.choice(chance.choice([NUMBERS, NUMBERS, DATES, WORDS])).encode()
        new = chance.choice([typed, typed, content[first:last], chance.choice(BYTES)])
        content = content[:start] + new + content[end:]
    return content


def _damage(chance, path):
    if zipfile.is_zipfile(path) and chance.random() < 0.8:
        with zipfile.ZipFile(path) as archive:
            parts = [name for name in archive.namelist() if not re.search("theme|docProps|/$", name)]
        rewritten(path, lambda content: _other_bytes(chance, content), chance.choice(parts))
    elif path.suffix == ".yaml" and chance.random() < 0.85:
        path.write_bytes(_other_values(chance, read_yaml(path).data))
    else:
        path.write_bytes(_other_bytes(chance, path.read_bytes()))


def _use(path, with_pdf):
    if path.name == "ledger.yaml":
        records = read_records([path])
        entries = [contract_in_ledger(contract, TODAY) for contract, _ in records.contracts()]
        print_ledger(ledger := ledger_of(entries, records.allocations, TODAY, county="", year=None, notes=[]))
        json.dumps(ledger_as_json(ledger), allow_nan=False)
        workbook_bytes(ledger_tabs(ledger))
        return
    review = review_loaded(loaded := load(path), TODAY)
    print_review(review, path.name, everything=True)
    json.dumps(review_as_json(review), allow_nan=False)
    if with_pdf:
        render(loaded, TODAY)


def survives(folder, name, seed):
    """Whether the damaged file was still read. It is put back afterwards."""
    chance, path = random.Random(seed), folder / name
    original = path.read_bytes()
    try:
        _damage(chance, path)
        with contextlib.redirect_stdout(io.StringIO()):
            _use(folder / TARGETS[name], with_pdf=seed % 8 == 0)
    except InputError:
        return False
    finally:
        path.write_bytes(original)
    return True


def main(seconds):
    end, runs, read, faults = time.monotonic() + seconds, 0, 0, set()
    with tempfile.TemporaryDirectory() as scratch:
        folder = prepared(Path(scratch))
        while time.monotonic() < end:
            name, seed, runs = random.choice(list(TARGETS)), random.randrange(10**9), runs + 1
            try:
                read += survives(folder, name, seed)
            except Exception as error:
                if (place := traceback.extract_tb(error.__traceback__)[-1][:2]) not in faults:
                    faults.add(place)
                    print(name, seed, traceback.format_exc(-4), flush=True)
    print(f"{runs:,} damaged files, {read:,} of them read, and {len(faults)} faults")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(float(sys.argv[1])))
