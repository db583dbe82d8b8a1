"""The most that is taken from a service. docs/fetch.md states each."""

from barnsite.core.limits import MEGABYTE

ANSWER_BYTES = 2 * MEGABYTE
"""Of an address, a town, a table of rainfall or a layer's description."""
PICTURE_BYTES = 32 * MEGABYTE
FEATURES_BYTES = 64 * MEGABYTE
"""Of one page of features or of their ids, and of the soils."""

FEATURES = 500_000
"""Of one layer, as the positions and the pages are."""
POSITIONS = 30_000_000
PAGES_OF_IDS = 1_000
