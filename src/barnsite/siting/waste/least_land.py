"""The spreading land as it would be, if every sign that it is less than it is counted told the truth."""

import re
from dataclasses import replace
from decimal import Decimal

from barnsite.core.facts import Unknown, known_or
from barnsite.core.words import number, quoted
from barnsite.engineering.measures import ZERO
from barnsite.siting.documents.nutrients import Nutrients
from barnsite.siting.documents.spreading import FieldOwner, Land, field_key, owner_key
from barnsite.siting.waste.land import some, spreading_land

_WORD = re.compile(r"\d+|[^\W\d_]+")
_ANY_FIELD = {"field", "fld", "no", "the"}
_OF_A_COPY = re.compile(
    r"(?i)(?<!\d)20\d\d(?!\d)|(?<![a-z])(spring|summer|fall|winter|copy( of)?)(?![a-z])|\(\d\)$|\.0+$"
)
"""What may be all that tells two entries of one field apart."""
_ANY_OWNER = {"and", "llc", "inc", "trust", "farm", "farms", "mr", "mrs", "ms", "the", "family"}


def less_on_the_map(nutrients: Nutrients, excess: Decimal) -> Nutrients:
    """The first to go is land for which no consent is stated, since a total may well leave that out."""
    fields = []
    for tract in sorted(spreading_land(nutrients).tracts, key=lambda each: each.consent is True):
        if tract.mapped and isinstance(tract.acres, Decimal):
            lost = ZERO if tract.consent is False else min(excess, tract.acres)
            fields.append(replace(tract.mapped, spreadable_acres=tract.acres - lost))
            excess -= lost
    return nutrients.with_mapped(fields)


def at_the_least(nutrients: Nutrients) -> tuple[Nutrients, list[str]]:
    """The land if every sign means the worst, and each sign as a clause."""
    signs: list[str] = []
    if not nutrients.spreading_land:
        return nutrients, signs
    of_the_acres = (_within_each_field, _without_barred_ground, _only_the_listed, _as_remarked, _each_field_once)
    of_the_map = (_refused_off_the_map, _limited_off_the_map)
    for suppose in (*of_the_acres, _with_refusals, _named_for_refusers, *of_the_map):
        nutrients = suppose(nutrients, signs)
    return nutrients, signs


def _listed(fields: tuple[Land, ...]) -> Decimal:
    return sum((known_or(land.acres, ZERO) for land in fields), ZERO)


def _with_fields(nutrients: Nutrients, fields: list[Land]) -> Nutrients:
    """The stated total loses what its fields lose."""
    lost = max(_listed(nutrients.spreading_land) - _listed(tuple(fields)), ZERO)
    return nutrients.but(spreading_land=tuple(fields), spreading_acres=nutrients.spreading_acres - lost)


def _within_each_field(nutrients: Nutrients, signs: list[str]) -> Nutrients:
    counted = dict[str, Decimal]()
    for tract in spreading_land(nutrients).tracts:
        if tract.typed:
            counted[tract.typed.id] = counted.get(tract.typed.id, ZERO) + known_or(tract.acres, ZERO)
    fields = nutrients.spreading_land
    over = [f.id for f in fields if f.whole_acres is not None and f.whole_acres < counted.get(f.id, ZERO)]
    signs += [f"more acres are counted for {some(over)} than the whole field has"] * bool(over)
    return _with_fields(nutrients, [land.but(acres=land.whole_acres) if land.id in over else land for land in fields])


def _without_barred_ground(nutrients: Nutrients, signs: list[str]) -> Nutrients:
    """A stated total above the spreadable acres may be that of the whole fields."""
    fields, stated = nutrients.spreading_land, nutrients.spreading_acres
    barred = sum((f.whole_acres - f.acres for f in fields if f.whole_acres and isinstance(f.acres, Decimal)), ZERO)
    if nutrients.mapped is None and isinstance(stated, Decimal) and (over := min(barred, stated - _listed(fields))) > 0:
        signs.append(f"{number(barred)} acres take no manure but may be in the stated total")
        return nutrients.but(spreading_acres=stated - over)
    return nutrients


def _only_the_listed(nutrients: Nutrients, signs: list[str]) -> Nutrients:
    """A list that holds most of the stated total may be meant to be whole, and to have shrunk since."""
    fields, stated = nutrients.spreading_land, nutrients.spreading_acres
    if nutrients.mapped is not None or isinstance(stated, Unknown) or any(isinstance(f.acres, Unknown) for f in fields):
        return nutrients
    if not stated <= 2 * _listed(fields) < 2 * stated:
        return nutrients
    signs.append(f"no field accounts for {number(stated - _listed(fields))} of the stated acres")
    return nutrients.but(spreading_acres=_listed(fields))


def _as_remarked(nutrients: Nutrients, signs: list[str]) -> Nutrients:
    fields, said = [], dict[str, list[str]]()
    for land in nutrients.spreading_land:
        fewer = [each for each in land.remarks if not isinstance(land.acres, Decimal) or each.acres < land.acres]
        fields.append(land.but(acres=min(each.acres for each in fewer)) if fewer else land)
        for remark in fewer:
            said.setdefault(remark.text, []).append(land.id)
    signs += [f"{quoted(text)} may limit the acres of {some(ids)}" for text, ids in said.items()]
    return _with_fields(nutrients, fields)


