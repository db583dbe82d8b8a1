# A county's allocations, and where its contracts are. `barnsite ledger` balances them.
format: barnsite-ledger/1
county:
allocations:
# - {year: 2026, fund: bond, amount_usd: 60000}
# - {year: 2026, fund: seg, amount_usd: 25000}

contracts:                    # folders, workbooks or CSV files; this file's own folder if empty

# Only for a spreadsheet whose headings or words barnsite does not know.
columns:
# contract: Project           # barnsite's column, then the county's heading
# signed_on: LCC signed
words:
# GWW: waterway               # the county's word, then barnsite's

# Only to answer what barnsite asks about a sheet.
tables:
# - {sheet: Payments (2), holds: nothing}
