# What follows an approval. Model-derived, but for the shapes of those marked 'published'.
base:
  format: barnsite-application/1
  name: Case farm
  county: Vernon
  filed_on: 2026-03-02
  ordinance:
    name: Case town
    kind: zoning
    effective_on: 2007-01-01
    incorporates_state_standards: true
    threshold_au: 500
    threshold_adopted_on: 2007-01-01
    stricter_standards: none
    setbacks: {effective_on: 2007-01-01, property_line_ft: 100, road_ft: 100,
               property_line_1000au_ft: 200, road_1000au_ft: 150, waste_storage_ft: none}
  facility: {kind: new, wpdes: none}
  plans: {training: true, incident_response: true, odor_management: false}
cases:
- name: a later census counts related facilities, as the approval did
  given:
    herd: {beef_steer_or_cow: 700}
    facility: {others: [{id: heifers, related: true, herd: {beef_steer_or_cow: 250}}]}
    events: [{date: 2026-03-10, type: declared_complete}, {date: 2026-05-01, type: approved}]
    later_census: [{from: 2026-06-01, to: 2026-12-01, herd: {beef_steer_or_cow: 900}}]
  findings: [[ATCP 51.04, "*", fails]]
- name: a barn that grows by 20% must be begun in two years too
  given:
    herd: {beef_steer_or_cow: 700}
    filed_on: 2024-03-02
    structures: [{id: barn, kind: housing, status: existing, built_on: 1999-01-01, previous_area_sqft: 50000, area_sqft: 60000}]
    events: [{date: 2024-03-10, type: declared_complete}, {date: 2024-05-01, type: approved}, {date: 2024-08-01, type: populating_started}]
  findings: [[ATCP 51.08(2), "*", needs_decision]]
- name: "published: the review board upholds a permit and strikes conditions"
  given:
    herd: {beef_steer_or_cow: 700}
    filed_on: 2006-05-02
    events:
    - {date: 2007-02-08, type: declared_complete}
    - {date: 2007-03-27, type: approved}
    - {date: 2007-04-20, type: appealed}
    - {date: 2007-08-27, type: appeal_concluded, outcome: modified}
  figures: {deadlines.start_by: "2009-08-27"}
- name: "published: an approval is rescinded"
  given:
    herd: {beef_steer_or_cow: 700}
    filed_on: 2013-09-16
    events: [{date: 2013-09-16, type: received}, {date: 2013-10-14, type: approved}, {date: 2013-11-25, type: rescinded}]
  figures: {may_populate: false}
