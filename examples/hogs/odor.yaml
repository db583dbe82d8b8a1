# An invented hog farm whose odor score is too low, with invented prices for the practices that it would consider.
format: barnsite-application/1
name: Ridge Road Finishing
county: Grant
filed_on: 2026-05-11
ordinance: ../hillside/town.yaml
facility: {kind: new, wpdes: none}
herd: {pig_55_to_market: 4800}
structures:
  - id: barn
    kind: housing
    status: new
    area_sqft: 40000
    odor: {source: pork_finishing_slatted, practices: none}
    distances_ft: {property_line: 260, road: 310, private_well: 240, community_well: none, neighbor: 520}
  - id: pit
    kind: waste_storage
    status: new
    construction: concrete
    liquid_tight: true
    open: true
    shape: {length_ft: 220, width_ft: 160, depth_ft: 14, side_slope: 2}
    storm: {rain_in: 5.5, outside_runoff_cuft: 0}
    certification: {by: engineer, design_attached: true}
    odor: {source: storage_long_term, practices: none}
    distances_ft: {property_line: 410, road: 480, private_well: 390, community_well: none, navigable_lake: none,
                   navigable_stream: none, neighbor: 700}
odor:
  direction: NE
  density: low
  practice_prices_usd: {diet_manipulation: 5000, windbreak: 9000, bio_cover: 12000, oil_sprinkling: 22000,
                        bio_filter: 60000, impermeable_cover: 110000}
plans: {training: true, incident_response: true, odor_management: true}
nutrients:
  spreading_acres: 1500
  storage_need_cuft: 300000
  checklist: {all_answered: true, planner_qualified: true, planner_is_operator: false, signed_by_both: true}
certified: true
