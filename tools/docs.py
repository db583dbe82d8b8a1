"""Writes the pages of the manual that are made from the product's own data: `python tools/docs.py`."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from barnsite.core.figures import ApplicationFigures, ContractFigures
from barnsite.core.words import listed, long_date, spaced
from barnsite.files.documents.formats import FORMATS
from barnsite.files.documents.json_schema import schema_for
from barnsite.law import catalog
from barnsite.law.books import BOOKS, BookName, book
from barnsite.law.citations import printed_order
from barnsite.law.entries import link
from barnsite.reports.law.words import GRADE_MEANS, TREATMENT_MEANS, compared, dated
from barnsite.reports.review.json_schema import review_schema
from barnsite.siting.documents.herd import ANIMAL_NAMES

DOCS = Path(__file__).parent.parent / "docs"
_STAMP = "<!-- Written by tools/docs.py from the product's data. Change the data, not this page. -->"
_KINDS = {"flag": "yes or no", "distance": "ft, or a name and ft for each", "geojson": "GeoJSON"}
_BELOW = "the keys below"
_MOST_CHOICES = 70
_SHORT_NAMES = (
    "DATCP is the state's Department of Agriculture, Trade and Consumer Protection, and DNR is its Department of "
    "Natural Resources. Their rules are numbered ATCP and NR. A WPDES permit is one under the Wisconsin Pollutant "
    "Discharge Elimination System. NRCS is the federal Natural Resources Conservation Service, and CREP is the "
    "Conservation Reserve Enhancement Program. BARNY is a model of barnyard runoff, and SEG money is segregated money."
)

Schema = Mapping[str, Any]


def pages() -> dict[str, str]:
    every = {"law.md": _law(), "keys.md": _keys(), "figures.md": _figures()}
    return {name: "\n\n".join([_STAMP, *blocks]) + "\n" for name, blocks in every.items()}


def _table(headings: str, rows: Iterable[Iterable[str]]) -> str:
    columns = headings.split(", ")
    lines = [columns, ["---"] * len(columns), *rows]
    return "\n".join("| " + " | ".join(cell.replace("|", r"\|") for cell in line) + " |" for line in lines)


def _figures() -> Iterator[str]:
    yield "# Every figure"
    yield (
        "This page is for programmers. It lists the keys under `figures` in [a review's JSON](json.md#a-review). "
        "Decimals and money are strings, and dates are in the form `2026-03-31`. A figure that cannot be known is "
        "null, and one that has no bearing on the document may be absent."
    )
    schemas = review_schema()["properties"]["figures"]["properties"]
    for title, kind in (("An application", ApplicationFigures), ("A contract or an estimate", ContractFigures)):
        yield f"## {title}"
        yield _table("Figure, Meaning", (row for name in kind.__annotations__ for row in _figure(name, schemas[name])))


def _figure(key: str, schema: Schema) -> Iterator[tuple[str, str]]:
    yield f"`{key}`", schema["description"]
    for name, inner in schema.get("additionalProperties", {}).get("properties", {}).items():
        yield from _figure(f"{key}.ID.{name}", inner)


def _law() -> Iterator[str]:
    yield "# The law and its readings"
    yield (
        "This page lists every paragraph and number of the law that barnsite applies. Each summary is a paraphrase, "
        "and its link leads to the law's own words. barnsite is not legal advice. The commands `barnsite law list` "
        "and `barnsite law show CITE` print the same information."
    )
    yield _SHORT_NAMES
    yield (
        "Each item has a **grade**, which says how well barnsite knows it. Model-recalled means that the item comes "
        "from an AI model's memory."
    )
    yield _table("Grade, Meaning", GRADE_MEANS.items())
    yield "A finding that rests on recalled law is provisional until you [confirm that law](confirming.md)."
    yield "Each paragraph also has a **treatment**, which says what barnsite does with it."
    yield _table("Treatment, Meaning", TREATMENT_MEANS.items())
    for name in BOOKS:
        yield from _book(name)


def _book(name: BookName) -> Iterator[str]:
    law = book(name)
    readings = sorted(law.readings, key=lambda reading: printed_order(reading.cite))
    values = sorted(law.values, key=lambda value: printed_order(value.cite))
    urls = {provision.cite: provision.url for provision in law.provisions}
    yield f"## {law.title}"
    yield f"barnsite holds this law from {long_date(law.since)}."
    yield "### Readings"
    yield "Where the law can be read in two ways, barnsite reads it as below. A finding that depends on this says so."
    yield _table("Provision, Reading", ((_link(r.cite, urls.get(r.cite) or link(r.cite)), r.text) for r in readings))
    yield "### Provisions"
    yield _table(
        "Provision, Summary, Grade, Treatment",
        ((_link(p.cite, p.url), dated(p), p.grade, p.treatment) for p in catalog.provisions([name])),
    )
    yield "### Values"
    yield _table(
        "Provision, What it is, Value, Grade, Source",
        ((value.cite, dated(value), compared(value), value.grade, value.source) for value in values),
    )


def _link(text: str, url: str) -> str:
    return f"[{text}](<{url}>)"


def _keys() -> Iterator[str]:
    yield "# Every key"
    yield (
        "A **key** is the name of a question in one of [barnsite's files](formats.md), and you write the answer after "
        "it. A key that is left out or empty is unknown, and the word `none` says that there is none. A key that is "
        "not on this page is refused."
    )
    yield (
        "Capitals, spaces and punctuation do not matter in keys and choices. A number may have commas and its unit. "
        "A date may be written as 2026-03-31, 3/31/2026 or March 31, 2026. Where a list is asked for, you may give "
        "a single item. The path to another file starts from the folder of the file that names it."
    )
    yield (
        "`barnsite new KIND` writes a commented file to start from. `barnsite schema FORMAT` prints these keys as a "
        "JSON Schema, which some text editors use to suggest and check keys. Such an editor knows each key only as "
        "it is spelled here."
    )
    yield _SHORT_NAMES
    for name in FORMATS:
        schema = schema_for(name)
        yield f"## {name.capitalize()}"
        yield f"{schema['description'].splitlines()[0]} The file starts with `format: {schema['title']}`."
        yield from _blocks(schema, "", schema["$defs"], {})
    yield "## Animals"
    yield _table("Key, Animals", ((f"`{animal}`", name) for animal, name in ANIMAL_NAMES.items()))


def _blocks(block: Schema, path: str, blocks: Schema, first_at: dict[str, str]) -> Iterator[str]:
    """A block's table, then those of the blocks within it. Each is described once, where it is first met."""
    rows, within = [], []
    for name, key in block["properties"].items():
        if "const" in key:
            continue
        takes = _takes(key)
        if inner := _inner_block(key):
            if own_format := blocks[inner]["properties"].get("format", {}).get("const"):
                kind = own_format.removeprefix("barnsite-").partition("/")[0]
                takes = takes.replace(_BELOW, f"the keys of [{kind}](#{kind})")
            elif first_at.setdefault(inner, path + name) == path + name:
                within.append((path + name, blocks[inner]))
            else:
                takes = takes.replace(_BELOW, f"the keys of `{first_at[inner]}`")
        required = " Required." * (name in block.get("required", ()))
        rows.append((f"`{name}`", takes, key.get("description", "") + _scope(key) + required))
    yield _table("Key, Takes, Question", rows)
    for inner_path, inner_block in within:
        yield f"### `{inner_path}`"
        yield from _blocks(inner_block, f"{inner_path}.", blocks, first_at)


