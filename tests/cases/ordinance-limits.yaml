# Model-derived from the rule and the readings.
base:
  format: barnsite-ordinance/1
  name: Case town
  kind: zoning
  effective_on: 2007-01-01
  incorporates_state_standards: true
  threshold_au: 500
  threshold_adopted_on: 2007-01-01
  fees_usd: {review: 750}
  bond_usd: none
  copies: 4
  stricter_standards: none
  setbacks: {effective_on: 2007-01-01, property_line_ft: 100, road_ft: 100,
             property_line_1000au_ft: 200, road_1000au_ft: 150, waste_storage_ft: none}
cases:
- {name: a fifth copy, given: {copies: 5}, findings: [[ATCP 51.30(3), "*", fails]]}
- {name: no copies, given: {copies: none}, findings: [[ATCP 51.30(3), "*", ok]]}
- {name: unknown copies, given: {copies: null}, findings: [[ATCP 51.30(3), "*", needs_facts]]}
- {name: a bond, given: {bond_usd: 5000}, findings: [[ATCP 51.30(4)(b), "*", fails], [ATCP 51.30(4)(a), "*", ok]]}
- {name: a bond of nothing, given: {bond_usd: 0}, findings: [[ATCP 51.30(4), "*", ok]]}
- {name: an unknown bond, given: {bond_usd: null}, findings: [[ATCP 51.30(4)(b), "*", needs_facts]]}
- {name: no fees, given: {fees_usd: none}, findings: [[ATCP 51.30(4), "*", ok]]}
- {name: a bond among the fees, given: {fees_usd: {review: 750, bond: 200}}, findings: [[ATCP 51.30(4)(b), "*", needs_decision]]}
- {name: a cent over, given: {fees_usd: {review: "$1,000.01"}}, findings: [[ATCP 51.30(4)(a), "*", fails]]}
- {name: an unknown fee, given: {fees_usd: {hearing: null}}, findings: [[ATCP 51.30(4), "*", needs_facts]]}
- {name: an unknown fee cannot save a high one, given: {fees_usd: {review: 1200, hearing: null}}, findings: [[ATCP 51.30(4), "*", fails]]}
- {name: an old zoning threshold, given: {threshold_au: 300, threshold_adopted_on: 2003-07-18}, findings: [[ATCP 51.02, "*", ok]]}
- {name: a day too late, given: {threshold_au: 300, threshold_adopted_on: 2003-07-19}, findings: [[ATCP 51.02, "*", fails]]}
- {name: an old license threshold, given: {kind: license, threshold_au: 300, threshold_adopted_on: 2001-01-01}, findings: [[ATCP 51.02, "*", fails]]}
- {name: an undated low threshold, given: {threshold_au: 300, threshold_adopted_on: null}, findings: [[ATCP 51.02, "*", needs_facts]]}
- {name: an undated license threshold, given: {kind: license, threshold_au: 499, threshold_adopted_on: null}, findings: [[ATCP 51.02, "*", fails]]}
- {name: a high threshold needs no date, given: {threshold_au: 1000, threshold_adopted_on: null, kind: null}, findings: [[ATCP 51.02, "*", ok]]}
- {name: an unknown threshold, given: {threshold_au: null}, findings: [[ATCP 51.02, "*", needs_facts]]}
- {name: unknown incorporation, given: {incorporates_state_standards: null}, findings: [[ATCP 51.10(2), "*", needs_facts]]}
- {name: nothing stricter, findings: [[ATCP 51.10(3), "*", not_applicable], [ATCP 51.10(2), "*", meets]]}
- {name: a foot over for small farms, given: {setbacks: {property_line_ft: 101}}, findings: [[ATCP 51.12(1)(a), "*", fails], [ATCP 51.12(1)(b), "*", ok]]}
- {name: a foot over for large farms, given: {setbacks: {property_line_1000au_ft: 201}}, findings: [[ATCP 51.12(1)(b), "*", fails], [ATCP 51.12(1)(a), "*", ok]]}
- {name: no setbacks, given: {setbacks: none}, findings: [[ATCP 51.12, "*", ok]]}
- {name: an unknown setback, given: {setbacks: {road_ft: null}}, findings: [[ATCP 51.12(1), "*", needs_facts]]}
- {name: a shorter storage setback, given: {setbacks: {waste_storage_ft: 200}}, findings: [[ATCP 51.12, "*", ok]]}
- {name: a storage setback at the state's, given: {setbacks: {waste_storage_ft: 350}}, findings: [[ATCP 51.12, "*", ok]]}
- {name: a longer storage setback, given: {setbacks: {waste_storage_ft: 351}}, findings: [[ATCP 51.12, "*", fails]]}
- name: a justified setback
  given: {setbacks: {road_ft: 300}, stricter_standards: [&strict {covers: setbacks, authorized: true, enacted_on: 2007-01-01, findings_adopted: true, findings_show_need: true}]}
  findings: [[ATCP 51.12, "*", ok], [ATCP 51.10(3), "*", ok]]
- {name: findings on another matter, given: {setbacks: {road_ft: 300}, stricter_standards: [{<<: *strict, covers: groundwater, subjects: other}]}, findings: [[ATCP 51.12(1), "*", fails]]}
- {name: no authority, given: {stricter_standards: [{<<: *strict, authorized: false}]}, findings: [[ATCP 51.10(3)(a), "*", fails]]}
- {name: no findings, given: {setbacks: {road_ft: 300}, stricter_standards: [{<<: *strict, findings_adopted: false}]}, findings: [[ATCP 51.10(3)(c), "*", fails], [ATCP 51.12(1), "*", fails]]}
- {name: no need shown, given: {stricter_standards: [{<<: *strict, findings_show_need: false}]}, findings: [[ATCP 51.10(3)(d), "*", fails]]}
- {name: unknown findings, given: {setbacks: {road_ft: 300}, stricter_standards: [{<<: *strict, findings_adopted: null}]}, findings: [[ATCP 51.10(3), "*", needs_facts], [ATCP 51.12(1), "*", needs_facts]]}
- {name: unknown stricter standards, given: {setbacks: {road_ft: 300}, stricter_standards: null}, findings: [[ATCP 51.12(1), "*", needs_facts]]}
- {name: the interface's keys settle it all, findings: [[ATCP 51, "*", ok]], provisional: [ATCP 51, false]}
