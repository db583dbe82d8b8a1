"""Coordinate systems, holdings and distances. Every shape here is in the feet of one county's system."""
