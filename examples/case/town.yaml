# An invented town's ordinance, with what its letters need.
format: barnsite-ordinance/1
name: Town of Cedar Hollow
title: Livestock Facility Licensing Ordinance, No. 2009-02
decided_by: Town Board
contact:
  title: Town Clerk
  address: 100 Example Road, Cedar Hollow, WI 54600
  phone: 608-555-0142
  email: clerk@cedarhollow.example
kind: license
effective_on: 2009-06-01
incorporates_state_standards: true
enacted_on: 2009-05-12
filed_with_department_on: 2009-05-27
threshold_au: 500
threshold_adopted_on: 2009-05-12
fees_usd: {application: 1000}
bond_usd: none
copies: 4
setbacks:
  effective_on: 2009-06-01
  property_line_ft: 100
  road_ft: 100
  property_line_1000au_ft: 200
  road_1000au_ft: 150
  waste_storage_ft: none
stricter_standards: none
