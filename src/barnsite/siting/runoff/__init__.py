"""ATCP 51.20: runoff management."""
