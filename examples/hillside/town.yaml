# An invented town's ordinance, with one pair of setbacks for farms of every size.
format: barnsite-ordinance/1
name: Town of Spring Coulee
kind: license
effective_on: 2009-06-01
incorporates_state_standards: true
threshold_au: 500
threshold_adopted_on: 2009-06-01
fees_usd: {review: 1000}
bond_usd: none
copies: 2
setbacks:
  effective_on: 2009-06-01
  property_line_ft: 100
  road_ft: 100
  property_line_1000au_ft: none
  road_1000au_ft: none
  waste_storage_ft: none
stricter_standards: none
