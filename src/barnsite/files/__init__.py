"""Reads what people save into documents, with errors that name the line or the cell."""
