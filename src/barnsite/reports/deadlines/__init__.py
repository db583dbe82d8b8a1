"""A case's deadlines as text, as JSON and as a calendar."""
