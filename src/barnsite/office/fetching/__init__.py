"""Mapping a farm or a county from public services. `sources` does the asking."""
