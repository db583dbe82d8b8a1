"""ATCP 51.16 and 51.18: where waste is spread, and how it is stored."""