def _likeness(id_: str) -> tuple[str, ...]:
    """Equal for `Field 01-A` and `1a`, and not for `1-1` and `11`."""
    return tuple(word.lstrip("0") for word in _WORD.findall(id_.casefold()) if word not in _ANY_FIELD)


def _each_field_once(nutrients: Nutrients, signs: list[str]) -> Nutrients:
    """On a map no ground counts twice, but what is typed under another spelling would be lost."""
    fields, first = [], dict[object, str]()
    drawn = {_likeness(field.id): field.id for field in nutrients.mapped or ()}
    exact = {field_key(field.id) for field in nutrients.mapped or ()}
    for land in nutrients.spreading_land:
        words, supposed = _likeness(land.id), land
        if nutrients.mapped is None:
            as_a_copy = (_likeness(_OF_A_COPY.sub(" ", land.id)), known_or(land.acres, None))
            twins = [first.setdefault(key, land.id) for key in (words, as_a_copy)]
            if twin := next((each for each in twins if each != land.id), None):
                signs.append(f"{quoted(twin)} and {quoted(land.id)} may be one field")
                supposed = land.but(acres=ZERO)
        elif field_key(land.id) not in exact and words in drawn:
            signs.append(f"{quoted(land.id)} may be the map's {quoted(drawn[words])}")
            supposed = land.but(id=drawn[words])
        fields.append(supposed)
    return _with_fields(nutrients, fields)


def _with_refusals(nutrients: Nutrients, signs: list[str]) -> Nutrients:
    refusers = [owner.name for owner in nutrients.landowners if owner.consent is False]
    others = {owner_key(t.owner): t.owner for t in spreading_land(nutrients).usable if not t.listed_owner}
    alike = {name: refuser for name in others.values() for refuser in refusers if _may_be_one(name, refuser)}
    signs += [f"{quoted(name)} may be the owner {quoted(refuser)} who refused" for name, refuser in alike.items()]
    return nutrients.but(landowners=(*nutrients.landowners, *(FieldOwner(name=name, consent=False) for name in alike)))


def _named_for_refusers(nutrients: Nutrients, signs: list[str]) -> Nutrients:
    """A field that has no owner may go by its owner's name."""
    refusers, fields = [owner.name for owner in nutrients.landowners if owner.consent is False], []
    for land in nutrients.spreading_land:
        words = set() if land.owner or land.consent is False else _name_words(land.id)
        if refuser := next((name for name in refusers if any(len(w) > 2 for w in words & _name_words(name))), None):
            signs.append(f"{quoted(land.id)} may belong to {quoted(refuser)}, who refused")
        fields.append(land.but(consent=False) if refuser else land)
    return nutrients.but(spreading_land=tuple(fields))


def _refused_off_the_map(nutrients: Nutrients, signs: list[str]) -> Nutrients:
    """The map may hold it under another name. One with no acres, or none left, may be the largest field."""
    refused = [land for land in spreading_land(nutrients).undrawn if _is_refused(land, nutrients)]
    if not (refused and nutrients.mapped):
        return nutrients
    signs.append(
        f"consent is refused for {some([land.id for land in refused])}, which the map may show by another name"
    )
    largest = max(field.spreadable_acres for field in nutrients.mapped)
    return less_on_the_map(nutrients, sum((known_or(land.acres, ZERO) or largest for land in refused), ZERO))


def _is_refused(land: Land, nutrients: Nutrients) -> bool:
    refusers = {owner_key(owner.name) for owner in nutrients.landowners if owner.consent is False}
    return land.consent is False or owner_key(land.owner) in refusers


def _limited_off_the_map(nutrients: Nutrients, signs: list[str]) -> Nutrients:
    """The map may hold it under another name, or in two parts, with more acres than are typed for it."""
    land = spreading_land(nutrients)
    typed = tuple(each for each in land.undrawn if isinstance(each.acres, Decimal) and not _is_refused(each, nutrients))
    untyped = sorted((known_or(tract.acres, ZERO) for tract in land.usable if not tract.typed), reverse=True)
    if (excess := sum(untyped[: 2 * len(typed)], ZERO) - _listed(typed)) <= 0:
        return nutrients
    signs.append(f"the map may show {some([each.id for each in typed])} by another name, and with more acres")
    return less_on_the_map(nutrients, excess)


def _name_words(name: str) -> set[str]:
    return set(_WORD.findall(name.casefold())) - _ANY_OWNER


def _may_be_one(name: str, other: str) -> bool:
    """Whether they share a word, and each word of the shorter name starts like one of the longer."""
    short, long = sorted(map(_name_words, (name, other)), key=len)
    shared = any(len(word) > 1 for word in short & long)
    return shared and all(any(word.startswith(each) or each.startswith(word) for each in long) for word in short)
