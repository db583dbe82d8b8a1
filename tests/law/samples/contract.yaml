# Invented, to show the keys.
format: barnsite-contract/1
number: "2026-014"
kind: cost_share
signed_on: 2026-04-15
landowner: {name: Example Farm LLC, address: 1 Example Rd, farmer: true, local_government: false}
hardship: none
practices:
  - id: yard
    practice: barnyard_runoff
    eligible_cost_usd: 40000
    grant_usd: 28000
    required_for_compliance: false
    other_funding: none
    fund: bond
    grant_year: 2026
  - {id: rye, practice: cover_crop, variant: single_terminated, acres: 80, years: 2, eligible_cost_usd: 7000,
     other_funding: none}
  - {id: move, practice: relocation, old_site_fix_usd: 90000, eligible_cost_usd: 60000, transport_usd: 4000,
     other_funding: none}
events:
  - {date: 2026-04-01, type: bids_taken}
  - {date: 2026-04-20, type: recorded}
  - {date: 2026-08-03, type: payment, id: pay-1, practice: yard, amount_usd: 12000, final: false, payee: landowner,
     landowner_paid: true, independent_benefit: true, certified_by: engineer}
