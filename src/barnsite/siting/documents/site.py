"""The map layers from which distances are measured."""

from barnsite.core.schema import Block


class SiteLayers(Block):
    """The `site` block."""
