# Invented, to show the keys.
format: barnsite-application/1
name: Example Dairy
county: Vernon
filed_on: 2026-03-02
ordinance: town.yaml
facility:
  kind: expanded
  baseline_au: 600
  approved_au: none
  wpdes: none
herd: {dairy_cow: 700}
site:
  structures: {file: plan.zip, id_field: id}
  parcels: {file: parcels.gpkg, facility: ["004007650000"]}
  roads: {file: roads.gpkg, right_of_way_ft: 66, exclude: {ROAD_TYPE: [PRIVATE]}}
  private_wells: {file: wells.kml, complete: true}
structures:
  - id: barn
    kind: housing
    status: altered
    built_on: 1998-06-01
    area_sqft: 60000
    distances_ft: {property_line: 140, road: 300, private_well: 120, community_well: none,
                   navigable_lake: none, navigable_stream: 900, neighbor: 1100}
    previous_distances_ft: {property_line: 140, road: 360, private_well: 120}
    odor: {source: dairy_scrape, practices: none}
  - id: pit
    kind: waste_storage
    status: new
    construction: concrete
    liquid_tight: true
    susceptible_site: false
    open: true
    shape: {length_ft: 300, width_ft: 200, depth_ft: 12, side_slope: 2.5}
    storm: {rain_in: 5, outside_runoff_cuft: 0}
    beside: none
    certification: {by: engineer, design_attached: true}
    odor: {source: storage_long_term, practices: [natural_crust]}
  - {id: lot, kind: animal_lot, status: existing, barny_p_lb: 4.2}
  - {id: bunker, kind: feed_storage, status: new, paved: true, area_sqft: 12000, moisture_pct: 72,
     runoff_diverted: true, leachate_collected: true, leachate_disposed_safely: true,
     floor_clearance_ft: 4, subsurface_system: true}
  - {id: pile, kind: manure_pile, status: existing, volume_cuft: 400, depth_in: 24, confined_or_covered: false}
odor: {direction: N, density: low}
plans: {training: true, incident_response: true, odor_management: false}
nutrients:
  spreading_acres: 1200
  storage_need_cuft: 400000
  checklist: {all_answered: true, planner_qualified: true, planner_is_operator: false, signed_by_both: true}
events:
  - {date: 2026-03-02, type: received}
