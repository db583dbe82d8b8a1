"""Builds the Windows installer and zip on Linux. `tools.wine` tries them."""
