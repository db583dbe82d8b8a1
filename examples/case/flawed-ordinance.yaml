# An invented ordinance that oversteps: in its threshold, a setback, a stricter standard, its fees and a bond.
format: barnsite-ordinance/1
name: Town of Stony Fork
kind: license
effective_on: 2026-02-01
incorporates_state_standards: true
enacted_on: 2026-01-13
filed_with_department_on: none
threshold_au: 300
threshold_adopted_on: 2026-01-13
fees_usd: {review: 1000, hearing: 250}
bond_usd: 50000
copies: 4
setbacks:
  effective_on: 2026-02-01
  property_line_ft: 100
  road_ft: 100
  property_line_1000au_ft: 200
  road_1000au_ft: 200
  waste_storage_ft: none
stricter_standards:
  - covers: groundwater monitoring
    subjects: other
    authorized: true
    enacted_on: 2026-01-13
    findings_adopted: false
    findings_show_need: false
