# An invented case in mid-course: the clerk has gone through the application, and has yet to answer it.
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

plans: {training: yes, incident_response: no, odor_management: no}
submitted:
  form: yes
  area_map: yes
  site_map: yes
  worksheet_1: yes
  worksheet_2: yes
  worksheet_3: yes
  worksheet_3_signed: yes
  spreading_map: no
  worksheet_4: yes
  worksheet_4_signed: yes
  worksheet_5: yes
  worksheet_5_signed: no
  copies: yes
  fee: yes
claimed:
  animal_units: 900
  odor_score: 574
  worksheet_3_storage_cuft: 288000    # the pit to its brim, with no reserve
  worksheet_4_storage_cuft: 264000
  distances_ft:
    pit: {property_line: 380, road: 620}
events:
  - {date: 2026-03-02, type: received}
