"""Livestock facility siting, ch. ATCP 51: its documents, and one module for each standard."""
