# What a county sets for itself: its highest costs, its own funds, and its rules for maintenance.
# A contract names this file as its rate_schedule.
format: barnsite-rates/1
name:

# The highest costs on which the county bases its grants, under s. ATCP 50.40(16)(a).
# A contract gives each practice's quantity in these units.
costs:
# - {practice: waterway, cost_usd: 6.50, per: foot}
# - {practice: critical_area, cost_usd: 900, per: acre}        # acre and acre-year need no quantity
# - {practice: fencing, item: barbed wire, cost_usd: 3.25, per: foot}
# - {practice: fencing, item: electric, cost_usd: 1.90, per: foot}

# The county's own funds and the other grants that it pays from. Name bond or seg only to lower DATCP's rates.
funds:
# - name: Groundwater
#   source: county            # or dnr_runoff, state_program, government, private
#   order: 2                  # the lowest pays first, and DATCP's funds are 1
#   rates:
#     - {practice: well_decommissioning, percent: 20, cap_usd: 500}
#     - {practice: cover_crop, per_acre_usd: 25}
#     - {percent: 10}         # for every other practice

maintenance_years:            # where barnsite knows no period in the rule
inspect_every_years:          # if empty, one inspection falls due, in the last year of maintenance
