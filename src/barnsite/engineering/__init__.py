"""Manure, storage and phosphorus arithmetic from published figures. It knows no law."""
