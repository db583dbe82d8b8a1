"""YAML: reading it with the line of each value, writing it, and changing some values in place."""
