# How to read a county's own spreadsheet. Every name and figure in it is invented.
format: barnsite-ledger/1
allocations:
  - {year: 2026, fund: bond, amount_usd: 40000}
  - {year: 2026, fund: seg, amount_usd: 12000}
contracts: [projects.csv, checks.csv]
columns:
  contract: Project
  signed_on: LCC signed
  grant_usd: State share
words:
  GWW: waterway
