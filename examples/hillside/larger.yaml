# The invented Hillside Farm again, now with enough cows that the odor standard applies.
format: barnsite-application/1
name: Hillside Farm, larger
county: Vernon
filed_on: 2026-03-02
ordinance: town.yaml
facility: {kind: expanded, baseline_au: 280, approved_au: none, wpdes: none}
herd: {dairy_cow: 760, dairy_calf: 90}
site:
  structures: {file: layers/structures.geojson}
  parcels: {file: layers/parcels.gpkg, facility: ["099004670000", "099004720000", "099004770000"]}
  roads: {file: layers/roads.zip, right_of_way_ft: 66}
  private_wells: {file: layers/wells.kml, complete: true}
  community_wells: none
  navigable_lakes: {file: layers/water.gpkg, layer: lakes, complete: true}
  navigable_streams: {file: layers/water.gpkg, layer: streams, complete: true}
  neighbors: {file: layers/homes.geojson, complete: true}
structures:
  - {id: old barn, kind: housing, status: existing, built_on: 1996-08-01,
     odor: {source: dairy_scrape, practices: none}}
  - {id: new barn, kind: housing, status: new, odor: {source: dairy_alley_flush, practices: none}}
  - id: pit
    kind: waste_storage
    status: new
    construction: concrete
    liquid_tight: true
    open: true
    shape: {length_ft: 300, width_ft: 200, depth_ft: 12, side_slope: 2.5}
    storm: {rain_in: 5.4, outside_runoff_cuft: 0}
    certification: {by: engineer, design_attached: true}
    odor: {source: storage_long_term, practices: none}
plans: {training: true, incident_response: true, odor_management: false}
nutrients:
  spreading_acres: 1300
  storage_need_cuft: 4,200,000 gal
  checklist: {all_answered: true, planner_qualified: true, planner_is_operator: false, signed_by_both: true}
certified: true
