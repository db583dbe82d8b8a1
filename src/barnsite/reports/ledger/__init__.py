"""A county's ledger as text, as JSON and as a workbook."""
