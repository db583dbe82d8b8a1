# An invented contract, for cover crops and a nutrient plan at flat rates.
format: barnsite-contract/1
number: "2026-015"
kind: cost_share
county: Vernon
signed_on: 2026-05-04
landowner: {name: Ridge Top Grain, address: 2 Example Rd, farmer: yes, local_government: no}
purpose: Cover the ridge fields and plan their nutrients
location: An invented parcel in the Town of Example
complete_by: 2026-11-30
hardship: none
missing_terms: none
practices:
  - {id: rye, practice: cover_crop, variant: single_terminated, acres: 80, years: 1, eligible_cost_usd: 5200,
     other_funding: none, barred_costs: none, fund: seg, grant_year: 2026}
  - {id: plan, practice: nutrient_management, variant: new_plan, acres: 220, years: 4, eligible_cost_usd: 6000,
     other_funding: none, barred_costs: none, fund: seg, grant_year: 2026}
events:
  - {date: 2026-06-22, type: payment, id: pay-1, check: 1013, practice: plan, amount_usd: 8800, final: yes,
     payee: landowner, landowner_paid: yes, certified_by: practitioner, nutrient_plan_complies: yes}
  - {date: 2026-07-01, type: claim, covers: [pay-1]}
