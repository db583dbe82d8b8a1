# A cost-share contract under ch. ATCP 50. `barnsite check` reviews it.
# An empty key is unknown, and the word none means that there is none.
format: barnsite-contract/1
number:                       # in quotes, such as "2026-014"
kind: cost_share              # or incentive, performance, other
county:
signed_on:                    # picks the law; leave it empty for a draft
landowner:
  name:
  address:
  farmer:                     # yes or no
  local_government:           # yes, if a local government owns the land
purpose:
location:                     # the legal description
# parcels: ["004-00765-0000"]
# watershed: LW02
# recipient: A tenant         # if the grant does not go to the landowner
complete_by:
hardship:                     # none, or {accountant_certified: yes, affidavit: yes}
missing_terms:                # none, once the written contract has every required term
# rate_schedule: rates.yaml   # the county's own highest costs and funds; `barnsite new rates` starts one

practices:
  - id: first                 # a short name of your own
    practice:                 # a key, name or section: barnyard_runoff, Cover crop, "50.96"
    eligible_cost_usd:
    grant_usd:                # the award; the maximum if empty
    required_for_compliance:  # with ss. NR 151.02 to 151.08
    other_funding:            # none, or [{source: dnr_runoff, amount_usd: 5000, same_costs: no}];
                              #   the other sources are government, state_program, county and private
    barred_costs:             # none, or any of wpdes_compliance, permit_fees, other
    fund:                     # bond, seg, or a fund of the rate schedule
    grant_year:
    maintenance_years:
    # nr151_code: "08"
    # For a cropping practice:
    # acres: 80
    # years: 2
    # variant: multi_species  # single_terminated, single_not_terminated; new_plan, silurian_update

# Add each event as it happens. Correct a mistake with a reversal, and not by deleting.
events:                       # none, until something has happened
# - {date: 2026-04-01, type: bids_taken}
# - {date: 2026-04-20, type: recorded}
# - {date: 2026-07-01, type: change_order, practice: first, change_usd: 700, eligible_cost_usd: 41000,
#    approved_beforehand: yes}
# - {date: 2026-08-03, type: payment, id: pay-1, check: 1041, practice: first, amount_usd: 12000, final: no,
#    payee: landowner, landowner_paid: yes, independent_benefit: yes, certified_by: engineer}
# - {date: 2026-08-10, type: claim, id: claim-1, covers: [pay-1]}
# - {date: 2026-09-15, type: reimbursement, covers: [claim-1]}
# - {date: 2029-06-01, type: inspected, result: maintained}
