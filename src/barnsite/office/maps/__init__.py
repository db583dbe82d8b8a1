"""The county's layers, and the map of an application."""
