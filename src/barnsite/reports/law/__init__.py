"""The books of law as text and as JSON, and the recalled law as a workbook to check."""
