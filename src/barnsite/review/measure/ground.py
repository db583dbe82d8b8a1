"""What the mapped ground under a structure calls into question. Such maps are coarse, so they never fail a farm."""

from collections.abc import Callable, Iterator
from decimal import Decimal

import shapely

from barnsite.core.findings import Cure, Doubt, Evidence, Finding, Note, Remedy, Topic
from barnsite.core.messages import say
from barnsite.core.words import feet, listed, number, quoted, sentence, some_of
from barnsite.geo.features import Feature, Features
from barnsite.geo.ground import may_enclose
from barnsite.geo.site import Site
from barnsite.law.in_force import Law, Rule
from barnsite.law.registry import Rules
from barnsite.review.measure.farmstead import if_several, named
from barnsite.review.measure.result import hundredths
from barnsite.siting.documents.application import Application
from barnsite.siting.documents.structure import Structure
from barnsite.siting.doubts import CONSISTENCY, doubted
from barnsite.siting.setbacks.waters import WATERS, must_divert_near_water
from barnsite.siting.waste.susceptible import is_susceptible

RULES = Rules[Application, Structure, Site]()
"""Each is applied to every drawn structure."""
_MOVE = Cure(Remedy.MOVE_STRUCTURE)
_ZONED = {"floodplain": "ATCP 51.12(4)", "wetland": "ATCP 51.12(3)"}


@RULES.under(CONSISTENCY)
def in_floodplain_or_wetland(
    rule: Rule, application: Application, structure: Structure, site: Site
) -> Iterator[Finding]:
    """The application certifies that it complies with the zoning of both, which bears on what is built or altered."""
    if structure.status in ("existing", "closing"):
        return
    footprint = site.footprints[structure.id]
    for noun, cite in _ZONED.items():
        features = site.ground.unbuildable.get(noun, ())
        if under := [feature for feature in features if feature.shape.intersects(footprint)]:
            found = f"in a mapped {noun}" + if_several(feature.name for feature in under)
            inside = hundredths(shapely.union_all([feature.shape & footprint for feature in under]).area)
            extent = f"{number(inside, 0)} sq ft {found}" if inside >= 1 else found
            doubt = Doubt(f"{noun} at {structure.id}", f"complies with {noun} zoning", extent)
            message = sentence(f"{structure.name} stands {found}, where zoning may not allow it (s. {cite})")
            yield doubted(rule.on(Evidence.MEASURED).bearing_on(Topic.LOCATION), application, doubt, message).cured_by(
                _MOVE
            )


@RULES.under(CONSISTENCY)
def perhaps_on_wet_ground(rule: Rule, application: Application, structure: Structure, site: Site) -> Iterator[Finding]:
    """An open line does not say which side is wet, and a restriction on spreading may take in a margin."""
    if structure.status in ("existing", "closing"):
        return
    footprint, ground = site.footprints[structure.id], site.ground
    rule = rule.read("doubted_wet_ground").on(Evidence.MEASURED).bearing_on(Topic.LOCATION)
    for noun, cite in _ZONED.items():
        mapped, restricted = ground.unbuildable.get(noun, ()), ground.restricted.get(noun, ())
        is_asked_already = any(each.shape.intersects(footprint) for each in mapped)
        lines = (
            line for line in may_enclose([*mapped, *restricted], footprint) if not line.shape.intersects(footprint)
        )
        under = (each for each in restricted if each.shape.intersects(footprint) and not is_asked_already)
        signs = {
            "The map draws {} with open lines, which do not show on which side the ground is wet.": named(lines),
            "The restrictions on spreading show {} under it.": named(under),
        }
        if said := [sign.format(names) for sign, names in signs.items() if names]:
            found = listed(filter(None, signs.values()))
            doubt = Doubt(f"possible {noun} at {structure.id}", f"complies with {noun} zoning", found)
            message = sentence(f"{structure.name} may stand in a {noun}, where zoning may not allow it (s. {cite})")
            cure = f"Draw the {noun} as a closed outline in the {noun}s layer, or say why the structure is not in it."
            yield doubted(rule, application, doubt, " ".join([message, *said]), cure)


@RULES.under(CONSISTENCY)
def in_a_water(rule: Rule, application: Application, structure: Structure, site: Site) -> Iterator[Finding]:
    """The application certifies its shoreland zoning too, and that runoff is diverted from what lies near water."""
    if structure.status not in ("existing", "closing"):
        stated, bar = "complies with shoreland zoning", "Shoreland zoning may not allow that (s. ATCP 51.12(3))."
    elif must_divert_near_water(structure) is not False:
        stated, bar = "runoff is diverted", "Runoff must be diverted from it (s. ATCP 51.20(4))."
    else:
        return
    waters = (water for target in WATERS for water in site.layers.get(target, ()))
    if names := [water.name for water in waters if water.shape.intersects(site.footprints[structure.id])]:
        rule = rule.bearing_on(Topic.LOCATION, Topic.RUNOFF)
        doubt = Doubt(f"water at {structure.id}", stated, f"in {some_of(names)}")
        message = f"The map shows the navigable water {some_of(names)} within the outline of {structure.name}. {bar}"
        yield doubted(rule.on(Evidence.MEASURED), application, doubt, message)


