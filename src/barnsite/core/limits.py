"""How much input barnsite takes. Each limit is far above real use; past it, the refusal is quick."""

MEGABYTE = 1_000_000

DOCUMENT_BYTES = 2 * MEGABYTE
DOCUMENT_DEPTH = 20
DOCUMENT_VALUES = 100_000
"""Counted after YAML aliases are expanded, so that aliases cannot multiply a small file."""
TEXT_LENGTH = 10_000
LARGEST_NUMBER = 10**12
STRUCTURES = 500
CENSUS_PERIODS = 5_000
CENSUS_GROUPS = 200

TABLE_BYTES = 50 * MEGABYTE
TABLE_UNPACKED_BYTES = 200 * MEGABYTE
TABLE_CELLS = 5_000_000
TABLE_ROWS = 1_048_576
TABLE_COLUMNS = 16_384
"""As many rows and columns as a spreadsheet has."""
WORKBOOK_PARTS = 5_000
WORKBOOK_STYLES_BYTES = 20 * MEGABYTE

PROBLEMS = 200
"""Once so many are found, the search for more may stop."""
CASE_ITEMS = 500
"""Of a case's events, of its notices and of its conditions."""
