# Invented, to show the keys.
format: barnsite-ordinance/1
name: Town of Example
kind: zoning
effective_on: 2007-01-01
incorporates_state_standards: true
threshold_au: 500
threshold_adopted_on: 2007-01-01
fees_usd: {review: 750, hearing: 250}
bond_usd: none
copies: 4
setbacks:
  effective_on: 2007-01-01
  property_line_ft: 100
  road_ft: 100
  property_line_1000au_ft: 200
  road_1000au_ft: 150
  waste_storage_ft: none
stricter_standards: none
