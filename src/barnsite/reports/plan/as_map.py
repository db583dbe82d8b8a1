"""A plan as a picture, and as layers for a GIS."""

from collections.abc import Sequence
from pathlib import Path

from barnsite.core.messages import in_words, say
from barnsite.core.words import listed, number
from barnsite.files.disk import replacing, write_bytes
from barnsite.files.layers.writing import FeatureTable, write_layers
from barnsite.geo.site import Site
from barnsite.geo.systems import Shape, grown
from barnsite.planner.fixes.proof import Fix
from barnsite.planner.heat import Heat
from barnsite.planner.places import Place
from barnsite.reports.maps.drawing import png_of, svg_of
from barnsite.reports.maps.farm import structure_layers, surroundings
from barnsite.reports.maps.model import Map, MapLayer, Style
from barnsite.siting.documents.structure import Structure

BUILDABLE = Style("#7CC68D", "#1B6B3A", 0.8, opacity=0.85)
_SUGGESTED = Style("#FFFFFF", "#0B3D91", 1.3, "3 1.5", opacity=0.55)
_ZONE_COLORS = {
    "property_line": "#E8A598",
    "road": "#A592C9",
    "private_well": "#6FB1E4",
    "community_well": "#8E8FD8",
    "navigable_lake": "#58BCC4",
    "navigable_stream": "#58BCC4",
    "floodplain": "#4A7FC1",
    "wetland": "#8A9A4B",
}
_HEAT_COLORS = {-2: "#D6604D", -1: "#F9D27D", 0: "#BFE3EE", 1: "#86C1DE", 2: "#4F9BCB", 3: "#2B6CB0"}
_MARGIN_FT = 120
_UNDER_THE_AREAS = 2
"""So many of the surrounding layers are land. The rest are drawn on top."""


def suggested(place: Place, fixes: Sequence[Fix]) -> Shape | None:
    """Where the best move puts a structure or, for one that is not drawn, a place where it fits."""
    moves = (fix.change.footprints.get(place.structure.id) for fix in fixes if fix.kind == "move")
    return next(filter(None, moves), None) if place.drawn else place.site


def plan_map(
    site: Site, structures: Sequence[Structure], place: Place, fixes: Sequence[Fix], heat: Heat | None = None
) -> Map:
    assert site.holding, "a buildable area is part of a holding"
    area, name = place.area, place.structure.name
    zones = [
        MapLayer(zone.setback.words, Style(_ZONE_COLORS[zone.setback.target], opacity=0.45), [zone.shape])
        for zone in area.zones
    ]
    acres = f"{number(area.acres, 1)} acres"
    if heat:
        bands = [MapLayer(band.words, Style(_HEAT_COLORS[band.level]), [band.shape]) for band in heat.bands]
        areas = [*bands, MapLayer(f"Buildable, {acres}", Style(stroke=BUILDABLE.stroke), [area.shape])]
        title = f"Odor score with {name} centered at each spot{' (provisional)' if heat.recalled else ''}"
    else:
        areas = [*zones, MapLayer(f"Buildable, {acres}", BUILDABLE, [area.shape])]
        title = f"Where {name} may be built{' (provisional)' if area.provisional else ''}"
    around, moved = surroundings(site), suggested(place, fixes)
    layers = [
        *around[:_UNDER_THE_AREAS],
        *areas,
        *around[_UNDER_THE_AREAS:],
        *structure_layers(site, structures),
        MapLayer(f"Suggested place for {name}", _SUGGESTED, [moved] if moved else []),
    ]
    taken = listed(zone.setback.words.lower() for zone in area.zones) or "nothing"
    alt = f"{title}: {acres} of the holding. Left out is the land {taken}."
    return Map(alt, grown(site.holding.shape.bounds, _MARGIN_FT), layers, title=title)


def write_picture(path: Path, map_: Map) -> None:
    content = png_of(map_) if path.suffix.lower() == ".png" else svg_of(map_).encode()
    write_bytes(path, content)


def write_plan_layers(path: Path, site: Site, places: Sequence[Place], fixes: Sequence[Fix], heat: Heat | None) -> None:
    open_land = [place for place in places if not place.area.shape.is_empty]
    zones = [(place.structure.id, zone) for place in places for zone in place.area.zones]
    moved = {place.structure.id: shape for place in places if (shape := suggested(place, fixes))}
    tables = [
        FeatureTable(
            "buildable",
            [place.area.shape for place in open_land],
            [
                {
                    "structure": place.structure.id,
                    "acres": place.area.acres,
                    "provisional": place.area.provisional,
                    "caveats": in_words(say(*place.area.caveats, between=" ")),
                }
                for place in open_land
            ],
            BUILDABLE.stroke,
        ),
        FeatureTable(
            "excluded",
            [zone.shape for _, zone in zones],
            [
                {"rule": zone.setback.words, "structure": id_, "cite": zone.setback.cite, "acres": zone.acres}
                for id_, zone in zones
            ],
            _HEAT_COLORS[-2],
        ),
        FeatureTable("structures", list(site.footprints.values()), [{"structure": id_} for id_ in site.footprints]),
        FeatureTable("suggested", list(moved.values()), [{"structure": id_} for id_ in moved], _SUGGESTED.stroke),
    ]
    if heat:
        about = {"structure": heat.structure, "provisional": bool(heat.recalled)}
        rows = [{"odor_score": round(score, 1), **about} for _, score in heat.cells]
        tables.append(FeatureTable("odor", [cell for cell, _ in heat.cells], rows, _HEAT_COLORS[-1]))
    with replacing(path) as scratch:
        write_layers(scratch, tables, site.system)
