"""ATCP 51.14: odor."""
