"""The file that says which public services to ask. `sources` does the asking."""

from typing import Annotated, TypeAlias
from urllib.parse import urlsplit

from barnsite.core.facts import NONE
from barnsite.core.parsers import parse_text
from barnsite.core.schema import Document, Flag, Maybe, OrNone, Parsed, Several, ask
from barnsite.core.words import quoted


def _parse_address(raw: object) -> str:
    text = parse_text(raw)
    try:
        parts = urlsplit(text)
        is_sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and " " not in text
    except ValueError:
        is_sound = False
    if not is_sound:
        raise ValueError(f"{quoted(raw)} is not a web address. Write the whole address, starting with https://.")
    if parts.username or parts.query or parts.fragment:
        raise ValueError(
            f"{quoted(raw)} has a password, a ? or a # in it. Give the service's address without that part."
        )
    return text.rstrip("/").removesuffix("/query")


Addresses: TypeAlias = Several[Annotated[str, Parsed(_parse_address, {"type": "string", "x-kind": "text"})]]


class Services(Document):
    """Where `barnsite fetch` asks for each layer. One that is left out has its usual address, and `none` has none."""

    FORMAT = "barnsite-services/1"

    defaults: OrNone[Flag] = ask(
        "May barnsite ask its usual services for whatever is not named here?", True, hint="Write none if not."
    )
    parcels: Maybe[Addresses] = ask("ArcGIS layers of tax parcels, with the same columns as the statewide parcel map.")
    roads: Maybe[Addresses] = ask("ArcGIS layers of roads.")
    navigable_lakes: Maybe[Addresses] = ask("ArcGIS layers of lakes.")
    navigable_streams: Maybe[Addresses] = ask("ArcGIS layers of streams.")
    neighbors: Maybe[Addresses] = ask("ArcGIS layers of buildings or address points.")
    private_wells: Maybe[Addresses] = ask("ArcGIS layers of private wells.")
    community_wells: Maybe[Addresses] = ask("ArcGIS layers of community wells.", hint="No usual service has them.")
    floodplains: Maybe[Addresses] = ask("ArcGIS layers of flood zones.")
    wetlands: Maybe[Addresses] = ask("ArcGIS layers of wetlands.")
    soils: Maybe[Addresses] = ask("The Soil Data Access service of the Natural Resources Conservation Service (NRCS).")
    imagery: Maybe[Addresses] = ask("An ArcGIS image service of aerial photos.")
    elevation: Maybe[Addresses] = ask("An ArcGIS image service of elevations.")
    geocoder: Maybe[Addresses] = ask("The Census Bureau's geocoder, which finds an address, the town and the county.")
    design_storm: Maybe[Addresses] = ask(
        "The Atlas 14 rainfall estimates of the National Oceanic and Atmospheric Administration (NOAA)."
    )
    precipitation: Maybe[Addresses] = ask("NOAA's monthly climate normals.")

    @property
    def uses_defaults(self) -> bool:
        return self.defaults is not NONE and self.defaults is not False