def _inner_block(key: Schema) -> str:
    holders = (key, key.get("items"), key.get("additionalProperties"))
    references = (holder["$ref"] for holder in holders if isinstance(holder, Mapping) and "$ref" in holder)
    return str(next(references, "")).rpartition("/")[2]


def _takes(key: Schema) -> str:
    others = ["a file"] * ("x-file" in key) + ["`none`"] * ("x-none" in key)
    default = {True: "yes", False: "no"}[key["default"]] if isinstance(key.get("default"), bool) else key.get("default")
    return "; or ".join([_kind(key), *others]) + ("" if default is None else f" ({default} if left out)")


def _kind(key: Schema) -> str:
    match kind := str(key.get("x-kind")):
        case "list":
            return f"a list ({_kind(key['items'])})"
        case "mapping" if isinstance(key.get("additionalProperties"), Mapping):
            return f"names, each with {_kind(key['additionalProperties'])}"
        case "block" | "mapping":
            return _BELOW
        case "choice" if len(key["examples"]) <= _MOST_CHOICES:
            return listed((f"`{choice}`" for choice in key["examples"]), "or")
        case "choice":
            return f"a name, such as `{key['examples'][0]}`"
        case "animals":
            return "a number for each [animal](#animals)"
        case "number":
            return str(key.get("x-unit") or kind)
    return _KINDS.get(kind, kind)


def _scope(key: Schema) -> str:
    """The structures, practices or events of which a key is asked."""
    scopes = [listed(map(spaced, names), "or") for mark, names in key.items() if _is_scope(mark, names)]
    return f" *For: {'; '.join(scopes)}.*" if scopes else ""


def _is_scope(mark: str, names: object) -> bool:
    return mark.startswith("x-") and isinstance(names, list)


if __name__ == "__main__":
    for name, text in pages().items():
        (DOCS / name).write_bytes(text.encode())
