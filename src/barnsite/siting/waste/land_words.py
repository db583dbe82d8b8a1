"""The spreading land and its phosphorus balance, in sentences."""

import math
from collections.abc import Iterator
from decimal import Decimal

from barnsite.core.facts import Unknown, known_or
from barnsite.core.findings import Highlight, Note
from barnsite.core.messages import say
from barnsite.core.words import counted, listed, number
from barnsite.engineering.measures import ZERO
from barnsite.siting.animal_units import factor
from barnsite.siting.documents.herd import ANIMAL_NAMES
from barnsite.siting.documents.nutrients import Nutrients
from barnsite.siting.waste.balance import Spreading
from barnsite.siting.waste.land import SpreadingLand, some

NO_PLAN = "This only checks that the figures are credible. It is not a nutrient management plan."
_CITE = "ATCP 51.16(1)(a)1."


def acres_words(land: SpreadingLand) -> str:
    """How much land there is and what is stated of consent, or nothing while the acres are not known."""
    if isinstance(acres := land.offered, Unknown):
        return ""
    source = "The map shows" if land.is_mapped else "The application gives"
    fields = f" in {counted(len({t.id for t in land.usable}), 'field')}" * bool(
        land.usable and not known_or(land.unlisted, ZERO)
    )
    said = [f"{source} {'at most ' * bool(land.unchecked)}{number(acres, 1)} acres for spreading{fields}."]
    if land.unchecked:
        said.append(f"It may not show all {listed(land.unchecked)}.")
    if land.refused:
        said.append(f"The owner of {some([t.id for t in land.refused])} has not consented, so that land is left out.")
    stated = sum((known_or(tract.acres, ZERO) for tract in land.usable if tract.consent is True), ZERO)
    if land.unmeasured:
        said.append(f"The acres of {some([tract.id for tract in land.unmeasured])} are not given.")
    elif stated and stated == acres:
        said.append("All of it is stated to be the operator's own, or to have its owner's consent.")
    elif stated:
        said.append(f"For {number(acres - stated, 1, against=ZERO)} of those acres, no owner's consent is stated.")
    elif acres:
        said.append("No owner's consent is stated.")
    return " ".join(said)


def balance_words(spreading: Spreading) -> str:
    if not (balance := spreading.balance):
        return ""
    brings = f"The manure brings about {number(balance.manure_lb, 0)} lb of phosphate (P2O5) a year"
    said = [f"{brings}, and the crops take about {number(balance.taken_lb, 0)} lb."]
    if balance.acres_short:
        said.append(f"A balance needs {_needed(spreading)}.")
    return " ".join([*said, NO_PLAN])


def _needed(spreading: Spreading) -> str:
    balance = spreading.balance
    if not balance or balance.acres_needed is None:
        return "land that is cropped"
    short = math.ceil(balance.acres_short or 0)
    return f"about {math.ceil(balance.acres_needed):,} acres" + f", which is {short:,} more than there are" * bool(
        short
    )


def largest_herd_words(spreading: Spreading) -> str:
    """In animal units, and in head of the animal that makes up most of them."""
    farm, units, balance = spreading.farm, spreading.largest_herd_au, spreading.balance
    herd = {animal: head for animal, head in known_or(farm.size.herd, {}).items() if isinstance(head, int) and head}
    if units is None or not herd or not balance:
        return ""
    animal = max(herd, key=lambda each: herd[each] * factor(farm.law, each).amount)
    head = f"{math.floor(herd[animal] * (balance.herds_carried or 0)):,} {ANIMAL_NAMES[animal]}"
    return f"about {math.floor(units):,} animal units ({head}{' and the rest in proportion' * (len(herd) > 1)})"


def highlights(spreading: Spreading) -> Iterator[Highlight]:
    land, balance = spreading.land, spreading.balance
    if isinstance(acres := land.offered, Decimal):
        words = f"{'at most ' * bool(land.unchecked)}{number(acres, 0)} acres"
        if balance and balance.acres_needed is not None:
            short = math.ceil(balance.acres_short or 0)
            words += (
                f"; the phosphorus needs about {math.ceil(balance.acres_needed):,}"
                + f", so {short:,} short" * bool(short)
            )
        yield Highlight("spreading_land", "Spreading land", words, bool(balance) and not _cut_is_firm(spreading))


