"""The published figures in `data/`, each with its source and that source's grade."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from pathlib import Path
from typing import Any

import tomli

from barnsite.core.findings import Grade
from barnsite.core.words import spaced

P2O5_PER_P = Decimal("2.29")
_DATA = Path(__file__).parent / "data"


@dataclass(frozen=True, slots=True)
class Publication:
    title: str
    short: str
    grade: Grade


@dataclass(frozen=True, slots=True)
class BookFigure:
    summary: str
    amount: Decimal
    unit: str
    source: Publication


@dataclass(frozen=True, slots=True)
class Excretion:
    """What one animal of a kind makes."""

    daily: BookFigure
    """As it was published, by weight or by volume."""
    lb_per_day: Decimal
    weight_lb: Decimal | None
    """That of the animal, where the source allows the figure to be scaled by it."""
    p2o5_lb_per_ton: BookFigure


@dataclass(frozen=True, slots=True)
class Crop:
    unit: str
    p2o5_lb_per_unit: BookFigure


@cache
def _read(name: str) -> dict[str, Any]:
    return tomli.loads((_DATA / f"{name}.toml").read_text("utf-8"), parse_float=Decimal)


@cache
def _publication(id_: str) -> Publication:
    keys = _read("sources")[id_]
    return Publication(keys["title"], keys["short"], Grade(keys["grade"]))


@cache
def figure(id_: str) -> BookFigure:
    """One that stands alone, such as `density`."""
    keys = _read("manure")[id_]
    return BookFigure(keys["summary"], Decimal(keys["value"]), keys["unit"], _publication(keys["source"]))


@cache
def excretions() -> Mapping[str, Excretion]:
    """By kind of animal. A kind that no source covers is absent."""
    return {animal: _excretion(keys) for animal, keys in _read("manure")["animals"].items()}


def _excretion(keys: Mapping[str, Any]) -> Excretion:
    by_weight = "lb" in keys
    amount, unit = (Decimal(keys["lb"]), "lb a day") if by_weight else (Decimal(keys["cuft"]), "cu ft a day")
    daily = BookFigure(f"Manure from {keys['summary']}", amount, unit, _publication(keys["source"]))
    weight = Decimal(keys["weight_lb"]) if "weight_lb" in keys else None
    pounds = amount if by_weight else amount * figure("density").amount
    return Excretion(daily, pounds, weight, _phosphate(_read("manure")["phosphate"][keys["phosphate"]]))


def _phosphate(keys: Mapping[str, Any]) -> BookFigure:
    summary = f"P2O5 in the manure of {keys['summary']}"
    if "p" in keys:
        summary += f", {keys['p']} lb of P times {P2O5_PER_P}"
    amount = keys["p"] * P2O5_PER_P if "p" in keys else Decimal(keys["p2o5"])
    return BookFigure(summary, amount, "lb a ton", _publication(keys["source"]))


@cache
def crops() -> Mapping[str, Crop]:
    table = _read("crops")

    def removal(name: str, keys: Mapping[str, Any]) -> BookFigure:
        summary = f"P2O5 that a harvest of {spaced(name)} removes"
        return BookFigure(summary, Decimal(keys["p2o5"]), f"lb a {keys['measure']}", _publication(table["source"]))

    return {name: Crop(keys["unit"], removal(name, keys)) for name, keys in table["crops"].items()}
