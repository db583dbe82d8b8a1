"""The manual, read inside the office."""