@RULES.under(CONSISTENCY)
def on_shallow_soil(rule: Rule, application: Application, storage: Structure, site: Site) -> Iterator[Finding]:
    """Only unlined earthen storage is barred from a susceptible site, so only its answer is worth doubting."""
    shallow = _shallow_soils(rule.law, storage, site)
    if shallow and storage.susceptible_site is False and storage.construction == "earthen_unlined":
        doubt = Doubt(f"soil at {storage.id}", "not susceptible", shallow)
        message = f"The site of {storage.name} is said not to be susceptible, but the soil survey shows {shallow}."
        rule = rule.using(rule.law.number("susceptible_soil_depth")).on(Evidence.MEASURED).bearing_on(Topic.STORAGE)
        yield doubted(rule, application, doubt, message)


@RULES.under(CONSISTENCY)
def near_a_sinkhole(rule: Rule, application: Application, structure: Structure, site: Site) -> Iterator[Finding]:
    """The map does not say which way the ground slopes, nor whether a conduit is a karst feature."""
    if structure.status == "closing" or not site.ground.conduits:
        return
    if structure.kind == "animal_lot" and structure.drains_to_conduit is not True:
        stated, cite = "no runoff to a conduit", "ATCP 51.20(2)(b)"
        bar = "A lot's runoff may not reach one"
    elif structure.construction == "earthen_unlined" and is_susceptible(rule.law, structure).truth is not True:
        stated, cite = "not susceptible", "ATCP 51.18(1)"
        bar = "A karst feature so near may make the site susceptible, and then storage may not be unlined earth"
    else:
        return
    near, footprint = rule.law.number("susceptible_upslope"), site.footprints[structure.id]
    around = Features(site.ground.conduits).around(footprint)
    distances = {name: hundredths(distance) for name, (distance, _) in around.items()}
    if close := [f"{feet(far)} from {quoted(name)}" for name, far in distances.items() if near.holds_for(far)]:
        found, each = listed(close), "each " * (len(close) > 1)
        message = (
            sentence(f"{structure.name} is {found}, {each}a mapped conduit to groundwater") + f" {bar} (s. {cite})."
        )
        rule = rule.using(near).read("doubted_conduit").on(Evidence.MEASURED).bearing_on(rule.law.provision(cite).topic)
        yield doubted(rule, application, Doubt(f"conduit near {structure.id}", stated, found), message).cured_by(_MOVE)


def soil_notes(law: Law, storage: Structure, site: Site) -> Iterator[Note]:
    if shallow := _shallow_soils(law, storage, site):
        message = say(
            f"Under {storage.name}, the soil survey shows {shallow}. The site may be susceptible to groundwater ",
            "contamination, so have the soil tested and fill in ",
            Structure.mention("ground", f"structures.{storage.id}"),
            ".",
        )
        yield Note(message, "ATCP 51.18(1)", storage.id)


def _shallow_soils(law: Law, storage: Structure, site: Site) -> str:
    """In words; empty if there are none under it, or if it is no storage that will be used."""
    if storage.kind != "waste_storage" or storage.status == "closing":
        return ""
    shallow = law.number("susceptible_soil_depth")
    return _depths(storage, site, shallow.amount, lambda depth: shallow.holds_for(depth) is True)


def with_its_soil(law: Law, feed: Structure, site: Site) -> Structure:
    """Feed storage, with the soils under it on which a floor at grade would be too low."""
    if feed.kind != "feed_storage" or "floor_clearance" not in law:
        return feed
    least = law.number("floor_clearance")
    return feed.on_shallow_soil(_depths(feed, site, least.amount, lambda depth: least.holds_for(depth) is False))


def _depths(structure: Structure, site: Site, limit: Decimal, is_shallow: Callable[[Decimal], bool]) -> str:
    found, footprint = [], site.footprints[structure.id]
    mapped = [Feature(soil.name, soil.shape) for soil in site.ground.soils]
    edges = set(may_enclose(mapped, footprint))
    for soil, drawn in zip(site.ground.soils, mapped, strict=True):
        if not ((is_under := soil.shape.intersects(footprint)) or drawn in edges):
            continue
        name = soil.name if is_under else f"{soil.name} (drawn as an open line, so perhaps there)"
        for what, depth in (("bedrock", soil.bedrock_ft), ("the water table", soil.water_table_ft)):
            if isinstance(depth, Decimal) and is_shallow(depth):
                found.append(f"{what} {feet(depth, against=limit)} down in {name}")
        shallow = (column for column, depth in soil.other_depths if is_shallow(depth))
        found += (f"what may be a shallow depth in the column {quoted(column)} of {name}" for column in shallow)
    return listed(dict.fromkeys(found))
