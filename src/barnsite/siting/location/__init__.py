"""ATCP 51.12: where livestock structures may stand."""
