# An invented proposal: the same town, with a longer setback for waste storage and the findings that it takes.
format: barnsite-ordinance/1
name: Proposal for Spring Coulee
kind: license
effective_on: 2009-06-01
incorporates_state_standards: true
threshold_au: 500
threshold_adopted_on: 2009-06-01
fees_usd: {review: 1000}
bond_usd: none
copies: 2
setbacks:
  effective_on: 2027-07-01
  property_line_ft: 100
  road_ft: 100
  property_line_1000au_ft: none
  road_1000au_ft: none
  waste_storage_ft: 500
stricter_standards:
  - {covers: setbacks, authorized: true, enacted_on: 2027-07-01, findings_adopted: true, findings_show_need: true}
