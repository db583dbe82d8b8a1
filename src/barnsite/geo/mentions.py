"""How a message refers to a map layer or to one of its settings: by its key, or as the office's map calls it."""

from barnsite.core.messages import mention
from barnsite.core.words import spaced

SETTING_WORDS = {
    "id_field": "“Which column names each feature?”",
    "owner_field": "“Which column names the owner?”",
    "right_of_way_ft": "“How wide is the right-of-way, in feet?”",
    "high_use": "“Tell high-use buildings from homes by this column”",
    "crs": "“Coordinate system”",
    "layer": "“Layer”",
    "added": "what was placed by hand",
}
CORRECTION_WORDS = {
    "not navigable": "Leave it out",
    "owned by operator": "Leave it out",
    "residence": "Count it as a neighbor's home",
    "high use": "Count it as a high-use building",
    "same_owner": "The farm's owner owns it",
    "other_owner": "Somebody else owns it",
}

FARM_PARCELS = mention("site.parcels.facility", "the farm's parcels", "site.parcels.facility")


def layer_named(key: str) -> str:
    """A layer of the site block, such as `private_wells`."""
    return mention(f"site.{key}", f"the {spaced(key)} layer", f"site.{key}")


def setting(layer_key: str, name: str) -> str:
    """One of a layer's keys, such as `id_field`."""
    words = SETTING_WORDS[name]
    if (layer_key, name) == ("parcels", "id_field"):
        words = "“Which column holds the parcel number?”"
    return mention(name, words, f"site.{layer_key}.{name}")


def add_correction(layer_key: str, treat_as: str) -> str:
    """The advice to override a feature of a layer, as the end of a sentence."""
    words = f"make the correction “{CORRECTION_WORDS[treat_as]}” on the map"
    return mention(f"add an override with treat_as: {treat_as}", words, f"site.{layer_key}.overrides")
