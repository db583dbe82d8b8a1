# An invented contract, for the yearly rent of a harvestable buffer.
format: barnsite-contract/1
number: "2026-017"
kind: incentive
county: Vernon
signed_on: 2026-06-24
landowner: {name: Bottomland Hay, address: 4 Example Rd, farmer: yes, local_government: no}
purpose: Keep a hayed buffer along the river
location: An invented parcel in the Town of Example
complete_by: 2026-11-30
hardship: none
missing_terms: none
practices:
  - {id: buffer, practice: harvestable_buffer, acres: 4.5, years: 10, soil_rental_usd: 165, other_funding: none,
     barred_costs: none, fund: seg, grant_year: 2026, maintenance_years: 10,
     conditions: {by_eligible_water: yes, crep_eligible: no, years_farmed: 6, width_ft: 60}}
events: none
