"""Lists of mutants as TOML: the survivors of a run, and the equivalents. An entry of one will do for the other."""

import json
from collections.abc import Mapping
from pathlib import Path

import tomli

from tools.mutate.mutant import Fate, Mutant, Name

EQUIVALENT = Path(__file__).parent / "equivalent.toml"


def read_names(path: Path, *, with_reasons: bool = False) -> list[Name]:
    entries = tomli.loads(path.read_text("utf-8")).get("mutant", [])
    for number, entry in enumerate(entries, 1):
        for key in (*Name._fields, "reason") if with_reasons else Name._fields:
            if not entry.get(key):
                raise ValueError(f"mutant {number} has no {key}")
    return [Name(*(entry[key] for key in Name._fields)) for entry in entries]


def save_survivors(path: Path, survivors: Mapping[Mutant, Fate]) -> None:
    path.write_text("\n".join(_entry(mutant, fate) for mutant, fate in survivors.items()), "utf-8")


def _entry(mutant: Mutant, fate: Fate) -> str:
    keys = {"file": mutant.name.file, "line": mutant.line, **mutant.name._asdict(), "fate": fate}
    if mutant.recalled:
        keys["recalled"] = True
    return "[[mutant]]\n" + "".join(f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in keys.items())
