"""How much of a map barnsite takes. Each limit is far above real use; past it, the refusal is quick."""

from barnsite.core.limits import MEGABYTE

FILE_BYTES = 4_000 * MEGABYTE
"""A GeoPackage, Shapefile or File Geodatabase, of which only the part near the site is read."""
TEXT_BYTES = 100 * MEGABYTE
"""GeoJSON, KML and DXF, which are read whole."""
TEXT_VERTICES = 2_500_000
XML_TAGS = 5_000_000
UNPACKED_BYTES = 1_000 * MEGABYTE
ARCHIVE_MEMBERS = 5_000

VERTICES = 5_000_000
"""In what is read of one layer for one site."""
FEATURES = 250_000
COUNTY_VERTICES = 25_000_000
"""In a layer that is read whole, to screen a county."""
COUNTY_FEATURES = 1_000_000
HOLDING_VERTICES = 100_000
STRUCTURE_VERTICES = 10_000
