"""A county's cost-share records, read from ledger files, folders of contracts and its own spreadsheets."""
