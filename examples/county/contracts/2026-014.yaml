# An invented contract, from bids to the final payment.
format: barnsite-contract/1
number: "2026-014"
kind: cost_share
county: Vernon
signed_on: 2026-04-15
landowner: {name: Coulee View Dairy LLC, address: 1 Example Rd, farmer: yes, local_government: no}
purpose: Keep barnyard runoff out of the creek
location: An invented parcel in the Town of Example
complete_by: 2026-11-30
hardship: none
missing_terms: none
practices:
  - id: yard
    practice: barnyard_runoff
    eligible_cost_usd: 40000
    grant_usd: 28000
    required_for_compliance: no
    other_funding: none
    barred_costs: none
    fund: bond
    grant_year: 2026
    maintenance_years: 10
    conditions: {wpdes_permit: no, brings_compliance: yes, avoidable_discharge: no, cheaper_way: no, nutrient_plan: yes}
events:
  - {date: 2026-04-01, type: bids_taken}
  - {date: 2026-07-30, type: recorded}
  - {date: 2026-08-03, type: payment, id: pay-1, check: 1041, practice: yard, amount_usd: 12000, final: no,
     payee: landowner, landowner_paid: yes, independent_benefit: yes, certified_by: engineer}
  - {date: 2026-08-10, type: claim, practice: yard, amount_usd: 12000}
  - {date: 2026-08-24, type: change_order, id: change-1, practice: yard, change_usd: 2100,
     eligible_cost_usd: 43000, approved_beforehand: yes}
  - {date: 2026-09-15, type: reimbursement, practice: yard, amount_usd: 12000}
  - {date: 2026-10-09, type: installed, practice: yard, actual_cost_usd: 42000}
  - {date: 2026-10-20, type: payment, id: pay-2, check: 1102, practice: yard, amount_usd: 17400, final: yes,
     payee: landowner, landowner_paid: yes, certified_by: engineer}
