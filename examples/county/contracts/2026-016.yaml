# An invented contract, with the county's rate schedule, DNR money and an extension.
format: barnsite-contract/1
number: "2026-016"
kind: cost_share
county: Vernon
signed_on: 2026-06-10
landowner: {name: Hollow Creek Beef, address: 3 Example Rd, farmer: yes, local_government: no}
purpose: Heal a gully and get cattle across the creek
location: An invented parcel in the Town of Example
complete_by: 2026-11-30
hardship: none
missing_terms: none
rate_schedule: ../rates.yaml
practices:
  - {id: gully, practice: waterway, eligible_cost_usd: 17500, quantity: 2400, other_funding: none,
     barred_costs: none, fund: bond, grant_year: 2026, maintenance_years: 10}
  - {id: ford, practice: stream_crossing, eligible_cost_usd: 14000, required_for_compliance: no,
     other_funding: [{source: dnr_runoff, amount_usd: 4000, same_costs: no}],
     barred_costs: none, fund: bond, grant_year: 2026}
events:
  - {date: 2026-11-16, type: extended, practice: ford}
