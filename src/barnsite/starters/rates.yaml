# The highest costs on which a county bases its grants, under s. ATCP 50.40(16)(a).
# A contract names this file as its rate_schedule, and gives each practice's quantity in these units.
format: barnsite-rates/1
name:
costs:
# - {practice: waterway, cost_usd: 6.50, per: foot}
# - {practice: critical_area, cost_usd: 900, per: acre}        # acre and acre-year need no quantity
# - {practice: fencing, item: barbed wire, cost_usd: 3.25, per: foot}
# - {practice: fencing, item: electric, cost_usd: 1.90, per: foot}
