# These costs are invented.
format: barnsite-rates/1
name: Highest costs for 2026
costs:
  - {practice: waterway, cost_usd: 6.50, per: foot}
  - {practice: critical_area, cost_usd: 900, per: acre}
  - {practice: fencing, item: barbed wire, cost_usd: 3.25, per: foot}
  - {practice: fencing, item: electric, cost_usd: 1.90, per: foot}
