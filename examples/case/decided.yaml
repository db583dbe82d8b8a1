# The invented case of deficient.yaml, mended and then approved.
format: barnsite-application/1
name: Cedar Hollow Beef
case_number: "2026-01"
applicant:
  name: Cedar Hollow Beef LLC
  address: 200 Example Road, Cedar Hollow, WI 54600
  phone: 608-555-0177
location: 200 Example Road, Town of Cedar Hollow
county: Vernon
ordinance: town.yaml
facility: {kind: new, wpdes: none}
herd: {beef_steer_or_cow: 900}
structures:
  - id: barn
    kind: housing
    status: new
    area_sqft: 36000
    capacity_au: 900
    distances_ft: {property_line: 240, road: 410, private_well: 300, community_well: none, neighbor: 1850}
  - id: pit
    kind: waste_storage
    status: new
    construction: concrete
    liquid_tight: true
    open: true
    shape: {length_ft: 200, width_ft: 120, depth_ft: 12, side_slope: 0}
    storm: {rain_in: 5.4, outside_runoff_cuft: 0}
    certification: {by: engineer, design_attached: true}
    distances_ft: {property_line: 380, road: 620, private_well: 510, community_well: none,
                   navigable_lake: none, navigable_stream: 1400, neighbor: 2010}
odor: {spreadsheet_score: 574}
nutrients:
  spreading_acres: 1500
  storage_need_cuft: 220000
  checklist: {all_answered: true, planner_qualified: true, planner_is_operator: false, signed_by_both: true}
certified: true
adjacent_owners:
  - {name: Example Land Trust, address: "300 Example Road, Cedar Hollow, WI 54600"}
  - {name: Sample Orchards LLC, address: "410 Sample Lane, Cedar Hollow, WI 54600"}

plans: {training: yes, incident_response: yes, odor_management: no}
submitted:
  form: yes
  area_map: yes
  site_map: yes
  worksheet_1: yes
  worksheet_2: yes
  worksheet_3: yes
  worksheet_3_signed: yes
  spreading_map: yes
  worksheet_4: yes
  worksheet_4_signed: yes
  worksheet_5: yes
  worksheet_5_signed: yes
  copies: yes
  fee: yes
claimed:
  animal_units: 900
  odor_score: 574
  worksheet_3_storage_cuft: 264000
  worksheet_4_storage_cuft: 264000
  distances_ft:
    pit: {property_line: 380, road: 620}
notices:
  - comments_due_on: 2026-06-09
    inspect_at: the town hall, Mondays and Thursdays from 9 to noon
conditions:
  - {text: Keep one foot of unused depth in the pit at all times., rests_on: ATCP 51.18(5)(b)}
  - {text: Haul manure only between 8 a.m. and 5 p.m., rests_on: none}
events:
  - {date: 2026-03-02, type: received}
  - {date: 2026-03-24, type: found_incomplete, deficiencies: [The site map lacks a scale]}
  - {date: 2026-04-13, type: supplemented}
  - {date: 2026-04-20, type: declared_complete}
  - {date: 2026-04-28, type: neighbors_notified}
  - {date: 2026-05-12, type: comment, by: Example Land Trust, standards: [odor], note: The pit is upwind of our trail.}
  - {date: 2026-05-20, type: comment, by: Sample Orchards LLC, note: Trucks will wear out Sample Lane.}
  - {date: 2026-06-09, type: hearing, time: "7:00 p.m.", place: Town Hall}
  - {date: 2026-07-14, type: extended, until: 2026-09-15, note: The board asked the county to check the soil borings.}
  - {date: 2026-09-10, type: approved}
  - {date: 2026-09-10, type: appeal_rights_sent}
  - {date: 2026-09-17, type: filed_with_department}
