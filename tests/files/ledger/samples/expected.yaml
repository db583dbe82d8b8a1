# Invented spreadsheets, laid out as clerks lay them out.
- file: tracking.xlsx      # a sheet a year, a status column, one check for two practices, allocations across
  funds:
    2025 bond: {allocated_usd: 45000, committed_usd: "22890.35", paid_usd: "22890.35"}
    2025 seg: {allocated_usd: 20000, committed_usd: 12500, claimed_usd: 12500}
    2026 bond: {allocated_usd: 40000, committed_usd: 7490, left_usd: 32510}
    2026 seg: {committed_usd: 3000, paid_usd: 0}
- {file: copied-sheet.xlsx, funds: {2026 bond: {paid_usd: 7000}}, or_error: "Payments (2)"}
- {file: formula.xlsx, funds: {2026 bond: {committed_usd: "15641.97"}}}   # as the cell shows it
- {file: refund.xlsx, funds: {2026 bond: {paid_usd: 6500}}, or_error: repayment}
- {file: ach.xlsx, funds: {2026 bond: {paid_usd: 4500}}}
- {file: bare-total.xlsx, funds: {2026 bond: {paid_usd: 7000}}}
- {file: stacked.xlsx, funds: {2026 bond: {allocated_usd: 40000, paid_usd: 7000}}}
