"""A review as terminal text, JSON and papers."""
