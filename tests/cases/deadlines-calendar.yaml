# Model-derived from the rule and the readings.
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
  herd: {dairy_cow: 500}
cases:
- name: received only
  given:
    filed_on: 2026-03-02
    events: [{date: 2026-03-02, type: received}]
  figures: {deadlines.completeness_notice: "2026-04-16", deadlines.decision: null, deadlines.appeal: null, deadlines.department_filing: null, deadlines.start_by: null}
- name: no clock runs without an event
  given:
    filed_on: 2026-03-02
    events: null
  figures: {deadlines.completeness_notice: null, deadlines.decision: null}
- name: a Saturday stays for the town's notice
  given:
    filed_on: 2026-03-04
    events: [{date: 2026-03-04, type: received}]
  figures: {deadlines.completeness_notice: "2026-04-18"}
- name: a Sunday moves
  given:
    filed_on: 2026-03-05
    events: [{date: 2026-03-05, type: received}]
  figures: {deadlines.completeness_notice: "2026-04-20"}
- name: a Saturday stays for the decision
  given:
    filed_on: 2026-03-02
    events: [{date: 2026-03-02, type: received}, {date: 2026-03-22, type: declared_complete}]
  figures: {deadlines.decision: "2026-06-20"}
- name: Juneteenth moves the decision to a Saturday
  given:
    filed_on: 2026-03-02
    events: [{date: 2026-03-02, type: received}, {date: 2026-03-21, type: declared_complete}]
  figures: {deadlines.decision: "2026-06-20"}
- name: a Saturday holiday moves past Sunday
  given:
    filed_on: 2026-03-02
    events: [{date: 2026-03-02, type: received}, {date: 2026-04-05, type: declared_complete}]
  figures: {deadlines.decision: "2026-07-06"}
- name: a Sunday holiday takes Monday too
  given:
    filed_on: 2027-03-02
    events: [{date: 2027-03-02, type: received}, {date: 2027-04-05, type: declared_complete}]
  figures: {deadlines.decision: "2027-07-06"}
- name: the partisan primary
  given:
    filed_on: 2026-05-01
    events: [{date: 2026-05-01, type: received}, {date: 2026-05-13, type: declared_complete}]
  figures: {deadlines.decision: "2026-08-12"}
- name: no primary in an odd year
  given:
    filed_on: 2025-05-01
    events: [{date: 2025-05-01, type: received}, {date: 2025-05-14, type: declared_complete}]
  figures: {deadlines.decision: "2025-08-12"}
- name: the general election
  given:
    filed_on: 2026-08-01
    events: [{date: 2026-08-01, type: received}, {date: 2026-08-05, type: declared_complete}]
  figures: {deadlines.decision: "2026-11-04"}
- name: Good Friday does not count
  given:
    filed_on: 2026-01-02
    events: [{date: 2026-01-02, type: received}, {date: 2026-01-03, type: declared_complete}]
  figures: {deadlines.decision: "2026-04-03"}
- name: nor does Christmas Eve
  given:
    filed_on: 2026-09-01
    events: [{date: 2026-09-01, type: received}, {date: 2026-09-25, type: declared_complete}]
  figures: {deadlines.decision: "2026-12-24"}
- name: Thanksgiving
  given:
    filed_on: 2026-08-01
    events: [{date: 2026-08-01, type: received}, {date: 2026-08-28, type: declared_complete}]
  figures: {deadlines.decision: "2026-11-27"}
- name: a Saturday moves for an appeal and a filing
  given:
    filed_on: 2026-03-02
    events: [{date: 2026-03-02, type: received}, {date: 2026-03-20, type: declared_complete}, {date: 2026-05-07, type: approved}]
  figures: {deadlines.appeal: "2026-06-08", deadlines.department_filing: "2026-06-08", deadlines.start_by: "2028-05-08"}
- name: Juneteenth and a weekend
  given:
    filed_on: 2026-03-02
    events: [{date: 2026-03-02, type: received}, {date: 2026-03-20, type: declared_complete}, {date: 2026-05-20, type: denied}]
  figures: {deadlines.appeal: "2026-06-22", deadlines.department_filing: "2026-06-22", deadlines.start_by: null}
- name: a Saturday stays for the start
  given:
    filed_on: 2026-03-02
    events: [{date: 2026-03-02, type: received}, {date: 2026-03-20, type: declared_complete}, {date: 2026-05-06, type: approved}]
  figures: {deadlines.start_by: "2028-05-06"}