def _cut_is_firm(spreading: Spreading) -> bool:
    values = map(spreading.farm.law.number, ("very_high_soil_p", "very_high_soil_p_cut"))
    return all(value.firm for value in values) or not any(uptake.is_cut for uptake in spreading.uptakes)


def notes(spreading: Spreading) -> Iterator[Note]:
    if (balance := spreading.balance) and balance.acres_short != 0:
        carries = f" The land carries {herd}." if (herd := largest_herd_words(spreading)) else ""
        message = f"The manure brings more phosphorus than the crops remove. A balance needs {_needed(spreading)}."
        allowed = "A nutrient plan may allow more where soil tests or the phosphorus index are low."
        yield Note(f"{message}{carries} {allowed} {NO_PLAN}", _CITE)
    yield from _on_the_crops(spreading)
    yield from _on_the_names(spreading)
    yield from _unused_analyses(spreading)


def _on_the_crops(spreading: Spreading) -> Iterator[Note]:
    law, uptakes = spreading.farm.law, spreading.uptakes
    names = [uptake.tract.id if uptake.tract else "the unlisted land" for uptake in uptakes]
    named = list(zip(names, uptakes, strict=True))
    if cut := [name for name, uptake in named if uptake.is_cut]:
        level, share = law.number("very_high_soil_p"), law.number("very_high_soil_p_cut")
        recalled = "" if _cut_is_firm(spreading) else " Those two figures of NRCS standard 590 are model-recalled."
        message = f"The soil test is over {level.shown} on {some(cut)}, so the balance allows {share.shown} less there."
        yield Note(message + recalled, _CITE)
    most = law.number("doubted_phosphate")
    if rich := [name for name, uptake in named if most.holds_for(uptake.removal) is True]:
        yield Note(
            f"The crops on {some(rich)} would remove more than {most.shown} of P2O5. Check the yields and units."
        )
    bare = [name for name, uptake in named if isinstance(uptake.takes, Unknown)]
    if bare and spreading.balance:
        yield Note(
            f"A crop or a yield is missing for {some(bare)}, so the balance assumes that this land is like the rest."
        )
    elif not spreading.balance and any(uptake.rotation for uptake in uptakes):
        lacking = (spreading.p2o5_lb.exact, spreading.land.offered, *(uptake.takes for uptake in uptakes))
        lacking += tuple(tract.acres for tract in spreading.land.unmeasured)
        asked = dict.fromkeys(need.label for fact in lacking if isinstance(fact, Unknown) for need in fact.needs)
        yield Note(say("The phosphorus balance cannot be worked out yet.", *asked, between=" "))


def _on_the_names(spreading: Spreading) -> Iterator[Note]:
    land = spreading.land
    if land.undrawn:
        message = (
            f"The map has no field called {some([field.id for field in land.undrawn])}, so that land is not counted."
        )
        yield Note(f"{message} Draw it, or use the name that it has on the map.")
    with_fields = {tract.listed_owner.name for tract in land.tracts if tract.listed_owner}
    if idle := [o.name for o in spreading.farm.application.nutrients.landowners if o.name not in with_fields]:
        yield Note(
            f"No field is owned by {some(idle)}, so what is said of consent there is not used. Check the spelling."
        )
    if other := [t.id for t in land.tracts if t.is_disputed]:
        yield Note(f"The map names another owner for {some(other)} than is typed. The map's owner must consent.")


def _unused_analyses(spreading: Spreading) -> Iterator[Note]:
    nutrients, used = spreading.farm.application.nutrients, {supply.analysis for supply in spreading.supplies}
    keys = ("p2o5_lb_per_1000_gal", "p2o5_lb_per_ton")
    given = [(Nutrients.mention(key, "nutrients"), getattr(nutrients, key)) for key in keys]
    given += [
        (use.mention(keys[0], f"nutrients.storages.{use.id}"), use.p2o5_lb_per_1000_gal) for use in nutrients.storages
    ]
    if unused := [key for key, rate in given if isinstance(rate, Decimal) and rate not in used]:
        lead = (
            "An analysis counts only for manure whose yearly amount is known and that has no other analysis. Not used: "
        )
        yield Note(say(lead, listed(unused), "."))
