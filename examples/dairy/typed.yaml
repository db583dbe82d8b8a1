# An invented dairy that grows from 650 to 1,400 cows, with its distances typed.
format: barnsite-application/1
name: Maple Ridge Dairy
county: Vernon
filed_on: 2026-03-02
ordinance: town.yaml
facility:
  kind: expanded
  baseline_au: 980
  approved_au: none
  wpdes: none                # applied for, and not yet issued
herd: herd.csv
structures:
  - id: old barn
    kind: housing
    status: existing
    built_on: 1999-09-01
    area_sqft: 63000
    distances_ft: {property_line: 410, road: 130, neighbor: 1450}
  - id: new barn
    kind: housing
    status: new
    area_sqft: 84000
    distances_ft: {property_line: 380, road: 420, private_well: 260, community_well: none, neighbor: 1690}
  - id: parlor
    kind: milking_parlor
    status: existing
    built_on: 1999-09-01
    distances_ft: {property_line: 620, road: 160, neighbor: 1520}
  - id: old pit
    kind: waste_storage
    status: existing
    built_on: 2001-10-15
    construction: concrete
    open: true
    shape: {length_ft: 240, width_ft: 160, depth_ft: 12, side_slope: 2.5}
    storm: {rain_in: 5.4, outside_runoff_cuft: 0}
    certification: {by: engineer, basis: c}
    distances_ft: {property_line: 290, road: 610, navigable_lake: none, navigable_stream: 1240, neighbor: 1880}
  - id: new pit
    kind: waste_storage
    status: new
    construction: concrete
    liquid_tight: true
    open: true
    shape: {length_ft: 360, width_ft: 240, depth_ft: 14, side_slope: 2.5}
    storm: {rain_in: 5.4, outside_runoff_cuft: 14500}
    certification: {by: engineer, design_attached: true}
    distances_ft: {property_line: 455, road: 890, private_well: 720, community_well: none,
                   navigable_lake: none, navigable_stream: 960, neighbor: 2130}
  - id: heifer lot
    kind: animal_lot
    status: existing
    built_on: 1994-05-01
    barny_p_lb: 8.6
    distances_ft: {property_line: 330, road: 310, navigable_lake: none, navigable_stream: 1500, neighbor: 1560}
  - id: feed pad
    kind: feed_storage
    status: existing
    built_on: 2004-07-01
    paved: true
    area_sqft: 1.5 acres
    moisture_pct: 70%
    distances_ft: {property_line: 240, road: 280, navigable_lake: none, navigable_stream: 1720, neighbor: 1390}
odor: {spreadsheet_score: 612}
plans: {training: true, incident_response: true, odor_management: true}
nutrients:
  spreading_acres: 3400
  storage_need_cuft: 8,200,000 gal
  checklist: {all_answered: true, planner_qualified: true, planner_is_operator: false, signed_by_both: true}
certified: true