- name: an approval on a leap day
  given:
    filed_on: 2024-01-02
    events: [{date: 2024-01-02, type: received}, {date: 2024-01-20, type: declared_complete}, {date: 2024-02-29, type: approved}]
  figures: {deadlines.start_by: "2026-02-28"}
- name: a pending appeal stops the two years
  given:
    filed_on: 2026-03-02
    events: [{date: 2026-03-02, type: received}, {date: 2026-03-20, type: declared_complete}, {date: 2026-05-07, type: approved}, {date: 2026-05-20, type: appealed}]
  figures: {deadlines.start_by: null, deadlines.appeal: "2026-06-08"}
- name: two extensions
  given:
    filed_on: 2026-03-02
    events: [{date: 2026-03-02, type: received}, {date: 2026-03-20, type: declared_complete}, {date: 2026-06-01, type: extended, until: 2026-07-15}, {date: 2026-07-10, type: extended, until: 2026-08-20}]
  figures: {deadlines.decision: "2026-08-20"}
- name: an extension to a Sunday
  given:
    filed_on: 2026-03-02
    events: [{date: 2026-03-02, type: received}, {date: 2026-03-20, type: declared_complete}, {date: 2026-06-01, type: extended, until: 2026-07-12}]
  figures: {deadlines.decision: "2026-07-13"}
- name: a late decision keeps its deadline
  given:
    filed_on: 2026-03-02
    events: [{date: 2026-03-02, type: received}, {date: 2026-03-20, type: declared_complete}, {date: 2026-07-01, type: approved}]
  figures: {deadlines.decision: "2026-06-18", deadlines.appeal: "2026-07-31"}
- name: a decision with no notice of completeness
  given:
    filed_on: 2026-03-02
    events: [{date: 2026-03-02, type: received}, {date: 2026-05-05, type: approved}]
  figures: {deadlines.decision: null, deadlines.appeal: "2026-06-04"}
- name: events listed in any order
  given:
    filed_on: 2026-03-02
    events: [{date: 2026-05-05, type: approved}, {date: 2026-03-20, type: declared_complete}, {date: 2026-03-02, type: received}]
  figures: {deadlines.decision: "2026-06-18"}
- name: all on one day
  given:
    filed_on: 2026-03-02
    events: [{date: 2026-03-02, type: received}, {date: 2026-03-02, type: declared_complete}, {date: 2026-03-02, type: approved}]
  figures: {deadlines.decision: "2026-06-01"}
- name: a denial appealed and concluded
  given:
    filed_on: 2026-03-02
    events: [{date: 2026-03-02, type: received}, {date: 2026-03-20, type: declared_complete}, {date: 2026-05-05, type: denied}, {date: 2026-05-20, type: appealed}, {date: 2026-08-20, type: appeal_concluded}]
  figures: {deadlines.start_by: null}
- name: approved after a denial is appealed
  given:
    filed_on: 2026-03-02
    events: [{date: 2026-03-02, type: received}, {date: 2026-03-20, type: declared_complete}, {date: 2026-05-05, type: denied}, {date: 2026-05-20, type: appealed}, {date: 2026-08-20, type: appeal_concluded}, {date: 2026-09-01, type: approved}]
  figures: {deadlines.start_by: "2028-09-01"}
- name: complete before it came
  given:
    filed_on: 2026-03-02
    events: [{date: 2026-03-02, type: declared_complete}, {date: 2026-03-20, type: received}]
  error: before
- name: an appeal before the decision
  given:
    filed_on: 2026-03-02
    events: [{date: 2026-03-02, type: received}, {date: 2026-03-20, type: declared_complete}, {date: 2026-04-01, type: appealed}, {date: 2026-05-05, type: approved}]
  error: appeal
- name: an appeal that never began
  given:
    filed_on: 2026-03-02
    events: [{date: 2026-03-02, type: received}, {date: 2026-03-20, type: declared_complete}, {date: 2026-05-05, type: approved}, {date: 2026-08-20, type: appeal_concluded}]
  error: appeal
- name: an extension to no day
  given:
    filed_on: 2026-03-02
    events: [{date: 2026-03-02, type: received}, {date: 2026-03-20, type: declared_complete}, {date: 2026-06-01, type: extended}]
  error: until
- name: an extension into the past
  given:
    filed_on: 2026-03-02
    events: [{date: 2026-03-02, type: received}, {date: 2026-03-20, type: declared_complete}, {date: 2026-06-01, type: extended, until: 2026-05-01}]
  error: before
