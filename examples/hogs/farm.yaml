# An invented hog farm whose application goes wrong in the usual ways.
format: barnsite-application/1
name: Quarry Road Finishing
county: Grant
filed_on: 2026-05-11
ordinance:
  name: Town of Quarry Creek
  kind: license
  effective_on: 2012-03-01
  incorporates_state_standards: true
  threshold_au: 500
  threshold_adopted_on: 2012-03-01
  setbacks:
    effective_on: 2012-03-01
    property_line_ft: 100
    road_ft: 100
    property_line_1000au_ft: 200
    road_1000au_ft: 300        # above the state's cap, and adopted without findings
    waste_storage_ft: none
  stricter_standards: none
facility: {kind: expanded, baseline_au: 480, approved_au: none, wpdes: none}
herd: {pig_55_to_market: 2500}  # one pig fewer stays under 1,000 animal units
structures:
  - id: old barn
    kind: housing
    status: altered
    built_on: 1996-04-01
    distances_ft: {property_line: {north: 85, east: 140}, road: 210, private_well: 95, community_well: none,
                   neighbor: 930}
    previous_distances_ft: {property_line: {north: 85, east: 260}, road: 210, private_well: 95}
  - id: pit
    kind: waste_storage
    status: new
    construction: earthen_lined
    open: true
    shape: {length_ft: 180, width_ft: 120, depth_ft: 10, side_slope: 3}
    storm: {rain_in: 5.5, outside_runoff_cuft: 0}
    beside: none
    certification: {by: engineer, design_attached: true}
    distances_ft: {property_line: 312, road: 520, community_well: none, navigable_lake: none,
                   navigable_stream: 840, neighbor: 1150}
odor: {spreadsheet_score: 486}
plans: {training: true, incident_response: true, odor_management: false}
nutrients:
  spreading_acres: 1100
  storage_need_cuft: 130000
  checklist: {all_answered: true, planner_qualified: true, planner_is_operator: true, signed_by_both: true}
certified: true
