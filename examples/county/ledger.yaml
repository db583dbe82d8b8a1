# These allocations, and every contract and landowner in this folder, are invented.
format: barnsite-ledger/1
county: Vernon
allocations:
  - {year: 2026, fund: bond, amount_usd: 60000}
  - {year: 2026, fund: seg, amount_usd: 35000}
contracts: contracts
