"""A plan as text, as JSON and as a map."""
